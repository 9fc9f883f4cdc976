# support/ is built with users' programs, so it travels as text.
runtime_sources += gnome.compile_resources('cb-support-resources', 'support.gresource.xml',
  c_name: 'cb_support')

runtime_sources += files(
  'cb-child.c',
  'cb-cpu-engine.c',
  'cb-faults.c',
  'cb-frames.c',
  'cb-monitor.c',
  'cb-native.c',
  'cb-toolkit.c',
  'cb-workspace.c',
)
