#include "nav/crowd/orca.h"

#include "base/numbers.h"

enum { EASING_STEPS = 6, SQUARE_SCALE = 1 << 16 };

static int32_t part_along(vec_t normal, vec_t vector)
{
    return (int32_t)(vec_dot(normal, vector) / FIXED_ONE);
}

/* The velocities that end in a collision form a cone with a rounded tip. This is whether the tip is
 * the part of its edge nearest to a point. */
static bool is_nearest_tip(vec_t from_tip, orca_body_t body)
{
    int64_t along = vec_dot(from_tip, body.offset) / SQUARE_SCALE;
    return along < 0 && along * along > square_of(body.contact) / SQUARE_SCALE *
                                            (vec_dot(from_tip, from_tip) / SQUARE_SCALE);
}

static vec_t side_normal(orca_body_t body, bool right)
{
    int64_t squared = vec_dot(body.offset, body.offset);
    int64_t side = square_root(squared - square_of(body.contact)) * (right ? 1 : -1);
    int64_t x = body.offset.x, y = body.offset.y;
    return (vec_t){(int32_t)((-y * side - x * body.contact) * FIXED_ONE / squared),
                   (int32_t)((x * side - y * body.contact) * FIXED_ONE / squared)};
}

orca_rule_t orca_avoid_body(vec_t velocity, orca_body_t body, int32_t frames)
{
    bool touching = vec_within(body.offset, (vec_t){0}, body.contact);
    frames = touching ? 1 : frames;
    vec_t closing = vec_sub(velocity, body.velocity);
    vec_t from_tip = vec_sub(vec_scale(closing, frames, 1), body.offset);
    vec_t normal;
    int32_t change;
    if (touching || is_nearest_tip(from_tip, body)) {
        int32_t length = vec_length(from_tip);
        normal = length > 0 ? vec_scale(from_tip, FIXED_ONE, length)
                            : vec_scale(body.offset, -FIXED_ONE, vec_length(body.offset));
        change = (body.contact - length) / frames;
    } else {
        normal = side_normal(body, vec_cross(body.offset, closing) >= 0);
        change = -part_along(normal, closing);
    }
    return (orca_rule_t){normal, part_along(normal, velocity) + change / (body.shares ? 2 : 1)};
}

orca_rule_t orca_avoid_wall(vec_t offset, int32_t radius, int32_t frames)
{
    int32_t distance = vec_length(offset);
    return (orca_rule_t){vec_scale(offset, -FIXED_ONE, distance),
                         min_i32(radius - distance, 0) / frames};
}

typedef struct {
    const orca_t *orca;
    vec_t wish;
    int32_t speed;
    int32_t easing;
} orca_choice_t;

static int32_t least_of(const orca_choice_t *choice, int32_t rule)
{
    return choice->orca->rules[rule].least - (rule < choice->orca->firm_count ? 0 : choice->easing);
}

/* The best velocity on one rule's edge that the earlier rules allow. */
static bool solve_on_edge(const orca_choice_t *choice, int32_t rule, vec_t *velocity)
{
    const orca_rule_t *rules = choice->orca->rules;
    int64_t least = least_of(choice, rule), room = square_of(choice->speed) - square_of(least);
    if (room < 0) {
        return false;
    }
    vec_t foot = vec_scale(rules[rule].normal, least, FIXED_ONE);
    vec_t along = vec_right(rules[rule].normal);
    int64_t high = square_root(room), low = -high;
    for (int32_t i = 0; i < rule; i++) {
        int64_t slope = part_along(rules[i].normal, along);
        int64_t lack = least_of(choice, i) - part_along(rules[i].normal, foot);
        if (slope > 0) {
            low = max_i64(low, lack * FIXED_ONE / slope);
        } else if (slope < 0) {
            high = min_i64(high, lack * FIXED_ONE / slope);
        }
        if (low > high || (slope == 0 && lack > 0)) {
            return false;
        }
    }
    int64_t best = max_i64(low, min_i64(part_along(along, choice->wish), high));
    *velocity = vec_add(foot, vec_scale(along, best, FIXED_ONE));
    return true;
}

/* If the best velocity so far breaks the next rule, the new best lies on that rule's edge. */
static bool solve(const orca_choice_t *choice, vec_t *chosen)
{
    vec_t velocity = choice->wish;
    for (int32_t i = 0; i < choice->orca->count; i++) {
        if (part_along(choice->orca->rules[i].normal, velocity) < least_of(choice, i) &&
            !solve_on_edge(choice, i, &velocity)) {
            return false;
        }
    }
    *chosen = velocity;
    return true;
}

vec_t orca_choose(const orca_t *orca, vec_t wish, int32_t speed)
{
    orca_choice_t choice = {orca, vec_limit(wish, speed), speed, 0};
    vec_t velocity = {0};
    if (solve(&choice, &velocity)) {
        return velocity;
    }
    int32_t too_little = 0, enough = 0; /* eased by this much, every rule allows standing still */
    for (int32_t i = orca->firm_count; i < orca->count; i++) {
        enough = max_i32(enough, orca->rules[i].least);
    }
    for (int32_t step = 0; step < EASING_STEPS; step++) {
        choice.easing = (too_little + enough) / 2;
        if (solve(&choice, &velocity)) {
            enough = choice.easing;
        } else {
            too_little = choice.easing;
        }
    }
    return velocity;
}
