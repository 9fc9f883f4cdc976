<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/cublocks/print">
    <file>helpers/code/c-headers.h</file>
    <file>helpers/code/cuda-headers.h</file>
    <file>helpers/code/data-fit.c</file>
    <file>helpers/code/data-load.c</file>
    <file>helpers/code/data-save.c</file>
    <file>helpers/code/data-show.c</file>
    <file>helpers/code/data-types.c</file>
    <file>helpers/code/data-write.c</file>
    <file>helpers/code/device.cuh</file>
    <file>helpers/code/headers.h</file>
    <file>helpers/code/host.cuh</file>
    <file>helpers/code/kernels.cl</file>
    <file>helpers/code/opencl-device.c</file>
    <file>helpers/code/opencl-launch.c</file>
    <file>helpers/code/opencl-memory.c</file>
    <file>helpers/code/opencl-queries.c</file>
    <file>helpers/code/plain.c</file>
    <file>names/globals.txt</file>
    <file>names/keywords.txt</file>
    <file>names/macros.txt</file>
    <file>names/opencl-globals.txt</file>
    <file>names/opencl-keywords.txt</file>
    <file>names/opencl-macros.txt</file>
  </gresource>
</gresources>
