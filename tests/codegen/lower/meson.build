test('lower', executable('test-lower', 'test-lower.c', dependencies: test_dep), env: test_env)
