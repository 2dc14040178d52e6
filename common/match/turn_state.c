#include "match/turn_state.h"

#include "base/hash.h"
#include "sim/board/collision.h"
#include "sim/board/hero.h"

#include <stddef.h>
#include <string.h>

/* A run of int32_t members and the bounds of each. */
typedef struct {
    size_t offset, size;
    int32_t low, high;
} state_member_t;

#define MEMBER(type, name, low, high)                                                              \
    {                                                                                              \
        offsetof(type, name), sizeof(((type *)0)->name), (low), (high)                             \
    }
#define TURN(name, low, high) MEMBER(turn_t, name, low, high)
#define HERO(name, low, high) MEMBER(hero_t, name, low, high)
#define GHOST(name, low, high) MEMBER(ghost_t, name, low, high)
#define LURE(name, low, high) MEMBER(lure_t, name, low, high)
#define HUNTER(name, low, high) MEMBER(hunter_t, name, low, high)

enum {
    LAST_FRAME = TURN_FRAMES_MAX + 2 * DEATH_COST_FRAMES,
    FRIGHT_SECONDS_MAX = 6,
    FRIGHT_BEATS_MAX = FRIGHT_SECONDS_MAX * BEATS_PER_SECOND,
    TILE_LOW = -TUNNEL_TILES - 1,
    TILE_HIGH = MAZE_PLAY_SIDE_MAX + TUNNEL_TILES,
    HERO_PIXEL_HIGH = MAZE_SIDE_MAX * TILE_PIXELS,
    PIXEL_LOW = TILE_LOW * TILE_PIXELS,
    PIXEL_HIGH = TILE_HIGH * TILE_PIXELS,
};

static const state_member_t TURN_MEMBERS[] = {
    TURN(number, 1, TURNS_MAX),
    TURN(round, 1, TURNS_MAX),
    TURN(frame, 0, LAST_FRAME),
    TURN(phase, 0, PHASES - 1),
    TURN(phase_start, 0, LAST_FRAME),
    TURN(phase_end, 0, LAST_FRAME),
    TURN(clock_end, 0, TURN_FRAMES_MAX),
    TURN(spare_lives, 0, 99),
    TURN(extra_life_given, 0, 1),
    TURN(actor_seats, NO_SEAT, SEATS_MAX - 1),
    TURN(pellet_seats, NO_SEAT, SEATS_MAX - 1),
    TURN(sticks, 0, STICKS - 1),
    TURN(scores, 0, SCORE_MAX),
    TURN(deaths, 0, TURNS_MAX),
    TURN(died_frames, 0, LAST_FRAME),
    TURN(sim.setup.seed, 0, INT32_MAX),
    TURN(sim.setup.level, 1, 2 * TURNS_MAX),
    TURN(sim.setup.brain, 0, BRAINS - 1),
    TURN(sim.setup.overflow_bug, 0, 1),
    TURN(sim.setup.fright_seconds, 0, FRIGHT_SECONDS_MAX),
    TURN(sim.setup.has_fruit, 0, 1),
    TURN(sim.setup.freezes, 0, 1),
    TURN(sim.setup.heroes, 1, HEROES_MAX),
    TURN(sim.setup.first_start, 0, HEROES_MAX - 1),
    TURN(sim.setup.pellet_side, ANY_SIDE, 1),
    TURN(sim.setup.rivals, 0, 1),
    TURN(sim.setup.steered, 0, (1 << GHOSTS_MAX) - 1),
    TURN(sim.frame, 0, LAST_FRAME),
    TURN(sim.unfrozen_frames, 0, LAST_FRAME),
    TURN(sim.freeze_beats, 0, FREEZE_BEATS),
    TURN(sim.mode_phase, 0, MODE_PHASES),
    TURN(sim.mode_frames, 0, LAST_FRAME),
    TURN(sim.elroy, 0, 2),
    TURN(sim.fright_beats, 0, FRIGHT_BEATS_MAX),
    TURN(sim.flash, 0, 1),
    TURN(sim.idle_frames, 0, LAST_FRAME),
    TURN(sim.idle_held, 0, 1),
    TURN(sim.shared_count_on, 0, 1),
    TURN(sim.shared_count, 0, MAZE_PLAY_TILES_MAX),
    TURN(sim.fruit_frames, 0, FRUIT_FRAMES),
    TURN(sim.fruits_shown, 0, 2),
    TURN(sim.dots_left, 0, MAZE_PLAY_TILES_MAX),
    TURN(sim.edible_left, 0, MAZE_PLAY_TILES_MAX),
    TURN(sim.doors, 0, ALL_DOORS),
};

static const state_member_t HERO_MEMBERS[] = {
    HERO(at, PIXEL_LOW, HERO_PIXEL_HIGH),
    HERO(dir, 0, DIRS - 1),
    HERO(dead, 0, 1),
    HERO(pause_beats, 0, PELLET_PAUSE_BEATS),
    HERO(cursors, 0, 31),
    HERO(prey_eaten, 0, DOUBLINGS_MAX),
    HERO(power_beats, 0, FRIGHT_BEATS_MAX),
    HERO(shield_frames, 0, SHIELD_FRAMES),
};

static const state_member_t GHOST_MEMBERS[] = {
    GHOST(at, PIXEL_LOW, PIXEL_HIGH),
    GHOST(dir, 0, DIRS - 1),
    GHOST(state, 0, GHOST_STATES - 1),
    GHOST(ahead, TILE_LOW, TILE_HIGH),
    GHOST(plan, 0, DIRS - 1),
    GHOST(asked, 0, ASKINGS - 1),
    GHOST(must_reverse, 0, 1),
    GHOST(blue, 0, 1),
    GHOST(on_doorstep, 0, 1),
    GHOST(emerge_frames, 0, EMERGE_FRAMES),
    GHOST(house_dots, 0, MAZE_PLAY_TILES_MAX),
    GHOST(cursors, 0, 31),
};

static const state_member_t HUNTER_MEMBERS[] = {
    HUNTER(clue, 0, CLUES - 1),
    HUNTER(seen, TILE_LOW, TILE_HIGH),
    HUNTER(seen_dir, 0, DIRS - 1),
    HUNTER(memory_frames, 0, HUNTER_MEMORY_FRAMES),
    HUNTER(task, 0, TASKS - 1),
    HUNTER(goal, TILE_LOW, TILE_HIGH),
    HUNTER(route.from, TILE_LOW, TILE_HIGH),
    HUNTER(route.length, 0, WALK_ROUTE_MAX),
    HUNTER(route.steps, INT32_MIN, INT32_MAX),
    HUNTER(steps_left, 0, HUNTER_STEPS_MAX),
    HUNTER(fewest_steps, 0, HUNTER_STEPS_MAX),
    HUNTER(stalled_tiles, 0, HUNTER_PATIENCE_TILES),
    HUNTER(recovery_tiles, 0, HUNTER_RECOVERY_TILES),
};

/* These come last, and only in a duel. So the state of any other turn is as it always was. */
static const state_member_t DUEL_MEMBERS[] = {
    TURN(sim.setup.lures, 1, LURES_LEFT_MAX - 1),
    TURN(sim.setup.start, 0, PIXEL_HIGH),
    TURN(sim.lures.allowance, 1, LURES_LEFT_MAX),
    TURN(sim.lures.placed, 0, LURES_LEFT_MAX),
};

static const state_member_t LURE_MEMBERS[] = {
    LURE(stage, 0, LURE_STAGES - 1),
    LURE(tile, 0, MAZE_PLAY_SIDE_MAX - 1),
    LURE(due, 0, LAST_FRAME),
    LURE(ghost, NO_GHOST, GHOSTS_MAX - 1),
};

/* Likewise, only a swarm and an arena have these. */
static const state_member_t GOAL_MEMBERS[] = {
    TURN(sim.goal.dots, 1, MAZE_PLAY_TILES_MAX),
    TURN(sim.goal.spare_dots, 0, MAZE_PLAY_TILES_MAX),
    TURN(sim.goal.chains, 0, CHAIN_MAX),
};

/* One pass over the members serves both directions: `loaded` is NULL when saving. */
typedef struct {
    int32_t *saved;
    const int32_t *loaded;
    int32_t count, limit;
} state_pass_t;

static bool load_members(state_pass_t *pass, void *base, const state_member_t *members,
                         size_t member_count)
{
    for (const state_member_t *member = members; member < members + member_count; member++) {
        int32_t *values = (int32_t *)((char *)base + member->offset);
        for (size_t i = 0; i < member->size / sizeof *values; i++) {
            if (pass->count >= pass->limit) {
                return false;
            }
            values[i] = pass->loaded[pass->count++];
            if (values[i] < member->low || values[i] > member->high) {
                return false;
            }
        }
    }
    return true;
}

/* A server saves each match in every tick, for its checksum. Inlined and unrolled, a constant table
 * becomes a row of plain copies. */
__attribute__((always_inline)) static inline bool
pass_members(state_pass_t *pass, void *base, const state_member_t *members, size_t member_count)
{
    if (!pass->saved) {
        return load_members(pass, base, members, member_count);
    }
    int32_t *to = pass->saved + pass->count;
#pragma GCC unroll 64
    for (size_t i = 0; i < member_count; i++) {
        memcpy(to, (const char *)base + members[i].offset, members[i].size);
        to += members[i].size / sizeof *to;
    }
    pass->count = (int32_t)(to - pass->saved);
    return true;
}

/* A world keeps its ghosts in its own state. */
static int32_t board_ghosts(const maze_t *maze)
{
    return maze->terrain == TERRAIN_BOARD ? maze->ghosts : 0;
}

static bool pass_duel(state_pass_t *pass, turn_t *turn)
{
    if (pass->saved ? turn->sim.setup.lures == 0 : pass->count == pass->limit) {
        return true;
    }
    bool sound = pass_members(pass, turn, DUEL_MEMBERS, COUNT_OF(DUEL_MEMBERS));
    for (int32_t i = 0; sound && i < LURES_AT_ONCE; i++) {
        sound = pass_members(pass, &turn->sim.lures.items[i], LURE_MEMBERS, COUNT_OF(LURE_MEMBERS));
    }
    return sound;
}

static bool pass_turn(state_pass_t *pass, const maze_t *maze, turn_t *turn)
{
    bool sound = pass_members(pass, turn, TURN_MEMBERS, COUNT_OF(TURN_MEMBERS));
    for (int32_t i = 0; sound && i < turn->sim.setup.heroes; i++) {
        sound = pass_members(pass, &turn->sim.heroes[i], HERO_MEMBERS, COUNT_OF(HERO_MEMBERS));
    }
    for (int32_t i = 0; sound && i < board_ghosts(maze); i++) {
        sound = pass_members(pass, &turn->sim.ghosts[i], GHOST_MEMBERS, COUNT_OF(GHOST_MEMBERS));
    }
    for (int32_t i = 0; sound && turn->sim.setup.brain == BRAIN_HUNTER && i < board_ghosts(maze);
         i++) {
        sound = pass_members(pass, &turn->sim.hunters[i], HUNTER_MEMBERS, COUNT_OF(HUNTER_MEMBERS));
    }
    if (sound && maze->terrain != TERRAIN_BOARD) {
        sound = pass_members(pass, turn, GOAL_MEMBERS, COUNT_OF(GOAL_MEMBERS));
    }
    size_t words = (size_t)(dot_index_count(maze) + 31) / 32;
    state_member_t dots = {0, words * sizeof(int32_t), INT32_MIN, INT32_MAX};
    return sound && pass_members(pass, turn->sim.dots.words, &dots, 1) && pass_duel(pass, turn);
}

int32_t turn_save(const sim_map_t *map, const turn_t *turn, int32_t numbers[TURN_NUMBERS_MAX])
{
    state_pass_t pass = {.saved = numbers};
    pass_turn(&pass, map->maze, (turn_t *)turn);
    return pass.count;
}

static bool seats_are_sound(const maze_t *maze, const turn_t *turn)
{
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        int32_t seat = turn->actor_seats[actor];
        int32_t ghost = actor - FIRST_GHOST;
        bool seated = ghost < 0 ? actor < turn->sim.setup.heroes
                                : ghost < board_ghosts(maze) && sim_is_steered(&turn->sim, ghost);
        if (seated != (seat != NO_SEAT) || (seated && turn_seat_actor(turn, seat) != actor)) {
            return false;
        }
    }
    return true;
}

/* On open floor, or in the unseen part of a tunnel. */
static bool is_walkable(const maze_t *maze, pixel_t at)
{
    tile_t tile = pixel_tile(at);
    return maze_contains(maze, tile)
               ? maze_is_open(maze, tile)
               : pixel_equal(at, maze_wrap_pixel(maze, at)) && maze_exits(maze, tile);
}

static bool places_are_sound(const maze_t *maze, const sim_t *sim)
{
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        if (!is_walkable(maze, sim->heroes[hero].at)) {
            return false;
        }
    }
    for (const ghost_t *ghost = sim->ghosts; ghost < sim->ghosts + board_ghosts(maze); ghost++) {
        bool roams = ghost->state == GHOST_OUTSIDE || ghost->state == GHOST_EYES;
        bool indoors = !roams && maze_kind(maze, pixel_tile(ghost->at)) >= TILE_DOOR;
        if (!indoors && !is_walkable(maze, ghost->at)) {
            return false;
        }
    }
    return true;
}

static bool dots_are_sound(const maze_t *maze, const sim_t *sim)
{
    dots_t fresh = dots_of_maze(maze);
    int32_t dots = 0, edible = 0;
    for (int32_t index = 0; index < MAZE_PLAY_TILES_MAX; index++) {
        if (dots_has(&sim->dots, index)) {
            if (!dots_has(&fresh, index)) {
                return false;
            }
            dots++;
            edible += maze->terrain == TERRAIN_BOARD && hero_may_eat(sim, maze->tiles[index]);
        }
    }
    /* A world's level may end before its last dot. */
    return dots == sim->dots_left &&
           (maze->terrain == TERRAIN_BOARD ? edible == sim->edible_left : dots >= sim->edible_left);
}

static bool duel_is_sound(const maze_t *maze, const turn_t *turn)
{
    const sim_t *sim = &turn->sim;
    for (const lure_t *lure = sim->lures.items; lure < sim->lures.items + LURES_AT_ONCE; lure++) {
        bool has_ghost = lure->ghost != NO_GHOST && lure->ghost < maze->ghosts;
        if ((lure->stage != LURE_GONE && !maze_is_open(maze, lure->tile)) ||
            (lure->stage == LURE_ACTIVE && !has_ghost)) {
            return false;
        }
    }
    return maze->terrain == TERRAIN_BOARD && sim->setup.heroes == 1 && !sim->setup.steered &&
           turn->actor_seats[0] < 2 && maze_is_open(maze, pixel_tile(sim->setup.start)) &&
           lures_left(&sim->lures) >= 0;
}

bool turn_load(const sim_map_t *map, turn_t *turn, const int32_t *numbers, int32_t count)
{
    const maze_t *maze = map->maze;
    state_pass_t pass = {.loaded = numbers, .limit = count};
    turn_t loaded = {0};
    if (!pass_turn(&pass, maze, &loaded) || pass.count != count ||
        !seats_are_sound(maze, &loaded) || !places_are_sound(maze, &loaded.sim) ||
        !dots_are_sound(maze, &loaded.sim) ||
        (loaded.sim.setup.lures && !duel_is_sound(maze, &loaded))) {
        return false;
    }
    *turn = loaded;
    return true;
}

static uint64_t hash_numbers(uint64_t hash, const int32_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = hash_add(hash, numbers[i]);
    }
    return hash;
}

uint64_t turn_hash(const sim_map_t *map, const turn_t *turn)
{
    int32_t numbers[TURN_NUMBERS_MAX];
    size_t count = (size_t)turn_save(map, turn, numbers);
    span_t world = world_state(turn->world);
    return hash_numbers(hash_numbers(0, (const void *)world.data, world.size / sizeof *numbers),
                        numbers, count);
}

/* Faster than a hash, because the processor can work on several products at once. Each weight is
 * the one before times FACTOR, plus 2. Four run side by side, each leaping over the other three. */
static uint64_t weighted_sum(const int32_t *numbers, size_t count)
{
    enum { LANES = 4 };
    const uint64_t FACTOR = 0xD1342543DE82EF95U;
    uint64_t weights[LANES];
    uint64_t leap_factor = 1;
    uint64_t leap_term = 0;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++) {
        leap_factor *= FACTOR;
        leap_term = leap_term * FACTOR + 2;
        weights[lane] = leap_factor + leap_term;
    }
    uint64_t sum = 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) {
            sum += (uint32_t)numbers[i + lane] * weights[lane];
            weights[lane] = weights[lane] * leap_factor + leap_term;
        }
    }
    for (uint64_t weight = weights[0]; i < count; i++, weight = weight * FACTOR + 2) {
        sum += (uint32_t)numbers[i] * weight;
    }
    return sum;
}

uint64_t turn_checksum(const sim_map_t *map, const turn_t *turn)
{
    int32_t numbers[TURN_NUMBERS_MAX];
    size_t count = (size_t)turn_save(map, turn, numbers);
    span_t world = world_state(turn->world);
    uint64_t of_world = weighted_sum((const void *)world.data, world.size / sizeof *numbers);
    return hash_add(of_world, (int64_t)weighted_sum(numbers, count));
}
