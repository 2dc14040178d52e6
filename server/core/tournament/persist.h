/* Cups on their way to the store and back. */
#pragma once

#include "server/core/tournament/hosted.h"

/* Gives the store the record if it has changed, and the rulings that wait. */
void persist_write(hosted_tournament_t *hosted, micros_t now);

static inline bool persist_is_done(const hosted_tournament_t *hosted)
{
    return !hosted->is_changed && hosted->written_record.size == 0;
}

/* Takes up a stored one, or warns that it cannot. */
void persist_restore(hosted_tournaments_t *tournaments, server_state_t *state,
                     const store_tournament_t *stored, micros_t now);
