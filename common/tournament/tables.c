#include "tournament/tables.h"

#include "base/text.h"

const char *fixture_status_name(const fixture_t *fixture)
{
    const ruling_t *ruling = &fixture->ruling;
    if (fixture->state != FIXTURE_DECIDED) {
        return fixture->state == FIXTURE_BYE ? "bye" : "open";
    }
    if (ruling->conduct[0] == CONDUCT_ABSENT || ruling->conduct[1] == CONDUCT_ABSENT) {
        return "no-show";
    }
    if (ruling->conduct[0] == CONDUCT_FORFEITED || ruling->conduct[1] == CONDUCT_FORFEITED) {
        return "forfeit";
    }
    return ruling->winner == NOBODY ? "draw" : "won";
}

int32_t fixture_winner(const fixture_t *fixture)
{
    bool won = fixture->state == FIXTURE_DECIDED && fixture->ruling.winner != NOBODY;
    return won ? fixture->sides[fixture->ruling.winner] : NOBODY;
}

const char *tournament_entrant_name(const tournament_t *tournament, int32_t entrant)
{
    return entrant == NOBODY ? "" : tournament->plan.names[entrant];
}

void tournament_add_matches_csv(bytes_t *out, const tournament_t *tournament)
{
    bytes_add_text(out, "player_1,player_2,winner,round,game,status,score_1,score_2,match\n");
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->state == FIXTURE_UNPAIRED) {
            continue;
        }
        const int32_t named[] = {fixture->sides[0], fixture->sides[1], fixture_winner(fixture)};
        for (size_t i = 0; i < 3; i++) {
            text_add_csv(out, tournament_entrant_name(tournament, named[i]));
            bytes_add_byte(out, ',');
        }
        bytes_printf(out, "%d,%d,%s,", fixture->round, fixture->game, fixture_status_name(fixture));
        const ruling_t *ruling = &fixture->ruling;
        if (fixture->state == FIXTURE_DECIDED) {
            bytes_printf(out, "%d,%d,%s\n", ruling->scores[0], ruling->scores[1], ruling->match);
        } else {
            bytes_add_text(out, ",,\n");
        }
    }
}
