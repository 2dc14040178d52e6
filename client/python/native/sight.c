#include "client/python/native/sight.h"

#include "bot/forecast.h"

static tile_t tile_within(const maze_t *maze, pixel_t at)
{
    tile_t tile = pixel_tile(at);
    return (tile_t){clamp_i32(tile.x, 0, maze->width - 1), clamp_i32(tile.y, 0, maze->height - 1)};
}

static role_t role_of_actor(const observation_t *observation, int32_t actor)
{
    look_t own = observation_self(observation)->look;
    look_t look = observation->actors[actor].look;
    if (observation->self >= FIRST_GHOST) {
        if (actor >= FIRST_GHOST) {
            return ROLE_BYSTANDER;
        }
        return own == LOOK_BLUE ? ROLE_THREAT : ROLE_PREY;
    }
    if (actor < FIRST_GHOST ? look == LOOK_POWERED && own != LOOK_POWERED : look == LOOK_NORMAL) {
        return ROLE_THREAT;
    }
    return bot_can_eat(observation, actor) ? ROLE_PREY : ROLE_BYSTANDER;
}

static void add_throng(sight_t *sight)
{
    static const role_t roles[FIGURE_BLOCKER + 1] = {[FIGURE_GHOST] = ROLE_THREAT,
                                                     [FIGURE_EMERGING] = ROLE_BYSTANDER,
                                                     [FIGURE_BLUE] = ROLE_PREY,
                                                     [FIGURE_EYES] = ROLE_BYSTANDER,
                                                     [FIGURE_BLOCKER] = ROLE_BLOCKER};
    const throng_t *throng = &sight->observation.throng;
    for (const figure_t *one = throng->figures; one < throng->figures + throng->count; one++) {
        if (one->kind != FIGURE_HIDDEN && one->kind <= FIGURE_BLOCKER) {
            sight->others[sight->count++] = (sighting_t){
                tile_within(sight->maze, (pixel_t){one->x, one->y}), DIR_NONE, roles[one->kind]};
        }
    }
}

void sight_of_turn(sight_t *sight, const sim_map_t *map, const turn_t *turn, int32_t mode,
                   int32_t seat)
{
    observation_t *observation = &sight->observation;
    observation_of_turn(observation, map, turn, mode, seat);
    sight->maze = map->maze;
    observation->self = max_i32(0, observation->self);
    sight->here = tile_within(map->maze, observation_self(observation)->at);
    sight->count = 0;
    for (int32_t index = 0; index < ACTORS_MAX; index++) {
        const actor_t *actor = &observation->actors[index];
        if (index != observation->self && actor->look != LOOK_HIDDEN) {
            sight->others[sight->count++] =
                (sighting_t){tile_within(map->maze, actor->at),
                             index >= FIRST_GHOST ? (dir_t)actor->dir : DIR_NONE,
                             role_of_actor(observation, index)};
        }
    }
    add_throng(sight);
}
