/* Cups on their way to the store and back. */
#pragma once

#include "server/core/cup/cup.h"

/* Gives the store the record if it has changed, and the rulings that wait. */
void keeping_write(cup_t *cup, micros_t now);

static inline bool keeping_is_done(const cup_t *cup)
{
    return !cup->is_changed && cup->written_record.size == 0;
}

/* Takes up a stored one, or warns that it cannot. */
void keeping_restore(cups_t *cups, host_t *host, const store_tournament_t *stored, micros_t now);
