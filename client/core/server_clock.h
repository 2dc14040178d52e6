/* Pings, and what their answers tell of the link and of the server's clock. */
#pragma once

#include "protocol/messages.h"

enum { PINGS_REMEMBERED = 16 };

/* Starts zeroed with each connection, since the server's times count from it. */
typedef struct {
    int32_t pings;
    micros_t sent[PINGS_REMEMBERED];
    micros_t ping_due;

    bool known;
    micros_t offset; /* from the server's times to ours, by the best answer */
    micros_t best_round_trip, best_time;
    micros_t round_trip; /* smoothed */
    micros_t jitter;     /* how far above the best it tends to be */
} server_clock_t;

/* Appends a ping if one is due, or nearly due and `out` is leaving anyway. */
void server_clock_ping(server_clock_t *clock, bytes_t *out, micros_t now);
void server_clock_take_pong(server_clock_t *clock, const pong_t *pong, micros_t now);

static inline micros_t server_clock_to_local(const server_clock_t *clock, int64_t server_ms)
{
    return MILLISECONDS(server_ms) + clock->offset;
}

/* How early to send something for it to be there in time, most of the time. */
micros_t server_clock_lead(const server_clock_t *clock, bool real_time);
