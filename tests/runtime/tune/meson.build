test('tune', executable('test-tune', 'test-tune.c', dependencies: [test_dep, runtime_dep]),
  depends: [cublocks, worker, stand_in_driver], env: test_env, timeout: 120)
