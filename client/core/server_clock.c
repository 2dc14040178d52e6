#include "client/core/server_clock.h"

/* The first few come quickly, for a good estimate before the first countdown is over. */
#define FIRST_PING_PERIOD MILLISECONDS(300)
#define PING_PERIOD SECONDS(1)
#define JITTER_LEAD_MAX MILLISECONDS(80)
#define LEAD_MAX MILLISECONDS(600)

/* With less, a confirmation could arrive after its tick. With 40 ms, TCP would acknowledge it in a
 * packet of its own instead of with the snapshot. */
#define TURN_MARGIN_MIN MILLISECONDS(20)
/* In turns a late input does no harm, but one that is far too early is refused. */
#define TURN_LEAD_MAX TICK_MICROS

/* A ping may leave this much early, to share a packet with a tick's inputs. */
#define PING_EARLINESS_MAX (TICK_MICROS * 3 / 2)

enum { FIRST_PINGS = 4, AGE_PER_DOUBT = 25 };

void server_clock_ping(server_clock_t *clock, bytes_t *out, micros_t now)
{
    if (now >= clock->ping_due - (out->size > 0 ? PING_EARLINESS_MAX : 0)) {
        ping_t ping = {clock->pings++ % PINGS_REMEMBERED};
        clock->sent[ping.stamp] = now;
        clock->ping_due = now + (clock->pings < FIRST_PINGS ? FIRST_PING_PERIOD : PING_PERIOD);
        message_write(out, MSG_PING, &ping);
    }
}

void server_clock_take_pong(server_clock_t *clock, const pong_t *pong, micros_t now)
{
    if (pong->stamp >= min_i32(clock->pings, PINGS_REMEMBERED)) {
        return;
    }
    micros_t round_trip = max_i64(0, now - clock->sent[pong->stamp] - MILLISECONDS(pong->held_ms));
    /* The quickest answer is the most exact, but clocks drift, so an old one counts for less. */
    micros_t doubt = (now - clock->best_time) / AGE_PER_DOUBT;
    if (!clock->known || round_trip <= clock->best_round_trip + doubt) {
        clock->offset = now - round_trip / 2 - MILLISECONDS(pong->server_ms);
        clock->best_round_trip = round_trip;
        clock->best_time = now;
    }
    clock->round_trip += (round_trip - clock->round_trip) / (clock->known ? 4 : 1);
    clock->jitter += (round_trip - clock->best_round_trip - clock->jitter) / 4;
    clock->known = true;
}

micros_t server_clock_lead(const server_clock_t *clock, bool real_time)
{
    micros_t way = clock->best_round_trip / 2;
    micros_t margin = min_i64(2 * clock->jitter, JITTER_LEAD_MAX);
    return real_time ? min_i64(way + margin, LEAD_MAX)
                     : min_i64(way + max_i64(margin, TURN_MARGIN_MIN), TURN_LEAD_MAX);
}
