#include "sim/arena/arena.h"

#include "sim/arena/ai.h"
#include "sim/arena/ghosts.h"
#include "sim/arena/heroes.h"
#include "sim/arena/layout.h"
#include "sim/team.h"

enum {
    ROUTE_WORK = 400,         /* polygons a frame */
    TIME_MAX = INT32_MAX / 2, /* far past the end of any turn, and far from overflow */
    WAVES_MAX = 100,
    GOAL_PERCENT = 65,     /* of the dots, for a lone hero */
    GOAL_PERCENT_EACH = 5, /* more for each other */
};

_Static_assert(sizeof(arena_t) <= WORLD_STATE_NUMBERS_MAX * sizeof(int32_t), "it is sent whole");
_Static_assert((int)ARENA_AGENTS_MAX <= CROWD_AGENTS_MAX && (int)LANES_MAX <= CROWD_BLOCKERS_MAX,
               "the crowd holds them all");

static arena_context_t context_of(world_t *world, sim_t *sim, events_t *events)
{
    nav_cache_t *nav = world->cache;
    nav_cache_follow(nav, sim);
    return (arena_context_t){world->state, sim, world->maze, nav, navmesh_ground(nav->mesh),
                             events};
}

static void place_blockers(const arena_context_t *play)
{
    crowd_t *crowd = &play->arena->crowd;
    crowd->blocker_count = play->nav->lanes.count;
    for (int32_t i = 0; i < crowd->blocker_count; i++) {
        crowd->blockers[i] = lane_blocker(&play->nav->lanes, i, play->sim->frame);
    }
}

/* It leaves the mesh alone, to be built during the countdown. */
static void start(const sim_map_t *map, world_t *world, sim_t *sim, const level_start_t *level)
{
    team_start(map->maze, world, sim, level);
    team_set_goal(sim, GOAL_PERCENT + GOAL_PERCENT_EACH * (sim->setup.heroes - 1));
    arena_context_t play = {
        .arena = world->state, .sim = sim, .maze = world->maze, .nav = world->cache};
    play.arena->asked = clamp_i32(level->small_ghosts, 0, ARENA_GHOSTS_MAX);
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        play.arena->heroes[hero] = place_of_spot(sim->heroes[hero].at);
    }
    place_blockers(&play);
    ghosts_start(&play);
}

static void prepare(const world_t *world, const sim_t *sim, int32_t frames)
{
    nav_cache_prepare(world->cache, sim, frames);
}

static void return_hero(const sim_map_t *map, world_t *world, sim_t *sim, int32_t hero)
{
    team_return_hero(map->maze, sim, hero);
    arena_context_t play = context_of(world, sim, NULL);
    play.arena->heroes[hero] = place_of_spot(sim->heroes[hero].at);
    ghosts_make_room(&play, hero);
}

static bool overlaps(vec_t centre, int32_t half_side, tile_t tile)
{
    vec_t off = vec_sub(centre, ground_centre(tile));
    return max_i32(abs(off.x), abs(off.y)) < half_side + FIXED_ONE / 2;
}

static bool is_occupied(const arena_context_t *play, tile_t tile)
{
    const arena_t *arena = play->arena;
    bool occupied = false;
    for (int32_t hero = 0; hero < play->sim->setup.heroes; hero++) {
        occupied |=
            !play->sim->heroes[hero].dead && overlaps(arena->heroes[hero], HERO_HALF_SIDE, tile);
    }
    for (int32_t ghost = 0; ghost < arena->crowd.agent_count && !occupied; ghost++) {
        occupied = overlaps(arena->crowd.agents[ghost].position, GHOST_RADIUS, tile);
    }
    return occupied;
}

static int32_t switches_under(const arena_context_t *play, int32_t hero)
{
    int32_t found = 0;
    for (int32_t i = 0; i < play->maze->door_count && !play->sim->heroes[hero].dead; i++) {
        const door_t *door = &play->maze->doors[i];
        found |= (door_has_switch(door) && vec_within(play->arena->heroes[hero],
                                                      ground_centre(door->switch_tile), HERO_REACH))
                 << i;
    }
    return found;
}

static int32_t doors_needed(const arena_context_t *play, int32_t trodden)
{
    const nav_cache_t *nav = play->nav;
    const sim_t *sim = play->sim;
    int32_t needed = 0;
    for (int32_t hero = 0; hero < sim->setup.heroes && nav->ways_back; hero++) {
        pixel_t at = sim->heroes[hero].dead ? play->maze->team_starts[hero] : sim->heroes[hero].at;
        needed |= door_zones_needed(&nav->zones, nav->ways_back, &sim->doors, trodden, at);
    }
    return needed;
}

static void work_doors(const arena_context_t *play)
{
    sim_t *sim = play->sim;
    int32_t trodden = 0, occupied = 0;
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        int32_t under = switches_under(play, hero);
        if (under & ~sim->doors.trodden & ~trodden) {
            events_add(play->events, EVENT_SWITCH, hero, 0);
        }
        trodden |= under;
    }
    /* Only a door that would shut now is worth searching the crowd for. */
    doors_t unhindered = sim->doors;
    doors_advance(play->maze, &unhindered, sim->frame, 0, trodden);
    int32_t shutting = unhindered.shut & ~sim->doors.shut;
    for (int32_t i = 0; i < play->maze->door_count; i++) {
        occupied |= (shutting >> i & 1 && is_occupied(play, play->maze->doors[i].tile)) << i;
    }
    occupied |= shutting ? doors_needed(play, trodden) : 0;
    doors_advance(play->maze, &sim->doors, sim->frame, occupied, trodden);
}

static void step(const sim_map_t *map, world_t *world, sim_t *sim, const sim_input_t *input,
                 events_t *events)
{
    (void)map;
    sim->frame++;
    arena_context_t play = context_of(world, sim, events);
    ghosts_direct(&play);
    crowd_step(&play.arena->crowd, play.nav->mesh, ROUTE_WORK);
    place_blockers(&play);
    for (int32_t place = 0; place < sim->setup.heroes; place++) {
        int32_t hero = sim_hero_in_order(sim, place);
        if (sim->heroes[hero].dead) {
            continue;
        }
        hero_move(&play, hero, input->sticks[hero]);
        if (hero_eat(&play, hero)) {
            ghosts_frighten(&play);
        }
        if (!input->skip_hits) {
            ghosts_meet(&play, hero);
        }
    }
    work_doors(&play);
    team_count_down(sim);
}

static bool ai_is_sound(const ghost_ai_t *ai, const ground_t *ground)
{
    return is_up_to(ai->life, LIVES - 1) && is_up_to(ai->action, AI_ACTIONS - 1) &&
           is_up_to(ai->life_ends, TIME_MAX) && is_up_to(ai->goal_ends, TIME_MAX) &&
           is_up_to(ai->rest_ends, TIME_MAX) && is_up_to(ai->memory_ends, TIME_MAX) &&
           is_up_to(ai->chased_frames, LEADER_STAMINA_FRAMES) &&
           ground_contains(ground, ground_tile(ai->last_seen)) &&
           ground_contains(ground, ground_tile(ai->anchor));
}

static bool is_sound(const world_t *world, const sim_t *sim)
{
    const arena_t *arena = world->state;
    const nav_cache_t *nav = world->cache;
    const ground_t *ground = navmesh_ground(nav->mesh);
    int32_t ghosts = arena->crowd.agent_count;
    bool sound = is_up_to(arena->asked, ARENA_GHOSTS_MAX) && is_up_to(arena->wave, WAVES_MAX) &&
                 is_up_to(sim->frame, TIME_MAX / 2) && crowd_is_sound(&arena->crowd, ground) &&
                 is_up_to(ghosts - world->maze->ghosts, ARENA_GHOSTS_MAX) &&
                 arena->crowd.blocker_count == nav->lanes.count;
    for (int32_t hero = 0; sound && hero < sim->setup.heroes; hero++) {
        vec_t at = arena->heroes[hero];
        sound = maze_is_open(world->maze, ground_tile(at)) &&
                pixel_equal(sim->heroes[hero].at, pixel_of_place(at)) &&
                is_up_to(sim->heroes[hero].dir, DIRS - 1);
    }
    for (int32_t ghost = 0; sound && ghost < ghosts; ghost++) {
        sound = ai_is_sound(&arena->ais[ghost], ground);
    }
    return sound;
}

static figure_kind_t kind_of(const ghost_ai_t *ai)
{
    static const figure_kind_t kinds[LIVES] = {
        [LIFE_EMERGING] = FIGURE_EMERGING,
        [LIFE_HUNTING] = FIGURE_GHOST,
        [LIFE_BLUE] = FIGURE_BLUE,
        [LIFE_EYES] = FIGURE_EYES,
    };
    return kinds[ai->life];
}

static ghost_figure_t leader_figure(const sim_map_t *map, const world_t *world, const sim_t *sim,
                                    int32_t ghost)
{
    (void)map;
    (void)sim;
    const arena_t *arena = world->state;
    const agent_t *agent = &arena->crowd.agents[ghost];
    vec_t heading = agent->heading;
    dir_t dir = abs(heading.x) > abs(heading.y) ? (heading.x > 0 ? DIR_RIGHT : DIR_LEFT)
                                                : (heading.y < 0 ? DIR_UP : DIR_DOWN);
    return (ghost_figure_t){pixel_of_place(agent->position), dir, kind_of(&arena->ais[ghost])};
}

static void add_figure(throng_t *throng, vec_t place, figure_kind_t kind, int32_t radius)
{
    pixel_t at = pixel_of_place(place);
    throng->figures[throng->count++] =
        (figure_t){(int16_t)at.x, (int16_t)at.y, (uint8_t)kind, (uint8_t)(radius / FIXED_PIXEL)};
}

/* The blockers come first, so that nobody's place in the list changes as ghosts arrive. */
static void capture(const world_t *world, const sim_t *sim, throng_t *throng)
{
    (void)sim;
    const arena_t *arena = world->state;
    const crowd_t *crowd = &arena->crowd;
    throng->wave = max_i32(arena->wave, 1);
    throng->count = 0;
    for (int32_t i = 0; i < crowd->blocker_count; i++) {
        add_figure(throng, crowd->blockers[i].position, FIGURE_BLOCKER, crowd->blockers[i].radius);
    }
    for (int32_t ghost = world->maze->ghosts; ghost < crowd->agent_count; ghost++) {
        add_figure(throng, crowd->agents[ghost].position, kind_of(&arena->ais[ghost]), 0);
    }
}

enum {
    ARROW_FRAMES = 20,
    SMALL_GHOSTS_EXPLAINED = 6, /* in full. More words and paths than this hide the game */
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

static void explain_ghost(const arena_t *arena, int32_t ghost, int32_t owner,
                          nav_debug_t *nav_debug)
{
    const agent_t *agent = &arena->crowd.agents[ghost];
    pixel_t from = pixel_of_place(agent->position), goal = pixel_of_place(agent->goal);
    nav_debug_add_word(nav_debug, owner, from, AI_ACTION_NAMES[arena->ais[ghost].action]);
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

static tile_box_t shown_tiles(const nav_debug_t *nav_debug)
{
    tile_t first = nav_debug->corner;
    return (tile_box_t){first, {first.x + NAV_DEBUG_WIDTH - 1, first.y + NAV_DEBUG_HEIGHT - 1}};
}

/* The first few in the list are explained in full, so that the choice does not flicker. */
static void add_small_ghosts(const world_t *world, nav_debug_t *nav_debug)
{
    const arena_t *arena = world->state;
    int32_t shown = 0;
    for (int32_t i = world->maze->ghosts; i < arena->crowd.agent_count && shown < ARROWS_MAX; i++) {
        const agent_t *agent = &arena->crowd.agents[i];
        if (arena->ais[i].life == LIFE_EMERGING ||
            !tile_box_has(shown_tiles(nav_debug), ground_tile(agent->position))) {
            continue;
        }
        if (shown++ < SMALL_GHOSTS_EXPLAINED) {
            explain_ghost(arena, i, NAV_DEBUG_ANYONE, nav_debug);
        } else {
            add_arrow(nav_debug, NAV_DEBUG_VELOCITY, NAV_DEBUG_ANYONE, agent->position,
                      agent->velocity);
        }
    }
}

static void add_costs(const nav_cache_t *nav, nav_debug_t *nav_debug)
{
    for (int32_t i = 0; i < nav->pellet_count; i++) {
        if (nav->guarded_pellets >> i & 1) {
            bounds_t box = bounds_around(ground_centre(nav->pellets[i]),
                                         PELLET_GUARD_TILES * FIXED_ONE + FIXED_ONE / 2);
            nav_debug_add(nav_debug, NAV_DEBUG_COST, NAV_DEBUG_ANYONE, edge_pixel(box.low),
                          edge_pixel(box.high));
        }
    }
}

/* The polygons come last, since on rough ground they alone could fill the overlay. */
static void explain(const world_t *world, const sim_t *sim, nav_debug_t *nav_debug)
{
    if (sim->frame == 0 && maze_is_larger_than_a_board(world->maze)) {
        return; /* its mesh is being built, and must not be hurried */
    }
    nav_cache_t *nav = world->cache;
    nav_cache_follow(nav, sim);
    for (int32_t ghost = 0; ghost < world->maze->ghosts; ghost++) {
        explain_ghost(world->state, ghost, ghost, nav_debug);
    }
    add_small_ghosts(world, nav_debug);
    add_costs(nav, nav_debug);
    bounds_t area = {ground_centre(nav_debug->corner), ground_centre(shown_tiles(nav_debug).last)};
    bounds_t boxes[NAV_DEBUG_MARKS_MAX];
    int32_t count = navmesh_polygons_in(nav->mesh, area, boxes, NAV_DEBUG_MARKS_MAX);
    for (int32_t i = 0; i < count; i++) {
        nav_debug_add(nav_debug, NAV_DEBUG_POLYGON, NAV_DEBUG_ANYONE, edge_pixel(boxes[i].low),
                      edge_pixel(boxes[i].high));
    }
}

const sim_rules_t ARENA_RULES = {
    .state_size = sizeof(arena_t),
    .make_maze = arena_make_maze,
    .check_maze = world_check_maze,
    .cache_create = nav_cache_create,
    .cache_destroy = nav_cache_destroy,
    .start = start,
    .prepare = prepare,
    .return_hero = return_hero,
    .step = step,
    .is_sound = is_sound,
    .ghost = leader_figure,
    .capture = capture,
    .explain = explain,
};
