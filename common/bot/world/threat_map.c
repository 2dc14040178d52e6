#include "bot/world/threat_map.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { HUNTER_TILES = 7, LEADER_WORTH = 4, BLOCKER_MARGIN_PIXELS = 6, FORECAST_FRAMES = 110 };

/* Frames to a tile. On open ground a ghost cuts corners, and reaches further than its own tile. */
typedef struct {
    int32_t small, leader, head_start;
} paces_t;

static const paces_t IN_CORRIDORS = {12, 9, 0}, IN_THE_OPEN = {26, 19, 12};

void threat_map_init(threat_map_t *map, const maze_t *maze)
{
    map->maze = maze;
    map->ways = alloc_zeroed((size_t)maze->width, (size_t)maze->height);
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        map->ways[i] = (uint8_t)maze_exits(maze, maze_tile_at(maze, i));
    }
}

void threat_map_free(threat_map_t *map)
{
    alloc_free(map->ways);
}

static void mark_doors(threat_map_t *map, const observation_t *observation)
{
    const maze_t *maze = map->maze;
    for (int32_t i = 0; i < maze->door_count; i++) {
        uint8_t *ways = &map->ways[maze_index(maze, maze->doors[i].tile)];
        *ways = (uint8_t)((*ways & 15) | (observation->shut_doors >> i & 1) * WAY_SHUT |
                          (observation->closing_doors >> i & 1) * WAY_CLOSING);
    }
}

static int32_t tiles_off(const threat_map_t *map, pixel_t at)
{
    return tiles_apart(pixel_tile(at), map->centre);
}

static void threaten(threat_map_t *map, tile_t tile, int32_t frames, bool spreads)
{
    int32_t index = threat_map_index(map, tile);
    if (index < 0 || !maze_is_open(map->maze, tile) ||
        map->ways[maze_index(map->maze, tile)] & WAY_SHUT) {
        return;
    }
    map->threat_frames[index] = (int16_t)min_i32(map->threat_frames[index], frames);
    if (spreads && !map->spread[index]) {
        map->queue_frames[map->queued] = (int16_t)frames;
        map->queue[map->queued++] = (int16_t)index;
    }
    map->spread[index] = true;
}

static void spread_threats(threat_map_t *map, int32_t pace)
{
    for (int32_t head = 0; head < map->queued; head++) {
        int32_t frames = map->queue_frames[head] + pace, index = map->queue[head];
        tile_t tile = {map->centre.x - THREAT_MAP_REACH + index % THREAT_MAP_SIDE,
                       map->centre.y - THREAT_MAP_REACH + index / THREAT_MAP_SIDE};
        uint32_t exits = map->ways[maze_index(map->maze, tile)] & 15U;
        for (; exits && frames <= FORECAST_FRAMES; exits &= exits - 1) {
            threaten(map, tile_step(tile, dirs_first(exits), 1), frames, true);
        }
    }
    map->queued = 0;
    memset(map->spread, 0, sizeof map->spread);
}

static void add_prey(threat_map_t *map, pixel_t at, int32_t worth)
{
    uint8_t *prey = &map->prey[threat_map_index(map, pixel_tile(at))];
    *prey = (uint8_t)min_i32(*prey + worth, 2 * LEADER_WORTH);
}

static void add_blocker(threat_map_t *map, const figure_t *blocker)
{
    int32_t reach = blocker->radius + BLOCKER_MARGIN_PIXELS;
    tile_box_t box = {pixel_tile((pixel_t){blocker->x - reach, blocker->y - reach}),
                      pixel_tile((pixel_t){blocker->x + reach, blocker->y + reach})};
    for (tile_t tile = box.first; tile_box_has(box, tile); tile = tile_box_next(box, tile)) {
        int32_t dx = tile_centre(tile).x - blocker->x, dy = tile_centre(tile).y - blocker->y;
        int32_t index = threat_map_index(map, tile);
        if (index >= 0 && dx * dx + dy * dy < reach * reach) {
            map->blocked[index] = true;
        }
    }
}

/* In corridors, a small ghost just behind another can only go where that one has been. */
static bool is_following(const throng_t *throng, int32_t index)
{
    const figure_t *figure = &throng->figures[index], *before = figure - (index > 0);
    return index > 0 && before->kind == figure->kind &&
           abs(before->x - figure->x) + abs(before->y - figure->y) <= TILE_PIXELS;
}

static void survey_throng(threat_map_t *map, const observation_t *observation, int32_t notice_tiles,
                          const paces_t *paces)
{
    for (int32_t i = 0; i < observation->throng.count; i++) {
        const figure_t *figure = &observation->throng.figures[i];
        pixel_t at = {figure->x, figure->y};
        if (tiles_off(map, at) > notice_tiles) {
            continue;
        }
        if (figure->kind == FIGURE_BLOCKER) {
            add_blocker(map, figure);
        } else if (figure->kind == FIGURE_BLUE && !observation->flash) {
            add_prey(map, at, 1);
        } else if (figure->kind == FIGURE_GHOST || figure->kind == FIGURE_BLUE ||
                   figure->kind == FIGURE_EMERGING) {
            bool spreads = paces == &IN_THE_OPEN || !is_following(&observation->throng, i);
            threaten(map, pixel_tile(at), -paces->head_start, spreads);
            map->hunters += figure->kind == FIGURE_GHOST && tiles_off(map, at) <= HUNTER_TILES;
        }
    }
    spread_threats(map, paces->small);
}

static void survey_leaders(threat_map_t *map, const observation_t *observation,
                           int32_t notice_tiles, const paces_t *paces)
{
    for (const actor_t *ghost = &observation->actors[FIRST_GHOST];
         ghost < observation->actors + ACTORS_MAX; ghost++) {
        if (ghost->look == LOOK_HIDDEN || ghost->look == LOOK_EYES ||
            tiles_off(map, ghost->at) > notice_tiles) {
            continue;
        }
        if (ghost->look == LOOK_BLUE && !observation->flash) {
            add_prey(map, ghost->at, LEADER_WORTH);
        } else {
            threaten(map, pixel_tile(ghost->at), -paces->head_start, ghost->look != LOOK_FADED);
            map->hunters += tiles_off(map, ghost->at) <= HUNTER_TILES;
        }
    }
    spread_threats(map, paces->leader);
}

void threat_map_survey(threat_map_t *map, const observation_t *observation, int32_t notice_tiles)
{
    const paces_t *paces = map->maze->terrain == TERRAIN_OPEN ? &IN_THE_OPEN : &IN_CORRIDORS;
    map->centre = pixel_tile(observation_self(observation)->at);
    map->hunters = 0;
    memset(map->threat_frames, NO_THREAT & 0xFF, sizeof map->threat_frames);
    memset(map->prey, 0, sizeof map->prey);
    memset(map->blocked, 0, sizeof map->blocked);
    mark_doors(map, observation);
    survey_throng(map, observation, notice_tiles, paces);
    survey_leaders(map, observation, notice_tiles, paces);
}
