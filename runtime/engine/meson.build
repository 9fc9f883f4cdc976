folders = configuration_data()
folders.set_quoted('CB_SOURCE_DIR', meson.project_source_root())
folders.set_quoted('CB_BUILD_DIR', meson.project_build_root())
foreach folder : ['bin', 'data', 'libexec', 'locale']
  folders.set_quoted('CB_@0@_DIR'.format(folder.to_upper()), get_option(folder + 'dir'))
endforeach
configure_file(output: 'cb-folders.h', configuration: folders)

runtime_sources += files(
  'cb-devices.c',
  'cb-engine.c',
  'cb-examples.c',
  'cb-paths.c',
  'cb-report.c',
  'cb-report-json.c',
  'cb-run.c',
  'cb-sweep.c',
)
