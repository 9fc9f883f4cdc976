desktop_deps = [test_dep, ui_deps, dependency('x11', include_type: 'system')]
desktop_lib = static_library('cb-desktop', 'cb-desktop.c', 'cb-desktop-input.c',
  dependencies: desktop_deps)
desktop_dep = declare_dependency(link_with: desktop_lib, dependencies: desktop_deps)
