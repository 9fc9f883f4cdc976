blocks_sources += files('cb-expand.c', 'cb-fold.c', 'cb-formula.c', 'cb-formula-write.c',
  'cb-lexer.c', 'cb-parse-declaration.c', 'cb-parse-generic.c', 'cb-parse-statement.c',
  'cb-parse-value.c', 'cb-parser.c')
