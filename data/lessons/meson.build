# The students' copies of tests/runtime/lab/lessons. docs/teaching.md says how to renew them.
install_subdir('.', install_dir: get_option('datadir') / 'cublocks' / 'lessons',
  strip_directory: true, exclude_files: 'meson.build')
