/* The parts of the swarm's rules, as they see each other. */
#pragma once

#include "base/hash.h"
#include "sim/swarm/flow_fields.h"

extern const sim_rules_t SWARM_RULES;

typedef struct {
    corridors_t corridors;
    flow_fields_t flow_fields;
    uint8_t *headings; /* by tile, of the small ghosts there; all zero between moves */
} swarm_cache_t;

/* One frame's view of a world. */
typedef struct {
    const maze_t *maze;
    swarm_state_t *state;
    swarm_cache_t *cache;
    corridors_t *corridors;
    const sim_t *sim;
} swarm_t;

static inline swarm_t swarm_of(const world_t *world, const sim_t *sim)
{
    swarm_cache_t *cache = world->cache;
    return (swarm_t){world->maze, world->state, cache, &cache->corridors, sim};
}

typedef enum { CHANCE_GARDEN, CHANCE_NEST, CHANCE_PACK, CHANCE_LEADER } chance_t;

/* Differs from frame to frame. */
static inline uint64_t swarm_chance(const swarm_t *swarm, chance_t about, int32_t who)
{
    return hash_of((uint64_t)swarm->sim->setup.seed, swarm->sim->frame, who * 4 + (int32_t)about);
}

/* Ghosts keep out of a door that is about to shut. */
static inline int32_t swarm_barred_doors(const swarm_t *swarm)
{
    return swarm->sim->doors.shut | swarm->sim->doors.closing;
}

/* The nearest hero in play, or else the first. */
const hero_t *swarm_nearest_hero(const swarm_t *swarm, tile_t tile);

/* labyrinth.c */
maze_t *labyrinth_make(const maze_t *chosen, const maze_request_t *request, error_text_t *error);

/* gardens.c: takes away the dots that would make the level too long for this team. */
void gardens_plant(const swarm_t *swarm, sim_t *sim);

/* waves.c */
enum { WAVE_FRAMES = 15 * FRAMES_PER_SECOND };
void swarm_waves_step(const swarm_t *swarm, events_t *events);

/* packs.c */
void packs_step(const swarm_t *swarm);
void packs_meet_heroes(const swarm_t *swarm, sim_t *sim, events_t *events);
void packs_rout_near(const swarm_t *swarm, tile_t tile, int32_t tiles);
void packs_capture(const swarm_t *swarm, throng_t *throng);
bool packs_are_sound(const swarm_t *swarm);

/* How many steps from the heroes a pack keeps while it is not hunting. */
int32_t pack_leash(const swarm_t *swarm, int32_t pack);

/* leaders.c */
void swarm_leaders_start(const swarm_t *swarm);
void swarm_leaders_step(const swarm_t *swarm);
void swarm_leaders_frighten(const swarm_t *swarm);
void swarm_leaders_meet_heroes(const swarm_t *swarm, sim_t *sim, events_t *events);
void swarm_leaders_rout_near(const swarm_t *swarm, tile_t tile, int32_t tiles);
int32_t swarm_leaders_held_doors(const swarm_t *swarm);
bool swarm_leaders_are_sound(const swarm_t *swarm);
pixel_t leader_pixel(const swarm_leader_t *leader);
dir_t leader_route_dir(const swarm_leader_t *leader, int32_t step);

/* leader_goals.c */
enum { LEADER_SETBACKS_MAX = 3, LEADER_STRAY_TILES = 8 };
extern const char *const LEADER_ACTION_NAMES[LEADER_ACTIONS];

/* Ticks its tree, which sets its action. False if that needs no route. */
bool leader_choose_goal(const swarm_t *swarm, int32_t index, tile_t *goal);

/* explain.c */
void swarm_explain(const world_t *world, const sim_t *sim, nav_debug_t *nav_debug);
