/* Runs the rules on tables in the arcade's own coordinates, to set them beside the original. */
#include "client/tool/commands.h"

#include "base/csv.h"
#include "data/mazes.h"
#include "match/match.h"
#include "sim/board/brain.h"

#include <stdio.h>

enum {
    SCREEN_TOP_TILES = 3, /* the scores stand above the maze */
    SCREEN_ROWS = 36,
    LAST_LEVEL = 255,
};

/* Prints all of the output, or none of it. */
static bool finish(csv_t *csv, bytes_t *out, error_text_t *error)
{
    bool sound = csv_close(csv, error);
    out->size = sound ? out->size : 0;
    command_print(out);
    return sound;
}

/* An arcade match in the classic maze, with its countdown over. */
static match_t *start_arcade(int32_t level)
{
    settings_t settings = {.mode = MODE_ARCADE, .level = level};
    error_text_t error;
    settings_complete(&settings, &error);
    maze_t *maze = shipped_maze(DEFAULT_MAZE);
    match_t *match = match_create(&settings, maze, 0);
    maze_destroy(maze);
    turn_input_t input = turn_held_input(&match->turn);
    events_t events;
    while (match->turn.phase == PHASE_COUNTDOWN) {
        turn_step(&match->map, &match->turn, &input, &events);
    }
    return match;
}

static void add_position(bytes_t *out, pixel_t at)
{
    bytes_printf(out, ",%d,%d", at.x, at.y + SCREEN_TOP_TILES * TILE_PIXELS);
}

static void trace_frame(match_t *match, dir_t stick, bytes_t *out)
{
    turn_t *turn = &match->turn;
    turn_input_t input = turn_held_input(turn);
    input.sticks[0] = stick;
    events_t events;
    turn_step(&match->map, turn, &input, &events);
    bytes_printf(out, "%d,%s", turn->sim.frame, DIR_NAMES[stick]);
    add_position(out, turn->sim.heroes[0].at);
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        add_position(out, turn->sim.ghosts[ghost].at);
    }
    bytes_printf(out, ",%d\n", turn->scores[0]);
}

bool command_arcade_trace(args_t *args, error_text_t *error)
{
    static const char *const columns[] = {"stick"};
    const char *path = NULL;
    int32_t level = 1;
    while (args_next(args)) {
        if (!args_int32(args, "--level", 1, LAST_LEVEL, &level) && !args_operand(args, &path)) {
            args_reject(args);
        }
    }
    csv_t *csv = args->failed ? NULL : command_open_table(path, columns, COUNT_OF(columns), error);
    if (!csv) {
        return false;
    }
    match_t *match = start_arcade(level);
    bytes_t out = {0};
    bytes_add_text(&out, "frame,stick,pac_x,pac_y,blinky_x,blinky_y,pinky_x,pinky_y,"
                         "inky_x,inky_y,clyde_x,clyde_y,score\n");
    int32_t stick = DIR_NONE, rows = 0;
    for (; csv_next(csv) && csv_choice(csv, 0, DIR_NAMES, DIRS + 1, &stick); rows++) {
        if (match->turn.phase == PHASE_PLAY) {
            trace_frame(match, stick, &out);
        }
    }
    bool done = finish(csv, &out, error);
    int32_t phase = match->turn.phase;
    if (done && phase != PHASE_PLAY) {
        fprintf(stderr, "the trace ends with frame %d of %d: %s\n", match->turn.sim.frame, rows,
                phase == PHASE_DYING     ? "a ghost caught the hero"
                : phase == PHASE_CLEARED ? "the last dot was eaten"
                                         : "a level lasts an hour at most");
    }
    match_destroy(match);
    return done;
}

/* Each y follows its x. */
enum { GHOST, MODE, ELROY, GHOST_X, GHOST_DIR = 5, PAC_X, PAC_DIR = 8, BLINKY_X };

static const char *const DECISION_COLUMNS[] = {"ghost",   "mode",      "elroy",   "ghost_x",
                                               "ghost_y", "ghost_dir", "pac_x",   "pac_y",
                                               "pac_dir", "blinky_x",  "blinky_y"};

/* A look-ahead tile can lie one past the tunnel's end. */
static bool read_tile(csv_t *csv, size_t x_column, const maze_t *maze, tile_t *tile)
{
    if (!csv_integer(csv, x_column, -TUNNEL_TILES - 1, maze->width + TUNNEL_TILES, &tile->x) ||
        !csv_integer(csv, x_column + 1, 0, SCREEN_ROWS - 1, &tile->y)) {
        return false;
    }
    tile->y -= SCREEN_TOP_TILES;
    return true;
}

static bool read_decision(csv_t *csv, const sim_map_t *map, ghost_context_t *context,
                          int32_t *heading)
{
    static const char *const ghosts[GHOSTS_MAX] = {"blinky", "pinky", "inky", "clyde"};
    static const char *const modes[] = {"scatter", "chase"};
    int32_t mode, elroy, facing;
    if (!csv_choice(csv, GHOST, ghosts, GHOSTS_MAX, &context->ghost) ||
        !csv_choice(csv, MODE, modes, COUNT_OF(modes), &mode) ||
        !csv_integer(csv, ELROY, 0, 2, &elroy) ||
        !read_tile(csv, GHOST_X, map->maze, &context->from) ||
        !csv_choice(csv, GHOST_DIR, DIR_NAMES, DIRS, heading) ||
        !read_tile(csv, PAC_X, map->maze, &context->prey) ||
        !csv_choice(csv, PAC_DIR, DIR_NAMES, DIRS, &facing) ||
        !read_tile(csv, BLINKY_X, map->maze, &context->blinky)) {
        return false;
    }
    if (!maze_exits(map->maze, context->from)) {
        csv_fail(csv, "the ghost's tile %d,%d is not in a corridor", context->from.x,
                 context->from.y + SCREEN_TOP_TILES);
        return false;
    }
    context->chasing = mode;
    context->elroy = elroy > 0;
    context->prey_facing = facing;
    context->overflow_bug = true;
    return true;
}

bool command_arcade_decide(args_t *args, error_text_t *error)
{
    const char *path = command_only_operand(args, NULL);
    csv_t *csv = args->failed ? NULL
                              : command_open_table(path, DECISION_COLUMNS,
                                                   COUNT_OF(DECISION_COLUMNS), error);
    if (!csv) {
        return false;
    }
    match_t *match = start_arcade(1);
    bytes_t out = {0};
    bytes_add_text(&out, "target_x,target_y,next_dir\n");
    ghost_context_t context;
    int32_t heading;
    while (csv_next(csv) && read_decision(csv, &match->map, &context, &heading)) {
        tile_t target = brain_target(match->maze, &context);
        dir_t next = brain_hunting_exit(&match->map, context.from, heading, target);
        bytes_printf(&out, "%d,%d,%s\n", target.x, target.y + SCREEN_TOP_TILES, DIR_NAMES[next]);
    }
    match_destroy(match);
    return finish(csv, &out, error);
}
