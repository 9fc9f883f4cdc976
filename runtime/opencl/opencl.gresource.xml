<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/cublocks/opencl">
    <file>support/cb-opencl-hooks.h</file>
    <file>support/cb-opencl-lister.h</file>
  </gresource>
</gresources>
