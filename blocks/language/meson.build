blocks_sources += files('cb-builtin.c', 'cb-constant.c', 'cb-genus.c', 'cb-language.c', 'cb-language-files.c',
  'cb-op.c', 'cb-spec.c')
