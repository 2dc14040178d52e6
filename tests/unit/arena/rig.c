#include "tests/unit/arena/rig.h"

#include "base/alloc.h"
#include "sim/arena/heroes.h"

#include <stdio.h>
#include <stdlib.h>

enum { STICK_FRAMES = 40, RETURN_EVERY_FRAMES = 120 };

arena_rig_t *rig_create(maze_t *chosen, rig_options_t options)
{
    error_text_t error;
    maze_request_t order = {.seed = (uint64_t)options.seed};
    maze_t *maze = ARENA_RULES.make_maze(chosen, &order, &error);
    if (!maze || !ARENA_RULES.check_maze(maze, &error)) {
        fprintf(stderr, "no arena: %s\n", error.text);
        abort();
    }
    maze_destroy(chosen);
    return rig_create_in(maze, options);
}

arena_rig_t *rig_create_in(maze_t *maze, rig_options_t options)
{
    arena_rig_t *rig = alloc_zeroed(1, sizeof *rig);
    rig->maze = maze;
    rig->world = world_create(maze);
    rig->arena = rig->world->state;
    sim_setup_t setup = {.seed = options.seed,
                         .level = max_i32(options.level, 1),
                         .heroes = max_i32(options.heroes, 1)};
    rig->map = sim_map_of_maze(maze);
    ARENA_RULES.start(&rig->map, rig->world, &rig->sim,
                      &(level_start_t){setup, dots_of_maze(maze), options.ghosts});
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        rig->input.sticks[actor] = DIR_NONE;
    }
    return rig;
}

void rig_destroy(arena_rig_t *rig)
{
    world_destroy(rig->world);
    maze_destroy(rig->maze);
    free(rig);
}

navmesh_t *rig_mesh(const arena_rig_t *rig)
{
    nav_cache_t *nav = rig->world->cache;
    nav_cache_follow(nav, &rig->sim);
    return nav->mesh;
}

void rig_put_hero(arena_rig_t *rig, int32_t hero, vec_t place)
{
    rig->arena->heroes[hero] = place;
    rig->sim.heroes[hero].at = pixel_of_place(place);
}

void rig_put_ghost(arena_rig_t *rig, int32_t ghost, tile_t tile)
{
    rig->arena->crowd.agents[ghost] =
        (agent_t){.position = ground_centre(tile), .shunned = CROWD_NOBODY};
    rig->arena->ais[ghost] = (ghost_ai_t){.life = LIFE_HUNTING};
}

void rig_run(arena_rig_t *rig, int32_t frames)
{
    for (int32_t frame = 0; frame < frames; frame++) {
        events_t events = {.count = 0};
        ARENA_RULES.step(&rig->map, rig->world, &rig->sim, &rig->input, &events);
        for (int32_t i = 0; i < events.count; i++) {
            rig->events[events.items[i].kind]++;
        }
    }
}

void rig_roam(arena_rig_t *rig, int32_t frames)
{
    sim_t *sim = &rig->sim;
    for (int32_t frame = 0; frame < frames; frame++) {
        for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
            uint64_t draw = hash_of((uint64_t)sim->setup.seed, hero, sim->frame / STICK_FRAMES);
            rig->input.sticks[hero] = (dir_t)hash_below(draw, STICKS);
            if (sim->heroes[hero].dead && sim->frame % RETURN_EVERY_FRAMES == 0) {
                ARENA_RULES.return_hero(&rig->map, rig->world, sim, hero);
            }
        }
        rig_run(rig, 1);
        if (rig->after_frame) {
            rig->after_frame(rig->arena);
        }
    }
}

uint64_t rig_hash(const arena_rig_t *rig)
{
    uint64_t hash = hash_of(hash_bytes(0, rig->world->state, rig->world->rules->state_size),
                            rig->sim.dots_left, rig->sim.doors.shut);
    for (int32_t hero = 0; hero < rig->sim.setup.heroes; hero++) {
        hash = hash_of(hash, rig->sim.heroes[hero].dead, rig->sim.heroes[hero].dir);
    }
    return hash;
}

enum { ROOM_SIDE = 11, CORRIDOR_TILES = 20, HALL_WIDTH = 2 * ROOM_SIDE + CORRIDOR_TILES };

/* The heroes are walled in below it, out of sight. */
static maze_t *corridor_maze(int32_t width)
{
    maze_t *maze = maze_create(HALL_WIDTH, ROOM_SIDE + 2);
    maze->terrain = TERRAIN_OPEN;
    maze->sealed = 1;
    maze->ghosts = GHOSTS_MAX;
    const int32_t top = (ROOM_SIDE - width) / 2;
    for (int32_t i = 0; i < HALL_WIDTH * ROOM_SIDE; i++) {
        int32_t x = i % HALL_WIDTH, y = i / HALL_WIDTH;
        bool open = x < ROOM_SIDE || x >= HALL_WIDTH - ROOM_SIDE || (y >= top && y < top + width);
        maze->tiles[i] = open ? TILE_FLOOR : TILE_WALL;
    }
    const tile_t cell = {0, ROOM_SIDE + 1};
    maze->tiles[maze_index(maze, cell)] = TILE_DOT;
    for (int32_t i = 0; i < HEROES_MAX; i++) {
        maze->team_starts[i] = tile_centre(cell);
        maze->homes[i] = tile_centre((tile_t){i, 0});
    }
    return maze;
}

int32_t rig_pass_in_corridor(int32_t ghosts_each, int32_t width, int32_t frame_limit)
{
    arena_rig_t *rig = rig_create_in(corridor_maze(width), (rig_options_t){.ghosts = 1});
    crowd_t *crowd = &rig->arena->crowd;
    crowd->agent_count = 2 * ghosts_each;
    for (int32_t ghost = 0; ghost < crowd->agent_count; ghost++) {
        tile_t west = {1 + ghost / 2 / 7, 2 + ghost / 2 % 7},
               east = {HALL_WIDTH - 1 - west.x, west.y};
        rig_put_ghost(rig, ghost, ghost % 2 ? east : west);
        rig->arena->ais[ghost].action = AI_PATROL;
        rig->arena->ais[ghost].goal_ends = frame_limit;
        agent_set_goal(&crowd->agents[ghost], ground_centre(ghost % 2 ? west : east));
    }
    bool passed[ARENA_AGENTS_MAX] = {false};
    int32_t frames = 0;
    for (int32_t left = crowd->agent_count; left > 0 && frames < frame_limit; frames++) {
        rig_run(rig, 1);
        for (int32_t ghost = 0; ghost < crowd->agent_count; ghost++) {
            int32_t x = ground_tile(crowd->agents[ghost].position).x;
            bool there = ghost % 2 ? x < ROOM_SIDE : x >= HALL_WIDTH - ROOM_SIDE;
            left -= there && !passed[ghost];
            passed[ghost] |= there;
        }
    }
    rig_destroy(rig);
    return frames;
}

/* Going round dear ground may lead away from the goal, and going through it may cost more than a
 * search expects. Either is progress, so a ghost has to stall by both measures. */
enum { BY_COST, BY_LENGTH, MEASURES };

typedef struct {
    nav_cache_t *now, *earlier;
    bool changed;
} measure_t;

typedef struct {
    stall_record_t stalls[MEASURES];
    vec_t spot;
    int32_t there_since;
} arena_watch_t;

static void follow(nav_cache_t *nav, const sim_t *sim, int32_t measure)
{
    nav_cache_follow(nav, measure == BY_COST ? sim : &(sim_t){.doors = sim->doors});
}

static void watch_ghost(const arena_rig_t *rig, int32_t ghost, arena_watch_t *watch,
                        const measure_t *measures, arena_verdict_t *verdict)
{
    const agent_t *agent = &rig->arena->crowd.agents[ghost];
    int32_t frame = rig->sim.frame, stall = INT32_MAX;
    verdict->in_walls += is_in_wall(measures->now->mesh, agent->position);
    if (watch->there_since == 0 || agent->status == AGENT_IDLE ||
        vec_within(agent->position, agent->goal, FIXED_ONE)) {
        *watch = (arena_watch_t){{{.since = frame}, {.since = frame}}, agent->position, frame};
        return;
    }
    for (int32_t i = 0; i < MEASURES; i++) {
        navmesh_t *earlier = measures[i].changed ? measures[i].earlier->mesh : NULL;
        stall = min_i32(
            stall, judge_stall(&watch->stalls[i], agent, frame, measures[i].now->mesh, earlier));
    }
    verdict->longest_stall = max_i32(verdict->longest_stall, stall);
    verdict->longest_stand = max_i32(verdict->longest_stand, frame - watch->there_since);
    if (!vec_within(agent->position, watch->spot, FIXED_ONE / 2)) {
        watch->spot = agent->position;
        watch->there_since = frame;
    }
}

static void roam_and_measure(arena_rig_t *rig, measure_t *measures)
{
    for (int32_t i = 0; i < MEASURES; i++) {
        follow(measures[i].earlier, &rig->sim, i);
    }
    rig_roam(rig, 1);
    for (int32_t i = 0; i < MEASURES; i++) {
        follow(measures[i].now, &rig->sim, i);
        measures[i].changed = navmesh_ground(measures[i].now->mesh)->stamp !=
                              navmesh_ground(measures[i].earlier->mesh)->stamp;
    }
}

arena_verdict_t rig_judge(arena_rig_t *rig, int32_t frames)
{
    measure_t measures[MEASURES];
    for (int32_t i = 0; i < MEASURES; i++) {
        measures[i] = (measure_t){nav_cache_create(rig->maze), nav_cache_create(rig->maze), false};
    }
    const ground_t *ground = navmesh_ground(measures->now->mesh);
    arena_watch_t watches[ARENA_AGENTS_MAX] = {0};
    arena_verdict_t verdict = {0};
    for (int32_t frame = 0; frame < frames; frame++) {
        roam_and_measure(rig, measures);
        bool looks = measures[BY_COST].changed || frame % JUDGE_EVERY_FRAMES == 0;
        for (int32_t ghost = 0; looks && ghost < rig->arena->crowd.agent_count; ghost++) {
            watch_ghost(rig, ghost, &watches[ghost], measures, &verdict);
        }
        for (int32_t hero = 0; hero < rig->sim.setup.heroes; hero++) {
            vec_t at = rig->arena->heroes[hero];
            verdict.in_walls += !rig->sim.heroes[hero].dead &&
                                ground_sweep(ground, at, at, HERO_HALF_SIDE) == GROUND_WALL;
        }
    }
    for (int32_t i = 0; i < MEASURES; i++) {
        nav_cache_destroy(measures[i].now);
        nav_cache_destroy(measures[i].earlier);
    }
    return verdict;
}
