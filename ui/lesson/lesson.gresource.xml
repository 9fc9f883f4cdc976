<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/cublocks/lesson">
    <file>cb-lesson-pane.ui</file>
    <file>maker/cb-lab-maker.ui</file>
  </gresource>
</gresources>
