# support/ is built with users' programs, so it travels as text.
runtime_sources += gnome.compile_resources('cb-opencl-resources', 'opencl.gresource.xml',
  c_name: 'cb_opencl')

runtime_sources += files('cb-opencl-devices.c', 'cb-opencl-engine.c')
