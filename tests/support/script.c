#include "tests/support/script.h"

#include <stdlib.h>
#include <string.h>

enum { MOOD_KEEN, MOOD_AIMLESS, MOOD_JITTERY, MOOD_TUNNEL, MOODS };
enum { UNSEEN, SEEN, GOAL };

static void mark_ghosts(const match_t *match, uint8_t *marks)
{
    const walk_t *walk = &match->map.walk;
    for (int32_t index = 0; index < match->maze->ghosts; index++) {
        const ghost_t *ghost = &match->turn.sim.ghosts[index];
        if (ghost->state == GHOST_OUTSIDE) {
            uint8_t mark = ghost->blue ? GOAL : SEEN;
            marks[walk_cell(walk, pixel_tile(ghost->at))] = mark;
            marks[walk_cell(walk, ghost->ahead)] = mark;
            marks[walk_cell(walk, tile_step(ghost->ahead, ghost->plan, 1))] = mark;
        }
    }
}

static bool is_goal(const match_t *match, int32_t actor, int32_t mood, tile_t tile)
{
    const sim_t *sim = &match->turn.sim;
    if (mood == MOOD_TUNNEL) {
        return !maze_contains(match->maze, tile);
    }
    if (actor >= FIRST_GHOST) {
        return tile_equal(tile, pixel_tile(sim->heroes[0].at));
    }
    bool second_side = maze_tile(match->maze, tile) & MARK_SECOND_SIDE;
    bool barred =
        maze_kind(match->maze, tile) == TILE_PELLET && sim->setup.pellet_side == !second_side;
    return (dots_at(&sim->dots, match->maze, tile) && !barred) ||
           (sim->fruit_frames > 0 && tile_equal(tile, pixel_tile(match->maze->fruit)));
}

/* The first step towards the nearest goal, or failing that, towards the furthest safe place. */
static dir_t search(const match_t *match, int32_t actor, int32_t mood, tile_t from)
{
    const walk_t *walk = &match->map.walk;
    uint8_t marks[WALK_CELLS_MAX], first_steps[WALK_CELLS_MAX];
    int16_t queue[WALK_CELLS_MAX];
    memset(marks, UNSEEN, (size_t)walk_cell_count(walk));
    if (mood == MOOD_KEEN && actor < FIRST_GHOST) {
        mark_ghosts(match, marks);
    }
    int32_t queued = 1;
    queue[0] = (int16_t)walk_cell(walk, from);
    marks[queue[0]] = SEEN;
    first_steps[0] = DIR_NONE;
    for (int32_t done = 0; done < queued; done++) {
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            int32_t next = walk->exits[queue[done]] & dir_bit(dir)
                               ? walk_next(walk, queue[done], dir)
                               : queue[done];
            if (marks[next] == SEEN) {
                continue;
            }
            first_steps[queued] = done ? first_steps[done] : (uint8_t)dir;
            if (marks[next] == GOAL || is_goal(match, actor, mood, walk_tile(walk, next))) {
                return first_steps[queued];
            }
            marks[next] = SEEN;
            queue[queued++] = (int16_t)next;
        }
    }
    return first_steps[queued - 1];
}

static void change_mood(script_t *script, script_seat_t *seat)
{
    bool keen = script->style == SCRIPT_KEEN ||
                (script->style == SCRIPT_MOODY && rng_below(&script->rng, 3) > 0);
    seat->mood = keen ? MOOD_KEEN : 1 + rng_below(&script->rng, MOODS - 1);
    seat->mood_frames = 1 + rng_below(&script->rng, seat->mood == MOOD_TUNNEL ? 400 : 100);
}

static dir_t choose(script_t *script, const match_t *match, int32_t seat_index, int32_t actor)
{
    const sim_t *sim = &match->turn.sim;
    script_seat_t *seat = &script->seats[seat_index];
    dir_t held = match->turn.sticks[seat_index];
    tile_t tile = actor < FIRST_GHOST ? pixel_tile(sim->heroes[actor].at)
                                      : sim->ghosts[actor - FIRST_GHOST].ahead;
    bool moved = !tile_equal(tile, seat->tile);
    seat->tile = tile;
    if (--seat->mood_frames <= 0) {
        change_mood(script, seat);
    }
    bool in_tunnel = seat->mood == MOOD_TUNNEL && !maze_contains(match->maze, tile);
    if (seat->mood == MOOD_KEEN || (seat->mood == MOOD_TUNNEL && !in_tunnel)) {
        return moved || sim->frame % 8 == 0 ? search(match, actor, seat->mood, tile) : held;
    }
    bool changes = rng_below(&script->rng, seat->mood == MOOD_JITTERY ? 2 : 10) == 0;
    return changes ? (dir_t)rng_below(&script->rng, DIRS + 1) : held;
}

/* Near the hero, as if over a link of any speed. */
static void add_lures(script_t *script, const turn_t *turn, turn_input_t *input)
{
    enum { REACH = 6 };
    if (rng_below(&script->rng, 40) == 0) {
        input->lure.frame = max_i32(0, turn->frame - rng_below(&script->rng, LURE_LATE_FRAMES));
        input->lure.tile = pixel_tile(turn->sim.heroes[0].at);
        input->lure.tile.x += rng_below(&script->rng, 2 * REACH + 1) - REACH;
        input->lure.tile.y += rng_below(&script->rng, 2 * REACH + 1) - REACH;
    }
    input->earns_lure = !turn_has_earned_lure(turn) && rng_below(&script->rng, 1000) == 0;
}

turn_input_t script_input(script_t *script, const match_t *match)
{
    turn_input_t input = turn_held_input(&match->turn);
    for (int32_t seat = 0; seat < SEATS_MAX && match->turn.phase == PHASE_PLAY; seat++) {
        int32_t actor = turn_seat_actor(&match->turn, seat);
        if (actor >= 0) {
            input.sticks[seat] = choose(script, match, seat, actor);
        }
    }
    if (turn_lure_seat(&match->turn) != NO_SEAT) {
        add_lures(script, &match->turn, &input);
        if (!turn_accepts_lure(&match->map, &match->turn, input.lure)) {
            input.lure = (lure_order_t){0};
        }
    }
    return input;
}

bool script_step(script_t *script, match_t *match, events_t *events)
{
    if (turn_is_over(&match->turn) && !match_next_turn(match)) {
        return false;
    }
    turn_input_t input = script_input(script, match);
    turn_step(&match->map, &match->turn, &input, events);
    return true;
}

match_t *script_match(settings_t settings, const maze_t *maze, uint64_t seed)
{
    error_text_t error;
    if (!settings_complete(&settings, &error)) {
        abort();
    }
    maze_t *accepted = match_maze(&settings, maze, seed, &error);
    match_t *match = accepted ? match_create(&settings, maze, seed) : NULL;
    maze_destroy(accepted);
    return match;
}

settings_t script_setup(int32_t index)
{
    static const settings_t setups[SCRIPT_SETUPS] = {
        {.rules = RULES_BATTLE},
        {.rules = RULES_BATTLE, .ghosts = GHOSTS_RANDOM, .no_tunnels = true},
        {.rules = RULES_BATTLE, .level = 5, .no_overflow_bug = true},
        {.rules = RULES_ORIGINAL},
        {.rules = RULES_ORIGINAL, .ghosts = GHOSTS_ARCADE},
        {.mode = MODE_ARCADE},
        {.mode = MODE_ARCADE, .level = 17},
        {.mode = MODE_ARCADE, .ghosts = GHOSTS_RANDOM, .level = 2},
        {.mode = MODE_COOP},
        {.mode = MODE_COOP, .ghosts = GHOSTS_RANDOM, .seats = 4, .level = 9},
        {.mode = MODE_VERSUS, .seats = 4},
        {.mode = MODE_VERSUS, .ghosts = GHOSTS_RANDOM, .seats = 3, .level = 21},
        {.mode = MODE_GHOSTS, .seats = 4},
        {.mode = MODE_GHOSTS, .ghosts = GHOSTS_RANDOM},
        {.rules = RULES_BATTLE, .ghosts = GHOSTS_HUNTER},
        {.mode = MODE_ARCADE, .ghosts = GHOSTS_HUNTER, .no_tunnels = true},
        {.mode = MODE_COOP, .ghosts = GHOSTS_HUNTER, .level = 17},
        {.mode = MODE_VERSUS, .ghosts = GHOSTS_HUNTER, .seats = 4},
        {.mode = MODE_GHOSTS, .ghosts = GHOSTS_HUNTER},
        {.rules = RULES_DUEL},
        {.rules = RULES_DUEL, .ghosts = GHOSTS_RANDOM, .level = 4, .no_tunnels = true},
        {.rules = RULES_DUEL, .ghosts = GHOSTS_HUNTER, .turn_seconds = 12},
    };
    return setups[index];
}
