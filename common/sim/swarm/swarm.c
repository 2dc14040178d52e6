/* A frame of a swarm: doors, heroes, packs, leaders, and then who has met whom. */
#include "sim/swarm/swarm.h"

#include "base/alloc.h"
#include "sim/board/hero.h"
#include "sim/swarm/labyrinth.h"
#include "sim/swarm/leaders.h"
#include "sim/swarm/packs.h"
#include "sim/team.h"

/* Heroes always go at the arcade's best pace, as there is far to go. */
enum { HERO_SPEED_LEVEL = 5, CLEARING_TILES = 8 };

/* Of the dots: the share for a lone hero, and how much each other hero adds. */
enum { GOAL_PERCENT = 50, GOAL_PERCENT_EACH = 8 };

static void *cache_create(const maze_t *maze)
{
    swarm_cache_t *cache = alloc_zeroed(1, sizeof *cache);
    corridors_init(&cache->corridors, maze);
    flow_fields_init(&cache->flow_fields, &cache->corridors);
    cache->headings = alloc_zeroed((size_t)maze->width, (size_t)maze->height);
    return cache;
}

static void cache_destroy(void *memory)
{
    swarm_cache_t *cache = memory;
    alloc_free(cache->headings);
    flow_fields_free(&cache->flow_fields);
    corridors_free(&cache->corridors);
    alloc_free(cache);
}

enum {
    GARDENS = 4,
    GARDEN_TILES_EACH = 700,
    GARDEN_TILES_LESS = 200,
    SPREAD_TILES = 20,
    SPREAD_TILES_EACH = 22
};

static bool has_dot(const swarm_t *swarm, tile_t tile)
{
    return dots_at(&swarm->sim->dots, swarm->maze, tile);
}

/* A maze always has one. */
static tile_t nearest_dot(const swarm_t *swarm, tile_t to)
{
    tile_t nearest = to;
    int32_t least = INT32_MAX;
    for (tile_t tile = {0, 0}; tile.y < swarm->maze->height; tile.y++) {
        for (tile.x = 0; abs(tile.y - to.y) < least && tile.x < swarm->maze->width; tile.x++) {
            if (tiles_apart(tile, to) < least && has_dot(swarm, tile)) {
                least = tiles_apart(tile, to);
                nearest = tile;
            }
        }
    }
    return nearest;
}

/* One lies round the start, and the others to its four sides, turned by chance. */
static void site_gardens(const swarm_t *swarm, tile_t centres[1 + GARDENS])
{
    const maze_t *maze = swarm->maze;
    tile_t start = pixel_tile(maze->team_starts[0]);
    int32_t spread = min_i32(max_i32(maze->width, maze->height) * 2 / 5,
                             SPREAD_TILES + SPREAD_TILES_EACH * swarm->sim->setup.heroes);
    int32_t dx = hash_below(swarm_chance(swarm, CHANCE_GARDEN, 0), spread + 1);
    tile_t offset = {dx, spread - dx};
    for (int32_t i = 0; i < GARDENS; i++) {
        centres[i] = nearest_dot(swarm, (tile_t){start.x + offset.x, start.y + offset.y});
        offset = (tile_t){-offset.y, offset.x};
    }
    centres[GARDENS] = nearest_dot(swarm, start);
}

/* To eat a whole labyrinth would take hours. So only a few areas, the gardens, keep their dots.
 * They are larger for a larger team. */
static void plant_gardens(const swarm_t *swarm, sim_t *sim)
{
    int32_t tiles = GARDEN_TILES_EACH * sim->setup.heroes - GARDEN_TILES_LESS;
    if (swarm->corridors->open_tiles <= tiles * 5 / 4) {
        return;
    }
    tile_t centres[1 + GARDENS];
    site_gardens(swarm, centres);
    distance_field_t *field = flow_fields_borrow_field(swarm->flow_fields);
    field_begin(field, centres, 1 + GARDENS);
    field_advance(field, &(work_t){tiles});
    for (int32_t i = 0; i < swarm->maze->width * swarm->maze->height; i++) {
        tile_t tile = maze_tile_at(swarm->maze, i);
        if (has_dot(swarm, tile) && field_cost(field, tile) < 0) {
            dots_flip(&sim->dots, dot_index(swarm->maze, tile));
            sim->dots_left--;
        }
    }
    sim->edible_left = sim->dots_left;
}

static void start(const sim_map_t *map, world_t *world, sim_t *sim, const level_start_t *level)
{
    team_start(map->maze, world, sim, level);
    swarm_t swarm = swarm_of(world, sim);
    swarm.state->asked_ghosts = clamp_i32(level->small_ghosts, 0, SWARM_GHOSTS_MAX);
    swarm.state->wave = 1;
    plant_gardens(&swarm, sim);
    team_set_goal(sim, GOAL_PERCENT + GOAL_PERCENT_EACH * (sim->setup.heroes - 1));
    flow_fields_start(swarm.state, sim);
    leaders_start(&swarm);
}

/* The ghosts near his start are sent away, so that he is not surrounded at once. */
static void return_hero(const sim_map_t *map, world_t *world, sim_t *sim, int32_t hero)
{
    team_return_hero(map->maze, sim, hero);
    swarm_t swarm = swarm_of(world, sim);
    tile_t tile = pixel_tile(sim->heroes[hero].at);
    packs_rout_near(&swarm, tile, CLEARING_TILES);
    leaders_rout_near(&swarm, tile, CLEARING_TILES);
}

/* Once past the centre of the tile before a door, a hero cannot be stopped from going in. */
static int32_t doors_touched(const swarm_t *swarm, pixel_t at)
{
    tile_t tile = pixel_tile(at);
    pixel_t centre = tile_centre(tile);
    const tile_t touched[] = {tile,
                              {tile.x + sign_i32(at.x - centre.x), tile.y},
                              {tile.x, tile.y + sign_i32(at.y - centre.y)}};
    int32_t doors = 0;
    for (size_t i = 0; i < COUNT_OF(touched); i++) {
        doors |= maze_contains(swarm->maze, touched[i])
                     ? corridors_doors_at(swarm->corridors, touched[i])
                     : 0;
    }
    return doors;
}

static void work_doors(const swarm_t *swarm, sim_t *sim)
{
    int32_t occupied = swarm->state->held_doors | leaders_held_doors(swarm), trodden = 0;
    for (const hero_t *hero = sim->heroes; hero < sim->heroes + sim->setup.heroes; hero++) {
        if (!hero->dead) {
            occupied |= doors_touched(swarm, hero->at);
            trodden |= doors_switched_at(swarm->maze, pixel_tile(hero->at));
        }
    }
    doors_advance(swarm->maze, &sim->doors, sim->frame, occupied, trodden);
}

static void move_hero(const swarm_t *swarm, sim_t *sim, int32_t index, dir_t stick,
                      events_t *events)
{
    hero_t *hero = &sim->heroes[index];
    speed_mask_t speed = level_row(HERO_SPEED_LEVEL)->hero_speed;
    for (int32_t beat = 0; beat < BEATS_PER_FRAME && !hero->dead; beat++) {
        if (!speed_steps(speed, &hero->cursors[HERO_PACE_NORMAL])) {
            continue;
        }
        pixel_t was = hero->at;
        hero_step(swarm->maze, hero, stick,
                  corridors_exits(swarm->corridors, pixel_tile(was), sim->doors.shut));
        /* Only a forged state can have him heading into a wall. */
        hero->at = maze_is_open(swarm->maze, pixel_tile(hero->at)) ? hero->at : was;
        if (team_eat(swarm->maze, sim, index, pixel_tile(hero->at), events)) {
            leaders_frighten(swarm);
        }
    }
}

static void step(const sim_map_t *map, world_t *world, sim_t *sim, const sim_input_t *input,
                 events_t *events)
{
    (void)map;
    sim->frame++;
    swarm_t swarm = swarm_of(world, sim);
    work_doors(&swarm, sim);
    for (int32_t place = 0; place < sim->setup.heroes; place++) {
        int32_t hero = sim_hero_in_order(sim, place);
        move_hero(&swarm, sim, hero, input->sticks[hero], events);
    }
    flow_fields_step(swarm.flow_fields, swarm.state, sim);
    packs_step(&swarm, events);
    leaders_step(&swarm);
    if (!input->skip_hits) {
        leaders_meet_heroes(&swarm, sim, events);
        packs_meet_heroes(&swarm, sim, events);
    }
    team_count_down(sim);
}

/* A field passes over goals and doors that are not in the maze, so any key is safe. */
static bool is_sound(const world_t *world, const sim_t *sim)
{
    swarm_t swarm = swarm_of(world, sim);
    const swarm_state_t *state = swarm.state;
    bool sound = is_up_to(state->asked_ghosts, SWARM_GHOSTS_MAX) && state->wave >= 1 &&
                 is_up_to(state->wave, INT32_MAX / WAVE_FRAMES + 1) &&
                 is_up_to(state->count, SWARM_GHOSTS_MAX) &&
                 is_up_to(state->next_pack, PACKS_MAX) && is_up_to(state->slow, 1) &&
                 is_up_to(state->halfway, state->slow) && is_up_to(state->held_doors, ALL_DOORS) &&
                 sim->frame >= 0 && sim->setup.heroes >= 1 && sim->setup.heroes <= HEROES_MAX;
    for (int32_t hero = 0; sound && hero < sim->setup.heroes; hero++) {
        sound = maze_is_open(world->maze, pixel_tile(sim->heroes[hero].at));
    }
    return sound && leaders_are_sound(&swarm) && packs_are_sound(&swarm);
}

static ghost_figure_t leader_figure(const sim_map_t *map, const world_t *world, const sim_t *sim,
                                    int32_t ghost)
{
    (void)map;
    const swarm_leader_t *found = &swarm_of(world, sim).state->leaders[ghost];
    return (ghost_figure_t){leader_pixel(found), found->dir, (figure_kind_t)found->kind};
}

static void capture(const world_t *world, const sim_t *sim, throng_t *throng)
{
    swarm_t swarm = swarm_of(world, sim);
    throng->wave = swarm.state->wave;
    packs_capture(&swarm, throng);
}

enum { STEPS_PER_BAND = 2 };

static void explain_flow(const swarm_t *swarm, nav_debug_t *nav_debug)
{
    flow_fields_take_up(swarm->flow_fields, swarm->state);
    for (int32_t i = 0; i < NAV_DEBUG_WIDTH * NAV_DEBUG_HEIGHT; i++) {
        tile_t tile = {nav_debug->corner.x + i % NAV_DEBUG_WIDTH,
                       nav_debug->corner.y + i / NAV_DEBUG_WIDTH};
        flow_sample_t sample = flow_fields_at(swarm->flow_fields, tile);
        if (sample.toward) {
            nav_debug->flow[i] =
                nav_debug_flow(dirs_first(sample.toward),
                               min_i32(sample.steps / STEPS_PER_BAND, NAV_DEBUG_BANDS - 1));
        }
    }
}

static void explain_clusters(const swarm_t *swarm, nav_debug_t *nav_debug)
{
    int32_t count;
    const cluster_t *all =
        hpa_clusters(corridors_clusters(swarm->corridors, swarm_barred_doors(swarm)), &count);
    for (const cluster_t *cluster = all; cluster < all + count; cluster++) {
        tile_t end = {cluster->origin.x + CLUSTER_PITCH, cluster->origin.y + CLUSTER_PITCH};
        tile_t corner = {min_i32(end.x, swarm->maze->width - 1),
                         min_i32(end.y, swarm->maze->height - 1)};
        nav_debug_add(nav_debug, NAV_DEBUG_CLUSTER, NAV_DEBUG_ANYONE, tile_centre(cluster->origin),
                      tile_centre(corner));
        for (int32_t i = 0; i < cluster->portal_count; i++) {
            tile_t site = cluster->sites[i];
            if (site.x < end.x && site.y < end.y) { /* the rest are the next cluster's too */
                nav_debug_add(nav_debug, NAV_DEBUG_PORTAL, NAV_DEBUG_ANYONE, tile_centre(site),
                              tile_centre(site));
            }
        }
    }
}

static void explain(const world_t *world, const sim_t *sim, nav_debug_t *nav_debug)
{
    swarm_t swarm = swarm_of(world, sim);
    explain_flow(&swarm, nav_debug);
    for (int32_t i = 0; i < world->maze->ghosts; i++) {
        leader_explain(&swarm.state->leaders[i], i, nav_debug);
    }
    explain_clusters(&swarm, nav_debug);
}

const sim_rules_t SWARM_RULES = {
    .state_size = sizeof(swarm_state_t),
    .make_maze = labyrinth_make,
    .check_maze = world_check_maze,
    .cache_create = cache_create,
    .cache_destroy = cache_destroy,
    .start = start,
    .return_hero = return_hero,
    .step = step,
    .is_sound = is_sound,
    .ghost = leader_figure,
    .capture = capture,
    .explain = explain,
};
