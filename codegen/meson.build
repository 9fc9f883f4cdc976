codegen_sources = files('cb-compile.c', 'cb-unfold.c')
codegen_deps = [blocks_dep]

subdir('lower')
subdir('parallel')
subdir('print')

codegen_lib = static_library('cb-codegen', codegen_sources,
  include_directories: root_include, dependencies: codegen_deps)
codegen_dep = declare_dependency(link_with: codegen_lib,
  include_directories: root_include, dependencies: codegen_deps)
