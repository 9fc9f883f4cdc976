<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/cublocks/inspect">
    <file>debug/cb-debug-panel.ui</file>
  </gresource>
</gresources>
