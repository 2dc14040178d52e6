#include "sim/team.h"

#include "sim/board/collision.h"
#include "sim/board/hero.h"

#include <assert.h>
#include <string.h>

enum { FLASH_BEATS = 14 * BEATS_PER_FRAME, FLASHES = 9 };

static hero_t hero_at_start(const maze_t *maze, int32_t hero)
{
    return (hero_t){.at = maze->team_starts[hero], .dir = hero % 2 ? DIR_RIGHT : DIR_LEFT};
}

void team_start(const maze_t *maze, world_t *world, sim_t *sim, const level_start_t *level)
{
    assert(world->maze == maze);
    *sim = (sim_t){.setup = level->setup, .dots = level->dots, .doors = doors_at_start(maze)};
    sim->dots_left = sim->edible_left = maze_count(maze, TILE_DOT) + maze_count(maze, TILE_PELLET);
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        sim->heroes[hero] = hero_at_start(maze, hero);
    }
    memset(world->state, 0, world->rules->state_size);
}

void team_set_goal(sim_t *sim, int32_t percent)
{
    sim->goal.spare_dots = sim->dots_left * (100 - percent) / 100;
    sim->goal.dots = sim->dots_left - sim->goal.spare_dots;
}

void team_return_hero(const maze_t *maze, sim_t *sim, int32_t hero)
{
    sim->heroes[hero] = hero_at_start(maze, hero);
    sim->heroes[hero].shield_frames = SHIELD_FRAMES;
}

static void eat_fruit(sim_t *sim, int32_t hero, events_t *events)
{
    sim->fruit_frames = sim->edible_left = 0;
    events_add(events, EVENT_FRUIT, hero,
               GOAL_FRUIT_POINTS * min_i32(sim->setup.level, GOAL_FRUIT_LEVELS));
}

/* Chains go on through a fright that follows another without a gap. */
static void begin_fright(sim_t *sim)
{
    sim->fright_beats = WORLD_FRIGHT_SECONDS * BEATS_PER_SECOND;
    for (int32_t each = 0; each < sim->setup.heroes; each++) {
        sim->heroes[each].prey_eaten = 0;
    }
}

bool team_eat(const maze_t *maze, sim_t *sim, int32_t hero, tile_t tile, events_t *events)
{
    if (sim->fruit_frames > 0 && tile_equal(tile, pixel_tile(maze->fruit))) {
        eat_fruit(sim, hero, events);
    }
    if (!dots_at(&sim->dots, maze, tile)) {
        return false;
    }
    dots_flip(&sim->dots, dot_index(maze, tile));
    sim->dots_left--;
    sim->edible_left -= sim->edible_left > 0;
    bool is_pellet = maze_kind(maze, tile) == TILE_PELLET;
    events_add(events, is_pellet ? EVENT_PELLET : EVENT_DOT, hero,
               is_pellet ? PELLET_POINTS : DOT_POINTS);
    bool brings_fruit = sim->dots_left == sim->goal.spare_dots && sim->edible_left > 0;
    if (brings_fruit) {
        sim->fruit_frames = FRUIT_FRAMES; /* nothing counts this down, so it waits to be eaten */
    }
    if (is_pellet || brings_fruit) {
        begin_fright(sim);
    }
    return is_pellet || brings_fruit;
}

/* Returns the link's points. */
static int32_t lengthen_chain(sim_t *sim, int32_t hero)
{
    int32_t link = sim->goal.chains[hero] = min_i32(sim->goal.chains[hero] + 1, CHAIN_MAX);
    if (link <= CHAIN_GROWTH_LINKS) {
        sim->fright_beats = max_i32(sim->fright_beats, CHAIN_FRIGHT_BEATS);
    }
    return chain_link_points(link);
}

bool team_meet_ghost(sim_t *sim, int32_t index, bool blue, bool leader, events_t *events)
{
    hero_t *hero = &sim->heroes[index];
    if (hero->dead || (!blue && hero->shield_frames > 0)) {
        return false;
    }
    if (!blue) {
        hero->dead = true;
        events_add(events, EVENT_DEATH, index, 0);
        return false;
    }
    int32_t points = lengthen_chain(sim, index);
    if (leader) {
        events_add(events, EVENT_GHOST_EATEN, index,
                   points + (FIRST_GHOST_POINTS << hero->prey_eaten));
        hero->prey_eaten = min_i32(hero->prey_eaten + 1, DOUBLINGS_MAX);
        return true;
    }
    /* All that he eats in a frame is one event, so that a crowd cannot fill the list and hide a
     * death. */
    for (event_t *event = events->items; event < events->items + events->count; event++) {
        if (event->kind == EVENT_SMALL_GHOST_EATEN && event->actor == index) {
            event->points += points;
            return true;
        }
    }
    events_add(events, EVENT_SMALL_GHOST_EATEN, index, points);
    return true;
}

bool team_meet_ghost_at(sim_t *sim, pixel_t at, int32_t reach, bool blue, bool leader,
                        events_t *events)
{
    for (int32_t place = 0; place < sim->setup.heroes; place++) {
        int32_t hero = sim_hero_in_order(sim, place);
        if (pixels_apart(at, sim->heroes[hero].at) < reach &&
            team_meet_ghost(sim, hero, blue, leader, events)) {
            return true;
        }
    }
    return false;
}

void team_count_down(sim_t *sim)
{
    sim_count_down_shields(sim);
    sim->fright_beats = max_i32(0, sim->fright_beats - BEATS_PER_FRAME);
    if (sim->fright_beats == 0) {
        memset(sim->goal.chains, 0, sizeof sim->goal.chains);
    }
    int32_t periods = (sim->fright_beats + FLASH_BEATS - 1) / FLASH_BEATS;
    sim->flash = periods <= FLASHES && periods % 2 == 1;
}

static bool is_tile_centre(const maze_t *maze, pixel_t at)
{
    tile_t tile = pixel_tile(at);
    return maze_is_open(maze, tile) && pixel_equal(at, tile_centre(tile)) &&
           !doors_on_tile(maze, tile);
}

static bool places_are_open(const maze_t *maze)
{
    bool open = maze->ghosts >= 1 && maze->ghosts <= GHOSTS_MAX;
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        open = open && is_tile_centre(maze, maze->team_starts[hero]);
    }
    for (int32_t ghost = 0; open && ghost < maze->ghosts; ghost++) {
        open = is_tile_centre(maze, maze->homes[ghost]);
    }
    return open;
}

static bool doors_are_sound(const maze_t *maze)
{
    for (const door_t *door = maze->doors; door < maze->doors + maze->door_count; door++) {
        if (!maze_is_open(maze, door->tile) ||
            (door_has_switch(door) && !maze_is_open(maze, door->switch_tile))) {
            return false;
        }
    }
    return true;
}

static bool dots_have_own_blocks(const maze_t *maze)
{
    dots_t dots = dots_of_maze(maze);
    int32_t blocks = 0;
    for (int32_t word = 0; word < DOT_WORDS; word++) {
        blocks += __builtin_popcount(dots.words[word]);
    }
    return blocks > 0 && blocks == maze_count(maze, TILE_DOT) + maze_count(maze, TILE_PELLET);
}

bool world_check_maze(const maze_t *maze, error_text_t *error)
{
    int32_t side_max = maze->terrain == TERRAIN_LABYRINTH ? LABYRINTH_SIDE_MAX : MAZE_SIDE_MAX;
    if (min_i32(maze->width, maze->height) < 1 || max_i32(maze->width, maze->height) > side_max) {
        return FAIL(error, "the maze is %d x %d tiles, and this mode takes at most %d x %d",
                    maze->width, maze->height, side_max, side_max);
    }
    if (!maze->sealed || maze->has_house) {
        return FAIL(error, "a large maze can have neither tunnels nor a house");
    }
    if (!doors_are_sound(maze) || !places_are_open(maze)) {
        return FAIL(error, "a start, a ghost's home, a door or a switch is not on open floor");
    }
    return dots_have_own_blocks(maze) || FAIL(error, "the maze has no dots, or too many");
}
