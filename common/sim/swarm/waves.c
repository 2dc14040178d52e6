/* A wave calls up new packs, and those that have been wiped out, a few in each stride. */
#include "sim/swarm/swarm.h"

enum {
    FIRST_WAVE_FRAME = 1,
    PACKS_PER_STRIDE = 5,
    WARNING_MOVES = 8,
    NEST_TRIES = 12,
    NEST_CLEARANCE_TILES = 12,
    GROWING_WAVES = 6,
};

static int32_t ghosts_due(const swarm_t *swarm)
{
    if (swarm->state->asked_ghosts > 0) {
        return swarm->state->asked_ghosts;
    }
    int32_t per_thousand_tiles = 24 + 2 * min_i32(swarm->sim->setup.level, 20) +
                                 6 * min_i32(swarm->state->wave, GROWING_WAVES);
    int32_t packs = swarm->corridors->open_tiles * per_thousand_tiles / 1000 / PACK_GHOSTS;
    return clamp_i32(packs, 1, PACKS_MAX) * PACK_GHOSTS;
}

/* The starts count too, as a fallen hero is about to be there. */
static bool is_clear_of_heroes(const swarm_t *swarm, tile_t tile)
{
    const maze_t *maze = swarm->maze;
    int32_t clearance = min_i32(NEST_CLEARANCE_TILES, (maze->width + maze->height) / 4);
    for (int32_t index = 0; index < swarm->sim->setup.heroes; index++) {
        const hero_t *hero = &swarm->sim->heroes[index];
        pixel_t at = hero->dead ? maze->team_starts[index] : hero->at;
        if (tiles_apart(tile, pixel_tile(at)) < clearance) {
            return false;
        }
    }
    return true;
}

/* At the end of the pack's leash if there is room, and else anywhere. */
static bool find_nest(const swarm_t *swarm, int32_t pack, tile_t *nest)
{
    rng_t rng = {.seed = swarm_chance(swarm, CHANCE_NEST, pack)};
    tile_t hero = pixel_tile(swarm->sim->heroes[pack % swarm->sim->setup.heroes].at);
    int32_t leash = pack_leash(swarm, pack);
    for (int32_t attempt = 0; attempt < NEST_TRIES; attempt++) {
        int32_t dx = rng_below(&rng, 2 * leash + 1) - leash;
        *nest = (tile_t){hero.x + dx, hero.y + (leash - abs(dx)) * (2 * rng_below(&rng, 2) - 1)};
        if (attempt >= NEST_TRIES / 2) {
            nest->x = rng_below(&rng, swarm->maze->width);
            nest->y = rng_below(&rng, swarm->maze->height);
        }
        if (maze_contains(swarm->maze, *nest) && corridors_find_floor(swarm->corridors, nest) &&
            is_clear_of_heroes(swarm, *nest)) {
            return true;
        }
    }
    return false;
}

/* False if it has to be tried again. */
static bool call_up(const swarm_t *swarm, int32_t pack)
{
    swarm_state_t *state = swarm->state;
    int32_t first = pack * PACK_GHOSTS, end = min_i32(first + PACK_GHOSTS, state->count);
    for (int32_t i = first; i < end; i++) {
        if (state->smalls[i] != 0) {
            return true;
        }
    }
    small_t small = {.kind = FIGURE_EMERGING, .timer = WARNING_MOVES + 1};
    if (!find_nest(swarm, pack, &small.tile)) {
        return false;
    }
    for (int32_t i = first; i < end; i++) {
        state->smalls[i] = small_pack(small);
    }
    return true;
}

void swarm_waves_step(const swarm_t *swarm, events_t *events)
{
    swarm_state_t *state = swarm->state;
    int32_t frame = swarm->sim->frame;
    if (frame % WAVE_FRAMES == FIRST_WAVE_FRAME) {
        state->wave = frame / WAVE_FRAMES + 1;
        state->count = max_i32(state->count, ghosts_due(swarm));
        state->next_pack = 0;
        events_add(events, EVENT_WAVE, FIRST_GHOST, 0);
    }
    for (int32_t i = 0; frame % STRIDE_FRAMES == 0 && i < PACKS_PER_STRIDE; i++) {
        if (state->next_pack * PACK_GHOSTS < state->count) {
            state->next_pack += call_up(swarm, state->next_pack);
        }
    }
}
