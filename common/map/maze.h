/* A maze: its tiles, and the places where a match puts things. It never changes during play. */
#pragma once

#include "base/error.h"
#include "map/geometry.h"

#include <stddef.h>

enum {
    MAZE_SIDE_MAX = 1024,    /* for reading and path finding */
    MAZE_PLAY_SIDE_MAX = 64, /* for matches */
    MAZE_PLAY_TILES_MAX = MAZE_PLAY_SIDE_MAX * MAZE_PLAY_SIDE_MAX,
    MAZE_NAME_SIZE = 33,
    HEROES_MAX = 4,
    GHOSTS_MAX = 4,
    DOORS_MAX = 30, /* so that a set of them fits a positive int32_t */
    DOOR_SECONDS_MAX = 60,
};

/* The values are part of the protocol. */
typedef enum {
    TERRAIN_BOARD,     /* all on one screen, under the arcade's rules */
    TERRAIN_LABYRINTH, /* corridors, too many for one screen */
    TERRAIN_OPEN,      /* rooms to move freely in */
    TERRAINS,
} terrain_t;

/* An open tile that is a wall while the door is shut. A timer works it, or else a switch. */
typedef struct {
    tile_t tile;
    int32_t starts_shut;
    int32_t open_seconds, shut_seconds; /* both 0 with a switch */
    tile_t switch_tile;
} door_t;

enum { BLINKY, PINKY, INKY, CLYDE };

/* A tile is one byte: its kind, and marks above that. The values are part of the protocol. */
typedef enum {
    TILE_WALL,
    TILE_FLOOR,
    TILE_DOT,
    TILE_PELLET,
    TILE_DOOR,  /* of the ghost house */
    TILE_HOUSE, /* its inside */
} tile_kind_t;

enum {
    TILE_KIND_MASK = 0x0F,
    MARK_NO_UP = 0x10,       /* hunting ghosts may not turn up here */
    MARK_SLOW = 0x20,        /* ghosts move at tunnel speed */
    MARK_SECOND_SIDE = 0x40, /* this pellet belongs to whoever moves second in a round */
};

/* A "spot" below is the centre of an open tile, or 4 pixels right of that when the next tile is
 * open too: the arcade starts its actors between two tiles. */
typedef struct {
    char name[MAZE_NAME_SIZE];
    int32_t width, height;
    uint8_t *tiles; /* row by row */
    int32_t *users; /* NULL unless it is frozen */
    int32_t sealed; /* tunnels are off: every edge is a wall */

    pixel_t start;                   /* the spot of a lone hero */
    pixel_t team_starts[HEROES_MAX]; /* the spots of heroes who play at once */
    pixel_t fruit;                   /* a spot */

    int32_t ghosts; /* 0 to GHOSTS_MAX, from Blinky on */
    tile_t scatter_targets[GHOSTS_MAX];
    /* With a house, the homes lie in one row inside it, and Blinky's is straight below the door.
     * Without one they are spots, where ghosts wait, and cannot be touched, until they come out. */
    pixel_t homes[GHOSTS_MAX];
    int32_t has_house;
    pixel_t house_exit;       /* the spot above the door, where Blinky starts */
    int32_t house_bob_pixels; /* 0 to 4: how far a waiting ghost floats above and below home */

    int32_t terrain;
    int32_t door_count;
    door_t doors[DOORS_MAX]; /* zero past the count */
} maze_t;

/* All walls. Release with maze_destroy(), which takes NULL too. */
maze_t *maze_create(int32_t width, int32_t height);
maze_t *maze_clone(const maze_t *maze);
void maze_destroy(maze_t *maze);

/* Freezing promises that the maze will never change. maze_share() then counts one more user instead
 * of making a copy, so thousands of rooms can use one maze, on any thread. Each user calls
 * maze_destroy(). */
void maze_freeze(maze_t *maze);
maze_t *maze_share(const maze_t *maze);

bool maze_equal(const maze_t *a, const maze_t *b);

static inline size_t maze_tile_count(const maze_t *maze)
{
    return (size_t)maze->width * (size_t)maze->height;
}

static inline bool maze_is_larger_than_a_board(const maze_t *maze)
{
    return maze->width > MAZE_PLAY_SIDE_MAX || maze->height > MAZE_PLAY_SIDE_MAX;
}

static inline bool maze_contains(const maze_t *maze, tile_t tile)
{
    return tile.x >= 0 && tile.y >= 0 && tile.x < maze->width && tile.y < maze->height;
}

static inline int32_t maze_index(const maze_t *maze, tile_t tile)
{
    return tile.y * maze->width + tile.x;
}

/* Kind and marks. Outside the maze, a plain wall. */
static inline uint8_t maze_tile(const maze_t *maze, tile_t tile)
{
    return maze_contains(maze, tile) ? maze->tiles[maze_index(maze, tile)] : TILE_WALL;
}

static inline tile_kind_t maze_kind(const maze_t *maze, tile_t tile)
{
    return (tile_kind_t)(maze_tile(maze, tile) & TILE_KIND_MASK);
}

static inline bool maze_is_open(const maze_t *maze, tile_t tile)
{
    tile_kind_t kind = maze_kind(maze, tile);
    return kind == TILE_FLOOR || kind == TILE_DOT || kind == TILE_PELLET;
}

/* An open edge is a tunnel when the far side is open too. */
bool maze_row_wraps(const maze_t *maze, int32_t y);
bool maze_column_wraps(const maze_t *maze, int32_t x);

/* The directions that lead on from a tile, which may be in the part of a tunnel outside the maze.
 */
uint32_t maze_exits(const maze_t *maze, tile_t tile);

/* Brings a pixel that has just left one end of a tunnel in at the other. */
static inline pixel_t maze_wrap_pixel(const maze_t *maze, pixel_t pixel)
{
    const int32_t margin = TUNNEL_TILES * TILE_PIXELS;
    int32_t across = maze->width * TILE_PIXELS + 2 * margin;
    int32_t down = maze->height * TILE_PIXELS + 2 * margin;
    pixel.x += pixel.x < -margin ? across : pixel.x >= across - margin ? -across : 0;
    pixel.y += pixel.y < -margin ? down : pixel.y >= down - margin ? -down : 0;
    return pixel;
}

int32_t maze_count(const maze_t *maze, tile_kind_t kind);
