#include "map/spawn_points.h"

#include "base/numbers.h"
#include "map/door_zones.h"
#include "map/doors.h"

#include <stdio.h>
#include <string.h>

enum {
    TILES_PER_GHOST = 36,
    HERO_CLEARANCE = 7,
    FRUIT_CLEARANCE = 4,
    TAKEN_MAX = HEROES_MAX + GHOSTS_MAX,
};

/* What is wrong with a spot, worst first. Each outweighs all below it and any distance. */
enum {
    COST_AT_DOORS = 1 << 30, /* in one, or behind one that is shut */
    COST_ON_ENEMY = 1 << 29,
    COST_TAKEN = 1 << 28,
    COST_BESIDE_ENEMY = 1 << 27,
    COST_PELLET = 1 << 26,
    COST_NO_MIRROR = 1 << 25,
    COST_STEP_TOO_NEAR = 1 << 21,
};

typedef struct {
    const maze_t *maze;
    const reach_t *region;
    reach_t enemies;
    door_zones_t zones;
    bool behind_doors[UINT8_MAX + 1]; /* by zone */
    tile_t taken[TAKEN_MAX];
    int32_t taken_count;
    int32_t clearance; /* the steps to keep from enemies, where there is room */
    bool wants_mirror; /* the spot's mirror image must be a good spot too */
    bool allows_half;  /* the spot may lie between two tiles, on the maze's axis */
} picker_t;

spot_text_t spot_text(pixel_t spot)
{
    spot_text_t out;
    tile_t tile = pixel_tile(spot);
    snprintf(out.text, sizeof out.text, "%d%s,%d", tile.x,
             spot.x == tile_centre(tile).x ? "" : ".5", tile.y);
    return out;
}

static int32_t axis_x(const maze_t *maze)
{
    return maze->width * TILE_PIXELS / 2 - 1;
}

pixel_t spot_on_axis(const maze_t *maze, int32_t row)
{
    return (pixel_t){axis_x(maze), tile_centre((tile_t){0, row}).y};
}

/* The start's zone, or else the largest that holds a switch. */
static int32_t main_zone(const door_zones_t *zones, const maze_draft_t *draft)
{
    if (draft->has_start) {
        return door_zones_at(zones, pixel_tile(draft->maze->start));
    }
    int32_t sizes[ZONES_MAX] = {0}, best = NO_ZONE;
    for (int32_t i = 0; i < draft->maze->width * draft->maze->height; i++) {
        int32_t zone = zones->of_tile[i];
        if (zone != NO_ZONE && zones->switches_in[zone]) {
            sizes[zone]++;
            best = best == NO_ZONE || sizes[zone] > sizes[best] ? zone : best;
        }
    }
    return best;
}

/* Whoever starts behind a shut door may never get at its switch. */
static void find_ground_behind_doors(picker_t *picker, const maze_draft_t *draft)
{
    door_zones_t *zones = &picker->zones;
    int32_t from = door_zones_init(zones, draft->maze) ? main_zone(zones, draft) : NO_ZONE;
    if (from != NO_ZONE) {
        bool reached[ZONES_MAX];
        memset(zones->switches_in, 0, sizeof zones->switches_in); /* with none trodden */
        door_zones_reach(zones, from, 0, reached);
        for (int32_t zone = 0; zone < zones->count; zone++) {
            picker->behind_doors[zone] = !reached[zone];
        }
    }
}

static void picker_init(picker_t *picker, const maze_draft_t *draft, const reach_t *region)
{
    *picker = (picker_t){.maze = region->maze, .region = region, .clearance = HERO_CLEARANCE};
    reach_init(&picker->enemies, region->maze);
    find_ground_behind_doors(picker, draft);
}

static void take(picker_t *picker, pixel_t spot)
{
    picker->taken[picker->taken_count++] = pixel_tile(spot);
}

static void avoid(picker_t *picker, pixel_t spot)
{
    reach_spread(&picker->enemies, pixel_tile(spot));
    if (spot.x != tile_centre(pixel_tile(spot)).x) {
        reach_spread(&picker->enemies, tile_step(pixel_tile(spot), DIR_RIGHT, 1));
    }
}

static int32_t door_cost(const picker_t *picker, tile_t tile)
{
    return (doors_on_tile(picker->maze, tile) ? COST_AT_DOORS : 0) |
           (doors_switched_at(picker->maze, tile) ? COST_PELLET : 0) |
           (picker->behind_doors[door_zones_at(&picker->zones, tile)] ? COST_AT_DOORS : 0);
}

static int32_t tile_cost(const picker_t *picker, tile_t tile)
{
    int32_t steps = reach_steps(&picker->enemies, tile);
    int32_t cost = max_i32(0, picker->clearance - steps) * COST_STEP_TOO_NEAR;
    cost |= steps == 0 ? COST_ON_ENEMY : steps == 1 ? COST_BESIDE_ENEMY : 0;
    cost |= maze_kind(picker->maze, tile) == TILE_PELLET ? COST_PELLET : 0;
    for (int32_t i = 0; i < picker->taken_count; i++) {
        cost |= tile_equal(picker->taken[i], tile) ? COST_TAKEN : 0;
    }
    return cost | door_cost(picker, tile);
}

/* Its worst fault, if any, is a ghost a few steps away. */
static bool is_usable(const picker_t *picker, tile_t tile)
{
    return reach_has(picker->region, tile) && tile_cost(picker, tile) < COST_PELLET;
}

/* The spot with the least wrong with it; of those, the nearest to the ideal. */
static pixel_t pick(const picker_t *picker, pixel_t ideal)
{
    const maze_t *maze = picker->maze;
    pixel_t best = {0};
    int32_t best_cost = INT32_MAX;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        if (picker->region->steps[i] == OUT_OF_REACH) {
            continue;
        }
        tile_t tile = maze_tile_at(maze, i);
        tile_t mirror = {maze->width - 1 - tile.x, tile.y};
        bool has_mirror = mirror.x > tile.x && reach_has(picker->region, mirror);
        pixel_t spot = tile_centre(tile);
        int32_t cost = tile_cost(picker, tile);
        if (picker->allows_half && has_mirror && mirror.x == tile.x + 1) {
            spot.x = axis_x(maze);
            cost = max_i32(cost, tile_cost(picker, mirror));
        }
        if (picker->wants_mirror) {
            cost = has_mirror && is_usable(picker, mirror)
                       ? max_i32(cost, tile_cost(picker, mirror))
                       : cost | COST_NO_MIRROR;
        }
        /* Straying sideways costs more, so that spots stay on the axis where they can. */
        int32_t dx = spot.x - ideal.x, dy = spot.y - ideal.y;
        cost += (picker->allows_half ? 6 : 1) * dx * dx + 2 * dy * dy;
        if (cost < best_cost) {
            best_cost = cost;
            best = spot;
        }
    }
    return best;
}

static bool keep_if_reached(bool given, pixel_t spot, const reach_t *region, const char *what,
                            maze_warnings_t *warnings)
{
    if (given && !reach_has(region, pixel_tile(spot))) {
        MAZE_WARN(warnings, "%s at %s is walled off from the play, and was moved", what,
                  spot_text(spot).text);
        return false;
    }
    return given;
}

static void choose_homes(const maze_draft_t *draft, const reach_t *region,
                         maze_warnings_t *warnings)
{
    maze_t *maze = draft->maze;
    picker_t picker;
    picker_init(&picker, draft, region);
    if (draft->has_start) {
        avoid(&picker, maze->start);
    }
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        if (draft->has_team_start[hero]) {
            avoid(&picker, maze->team_starts[hero]);
        }
    }
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        pixel_t *home = &maze->homes[ghost];
        if (!keep_if_reached(ghost < draft->homes, *home, region, "a ghost's start",
                             ghost < maze->ghosts ? warnings : NULL)) {
            /* Those who do not play share Blinky's home, so he has one even if he does not. */
            *home = ghost < max_i32(maze->ghosts, 1)
                        ? pick(&picker, spot_on_axis(maze, (maze->height - 1) / 2))
                        : maze->homes[BLINKY];
        }
        take(&picker, *home);
    }
    if (draft->homes < maze->ghosts) {
        MAZE_WARN(warnings, "there is no ghost house, so %d %s on the floor at %s", maze->ghosts,
                  maze->ghosts == 1 ? "ghost starts" : "ghosts start",
                  spot_text(maze->homes[draft->homes]).text);
    }
}

static void choose_team_starts(const maze_draft_t *draft, picker_t *picker,
                               maze_warnings_t *warnings)
{
    maze_t *maze = draft->maze;
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        if (draft->has_team_start[hero]) {
            take(picker, maze->team_starts[hero]);
        }
    }
    if (picker->taken_count == HEROES_MAX) {
        return;
    }
    pixel_t *starts = maze->team_starts;
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        if (!draft->has_team_start[hero]) {
            int32_t other = hero ^ 1;
            tile_t ideal = {maze->width / 5, hero < 2 ? maze->height * 3 / 4 : maze->height / 6};
            pixel_t mirror = {2 * axis_x(maze) - starts[other].x, starts[other].y};
            picker->wants_mirror = other > hero && !draft->has_team_start[other];
            starts[hero] = picker->wants_mirror ? pick(picker, tile_centre(ideal))
                           : is_usable(picker, pixel_tile(mirror)) ? tile_centre(pixel_tile(mirror))
                                                                   : pick(picker, mirror);
            take(picker, starts[hero]);
        }
    }
    MAZE_WARN(warnings, "heroes who play at once start at %s %s %s and %s",
              spot_text(starts[0]).text, spot_text(starts[1]).text, spot_text(starts[2]).text,
              spot_text(starts[3]).text);
}

static void choose_starts(const maze_draft_t *draft, const reach_t *region,
                          maze_warnings_t *warnings)
{
    maze_t *maze = draft->maze;
    picker_t picker;
    picker_init(&picker, draft, region);
    for (int32_t ghost = 0; ghost < (maze->has_house ? 1 : maze->ghosts); ghost++) {
        avoid(&picker, maze->has_house ? maze->house_exit : maze->homes[ghost]);
    }
    if (!draft->has_start) {
        picker.allows_half = true;
        maze->start = pick(&picker, spot_on_axis(maze, maze->height * 3 / 4));
        picker.allows_half = false;
    }
    if (!draft->has_start || draft->start_may_move) {
        MAZE_WARN(warnings, "the hero starts at %s", spot_text(maze->start).text);
    }
    choose_team_starts(draft, &picker, warnings);
}

static void choose_fruit(const maze_draft_t *draft, const reach_t *region,
                         maze_warnings_t *warnings)
{
    maze_t *maze = draft->maze;
    picker_t picker;
    picker_init(&picker, draft, region);
    picker.allows_half = true;
    picker.clearance = FRUIT_CLEARANCE;
    take(&picker, maze->start);
    /* Not among the waiting ghosts, who may be in a pocket with one way out. */
    for (int32_t ghost = 0; ghost < maze->ghosts && !maze->has_house; ghost++) {
        avoid(&picker, maze->homes[ghost]);
    }
    maze->fruit = pick(&picker, spot_on_axis(maze, maze->height * 9 / 16));
    MAZE_WARN(warnings, "fruit appears at %s", spot_text(maze->fruit).text);
}

static void choose_scatter_targets(const maze_draft_t *draft, maze_warnings_t *warnings)
{
    maze_t *maze = draft->maze;
    const tile_t corners[GHOSTS_MAX] = {
        {maze->width - 3, -4}, {2, -4}, {maze->width - 1, maze->height}, {0, maze->height}};
    for (int32_t ghost = draft->scatter_targets; ghost < GHOSTS_MAX; ghost++) {
        maze->scatter_targets[ghost] = corners[ghost];
    }
    if (draft->scatter_targets < maze->ghosts) {
        MAZE_WARN(warnings, "ghosts scatter to the corners, as in the arcade");
    }
}

void spawn_points_choose(maze_draft_t *draft, const reach_t *region, int32_t area,
                         maze_warnings_t *warnings)
{
    maze_t *maze = draft->maze;
    draft->has_start = keep_if_reached(draft->has_start, maze->start, region, "the start",
                                       draft->start_may_move ? NULL : warnings);
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        draft->has_team_start[hero] = keep_if_reached(
            draft->has_team_start[hero], maze->team_starts[hero], region, "a team start", warnings);
    }
    if (!draft->has_ghost_count) {
        maze->ghosts =
            draft->homes ? draft->homes : min_i32(1 + area / TILES_PER_GHOST, GHOSTS_MAX);
        if (maze->has_house && !draft->homes && maze->ghosts < GHOSTS_MAX) {
            MAZE_WARN(warnings, "the maze is small, so it gets %d of the ghosts", maze->ghosts);
        }
    }
    if (!maze->has_house) {
        choose_homes(draft, region, warnings);
    }
    choose_starts(draft, region, warnings);
    if (!keep_if_reached(draft->has_fruit, maze->fruit, region, "the fruit", warnings)) {
        choose_fruit(draft, region, warnings);
    }
    choose_scatter_targets(draft, warnings);
}
