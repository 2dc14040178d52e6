#include "protocol/snapshot.h"

#include "protocol/replay/data.h"
#include "protocol/state_message.h"

/* How soon a pending lure is known depends on the links. */
static lures_t active_lures(const sim_t *sim)
{
    lures_t lures = {0};
    for (const lure_t *lure = sim->lures.items; lure < sim->lures.items + LURES_AT_ONCE; lure++) {
        if (lure->stage == LURE_ACTIVE) {
            lures.items[lures.placed++] = *lure;
        }
    }
    lures.allowance = max_i32(lures.placed, sim->setup.lures);
    return lures;
}

void snapshot_write(bytes_t *out, const sim_map_t *map, const turn_t *turn, int32_t seat,
                    int32_t seed)
{
    turn_t known = *turn;
    known.sim.setup.seed = seed;
    known.sim.lures = active_lures(&turn->sim);
    for (int32_t other = 0; other < SEATS_MAX; other++) {
        known.sticks[other] = other == seat ? turn->sticks[seat] : DIR_NONE;
    }
    state_write(out, map, &known, 0, 0);
}

static const message_t *only_message(decoder_t *decoder, span_t bytes, message_type_t type,
                                     error_text_t *error)
{
    const message_t *message = replay_take_message(decoder, &bytes);
    if (!message || message->type != type || bytes.size > 0) {
        error_set(error, "the snapshot is damaged");
        return NULL;
    }
    return message;
}

maze_t *snapshot_read_maze(span_t bytes, error_text_t *error)
{
    decoder_t *decoder = decoder_create(FROM_SERVER);
    const message_t *message = only_message(decoder, bytes, MSG_MAZE, error);
    maze_t *maze = message ? message_take_maze(&message->as.maze, error) : NULL;
    decoder_destroy(decoder);
    return maze;
}

bool snapshot_read(span_t bytes, const sim_map_t *map, turn_t *turn, error_text_t *error)
{
    decoder_t *decoder = decoder_create(FROM_SERVER);
    const message_t *message = only_message(decoder, bytes, MSG_STATE, error);
    bool sound = message && (state_read(map, turn, &message->as.state) ||
                             FAIL(error, "the snapshot's turn does not fit its maze"));
    decoder_destroy(decoder);
    return sound;
}
