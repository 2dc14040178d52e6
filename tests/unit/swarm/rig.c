#include "tests/unit/swarm/rig.h"

#include "base/alloc.h"

#include <string.h>

swarm_rig_t *swarm_rig_on(maze_t *maze, swarm_plan_t plan)
{
    swarm_rig_t *rig = alloc_zeroed(1, sizeof *rig);
    rig->maze = maze;
    rig->world = world_create(maze);
    rig->state = rig->world->state;
    sim_setup_t setup = {.seed = (int32_t)plan.seed,
                         .level = max_i32(plan.level, 1),
                         .heroes = max_i32(plan.heroes, 1),
                         .pellet_side = ANY_SIDE};
    rig->map = sim_map_of_maze(maze);
    SWARM_RULES.start(&rig->map, rig->world, &rig->sim,
                      &(level_start_t){setup, dots_of_maze(maze), plan.ghosts});
    return rig;
}

swarm_rig_t *swarm_rig_create(swarm_plan_t plan)
{
    maze_request_t order = {plan.seed, max_i32(plan.level, 1),
                            .side = max_i32(plan.side, LABYRINTH_SIDE_MIN)};
    error_text_t error;
    return swarm_rig_on(SWARM_RULES.make_maze(NULL, &order, &error), plan);
}

void swarm_rig_destroy(swarm_rig_t *rig)
{
    world_destroy(rig->world);
    maze_destroy(rig->maze);
    free(rig);
}

sim_input_t swarm_rig_stand(bool skip_hits)
{
    sim_input_t input = {.skip_hits = skip_hits};
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        input.sticks[actor] = DIR_NONE;
    }
    return input;
}

sim_input_t swarm_rig_wander(const swarm_rig_t *rig, bool skip_hits)
{
    sim_input_t input = swarm_rig_stand(skip_hits);
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        uint64_t chance = hash_of((uint64_t)rig->sim.setup.seed, rig->sim.frame / 20, hero);
        input.sticks[hero] = (dir_t)hash_below(chance, DIRS);
    }
    return input;
}

void swarm_rig_step(swarm_rig_t *rig, sim_input_t input)
{
    for (int32_t hero = 0; hero < rig->sim.setup.heroes; hero++) {
        if (rig->sim.heroes[hero].dead) {
            SWARM_RULES.return_hero(&rig->map, rig->world, &rig->sim, hero);
        }
    }
    rig->events.count = 0;
    SWARM_RULES.step(&rig->map, rig->world, &rig->sim, &input, &rig->events);
}

uint64_t swarm_rig_hash(const swarm_rig_t *rig)
{
    int32_t numbers[sizeof rig->sim / sizeof(int32_t)];
    memcpy(numbers, &rig->sim, sizeof numbers);
    uint64_t hash = hash_bytes(0, rig->world->state, rig->world->rules->state_size);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        hash = hash_add(hash, numbers[i]);
    }
    return hash;
}

int32_t swarm_rig_count(const swarm_rig_t *rig, figure_kind_t kind)
{
    throng_t throng;
    SWARM_RULES.capture(rig->world, &rig->sim, &throng);
    int32_t count = 0;
    for (int32_t i = 0; i < throng.count; i++) {
        count += throng.figures[i].kind == kind;
    }
    return count;
}

int32_t swarm_rig_events(const swarm_rig_t *rig, event_kind_t kind)
{
    int32_t count = 0;
    for (int32_t i = 0; i < rig->events.count; i++) {
        count += rig->events.items[i].kind == (int32_t)kind;
    }
    return count;
}
