#include "match/roamer/outlook.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { HUNTER_TILES = 7, LEADER_WORTH = 4, BLOCKER_MARGIN_PIXELS = 6 };

/* Frames to a tile. On open ground a ghost cuts corners, and reaches further than its own tile. */
typedef struct {
    int32_t small, leader, head_start;
    int32_t forecast_frames;
} paces_t;

static const paces_t IN_CORRIDORS = {12, 9, 0, 110}, IN_THE_OPEN = {26, 19, 12, 110};

void outlook_init(outlook_t *outlook, const maze_t *maze)
{
    outlook->maze = maze;
    outlook->ways = alloc_zeroed((size_t)maze->width, (size_t)maze->height);
    for (tile_t tile = {0, 0}; tile.y < maze->height; tile.y++) {
        for (tile.x = 0; tile.x < maze->width; tile.x++) {
            outlook->ways[maze_index(maze, tile)] = (uint8_t)maze_exits(maze, tile);
        }
    }
}

void outlook_free(outlook_t *outlook)
{
    free(outlook->ways);
}

static void mark_doors(outlook_t *outlook, const sight_t *sight)
{
    const maze_t *maze = outlook->maze;
    for (int32_t i = 0; i < maze->door_count; i++) {
        uint8_t *ways = &outlook->ways[maze_index(maze, maze->doors[i].tile)];
        *ways = (uint8_t)((*ways & 15) | (sight->shut_doors >> i & 1) * WAY_SHUT |
                          (sight->closing_doors >> i & 1) * WAY_CLOSING);
    }
}

static int32_t tiles_off(const outlook_t *outlook, pixel_t at)
{
    tile_t tile = pixel_tile(at);
    return abs(tile.x - outlook->centre.x) + abs(tile.y - outlook->centre.y);
}

static void threaten(outlook_t *outlook, tile_t tile, int32_t frames, bool spreads)
{
    int32_t index = outlook_index(outlook, tile);
    if (index < 0 || !maze_is_open(outlook->maze, tile) ||
        outlook->ways[maze_index(outlook->maze, tile)] & WAY_SHUT) {
        return;
    }
    outlook->threat_frames[index] = (int16_t)min_i32(outlook->threat_frames[index], frames);
    if (spreads && !outlook->spread[index]) {
        outlook->queue_frames[outlook->queued] = (int16_t)frames;
        outlook->queue[outlook->queued++] = (int16_t)index;
    }
    outlook->spread[index] = true;
}

static void spread_threats(outlook_t *outlook, int32_t pace, int32_t forecast_frames)
{
    for (int32_t head = 0; head < outlook->queued; head++) {
        int32_t frames = outlook->queue_frames[head] + pace, index = outlook->queue[head];
        tile_t tile = {outlook->centre.x - OUTLOOK_REACH + index % OUTLOOK_SIDE,
                       outlook->centre.y - OUTLOOK_REACH + index / OUTLOOK_SIDE};
        uint32_t exits = outlook->ways[maze_index(outlook->maze, tile)] & 15U;
        for (; exits && frames <= forecast_frames; exits &= exits - 1) {
            threaten(outlook, tile_step(tile, (dir_t)__builtin_ctz(exits), 1), frames, true);
        }
    }
    outlook->queued = 0;
    memset(outlook->spread, 0, sizeof outlook->spread);
}

static void add_prey(outlook_t *outlook, pixel_t at, int32_t worth)
{
    uint8_t *prey = &outlook->prey[outlook_index(outlook, pixel_tile(at))];
    *prey = (uint8_t)min_i32(*prey + worth, 2 * LEADER_WORTH);
}

static void add_blocker(outlook_t *outlook, const figure_t *blocker)
{
    int32_t reach = blocker->radius + BLOCKER_MARGIN_PIXELS;
    tile_t first = pixel_tile((pixel_t){blocker->x - reach, blocker->y - reach});
    tile_t last = pixel_tile((pixel_t){blocker->x + reach, blocker->y + reach});
    for (tile_t tile = first; tile.y <= last.y; tile.y++) {
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            int32_t dx = tile_centre(tile).x - blocker->x, dy = tile_centre(tile).y - blocker->y;
            int32_t index = outlook_index(outlook, tile);
            if (index >= 0 && dx * dx + dy * dy < reach * reach) {
                outlook->blocked[index] = true;
            }
        }
    }
}

/* In corridors, a small ghost at the heels of another goes nowhere that that one has not been. */
static bool is_following(const throng_t *throng, int32_t index)
{
    const figure_t *figure = &throng->figures[index], *before = figure - (index > 0);
    return index > 0 && before->kind == figure->kind &&
           abs(before->x - figure->x) + abs(before->y - figure->y) <= TILE_PIXELS;
}

static void survey_throng(outlook_t *outlook, const sight_t *sight, int32_t notice_tiles,
                          const paces_t *paces)
{
    for (int32_t i = 0; i < sight->throng.count; i++) {
        const figure_t *figure = &sight->throng.figures[i];
        pixel_t at = {figure->x, figure->y};
        if (tiles_off(outlook, at) > notice_tiles) {
            continue;
        }
        if (figure->kind == FIGURE_BLOCKER) {
            add_blocker(outlook, figure);
        } else if (figure->kind == FIGURE_BLUE && !sight->flash) {
            add_prey(outlook, at, 1);
        } else if (figure->kind == FIGURE_GHOST || figure->kind == FIGURE_BLUE ||
                   figure->kind == FIGURE_EMERGING) {
            bool spreads = paces == &IN_THE_OPEN || !is_following(&sight->throng, i);
            threaten(outlook, pixel_tile(at), -paces->head_start, spreads);
            outlook->hunters +=
                figure->kind == FIGURE_GHOST && tiles_off(outlook, at) <= HUNTER_TILES;
        }
    }
    spread_threats(outlook, paces->small, paces->forecast_frames);
}

static void survey_leaders(outlook_t *outlook, const sight_t *sight, int32_t notice_tiles,
                           const paces_t *paces)
{
    for (const actor_t *ghost = &sight->actors[FIRST_GHOST]; ghost < sight->actors + ACTORS_MAX;
         ghost++) {
        if (ghost->look == LOOK_HIDDEN || ghost->look == LOOK_EYES ||
            tiles_off(outlook, ghost->at) > notice_tiles) {
            continue;
        }
        if (ghost->look == LOOK_BLUE && !sight->flash) {
            add_prey(outlook, ghost->at, LEADER_WORTH);
        } else {
            threaten(outlook, pixel_tile(ghost->at), -paces->head_start, ghost->look != LOOK_FADED);
            outlook->hunters += tiles_off(outlook, ghost->at) <= HUNTER_TILES;
        }
    }
    spread_threats(outlook, paces->leader, paces->forecast_frames);
}

void outlook_survey(outlook_t *outlook, const sight_t *sight, int32_t notice_tiles)
{
    const paces_t *paces = outlook->maze->terrain == TERRAIN_OPEN ? &IN_THE_OPEN : &IN_CORRIDORS;
    outlook->centre = pixel_tile(sight->actors[sight->self].at);
    outlook->hunters = 0;
    memset(outlook->threat_frames, NO_THREAT & 0xFF, sizeof outlook->threat_frames);
    memset(outlook->prey, 0, sizeof outlook->prey);
    memset(outlook->blocked, 0, sizeof outlook->blocked);
    mark_doors(outlook, sight);
    survey_throng(outlook, sight, notice_tiles, paces);
    survey_leaders(outlook, sight, notice_tiles, paces);
}
