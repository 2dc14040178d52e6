#include "client/python/native/game.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/text.h"
#include "protocol/names.h"
#include "protocol/replay/replay.h"
#include "protocol/snapshot.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Takes the match. */
static maze_cache_t *cache_create(match_t *owner, const maze_t *chosen)
{
    maze_cache_t *cache = alloc_zeroed(1, sizeof *cache);
    *cache = (maze_cache_t){.owner = owner, .chosen = chosen ? maze_share(chosen) : NULL};
    return cache;
}

/* Takes the maze. */
static maze_cache_t *cache_of_maze(maze_t *maze)
{
    match_t *owner = alloc_zeroed(1, sizeof *owner);
    owner->maze = maze;
    owner->map = sim_map_of_maze(maze);
    owner->turn.world = world_create(maze);
    return cache_create(owner, NULL);
}

static void cache_clear(maze_cache_t *cache)
{
    bot_destroy(cache->bot);
    planes_destroy(cache->planes);
    distances_destroy(cache->distances);
    *cache = (maze_cache_t){.users = cache->users, .chosen = cache->chosen, .owner = cache->owner};
}

static void cache_release(maze_cache_t *cache)
{
    if (cache && --cache->users == 0) {
        cache_clear(cache);
        match_destroy(cache->owner);
        maze_destroy(cache->chosen);
        free(cache);
    }
}

/* Makes the game's match a copy of this one, played in the cache's maze. */
static void take_match(game_t *game, maze_cache_t *cache, const match_t *match)
{
    const match_t *owner = cache->owner;
    world_t world = {0};
    if (owner->turn.world) {
        world = *owner->turn.world;
        world.state = alloc_zeroed(1, world.rules->state_size);
        world_restore(&world, world_state(match->turn.world));
    }
    free(game->world.state);
    game->world = world;
    if (match != &game->match) {
        game->match = *match;
    }
    game->match.maze = owner->maze;
    game->match.map = owner->map;
    game->match.turn.world = owner->turn.world ? &game->world : NULL;
    cache->users++;
    cache_release(game->cache);
    game->cache = cache;
}

/* A new round may replace the maze, which only its owner can do, and only if nobody shares it. */
static bool next_turn_in_new_maze(game_t *game)
{
    if (game->cache->users > 1) {
        take_match(game, cache_of_maze(maze_clone(game->match.maze)), &game->match);
    }
    match_t *owner = game->cache->owner;
    world_t *world = owner->turn.world;
    *owner = game->match;
    owner->turn.world = world;
    turn_copy(&owner->turn, &game->match.turn);
    bool goes_on = match_next_turn(owner);
    if (owner->maze_serial != game->match.maze_serial) {
        cache_clear(game->cache);
    }
    take_match(game, game->cache, owner);
    return goes_on;
}

static bool next_turn(game_t *game)
{
    if (game->is_snapshot) {
        return false;
    }
    return game->match.generates ? next_turn_in_new_maze(game) : match_next_turn(&game->match);
}

static void ask_bot(game_t *game, int32_t seat, turn_input_t *input)
{
    const match_t *match = &game->match;
    maze_cache_t *cache = game->cache;
    cache->bot = cache->bot ? cache->bot : bot_create(match->maze);
    bot_level_t level = match->settings.bot_level;
    if (seat == turn_lure_seat(&match->turn)) {
        input->lure = bot_lure_in_turn(cache->bot, &match->map, &match->turn, level);
    } else if (turn_seat_actor(&match->turn, seat) >= 0) {
        observation_t observation;
        observation_of_turn(&observation, &match->map, &match->turn, match->settings.mode, seat);
        input->sticks[seat] = bot_choose(cache->bot, &observation, level);
    }
}

static void run_tick(game_t *game, dir_t stick)
{
    turn_t *turn = &game->match.turn;
    turn_input_t input = turn_held_input(turn);
    input.sticks[game->seat] = stick;
    for (int32_t seat = 0; seat < game->match.settings.seats; seat++) {
        if (seat != game->seat) {
            ask_bot(game, seat, &input);
        }
    }
    if (!game->is_snapshot) {
        input_log_add_input(&game->log, turn, &input);
    }
    do {
        events_t events;
        turn_step(&game->match.map, turn, &input, &events);
        input.lure = (lure_order_t){0};
    } while (turn->frame % FRAMES_PER_TICK != 0 && !turn_is_over(turn));
    game->is_over = turn_is_over(turn) && !next_turn(game);
}

/* An external bot is asked at all of these ticks too, so a policy plays there as it does here. */
bool game_awaits_stick(const game_t *game)
{
    const turn_t *turn = &game->match.turn;
    bool is_about_to_start = (turn->phase == PHASE_COUNTDOWN || turn->phase == PHASE_READY) &&
                             turn->phase_end - turn->frame < FRAMES_PER_TICK;
    if (game->is_over || (turn->phase != PHASE_PLAY && !is_about_to_start)) {
        return false;
    }
    int32_t self = turn_seat_actor(turn, game->seat);
    if (self < 0) {
        return false;
    }
    actor_t actors[ACTORS_MAX];
    turn_actors(&game->match.map, turn, actors);
    look_t look = actors[self].look;
    return look != LOOK_HIDDEN && look != LOOK_DYING && look != LOOK_EYES;
}

static void run_while_waiting(game_t *game)
{
    while (!game->is_over && !game_awaits_stick(game)) {
        run_tick(game, game->match.turn.sticks[game->seat]);
    }
}

int32_t game_step(game_t *game, dir_t stick)
{
    int32_t before = game->match.turn.scores[game->seat];
    if (!game->is_over) {
        bytes_add_byte(&game->sticks, (uint8_t)stick);
        run_tick(game, stick);
        run_while_waiting(game);
    }
    return game->match.turn.scores[game->seat] - before;
}

static void take_new_match(game_t *game, const settings_t *settings, const maze_t *chosen,
                           uint64_t seed)
{
    match_t *match = match_create(settings, chosen, seed);
    take_match(game, cache_create(match, chosen), match);
}

game_t *game_create(const settings_t *settings, const maze_t *chosen, uint64_t seed)
{
    game_t *game = alloc_zeroed(1, sizeof *game);
    take_new_match(game, settings, chosen, seed);
    run_while_waiting(game);
    return game;
}

void game_restart(game_t *game, uint64_t seed)
{
    assert(!game->is_snapshot);
    if (game->match.generates) {
        take_new_match(game, &game->match.settings, NULL, seed);
    } else {
        match_restart(&game->match, seed);
    }
    input_log_free(&game->log);
    game->log = (input_log_t){0};
    game->sticks.size = 0;
    game->is_over = false;
    run_while_waiting(game);
}

game_t *game_of_snapshot(const settings_t *settings, int32_t seat, const game_t *like, span_t maze,
                         span_t turn, error_text_t *error)
{
    maze_t *read = like ? NULL : snapshot_read_maze(maze, error);
    if (!like && !read) {
        return NULL;
    }
    maze_cache_t *cache = like ? like->cache : cache_of_maze(read);
    game_t *game = alloc_zeroed(1, sizeof *game);
    take_match(game, cache, cache->owner);
    game->match.settings = *settings;
    game->seat = seat;
    game->is_snapshot = true;
    bool sound = snapshot_read(turn, &game->match.map, &game->match.turn, error) &&
                 ((mode_terrain(settings->mode) == (terrain_t)game->match.maze->terrain &&
                   turn_seat_actor(&game->match.turn, seat) >= 0) ||
                  FAIL(error, "the snapshot does not belong to this state"));
    if (!sound) {
        game_destroy(game);
        return NULL;
    }
    return game;
}

game_t *game_clone(const game_t *game)
{
    game_t *clone = alloc_zeroed(1, sizeof *clone);
    take_match(clone, game->cache, &game->match);
    clone->seat = game->seat;
    bytes_add(&clone->sticks, game->sticks.data, game->sticks.size);
    clone->is_over = game->is_over;
    clone->is_snapshot = game->is_snapshot;
    clone->log = game->log;
    clone->log.bytes = (bytes_t){0};
    bytes_add(&clone->log.bytes, game->log.bytes.data, game->log.bytes.size);
    return clone;
}

void game_destroy(game_t *game)
{
    input_log_free(&game->log);
    bytes_free(&game->sticks);
    free(game->world.state);
    cache_release(game->cache);
    free(game);
}

static void name_bots(const settings_t *settings, result_t *result)
{
    for (int32_t seat = 1; seat < settings->seats; seat++) {
        const char *level = BOT_LEVEL_NAMES[settings->bot_level];
        if (settings->seats == 2) {
            text_copy(result->standings[seat].name, NAME_SIZE, level);
        } else {
            snprintf(result->standings[seat].name, NAME_SIZE, "%s %d", level, seat);
        }
    }
}

bool game_write_replay(const game_t *game, const char *name, int64_t date, bytes_t *out,
                       error_text_t *error)
{
    if (game->is_snapshot) {
        return FAIL(error, "a game that a bot was given has no past, and so no replay");
    }
    const match_t *match = &game->match;
    replay_source_t source = {.settings = match->settings,
                              .seed = match->seed,
                              .chosen = game->cache->chosen,
                              .stop_turn = match->turn.number,
                              .stop_frame = match->turn.frame,
                              .date = date,
                              .log = game->log};
    source.settings.has_seed = true;
    source.settings.seed = (int64_t)match->seed;
    /* The only way in which a match ends early is that a player leaves it. */
    match_t left = *match;
    left.forfeited[game->seat] = !game->is_over;
    match_result(&left, &source.result);
    name_bots(&match->settings, &source.result);
    snprintf(source.result.match, MATCH_ID_SIZE, "%016" PRIx64,
             hash_bytes(match->seed, game->log.bytes.data, game->log.bytes.size));
    return name_normalise(name, source.result.standings[game->seat].name, error) &&
           (replay_build(&source, out) || FAIL(error, "the match is too long for a replay"));
}
