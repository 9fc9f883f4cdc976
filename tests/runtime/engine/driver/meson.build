# Programs that nvcc built load it too, and they have no sanitizer.
stand_in_driver = shared_library('cuda', 'stand-in.c', soversion: '1',
  include_directories: root_include, override_options: ['b_sanitize=none'])
