/* Whatever state a predicting client accepts is safe to run and to draw. The first byte picks a
 * moment of a real match, and the rest edits its numbers. An edit that is refused is taken back, so
 * that the state can drift far from any real one. */
#include "tests/fuzz/fuzz_target.h"

#include "base/lines.h"
#include "nav/mesh/ground.h"
#include "protocol/state_message.h"
#include "tests/fuzz/forgery.h"

enum { EDITS_MAX = 48, BOARD_FRAMES = 120, WORLD_FRAMES = 24, NEARBY_NUMBERS = 8 };
enum { MOMENTS = 4, MOMENT_FRAMES = COUNTDOWN_FRAMES + 60, ON_A_PELLET = 0x80 };

typedef struct {
    match_t *match;
    turn_t moments[MOMENTS], forged, received;
    /* Most of a world's numbers are for ghosts that it does not have. */
    size_t used_count;
    size_t used[WORLD_STATE_NUMBERS_MAX];
} saved_match_t;

static size_t number_count(const world_t *world)
{
    return world->rules->state_size / sizeof(int32_t);
}

static void find_used_numbers(saved_match_t *saved, const world_t *world)
{
    const int32_t *numbers = world->state;
    size_t used_end = NEARBY_NUMBERS;
    for (size_t i = 0; i < number_count(world); i++) {
        used_end = numbers[i] ? i + NEARBY_NUMBERS : used_end;
        if (i < used_end) {
            saved->used[saved->used_count++] = i;
        }
    }
}

static saved_match_t *saved_match(int32_t setup)
{
    static saved_match_t all[FORGERY_SETUPS];
    saved_match_t *saved = &all[setup];
    if (!saved->match) {
        match_t *match = saved->match = forgery_match(setup);
        saved->forged.world = world_create(match->maze);
        saved->received.world = world_create(match->maze);
        for (turn_t *moment = saved->moments; moment < saved->moments + MOMENTS; moment++) {
            forgery_play(&match->map, &match->turn, MOMENT_FRAMES, 1);
            moment->world = world_create(match->maze);
            turn_copy(moment, &match->turn);
        }
        if (match->turn.world) {
            find_used_numbers(saved, match->turn.world);
        }
    }
    return saved;
}

static bool load(const sim_map_t *map, turn_t *turn, const int32_t *numbers, int32_t count)
{
    turn_t loaded;
    world_t *world = turn->world;
    if (!turn_load(map, &loaded, numbers, count) ||
        (world && !world->rules->is_sound(world, &loaded.sim))) {
        return false;
    }
    *turn = loaded;
    turn->world = world;
    return true;
}

/* Edits would have to get both of a place's numbers right at once, so no pellet would be eaten. */
static void stand_on_a_pellet(const sim_map_t *map, turn_t *turn)
{
    const maze_t *maze = map->maze;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        tile_t tile = {i % maze->width, i / maze->width};
        if (maze_kind(maze, tile) == TILE_PELLET && dots_at(&turn->sim.dots, maze, tile)) {
            turn->sim.heroes[0].at = tile_centre(tile);
            if (maze->terrain == TERRAIN_OPEN) { /* its state starts with the heroes' places */
                *(vec_t *)turn->world->state = ground_centre(tile);
            }
            return;
        }
    }
}

static void forge(saved_match_t *saved, span_t edits)
{
    const sim_map_t *map = &saved->match->map;
    world_t *world = saved->forged.world;
    int32_t numbers[TURN_NUMBERS_MAX];
    int32_t count = turn_save(map, &saved->forged, numbers);
    edit_t edit;
    for (int32_t i = 0; i < EDITS_MAX && edit_next(&edits, &edit); i++) {
        int32_t *number = &numbers[edit.place % (size_t)count];
        bool is_of_world = world && edit.kind % 4 > 0;
        if (is_of_world) {
            number = (int32_t *)world->state + (edit.kind % 4 == 1
                                                    ? edit.place % number_count(world)
                                                    : saved->used[edit.place % saved->used_count]);
        }
        int32_t old = *number;
        *number = edit_apply(edit, old);
        if (is_of_world ? !world->rules->is_sound(world, &saved->forged.sim)
                        : !load(map, &saved->forged, numbers, count)) {
            *number = old;
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    saved_match_t *saved = saved_match(data[0] % FORGERY_SETUPS);
    const sim_map_t *map = &saved->match->map;
    turn_copy(&saved->forged, &saved->moments[data[0] / FORGERY_SETUPS % MOMENTS]);
    if (data[0] & ON_A_PELLET) {
        stand_on_a_pellet(map, &saved->forged);
    }
    forge(saved, span_skip((span_t){data, size}, 1));

    bytes_t sent = {0};
    state_write(&sent, map, &saved->forged, 0, 0);
    const message_t *message = forgery_receive(&sent);
    REQUIRE(message && state_read(map, &saved->received, &message->as.state));
    forgery_play(map, &saved->received, saved->received.world ? WORLD_FRAMES : BOARD_FRAMES, size);
    bytes_free(&sent);
    return 0;
}
