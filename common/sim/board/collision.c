#include "sim/board/collision.h"

#include "sim/board/fright.h"
#include "sim/board/ghost.h"

enum { NOBODY = -1, RIVAL_REACH_PIXELS = 4 };

static bool can_meet(const sim_map_t *map, const sim_t *sim, const hero_t *hero,
                     const ghost_t *ghost)
{
    if (ghost_is_eaten(ghost) || (!map->maze->has_house && ghost->state != GHOST_OUTSIDE)) {
        return false;
    }
    return ghost->blue ? fright_empowers(sim, hero) : hero->shield_frames == 0;
}

/* By tile alone, so two who swap tiles within a beat pass through each other. */
static bool shares_tile(const hero_t *hero, const ghost_t *ghost)
{
    return tile_equal(pixel_tile(hero->at), pixel_tile(ghost->at)) &&
           ghost->state == GHOST_OUTSIDE && !ghost->on_doorstep;
}

/* The arcade's second test, used only during fright. It is lopsided there too. */
static bool is_close(const hero_t *hero, const ghost_t *ghost)
{
    int32_t dx = hero->at.x - ghost->at.x;
    int32_t dy = ghost->at.y - hero->at.y;
    return dx >= 0 && dx <= 3 && dy >= 0 && dy <= 3;
}

static int32_t ghost_met(const sim_map_t *map, const sim_t *sim, const hero_t *hero)
{
    int32_t close = NOBODY;
    for (int32_t index = map->maze->ghosts - 1; index >= 0; index--) {
        const ghost_t *ghost = &sim->ghosts[index];
        if (shares_tile(hero, ghost) && can_meet(map, sim, hero, ghost)) {
            return index;
        }
        if (sim->fright_beats > 0 && close == NOBODY && is_close(hero, ghost) &&
            can_meet(map, sim, hero, ghost)) {
            close = index;
        }
    }
    return close;
}

static void strike_down(sim_t *sim, int32_t hero, events_t *events)
{
    sim->heroes[hero].dead = true;
    sim->heroes[hero].power_beats = 0;
    events_add(events, EVENT_DEATH, hero, 0);
}

static void eat_ghost(const sim_map_t *map, sim_t *sim, int32_t eater, int32_t index,
                      events_t *events)
{
    hero_t *hero = &sim->heroes[eater];
    events_add(events, EVENT_GHOST_EATEN, eater, FIRST_GHOST_POINTS << hero->prey_eaten);
    hero->prey_eaten = min_i32(hero->prey_eaten + 1, DOUBLINGS_MAX);
    sim->ghosts[index].blue = false;
    if (sim->setup.freezes) {
        sim->ghosts[index].state = GHOST_EATEN;
        sim->freeze_beats = FREEZE_BEATS;
    } else {
        ghost_become_eyes(map, sim, index);
    }
}

static bool eat_rivals(sim_t *sim, int32_t eater, events_t *events)
{
    const hero_t *hero = &sim->heroes[eater];
    bool hit = false;
    for (int32_t index = 0; index < sim->setup.heroes && hero->power_beats > 0; index++) {
        const hero_t *rival = &sim->heroes[index];
        if (pixels_apart(rival->at, hero->at) <= RIVAL_REACH_PIXELS && !rival->dead &&
            rival->power_beats == 0 && rival->shield_frames == 0) {
            events_add(events, EVENT_RIVAL_EATEN, eater, RIVAL_POINTS);
            strike_down(sim, index, events);
            hit = true;
        }
    }
    return hit;
}

static bool within_a_tile(pixel_t a, pixel_t b)
{
    return abs(a.x - b.x) < TILE_PIXELS && abs(a.y - b.y) < TILE_PIXELS;
}

/* In most beats nobody is near anybody, and this is much cheaper than finding that out in order. */
static bool any_hit_is_possible(const sim_t *sim)
{
    for (const hero_t *hero = sim->heroes; hero < sim->heroes + sim->setup.heroes; hero++) {
        if (hero->power_beats > 0 || within_a_tile(hero->at, sim->ghosts[BLINKY].at) ||
            within_a_tile(hero->at, sim->ghosts[PINKY].at) ||
            within_a_tile(hero->at, sim->ghosts[INKY].at) ||
            within_a_tile(hero->at, sim->ghosts[CLYDE].at)) {
            return true;
        }
    }
    return false;
}

bool collision_resolve(const sim_map_t *map, sim_t *sim, events_t *events)
{
    if (!any_hit_is_possible(sim)) {
        return false;
    }
    bool hit = false;
    for (int32_t i = 0; i < sim->setup.heroes; i++) {
        int32_t hero = sim_hero_in_order(sim, i);
        int32_t ghost = sim->heroes[hero].dead ? NOBODY : ghost_met(map, sim, &sim->heroes[hero]);
        if (ghost != NOBODY && sim->ghosts[ghost].blue) {
            eat_ghost(map, sim, hero, ghost, events);
        } else if (ghost != NOBODY) {
            strike_down(sim, hero, events);
            if (sim_is_steered(sim, ghost)) {
                events_add(events, EVENT_CATCH, FIRST_GHOST + ghost, CATCH_POINTS);
            }
        }
        hit |= eat_rivals(sim, hero, events) || ghost != NOBODY;
    }
    return hit;
}
