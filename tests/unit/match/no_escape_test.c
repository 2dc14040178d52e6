/* In any maze, no input takes an actor into a wall or off the board, and eyes always get home. */
#include "tests/support/script.h"

#include "data/mazes.h"
#include "map/maze_generate.h"
#include "map/playable.h"
#include "sim/board/brain.h"
#include "sim/board/ghost.h"
#include "tests/support/mazes.h"
#include "tests/support/small_mazes.h"

#include <criterion/criterion.h>
#include <stdlib.h>

/* Proof that the runs went where the danger is. By [is a ghost][moves upright]. */
static int32_t wraps[2][2], tunnel_reversals[2][2];

/* Worked out from the tiles alone, not from the exits that the rules use. */
static bool is_floor(const maze_t *maze, tile_t tile)
{
    if (tile.x < 0 || tile.x >= maze->width) {
        return !maze->sealed && maze_is_open(maze, (tile_t){0, tile.y}) &&
               maze_is_open(maze, (tile_t){maze->width - 1, tile.y});
    }
    if (tile.y < 0 || tile.y >= maze->height) {
        return !maze->sealed && maze_is_open(maze, (tile_t){tile.x, 0}) &&
               maze_is_open(maze, (tile_t){tile.x, maze->height - 1});
    }
    return maze_is_open(maze, tile);
}

/* An actor may be off a tile's centre only towards more floor, and only a hero in both axes. */
static bool is_in_corridor(const maze_t *maze, pixel_t at, bool may_corner)
{
    tile_t tile = pixel_tile(at);
    int32_t dx = sign_i32(at.x - tile_centre(tile).x), dy = sign_i32(at.y - tile_centre(tile).y);
    return tile.x >= -2 && tile.x < maze->width + 2 && tile.y >= -2 && tile.y < maze->height + 2 &&
           is_floor(maze, tile) && is_floor(maze, (tile_t){tile.x + dx, tile.y}) &&
           is_floor(maze, (tile_t){tile.x, tile.y + dy}) && (may_corner || !dx || !dy);
}

static bool ghost_is_in_place(const maze_t *maze, const ghost_t *ghost, int32_t index)
{
    bool in_corridor = is_in_corridor(maze, ghost->at, false);
    if (ghost->state == GHOST_OUTSIDE || ghost->state == GHOST_EYES) {
        return in_corridor;
    }
    pixel_t door = maze->house_exit;
    bool indoors = !maze->has_house
                       ? pixel_equal(ghost->at, maze->homes[index])
                       : maze_kind(maze, pixel_tile(ghost->at)) >= TILE_DOOR ||
                             (ghost->at.x == door.x && abs(ghost->at.y - door.y - 2) <= 2);
    return indoors || (ghost->state == GHOST_EATEN && in_corridor);
}

static bool moved_smoothly(const maze_t *maze, const actor_t *from, const actor_t *to, bool ghost)
{
    const int32_t gaps[2] = {abs(to->at.x - from->at.x), abs(to->at.y - from->at.y)};
    const int32_t laps[2] = {(maze->width + 4) * TILE_PIXELS, (maze->height + 4) * TILE_PIXELS};
    for (int32_t axis = 0; axis < 2; axis++) {
        if (gaps[axis] > BEATS_PER_FRAME && gaps[axis] < laps[axis] - BEATS_PER_FRAME) {
            return false;
        }
        wraps[ghost][axis] += gaps[axis] > BEATS_PER_FRAME;
    }
    tunnel_reversals[ghost][dir_dy(to->dir) != 0] +=
        !maze_contains(maze, pixel_tile(to->at)) && to->dir == (int32_t)dir_opposite(from->dir);
    return true;
}

/* The first actor at fault, or -1. */
static int32_t find_escape(const match_t *match, const turn_t *before)
{
    const turn_t *turn = &match->turn;
    const maze_t *maze = match->maze;
    actor_t from[ACTORS_MAX], to[ACTORS_MAX];
    turn_actors(&match->map, before, from);
    turn_actors(&match->map, turn, to);
    bool restarted = turn->number != before->number || turn->sim.frame < before->sim.frame;
    for (int32_t actor = 0; actor < FIRST_GHOST + maze->ghosts; actor++) {
        bool ghost = actor >= FIRST_GHOST;
        bool placed =
            ghost ? ghost_is_in_place(maze, &turn->sim.ghosts[actor - FIRST_GHOST],
                                      actor - FIRST_GHOST)
                  : actor >= turn->sim.setup.heroes || is_in_corridor(maze, to[actor].at, true);
        bool may_jump = restarted || (!ghost && before->sim.heroes[actor].dead);
        if (!placed || !(may_jump || moved_smoothly(maze, &from[actor], &to[actor], ghost))) {
            return actor;
        }
    }
    return -1;
}

/* A pellet or a mode switch can flag a ghost anywhere. This makes it common near the edges. */
static void flag_ghosts_at_the_edges(match_t *match, rng_t *rng)
{
    if (match->maze->ghosts == 0) {
        return;
    }
    ghost_t *ghost = &match->turn.sim.ghosts[rng_below(rng, match->maze->ghosts)];
    if (!maze_contains(match->maze, tile_step(ghost->ahead, ghost->dir, 1))) {
        ghost->must_reverse |= rng_below(rng, 12) == 0;
    }
}

static void check_play(const maze_t *maze, int32_t setup, uint64_t seed, int32_t frames)
{
    match_t *match = script_match(script_setup(setup), maze, seed);
    if (!match) {
        settings_t settings = script_setup(setup);
        cr_assert(settings.no_tunnels ||
                  (MODES[settings.mode].steered_ghosts && maze->ghosts == 0));
        return;
    }
    bool wild = (seed + setup) % 2;
    script_t script = {.rng.seed = hash_add(seed, setup),
                       .style = wild ? SCRIPT_WILD : SCRIPT_MOODY};
    int32_t actor = -1;
    for (int32_t played = 0; played < frames && actor < 0;
         played += match->turn.phase == PHASE_PLAY) {
        turn_t before = match->turn;
        if (turn_is_over(&match->turn) && !match_next_turn(match)) {
            break;
        }
        turn_input_t input = script_input(&script, match);
        input.skip_hits = wild; /* so that he lives to reach the tunnels */
        flag_ghosts_at_the_edges(match, &script.rng);
        events_t events;
        turn_step(&match->map, &match->turn, &input, &events);
        actor = find_escape(match, &before);
    }
    cr_assert_eq(actor, -1, "actor %d escaped in maze \"%s\", setup %d, seed %d, turn %d, frame %d",
                 actor, maze->name, setup, (int)seed, match->turn.number, match->turn.frame);
    match_destroy(match);
}

static bool eyes_get_home(const sim_map_t *map, sim_t *sim, int32_t index)
{
    ghost_t *ghost = &sim->ghosts[index];
    ghost_become_eyes(map, sim, index);
    int32_t limit = walk_cell_count(&map->walk) * DIRS * TILE_PIXELS;
    for (int32_t beat = 0; beat < limit && ghost_is_eaten(ghost); beat++) {
        ghosts_move_eyes(map, sim);
        ghosts_make_plans(map, sim);
        if (!ghost_is_in_place(map->maze, ghost, index)) {
            return false;
        }
    }
    return !ghost_is_eaten(ghost);
}

/* From every stretch of corridor, in both directions, whatever the ghost had meant to do next. */
static void check_eyes(const maze_t *maze, uint64_t seed)
{
    sim_map_t map = sim_map_of_maze(maze);
    uint16_t distances[WALK_CELLS_MAX];
    walk_distances(&map.walk, pixel_tile(maze->start), distances);
    rng_t rng = {.seed = seed};
    sim_t sim = {.setup.heroes = 1};
    for (int32_t i = 0; i < walk_cell_count(&map.walk) * DIRS; i++) {
        int32_t cell = i / DIRS, index = rng_below(&rng, maze->ghosts);
        dir_t dir = i % DIRS;
        if (distances[cell] == WALK_UNREACHABLE || !(map.walk.exits[cell] & dir_bit(dir))) {
            continue;
        }
        tile_t tile = walk_tile(&map.walk, cell);
        int32_t pixels = 1 + rng_below(&rng, TILE_PIXELS);
        ghost_t *ghost = &sim.ghosts[index];
        *ghost = (ghost_t){.at = tile_centre(tile), .dir = dir, .ahead = tile_step(tile, dir, 1)};
        ghost->at.x += dir_dx(dir) * pixels;
        ghost->at.y += dir_dy(dir) * pixels;
        ghost->at = maze_wrap_pixel(maze, ghost->at);
        ghost->plan = rng_below(&rng, DIRS);
        ghost->must_reverse = rng_below(&rng, 2);
        if (!eyes_get_home(&map, &sim, index)) {
            cr_assert_fail("eyes from %d,%d are lost in maze \"%s\", seed %d", tile.x, tile.y,
                           maze->name, (int)seed);
        }
    }
    sim_map_free(&map);
}

/* Takes the maze over. */
static void check_maze(maze_t *maze, uint64_t seed, int32_t frames)
{
    error_text_t error;
    cr_assert(maze_check_playable(maze, &error), "%s", error.text);
    for (int32_t setup = 0; setup < SCRIPT_SETUPS; setup++) {
        check_play(maze, setup, seed, frames);
    }
    if (maze->ghosts == 0) {
        maze_destroy(maze);
        return;
    }
    check_eyes(maze, seed);
    maze_t *sealed = match_maze(&(settings_t){.no_tunnels = true}, maze, seed, &error);
    if (sealed) {
        check_eyes(sealed, seed);
    }
    maze_destroy(sealed);
    maze_destroy(maze);
}

static void expect_tunnel_stress(int32_t axes)
{
    for (int32_t i = 0; i < 2 * axes; i++) {
        cr_expect_geq(wraps[i % 2][i / 2], 20);
        cr_expect_geq(tunnel_reversals[i % 2][i / 2], 20);
    }
}

Test(no_escape, shipped_mazes)
{
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        check_maze(shipped_maze(shipped_maze_name(i)), i, 2500);
    }
    expect_tunnel_stress(1);
}

Test(no_escape, awkward_mazes)
{
    for (int32_t i = 0; i < 2 * SMALL_MAZES; i++) {
        check_maze(small_maze(SMALL_MAZE_NAMES[i / 2]), i, 1500);
    }
    expect_tunnel_stress(2);
    check_maze(maze_of_text("[['1','a','a','2'],['b','.','.','b'],"
                            "['b','p','p','b'],['4','a','a','3']]"),
               0, 1000);
}

Test(no_escape, generated_mazes)
{
    static const int32_t sizes[][2] = {{28, 31}, {13, 11}, {21, 16}, {28, 31}, {40, 23}, {64, 64}};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes) - 1; i += SWEEP_STRIDE) {
        const int32_t *size = sizes[i % COUNT_OF(sizes)];
        error_text_t error;
        check_maze(maze_generate(i, size[0], size[1], &error), i, 800);
    }
}

/* Scattered walls give open corners, dead ends, lone tiles and tunnels side by side. */
Test(no_escape, mazes_of_noise)
{
    for (uint64_t seed = 0; seed < 100; seed += SWEEP_STRIDE) {
        rng_t rng = {.seed = seed};
        int32_t width = 1 + rng_below(&rng, 10), height = 1 + rng_below(&rng, 10);
        bytes_t text = {0};
        bytes_add_text(&text, "pacbattle maze 1\n.");
        for (int32_t i = 1; i < width * height; i++) {
            static const char tiles[] = "#####.......__A^~-H";
            bytes_add_text(&text, i % width ? "" : "\n");
            bytes_add_byte(&text, tiles[rng_below(&rng, sizeof tiles - 1)]);
        }
        check_maze(maze_of_text(bytes_text(&text)), seed, 200);
        bytes_free(&text);
    }
    expect_tunnel_stress(2);
}

/* Makes one change to a tile or a place, and keeps it if the maze still counts as playable. */
static void tamper(maze_t *maze, rng_t *rng)
{
    maze_t before = *maze;
    uint8_t *tile = &maze->tiles[rng_below(rng, maze->width * maze->height)];
    uint8_t old_tile = *tile;
    pixel_t *places[] = {&maze->start,        &maze->house_exit,  &maze->homes[BLINKY],
                         &maze->homes[PINKY], &maze->homes[INKY], &maze->team_starts[1]};
    pixel_t *place = places[rng_below(rng, COUNT_OF(places))];
    switch (rng_below(rng, 4)) {
    case 0:
        *tile = (uint8_t)(rng_below(rng, TILE_HOUSE + 1) | rng_below(rng, 8) << 4);
        break;
    case 1:
        place->x += rng_below(rng, 17) - 8;
        break;
    case 2:
        place->y += rng_below(rng, 17) - 8;
        break;
    default:
        maze->house_bob_pixels = rng_below(rng, 5);
        maze->ghosts = 1 + rng_below(rng, GHOSTS_MAX);
    }
    error_text_t error;
    if (!maze_check_playable(maze, &error)) {
        *maze = before;
        *tile = old_tile;
    }
}

/* A maze off the wire need not be one that the readers would have made. */
Test(no_escape, mazes_that_a_peer_made_up)
{
    for (int32_t seed = 0; seed < 300; seed++) {
        rng_t rng = {.seed = seed};
        maze_t *maze = small_maze(SMALL_MAZE_NAMES[seed % SMALL_MAZES]);
        for (int32_t changes = rng_below(&rng, 600); changes > 0; changes--) {
            tamper(maze, &rng);
        }
        check_play(maze, rng_below(&rng, SCRIPT_SETUPS), seed, 800);
        maze_destroy(maze);
    }
}

Test(no_escape, other_peoples_mazes)
{
    for (int32_t i = 0; i < SHARED_MAZE_COUNT; i += SWEEP_STRIDE) {
        check_maze(shared_maze(SHARED_MAZES[i]), i, 800);
    }
}
