random_lib = static_library('cb-test-random',
  'cb-random-hostile.c',
  'cb-random-mutate.c',
  'cb-random-program.c',
  'cb-random-statement.c',
  'cb-random-value.c',
  dependencies: blocks_dep)
random_dep = declare_dependency(link_with: random_lib, dependencies: blocks_dep)
