#include "map/maze_complete.h"

#include "base/lines.h"
#include "base/text.h"
#include "map/house.h"
#include "map/playable.h"
#include "map/reach.h"
#include "map/spawn_points.h"

#include <string.h>

enum { SLOW_TILES_MAX = 5, NO_UP_REACH_PIXELS = 12 };

/* Play happens in one connected region: the start's if it has dots, else the one with the most. */
static tile_t choose_region(const maze_draft_t *draft)
{
    const maze_t *maze = draft->maze;
    reach_t seen;
    reach_init(&seen, maze);
    tile_t best_tile = pixel_tile(maze->start);
    tile_set_t best = draft->has_start ? reach_spread(&seen, best_tile) : (tile_set_t){0};
    bool keep = best.tiles > 0 && !draft->start_may_move;
    for (int32_t i = 0; i < maze->width * maze->height && !(keep && best.dots > 0); i++) {
        if (seen.steps[i] == OUT_OF_REACH && maze->tiles[i] != TILE_WALL) {
            tile_set_t found = reach_spread(&seen, maze_tile_at(maze, i));
            bool larger = !keep && found.dots == best.dots && found.tiles > best.tiles;
            if (found.dots > best.dots || larger) {
                best = found;
                best_tile = maze_tile_at(maze, i);
                keep = false;
            }
        }
    }
    return best_tile;
}

static void leave_out_lost_dots(maze_t *maze, const reach_t *region, maze_warnings_t *warnings)
{
    int32_t lost = 0;
    tile_t first = {0};
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        tile_kind_t kind = maze->tiles[i] & TILE_KIND_MASK;
        if ((kind == TILE_DOT || kind == TILE_PELLET) && region->steps[i] == OUT_OF_REACH) {
            maze->tiles[i] = TILE_FLOOR | (maze->tiles[i] & (MARK_NO_UP | MARK_SLOW));
            first = lost++ == 0 ? maze_tile_at(maze, i) : first;
        }
    }
    if (lost > 0) {
        MAZE_WARN(warnings, "%d unreachable %s left out of play, the first at %d,%d", lost,
                  lost == 1 ? "dot or pellet is" : "dots or pellets are", first.x, first.y);
    }
}

/* Counting column by column gives the two sides mirror-image halves of a symmetric maze. */
static void share_pellets(maze_t *maze)
{
    int32_t left = 0;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        left += (maze->tiles[i] & MARK_NO_SIDE) != 0;
    }
    int32_t second_side = left / 2;
    for (int32_t x = 0; x < maze->width && left > 0; x++) {
        for (int32_t y = 0; y < maze->height; y++) {
            uint8_t *tile = &maze->tiles[maze_index(maze, (tile_t){x, y})];
            if (*tile & MARK_NO_SIDE) {
                *tile = TILE_PELLET | (left-- <= second_side ? MARK_SECOND_SIDE : 0);
            }
        }
    }
}

static void add_mark(maze_t *maze, tile_t tile, uint8_t mark)
{
    if (maze_kind(maze, tile) != TILE_PELLET) {
        maze->tiles[maze_index(maze, tile)] |= mark;
    }
}

/* As in the arcade, ghosts are back at full speed one tile before the first junction. */
static void slow_tunnel_mouth(maze_t *maze, tile_t tile, dir_t inward)
{
    uint32_t straight = dir_bit(inward) | dir_bit(dir_opposite(inward));
    for (int32_t i = 0; i < SLOW_TILES_MAX && maze_contains(maze, tile); i++) {
        tile_t next = tile_step(tile, inward, 1);
        if (maze_exits(maze, tile) != straight || (i > 0 && maze_exits(maze, next) != straight)) {
            break;
        }
        add_mark(maze, tile, MARK_SLOW);
        tile = next;
    }
}

/* The arcade bars the side turnings that lead up from beside the house's door and the start. */
static void bar_turnings_near(maze_t *maze, pixel_t spot)
{
    const uint32_t turning = dir_bit(DIR_LEFT) | dir_bit(DIR_UP) | dir_bit(DIR_RIGHT);
    for (int32_t side = -1; side <= 1; side += 2) {
        /* A tile's centre pixel is left of its middle, so the right side reaches one further. */
        int32_t x = spot.x + side * NO_UP_REACH_PIXELS + (side > 0);
        tile_t tile = pixel_tile((pixel_t){x, spot.y});
        if (maze_contains(maze, tile) && maze_exits(maze, tile) == turning) {
            add_mark(maze, tile, MARK_NO_UP);
        }
    }
}

static void choose_marks(maze_t *maze)
{
    for (int32_t y = 0; y < maze->height; y++) {
        slow_tunnel_mouth(maze, (tile_t){0, y}, DIR_RIGHT);
        slow_tunnel_mouth(maze, (tile_t){maze->width - 1, y}, DIR_LEFT);
    }
    for (int32_t x = 0; x < maze->width; x++) {
        slow_tunnel_mouth(maze, (tile_t){x, 0}, DIR_DOWN);
        slow_tunnel_mouth(maze, (tile_t){x, maze->height - 1}, DIR_UP);
    }
    if (maze->has_house) {
        bar_turnings_near(maze, maze->house_exit);
        bar_turnings_near(maze, maze->start);
    }
}

static void drop_places(maze_t *maze)
{
    maze_t bare = {
        .width = maze->width, .height = maze->height, .tiles = maze->tiles, .sealed = maze->sealed};
    memcpy(bare.name, maze->name, sizeof bare.name);
    bare.door_count = maze->door_count;
    memcpy(bare.doors, maze->doors, sizeof bare.doors);
    *maze = bare;
}

void maze_complete(maze_draft_t *draft, maze_warnings_t *warnings)
{
    maze_t *maze = draft->maze;
    if (maze_is_larger_than_a_board(maze)) {
        drop_places(maze);
        share_pellets(maze);
        MAZE_WARN(warnings,
                  "a match takes at most %d x %d tiles, so this maze is only for arenas and paths",
                  MAZE_PLAY_SIDE_MAX, MAZE_PLAY_SIDE_MAX);
        return;
    }
    reach_t region;
    reach_init(&region, maze);
    tile_set_t size = reach_spread(&region, choose_region(draft));
    if (size.dots == 0) {
        MAZE_WARN(warnings, "there are no dots, so this maze is only for arenas and paths");
        warnings = NULL; /* its places are of no interest */
    }
    if (draft->homes == 0 || !reach_has(&region, pixel_tile(maze->homes[BLINKY]))) {
        house_add_door(maze, &region, warnings);
    }
    leave_out_lost_dots(maze, &region, warnings);
    share_pellets(maze);
    house_set_up(maze, &region, warnings);
    spawn_points_choose(draft, &region, size.tiles, warnings);
    if (draft->wants_marks) {
        choose_marks(maze);
    }
    error_text_t error;
    if (warnings && !(maze_check_room(maze, &error) &&
                      (maze->door_count == 0 || maze_check_playable(maze, &error)))) {
        MAZE_WARN(warnings, "it cannot be played: %s", error.text);
    }
}

void maze_seal(maze_t *maze)
{
    maze->sealed = 1;
    maze_draft_t draft = {
        .maze = maze,
        .has_start = true,
        .has_fruit = true,
        .has_ghost_count = true,
        .has_team_start = {true, true, true, true},
        .homes = GHOSTS_MAX,
        .scatter_targets = GHOSTS_MAX,
        .start_may_move = true,
    };
    maze_complete(&draft, NULL);
}

void maze_set_name(maze_t *maze, span_t name)
{
    /* The name must not change when the maze is written to a file and read again. */
    bytes_t read_back = {0};
    error_text_t unused;
    text_copy_printable(maze->name, sizeof maze->name, span_trim(name));
    text_from_file(span_of_text(maze->name), &read_back, &unused);
    text_copy_printable(maze->name, sizeof maze->name, span_trim(bytes_span(&read_back)));
    bytes_free(&read_back);
}
