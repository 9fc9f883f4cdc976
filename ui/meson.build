# Layout and painting need only cairo and Pango, so `cublocks render` links them without GTK.
subdir('paint')

ui_sources = []
ui_deps = [
  runtime_dep,
  paint_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', include_type: 'system'),
  declare_dependency(compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  ]),
]

subdir('common')
subdir('canvas')
subdir('inspect')
subdir('lesson')
subdir('window')

ui_lib = static_library('cb-ui', ui_sources, include_directories: root_include, dependencies: ui_deps)
ui_dep = declare_dependency(link_whole: ui_lib, dependencies: ui_deps)
