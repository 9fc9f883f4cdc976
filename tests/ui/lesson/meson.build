test('lesson',
  executable('test-lesson', 'test-lesson.c', 'test-maker.c',
    link_with: test_window_lib, dependencies: [desktop_dep, lab_test_dep, ui_dep]),
  env: test_env, depends: window_program, timeout: 600)
