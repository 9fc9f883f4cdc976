<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/cublocks/window">
    <file>style.css</file>
    <file>style-dark.css</file>
    <file>style-hc.css</file>
    <file>cb-window.ui</file>
    <file>code/cb-code-pane.ui</file>
    <file>dialogs/cb-preferences-window.ui</file>
    <file>header/cb-engine-menu.ui</file>
    <file>start/cb-start-page.ui</file>
    <file>timings/cb-timings.ui</file>
    <file alias="icons/scalable/apps/org.cublocks.cuBlocks.svg">org.cublocks.cuBlocks.svg</file>
  </gresource>
</gresources>
