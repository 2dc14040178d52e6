roamer_sources = files('dodge.c', 'outlook.c', 'roamer.c')
