<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/cublocks/canvas">
    <file>editor.css</file>
    <file>cb-editor.ui</file>
    <file>panels/cb-find-bar.ui</file>
    <file>panels/cb-palette.ui</file>
    <file>panels/cb-typing.ui</file>
  </gresource>
</gresources>
