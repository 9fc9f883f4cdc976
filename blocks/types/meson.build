blocks_sources += files('cb-type.c', 'cb-type-table.c', 'cb-type-parse.c', 'cb-value.c')
