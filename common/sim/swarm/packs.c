#include "sim/swarm/packs.h"

#include "sim/board/brain.h"
#include "sim/team.h"

enum {
    TOUCH_PIXELS = 5,
    NEAR_TILES = 8, /* more than a hero and a ghost can close in the slowest move */
    FADE_MOVES = 2,
    HUNT_PERIOD_FRAMES = 16 * FRAMES_PER_SECOND,
    DISTANCE_MIN = 14,
    TILES_PER_PACK = 110, /* of the ground around the heroes that the packs spread over */
};

/* How many steps from the heroes a pack stays while it is not hunting. */
static int32_t pack_distance(const swarm_t *swarm, int32_t pack)
{
    /* There are about as many tiles within some steps as the square of the steps. */
    int32_t area = pack * TILES_PER_PACK / swarm->sim->setup.heroes, root = 0;
    for (int32_t bit = 128; bit > 0; bit /= 2) {
        root += (root + bit) * (root + bit) <= area ? bit : 0;
    }
    return DISTANCE_MIN + root;
}

/* The packs take turns, so that they never all close in at once. */
static bool pack_is_hunting(const swarm_t *swarm, int32_t pack)
{
    int32_t seconds = min_i32(4 + swarm->sim->setup.heroes + swarm->sim->setup.level / 4, 10);
    int32_t phase =
        (swarm->sim->frame % HUNT_PERIOD_FRAMES + pack * (HUNT_PERIOD_FRAMES * 3 / 8 + 7));
    return phase % HUNT_PERIOD_FRAMES < seconds * FRAMES_PER_SECOND;
}

static uint32_t prefer(uint32_t exits, uint32_t liked)
{
    return exits & liked ? exits & liked : exits;
}

static uint32_t liked_exits(const swarm_t *swarm, int32_t pack, tile_t tile)
{
    flow_sample_t sample = flow_fields_at(swarm->flow_fields, tile);
    if (swarm->sim->fright_beats > 0) {
        return sample.away;
    }
    int32_t distance = pack_is_hunting(swarm, pack) ? 0 : pack_distance(swarm, pack);
    return sample.steps > distance           ? sample.toward
           : sample.steps < distance * 3 / 4 ? sample.away
                                             : 0;
}

static uint8_t *headings_at(const swarm_t *swarm, tile_t tile)
{
    return &swarm->headings[maze_index(swarm->maze, tile)];
}

/* Those that would not put it on top of a pack that is going the same way. */
static uint32_t uncrowded_exits(const swarm_t *swarm, tile_t tile, uint32_t exits)
{
    uint32_t uncrowded = exits & ~(uint32_t)(*headings_at(swarm, tile) >> DIRS);
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        if (exits & dir_bit(dir) && *headings_at(swarm, tile_step(tile, dir, 1)) & dir_bit(dir)) {
            uncrowded &= ~dir_bit(dir);
        }
    }
    return uncrowded;
}

/* Outside every flow field it wanders, and with no exit it waits. */
static dir_t lead(const swarm_t *swarm, int32_t index, const small_t *small)
{
    uint32_t exits = corridors_exits(swarm->corridors, small->tile, swarm_barred_doors(swarm));
    exits = exits_onward(exits, small->dir);
    if (!dirs_fork(exits)) {
        return dirs_first(exits);
    }
    exits = prefer(exits, uncrowded_exits(swarm, small->tile, exits));
    exits = prefer(exits, liked_exits(swarm, index / PACK_GHOSTS, small->tile));
    return brain_any_exit(exits, swarm_chance(swarm, CHANCE_PACK, index));
}

static bool is_in_play(const small_t *small)
{
    return small->kind == FIGURE_GHOST || small->kind == FIGURE_EMERGING;
}

static dir_t choose_way(const swarm_t *swarm, int32_t index, const small_t *small,
                        const small_t *in_front)
{
    int32_t gap = is_in_play(in_front) ? tiles_apart(small->tile, in_front->tile) : INT32_MAX;
    if (gap == 0 || small->timer > 0) {
        return DIR_NONE;
    }
    if (gap == 1) {
        dir_t dir = dir_between(small->tile, in_front->tile);
        if (corridors_exits(swarm->corridors, small->tile, swarm->sim->doors.shut) & dir_bit(dir)) {
            return dir;
        }
    }
    return lead(swarm, index, small);
}

static bool is_near_a_hero(const sim_t *sim, tile_t tile)
{
    bool near = false;
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        near |= tiles_apart(tile, pixel_tile(sim->heroes[hero].at)) <= NEAR_TILES;
    }
    return near;
}

static void arrive(const swarm_t *swarm)
{
    swarm_state_t *state = swarm->state;
    for (int32_t i = 0; i < state->count; i++) {
        small_t small = small_unpack(state->smalls[i]);
        small.tile = tile_step(small.tile, small.dir, small.moving);
        small.moving = false;
        small.timer -= small.timer > 0;
        if (is_in_play(&small)) {
            *headings_at(swarm, small.tile) |= (uint8_t)dir_bit(small.dir);
        }
        state->smalls[i] = is_in_play(&small) || small.timer > 0 ? small_pack(small) : 0;
    }
}

/* A tile's headings hold the directions of ghosts that arrived in the low four bits, and of those
 * that leave in the high four. */
static void set_off(const swarm_t *swarm)
{
    swarm_state_t *state = swarm->state;
    state->held_doors = 0;
    small_t in_front = {0};
    for (int32_t i = 0; i < state->count; i++) {
        small_t small = small_unpack(state->smalls[i]);
        in_front.kind = i % PACK_GHOSTS ? in_front.kind : FIGURE_HIDDEN;
        if (is_in_play(&small)) {
            dir_t dir = choose_way(swarm, i, &small, &in_front);
            if (dir != DIR_NONE) {
                small = (small_t){small.tile, dir, FIGURE_GHOST, .moving = true};
                *headings_at(swarm, small.tile) |= (uint8_t)(dir_bit(dir) << DIRS);
            }
            small.near = is_near_a_hero(swarm->sim, small.tile);
            state->held_doors |=
                corridors_doors_at(swarm->corridors, small.tile) |
                corridors_doors_at(swarm->corridors, tile_step(small.tile, dir, 1));
            state->smalls[i] = small_pack(small);
        }
        in_front = small;
    }
    for (int32_t i = 0; i < state->count; i++) {
        *headings_at(swarm, small_unpack(state->smalls[i]).tile) = 0;
    }
}

static int32_t faded(small_t small)
{
    return small_pack(
        (small_t){small.tile, small.dir, FIGURE_EYES, small.moving, .timer = FADE_MOVES});
}

/* Of a pack's ghosts, how many are in play within so many tiles. */
static int32_t count_within(const swarm_state_t *state, int32_t first, tile_t tile, int32_t tiles)
{
    int32_t count = 0;
    for (int32_t i = first; i < first + PACK_GHOSTS; i++) {
        small_t small = small_unpack(state->smalls[i]);
        count += is_in_play(&small) && tiles_apart(small.tile, tile) <= tiles;
    }
    return count;
}

static void rout(swarm_state_t *state, int32_t first)
{
    for (int32_t i = first; i < first + PACK_GHOSTS; i++) {
        small_t small = small_unpack(state->smalls[i]);
        if (is_in_play(&small)) {
            state->smalls[i] = faded(small);
        }
    }
}

void packs_rout_near(const swarm_t *swarm, tile_t tile, int32_t tiles)
{
    for (int32_t first = 0; first < swarm->state->count; first += PACK_GHOSTS) {
        if (count_within(swarm->state, first, tile, tiles) > 0) {
            rout(swarm->state, first);
        }
    }
}

/* A pack that has lost half its ghosts leaves, so that the maze does not fill with lone ghosts. */
static void rout_beaten_packs(swarm_state_t *state)
{
    for (int32_t first = 0; first < state->count; first += PACK_GHOSTS) {
        int32_t size = min_i32(PACK_GHOSTS, state->count - first);
        if (2 * count_within(state, first, (tile_t){0, 0}, INT32_MAX) <= size) {
            rout(state, first);
        }
    }
}

enum {
    FIRST_WAVE_FRAME = 1,
    PACKS_PER_STRIDE = 5,
    WARNING_MOVES = 8,
    NEST_TRIES = 12,
    NEST_CLEARANCE_TILES = 12,
    GROWING_WAVES = 6,
};

static int32_t ghosts_due(const swarm_t *swarm)
{
    if (swarm->state->asked_ghosts > 0) {
        return swarm->state->asked_ghosts;
    }
    int32_t per_thousand_tiles = 24 + 2 * min_i32(swarm->sim->setup.level, 20) +
                                 6 * min_i32(swarm->state->wave, GROWING_WAVES);
    int32_t packs = swarm->corridors->open_tiles * per_thousand_tiles / 1000 / PACK_GHOSTS;
    return clamp_i32(packs, 1, PACKS_MAX) * PACK_GHOSTS;
}

/* The starts count too, as a fallen hero is about to be there. */
static bool is_clear_of_heroes(const swarm_t *swarm, tile_t tile)
{
    const maze_t *maze = swarm->maze;
    int32_t clearance = min_i32(NEST_CLEARANCE_TILES, (maze->width + maze->height) / 4);
    for (int32_t index = 0; index < swarm->sim->setup.heroes; index++) {
        const hero_t *hero = &swarm->sim->heroes[index];
        pixel_t at = hero->dead ? maze->team_starts[index] : hero->at;
        if (tiles_apart(tile, pixel_tile(at)) < clearance) {
            return false;
        }
    }
    return true;
}

/* At the pack's usual distance from a hero if there is room, and else anywhere. */
static bool find_nest(const swarm_t *swarm, int32_t pack, tile_t *nest)
{
    rng_t rng = {.seed = swarm_chance(swarm, CHANCE_NEST, pack)};
    tile_t hero = pixel_tile(swarm->sim->heroes[pack % swarm->sim->setup.heroes].at);
    int32_t distance = pack_distance(swarm, pack);
    for (int32_t attempt = 0; attempt < NEST_TRIES; attempt++) {
        int32_t dx = rng_below(&rng, 2 * distance + 1) - distance;
        *nest = (tile_t){hero.x + dx, hero.y + (distance - abs(dx)) * (2 * rng_below(&rng, 2) - 1)};
        if (attempt >= NEST_TRIES / 2) {
            nest->x = rng_below(&rng, swarm->maze->width);
            nest->y = rng_below(&rng, swarm->maze->height);
        }
        if (maze_contains(swarm->maze, *nest) && corridors_find_floor(swarm->corridors, nest) &&
            is_clear_of_heroes(swarm, *nest)) {
            return true;
        }
    }
    return false;
}

/* False if it has to be tried again. */
static bool call_up(const swarm_t *swarm, int32_t pack)
{
    swarm_state_t *state = swarm->state;
    int32_t first = pack * PACK_GHOSTS, end = min_i32(first + PACK_GHOSTS, state->count);
    for (int32_t i = first; i < end; i++) {
        if (state->smalls[i] != 0) {
            return true;
        }
    }
    small_t small = {.kind = FIGURE_EMERGING, .timer = WARNING_MOVES + 1};
    if (!find_nest(swarm, pack, &small.tile)) {
        return false;
    }
    for (int32_t i = first; i < end; i++) {
        state->smalls[i] = small_pack(small);
    }
    return true;
}

static void bring_waves(const swarm_t *swarm, events_t *events)
{
    swarm_state_t *state = swarm->state;
    int32_t frame = swarm->sim->frame;
    if (frame % WAVE_FRAMES == FIRST_WAVE_FRAME) {
        state->wave = frame / WAVE_FRAMES + 1;
        state->count = max_i32(state->count, ghosts_due(swarm));
        state->next_pack = 0;
        events_add(events, EVENT_WAVE, FIRST_GHOST, 0);
    }
    for (int32_t i = 0; frame % STRIDE_FRAMES == 0 && i < PACKS_PER_STRIDE; i++) {
        if (state->next_pack * PACK_GHOSTS < state->count) {
            state->next_pack += call_up(swarm, state->next_pack);
        }
    }
}

void packs_step(const swarm_t *swarm, events_t *events)
{
    bring_waves(swarm, events);
    swarm_state_t *state = swarm->state;
    if (swarm->sim->frame % STRIDE_FRAMES != 0) {
        return;
    }
    state->halfway = state->slow && !state->halfway;
    if (state->halfway) {
        return;
    }
    bool frightened = swarm->sim->fright_beats > 0;
    if (state->slow && !frightened) {
        rout_beaten_packs(state);
    }
    state->slow = frightened;
    flow_fields_take_up(swarm->flow_fields, state);
    arrive(swarm);
    set_off(swarm);
}

/* How far all that move have come from their tiles. */
static int32_t pixels_gone(const swarm_t *swarm)
{
    int32_t frames = swarm->state->halfway * STRIDE_FRAMES + swarm->sim->frame % STRIDE_FRAMES;
    return frames * TILE_PIXELS / (STRIDE_FRAMES << swarm->state->slow);
}

static pixel_t small_pixel(const small_t *small, int32_t gone)
{
    pixel_t at = tile_centre(small->tile);
    gone *= small->moving;
    return (pixel_t){at.x + dir_dx(small->dir) * gone, at.y + dir_dy(small->dir) * gone};
}

void packs_meet_heroes(const swarm_t *swarm, sim_t *sim, events_t *events)
{
    swarm_state_t *state = swarm->state;
    int32_t gone = pixels_gone(swarm);
    for (int32_t i = 0, count = state->count; i < count; i++) {
        if (!(state->smalls[i] & 1 << SMALL_NEAR_BIT)) {
            continue;
        }
        small_t small = small_unpack(state->smalls[i]);
        if (small.kind == FIGURE_GHOST &&
            team_meet_ghost_at(sim, small_pixel(&small, gone), TOUCH_PIXELS, sim->fright_beats > 0,
                               false, events)) {
            state->smalls[i] = faded(small);
        }
    }
}

void packs_capture(const swarm_t *swarm, throng_t *throng)
{
    int32_t gone = pixels_gone(swarm);
    bool frightened = swarm->sim->fright_beats > 0;
    throng->count = swarm->state->count;
    for (int32_t i = 0; i < throng->count; i++) {
        small_t small = small_unpack(swarm->state->smalls[i]);
        pixel_t at = small.kind == FIGURE_HIDDEN ? (pixel_t){0, 0} : small_pixel(&small, gone);
        figure_kind_t kind = small.kind == FIGURE_GHOST && frightened ? FIGURE_BLUE : small.kind;
        throng->figures[i] = (figure_t){(int16_t)at.x, (int16_t)at.y, (uint8_t)kind, 0};
    }
}

bool packs_are_sound(const swarm_t *swarm)
{
    const swarm_state_t *state = swarm->state;
    for (int32_t i = 0; i < SWARM_GHOSTS_MAX; i++) {
        small_t small = small_unpack(state->smalls[i]);
        bool sound = i < state->count && small_pack(small) == state->smalls[i] &&
                     (is_in_play(&small) || small.kind == FIGURE_EYES) &&
                     maze_is_open(swarm->maze, small.tile) &&
                     maze_is_open(swarm->maze, tile_step(small.tile, small.dir, small.moving));
        if (state->smalls[i] != 0 && !sound) {
            return false;
        }
    }
    return true;
}
