#include "sim/arena/heroes.h"

#include "sim/team.h"

enum {
    DIAGONAL_SPEED = HERO_SPEED * 181 / 256,
    SHOVE_MAX = 2 * HERO_SPEED, /* more than he and a blocker can close in a frame */
};

static bool fits(const ground_t *ground, vec_t at)
{
    return ground_sweep(ground, at, at, HERO_HALF_SIDE) != GROUND_WALL;
}

/* A short step along one axis. A wall can only ever stop him level with the centre of his tile. */
static vec_t slide(const ground_t *ground, vec_t at, vec_t step)
{
    vec_t to = vec_add(at, step), centre = ground_centre(ground_tile(at));
    return fits(ground, to) ? to : (vec_t){step.x ? centre.x : at.x, step.y ? centre.y : at.y};
}

static vec_t stride(dir_t dir, int32_t length)
{
    return (vec_t){dir_dx(dir) * length, dir_dy(dir) * length};
}

static bool can_go(const ground_t *ground, vec_t at, dir_t dir)
{
    return fits(ground, vec_add(at, stride(dir, 1)));
}

/* Held up by a corner, he edges toward the row or column that leads past it. */
static vec_t slip(const ground_t *ground, vec_t at, dir_t dir)
{
    tile_t own = ground_tile(at);
    vec_t off = vec_sub(at, ground_centre(own));
    tile_t lanes[] = {own, {own.x + sign_i32(off.x), own.y + sign_i32(off.y)}};
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        if (ground_cost(ground, tile_step(lanes[i], dir, 1)) != GROUND_WALL) {
            return slide(ground, at, vec_limit(vec_sub(ground_centre(lanes[i]), at), HERO_SPEED));
        }
    }
    return at;
}

static vec_t go_straight(const ground_t *ground, vec_t at, dir_t dir)
{
    return can_go(ground, at, dir) ? slide(ground, at, stride(dir, HERO_SPEED))
                                   : slip(ground, at, dir);
}

/* Pressed against a wall he loses no speed, and stops level with a gap in it. */
static vec_t go_along_wall(const ground_t *ground, vec_t at, dir_t dir, dir_t pressed)
{
    vec_t centre = ground_centre(ground_tile(at));
    int64_t ahead = vec_dot(vec_sub(centre, at), stride(dir, 1));
    bool at_gap = ahead > 0 && ahead < HERO_SPEED && can_go(ground, centre, pressed);
    return at_gap ? centre : slide(ground, at, stride(dir, HERO_SPEED));
}

static vec_t go_diagonally(const ground_t *ground, vec_t at, dir_t stick, int32_t *facing)
{
    dir_t across = stick_toward(stick_dx(stick), 0), down = stick_toward(0, stick_dy(stick));
    dir_t onward = *facing == (int32_t)down ? down : across, turn = onward == down ? across : down;
    bool may_go_on = can_go(ground, at, onward), may_turn = can_go(ground, at, turn);
    if (fits(ground, vec_add(at, (vec_t){stick_dx(stick), stick_dy(stick)})) && may_go_on &&
        may_turn) {
        *facing = onward;
        at = slide(ground, at, stride(turn, DIAGONAL_SPEED));
        return slide(ground, at, stride(onward, DIAGONAL_SPEED));
    }
    /* Where both directions are open but the diagonal is not, he takes the one that is a turn. */
    *facing = (int32_t)(may_turn ? turn : onward);
    return go_along_wall(ground, at, *facing, may_turn ? onward : turn);
}

static vec_t yield_to_blockers(const arena_context_t *play, vec_t at)
{
    const crowd_t *crowd = &play->arena->crowd;
    for (int32_t i = 0; i < crowd->blocker_count; i++) {
        const blocker_t *blocker = &crowd->blockers[i];
        int32_t contact = blocker->radius + HERO_RADIUS;
        if (vec_within(at, blocker->position, contact)) {
            vec_t away = vec_sub(at, blocker->position);
            int32_t distance = max_i32(vec_length(away), 1);
            vec_t shove = vec_scale(away, min_i32(contact - distance, SHOVE_MAX), distance);
            at = slide(play->ground, at, (vec_t){shove.x, 0});
            at = slide(play->ground, at, (vec_t){0, shove.y});
        }
    }
    return at;
}

void hero_move(const arena_context_t *play, int32_t index, dir_t stick)
{
    hero_t *hero = &play->sim->heroes[index];
    vec_t at = play->arena->heroes[index];
    if (stick < DIR_NONE) {
        hero->dir = stick;
        at = go_straight(play->ground, at, stick);
    } else if (stick > DIR_NONE) {
        at = go_diagonally(play->ground, at, stick, &hero->dir);
    }
    play->arena->heroes[index] = yield_to_blockers(play, at);
    hero->at = pixel_of_place(play->arena->heroes[index]);
}

bool hero_eat(const arena_context_t *play, int32_t hero)
{
    vec_t at = play->arena->heroes[hero];
    bounds_t under = bounds_around(at, HERO_HALF_SIDE - 1);
    tile_box_t box = {ground_tile(under.low), ground_tile(under.high)};
    bool frightens = false;
    for (tile_t tile = box.first; tile_box_has(box, tile); tile = tile_box_next(box, tile)) {
        if (vec_within(at, ground_centre(tile), HERO_REACH)) {
            frightens |= team_eat(play->maze, play->sim, hero, tile, play->events);
        }
    }
    return frightens;
}
