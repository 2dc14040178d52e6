world_sources += files('arena.c')
