#include "client/app/series.h"

#include <criterion/criterion.h>
#include <string.h>

Test(series, it_counts_wins_and_draws_until_the_players_change)
{
    series_t series = {0};
    result_t result = {.seats = 2, .standings = {{.name = "Ada"}, {.name = "Bo"}}};
    const int32_t winners[] = {1, NO_SEAT, 1, 0};
    for (size_t i = 0; i < sizeof winners / sizeof *winners; i++) {
        result.winner = winners[i];
        series_count(&series, &result);
    }
    result.abandoned = true;
    series_count(&series, &result);
    cr_expect(series.wins[0] == 1 && series.wins[1] == 2 && series.draws == 1);

    result.abandoned = false;
    strcpy(result.standings[1].name, "Cy");
    series_count(&series, &result);
    cr_expect(series.wins[0] == 1 && series.wins[1] == 0 && series.draws == 0);
}

Test(series, a_team_has_none)
{
    series_t series = {0};
    series_count(&series, &(result_t){.mode = MODE_COOP, .seats = 2, .winner = NO_SEAT});
    cr_expect_eq(series.seats, 0);
}
