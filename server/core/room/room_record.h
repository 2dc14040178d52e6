/* A room with its match, as bytes from which it can go on after a restart.
 *
 * The record has the state of the turn, so nothing is simulated to read it. The log of inputs and a
 * maze that was brought are stored beside it, because they are large and need writing only once.
 * docs/internals/restarts.md has the format. */
#pragma once

#include "server/core/room/room.h"
#include "server/core/room_batch.h"

enum { ROOM_RECORD_VERSION = 1 };

/* What the room's owner wants back with it. */
typedef struct {
    int32_t fixture;
    bool has_creator_ip, has_charged_ip;
    ip_address_t creator_ip, charged_ip;
} room_origin_t;

/* The room has a match, which may be over. */
void room_record_write(const room_t *room, const room_origin_t *origin, bytes_t *out);

/* Trusts nothing. The room is new and nameless. It ends up with every player away, and
 * runner_reopen() is still to be called. If it cannot go on, the error says why; then call only
 * room_free(), though `info` is still sound if it has a name. */
void_reason_t room_record_read(room_t *room, const stored_room_t *stored, room_origin_t *origin,
                               error_text_t *error);
