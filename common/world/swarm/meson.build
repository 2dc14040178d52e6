world_sources += files('swarm.c')
