stand_in_driver = shared_library('cuda', 'stand-in.c', soversion: '1',
  include_directories: root_include)
