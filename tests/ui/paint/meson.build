paint_test_env = test_env
paint_test_env.set('LSAN_OPTIONS',
  'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'inputs/leaks.supp')

test('paint',
  executable('test-paint', files('test-layout.c', 'test-picture.c', 'test-theme.c'),
    dependencies: [edit_test_dep, paint_dep]),
  env: paint_test_env)
