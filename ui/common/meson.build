ui_sources += files('cb-widgets.c')
