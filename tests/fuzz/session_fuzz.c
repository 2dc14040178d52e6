/* Whatever a server sends, a session stays sound, and its scenes are safe to show. */
#include "protocol/json/documents.h"
#include "tests/fuzz/fuzz_target.h"

#include "base/alloc.h"
#include "base/text.h"
#include "client/core/session.h"
#include "match/turn.h"
#include "tests/fuzz/script.h"

#include <stdlib.h>

/* The first byte picks the kind of client. A step's byte is pause * DEEDS + deed. */
typedef enum { TAKE_FRAME, TAKE_BYTES, LOSE_LINK, ASK, DEEDS } deed_t;

#define PAUSE_UNIT MILLISECONDS(5)

static session_options_t options_of(uint8_t kind)
{
    return (session_options_t){
        .room = DEFAULT_ROOM,
        .players = kind % (LOCAL_PLAYERS_MAX + 1),
        .pilot = kind & 0x10 ? BOT_EASY : BOT_NONE,
        .rules_id = kind & 0x20 ? RULES_ID + 1 : 0,
    };
}

/* Nothing checks what this client signs. */
static public_key_t no_key(const key_seed_t *seed)
{
    (void)seed;
    return (public_key_t){0};
}

static signature_t no_signature(const key_seed_t *seed, span_t statement)
{
    (void)statement;
    return (signature_t){.key = no_key(seed)};
}

static void connect_if_wanted(session_t *session, int32_t *connection, micros_t now)
{
    int32_t wanted = session_wanted_connection(session);
    if (wanted && wanted != *connection) {
        bytes_t preamble = {0};
        framing_add_preamble(&preamble);
        session_connected(session, now);
        session_received(session, bytes_span(&preamble), now);
        bytes_free(&preamble);
    }
    *connection = wanted;
}

static void take_step(session_t *session, step_t step, micros_t now)
{
    bytes_t frame = {0};
    switch (step.deed % DEEDS) {
    case TAKE_FRAME:
        script_add_frame(&frame, step.bytes);
        session_received(session, bytes_span(&frame), now);
        break;
    case TAKE_BYTES:
        session_received(session, step.bytes, now);
        break;
    case LOSE_LINK:
        session_lost(session, LOSS_OTHER, "reset", now);
        break;
    default:
        session_key(session, 0, (dir_t)(step.deed / DEEDS % DIRS), true, now);
        session_ask_minds(session, true);
        session_ask_scores(session, &(scores_query_t){0});
        session_ask_replay(session, "");
        session_follow_room_list(session, true);
        session_follow_tournaments(session, true, 0);
        session_follow_tournament(session, &(tournament_query_t){.id = 1});
        break;
    }
    bytes_free(&frame);
}

static void require_safe(const scene_t *scene)
{
    if ((scene->has_view && !scene->maze) ||
        text_printable_length(span_of_text(scene->error.text)) < 0 ||
        text_printable_length(span_of_text(scene->notice.text)) < 0) {
        abort();
    }
    if (scene->has_result) {
        bytes_t line = {0};
        bytes_add_json(&line, result_to_json(&scene->result));
        bytes_free(&line);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    micros_t now = SECONDS(1);
    session_options_t options = options_of(data[0]);
    session_t *session = session_create(&options, "the server", now);
    if (data[0] & 0x80) {
        static const signer_t signer = {no_key, no_signature};
        session_set_credentials(session, &(credentials_t){.has_key = true, .signer = &signer});
    }
    scene_t *scene = alloc_zeroed(1, sizeof *scene);
    int32_t connection = 0;
    step_t step;
    for (span_t script = {data + 1, size - 1}; script_next(&script, &step);) {
        connect_if_wanted(session, &connection, now);
        now += (step.deed / DEEDS) * PAUSE_UNIT;
        take_step(session, step, now);
        session_scene(session, now, scene);
        require_safe(scene);
    }
    scene_free(scene);
    free(scene);
    session_destroy(session);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed)
{
    enum { WHOLE_INPUT_ODDS = 16 };
    return size < 2 || seed % WHOLE_INPUT_ODDS == 0
               ? LLVMFuzzerMutate(data, size, size_max)
               : 1 + script_mutate(data + 1, size - 1, size_max - 1, seed);
}
