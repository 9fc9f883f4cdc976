<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/cublocks">
    <file>blocks/language.rng</file>
    <file>blocks/core.xml</file>
    <file>blocks/threads.xml</file>
    <file>blocks/helpers.xml</file>
    <file>blocks/palette.xml</file>
    <file>blocks/parallel.xml</file>
    <file>blocks/data.xml</file>
    <file>blocks/lab.xml</file>
  </gresource>
</gresources>
