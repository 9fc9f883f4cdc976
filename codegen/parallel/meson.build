codegen_sources += files('cb-parallel.c')
