roamer_sources = files('outlook.c', 'roamer.c')
