test('blocks',
  executable('test-blocks',
    files('test-checker.c', 'test-file.c', 'test-formula.c', 'test-language.c',
      'test-reference.c', 'test-types.c'),
    dependencies: test_dep),
  env: test_env)
