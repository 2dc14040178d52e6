#include "client/app/tournament_model.h"

#include "base/numbers.h"
#include "client/render/ui/command.h"
#include "protocol/names.h"

#include <string.h>

#define REST_SECONDS 3.0

void tournament_model_open(tournament_model_t *model, int32_t id)
{
    memset(model, 0, sizeof *model);
    model->query.id = id;
}

static int32_t wanted_round(const tournament_model_t *model)
{
    if (tournament_model_is_drop_in(model)) {
        return 0;
    }
    bool is_small = model->summary.expected <= TOURNAMENT_MODEL_ALL_ROUNDS_MAX;
    return model->chosen_round || is_small ? model->chosen_round : model->summary.round;
}

static int32_t wanted_first_fixture(const tournament_model_t *model)
{
    int32_t results = model->looks_far_back ? TOURNAMENT_MODEL_FIXTURES_MAX - ENTRANTS_MAX / 2
                                            : TOURNAMENT_MODEL_RESULTS_MAX;
    int32_t earlier = model->summary.decided - results;
    return tournament_model_is_drop_in(model) ? max_i32(0, earlier) : 0;
}

static void read_from_the_top(tournament_model_t *model)
{
    model->query = (tournament_query_t){.id = model->query.id,
                                        .round = wanted_round(model),
                                        .first_fixture = wanted_first_fixture(model)};
    model->fixtures_read = 0;
}

void tournament_model_look_far_back(tournament_model_t *model, bool is_wanted)
{
    if (model->looks_far_back != is_wanted) {
        model->looks_far_back = is_wanted;
        model->rests_until = 0;
        read_from_the_top(model);
    }
}

/* A page has a part of both lists. When one list has ended, later pages have nothing of it. */
void tournament_model_take(tournament_model_t *model, const tournament_page_t *page, double seconds)
{
    tournament_query_t *query = &model->query;
    if (memcmp(&page->query, query, sizeof *query) != 0) {
        return;
    }
    memcpy(model->error, page->error, sizeof model->error);
    model->summary = page->summary;
    bool is_first = query->first_row == 0 && model->fixtures_read == 0;
    bool starts_too_early =
        is_first && query->first_fixture == 0 && wanted_first_fixture(model) > 0;
    if (query->round != wanted_round(model) || starts_too_early) {
        read_from_the_top(model);
        return;
    }
    for (int32_t i = 0; i < page->row_count && query->first_row < ENTRANTS_MAX; i++) {
        model->rows[query->first_row++] = page->rows[i];
    }
    for (int32_t i = 0;
         i < page->fixture_count && model->fixtures_read < TOURNAMENT_MODEL_FIXTURES_MAX; i++) {
        model->fixtures[model->fixtures_read++] = page->fixtures[i];
        query->first_fixture = page->fixtures[i].ruling.fixture + 1;
    }
    bool has_more_rows =
        page->row_count > 0 && query->first_row < min_i32(page->summary.entrants, ENTRANTS_MAX);
    if (has_more_rows ||
        (page->next_fixture && model->fixtures_read < TOURNAMENT_MODEL_FIXTURES_MAX)) {
        return;
    }
    model->row_count = query->first_row;
    model->fixture_count = model->fixtures_read;
    model->is_whole = true;
    model->rests_until = is_first ? 0 : seconds + REST_SECONDS;
    read_from_the_top(model);
}

const tournament_query_t *tournament_model_query(const tournament_model_t *model, double seconds)
{
    return model->query.id && seconds >= model->rests_until ? &model->query : NULL;
}

const tournament_fixture_t *tournament_model_listed(const tournament_model_t *model, int32_t place)
{
    return &model->fixtures[tournament_model_is_drop_in(model) ? model->fixture_count - 1 - place
                                                               : place];
}

void tournament_model_step_round(tournament_model_t *model, int32_t step)
{
    model->chosen_round = ring_step(model->chosen_round, step, model->summary.rounds + 1);
    model->rests_until = 0;
    read_from_the_top(model);
}

const tournament_row_t *tournament_model_row(const tournament_model_t *model, const char *name)
{
    char key[NAME_KEY_SIZE];
    char other[NAME_KEY_SIZE];
    for (int32_t i = 0; i < model->row_count; i++) {
        if (strcmp(model->rows[i].name, name) == 0) {
            return &model->rows[i];
        }
    }
    name_key(name, key); /* the host may have invited it in other letter case */
    for (int32_t i = 0; i < model->row_count && key[0]; i++) {
        name_key(model->rows[i].name, other);
        if (strcmp(key, other) == 0) {
            return &model->rows[i];
        }
    }
    return NULL;
}

const tournament_fixture_t *tournament_model_fixture(const tournament_model_t *model,
                                                     const tournament_row_t *own,
                                                     fixture_state_t state, int32_t round)
{
    const tournament_fixture_t *found = NULL;
    for (int32_t i = 0; i < model->fixture_count; i++) {
        const tournament_fixture_t *fixture = &model->fixtures[i];
        bool is_own =
            strcmp(fixture->names[0], own->name) == 0 || strcmp(fixture->names[1], own->name) == 0;
        if (is_own && fixture->state == (int32_t)state && fixture->round >= round &&
            (!found || fixture->room[0] || state == FIXTURE_DECIDED)) {
            found = fixture;
        }
    }
    return found;
}

const char *fixture_opponent(const tournament_fixture_t *fixture, const tournament_row_t *own)
{
    return fixture->names[strcmp(fixture->names[0], own->name) == 0];
}

static bool is_knocked_out(const tournament_model_t *model, const tournament_row_t *own)
{
    const tournament_fixture_t *last =
        tournament_model_fixture(model, own, FIXTURE_DECIDED, own->reached);
    const tournament_row_t *rival =
        last ? tournament_model_row(model, fixture_opponent(last, own)) : NULL;
    bool drew_out = rival && last->game == KNOCKOUT_GAMES_MAX && last->ruling.winner == NOBODY &&
                    rival->seed < own->seed;
    return own->losses > 0 || own->reached < model->summary.round || drew_out;
}

bool tournament_model_is_done_with(const tournament_model_t *model, const tournament_row_t *own)
{
    const tournament_summary_t *summary = &model->summary;
    int32_t played = own->wins + own->draws + own->losses;
    if (summary->state != TOURNAMENT_RUNNING || tournament_model_is_drop_in(model)) {
        return tournament_state_is_over(summary->state);
    }
    for (int32_t round = 1; round <= min_i32(summary->rounds, SKIPPABLE_ROUNDS); round++) {
        played += rounds_include(own->skipped_rounds, round);
    }
    return summary->terms.format == FORMAT_KNOCKOUT ? is_knocked_out(model, own)
           : summary->terms.format == FORMAT_SWISS  ? played + own->byes >= summary->rounds
                                                    : played >= summary->entrants - 1;
}
