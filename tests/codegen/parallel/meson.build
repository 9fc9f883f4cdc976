test('parallel',
  executable('test-parallel',
    'cb-loop-test.c',
    'cb-random-nest.c',
    'test-random.c',
    dependencies: [test_dep, runtime_dep]),
  depends: importer, env: test_env, timeout: 300)
