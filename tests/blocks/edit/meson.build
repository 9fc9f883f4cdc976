edit_test_dep = declare_dependency(sources: files('cb-test-edit.c'), dependencies: test_dep)

test('edit',
  executable('test-edit',
    files('test-document.c', 'test-edits.c', 'test-library.c', 'test-names.c', 'test-random-edits.c'),
    dependencies: [edit_test_dep, random_dep]),
  env: test_env)
