test('samples', executable('test-samples', 'test-samples.c', dependencies: [test_dep, runtime_dep]),
  env: test_env, timeout: 300)
