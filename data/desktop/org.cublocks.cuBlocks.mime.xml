<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cublocks">
    <comment>cuBlocks program</comment>
    <sub-class-of type="application/xml"/>
    <icon name="org.cublocks.cuBlocks"/>
    <glob pattern="*.cublocks"/>
  </mime-type>
  <mime-type type="application/x-cublocks-lab">
    <comment>cuBlocks lab</comment>
    <sub-class-of type="application/xml"/>
    <icon name="org.cublocks.cuBlocks"/>
    <glob pattern="*.cblab"/>
  </mime-type>
</mime-info>
