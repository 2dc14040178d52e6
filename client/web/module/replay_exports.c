/* client/core/replay_player.h for client/web/page/replay.js. */
#include "client/web/module/exports.h"
#include "client/web/module/json.h"
#include "client/web/module/source.h"
#include "protocol/messages.h"

/* Answers with an error, or with the source's address and what a timeline needs. */
EXPORTED(const char *, web_replay_open, const uint8_t *file, size_t size)
{
    error_text_t error;
    replay_player_t *player = replay_player_open((span_t){file, size}, &error);
    bytes_t *out = json_begin();
    if (!player) {
        json_text(out, "error", error.text);
        return json_end(out);
    }
    const replay_t *replay = replay_player_replay(player);
    json_number(out, "handle", (intptr_t)source_create(NULL, player));
    json_number(out, "date", replay->date);
    json_number(out, "lastPosition", replay->positions - 1);
    json_record(out, "result", MESSAGE_RECORDS[MSG_RESULT], &replay->result);
    json_open(out, "turns", '[');
    for (int32_t i = 0; i < replay->turn_count; i++) {
        json_open(out, NULL, '{');
        json_number(out, "start", replay->turns[i].start);
        json_number(out, "seat", replay->turns[i].seat);
        json_close(out, '}');
    }
    json_close(out, ']');
    return json_end(out);
}

EXPORTED(const char *, web_replay_status, const source_t *source)
{
    replay_status_t status = replay_player_status(source->player);
    bytes_t *out = json_begin();
    json_number(out, "position", status.position);
    json_number(out, "speed", status.speed);
    json_bool(out, "isPaused", status.paused);
    json_bool(out, "hasEnded", status.ended);
    json_bool(out, "hasMarks", status.has_annotations);
    json_bool(out, "showsMarks", status.shows_annotations);
    return json_end(out);
}

EXPORTED(void, web_replay_pause, source_t *source, bool paused)
{
    replay_player_pause(source->player, paused);
}

EXPORTED(void, web_replay_show_marks, source_t *source, bool wanted)
{
    replay_player_show_annotations(source->player, wanted);
}

EXPORTED(void, web_replay_set_speed, source_t *source, int32_t speed)
{
    replay_player_set_speed(source->player, speed);
}

EXPORTED(void, web_replay_seek, source_t *source, int32_t position)
{
    replay_player_seek(source->player, position);
    source->display.effects = (effects_t){0}; /* floating points belong to another moment */
}

EXPORTED(void, web_replay_step, source_t *source, int32_t frames)
{
    replay_player_step(source->player, frames);
}
