test('translations',
  executable('test-translations', 'cb-test-locale.c', 'test-catalogues.c', 'test-locales.c',
    dependencies: [test_dep, runtime_dep]),
  depends: [catalogues, cublocks, worker, importer], env: test_env, timeout: 120)
