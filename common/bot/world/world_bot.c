/* A search spreads from the hero over the tiles that he can reach before any ghost. Then, from the
 * far end back, each tile is given the worth of the best way on from it, and he takes the best
 * first step. A way that ends in a trap is worth less than any that does not. */
#include "bot/world/world_bot.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "bot/world/dodge.h"
#include "bot/world/threat_map.h"

enum {
    VISITS_MAX = 1 << 15, /* the whole of the largest labyrinth */
    CHOOSY_VISITS = 1500, /* after so many, a dot that is nearer to a friend will do */
    DOT_WORTH = 1 << 16,
    FRUIT_WORTH = 4 * DOT_WORTH,
    TRAPPED = -(1 << 20),
    ESCAPE_FRAMES = 30, /* with such a lead he has a choice of ways */
    ESCAPE_STEPS = 6,
    DARING_STEP_FRAMES = 10,
    DARING_FRAMES_MAX = 30,
    NO_VISIT = -1,
};

typedef struct {
    int32_t lapse_percent; /* of the ticks, the stick is left as it is */
    int32_t notice_tiles;
    int32_t horizon_steps; /* how far it thinks ahead once it has a dot in view */
    int32_t margin_frames; /* by which it wants to beat a ghost to a tile */
    int32_t prey_percent;  /* of a dot's worth, for a small blue ghost */
    int32_t dodge_frames;
    bool saves_pellets; /* for when it is hunted */
} world_skill_t;

static const world_skill_t SKILLS[BOT_LEVELS] = {
    [BOT_EASY] = {45, 7, 6, 10, 50, 9, false},
    [BOT_NORMAL] = {15, 14, 12, 16, 150, 15, true},
    [BOT_HARD] = {0, THREAT_MAP_REACH, 16, 12, 200, 12, true},
    [BOT_RUSHER] = {0, 14, 12, 12, 0, 12, false},
    [BOT_SLEEPY] = {66, 4, 3, 7, 10, 6, false},
    [BOT_CLUMSY] = {59, 5, 4, 8, 20, 7, false},
    [BOT_TIMID] = {52, 6, 5, 9, 35, 8, false},
    [BOT_GREEDY] = {38, 9, 7, 11, 100, 10, false},
    [BOT_WARY] = {30, 10, 9, 13, 100, 12, false},
    [BOT_KEEN] = {22, 12, 10, 14, 125, 13, true},
    [BOT_SLY] = {8, 16, 14, 14, 175, 14, true},
};

typedef struct {
    tile_t tile;
    int32_t steps;
    int32_t lead_frames; /* over the first ghost that could be here */
    int32_t worth;       /* of the tile, and later of the best way on from it */
} search_node_t;

struct world_bot {
    const maze_t *maze;
    threat_map_t threat_map;
    uint16_t *places; /* by maze_index(), in `visits`; stale unless that visit agrees */
    search_node_t *visits;
    int32_t count;
    int32_t daring_frames; /* taken off its margin */
    bool found;            /* anything to go for */
    const observation_t *observation;
    const world_skill_t *skill;
};

world_bot_t *world_bot_create(const maze_t *maze)
{
    world_bot_t *bot = alloc_zeroed(1, sizeof *bot);
    int32_t tiles = maze->width * maze->height;
    bot->maze = maze;
    threat_map_init(&bot->threat_map, maze);
    bot->places = alloc_zeroed((size_t)tiles, sizeof *bot->places);
    bot->visits = alloc_zeroed((size_t)min_i32(tiles, VISITS_MAX), sizeof *bot->visits);
    return bot;
}

void world_bot_destroy(world_bot_t *bot)
{
    if (bot) {
        alloc_free(bot->visits);
        alloc_free(bot->places);
        threat_map_free(&bot->threat_map);
        alloc_free(bot);
    }
}

static int32_t place_of(const world_bot_t *bot, tile_t tile)
{
    int32_t place = bot->places[maze_index(bot->maze, tile)];
    return place < bot->count && tile_equal(bot->visits[place].tile, tile) ? place : NO_VISIT;
}

static uint32_t ways_at(const world_bot_t *bot, tile_t tile)
{
    return bot->threat_map.ways[maze_index(bot->maze, tile)];
}

static bool is_left_to_a_friend(const world_bot_t *bot, tile_t tile)
{
    const observation_t *observation = bot->observation;
    int32_t own = tiles_apart(tile, bot->threat_map.centre);
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        const actor_t *other = &observation->actors[hero];
        if (hero != observation->self &&
            (other->look == LOOK_NORMAL || other->look == LOOK_FADED) &&
            tiles_apart(tile, pixel_tile(other->at)) < own + (hero < observation->self)) {
            return true;
        }
    }
    return false;
}

static bool has_pellet(const world_bot_t *bot, tile_t tile)
{
    return maze_kind(bot->maze, tile) == TILE_PELLET &&
           dots_at(bot->observation->dots, bot->maze, tile);
}

static bool has_fruit(const world_bot_t *bot, tile_t tile)
{
    return bot->observation->fruit && tile_equal(tile, pixel_tile(bot->maze->fruit));
}

static int32_t food_worth(const world_bot_t *bot, tile_t tile)
{
    if (has_fruit(bot, tile)) {
        return FRUIT_WORTH;
    }
    if (!dots_at(bot->observation->dots, bot->maze, tile)) {
        return 0;
    }
    /* Once the fruit is there, dots would only hold him up, but a pellet can still save him. */
    if (bot->observation->fruit) {
        return has_pellet(bot, tile) ? DOT_WORTH * min_i32(bot->threat_map.hunters, 6) : 0;
    }
    if (has_pellet(bot, tile) && bot->skill->saves_pellets) {
        return DOT_WORTH / 8 + DOT_WORTH * min_i32(bot->threat_map.hunters, 6);
    }
    /* A random liking for each dot stops two bots in one place from going on together. */
    int32_t liking =
        hash_below(hash_add(bot->observation->seed, maze_index(bot->maze, tile)), 4096);
    return is_left_to_a_friend(bot, tile) ? DOT_WORTH / 64 : DOT_WORTH + liking;
}

static int32_t frames_to_walk(const world_bot_t *bot, int32_t steps)
{
    return bot->maze->terrain == TERRAIN_OPEN ? steps * 7 : steps * 13 / 2;
}

static int32_t lead_at(const world_bot_t *bot, tile_t tile, int32_t steps)
{
    int32_t index = threat_map_index(&bot->threat_map, tile);
    int32_t threat = index < 0 ? NO_THREAT : bot->threat_map.threat_frames[index];
    return threat == NO_THREAT ? NO_THREAT : threat - frames_to_walk(bot, steps);
}

/* The worth of the tile, or 0 if he may not go there. */
static int32_t visit(world_bot_t *bot, tile_t tile, int32_t steps)
{
    int32_t index = threat_map_index(&bot->threat_map, tile), lead = lead_at(bot, tile, steps);
    /* With a ghost just behind him he has no margin at first, and gains it as he runs. */
    int32_t margin = min_i32(bot->skill->margin_frames, 4 + 3 * steps) - bot->daring_frames;
    if (steps > 0 && (ways_at(bot, tile) & (WAY_SHUT | WAY_CLOSING) || lead < margin ||
                      (index >= 0 && bot->threat_map.blocked[index]))) {
        return 0;
    }
    int32_t prey = index < 0 ? 0 : bot->threat_map.prey[index];
    int32_t worth = food_worth(bot, tile) + prey * bot->skill->prey_percent * (DOT_WORTH / 100);
    bot->places[maze_index(bot->maze, tile)] = (uint16_t)bot->count;
    bot->visits[bot->count++] = (search_node_t){tile, steps, lead, worth};
    return lead >= ESCAPE_FRAMES ? worth : 0;
}

static void search(world_bot_t *bot)
{
    bot->count = 0;
    visit(bot, bot->threat_map.centre, 0);
    int32_t best = 0;
    for (int32_t head = 0; head < bot->count && bot->count + DIRS <= VISITS_MAX; head++) {
        search_node_t from = bot->visits[head];
        if (from.steps >= bot->skill->horizon_steps &&
            best > (head < CHOOSY_VISITS ? DOT_WORTH / 64 : 0)) {
            break;
        }
        for (uint32_t exits = ways_at(bot, from.tile) & 15U; exits; exits &= exits - 1) {
            tile_t next = tile_step(from.tile, dirs_first(exits), 1);
            if (place_of(bot, next) == NO_VISIT) {
                best = max_i32(best, visit(bot, next, from.steps + 1));
            }
        }
    }
    bot->found = best > 0;
}

/* With no dot in reach he tries the switches of shut doors, or else goes as far as he can see. */
static void choose_fallback(world_bot_t *bot)
{
    const maze_t *maze = bot->maze;
    bool has_switch = false;
    for (int32_t i = 0; i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        bool helps = door_has_switch(door) && bot->observation->shut_doors >> i & 1;
        int32_t place = helps ? place_of(bot, door->switch_tile) : NO_VISIT;
        if (place > 0) {
            bot->visits[place].worth += DOT_WORTH;
            has_switch = true;
        }
    }
    if (!has_switch) {
        bot->visits[bot->count - 1].worth += DOT_WORTH / 64;
    }
}

/* INT32_MIN if that is not one step further from the hero. */
static int32_t worth_onward(const world_bot_t *bot, const search_node_t *from, dir_t dir)
{
    int32_t place = ways_at(bot, from->tile) & dir_bit(dir)
                        ? place_of(bot, tile_step(from->tile, dir, 1))
                        : NO_VISIT;
    return place != NO_VISIT && bot->visits[place].steps > from->steps ? bot->visits[place].worth
                                                                       : INT32_MIN;
}

static bool is_way_out(const world_bot_t *bot, const search_node_t *at)
{
    return at->lead_frames == NO_THREAT || has_pellet(bot, at->tile) || has_fruit(bot, at->tile) ||
           (at->lead_frames >= ESCAPE_FRAMES && at->steps >= ESCAPE_STEPS);
}

static void weigh_ways(world_bot_t *bot)
{
    for (search_node_t *at = &bot->visits[bot->count - 1]; at > bot->visits; at--) {
        int32_t onward = INT32_MIN;
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            onward = max_i32(onward, worth_onward(bot, at, dir));
        }
        if (onward >= 0) {
            at->worth += onward - onward / 8; /* which never falls to nothing */
        } else if (!is_way_out(bot, at)) {
            at->worth = max_i32(onward, TRAPPED + frames_to_walk(bot, at->steps) + at->lead_frames);
        }
    }
}

static int32_t first_step_worth(const world_bot_t *bot, dir_t dir)
{
    tile_t here = bot->threat_map.centre, next = tile_step(here, dir, 1);
    if (!(ways_at(bot, here) & dir_bit(dir)) || ways_at(bot, next) & WAY_SHUT) {
        return INT32_MIN;
    }
    int32_t worth = worth_onward(bot, bot->visits, dir);
    if (worth == INT32_MIN) {
        return 2 * TRAPPED + lead_at(bot, next, 1);
    }
    /* Turning back is worth less, so that he does not keep changing his mind. */
    bool turns_back = (int32_t)dir_opposite(dir) == observation_self(bot->observation)->dir;
    return worth > 0 && turns_back ? worth - worth / 4 : worth;
}

/* Where two first steps lead to the same thing, the diagonal between them is shorter. */
static dir_t cut_corner(const world_bot_t *bot, dir_t best, const int32_t worths[DIRS])
{
    for (int32_t turn = 1; worths[best] > 0 && turn < DIRS; turn += 2) {
        dir_t side = (dir_t)(((int32_t)best + turn) % DIRS);
        tile_t corner = tile_step(tile_step(bot->threat_map.centre, best, 1), side, 1);
        if (worths[side] == worths[best] && place_of(bot, corner) != NO_VISIT &&
            !dots_at(bot->observation->dots, bot->maze, tile_step(corner, side, -1))) {
            return stick_toward(dir_dx(best) + dir_dx(side), dir_dy(best) + dir_dy(side));
        }
    }
    return best;
}

static dir_t plan(world_bot_t *bot, int32_t worths[DIRS])
{
    search(bot);
    if (!bot->found) {
        choose_fallback(bot);
    }
    weigh_ways(bot);
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        worths[dir] = first_step_worth(bot, dir);
    }
    dir_t best = (dir_t)(observation_self(bot->observation)->dir & 3);
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        best = worths[dir] > worths[best] ? dir : best;
    }
    return best;
}

dir_t world_bot_choose(world_bot_t *bot, const observation_t *observation, bot_level_t level)
{
    const actor_t *self = observation_self(observation);
    bool lapses = hash_below(hash_add(observation->seed, observation->frame), 100) <
                  SKILLS[level].lapse_percent;
    if (lapses || !maze_is_open(bot->maze, pixel_tile(self->at))) {
        return observation->stick;
    }
    bot->observation = observation;
    bot->skill = &SKILLS[level];
    threat_map_survey(&bot->threat_map, observation, bot->skill->notice_tiles);
    /* When surrounded, he goes for the widest gap while there is one, and does not wait in a
     * corner. */
    int32_t worths[DIRS];
    bot->daring_frames = 0;
    dir_t best = plan(bot, worths);
    while (worths[best] < 0 && bot->daring_frames < DARING_FRAMES_MAX) {
        bot->daring_frames += DARING_STEP_FRAMES;
        best = plan(bot, worths);
    }
    if (bot->maze->terrain != TERRAIN_OPEN) {
        return best;
    }
    /* A pellet within a step or so ends the danger. */
    return has_pellet(bot, tile_step(bot->threat_map.centre, best, 1))
               ? best
               : dodge(bot->maze, observation, cut_corner(bot, best, worths),
                       bot->skill->dodge_frames);
}
