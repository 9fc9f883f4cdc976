blocks_sources += files()
