print_test_lib = static_library('cb-print-test', 'cb-print-test.c', dependencies: test_dep)
print_test_dep = declare_dependency(link_with: print_test_lib, dependencies: [test_dep, random_dep])

test('print',
  executable('test-print',
    'test-compiles.c',
    'test-files.c',
    'test-listing.c',
    'test-opencl-check.c',
    'test-text.c',
    dependencies: print_test_dep),
  depends: importer, env: test_env, timeout: 300)

executable('bench-print', '../../bench/print/bench-print.c', dependencies: codegen_dep)
