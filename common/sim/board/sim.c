/* The order of work in a frame, and the timers. */
#include "sim/board/sim.h"

#include "sim/board/brain.h"
#include "sim/board/collision.h"
#include "sim/board/doors.h"
#include "sim/board/fright.h"
#include "sim/board/ghost.h"
#include "sim/board/hero.h"
#include "sim/board/house.h"
#include "sim/board/hunter.h"

#include <string.h>

static void take_starts(const sim_map_t *map, sim_t *sim)
{
    sim->frame = sim->unfrozen_frames = sim->freeze_beats = 0;
    sim->mode_phase = sim->mode_frames = sim->elroy = 0;
    sim->fright_beats = sim->flash = 0;
    sim->idle_frames = sim->fruit_frames = 0;
    sim->doors = doors_at_start(map->maze);
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        hero_take_start(map, sim, hero);
    }
    sim_map_t now = sim_map_with_doors(map, sim->doors.shut);
    house_take_starts(&now, sim);
    memset(sim->hunters, 0, sizeof sim->hunters);
}

void sim_start_level(const sim_map_t *map, sim_t *sim, const sim_setup_t *setup, const dots_t *dots)
{
    *sim = (sim_t){.setup = *setup, .dots = *dots};
    const maze_t *maze = map->maze;
    for (int32_t index = 0; index < maze->width * maze->height; index++) {
        if (dots_has(dots, index)) {
            sim->dots_left++;
            sim->edible_left += hero_may_eat(sim, maze->tiles[index]);
        }
    }
    take_starts(map, sim);
}

void sim_start_life(const sim_map_t *map, sim_t *sim)
{
    take_starts(map, sim);
    sim->idle_held = true;
    sim->shared_count_on = true;
    sim->shared_count = 0;
}

void sim_return_hero(const sim_map_t *map, sim_t *sim, int32_t hero)
{
    hero_take_start(map, sim, hero);
    sim->heroes[hero].shield_frames = SHIELD_FRAMES;
}

static void count_down_freeze(const sim_map_t *map, sim_t *sim)
{
    if (--sim->freeze_beats == 0) {
        for (int32_t ghost = 0; ghost < map->maze->ghosts; ghost++) {
            if (sim->ghosts[ghost].state == GHOST_EATEN) {
                ghost_become_eyes(map, sim, ghost);
            }
        }
    }
}

static void beat(const sim_map_t *map, sim_t *sim, const sim_input_t *input, events_t *events)
{
    ghosts_move_eyes(map, sim);
    if (sim->freeze_beats > 0) {
        count_down_freeze(map, sim);
        return;
    }
    if (!input->skip_hits && collision_resolve(map, sim, events) && sim->setup.freezes) {
        return;
    }
    for (int32_t i = 0; i < sim->setup.heroes; i++) {
        int32_t hero = sim_hero_in_order(sim, i);
        hero_beat(map, sim, hero, input->sticks[hero], events);
    }
    ghosts_move_outside(map, sim, &input->sticks[FIRST_GHOST]);
    fright_count_down(map, sim);
    house_release_by_dots(map, sim);
}

static void count_mode(const sim_map_t *map, sim_t *sim)
{
    if (sim->setup.brain != BRAIN_ARCADE || sim->fright_beats > 0 ||
        sim->mode_phase == MODE_PHASES ||
        ++sim->mode_frames < sim_level(sim)->phase_frames[sim->mode_phase]) {
        return;
    }
    sim->mode_phase++;
    sim->mode_frames = 0;
    for (int32_t ghost = 0; ghost < map->maze->ghosts; ghost++) {
        sim->ghosts[ghost].must_reverse |= !sim_is_steered(sim, ghost);
    }
}

static void offer_fruit(const sim_map_t *map, sim_t *sim)
{
    static const int32_t after_dots[] = {70, 170};
    if (sim->setup.has_fruit && sim->fruits_shown < (int32_t)COUNT_OF(after_dots) &&
        map->dots - sim->dots_left >=
            max_i32(1, sim_map_share(map, after_dots[sim->fruits_shown]))) {
        sim->fruits_shown++;
        sim->fruit_frames = FRUIT_FRAMES;
    }
}

static bool is_over(const sim_t *sim)
{
    return sim->edible_left <= 0 || (sim->setup.heroes == 1 && sim->heroes[0].dead);
}

void sim_step(const sim_map_t *map, sim_t *sim, const sim_input_t *input, events_t *events)
{
    sim_map_t now;
    bool has_doors = map->walk.doors != NULL;
    if (has_doors) {
        now = sim_map_with_doors(map, sim->doors.shut);
        map = &now;
    }
    sim->frame++;
    for (int32_t i = 0; i < BEATS_PER_FRAME; i++) {
        beat(map, sim, input, events);
        if (is_over(sim)) {
            return;
        }
    }
    house_count_idle(map, sim);
    sim->fruit_frames -= sim->fruit_frames > 0;
    if (sim->freeze_beats == 0) {
        sim->unfrozen_frames++;
        house_move_ghosts(map, sim);
        count_mode(map, sim);
        offer_fruit(map, sim);
    }
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        sim->heroes[hero].shield_frames -= sim->heroes[hero].shield_frames > 0;
    }
    if (has_doors) {
        board_doors_advance(map, sim, events);
        now.walk.shut = sim->doors.shut;
    }
    if (sim->setup.brain == BRAIN_HUNTER) {
        hunters_look(map, sim);
    }
    brain_answer_requests(map, sim);
}
