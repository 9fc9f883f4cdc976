if importer.length() > 0
  test('import',
    executable('test-import', 'import-support.c', 'test-blocks.c', 'test-corpus.c', 'test-files.c',
      dependencies: test_dep),
    env: test_env, depends: importer, timeout: 300)
endif
