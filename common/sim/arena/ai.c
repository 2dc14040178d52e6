#include "sim/arena/ai.h"

#include "base/hash.h"
#include "nav/behaviour.h"

enum {
    LEADER_SIGHT = 14 * FIXED_ONE,
    SMALL_SIGHT = 7 * FIXED_ONE,
    SMALL_STAMINA_FRAMES = 4 * FRAMES_PER_SECOND,
    REST_FRAMES = 3 * FRAMES_PER_SECOND,
    MEMORY_FRAMES = 3 * FRAMES_PER_SECOND,
    ERRAND_FRAMES = 6 * FRAMES_PER_SECOND,
    WANDER_FRAMES = FRAMES_PER_SECOND,
    FLIGHT_FRAMES = FRAMES_PER_SECOND,
    POUNCE = 4 * FIXED_ONE,   /* a flanker this near goes straight for its prey */
    STRAYED = 32 * FIXED_ONE, /* a small ghost this far from the heroes drifts back */
    PATROL_TILES = 9,
    NEARBY_TILES = 4,
    KEEN_PERCENT = 67, /* of patrols that lead toward the heroes */
    IDLE_PERCENT = 15,
    ESCAPES_TRIED = 4,
    NO_HERO = -1,
};

const char *const DOING_NAMES[DOINGS] = {
    [DOING_NOTHING] = "emerge",  [DOING_GO_HOME] = "go home", [DOING_FLEE] = "flee",
    [DOING_WANDER] = "no route", [DOING_REST] = "rest",       [DOING_FLANK] = "flank",
    [DOING_CHASE] = "chase",     [DOING_SEARCH] = "search",   [DOING_PATROL] = "patrol",
};

typedef struct {
    const play_t *play;
    int32_t ghost, now;
    bool is_leader;
    ghost_ai_t *mind;
    agent_t *body;
    vec_t nearest_hero; /* seen or not; the ghost's own place if all are dead */
    int32_t prey;       /* the nearest hero whom it sees, or NO_HERO */
    rng_t rng;
} thought_t;

static void look(thought_t *thought)
{
    const play_t *play = thought->play;
    vec_t at = thought->body->position;
    int64_t nearest = INT64_MAX, seen = square_of(thought->is_leader ? LEADER_SIGHT : SMALL_SIGHT);
    thought->nearest_hero = at;
    thought->prey = NO_HERO;
    for (int32_t hero = 0; hero < play->sim->setup.heroes; hero++) {
        vec_t there = play->arena->heroes[hero];
        int64_t squared = vec_distance_squared(at, there);
        if (play->sim->heroes[hero].dead) {
            continue;
        }
        if (squared < nearest) {
            nearest = squared;
            thought->nearest_hero = there;
        }
        if (squared < seen && play->sim->heroes[hero].shield_frames == 0 &&
            ground_sweep(play->ground, at, there, 1) != GROUND_WALL) {
            seen = squared;
            thought->prey = hero;
        }
    }
}

static vec_t stroll(thought_t *thought, vec_t from, int32_t tiles)
{
    return floor_stroll(thought->play->ground, from, tiles,
                        hash_add(thought->rng.seed, thought->rng.draws++));
}

static bool needs_errand(const thought_t *thought, doing_t doing)
{
    return thought->mind->doing != (int32_t)doing || thought->body->status != AGENT_WALKING ||
           thought->now >= thought->mind->errand_ends;
}

static behaviour_status_t send(thought_t *thought, vec_t goal, int32_t frames)
{
    agent_head_for(thought->body, thought->play->floor->mesh, goal);
    thought->mind->errand_ends = thought->now + frames;
    return BEHAVIOUR_RUNNING;
}

static bool is_eyes(const void *agent)
{
    return ((const thought_t *)agent)->mind->life == LIFE_EYES;
}

static bool is_blue(const void *agent)
{
    return ((const thought_t *)agent)->mind->life == LIFE_BLUE;
}

static bool is_tired(const void *agent)
{
    const thought_t *thought = agent;
    return thought->now < thought->mind->rest_ends;
}

static bool sees_prey(const void *agent)
{
    return ((const thought_t *)agent)->prey != NO_HERO;
}

/* Every other ghost is one, from Pinky on. */
static bool is_distant_flanker(const void *agent)
{
    const thought_t *thought = agent;
    return thought->ghost % 2 == 1 &&
           !vec_within(thought->body->position, thought->play->arena->heroes[thought->prey],
                       POUNCE);
}

static bool is_cut_off(const void *agent)
{
    const thought_t *thought = agent;
    return thought->body->status == AGENT_NO_ROUTE ||
           (thought->mind->doing == DOING_WANDER && !needs_errand(thought, DOING_WANDER));
}

static bool remembers_prey(const void *agent)
{
    const thought_t *thought = agent;
    return thought->now < thought->mind->memory_ends;
}

static behaviour_status_t go_home(void *agent)
{
    thought_t *thought = agent;
    const maze_t *maze = thought->play->maze;
    if (thought->mind->doing == DOING_GO_HOME) {
        return BEHAVIOUR_RUNNING;
    }
    vec_t home = place_of_spot(maze->homes[thought->ghost % maze->ghosts]);
    return send(thought, thought->is_leader ? home : stroll(thought, home, 2), 0);
}

/* To the farthest from the hero of a few places that are soon reached. */
static behaviour_status_t back_off(thought_t *thought, doing_t doing, int32_t frames)
{
    if (!needs_errand(thought, doing)) {
        return BEHAVIOUR_RUNNING;
    }
    vec_t best = thought->body->position;
    int64_t farthest = INT64_MIN;
    for (int32_t i = 0; i < ESCAPES_TRIED; i++) {
        vec_t place = stroll(thought, thought->body->position, PATROL_TILES);
        /* Less the ghost's own way there, or it would run past him to a far corner. */
        int64_t lead = vec_distance_squared(place, thought->nearest_hero) -
                       vec_distance_squared(place, thought->body->position);
        if (lead > farthest) {
            farthest = lead;
            best = place;
        }
    }
    return send(thought, best, frames);
}

static behaviour_status_t flee(void *agent)
{
    return back_off(agent, DOING_FLEE, FLIGHT_FRAMES);
}

static behaviour_status_t rest(void *agent)
{
    return back_off(agent, DOING_REST, REST_FRAMES);
}

static behaviour_status_t wander(void *agent)
{
    thought_t *thought = agent;
    return needs_errand(thought, DOING_WANDER)
               ? send(thought, stroll(thought, thought->body->position, NEARBY_TILES),
                      WANDER_FRAMES)
               : BEHAVIOUR_RUNNING;
}

/* Ghosts tire, so that a pack cannot grow for ever on a hero's heels. */
static behaviour_status_t pursue(thought_t *thought, vec_t goal)
{
    ghost_ai_t *mind = thought->mind;
    mind->last_seen = thought->play->arena->heroes[thought->prey];
    mind->memory_ends = thought->now + MEMORY_FRAMES;
    mind->chased_frames += THINK_FRAMES;
    if (mind->chased_frames >=
        (thought->is_leader ? LEADER_STAMINA_FRAMES : SMALL_STAMINA_FRAMES)) {
        mind->chased_frames = mind->memory_ends = 0;
        mind->rest_ends = thought->now + REST_FRAMES;
    }
    return send(thought, goal, 0);
}

static behaviour_status_t chase(void *agent)
{
    thought_t *thought = agent;
    return pursue(thought, thought->play->arena->heroes[thought->prey]);
}

/* To where he is heading, as far as the walls let him. */
static behaviour_status_t flank(void *agent)
{
    thought_t *thought = agent;
    const play_t *play = thought->play;
    dir_t heading = (dir_t)play->sim->heroes[thought->prey].dir;
    tile_t ahead = ground_tile(play->arena->heroes[thought->prey]);
    for (int32_t i = 1; i < POUNCE / FIXED_ONE &&
                        ground_cost(play->ground, tile_step(ahead, heading, 1)) != GROUND_WALL;
         i++) {
        ahead = tile_step(ahead, heading, 1);
    }
    return pursue(thought, ground_centre(ahead));
}

static behaviour_status_t search(void *agent)
{
    thought_t *thought = agent;
    if (!needs_errand(thought, DOING_SEARCH)) {
        return BEHAVIOUR_RUNNING;
    }
    vec_t place = thought->mind->last_seen;
    bool has_been_there = thought->mind->doing == DOING_SEARCH;
    return send(thought, has_been_there ? stroll(thought, place, NEARBY_TILES) : place,
                MEMORY_FRAMES);
}

/* Leaders mostly patrol the heroes' part of the arena, and small ghosts their own. Newcomers are
 * keen too, or they would mill around their homes. */
static behaviour_status_t patrol(void *agent)
{
    thought_t *thought = agent;
    if (!needs_errand(thought, DOING_PATROL)) {
        return BEHAVIOUR_RUNNING;
    }
    vec_t at = thought->body->position;
    bool is_keen = thought->is_leader || thought->mind->doing == DOING_NOTHING ||
                   !vec_within(at, thought->nearest_hero, STRAYED);
    bool drawn = rng_below(&thought->rng, 100) < (is_keen ? KEEN_PERCENT : IDLE_PERCENT);
    thought->mind->chased_frames = 0;
    return send(thought, stroll(thought, drawn ? thought->nearest_hero : at, PATROL_TILES),
                ERRAND_FRAMES);
}

static const behaviour_t TREE =
    SELECTOR(SEQUENCE(CONDITION(is_eyes), ACTION(DOING_GO_HOME, go_home)),
             SEQUENCE(CONDITION(is_blue), ACTION(DOING_FLEE, flee)),
             SEQUENCE(CONDITION(is_tired), ACTION(DOING_REST, rest)),
             SEQUENCE(CONDITION(sees_prey),
                      SELECTOR(SEQUENCE(CONDITION(is_distant_flanker), ACTION(DOING_FLANK, flank)),
                               ACTION(DOING_CHASE, chase))),
             SEQUENCE(CONDITION(is_cut_off), ACTION(DOING_WANDER, wander)),
             SEQUENCE(CONDITION(remembers_prey), ACTION(DOING_SEARCH, search)),
             ACTION(DOING_PATROL, patrol));

void mind_think(const play_t *play, int32_t ghost)
{
    thought_t thought = {
        .play = play,
        .ghost = ghost,
        .now = play->sim->frame,
        .is_leader = ghost < play->maze->ghosts,
        .mind = &play->arena->minds[ghost],
        .body = &play->arena->crowd.agents[ghost],
        .rng = {hash_of((uint64_t)play->sim->setup.seed, ghost, play->sim->frame), 0},
    };
    if (thought.mind->life != LIFE_EMERGING) {
        look(&thought);
        behaviour_tick(&TREE, &thought, &thought.mind->doing);
    }
}
