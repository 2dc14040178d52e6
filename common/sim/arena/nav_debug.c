#include "sim/arena/nav_debug.h"

#include "sim/arena/ai.h"

enum {
    ARROW_FRAMES = 20,
    SMALL_GHOSTS_TOLD = 6, /* in full. More words and paths than this hide the game */
    ARROWS_MAX = 120,
};

static pixel_t edge_pixel(vec_t place)
{
    return (pixel_t){place.x / FIXED_PIXEL, place.y / FIXED_PIXEL};
}

static void add_arrow(nav_debug_t *nav_debug, nav_debug_mark_kind_t kind, int32_t owner, vec_t at,
                      vec_t step)
{
    nav_debug_add(nav_debug, kind, owner, pixel_of_place(at),
                  pixel_of_place(vec_add(at, vec_scale(step, ARROW_FRAMES, 1))));
}

static void tell_in_full(const arena_t *arena, int32_t ghost, int32_t owner, nav_debug_t *nav_debug)
{
    const agent_t *agent = &arena->crowd.agents[ghost];
    pixel_t from = pixel_of_place(agent->position), goal = pixel_of_place(agent->goal);
    nav_debug_add_word(nav_debug, owner, from, DOING_NAMES[arena->minds[ghost].doing]);
    add_arrow(nav_debug, NAV_DEBUG_WISH, owner, agent->position, agent->heading);
    add_arrow(nav_debug, NAV_DEBUG_VELOCITY, owner, agent->position, agent->velocity);
    for (int32_t i = 0; i < agent->corner_count; i++) {
        nav_debug_add(nav_debug, NAV_DEBUG_PATH, owner, from, pixel_of_place(agent->corners[i]));
        from = pixel_of_place(agent->corners[i]);
    }
    if (agent->status == AGENT_WALKING) {
        nav_debug_add(nav_debug, NAV_DEBUG_GOAL, owner, goal, goal);
    }
}

static bool is_shown(const nav_debug_t *nav_debug, vec_t place)
{
    tile_t tile = ground_tile(place);
    return tile.x >= nav_debug->corner.x && tile.x < nav_debug->corner.x + NAV_DEBUG_WIDTH &&
           tile.y >= nav_debug->corner.y && tile.y < nav_debug->corner.y + NAV_DEBUG_HEIGHT;
}

/* The first few in the list are told in full, so that the choice does not flicker. */
static void add_small_ghosts(const world_t *world, nav_debug_t *nav_debug)
{
    const arena_t *arena = world->state;
    int32_t shown = 0;
    for (int32_t i = world->maze->ghosts; i < arena->crowd.agent_count && shown < ARROWS_MAX; i++) {
        const agent_t *agent = &arena->crowd.agents[i];
        if (arena->minds[i].life == LIFE_EMERGING || !is_shown(nav_debug, agent->position)) {
            continue;
        }
        if (shown++ < SMALL_GHOSTS_TOLD) {
            tell_in_full(arena, i, NAV_DEBUG_ANYONE, nav_debug);
        } else {
            add_arrow(nav_debug, NAV_DEBUG_VELOCITY, NAV_DEBUG_ANYONE, agent->position,
                      agent->velocity);
        }
    }
}

static void add_costs(const nav_cache_t *floor, nav_debug_t *nav_debug)
{
    for (int32_t i = 0; i < floor->pellet_count; i++) {
        if (floor->guarded_pellets >> i & 1) {
            bounds_t box = bounds_around(ground_centre(floor->pellets[i]),
                                         PELLET_GUARD_TILES * FIXED_ONE + FIXED_ONE / 2);
            nav_debug_add(nav_debug, NAV_DEBUG_COST, NAV_DEBUG_ANYONE, edge_pixel(box.low),
                          edge_pixel(box.high));
        }
    }
}

/* The polygons come last, since on rough ground they alone could fill the sketch. */
void arena_explain(const world_t *world, const sim_t *sim, nav_debug_t *nav_debug)
{
    if (sim->frame == 0 && maze_is_larger_than_a_board(world->maze)) {
        return; /* its mesh is being built, and must not be hurried */
    }
    nav_cache_t *floor = world->cache;
    floor_follow(floor, sim);
    for (int32_t ghost = 0; ghost < world->maze->ghosts; ghost++) {
        tell_in_full(world->state, ghost, ghost, nav_debug);
    }
    add_small_ghosts(world, nav_debug);
    add_costs(floor, nav_debug);
    bounds_t area = {ground_centre(nav_debug->corner),
                     ground_centre((tile_t){nav_debug->corner.x + NAV_DEBUG_WIDTH - 1,
                                            nav_debug->corner.y + NAV_DEBUG_HEIGHT - 1})};
    bounds_t boxes[NAV_DEBUG_MARKS_MAX];
    int32_t count = navmesh_polygons_in(floor->mesh, area, boxes, NAV_DEBUG_MARKS_MAX);
    for (int32_t i = 0; i < count; i++) {
        nav_debug_add(nav_debug, NAV_DEBUG_POLYGON, NAV_DEBUG_ANYONE, edge_pixel(boxes[i].low),
                      edge_pixel(boxes[i].high));
    }
}
