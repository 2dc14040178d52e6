#include "tests/netsim/pipe.h"

/* Both directions share one random seed, and so their stalls, as on a radio link. */
static micros_t after_stall(const weather_t *weather, uint64_t seed, micros_t time)
{
    if (weather->stall_ms == 0) {
        return time;
    }
    micros_t period = MILLISECONDS(weather->stall_every_ms);
    micros_t start = time - time % period;
    start += MILLISECONDS(hash_below(hash_add(seed, start), weather->stall_every_ms / 2));
    micros_t end = start + MILLISECONDS(weather->stall_ms);
    return time >= start && time < end ? end : time;
}

static parcel_t *parcel_at(pipe_t *pipe, int32_t place)
{
    return &pipe->parcels[(pipe->first + place) % PIPE_PARCELS_MAX];
}

void pipe_send(pipe_t *pipe, bytes_t *from, const weather_t *weather, rng_t *rng, micros_t now)
{
    if (from->size == 0 || pipe->count == PIPE_PARCELS_MAX) {
        return;
    }
    micros_t due = now + MILLISECONDS(weather->round_trip_ms) / 2 +
                   rng_below(rng, weather->jitter_ms * 1000 + 1);
    due = after_stall(weather, rng->seed, due);
    due = pipe->count ? max_i64(due, parcel_at(pipe, pipe->count - 1)->due) : due;
    *parcel_at(pipe, pipe->count++) = (parcel_t){due, from->size};
    bytes_add(&pipe->bytes, from->data, from->size);
    from->size = 0;
}

micros_t pipe_due(const pipe_t *pipe)
{
    return pipe->count ? pipe->parcels[pipe->first].due : NEVER;
}

bool pipe_receive(pipe_t *pipe, bytes_t *read, const weather_t *weather, rng_t *rng, micros_t now)
{
    size_t wanted = weather->splits ? 1 + (size_t)rng_below(rng, 48) : SIZE_MAX;
    size_t size = 0;
    while (size < wanted && pipe_due(pipe) <= now) {
        parcel_t *parcel = parcel_at(pipe, 0);
        size_t part = parcel->size < wanted - size ? parcel->size : wanted - size;
        size += part;
        parcel->size -= part;
        if (parcel->size == 0) {
            pipe->first = (pipe->first + 1) % PIPE_PARCELS_MAX;
            pipe->count--;
        }
    }
    read->size = 0;
    bytes_add(read, pipe->bytes.data, size);
    bytes_drop_front(&pipe->bytes, size);
    return size > 0;
}

void pipe_clear(pipe_t *pipe)
{
    bytes_free(&pipe->bytes);
    pipe->first = pipe->count = 0;
}
