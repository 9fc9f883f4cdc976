test('inspect',
  executable('test-inspect', 'test-inspect.c', link_with: test_window_lib,
    dependencies: [desktop_dep, ui_dep]),
  env: test_env, depends: window_program, timeout: 600)

benchmark('inspect',
  executable('bench-inspect', '../../bench/inspect/bench-inspect.c', link_with: test_window_lib,
    dependencies: [desktop_dep, ui_dep]),
  env: test_env, depends: window_program, timeout: 600)
