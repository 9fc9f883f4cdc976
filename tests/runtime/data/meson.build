test('data', executable('test-data', 'test-data.c', dependencies: [test_dep, runtime_dep]),
  env: test_env)
