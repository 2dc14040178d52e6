#include "tests/fuzz/forgery.h"

#include "base/hash.h"
#include "base/lines.h"
#include "data/mazes.h"
#include "protocol/framing.h"
#include "protocol/nav_debug_stream.h"
#include "tests/fuzz/fuzz_target.h"
#include "view/capture.h"

enum { EDIT_SIZE = 7, RELATIVE = 1, NARROW = 2 };

bool edit_next(span_t *input, edit_t *edit)
{
    if (input->size < EDIT_SIZE) {
        return false;
    }
    const uint8_t *bytes = input->data;
    uint32_t wide = bytes[3] | bytes[4] << 8 | bytes[5] << 16 | (uint32_t)bytes[6] << 24;
    *edit = (edit_t){bytes[0] >> 2, bytes[0] & RELATIVE, bytes[1] | (size_t)bytes[2] << 8,
                     bytes[0] & NARROW ? bytes[3] % 16 - 4 : (int32_t)wide};
    *input = span_skip(*input, EDIT_SIZE);
    return true;
}

int32_t edit_apply(edit_t edit, int32_t number)
{
    return edit.is_relative ? (int32_t)((uint32_t)number + (uint32_t)edit.value) : edit.value;
}

match_t *forgery_match(int32_t setup)
{
    static const settings_t setups[FORGERY_SETUPS] = {
        {.rules = RULES_DUEL, .maze = "pocket"},
        {.mode = MODE_COOP, .ghosts = GHOSTS_HUNTER, .maze = "sluice"},
        {.mode = MODE_VERSUS, .seats = 4, .ghosts = GHOSTS_RANDOM, .maze = "vault"},
        {.mode = MODE_GHOSTS, .seats = 3, .maze = "sluice"},
        {.mode = MODE_SWARM, .seats = 2, .side = LABYRINTH_SIDE_MIN, .throng = 24},
        {.mode = MODE_SWARM, .throng = 12, .maze = "vault"},
        {.mode = MODE_ARENA, .seats = 2, .throng = 6, .maze = "foundry"},
        {.mode = MODE_ARENA, .throng = 4, .maze = "sluice"},
    };
    settings_t settings = setups[setup];
    error_text_t error;
    REQUIRE(settings_complete(&settings, &error));
    maze_t *chosen = shipped_maze(settings.maze);
    chosen = chosen ? chosen : shipped_arena(settings.maze);
    match_t *match = match_create(&settings, chosen, 1);
    maze_destroy(chosen);
    return match;
}

const message_t *forgery_receive(const bytes_t *sent)
{
    static decoder_t *decoder;
    static frame_reader_t reader = {.greeted = true, .from_server = true};
    decoder = decoder ? decoder : decoder_create(FROM_SERVER);
    frame_reader_feed(&reader, bytes_span(sent));
    span_t frame;
    error_text_t error;
    REQUIRE(frame_reader_next(&reader, &frame, &error) == READ_FRAME);
    return decoder_read(decoder, frame, &error);
}

static void look_at(const sim_map_t *map, const turn_t *turn)
{
    view_t view;
    view_capture(map, turn, &view);
    for (const actor_t *actor = view.actors; actor < view.actors + ACTORS_MAX; actor++) {
        REQUIRE(actor->dir >= 0 && actor->dir < DIRS && actor->look >= 0 && actor->look < LOOKS);
    }
    if (turn->world) {
        static throng_t throng;
        static nav_debug_t nav_debug;
        turn_throng(turn, &throng);
        nav_debug_capture(turn, turn->frame % HEROES_MAX, &nav_debug);
        REQUIRE(throng.count <= THRONG_MAX && nav_debug.mark_count <= NAV_DEBUG_MARKS_MAX);
    } else {
        minds_t minds;
        minds_capture(map, turn, &minds);
    }
}

void forgery_play(const sim_map_t *map, turn_t *turn, int32_t frames, uint64_t seed)
{
    rng_t rng = {.seed = seed};
    turn_input_t input = turn_held_input(turn);
    look_at(map, turn);
    for (int32_t frame = 0; frame < frames; frame++) {
        if (frame % FRAMES_PER_TICK == 0) {
            int32_t seat = rng_below(&rng, SEATS_MAX);
            input.sticks[seat] = (dir_t)rng_below(&rng, STICKS);
        }
        events_t events;
        turn_step(map, turn, &input, &events);
    }
    look_at(map, turn);
}
