test('commands', executable('test-commands', 'test-commands.c', dependencies: capture_dep),
  depends: [cublocks, worker, renderer], env: test_env, timeout: 120)
