blocks_sources += files('cb-file.c', 'cb-program-read.c', 'cb-program-write.c', 'cb-unknown-genus.c',
  'cb-xml.c')
