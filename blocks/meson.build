blocks_sources = files('cb-error.c') + [spec_resources]
blocks_deps = [gio_dep, xml_dep, math_dep]

subdir('types')
subdir('language')
subdir('tree')
subdir('formula')
subdir('check')
subdir('file')
subdir('edit')

blocks_lib = static_library('cb-blocks', blocks_sources,
  include_directories: root_include, dependencies: blocks_deps)
blocks_dep = declare_dependency(link_with: blocks_lib,
  include_directories: root_include, dependencies: blocks_deps)

subdir('import')
