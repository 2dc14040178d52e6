#include "sim/arena/ai.h"

#include "base/hash.h"
#include "nav/behaviour.h"

enum {
    LEADER_SIGHT = 14 * FIXED_ONE,
    SMALL_SIGHT = 7 * FIXED_ONE,
    SMALL_STAMINA_FRAMES = 4 * FRAMES_PER_SECOND,
    REST_FRAMES = 3 * FRAMES_PER_SECOND,
    MEMORY_FRAMES = 3 * FRAMES_PER_SECOND,
    PATROL_FRAMES = 6 * FRAMES_PER_SECOND,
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

const char *const AI_ACTION_NAMES[AI_ACTIONS] = {
    [AI_NOTHING] = "emerge",  [AI_GO_HOME] = "go home", [AI_FLEE] = "flee",
    [AI_WANDER] = "no route", [AI_REST] = "rest",       [AI_FLANK] = "flank",
    [AI_CHASE] = "chase",     [AI_SEARCH] = "search",   [AI_PATROL] = "patrol",
};

typedef struct {
    const arena_context_t *play;
    int32_t ghost, now;
    bool is_leader;
    ghost_ai_t *ai;
    agent_t *body;
    vec_t nearest_hero; /* seen or not; the ghost's own place if all are dead */
    int32_t prey;       /* the nearest hero whom it sees, or NO_HERO */
    rng_t rng;
} ai_context_t;

static void look(ai_context_t *context)
{
    const arena_context_t *play = context->play;
    vec_t at = context->body->position;
    int64_t nearest = INT64_MAX, seen = square_of(context->is_leader ? LEADER_SIGHT : SMALL_SIGHT);
    context->nearest_hero = at;
    context->prey = NO_HERO;
    for (int32_t hero = 0; hero < play->sim->setup.heroes; hero++) {
        vec_t there = play->arena->heroes[hero];
        int64_t squared = vec_distance_squared(at, there);
        if (play->sim->heroes[hero].dead) {
            continue;
        }
        if (squared < nearest) {
            nearest = squared;
            context->nearest_hero = there;
        }
        if (squared < seen && play->sim->heroes[hero].shield_frames == 0 &&
            ground_sweep(play->ground, at, there, 1) != GROUND_WALL) {
            seen = squared;
            context->prey = hero;
        }
    }
}

static vec_t random_place(ai_context_t *context, vec_t from, int32_t tiles)
{
    return random_walk(context->play->ground, from, tiles,
                       hash_add(context->rng.seed, context->rng.draws++));
}

static bool needs_goal(const ai_context_t *context, ai_action_t action)
{
    return context->ai->action != (int32_t)action || context->body->status != AGENT_WALKING ||
           context->now >= context->ai->goal_ends;
}

static behaviour_status_t head_for(ai_context_t *context, vec_t goal, int32_t frames)
{
    agent_head_for(context->body, context->play->nav->mesh, goal);
    context->ai->goal_ends = context->now + frames;
    return BEHAVIOUR_RUNNING;
}

static bool is_eyes(const void *agent)
{
    return ((const ai_context_t *)agent)->ai->life == LIFE_EYES;
}

static bool is_blue(const void *agent)
{
    return ((const ai_context_t *)agent)->ai->life == LIFE_BLUE;
}

static bool is_tired(const void *agent)
{
    const ai_context_t *context = agent;
    return context->now < context->ai->rest_ends;
}

static bool sees_prey(const void *agent)
{
    return ((const ai_context_t *)agent)->prey != NO_HERO;
}

/* Every second ghost is a flanker, starting with Pinky. */
static bool is_distant_flanker(const void *agent)
{
    const ai_context_t *context = agent;
    return context->ghost % 2 == 1 &&
           !vec_within(context->body->position, context->play->arena->heroes[context->prey],
                       POUNCE);
}

static bool is_cut_off(const void *agent)
{
    const ai_context_t *context = agent;
    return context->body->status == AGENT_NO_ROUTE ||
           (context->ai->action == AI_WANDER && !needs_goal(context, AI_WANDER));
}

static bool remembers_prey(const void *agent)
{
    const ai_context_t *context = agent;
    return context->now < context->ai->memory_ends;
}

static behaviour_status_t go_home(void *agent)
{
    ai_context_t *context = agent;
    const maze_t *maze = context->play->maze;
    if (context->ai->action == AI_GO_HOME) {
        return BEHAVIOUR_RUNNING;
    }
    vec_t home = place_of_spot(maze->homes[context->ghost % maze->ghosts]);
    return head_for(context, context->is_leader ? home : random_place(context, home, 2), 0);
}

/* To the farthest from the hero of a few places that are soon reached. */
static behaviour_status_t back_off(ai_context_t *context, ai_action_t action, int32_t frames)
{
    if (!needs_goal(context, action)) {
        return BEHAVIOUR_RUNNING;
    }
    vec_t best = context->body->position;
    int64_t farthest = INT64_MIN;
    for (int32_t i = 0; i < ESCAPES_TRIED; i++) {
        vec_t place = random_place(context, context->body->position, PATROL_TILES);
        /* Subtract the ghost's own distance, or it would run past him to a far corner. */
        int64_t lead = vec_distance_squared(place, context->nearest_hero) -
                       vec_distance_squared(place, context->body->position);
        if (lead > farthest) {
            farthest = lead;
            best = place;
        }
    }
    return head_for(context, best, frames);
}

static behaviour_status_t flee(void *agent)
{
    return back_off(agent, AI_FLEE, FLIGHT_FRAMES);
}

static behaviour_status_t rest(void *agent)
{
    return back_off(agent, AI_REST, REST_FRAMES);
}

static behaviour_status_t wander(void *agent)
{
    ai_context_t *context = agent;
    return needs_goal(context, AI_WANDER)
               ? head_for(context, random_place(context, context->body->position, NEARBY_TILES),
                          WANDER_FRAMES)
               : BEHAVIOUR_RUNNING;
}

/* Ghosts tire, so that the group behind a hero cannot grow for ever. */
static behaviour_status_t pursue(ai_context_t *context, vec_t goal)
{
    ghost_ai_t *ai = context->ai;
    ai->last_seen = context->play->arena->heroes[context->prey];
    ai->memory_ends = context->now + MEMORY_FRAMES;
    ai->chased_frames += THINK_FRAMES;
    if (ai->chased_frames >= (context->is_leader ? LEADER_STAMINA_FRAMES : SMALL_STAMINA_FRAMES)) {
        ai->chased_frames = ai->memory_ends = 0;
        ai->rest_ends = context->now + REST_FRAMES;
    }
    return head_for(context, goal, 0);
}

static behaviour_status_t chase(void *agent)
{
    ai_context_t *context = agent;
    return pursue(context, context->play->arena->heroes[context->prey]);
}

/* To where he is heading, as far as the walls let him. */
static behaviour_status_t flank(void *agent)
{
    ai_context_t *context = agent;
    const arena_context_t *play = context->play;
    dir_t heading = (dir_t)play->sim->heroes[context->prey].dir;
    tile_t ahead = ground_tile(play->arena->heroes[context->prey]);
    for (int32_t i = 1; i < POUNCE / FIXED_ONE &&
                        ground_cost(play->ground, tile_step(ahead, heading, 1)) != GROUND_WALL;
         i++) {
        ahead = tile_step(ahead, heading, 1);
    }
    return pursue(context, ground_centre(ahead));
}

static behaviour_status_t search(void *agent)
{
    ai_context_t *context = agent;
    if (!needs_goal(context, AI_SEARCH)) {
        return BEHAVIOUR_RUNNING;
    }
    vec_t place = context->ai->last_seen;
    bool has_been_there = context->ai->action == AI_SEARCH;
    return head_for(context, has_been_there ? random_place(context, place, NEARBY_TILES) : place,
                    MEMORY_FRAMES);
}

/* Leaders mostly patrol the heroes' part of the arena, and small ghosts their own. Newcomers are
 * keen too, or they would mill around their homes. */
static behaviour_status_t patrol(void *agent)
{
    ai_context_t *context = agent;
    if (!needs_goal(context, AI_PATROL)) {
        return BEHAVIOUR_RUNNING;
    }
    vec_t at = context->body->position;
    bool is_keen = context->is_leader || context->ai->action == AI_NOTHING ||
                   !vec_within(at, context->nearest_hero, STRAYED);
    bool drawn = rng_below(&context->rng, 100) < (is_keen ? KEEN_PERCENT : IDLE_PERCENT);
    context->ai->chased_frames = 0;
    return head_for(context,
                    random_place(context, drawn ? context->nearest_hero : at, PATROL_TILES),
                    PATROL_FRAMES);
}

static const behaviour_t TREE = SELECTOR(
    SEQUENCE(CONDITION(is_eyes), ACTION(AI_GO_HOME, go_home)),
    SEQUENCE(CONDITION(is_blue), ACTION(AI_FLEE, flee)),
    SEQUENCE(CONDITION(is_tired), ACTION(AI_REST, rest)),
    SEQUENCE(CONDITION(sees_prey),
             SELECTOR(SEQUENCE(CONDITION(is_distant_flanker), ACTION(AI_FLANK, flank)),
                      ACTION(AI_CHASE, chase))),
    SEQUENCE(CONDITION(is_cut_off), ACTION(AI_WANDER, wander)),
    SEQUENCE(CONDITION(remembers_prey), ACTION(AI_SEARCH, search)), ACTION(AI_PATROL, patrol));

void ai_think(const arena_context_t *play, int32_t ghost)
{
    ai_context_t context = {
        .play = play,
        .ghost = ghost,
        .now = play->sim->frame,
        .is_leader = ghost < play->maze->ghosts,
        .ai = &play->arena->ais[ghost],
        .body = &play->arena->crowd.agents[ghost],
        .rng = {hash_of((uint64_t)play->sim->setup.seed, ghost, play->sim->frame), 0},
    };
    if (context.ai->life != LIFE_EMERGING) {
        look(&context);
        behaviour_tick(&TREE, &context, &context.ai->action);
    }
}
