#include "sim/arena/ghosts.h"

#include "base/hash.h"
#include "sim/arena/ai.h"
#include "sim/team.h"

enum {
    WAVE_FRAMES = 10 * FRAMES_PER_SECOND,
    WAVES = 6,
    ASKED_WAVE_FRAMES = 4 * FRAMES_PER_SECOND,
    ASKED_WAVES = 3,
    /* Once all the waves of level 1 have come, a lone hero has three shares of small ghosts, and
     * each other hero adds one. */
    ROOMY_TILES_EACH = 140, /* of a ghost in a share */
    UNASKED_MIN = 2,
    UNASKED_MAX = 60, /* at level 1, however large the floor */
    LEVELS_TO_DOUBLE = 4,

    NEST_TILES = 3,
    NEST_DISTANCE = 10 * FIXED_ONE,  /* no wave comes this near a hero, if it has a choice */
    EMERGE_DISTANCE = 3 * FIXED_ONE, /* nor does a ghost finish emerging this near one */
    RETURN_ROOM = 6 * FIXED_ONE,

    SWEPT = FIXED_ONE / 2,
    JAM_RADIUS = 3 * FIXED_ONE / 2,
    PATIENCE_FRAMES = 90,
    BREAK_FRAMES = 45,

    SMALL_CATCH = 5 * FIXED_PIXEL,
    LEADER_CATCH = 6 * FIXED_PIXEL,
    BITE = 9 * FIXED_PIXEL,
};

/* Speeds, in hundredths of a hero's. Small ghosts differ a little, so that a pack strings out. */
enum {
    LEADER_PACE = 64,
    SMALL_PACE = 44,
    SMALL_PACE_SPREAD = 12,
    LEVEL_PACE = 3,
    FASTEST_LEVEL = 8
};
enum { CALM_PERCENT = 75, BLUE_PACE = 30, EYES_PACE = 110 };

static int32_t speed_of(const arena_context_t *play, int32_t ghost)
{
    const ghost_ai_t *ai = &play->arena->ais[ghost];
    int32_t pace =
        ghost < play->maze->ghosts ? LEADER_PACE : SMALL_PACE + ghost % SMALL_PACE_SPREAD;
    pace += LEVEL_PACE * (clamp_i32(play->sim->setup.level, 1, FASTEST_LEVEL) - 1);
    if (ai->life == LIFE_EYES || ai->life == LIFE_BLUE) {
        pace = ai->life == LIFE_EYES ? EYES_PACE : BLUE_PACE;
    } else if (ai->action != AI_CHASE && ai->action != AI_FLANK) {
        pace = pace * CALM_PERCENT / 100;
    }
    return HERO_SPEED * pace / 100;
}

static int64_t squared_to_heroes(const arena_context_t *play, vec_t place)
{
    int64_t least = INT64_MAX;
    for (int32_t hero = 0; hero < play->sim->setup.heroes; hero++) {
        least = min_i64(least, vec_distance_squared(place, play->arena->heroes[hero]));
    }
    return least;
}

/* The homes are used in turn, but one that has a hero near it is skipped. */
static vec_t choose_nest(const arena_context_t *play, int32_t ghost)
{
    vec_t best = {0};
    int64_t farthest = -1;
    for (int32_t i = 0; i < play->maze->ghosts && farthest < square_of(NEST_DISTANCE); i++) {
        vec_t home = place_of_spot(play->maze->homes[(ghost + i) % play->maze->ghosts]);
        if (squared_to_heroes(play, home) > farthest) {
            farthest = squared_to_heroes(play, home);
            best = home;
        }
    }
    return best;
}

static void emerge(const arena_context_t *play, int32_t ghost, vec_t place)
{
    play->arena->crowd.agents[ghost] = (agent_t){.position = place, .shunned = CROWD_NOBODY};
    play->arena->ais[ghost] =
        (ghost_ai_t){.life = LIFE_EMERGING, .life_ends = play->sim->frame + GHOST_WARNING_FRAMES};
}

static void emerge_at_nest(const arena_context_t *play, int32_t ghost)
{
    uint64_t seed = hash_of((uint64_t)play->sim->setup.seed, ghost, play->sim->frame);
    emerge(play, ghost, random_walk(play->ground, choose_nest(play, ghost), NEST_TILES, seed));
}

void ghosts_start(const arena_context_t *play)
{
    play->arena->crowd.agent_count = play->maze->ghosts;
    for (int32_t ghost = 0; ghost < play->maze->ghosts; ghost++) {
        emerge(play, ghost, place_of_spot(play->maze->homes[ghost]));
    }
}

static int32_t small_ghosts_by(const arena_context_t *play, int32_t wave)
{
    if (play->arena->asked > 0) {
        return (play->arena->asked * min_i32(wave, ASKED_WAVES) + ASKED_WAVES - 1) / ASKED_WAVES;
    }
    int32_t shares = play->sim->setup.heroes + 2;
    int32_t level = clamp_i32(play->sim->setup.level, 1, ARENA_GHOSTS_MAX);
    int32_t all =
        clamp_i32(play->nav->roomy_tiles * shares / ROOMY_TILES_EACH, UNASKED_MIN, UNASKED_MAX) *
        (LEVELS_TO_DOUBLE + level - 1) / LEVELS_TO_DOUBLE;
    all = min_i32(all, ARENA_GHOSTS_MAX);
    /* Half come at once, so that the floor never looks empty, and each later wave brings some. */
    int32_t first = (all + 1) / 2,
            later = max_i32((all - first) * (wave - 1) / (WAVES - 1), wave - 1);
    return wave == 0 ? 0 : min_i32(first + later, all);
}

/* A wave comes one ghost to a frame. */
static void bring_waves(const arena_context_t *play)
{
    arena_t *arena = play->arena;
    int32_t due = small_ghosts_by(play, arena->wave);
    if (play->sim->frame > arena->wave * (arena->asked > 0 ? ASKED_WAVE_FRAMES : WAVE_FRAMES) &&
        due < small_ghosts_by(play, WAVES)) {
        due = small_ghosts_by(play, ++arena->wave);
        events_add(play->events, EVENT_WAVE, FIRST_GHOST, 0);
    }
    if (arena->crowd.agent_count < play->maze->ghosts + due) {
        emerge_at_nest(play, arena->crowd.agent_count++);
    }
}

static void change_life(const arena_context_t *play, int32_t ghost, life_t life)
{
    ghost_ai_t *ai = &play->arena->ais[ghost];
    *ai = (ghost_ai_t){.life = life,
                       .life_ends = play->sim->frame + EYES_FRAMES_MAX,
                       .anchor = ai->anchor,
                       .patience_ends = ai->patience_ends};
}

static void advance_life(const arena_context_t *play, int32_t ghost)
{
    const ghost_ai_t *ai = &play->arena->ais[ghost];
    agent_t *agent = &play->arena->crowd.agents[ghost];
    bool is_time = play->sim->frame >= ai->life_ends;
    if (ai->life == LIFE_EYES) {
        /* Nobody and nothing but a wall is in the way of eyes. */
        agent->squeeze_frames = agent->slip_frames = 2;
        if (ai->action == AI_GO_HOME && agent->status == AGENT_ARRIVED) {
            emerge(play, ghost, agent->position);
        } else if (is_time) {
            emerge_at_nest(play, ghost);
        }
    } else if ((ai->life == LIFE_BLUE && play->sim->fright_beats == 0) ||
               (ai->life == LIFE_EMERGING && is_time && play->sim->fright_beats == 0 &&
                squared_to_heroes(play, agent->position) > square_of(EMERGE_DISTANCE))) {
        change_life(play, ghost, LIFE_HUNTING);
    }
}

/* Frees a ghost that is stuck in a way that the crowd notices late: it is pushed along by a
 * blocker, which is faster than a calm ghost, or it is pushed back and forth in a jam. */
static void break_free(const arena_context_t *play, int32_t ghost)
{
    ghost_ai_t *ai = &play->arena->ais[ghost];
    agent_t *agent = &play->arena->crowd.agents[ghost];
    if (agent->status != AGENT_WALKING || !vec_within(agent->position, ai->anchor, JAM_RADIUS)) {
        ai->anchor = agent->position;
        ai->patience_ends = play->sim->frame + PATIENCE_FRAMES;
    }
    bool jammed = play->sim->frame >= ai->patience_ends;
    if (jammed) {
        agent->squeeze_frames = BREAK_FRAMES;
    }
    if (jammed || agent->gain < -SWEPT) {
        agent->slip_frames = BREAK_FRAMES;
    }
}

void ghosts_direct(const arena_context_t *play)
{
    bring_waves(play);
    crowd_t *crowd = &play->arena->crowd;
    for (int32_t ghost = 0; ghost < crowd->agent_count; ghost++) {
        advance_life(play, ghost);
        break_free(play, ghost);
    }
    for (int32_t ghost = play->sim->frame % THINK_FRAMES; ghost < crowd->agent_count;
         ghost += THINK_FRAMES) {
        ai_think(play, ghost);
        crowd->agents[ghost].speed = speed_of(play, ghost);
    }
}

void ghosts_frighten(const arena_context_t *play)
{
    for (int32_t ghost = 0; ghost < play->arena->crowd.agent_count; ghost++) {
        if (play->arena->ais[ghost].life == LIFE_HUNTING) {
            change_life(play, ghost, LIFE_BLUE);
        }
    }
}

void ghosts_meet(const arena_context_t *play, int32_t hero)
{
    const arena_t *arena = play->arena;
    for (int32_t ghost = 0; ghost < arena->crowd.agent_count; ghost++) {
        life_t life = (life_t)arena->ais[ghost].life;
        bool blue = life == LIFE_BLUE, leader = ghost < play->maze->ghosts;
        int32_t reach = blue ? BITE : leader ? LEADER_CATCH : SMALL_CATCH;
        if ((blue || life == LIFE_HUNTING) &&
            vec_within(arena->heroes[hero], arena->crowd.agents[ghost].position, reach) &&
            team_meet_ghost(play->sim, hero, blue, leader, play->events)) {
            change_life(play, ghost, LIFE_EYES);
        }
    }
}

void ghosts_make_room(const arena_context_t *play, int32_t hero)
{
    const arena_t *arena = play->arena;
    for (int32_t ghost = 0; ghost < arena->crowd.agent_count; ghost++) {
        if (arena->ais[ghost].life == LIFE_HUNTING &&
            vec_within(arena->heroes[hero], arena->crowd.agents[ghost].position, RETURN_ROOM)) {
            change_life(play, ghost, LIFE_EYES);
        }
    }
}
