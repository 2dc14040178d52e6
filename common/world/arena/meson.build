world_sources += files(
  'arena.c',
  'blockers.c',
  'explain.c',
  'floor.c',
  'ghosts.c',
  'heroes.c',
  'layout.c',
  'minds.c',
  'rooms.c',
)
