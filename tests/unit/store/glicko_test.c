#include "base/hash.h"
#include "server/store/glicko.h"

#include <criterion/criterion.h>
#include <math.h>

/* The paper rounds as it goes, so its last digits are not exact. */
Test(glicko, gives_the_worked_example_of_glickmans_paper)
{
    const glicko_game_t games[] = {
        {{1400, 30, 0.06}, 1}, {{1550, 100, 0.06}, 0}, {{1700, 300, 0.06}, 0}};
    glicko_t after = glicko_after_games((glicko_t){1500, 200, 0.06}, games, 3);
    cr_expect_float_eq(after.rating, 1464.06, 0.01);
    cr_expect_float_eq(after.deviation, 151.52, 0.01);
    cr_expect_float_eq(after.volatility, 0.059995, 0.000004);
}

Test(glicko, idleness_widens_the_deviation_up_to_a_newcomers)
{
    glicko_t settled = {1700, 60, 0.06};
    cr_expect_float_eq(glicko_after_idling(settled, 86400).deviation, 60.899, 0.001);
    cr_expect_not(glicko_is_provisional(glicko_after_idling(settled, 78 * 86400)));
    cr_expect(glicko_is_provisional(glicko_after_idling(settled, 79 * 86400)));
    cr_expect_eq(glicko_after_idling(settled, INT32_MAX).deviation, 350);
    cr_expect_eq(glicko_after_idling(settled, INT32_MAX).rating, 1700);
    cr_expect_eq(glicko_after_idling(settled, -86400).deviation, 60);
}

Test(glicko, a_win_never_costs_and_a_loss_never_pays_at_any_gap)
{
    rng_t rng = {.seed = 5};
    for (int32_t run = 0; run < 20000; run++) {
        glicko_t player = {rng_below(&rng, 4000), 30 + rng_below(&rng, 320), 0.06};
        glicko_game_t game = {{rng_below(&rng, 4000), 30 + rng_below(&rng, 320), 0.06},
                              rng_below(&rng, 2)};
        glicko_t after = glicko_after_games(player, &game, 1);
        if (!(game.score > 0 ? after.rating >= player.rating : after.rating <= player.rating) ||
            !(after.deviation > 0 && after.deviation <= 350) ||
            !(fabs(after.volatility - 0.06) < 0.001)) {
            cr_assert_fail("run %d", run);
        }
    }
}
