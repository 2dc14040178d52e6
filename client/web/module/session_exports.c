/* client/core/session.h for client/web/page/session.js, which is its transport. */
#include "base/text.h"
#include "client/web/module/exports.h"
#include "client/web/module/setup.h"
#include "client/web/module/signer.h"
#include "client/web/module/source.h"

#include <string.h>

/* With the settings that the page has filled in. An empty name is no player. */
EXPORTED(source_t *, web_session_open, join_purpose_t purpose, const char *room, const char *first,
         const char *second, const uint8_t *maze, size_t maze_size, bool readies_by_hand,
         const char *seat_key, const char *match, const char *offered_code, double now_ms)
{
    session_options_t options = {.purpose = purpose,
                                 .readies_by_hand = readies_by_hand,
                                 .players = (first[0] != 0) + (second[0] != 0),
                                 .settings = *setup_settings(),
                                 .maze_text = setup_maze_upload((span_t){maze, maze_size})};
    text_copy(options.room, sizeof options.room, room);
    text_copy(options.names[0], NAME_SIZE, first);
    text_copy(options.names[1], NAME_SIZE, second);
    text_copy(options.seat_key, sizeof options.seat_key, seat_key);
    text_copy(options.match, sizeof options.match, match);
    text_copy(options.offered_code, sizeof options.offered_code, offered_code);
    source_t *source =
        source_create(session_create(&options, UNNAMED_SERVER, micros_of(now_ms)), NULL);
    source->display.announces_restart = true;
    return source;
}

/* For the transport */

/* Returns how many milliseconds may pass until the next call. */
EXPORTED(double, web_session_advance, source_t *source, double now_ms)
{
    return (double)session_advance(source->session, micros_of(now_ms)) / MILLISECONDS(1) - now_ms;
}

EXPORTED(int32_t, web_session_wanted_connection, const source_t *source)
{
    return session_wanted_connection(source->session);
}

/* With no seed, the players are guests. The code is for the first name, and may be empty. */
EXPORTED(void, web_session_connected, source_t *source, const char *password, const uint8_t *seed,
         size_t seed_size, const char *code, double now_ms)
{
    credentials_t credentials = {.has_key = seed_size == sizeof(key_seed_t),
                                 .signer = &PAGE_SIGNER};
    if (credentials.has_key) {
        memcpy(credentials.key.bytes, seed, seed_size);
        text_copy(credentials.codes[0], NAME_CODE_SIZE, code);
    }
    text_copy(credentials.password, sizeof credentials.password, password);
    session_set_credentials(source->session, &credentials);
    session_connected(source->session, micros_of(now_ms));
}

EXPORTED(void, web_session_received, source_t *source, const uint8_t *data, size_t size,
         double now_ms)
{
    session_received(source->session, (span_t){data, size}, micros_of(now_ms));
}

/* A browser does not tell a page why a connection has ended. */
EXPORTED(void, web_session_lost, source_t *source, int32_t is_unopened, double now_ms)
{
    session_lost(source->session, is_unopened ? LOSS_UNOPENED : LOSS_OTHER,
                 "the connection was closed", micros_of(now_ms));
}

EXPORTED(size_t, web_session_output_size, source_t *source)
{
    return session_output(source->session)->size;
}

/* The bytes last until the session's next call. */
EXPORTED(const uint8_t *, web_session_take_output, source_t *source)
{
    bytes_t *output = session_output(source->session);
    output->size = 0;
    return output->data;
}

/* For the players */

EXPORTED(void, web_session_key, source_t *source, int32_t player, dir_t dir, bool down,
         double now_ms)
{
    if (dir < DIR_NONE) {
        session_key(source->session, player, dir, down, micros_of(now_ms));
    }
}

EXPORTED(void, web_session_ready, source_t *source, bool is_ready)
{
    (is_ready ? session_ask_rematch : session_unready)(source->session);
}

EXPORTED(void, web_session_start_with_bots, source_t *source)
{
    session_start_with_bots(source->session);
}

EXPORTED(void, web_session_pause, source_t *source, bool paused, double now_ms)
{
    session_ask_pause(source->session, paused, micros_of(now_ms));
}

EXPORTED(void, web_session_choose_maze, source_t *source, const char *name, const uint8_t *file,
         size_t size)
{
    session_choose_maze(source->session, name, setup_maze_upload((span_t){file, size}));
}

EXPORTED(void, web_session_change_settings, source_t *source)
{
    session_change_settings(source->session, setup_settings());
}

EXPORTED(void, web_session_place_aimed_lure, source_t *source, double now_ms)
{
    session_place_aimed_lure(source->session, micros_of(now_ms));
}

EXPORTED(void, web_session_toggle_quiz, source_t *source)
{
    match_display_toggle_quiz(&source->display, &source->scene);
}

EXPORTED(void, web_session_answer, source_t *source, int32_t choice)
{
    session_answer(source->session, choice);
}

EXPORTED(void, web_session_emote, source_t *source, int32_t player, emote_kind_t kind)
{
    session_emote(source->session, player, kind);
}

EXPORTED(void, web_session_enter_tournament, source_t *source, int32_t id, bool enters)
{
    session_enter_tournament(source->session, id, enters);
}

EXPORTED(void, web_session_leave, source_t *source)
{
    session_leave(source->session);
}
