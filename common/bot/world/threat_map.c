#include "bot/world/threat_map.h"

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

void threat_map_init(threat_map_t *threat_map, const maze_t *maze)
{
    threat_map->maze = maze;
    threat_map->ways = alloc_zeroed((size_t)maze->width, (size_t)maze->height);
    for (tile_t tile = {0, 0}; tile.y < maze->height; tile.y++) {
        for (tile.x = 0; tile.x < maze->width; tile.x++) {
            threat_map->ways[maze_index(maze, tile)] = (uint8_t)maze_exits(maze, tile);
        }
    }
}

void threat_map_free(threat_map_t *threat_map)
{
    free(threat_map->ways);
}

static void mark_doors(threat_map_t *threat_map, const observation_t *observation)
{
    const maze_t *maze = threat_map->maze;
    for (int32_t i = 0; i < maze->door_count; i++) {
        uint8_t *ways = &threat_map->ways[maze_index(maze, maze->doors[i].tile)];
        *ways = (uint8_t)((*ways & 15) | (observation->shut_doors >> i & 1) * WAY_SHUT |
                          (observation->closing_doors >> i & 1) * WAY_CLOSING);
    }
}

static int32_t tiles_off(const threat_map_t *threat_map, pixel_t at)
{
    tile_t tile = pixel_tile(at);
    return abs(tile.x - threat_map->centre.x) + abs(tile.y - threat_map->centre.y);
}

static void threaten(threat_map_t *threat_map, tile_t tile, int32_t frames, bool spreads)
{
    int32_t index = threat_map_index(threat_map, tile);
    if (index < 0 || !maze_is_open(threat_map->maze, tile) ||
        threat_map->ways[maze_index(threat_map->maze, tile)] & WAY_SHUT) {
        return;
    }
    threat_map->threat_frames[index] = (int16_t)min_i32(threat_map->threat_frames[index], frames);
    if (spreads && !threat_map->spread[index]) {
        threat_map->queue_frames[threat_map->queued] = (int16_t)frames;
        threat_map->queue[threat_map->queued++] = (int16_t)index;
    }
    threat_map->spread[index] = true;
}

static void spread_threats(threat_map_t *threat_map, int32_t pace, int32_t forecast_frames)
{
    for (int32_t head = 0; head < threat_map->queued; head++) {
        int32_t frames = threat_map->queue_frames[head] + pace, index = threat_map->queue[head];
        tile_t tile = {threat_map->centre.x - THREAT_MAP_REACH + index % THREAT_MAP_SIDE,
                       threat_map->centre.y - THREAT_MAP_REACH + index / THREAT_MAP_SIDE};
        uint32_t exits = threat_map->ways[maze_index(threat_map->maze, tile)] & 15U;
        for (; exits && frames <= forecast_frames; exits &= exits - 1) {
            threaten(threat_map, tile_step(tile, (dir_t)__builtin_ctz(exits), 1), frames, true);
        }
    }
    threat_map->queued = 0;
    memset(threat_map->spread, 0, sizeof threat_map->spread);
}

static void add_prey(threat_map_t *threat_map, pixel_t at, int32_t worth)
{
    uint8_t *prey = &threat_map->prey[threat_map_index(threat_map, pixel_tile(at))];
    *prey = (uint8_t)min_i32(*prey + worth, 2 * LEADER_WORTH);
}

static void add_blocker(threat_map_t *threat_map, const figure_t *blocker)
{
    int32_t reach = blocker->radius + BLOCKER_MARGIN_PIXELS;
    tile_t first = pixel_tile((pixel_t){blocker->x - reach, blocker->y - reach});
    tile_t last = pixel_tile((pixel_t){blocker->x + reach, blocker->y + reach});
    for (tile_t tile = first; tile.y <= last.y; tile.y++) {
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            int32_t dx = tile_centre(tile).x - blocker->x, dy = tile_centre(tile).y - blocker->y;
            int32_t index = threat_map_index(threat_map, tile);
            if (index >= 0 && dx * dx + dy * dy < reach * reach) {
                threat_map->blocked[index] = true;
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

static void survey_throng(threat_map_t *threat_map, const observation_t *observation,
                          int32_t notice_tiles, const paces_t *paces)
{
    for (int32_t i = 0; i < observation->throng.count; i++) {
        const figure_t *figure = &observation->throng.figures[i];
        pixel_t at = {figure->x, figure->y};
        if (tiles_off(threat_map, at) > notice_tiles) {
            continue;
        }
        if (figure->kind == FIGURE_BLOCKER) {
            add_blocker(threat_map, figure);
        } else if (figure->kind == FIGURE_BLUE && !observation->flash) {
            add_prey(threat_map, at, 1);
        } else if (figure->kind == FIGURE_GHOST || figure->kind == FIGURE_BLUE ||
                   figure->kind == FIGURE_EMERGING) {
            bool spreads = paces == &IN_THE_OPEN || !is_following(&observation->throng, i);
            threaten(threat_map, pixel_tile(at), -paces->head_start, spreads);
            threat_map->hunters +=
                figure->kind == FIGURE_GHOST && tiles_off(threat_map, at) <= HUNTER_TILES;
        }
    }
    spread_threats(threat_map, paces->small, paces->forecast_frames);
}

static void survey_leaders(threat_map_t *threat_map, const observation_t *observation,
                           int32_t notice_tiles, const paces_t *paces)
{
    for (const actor_t *ghost = &observation->actors[FIRST_GHOST];
         ghost < observation->actors + ACTORS_MAX; ghost++) {
        if (ghost->look == LOOK_HIDDEN || ghost->look == LOOK_EYES ||
            tiles_off(threat_map, ghost->at) > notice_tiles) {
            continue;
        }
        if (ghost->look == LOOK_BLUE && !observation->flash) {
            add_prey(threat_map, ghost->at, LEADER_WORTH);
        } else {
            threaten(threat_map, pixel_tile(ghost->at), -paces->head_start,
                     ghost->look != LOOK_FADED);
            threat_map->hunters += tiles_off(threat_map, ghost->at) <= HUNTER_TILES;
        }
    }
    spread_threats(threat_map, paces->leader, paces->forecast_frames);
}

void threat_map_survey(threat_map_t *threat_map, const observation_t *observation,
                       int32_t notice_tiles)
{
    const paces_t *paces = threat_map->maze->terrain == TERRAIN_OPEN ? &IN_THE_OPEN : &IN_CORRIDORS;
    threat_map->centre = pixel_tile(observation->actors[observation->self].at);
    threat_map->hunters = 0;
    memset(threat_map->threat_frames, NO_THREAT & 0xFF, sizeof threat_map->threat_frames);
    memset(threat_map->prey, 0, sizeof threat_map->prey);
    memset(threat_map->blocked, 0, sizeof threat_map->blocked);
    mark_doors(threat_map, observation);
    survey_throng(threat_map, observation, notice_tiles, paces);
    survey_leaders(threat_map, observation, notice_tiles, paces);
}
