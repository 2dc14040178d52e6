#include "match/sight.h"

#include "base/hash.h"

void sight_of_turn(sight_t *sight, const sim_map_t *map, const turn_t *turn, int32_t mode,
                   int32_t seat)
{
    sight->mode = mode;
    sight->level = turn->sim.setup.level;
    sight->frame = turn->frame;
    sight->phase = turn->phase;
    sight->clock_end = turn->clock_end;
    sight->self = turn_seat_actor(turn, seat);
    sight->stick = turn->sticks[seat];
    sight->pellet_seats[0] = turn->pellet_seats[0];
    sight->pellet_seats[1] = turn->pellet_seats[1];
    sight->flash = turn->sim.fright_beats > 0 &&
                   turn->sim.fright_beats <= LAST_FLASHES_FRAMES * BEATS_PER_FRAME;
    sight->fruit = turn->sim.fruit_frames > 0;
    turn_actors(map, turn, sight->actors);
    sight->dots = &turn->sim.dots;
    sight->shut_doors = turn->sim.doors.shut;
    sight->closing_doors = turn->sim.doors.closing;
    turn_throng(turn, &sight->throng);
    sight->whim = hash_add((uint64_t)turn->sim.setup.seed, sight->self);
}
