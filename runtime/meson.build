runtime_sources = []
runtime_deps = [codegen_dep, json_dep]

subdir('engine')
subdir('native')
subdir('cuda')
subdir('remote')
subdir('sim')
subdir('opencl')
subdir('data')
subdir('lab')
subdir('tune')

runtime_lib = static_library('cb-runtime', runtime_sources,
  include_directories: root_include, dependencies: runtime_deps)
runtime_dep = declare_dependency(link_with: runtime_lib,
  include_directories: root_include, dependencies: runtime_deps)
