runtime_sources += files('cb-climb.c', 'cb-tune.c')
