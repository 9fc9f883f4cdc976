install_subdir('.', install_dir: get_option('datadir') / 'cublocks' / 'samples',
  strip_directory: true, exclude_files: 'meson.build')
