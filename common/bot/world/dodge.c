#include "bot/world/dodge.h"

enum {
    HAZARDS_MAX = 48,
    HAZARD_PIXELS = 48,
    SAMPLE_FRAMES = 3,
    HERO_RADIUS = 6,
    SMALL_PERCENT = 55, /* of a hero's speed */
    LEADER_PERCENT = 75,
    CLEAR_PIXELS = 9,
};

typedef struct {
    pixel_t at;
    int32_t percent; /* 0 for a blocker */
    int32_t radius;
} hazard_t;

typedef struct {
    const maze_t *maze;
    const observation_t *observation;
    pixel_t hero;
    hazard_t hazards[HAZARDS_MAX];
    int32_t count;
} surroundings_t;

/* Within 7% of the true one. */
static int32_t distance(pixel_t a, pixel_t b)
{
    int32_t dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    return max_i32(dx, dy) + min_i32(dx, dy) * 3 / 8;
}

static bool is_passable(const surroundings_t *around, pixel_t at)
{
    int32_t shut = around->observation->shut_doors;
    return maze_is_open(around->maze, pixel_tile(at)) &&
           !(shut && doors_on_tile(around->maze, pixel_tile(at)) & shut);
}

static bool is_in_view(const surroundings_t *around, pixel_t at)
{
    int32_t points = distance(around->hero, at) / TILE_PIXELS + 1;
    for (int32_t i = 1; i < points; i++) {
        pixel_t on = {at.x + (around->hero.x - at.x) * i / points,
                      at.y + (around->hero.y - at.y) * i / points};
        if (!maze_is_open(around->maze, pixel_tile(on))) {
            return false;
        }
    }
    return true;
}

static void add_hazard(surroundings_t *around, hazard_t hazard)
{
    if (around->count < HAZARDS_MAX && distance(around->hero, hazard.at) <= HAZARD_PIXELS &&
        is_in_view(around, hazard.at)) {
        around->hazards[around->count++] = hazard;
    }
}

static void find_hazards(surroundings_t *around)
{
    const observation_t *observation = around->observation;
    for (int32_t i = FIRST_GHOST; i < ACTORS_MAX; i++) {
        int32_t look = observation->actors[i].look;
        if (look == LOOK_NORMAL || (look == LOOK_BLUE && observation->flash)) {
            add_hazard(around, (hazard_t){observation->actors[i].at, LEADER_PERCENT, 0});
        }
    }
    for (int32_t i = 0; i < observation->throng.count; i++) {
        const figure_t *figure = &observation->throng.figures[i];
        pixel_t at = {figure->x, figure->y};
        if (figure->kind == FIGURE_BLOCKER) {
            add_hazard(around, (hazard_t){at, 0, figure->radius + HERO_RADIUS});
        } else if (figure->kind == FIGURE_GHOST ||
                   (figure->kind == FIGURE_BLUE && observation->flash)) {
            add_hazard(around, (hazard_t){at, SMALL_PERCENT, 0});
        }
    }
}

static pixel_t slide(const surroundings_t *around, pixel_t at, int32_t dx, int32_t dy)
{
    pixel_t to = {at.x + dx, at.y + dy};
    bool clear = is_passable(around, (pixel_t){to.x + sign_i32(dx) * 2, to.y + sign_i32(dy) * 2});
    for (const hazard_t *it = around->hazards; clear && it < around->hazards + around->count;
         it++) {
        clear = distance(to, it->at) >= min_i32(it->radius, distance(at, it->at));
    }
    return clear ? to : at;
}

/* The least room that he would have, if every ghost made straight for where he is going. */
static int32_t clearance(const surroundings_t *around, dir_t stick, int32_t frames)
{
    int32_t stride = SAMPLE_FRAMES - (stick > DIR_NONE), least = CLEAR_PIXELS;
    pixel_t at = around->hero;
    for (int32_t frame = SAMPLE_FRAMES; frame <= frames; frame += SAMPLE_FRAMES) {
        at = slide(around, at, stick_dx(stick) * stride, 0);
        at = slide(around, at, 0, stick_dy(stick) * stride);
        for (const hazard_t *it = around->hazards; it < around->hazards + around->count; it++) {
            if (it->percent > 0) {
                least = min_i32(least, distance(at, it->at) - frame * it->percent / 100);
            }
        }
    }
    return least;
}

dir_t dodge(const maze_t *maze, const observation_t *observation, dir_t wish, int32_t frames)
{
    surroundings_t around = {
        .maze = maze, .observation = observation, .hero = observation_self(observation)->at};
    find_hazards(&around);
    if (around.count == 0 || clearance(&around, wish, frames) == CLEAR_PIXELS) {
        return wish;
    }
    dir_t best = wish;
    int32_t most = INT32_MIN;
    for (dir_t stick = 0; stick <= DIR_UP_RIGHT; stick++) {
        int32_t swerve =
            abs(stick_dx(stick) - stick_dx(wish)) + abs(stick_dy(stick) - stick_dy(wish));
        int32_t merit = 2 * clearance(&around, stick, frames) - swerve;
        if (stick != DIR_NONE && merit > most) {
            most = merit;
            best = stick;
        }
    }
    return best;
}
