#include "sim/board/board.h"

#include "map/maze_complete.h"
#include "map/maze_generate.h"
#include "map/playable.h"
#include "sim/board/collision.h"
#include "sim/board/fright.h"
#include "sim/board/ghost.h"
#include "sim/board/hero.h"
#include "sim/board/house.h"
#include "sim/board/hunter.h"

#include <string.h>

static maze_t *make_maze(const maze_t *chosen, const maze_request_t *request, error_text_t *error)
{
    maze_t *maze =
        !chosen ? maze_generate(request->seed, MAZE_GENERATE_WIDTH, MAZE_GENERATE_HEIGHT, error)
        : request->no_tunnels ? maze_clone(chosen)
                              : maze_share(chosen);
    if (maze && request->no_tunnels && maze_check_playable(maze, error)) {
        maze_seal(maze);
    }
    return maze;
}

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

static void start(const sim_map_t *map, world_t *world, sim_t *sim, const level_start_t *level)
{
    (void)world;
    *sim =
        (sim_t){.setup = level->setup, .dots = level->dots, .lures.allowance = level->setup.lures};
    const maze_t *maze = map->maze;
    for (int32_t index = 0; index < maze->width * maze->height; index++) {
        if (dots_has(&sim->dots, index)) {
            sim->dots_left++;
            sim->edible_left += hero_may_eat(sim, maze->tiles[index]);
        }
    }
    take_starts(map, sim);
}

static void start_life(const sim_map_t *map, sim_t *sim)
{
    take_starts(map, sim);
    sim->idle_held = true;
    sim->shared_count_on = true;
    sim->shared_count = 0;
}

static void return_hero(const sim_map_t *map, world_t *world, sim_t *sim, int32_t hero)
{
    (void)world;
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

/* Eyes slip through doors, so a door does not wait for them. */
static int32_t doors_occupied(const maze_t *maze, const sim_t *sim)
{
    int32_t occupied = 0;
    for (const hero_t *hero = sim->heroes; hero < sim->heroes + sim->setup.heroes; hero++) {
        occupied |= hero->dead ? 0 : doors_under_actor(maze, hero->at);
    }
    for (const ghost_t *ghost = sim->ghosts; ghost < sim->ghosts + maze->ghosts; ghost++) {
        occupied |= ghost->state == GHOST_OUTSIDE ? doors_under_actor(maze, ghost->at) : 0;
    }
    return occupied;
}

static int32_t doors_needed(const sim_map_t *map, const sim_t *sim, int32_t trodden)
{
    int32_t needed = 0;
    for (int32_t i = 0; i < sim->setup.heroes && map->zones->switch_count > 0; i++) {
        const hero_t *hero = &sim->heroes[i];
        pixel_t at = hero->dead ? hero_start(map->maze, sim, i) : hero->at;
        needed |= door_zones_needed(map->zones, map->ways_back, &sim->doors, trodden, at);
    }
    return needed;
}

static int32_t tread_switches(const sim_map_t *map, const sim_t *sim, events_t *events)
{
    int32_t trodden = 0;
    for (int32_t i = 0; i < sim->setup.heroes; i++) {
        int32_t index = sim_hero_in_order(sim, i);
        const hero_t *hero = &sim->heroes[index];
        tile_t tile = pixel_tile(hero->at);
        int32_t doors = hero->dead ? 0 : doors_switched_at(map->maze, tile);
        if (doors & ~(trodden | sim->doors.trodden)) {
            events_add(events, EVENT_SWITCH, index, 0);
        }
        trodden |= doors;
    }
    return trodden;
}

/* Any door may change a hunter's best route. The others only ever look one tile ahead. */
static void think_again(const sim_map_t *map, sim_t *sim, int32_t moved)
{
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        ghost_t *ghost = &sim->ghosts[index];
        bool hunts = hunter_is_active(sim, index);
        if (hunts) {
            hunter_drop_route(&sim->hunters[index]);
        }
        if (ghost->state == GHOST_OUTSIDE && ghost->asked == ASKED_NOTHING &&
            (hunts || walk_ways_into(&map->walk, walk_cell(&map->walk, ghost->ahead), moved))) {
            ghost->asked = ghost->blue ? ASKED_WHILE_BLUE : ASKED_CALMLY;
        }
    }
}

/* Doors move between frames, so within a frame the maze stands still. Heroes tread switches, doors
 * move, and the ghosts whose plans that spoils ask for new ones. */
static void advance_doors(const sim_map_t *map, sim_t *sim, events_t *events)
{
    const doors_t before = sim->doors;
    int32_t trodden = tread_switches(map, sim, events);
    int32_t held = doors_occupied(map->maze, sim) | doors_needed(map, sim, trodden);
    doors_advance(map->maze, &sim->doors, sim->unfrozen_frames, held, trodden);
    if (sim->doors.shut != before.shut) {
        think_again(map, sim, sim->doors.shut ^ before.shut);
    }
}

static bool is_over(const sim_t *sim)
{
    return sim->edible_left <= 0 || (sim->setup.heroes == 1 && sim->heroes[0].dead);
}

static void step(const sim_map_t *map, world_t *world, sim_t *sim, const sim_input_t *input,
                 events_t *events)
{
    (void)world;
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
    sim_count_down_shields(sim);
    if (has_doors) {
        advance_doors(map, sim, events);
        now.walk.shut = sim->doors.shut;
    }
    if (sim->setup.brain == BRAIN_HUNTER) {
        hunters_look(map, sim);
    }
    ghosts_make_plans(map, sim);
}

static figure_kind_t ghost_kind(const maze_t *maze, const ghost_t *ghost)
{
    if (ghost_is_eaten(ghost)) {
        return ghost->state == GHOST_EATEN ? FIGURE_HIDDEN : FIGURE_EYES;
    }
    if (!maze->has_house && ghost->state != GHOST_OUTSIDE) {
        return ghost->state == GHOST_WAITING ? FIGURE_HIDDEN : FIGURE_EMERGING;
    }
    return ghost->blue ? FIGURE_BLUE : FIGURE_GHOST;
}

static ghost_figure_t ghost_figure(const sim_map_t *map, const world_t *world, const sim_t *sim,
                                   int32_t index)
{
    (void)world;
    const ghost_t *ghost = &sim->ghosts[index];
    return (ghost_figure_t){ghost->at, ghost->dir, ghost_kind(map->maze, ghost)};
}

const sim_rules_t BOARD_RULES = {
    .make_maze = make_maze,
    .check_maze = maze_check_playable,
    .start = start,
    .step = step,
    .return_hero = return_hero,
    .start_life = start_life,
    .ghost = ghost_figure,
};
