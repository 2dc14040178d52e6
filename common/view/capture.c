#include "view/capture.h"

#include "sim/board/brain.h"
#include "sim/board/ghost.h"
#include "sim/board/house.h"
#include "sim/board/hunter.h"
#include "sim/board/luring.h"

#include <assert.h>
#include <string.h>

static_assert((int)MIND_SHY_RADIUS_TILES == (int)CLYDE_SHY_TILES, "the circle drawn is his own");

static void lures_capture(const sim_map_t *map, const turn_t *turn, lures_t *lures)
{
    *lures = turn->sim.lures;
    for (lure_t *lure = lures->items; lure < lures->items + LURES_AT_ONCE; lure++) {
        if (phase_ends_turn(turn->phase) || turn->frame >= lure_end(lure)) {
            lure->stage = LURE_GONE;
        } else if (lure->stage == LURE_PENDING) {
            lure->ghost = luring_nearest_ghost(map, &turn->sim, lure->tile);
        }
    }
}

void view_capture(const sim_map_t *map, const turn_t *turn, view_t *view)
{
    const sim_t *sim = &turn->sim;
    view->turn = turn->number;
    view->frame = turn->frame;
    view->round = turn->round;
    view->level = sim->setup.level;
    view->phase = turn->phase;
    view->phase_start = turn->phase_start;
    view->phase_end = turn->phase_end;
    view->clock_end = turn->clock_end;
    view->spare_lives = turn->spare_lives;
    view->fruit = sim->fruit_frames > 0 ? sim_level(sim)->fruit : FRUIT_NONE;
    view->flash = sim->flash;
    view->heroes = sim->setup.heroes;
    view->ghosts = map->maze->ghosts;
    memcpy(view->pellet_seats, turn->pellet_seats, sizeof view->pellet_seats);
    memcpy(view->scores, turn->scores, sizeof view->scores);
    memcpy(view->deaths, turn->deaths, sizeof view->deaths);
    view->shut_doors = sim->doors.shut;
    view->closing_doors = sim->doors.closing;
    turn_actors(map, turn, view->actors);
    lures_capture(map, turn, &view->lures);
    view->goal = sim->goal;
    /* Most mazes use a quarter of the words, and a server does this for every frame. */
    size_t used = (size_t)(dot_index_count(map->maze) + 31) / 32 * sizeof *sim->dots.words;
    memcpy(&view->dots, &sim->dots, used);
    memset((char *)&view->dots + used, 0, sizeof view->dots - used);
}

static aim_t aim_of(const sim_t *sim, const ghost_context_t *context)
{
    const ghost_t *ghost = &sim->ghosts[context->ghost];
    if (ghost->state != GHOST_OUTSIDE) {
        return ghost_is_eaten(ghost)           ? AIM_HOME
               : ghost->state == GHOST_WAITING ? AIM_WAITING
                                               : AIM_LEAVING;
    }
    return sim_is_steered(sim, context->ghost) ? AIM_STEERED
           : ghost->blue                       ? AIM_FLEEING
           : sim->setup.brain == BRAIN_RANDOM  ? AIM_WANDERING
           : brain_hunts(context)              ? AIM_CHASE
                                               : AIM_SCATTER;
}

/* The first exit is settled already. The route ends at the target, or where it starts to repeat. */
static void trace_route(const sim_map_t *map, const ghost_t *ghost, int32_t index, mind_t *mind)
{
    int32_t seen[MIND_ROUTE_MAX] = {0};
    tile_t tile = ghost->ahead;
    dir_t dir = ghost_next_exit(map, ghost);
    while (mind->route_length < MIND_ROUTE_MAX && !tile_equal(tile, mind->target) &&
           walk_exits(&map->walk, tile) & dir_bit(dir)) {
        int32_t cell = walk_cell(&map->walk, tile);
        for (int32_t i = 0; i < mind->route_length; i++) {
            if (seen[i] == cell * DIRS + (int32_t)dir) {
                return;
            }
        }
        seen[mind->route_length] = cell * DIRS + (int32_t)dir;
        mind->route[mind->route_length++] = dir;
        tile = walk_tile(&map->walk, walk_next(&map->walk, cell, dir));
        if (mind->is_lured) {
            dir = luring_exit(map, tile, dir, mind->target);
        } else if (mind->aim == AIM_HOME) {
            dir = brain_homing_exit(map, index, tile, dir);
        } else {
            dir = brain_hunting_exit(map, tile, dir, mind->target);
        }
    }
}

static void capture_hunter(const sim_map_t *map, const sim_t *sim, int32_t index, mind_t *mind)
{
    static const aim_t aims[TASKS] = {
        [TASK_NONE] = AIM_LEAVING,      [TASK_PATROL] = AIM_PATROL, [TASK_CHASE] = AIM_PURSUE,
        [TASK_FLANK] = AIM_FLANK,       [TASK_SEARCH] = AIM_SEARCH, [TASK_SWEEP] = AIM_SWEEP,
        [TASK_KEEP_OFF] = AIM_KEEP_OFF, [TASK_FLEE] = AIM_ESCAPE,   [TASK_RECOVER] = AIM_RECOVER,
    };
    const ghost_t *ghost = &sim->ghosts[index];
    const hunter_t *hunter = &sim->hunters[index];
    mind->aim = aims[hunter->task];
    mind->target = hunter->goal;
    mind->prey = hunter->seen;
    mind->memory_frames = hunter->memory_frames;
    if (ghost->must_reverse || ghost->asked != ASKED_NOTHING) {
        return; /* its route is about to be dropped */
    }
    int32_t tolls[WALK_ROUTE_MAX];
    mind->route_length = min_i32(hunter_route_tolls(map, sim, index, tolls), MIND_ROUTE_MAX);
    mind->toll_count = mind->route_length;
    for (int32_t i = 0; i < mind->route_length; i++) {
        mind->route[i] = walk_route_step(&hunter->route, i);
        mind->tolls[i] = tolls[i];
    }
}

static void capture_mind(const sim_map_t *shared, const sim_t *sim, int32_t index, mind_t *mind)
{
    const ghost_t *ghost = &sim->ghosts[index];
    sim_map_t now = sim_map_with_doors(shared, ghost->state == GHOST_EYES ? 0 : sim->doors.shut);
    const sim_map_t *map = &now;
    ghost_context_t context = brain_context(sim, index);
    mind->aim = aim_of(sim, &context);
    mind->from = context.from;
    mind->prey = context.prey;
    mind->house_dots = sim->shared_count_on ? sim->shared_count : ghost->house_dots;
    mind->house_limit = house_dot_limit(map, sim, index);
    mind->target = mind->aim == AIM_HOME ? pixel_tile(sim_map_way_home(map, index))
                                         : brain_target(map->maze, &context);
    const lure_t *lure = lures_followed_by(&sim->lures, index);
    if (lure) {
        mind->is_lured = true;
        mind->aim = AIM_CHASE;
        mind->target = luring_target(sim, lure);
        trace_route(map, ghost, index, mind);
    } else if (hunter_is_active(sim, index)) {
        capture_hunter(map, sim, index, mind);
    } else if (mind->aim == AIM_SCATTER || mind->aim == AIM_CHASE || ghost->state == GHOST_EYES) {
        trace_route(map, ghost, index, mind);
    }
}

int32_t minds_mode_frames(const sim_t *sim)
{
    bool timed = sim->setup.brain == BRAIN_ARCADE && sim->mode_phase < MODE_PHASES;
    return timed ? sim_level(sim)->phase_frames[sim->mode_phase] - sim->mode_frames : 0;
}

void minds_capture(const sim_map_t *map, const turn_t *turn, minds_t *minds)
{
    const sim_t *sim = &turn->sim;
    const level_t *level = sim_level(sim);
    *minds = (minds_t){
        .turn = turn->number,
        .frame = turn->frame,
        .chasing = sim_is_chasing(sim),
        .mode_frames = minds_mode_frames(sim),
        .fright_frames = (sim->fright_beats + 1) / BEATS_PER_FRAME,
        .elroy = sim->elroy,
        .idle_frames = level->idle_seconds * FRAMES_PER_SECOND - sim->idle_frames,
        .shared_count = sim->shared_count_on,
        .ghosts = map->maze->ghosts,
        .hunters = sim->setup.brain == BRAIN_HUNTER,
    };
    for (int32_t index = 0; index < minds->ghosts; index++) {
        capture_mind(map, sim, index, &minds->minds[index]);
    }
    if (minds->ghosts > INKY) {
        ghost_context_t inky = brain_context(sim, INKY);
        minds->inky_pivot = brain_tile_ahead_of_prey(&inky, 2);
    }
}
