roamer_sources = files('roamer.c')
