#include "tests/support/small_mazes.h"

#include "base/text.h"
#include "map/maze_read.h"
#include "map/playable.h"

#include <stdio.h>
#include <stdlib.h>

#define HEADER "pacbattle maze 1\nscatter: 20,-4 2,-4 20,20 0,20\n"

const char *const SMALL_MAZE_NAMES[SMALL_MAZES] = {"crossings", "torus", "pockets",
                                                   "line",      "gates", "latches"};

static const char *const TEXTS[SMALL_MAZES] = {
    /* A house with a narrow door, upright tunnels, and tunnels in neighbouring rows. */
    HEADER "ghosts: 4\n"
           "###~#####~###\n"
           "#1.........2#\n"
           "#A#.##.##.#B#\n"
           "#...^___^...#\n"
           "###.##-##.###\n"
           "~,..#HHH#..,~\n"
           "....#####....\n"
           "###...F...###\n"
           "#A..##.##..B#\n"
           "#3#...P...#4#\n"
           "###~#####~###\n",
    /* No house, and open on every edge and corner. */
    HEADER "ghosts: 3\n"
           "1......2\n"
           ".#.GG.#.\n"
           "A..G#..B\n"
           ".#.FF.#.\n"
           "3..PP..4\n",
    /* Dead ends in which eyes that only aim would be stuck, and a house with two ghosts. */
    HEADER "ghosts: 2\n"
           "##############\n"
           "#1...____...2#\n"
           "#.####--####.#\n"
           "#.#A##HH##B#.#\n"
           "#.#.######.#.#\n"
           "#.#...FF...#.#\n"
           "#.##.####.##.#\n"
           "#.##......##.#\n"
           "#.####..####.#\n"
           "#3....PP....4#\n"
           "##############\n",
    /* One row high, so that every tile is a tunnel upward and downward too. */
    HEADER "ghosts: 1\n"
           "G.13A.PF.B42..\n",
    /* Timers: on a tunnel's mouths, back to back, on a crossing, over a dot, and round a cell. */
    HEADER "ghosts: 4\n"
           "door: 0,5 open 2 shut 1\n"
           "door: 12,5 4,1 shut 2 open 1\n"
           "door: 5,1 9,5 open 1 shut 2\n"
           "door: 1,8 6,8 11,8 shut 3 open 2\n"
           "door: 4,9 8,9 open 3 shut 2\n"
           "#############\n"
           "#1..TT.....2#\n"
           "#A#.##.##.#B#\n"
           "#....___....#\n"
           "###.##-##.###\n"
           "T...#HHH#T..T\n"
           "###.#####.###\n"
           "#.....F.....#\n"
           "#T#.##.##.#T#\n"
           "#3..T.P.T..4#\n"
           "#############\n",
    /* Switches: one in the way, one that opens a door and shuts another, and one behind a door. */
    HEADER "ghosts: 2\n"
           "door: 5,2 7,2 shut switch 6,5\n"
           "door: 1,4 11,4 open switch 6,5\n"
           "door: 6,6 shut switch 6,1\n"
           "door: 3,7 9,7 shut 4 open 1\n"
           "#############\n"
           "#A.G#.S.#G.B#\n"
           "#.#.#D#D#.#.#\n"
           "#..1..F..2..#\n"
           "#D#.#####.#D#\n"
           "..3.P.S...4..\n"
           "#.####D####.#\n"
           "#..T.....T..#\n"
           "######.######\n"
           "#############\n",
};

maze_t *small_maze(const char *name)
{
    int32_t index = text_find(name, SMALL_MAZE_NAMES, SMALL_MAZES);
    error_text_t error = {"there is none of that name"};
    maze_t *maze = index < 0 ? NULL : maze_read(span_of_text(TEXTS[index]), NULL, &error);
    if (!maze || !maze_check_playable(maze, &error)) {
        fprintf(stderr, "small maze %s: %s\n", name, error.text);
        abort();
    }
    return maze;
}
