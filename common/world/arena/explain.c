#include "world/arena/explain.h"

#include "world/arena/minds.h"

enum {
    ARROW_FRAMES = 20,
    SMALL_GHOSTS_TOLD = 6, /* in full. More words and paths than this hide the game */
    ARROWS_MAX = 120,
};

static pixel_t edge_pixel(vec_t place)
{
    return (pixel_t){place.x / FIXED_PIXEL, place.y / FIXED_PIXEL};
}

static void add_arrow(sketch_t *sketch, sketch_mark_kind_t kind, int32_t owner, vec_t at,
                      vec_t step)
{
    sketch_add(sketch, kind, owner, pixel_of_place(at),
               pixel_of_place(vec_add(at, vec_scale(step, ARROW_FRAMES, 1))));
}

static void tell_in_full(const arena_t *arena, int32_t ghost, int32_t owner, sketch_t *sketch)
{
    const agent_t *agent = &arena->crowd.agents[ghost];
    pixel_t from = pixel_of_place(agent->position), goal = pixel_of_place(agent->goal);
    sketch_add_word(sketch, owner, from, DOING_NAMES[arena->minds[ghost].doing]);
    add_arrow(sketch, SKETCH_WISH, owner, agent->position, agent->heading);
    add_arrow(sketch, SKETCH_VELOCITY, owner, agent->position, agent->velocity);
    for (int32_t i = 0; i < agent->corner_count; i++) {
        sketch_add(sketch, SKETCH_PATH, owner, from, pixel_of_place(agent->corners[i]));
        from = pixel_of_place(agent->corners[i]);
    }
    if (agent->status == AGENT_WALKING) {
        sketch_add(sketch, SKETCH_GOAL, owner, goal, goal);
    }
}

static bool is_shown(const sketch_t *sketch, vec_t place)
{
    tile_t tile = ground_tile(place);
    return tile.x >= sketch->corner.x && tile.x < sketch->corner.x + SKETCH_WIDTH &&
           tile.y >= sketch->corner.y && tile.y < sketch->corner.y + SKETCH_HEIGHT;
}

/* The first few in the list are told in full, so that the choice does not flicker. */
static void add_small_ghosts(const world_t *world, sketch_t *sketch)
{
    const arena_t *arena = world->state;
    int32_t shown = 0;
    for (int32_t i = world->maze->ghosts; i < arena->crowd.agent_count && shown < ARROWS_MAX; i++) {
        const agent_t *agent = &arena->crowd.agents[i];
        if (arena->minds[i].life == LIFE_EMERGING || !is_shown(sketch, agent->position)) {
            continue;
        }
        if (shown++ < SMALL_GHOSTS_TOLD) {
            tell_in_full(arena, i, SKETCH_ANYONE, sketch);
        } else {
            add_arrow(sketch, SKETCH_VELOCITY, SKETCH_ANYONE, agent->position, agent->velocity);
        }
    }
}

static void add_costs(const floor_t *floor, sketch_t *sketch)
{
    for (int32_t i = 0; i < floor->pellet_count; i++) {
        if (floor->guarded_pellets >> i & 1) {
            bounds_t box = bounds_around(ground_centre(floor->pellets[i]),
                                         PELLET_GUARD_TILES * FIXED_ONE + FIXED_ONE / 2);
            sketch_add(sketch, SKETCH_COST, SKETCH_ANYONE, edge_pixel(box.low),
                       edge_pixel(box.high));
        }
    }
}

/* The polygons come last, since on rough ground they alone could fill the sketch. */
void arena_explain(const world_t *world, const sim_t *sim, sketch_t *sketch)
{
    if (sim->frame == 0 && maze_is_larger_than_a_board(world->maze)) {
        return; /* its mesh is being built, and must not be hurried */
    }
    floor_t *floor = world->cache;
    floor_follow(floor, sim);
    for (int32_t ghost = 0; ghost < world->maze->ghosts; ghost++) {
        tell_in_full(world->state, ghost, ghost, sketch);
    }
    add_small_ghosts(world, sketch);
    add_costs(floor, sketch);
    bounds_t area = {ground_centre(sketch->corner),
                     ground_centre((tile_t){sketch->corner.x + SKETCH_WIDTH - 1,
                                            sketch->corner.y + SKETCH_HEIGHT - 1})};
    bounds_t boxes[SKETCH_MARKS_MAX];
    int32_t count = navmesh_polygons_in(floor->mesh, area, boxes, SKETCH_MARKS_MAX);
    for (int32_t i = 0; i < count; i++) {
        sketch_add(sketch, SKETCH_POLYGON, SKETCH_ANYONE, edge_pixel(boxes[i].low),
                   edge_pixel(boxes[i].high));
    }
}
