test('opencl',
  executable('test-opencl', 'test-opencl.c', dependencies: [capture_dep, print_test_dep]),
  depends: importer, env: test_env, timeout: 300)
