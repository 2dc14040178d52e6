/* A search spreads from the hero over the tiles that he can reach before any ghost. Then, from the
 * far end back, each tile is given the worth of the best way on from it, and he takes the best
 * first step. A way that ends in a trap is worth less than any that does not. */
#include "match/roamer/roamer.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "match/roamer/dodge.h"
#include "match/roamer/outlook.h"

#include <stdlib.h>

enum {
    VISITS_MAX = 1 << 15, /* the whole of the largest labyrinth */
    CHOOSY_VISITS = 1500, /* after so many, a dot that is nearer to a friend will do */
    DOT_WORTH = 1 << 16,
    CRUMB_WORTH = DOT_WORTH,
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
} knack_t;

static const knack_t KNACKS[BOT_LEVELS] = {
    [BOT_EASY] = {45, 7, 6, 10, 50, 9, false},
    [BOT_NORMAL] = {15, 14, 12, 16, 150, 15, true},
    [BOT_HARD] = {0, OUTLOOK_REACH, 16, 12, 200, 12, true},
    [BOT_RUSHER] = {0, 14, 12, 12, 0, 12, false},
};

typedef struct {
    tile_t tile;
    int32_t steps;
    int32_t lead_frames; /* over the first ghost that could be here */
    int32_t worth;       /* of the tile, and later of the best way on from it */
} visit_t;

struct roamer {
    const maze_t *maze;
    outlook_t outlook;
    uint16_t *places; /* by maze_index(), in `visits`; stale unless that visit agrees */
    visit_t *visits;
    int32_t count;
    int32_t daring_frames; /* taken off its margin */
    bool found;            /* anything to go for */
    const sight_t *sight;
    const knack_t *knack;
};

roamer_t *roamer_create(const maze_t *maze)
{
    roamer_t *roamer = alloc_zeroed(1, sizeof *roamer);
    int32_t tiles = maze->width * maze->height;
    roamer->maze = maze;
    outlook_init(&roamer->outlook, maze);
    roamer->places = alloc_zeroed((size_t)tiles, sizeof *roamer->places);
    roamer->visits = alloc_zeroed((size_t)min_i32(tiles, VISITS_MAX), sizeof *roamer->visits);
    return roamer;
}

void roamer_destroy(roamer_t *roamer)
{
    if (roamer) {
        free(roamer->visits);
        free(roamer->places);
        outlook_free(&roamer->outlook);
        free(roamer);
    }
}

static int32_t distance(tile_t a, tile_t b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static int32_t place_of(const roamer_t *roamer, tile_t tile)
{
    int32_t place = roamer->places[maze_index(roamer->maze, tile)];
    return place < roamer->count && tile_equal(roamer->visits[place].tile, tile) ? place : NO_VISIT;
}

static uint32_t ways_at(const roamer_t *roamer, tile_t tile)
{
    return roamer->outlook.ways[maze_index(roamer->maze, tile)];
}

static bool is_left_to_a_friend(const roamer_t *roamer, tile_t tile)
{
    const sight_t *sight = roamer->sight;
    int32_t own = distance(tile, roamer->outlook.centre);
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        const actor_t *other = &sight->actors[hero];
        if (hero != sight->self && (other->look == LOOK_NORMAL || other->look == LOOK_FADED) &&
            distance(tile, pixel_tile(other->at)) < own + (hero < sight->self)) {
            return true;
        }
    }
    return false;
}

static bool has_pellet(const roamer_t *roamer, tile_t tile)
{
    return maze_kind(roamer->maze, tile) == TILE_PELLET &&
           dots_at(roamer->sight->dots, roamer->maze, tile);
}

/* One that is left behind would need a journey of its own. */
static bool is_crumb(const roamer_t *roamer, tile_t tile)
{
    int32_t beside = 0;
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        beside += dots_at(roamer->sight->dots, roamer->maze, tile_step(tile, dir, 1));
    }
    return beside <= 1;
}

static int32_t food_worth(const roamer_t *roamer, tile_t tile)
{
    if (!dots_at(roamer->sight->dots, roamer->maze, tile)) {
        return 0;
    }
    if (has_pellet(roamer, tile) && roamer->knack->saves_pellets) {
        return DOT_WORTH / 8 + DOT_WORTH * min_i32(roamer->outlook.hunters, 6);
    }
    /* The whim keeps two bots in one place from going on together. */
    int32_t whim = hash_below(hash_add(roamer->sight->whim, maze_index(roamer->maze, tile)), 4096);
    return is_left_to_a_friend(roamer, tile)
               ? DOT_WORTH / 64
               : DOT_WORTH + whim + is_crumb(roamer, tile) * CRUMB_WORTH;
}

static int32_t frames_to_walk(const roamer_t *roamer, int32_t steps)
{
    return roamer->maze->terrain == TERRAIN_OPEN ? steps * 7 : steps * 13 / 2;
}

static int32_t lead_at(const roamer_t *roamer, tile_t tile, int32_t steps)
{
    int32_t index = outlook_index(&roamer->outlook, tile);
    int32_t threat = index < 0 ? NO_THREAT : roamer->outlook.threat_frames[index];
    return threat == NO_THREAT ? NO_THREAT : threat - frames_to_walk(roamer, steps);
}

/* The worth of the tile, or 0 if he may not go there. */
static int32_t visit(roamer_t *roamer, tile_t tile, int32_t steps)
{
    int32_t index = outlook_index(&roamer->outlook, tile), lead = lead_at(roamer, tile, steps);
    /* With a ghost at his heels he has no margin at first, and gains it as he runs. */
    int32_t margin = min_i32(roamer->knack->margin_frames, 4 + 3 * steps) - roamer->daring_frames;
    if (steps > 0 && (ways_at(roamer, tile) & (WAY_SHUT | WAY_CLOSING) || lead < margin ||
                      (index >= 0 && roamer->outlook.blocked[index]))) {
        return 0;
    }
    int32_t prey = index < 0 ? 0 : roamer->outlook.prey[index];
    int32_t worth =
        food_worth(roamer, tile) + prey * roamer->knack->prey_percent * (DOT_WORTH / 100);
    roamer->places[maze_index(roamer->maze, tile)] = (uint16_t)roamer->count;
    roamer->visits[roamer->count++] = (visit_t){tile, steps, lead, worth};
    return lead >= ESCAPE_FRAMES ? worth : 0;
}

static void search(roamer_t *roamer)
{
    roamer->count = 0;
    visit(roamer, roamer->outlook.centre, 0);
    int32_t best = 0;
    for (int32_t head = 0; head < roamer->count && roamer->count + DIRS <= VISITS_MAX; head++) {
        visit_t from = roamer->visits[head];
        if (from.steps >= roamer->knack->horizon_steps &&
            best > (head < CHOOSY_VISITS ? DOT_WORTH / 64 : 0)) {
            break;
        }
        for (uint32_t exits = ways_at(roamer, from.tile) & 15U; exits; exits &= exits - 1) {
            tile_t next = tile_step(from.tile, (dir_t)__builtin_ctz(exits), 1);
            if (place_of(roamer, next) == NO_VISIT) {
                best = max_i32(best, visit(roamer, next, from.steps + 1));
            }
        }
    }
    roamer->found = best > 0;
}

/* With no dot in reach he tries the switches of shut doors, or else goes as far as he can see. */
static void find_errand(roamer_t *roamer)
{
    const maze_t *maze = roamer->maze;
    bool has_errand = false;
    for (int32_t i = 0; i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        bool helps = door_has_switch(door) && roamer->sight->shut_doors >> i & 1;
        int32_t place = helps ? place_of(roamer, door->switch_tile) : NO_VISIT;
        if (place > 0) {
            roamer->visits[place].worth += DOT_WORTH;
            has_errand = true;
        }
    }
    if (!has_errand) {
        roamer->visits[roamer->count - 1].worth += DOT_WORTH / 64;
    }
}

/* INT32_MIN if that is not one step further from the hero. */
static int32_t worth_onward(const roamer_t *roamer, const visit_t *from, dir_t dir)
{
    int32_t place = ways_at(roamer, from->tile) & dir_bit(dir)
                        ? place_of(roamer, tile_step(from->tile, dir, 1))
                        : NO_VISIT;
    return place != NO_VISIT && roamer->visits[place].steps > from->steps
               ? roamer->visits[place].worth
               : INT32_MIN;
}

static bool is_way_out(const roamer_t *roamer, const visit_t *at)
{
    return at->lead_frames == NO_THREAT || has_pellet(roamer, at->tile) ||
           (at->lead_frames >= ESCAPE_FRAMES && at->steps >= ESCAPE_STEPS);
}

static void weigh_ways(roamer_t *roamer)
{
    for (visit_t *at = &roamer->visits[roamer->count - 1]; at > roamer->visits; at--) {
        int32_t onward = INT32_MIN;
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            onward = max_i32(onward, worth_onward(roamer, at, dir));
        }
        if (onward >= 0) {
            at->worth += onward - onward / 8; /* which never falls to nothing */
        } else if (!is_way_out(roamer, at)) {
            at->worth =
                max_i32(onward, TRAPPED + frames_to_walk(roamer, at->steps) + at->lead_frames);
        }
    }
}

static int32_t first_step_worth(const roamer_t *roamer, dir_t dir)
{
    tile_t here = roamer->outlook.centre, next = tile_step(here, dir, 1);
    if (!(ways_at(roamer, here) & dir_bit(dir)) || ways_at(roamer, next) & WAY_SHUT) {
        return INT32_MIN;
    }
    int32_t worth = worth_onward(roamer, roamer->visits, dir);
    if (worth == INT32_MIN) {
        return 2 * TRAPPED + lead_at(roamer, next, 1);
    }
    /* He dithers less for a dislike of turning back. */
    bool turns_back = (int32_t)dir_opposite(dir) == roamer->sight->actors[roamer->sight->self].dir;
    return worth > 0 && turns_back ? worth - worth / 4 : worth;
}

/* Where two first steps lead to the same thing, the diagonal between them is shorter. */
static dir_t cut_corner(const roamer_t *roamer, dir_t best, const int32_t worths[DIRS])
{
    for (int32_t turn = 1; worths[best] > 0 && turn < DIRS; turn += 2) {
        dir_t side = (dir_t)(((int32_t)best + turn) % DIRS);
        tile_t corner = tile_step(tile_step(roamer->outlook.centre, best, 1), side, 1);
        if (worths[side] == worths[best] && place_of(roamer, corner) != NO_VISIT &&
            !dots_at(roamer->sight->dots, roamer->maze, tile_step(corner, side, -1))) {
            return stick_toward(dir_dx(best) + dir_dx(side), dir_dy(best) + dir_dy(side));
        }
    }
    return best;
}

static dir_t plan(roamer_t *roamer, int32_t worths[DIRS])
{
    search(roamer);
    if (!roamer->found) {
        find_errand(roamer);
    }
    weigh_ways(roamer);
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        worths[dir] = first_step_worth(roamer, dir);
    }
    dir_t best = (dir_t)(roamer->sight->actors[roamer->sight->self].dir & 3);
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        best = worths[dir] > worths[best] ? dir : best;
    }
    return best;
}

dir_t roamer_choose(roamer_t *roamer, const sight_t *sight, bot_level_t level)
{
    const actor_t *self = &sight->actors[sight->self];
    bool lapses =
        hash_below(hash_add(sight->whim, sight->frame), 100) < KNACKS[level].lapse_percent;
    if (lapses || !maze_is_open(roamer->maze, pixel_tile(self->at))) {
        return sight->stick;
    }
    roamer->sight = sight;
    roamer->knack = &KNACKS[level];
    outlook_survey(&roamer->outlook, sight, roamer->knack->notice_tiles);
    /* Hemmed in, he makes for the widest gap while there is one, and does not wait in a corner. */
    int32_t worths[DIRS];
    roamer->daring_frames = 0;
    dir_t best = plan(roamer, worths);
    while (worths[best] < 0 && roamer->daring_frames < DARING_FRAMES_MAX) {
        roamer->daring_frames += DARING_STEP_FRAMES;
        best = plan(roamer, worths);
    }
    if (roamer->maze->terrain != TERRAIN_OPEN) {
        return best;
    }
    /* A pellet within a step or so ends the danger. */
    return has_pellet(roamer, tile_step(roamer->outlook.centre, best, 1))
               ? best
               : dodge(roamer->maze, sight, cut_corner(roamer, best, worths),
                       roamer->knack->dodge_frames);
}
