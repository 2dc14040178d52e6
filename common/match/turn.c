#include "match/turn.h"

#include "sim/board/luring.h"

static const sim_rules_t *rules_of(const sim_map_t *map)
{
    return SIM_RULES[map->maze->terrain];
}

turn_input_t turn_held_input(const turn_t *turn)
{
    turn_input_t input = {.skip_hits = false};
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        input.sticks[seat] = turn->sticks[seat];
    }
    return input;
}

int32_t turn_seat_actor(const turn_t *turn, int32_t seat)
{
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        if (turn->actor_seats[actor] == seat) {
            return actor;
        }
    }
    return -1;
}

static void enter(turn_t *turn, phase_t phase, int32_t frames)
{
    turn->phase = phase;
    turn->phase_start = turn->frame;
    turn->phase_end = frames ? turn->frame + frames : 0;
}

static bool has_lives(const turn_t *turn)
{
    return turn->clock_end == 0;
}

/* Spends a life, where lives are counted. */
static bool may_return(turn_t *turn)
{
    if (!has_lives(turn)) {
        return true;
    }
    bool spare = turn->spare_lives > 0;
    turn->spare_lives -= spare;
    return spare;
}

static void count_events(turn_t *turn, events_t *events)
{
    for (int32_t i = 0; i < events->count; i++) {
        event_t event = events->items[i];
        int32_t seat =
            event_is_of_lure(event.kind) ? turn_lure_seat(turn) : turn->actor_seats[event.actor];
        if (seat == NO_SEAT) {
            continue;
        }
        turn->scores[seat] = min_i32(turn->scores[seat] + event.points, SCORE_MAX);
        if (event.kind == EVENT_DEATH) {
            turn->deaths[seat]++;
            turn->died_frames[event.actor] = turn->frame;
        }
        int32_t total = turn->scores[0] + turn->scores[1] + turn->scores[2] + turn->scores[3];
        if (has_lives(turn) && !turn->extra_life_given && total >= EXTRA_LIFE_POINTS) {
            turn->extra_life_given = true;
            turn->spare_lives++;
            events_add(events, EVENT_EXTRA_LIFE, event.actor, 0);
        }
    }
}

/* With several heroes, a death stops nobody else. */
static void return_fallen_heroes(const sim_map_t *map, turn_t *turn)
{
    bool anyone_left = false;
    for (int32_t hero = 0; hero < turn->sim.setup.heroes; hero++) {
        bool served = turn->frame - turn->died_frames[hero] >= DEATH_COST_FRAMES;
        if (turn->sim.heroes[hero].dead && served && may_return(turn)) {
            rules_of(map)->return_hero(map, turn->world, &turn->sim, hero);
        }
        anyone_left |= !turn->sim.heroes[hero].dead || !served;
    }
    if (!anyone_left) {
        enter(turn, PHASE_GAME_OVER, ENDING_FRAMES);
    }
}

static void play(const sim_map_t *map, turn_t *turn, bool skip_hits, events_t *events)
{
    sim_input_t input = {.skip_hits = skip_hits};
    bool is_open_ground = map->maze->terrain == TERRAIN_OPEN;
    /* The rules read a ghost's stick only if a player steers that ghost. */
    int32_t actors = turn->sim.setup.steered ? ACTORS_MAX : turn->sim.setup.heroes;
    for (int32_t actor = 0; actor < actors; actor++) {
        int32_t seat = turn->actor_seats[actor];
        bool counts = seat != NO_SEAT && (turn->sticks[seat] < DIR_NONE || is_open_ground);
        input.sticks[actor] = counts ? turn->sticks[seat] : DIR_NONE;
    }
    if (turn->sim.lures.placed > 0) {
        luring_begin_due(map, &turn->sim, turn->frame, events);
    }
    rules_of(map)->step(map, turn->world, &turn->sim, &input, events);
    if (turn->sim.lures.placed > 0) {
        luring_end_spent(&turn->sim, turn->frame, events);
    }
    count_events(turn, events);
    if (turn->sim.edible_left <= 0) {
        enter(turn, PHASE_CLEARED, ENDING_FRAMES);
    } else if (turn->sim.setup.heroes > 1 || !rules_of(map)->start_life) {
        return_fallen_heroes(map, turn);
    } else if (turn->sim.heroes[0].dead) {
        enter(turn, PHASE_DYING, DEATH_FRAMES);
    }
}

static void end_wait(const sim_map_t *map, turn_t *turn)
{
    /* Only a forged state is in PHASE_DYING under rules that never stop for a death. */
    if (turn->phase != PHASE_DYING || !rules_of(map)->start_life) {
        enter(turn, PHASE_PLAY, 0);
    } else if (may_return(turn)) {
        rules_of(map)->start_life(map, &turn->sim);
        /* Off the clock there is time for a longer breath. */
        enter(turn, PHASE_READY, DEATH_COST_FRAMES - (has_lives(turn) ? 0 : DEATH_FRAMES));
    } else {
        enter(turn, PHASE_GAME_OVER, ENDING_FRAMES);
    }
}

bool turn_accepts_lure(const sim_map_t *map, const turn_t *turn, lure_order_t order)
{
    return order.frame <= turn->frame && order.frame >= turn->frame - LURE_LATE_FRAMES &&
           lures_may_place(&turn->sim.lures, order.frame, turn->clock_end) &&
           !phase_ends_turn(turn->phase) && maze_is_open(map->maze, order.tile);
}

static void take_lures(const sim_map_t *map, turn_t *turn, const turn_input_t *input,
                       events_t *events)
{
    if (turn_accepts_lure(map, turn, input->lure)) {
        int32_t place = lures_add(&turn->sim.lures, input->lure);
        events_add(events, EVENT_LURE_PLACED, FIRST_GHOST + place, 0);
    }
    turn->sim.lures.allowance += input->earns_lure && !turn_has_earned_lure(turn);
}

void turn_step(const sim_map_t *map, turn_t *turn, const turn_input_t *input, events_t *events)
{
    events->count = 0;
    if (turn->sim.setup.lures) {
        take_lures(map, turn, input, events);
    }
    turn->frame++;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        turn->sticks[seat] = input->sticks[seat];
    }
    if (turn->phase == PHASE_PLAY) {
        play(map, turn, input->skip_hits, events);
    } else if (!phase_ends_turn(turn->phase) && turn->frame >= turn->phase_end) {
        end_wait(map, turn);
    } else if (turn->phase == PHASE_COUNTDOWN && rules_of(map)->prepare) {
        rules_of(map)->prepare(turn->world, &turn->sim, COUNTDOWN_FRAMES - 1);
    }
    if (!phase_ends_turn(turn->phase) &&
        turn->frame >= (has_lives(turn) ? TURN_FRAMES_MAX : turn->clock_end)) {
        enter(turn, PHASE_TIME_UP, ENDING_FRAMES);
    }
}

static look_t hero_look(const turn_t *turn, int32_t index)
{
    const hero_t *hero = &turn->sim.heroes[index];
    if (hero->dead) {
        return turn->frame - turn->died_frames[index] < DEATH_FRAMES ? LOOK_DYING : LOOK_HIDDEN;
    }
    if (turn->sim.freeze_beats > 0 && turn->phase == PHASE_PLAY) {
        return LOOK_HIDDEN; /* the points stand in his place */
    }
    return hero->power_beats > 0 ? LOOK_POWERED : hero->shield_frames ? LOOK_FADED : LOOK_NORMAL;
}

static const look_t GHOST_LOOKS[FIGURE_KINDS] = {
    [FIGURE_HIDDEN] = LOOK_HIDDEN, [FIGURE_GHOST] = LOOK_NORMAL, [FIGURE_EMERGING] = LOOK_FADED,
    [FIGURE_BLUE] = LOOK_BLUE,     [FIGURE_EYES] = LOOK_EYES,
};

void turn_actors(const sim_map_t *map, const turn_t *turn, actor_t actors[ACTORS_MAX])
{
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        actors[actor] = (actor_t){.look = LOOK_HIDDEN, .seat = turn->actor_seats[actor]};
    }
    for (int32_t index = 0; index < turn->sim.setup.heroes; index++) {
        actor_t *actor = &actors[index];
        actor->at = turn->sim.heroes[index].at;
        actor->dir = turn->sim.heroes[index].dir;
        actor->look = hero_look(turn, index);
        actor->died_frame = turn->died_frames[index];
    }
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        actor_t *actor = &actors[FIRST_GHOST + index];
        ghost_figure_t ghost = rules_of(map)->ghost(map, turn->world, &turn->sim, index);
        actor->at = ghost.at;
        actor->dir = ghost.dir;
        actor->look = GHOST_LOOKS[ghost.kind];
    }
}

void turn_throng(const turn_t *turn, throng_t *throng)
{
    throng->wave = throng->count = 0;
    if (turn_has_throng(turn)) {
        turn->world->rules->capture(turn->world, &turn->sim, throng);
    }
}

void turn_copy(turn_t *to, const turn_t *from)
{
    world_t *world = to->world;
    *to = *from;
    to->world = world;
    world_restore(world, world_state(from->world));
}
