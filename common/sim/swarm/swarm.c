/* A frame of a swarm: doors, heroes, packs, leaders, and then who has met whom. */
#include "sim/swarm/swarm.h"

#include "base/alloc.h"
#include "sim/board/hero.h"
#include "sim/team.h"
#include "sim/world_maze.h"

/* Heroes always go at the arcade's best pace, as there is far to go. */
enum { HERO_SPEED_LEVEL = 5, CLEARING_TILES = 8 };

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
    free(cache->headings);
    flow_fields_free(&cache->flow_fields);
    corridors_free(&cache->corridors);
    free(cache);
}

const hero_t *swarm_nearest_hero(const swarm_t *swarm, tile_t tile)
{
    const hero_t *heroes = swarm->sim->heroes, *nearest = heroes;
    int32_t least = INT32_MAX;
    for (const hero_t *hero = heroes; hero < heroes + swarm->sim->setup.heroes; hero++) {
        int32_t tiles = tiles_apart(tile, pixel_tile(hero->at));
        if (!hero->dead && tiles < least) {
            least = tiles;
            nearest = hero;
        }
    }
    return nearest;
}

static void start(const sim_map_t *map, world_t *world, sim_t *sim, const level_start_t *level)
{
    team_start(map->maze, world, sim, level);
    swarm_t swarm = swarm_of(world, sim);
    swarm.state->asked_ghosts = clamp_i32(level->small_ghosts, 0, SWARM_GHOSTS_MAX);
    swarm.state->wave = 1;
    gardens_plant(&swarm, sim);
    flow_fields_start(swarm.state, sim);
    swarm_leaders_start(&swarm);
}

/* Nobody comes back into a siege. */
static void return_hero(const sim_map_t *map, world_t *world, sim_t *sim, int32_t hero)
{
    team_return_hero(map->maze, sim, hero);
    swarm_t swarm = swarm_of(world, sim);
    tile_t tile = pixel_tile(sim->heroes[hero].at);
    packs_rout_near(&swarm, tile, CLEARING_TILES);
    swarm_leaders_rout_near(&swarm, tile, CLEARING_TILES);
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
    int32_t occupied = swarm->state->held_doors | swarm_leaders_held_doors(swarm), trodden = 0;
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
            swarm_leaders_frighten(swarm);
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
    flow_fields_step(&swarm.cache->flow_fields, swarm.state, sim);
    swarm_waves_step(&swarm, events);
    packs_step(&swarm);
    swarm_leaders_step(&swarm);
    if (!input->skip_hits) {
        swarm_leaders_meet_heroes(&swarm, sim, events);
        packs_meet_heroes(&swarm, sim, events);
    }
    team_count_down(sim);
}

static bool is_within(int32_t value, int32_t low, int32_t high)
{
    return value >= low && value <= high;
}

/* A field passes over goals and doors that are not in the maze, so any order is safe. */
static bool is_sound(const world_t *world, const sim_t *sim)
{
    swarm_t swarm = swarm_of(world, sim);
    const swarm_state_t *state = swarm.state;
    bool sound = is_within(state->asked_ghosts, 0, SWARM_GHOSTS_MAX) &&
                 is_within(state->wave, 1, INT32_MAX / WAVE_FRAMES + 1) &&
                 is_within(state->count, 0, SWARM_GHOSTS_MAX) &&
                 is_within(state->next_pack, 0, PACKS_MAX) && is_within(state->slow, 0, 1) &&
                 is_within(state->halfway, 0, state->slow) &&
                 is_within(state->held_doors, 0, ALL_DOORS) && sim->frame >= 0 &&
                 is_within(sim->setup.heroes, 1, HEROES_MAX);
    for (int32_t hero = 0; sound && hero < sim->setup.heroes; hero++) {
        sound = maze_is_open(world->maze, pixel_tile(sim->heroes[hero].at));
    }
    return sound && swarm_leaders_are_sound(&swarm) && packs_are_sound(&swarm);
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
    .explain = swarm_explain,
};
