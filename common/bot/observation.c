#include "bot/observation.h"

#include "base/hash.h"

#include <string.h>

void observation_of_turn(observation_t *observation, const sim_map_t *map, const turn_t *turn,
                         int32_t mode, int32_t seat)
{
    observation->map = map;
    observation->turn = turn;
    observation->mode = mode;
    observation->level = turn->sim.setup.level;
    observation->frame = turn->frame;
    observation->phase = turn->phase;
    observation->clock_end = turn->clock_end;
    observation->self = turn_seat_actor(turn, seat);
    observation->stick = turn->sticks[seat];
    memcpy(observation->pellet_seats, turn->pellet_seats, sizeof turn->pellet_seats);
    observation->flash = turn->sim.fright_beats > 0 &&
                         turn->sim.fright_beats <= LAST_FLASHES_FRAMES * BEATS_PER_FRAME;
    observation->fruit = turn->sim.fruit_frames > 0;
    turn_actors(map, turn, observation->actors);
    observation->dots = &turn->sim.dots;
    observation->shut_doors = turn->sim.doors.shut;
    observation->closing_doors = turn->sim.doors.closing;
    observation->lures = turn->sim.lures;
    turn_throng(turn, &observation->throng);
    observation->seed = hash_add((uint64_t)turn->sim.setup.seed, observation->self);
}
