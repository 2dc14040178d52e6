cup_sources = files('board.c', 'cup.c', 'desk.c', 'keeping.c', 'usher.c')
