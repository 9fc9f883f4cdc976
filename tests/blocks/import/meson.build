if importer.length() > 0
  test('import',
    executable('test-import', 'import-support.c', 'test-blocks.c', 'test-corpus.c', 'test-files.c',
      dependencies: test_dep),
    env: test_env, depends: [importer, cublocks], timeout: 300)
  executable('bench-import', '../../bench/import/bench-import.c', dependencies: blocks_dep)
endif
