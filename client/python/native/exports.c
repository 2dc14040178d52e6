#include "client/python/native/exports.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/text.h"
#include "data/mazes.h"
#include "map/maze_complete.h"
#include "map/maze_read.h"
#include "map/playable.h"

#include <stdlib.h>

/* More than one game takes in one call. It is never written to, so it is only address space. */
enum { RESERVE_SIZE = 24 << 20 };

static void *(*raise_memory_error)(void);

void pacbattle_on_no_memory(void *(*raise_error)(void))
{
    raise_memory_error = raise_error;
}

static bool has_reserve(void)
{
    if (!alloc_fill_reserve(RESERVE_SIZE)) {
        raise_memory_error();
        return false;
    }
    return true;
}

/* For work that calls other libraries, which cannot spend the reserve. */
static bool has_free_memory(void)
{
    void *volatile trial = malloc(RESERVE_SIZE);
    if (!trial) {
        raise_memory_error();
        return false;
    }
    free(trial);
    return true;
}

int32_t pacbattle_rules_id(void)
{
    return RULES_ID;
}

const char *pacbattle_mode_name(int32_t mode)
{
    return mode >= 0 && mode < MODE_COUNT ? MODE_NAMES[mode] : NULL;
}

/* The others are about rooms on a server. */
static bool is_offered(const option_t *option, int32_t mode)
{
    if (option == &OPTIONS[OPTION_MODE] || !option_applies(option, mode)) {
        return false;
    }
    return option->changes_game || option == &OPTIONS[OPTION_MAZE] ||
           option == &OPTIONS[OPTION_SEATS] ||
           (option == &OPTIONS[OPTION_BOT_LEVEL] && MODES[mode].seats_max > 1);
}

const char *pacbattle_option_flag(int32_t mode, int32_t index)
{
    for (int32_t i = 0; pacbattle_mode_name(mode) && i < OPTION_COUNT; i++) {
        if (is_offered(&OPTIONS[i], mode) && index-- == 0) {
            return OPTIONS[i].flag;
        }
    }
    return NULL;
}

/* After a success, `note` is empty, or says what was only guessed. */
static maze_t *read_maze(const char *name, span_t file, const char *given, error_text_t *note)
{
    legend_t legend = {.given = given};
    maze_t *maze = maze_read_with_legend(file, &legend, NULL, note);
    if (!maze || !maze_check_room(maze, note)) {
        maze_destroy(maze);
        return NULL;
    }
    if (!maze->name[0]) {
        maze_set_name(maze, span_of_text(name));
    }
    bytes_t guess = {0};
    legend_write(&legend, &guess);
    *note = (error_text_t){0};
    if (legend_count_below(&legend, MEANING_CERTAIN) > 0) {
        error_set(note, "the maze's symbols were guessed: legend=\"%s\"", bytes_text(&guess));
    }
    bytes_free(&guess);
    return maze;
}

static maze_t *find_maze(const char *name, error_text_t *error)
{
    maze_t *maze = shipped_maze(name);
    maze = maze ? maze : shipped_arena(name);
    if (!maze) {
        error_set(error, "there is no file or maze named \"%s\"", name);
    }
    return maze;
}

static bool is_playable(const settings_t *settings, const maze_t *chosen, error_text_t *error)
{
    error_text_t why;
    maze_t *played = match_maze(settings, chosen, 0, &why);
    bool playable = played || FAIL(error, "%s", why.text);
    maze_destroy(played);
    return playable;
}

game_t *pacbattle_create(char **options, const uint8_t *maze_file, size_t size, const char *legend,
                         uint64_t seed, error_text_t *error)
{
    if (!has_free_memory()) {
        return NULL;
    }
    settings_t settings = {0};
    const char *name = NULL;
    args_t args = {.rest = options};
    while (args_next(&args)) {
        if (!settings_take_option(&settings, &args, &name)) {
            args_reject(&args);
        }
    }
    *error = args.error;
    if (args.failed || !settings_complete(&settings, error)) {
        return NULL;
    }
    name = name ? name : settings_default_maze(&settings);
    maze_t *chosen = NULL;
    if (maze_file || !text_equal_any_case(name, RANDOM_MAZE)) {
        chosen = maze_file ? read_maze(name, (span_t){maze_file, size}, legend, error)
                           : find_maze(name, error);
        if (!chosen) {
            return NULL;
        }
        maze_freeze(chosen);
    }
    text_copy(settings.maze, sizeof settings.maze, chosen ? chosen->name : RANDOM_MAZE);
    game_t *game =
        is_playable(&settings, chosen, error) ? game_create(&settings, chosen, seed) : NULL;
    maze_destroy(chosen);
    return game;
}

game_t *pacbattle_of_snapshot(const char *mode, int32_t seats, int32_t seat, const game_t *like,
                              const uint8_t *maze, size_t maze_size, const uint8_t *turn,
                              size_t turn_size, error_text_t *error)
{
    if (!has_free_memory()) {
        return NULL;
    }
    /* Nobody can know the others' moves, so a bot stands in for them. */
    settings_t settings = {.mode = text_find(mode, MODE_NAMES, MODE_COUNT),
                           .seats = seats,
                           .bot_level = BOT_NORMAL_PASSIVE};
    if (settings.mode < 0 || seat < 0 || seat >= seats || seats > SEATS_MAX) {
        error_set(error, "the state has no such mode or seat");
        return NULL;
    }
    return game_of_snapshot(&settings, seat, like, (span_t){maze, maze_size},
                            (span_t){turn, turn_size}, error);
}

game_t *pacbattle_clone(const game_t *game)
{
    return has_reserve() ? game_clone(game) : NULL;
}

void pacbattle_destroy(game_t *game)
{
    game_destroy(game);
}

bool pacbattle_restart(game_t *game, int64_t seed)
{
    if (game->is_snapshot || !has_reserve()) {
        return false;
    }
    game_restart(game, seed >= 0 ? (uint64_t)seed : hash_add(game->match.seed, 0) >> 1);
    return true;
}

int64_t pacbattle_seed(const game_t *game)
{
    return game->is_snapshot ? -1 : (int64_t)game->match.seed;
}

const bytes_t *pacbattle_actions(const game_t *game)
{
    return &game->sticks;
}

static int32_t action_count(const game_t *game)
{
    return game->match.maze->terrain == TERRAIN_OPEN ? STICKS : DIR_NONE + 1;
}

int32_t pacbattle_step(game_t *game, int32_t action)
{
    bool is_action = action >= 0 && action < action_count(game);
    return is_action && has_reserve() ? game_step(game, action) : -1;
}

static int32_t outcome_of(const game_t *game)
{
    if (!game->is_over || game->is_snapshot) {
        return 0;
    }
    result_t result;
    match_result(&game->match, &result);
    if (result.winner == game->seat) {
        return 1;
    }
    return result.ending == ENDED_TOGETHER || match_is_led_by(&game->match, game->seat) ? 0 : -1;
}

void pacbattle_facts(const game_t *game, game_facts_t *facts)
{
    const turn_t *turn = &game->match.turn;
    int32_t best_other = 0;
    for (int32_t seat = 0; seat < game->match.settings.seats; seat++) {
        best_other = max_i32(best_other, seat == game->seat ? 0 : turn->scores[seat]);
    }
    *facts = (game_facts_t){
        .score = turn->scores[game->seat],
        .lead = turn->scores[game->seat] - best_other,
        .deaths = turn->deaths[game->seat],
        .outcome = outcome_of(game),
        .turn = turn->number,
        .frame = turn->frame,
        .is_over = game->is_over,
        .awaits_stick = game->is_snapshot ? game_awaits_stick(game) : !game->is_over,
        .actions = action_count(game),
        .maze_width = game->match.maze->width,
        .maze_height = game->match.maze->height,
        .is_world = turn_has_throng(turn),
    };
}

static void look(const game_t *game, sight_t *sight)
{
    const match_t *match = &game->match;
    sight_of_turn(sight, &match->map, &match->turn, match->settings.mode, game->seat);
}

static planes_t *planes_of(const game_t *game)
{
    maze_cache_t *cache = game->cache;
    cache->planes = cache->planes ? cache->planes : planes_create(game->match.maze);
    return cache->planes;
}

static void list_actors(const sight_t *sight, actor_row_t rows[ACTORS_MAX])
{
    pixel_t centre = tile_centre(sight->here);
    for (int32_t index = 0; index < ACTORS_MAX; index++) {
        const actor_t *actor = &sight->observation.actors[index];
        rows[index] = (actor_row_t){0};
        if (actor->look != LOOK_HIDDEN) {
            rows[index] =
                (actor_row_t){(int16_t)(actor->at.x - centre.x), (int16_t)(actor->at.y - centre.y),
                              (int16_t)actor->dir, (int16_t)actor->look};
        }
    }
}

static status_row_t status_of(const sight_t *sight, const turn_t *turn)
{
    return (status_row_t){
        .x = sight->here.x,
        .y = sight->here.y,
        .actor = sight->observation.self,
        .frames_left = max_i32(0, turn->clock_end - turn->frame),
        .spare_lives = turn->spare_lives,
        .level = sight->observation.level,
        .dots_left = turn->sim.edible_left,
        .is_chasing = turn->sim.setup.brain != BRAIN_ARCADE || sim_is_chasing(&turn->sim),
        .fright_is_ending = sight->observation.flash,
    };
}

static void observe(game_t *game, const observations_t *out, int32_t item)
{
    sight_t sight;
    look(game, &sight);
    if (out->distances) {
        maze_cache_t *cache = game->cache;
        cache->distances = cache->distances ? cache->distances : distances_create(sight.maze);
        distances_measure(cache->distances, &sight, out->distances[item]);
    } else {
        planes_draw_window(planes_of(game), &sight, out->window[item]);
        list_actors(&sight, out->actors[item]);
        out->status[item] = status_of(&sight, &game->match.turn);
    }
}

void pacbattle_observe(game_t *game, const observations_t *out, int32_t item)
{
    if (has_reserve()) {
        observe(game, out, item);
    }
}

bool pacbattle_step_batch(const batch_t *batch, const observations_t *out)
{
    /* NumPy writes large arrays without Python's lock, so each action is read only once. */
    uint8_t sticks[BATCH_MAX];
    for (int32_t i = 0; i < batch->count; i++) {
        int64_t action = ((const volatile int64_t *)batch->actions)[i];
        sticks[i] = (uint8_t)action;
        if (action < 0 || action >= action_count(batch->games[0])) {
            return false;
        }
    }
    for (int32_t i = 0; i < batch->count; i++) {
        game_t *game = batch->games[i];
        bool restarts = batch->terminated[i] || batch->truncated[i];
        if (restarts ? !pacbattle_restart(game, -1) : !has_reserve()) {
            return false;
        }
        batch->rewards[i] = restarts ? 0 : game_step(game, (dir_t)sticks[i]);
        batch->terminated[i] = !restarts && game->is_over;
        batch->truncated[i] = batch->steps_max > 0 && game->sticks.size >= (size_t)batch->steps_max;
        pacbattle_facts(game, &batch->facts[i]);
        observe(game, out, i);
    }
    return true;
}

uint32_t pacbattle_open_ways(const game_t *game)
{
    sight_t sight;
    look(game, &sight);
    return distances_open_ways(&sight);
}

bool pacbattle_draw_maze(game_t *game, uint8_t *out, int32_t width, int32_t height)
{
    if (width != game->match.maze->width || height != game->match.maze->height || !has_reserve()) {
        return false;
    }
    sight_t sight;
    look(game, &sight);
    planes_draw_maze(planes_of(game), &sight, out);
    return true;
}

bool pacbattle_write_replay(const game_t *game, const char *name, int64_t date, bytes_t *out,
                            error_text_t *error)
{
    return has_free_memory() && game_write_replay(game, name, date, out, error);
}

void pacbattle_free_bytes(bytes_t *bytes)
{
    bytes_free(bytes);
}
