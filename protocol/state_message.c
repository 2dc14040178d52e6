#include "protocol/state_message.h"

#include "protocol/compression.h"

/* A world's numbers go as four planes, lowest bytes first, since like bytes pack best together. */
enum { PLANES = sizeof(int32_t) };

static void pack_world(const world_t *world, bytes_t *out)
{
    const uint32_t *numbers = world->state;
    size_t count = world_state(world).size / PLANES;
    bytes_t planes = {0};
    for (size_t plane = 0; plane < PLANES; plane++) {
        for (size_t i = 0; i < count; i++) {
            bytes_add_byte(&planes, (uint8_t)(numbers[i] >> (8 * plane)));
        }
    }
    compression_pack(bytes_span(&planes), out);
    bytes_free(&planes);
}

static bool unpack_world(span_t packed, world_t *world)
{
    size_t size = world_state(world).size;
    size_t count = size / PLANES;
    bytes_t planes = {0};
    bool whole = compression_unpack(packed, size, &planes) && planes.size == size;
    uint32_t *numbers = world->state;
    for (size_t i = 0; whole && i < count; i++) {
        numbers[i] = 0;
        for (size_t plane = 0; plane < PLANES; plane++) {
            numbers[i] |= (uint32_t)planes.data[plane * count + i] << (8 * plane);
        }
    }
    bytes_free(&planes);
    return whole;
}

void state_write(bytes_t *out, const sim_map_t *map, const turn_t *turn, int32_t epoch,
                 int64_t turn_start_ms)
{
    state_t state = {.epoch = epoch, .turn_start_ms = turn_start_ms, .hash = sync_hash(map, turn)};
    state.count = turn_save(map, turn, state.numbers);
    bytes_t world = {0};
    if (turn_has_throng(turn)) {
        pack_world(turn->world, &world);
        state.world = bytes_span(&world);
    }
    message_write(out, MSG_STATE, &state);
    bytes_free(&world);
}

bool state_read(const sim_map_t *map, turn_t *turn, const state_t *state)
{
    world_t *world = turn->world;
    bool sound = turn_load(map, turn, state->numbers, state->count);
    turn->world = world;
    if (sound && turn_has_throng(turn)) {
        sound = unpack_world(state->world, world) && world->rules->is_sound(world, &turn->sim);
    }
    return sound && sync_hash(map, turn) == state->hash;
}
