#include "base/hash.h"
#include "base/numbers.h"
#include "nav/crowd/orca.h"

#include <criterion/criterion.h>

enum { SPEED = FIXED_ONE / 8, FRAMES = 20, ROUNDING = 8 };

static vec_t draw_vec(rng_t *rng, int32_t reach)
{
    int32_t x = rng_below(rng, 2 * reach) - reach;
    return (vec_t){x, rng_below(rng, 2 * reach) - reach};
}

static vec_t avoid(vec_t velocity, orca_body_t body)
{
    orca_t orca = {.rules = {orca_avoid_body(velocity, body, FRAMES)}, .count = 1};
    return orca_choose(&orca, velocity, 4 * SPEED);
}

Test(orca, two_who_each_do_their_half_do_not_touch)
{
    rng_t rng = {0};
    int32_t swerves = 0, touches = 0;
    for (int32_t i = 0; i < 5000; i++) {
        vec_t offset = draw_vec(&rng, 3 * FIXED_ONE);
        vec_t first = draw_vec(&rng, SPEED), second = draw_vec(&rng, SPEED);
        if (vec_length(offset) <= FIXED_ONE) {
            continue;
        }
        vec_t mine = avoid(first, (orca_body_t){offset, second, FIXED_ONE, true});
        vec_t theirs =
            avoid(second, (orca_body_t){vec_scale(offset, -1, 1), first, FIXED_ONE, true});
        swerves += !vec_equal(mine, first);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            offset = vec_add(offset, vec_sub(theirs, mine));
            touches += vec_length(offset) < FIXED_ONE - FRAMES * ROUNDING;
        }
    }
    cr_expect_gt(swerves, 200);
    cr_expect_eq(touches, 0);
}

static int32_t worst_breach(const orca_t *orca, int32_t count, vec_t velocity)
{
    int32_t worst = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t along = (int32_t)(vec_dot(orca->rules[i].normal, velocity) / FIXED_ONE);
        worst = max_i32(worst, orca->rules[i].least - along);
    }
    return worst;
}

Test(orca, no_sampled_velocity_beats_the_chosen_one)
{
    rng_t rng = {0};
    for (int32_t i = 0; i < 1000; i++) {
        orca_t orca = {.count = 2 + rng_below(&rng, 6), .firm_count = 2};
        for (int32_t j = 0; j < orca.count; j++) {
            vec_t normal = draw_vec(&rng, 16 * FIXED_ONE);
            orca.rules[j] = (orca_rule_t){vec_scale(normal, FIXED_ONE, vec_length(normal)),
                                          rng_below(&rng, SPEED) - (j < 2 ? SPEED : SPEED / 2)};
        }
        vec_t wish = vec_limit(draw_vec(&rng, SPEED), SPEED);
        vec_t chosen = orca_choose(&orca, wish, SPEED);
        int32_t breach = worst_breach(&orca, orca.count, chosen);
        bool good = vec_length(chosen) <= SPEED + ROUNDING &&
                    worst_breach(&orca, orca.firm_count, chosen) <= ROUNDING;
        for (int32_t j = 0; j < 200; j++) {
            vec_t other = vec_limit(draw_vec(&rng, SPEED), SPEED);
            int32_t other_breach = worst_breach(&orca, orca.count, other);
            good &= worst_breach(&orca, orca.firm_count, other) > 0 ||
                    breach <= other_breach + SPEED / 64;
            good &= other_breach > 0 || vec_length(vec_sub(chosen, wish)) <=
                                            vec_length(vec_sub(other, wish)) + ROUNDING;
        }
        cr_assert(good, "case %d", i);
    }
}
