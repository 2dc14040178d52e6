world_sources += files(
  'corridors.c',
  'explain.c',
  'gardens.c',
  'labyrinth.c',
  'leader_goals.c',
  'leaders.c',
  'packs.c',
  'scent.c',
  'swarm.c',
  'waves.c',
)
