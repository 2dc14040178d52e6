#include "server/core/admin/admin.h"
#include "tests/netsim/habits.h"

#include <string.h>

static int32_t answers, failures;

static void on_answer(void *asker, const store_reply_t *reply, micros_t now)
{
    (void)asker;
    (void)now;
    answers++;
    failures += reply->status != STORE_DONE;
}

static void amend_ann(rig_t *rig, amend_action_t action)
{
    error_text_t error;
    cr_assert(name_admin_start(server_admin(rig->server), &(store_amend_t){action, .name = "ann"},
                               on_answer, NULL, rig->now, &error),
              "%s", error.text);
}

static rig_t *rig_with_two(session_options_t options)
{
    rig_t *rig = rig_create(1, NULL);
    rig_seat(rig, named("Ann", options), PERFECT);
    rig_seat(rig, named("Bo", options), PERFECT);
    return rig;
}

Test(name_admin, no_match_starts_with_a_name_while_it_is_being_erased)
{
    session_options_t options = person_with(short_battle(1));
    options.readies_by_hand = true;
    rig_t *rig = rig_with_two(options);
    rig->fake_store.waits = true;
    amend_ann(rig, AMEND_ERASE);
    for (int32_t i = 0; i < 2; i++) {
        session_ask_rematch(rig->clients[i].session);
        client_wake(&rig->clients[i]);
    }
    rig_run_ms(rig, 1200);
    rig->fake_store.waits = false;
    rig_run_ms(rig, 1200);
    expect_failure(&rig->clients[0], "has changed the record of your name");
    cr_expect(answers == 1 && failures == 0 && rig->fake_store.saves == 0);
    cr_expect_eq(server_stats(rig->server).totals.matches_started, 0);
    rig_destroy(rig);
}

Test(name_admin, a_seats_key_does_not_bring_back_a_name_that_was_freed)
{
    rig_t *rig = rig_with_two(person_with(short_battle(1)));
    cr_assert(rig_run_to_frame(rig, 1, 0, MINUTE_MS));
    session_leave(rig->clients[1].session);
    client_wake(&rig->clients[1]);
    rig_run_ms(rig, 300);
    client_cut(&rig->clients[0], CUT_RESET, 3000);
    rig_run_ms(rig, 500);
    amend_ann(rig, AMEND_FREE);
    rig_run_ms(rig, 8000);
    cr_expect_eq(answers, 1);
    cr_expect_eq(server_stats(rig->server).players, 0);
    rig_destroy(rig);
}

static bool stored_tournament_has_ann(const rig_t *rig)
{
    const bytes_t *record = &rig->fake_store.tournament;
    bool found = false;
    for (size_t at = 0; at + 3 <= record->size; at++) {
        found |= memcmp(record->data + at, "Ann", 3) == 0;
    }
    return found;
}

/* The oldest request alone, as a crash could come after any. */
static void answer_one(rig_t *rig)
{
    fake_store_t *fake_store = &rig->fake_store;
    store_request_t request = fake_store->waiting[0];
    memmove(fake_store->waiting, fake_store->waiting + 1,
            (size_t)--fake_store->waiting_count * sizeof request);
    cr_expect(request.kind != STORE_AMEND || !stored_tournament_has_ann(rig));
    if (request.kind == STORE_TOURNAMENT) {
        fake_store->tournament.size = 0;
        bytes_add(&fake_store->tournament, request.as.tournament.record.data,
                  request.as.tournament.record.size);
    }
    server_take_store_reply(
        rig->server, &(store_reply_t){.kind = request.kind, .ticket = request.ticket}, rig->now);
}

Test(name_admin, a_tournament_follows_a_rename_once_the_store_has_made_it)
{
    error_text_t error;
    rig_t *rig = rig_create(1, NULL);
    hosted_tournament_t *hosted =
        hosted_list_add(server_tournaments(rig->server), 1, &(hosted_record_t){.terms.most = 1});
    cr_assert(hosted_add_entrant(hosted, "Ann", &error));
    store_amend_t rename = {AMEND_RENAME, .name = "Ann", .new_name = "Zed"};
    cr_assert(
        name_admin_start(server_admin(rig->server), &rename, on_answer, NULL, rig->now, &error));
    cr_expect_str_eq(hosted->record.entrants[0].name, "Ann");
    fake_store_answer(&rig->fake_store, rig->server, rig->now);
    cr_expect_str_eq(hosted->record.entrants[0].name, "Zed");
    rig_destroy(rig);
}

Test(name_admin, a_name_is_off_the_stored_tournaments_before_its_record_goes)
{
    rig_t *rig = rig_create(1, &(server_config_t){.keeps_tournaments = true});
    hosted_tournament_t *hosted =
        hosted_list_add(server_tournaments(rig->server), 1, &(hosted_record_t){.terms.most = 1});
    cr_assert(hosted_add_entrant(hosted, "Ann", &(error_text_t){0}));
    hosted_save(hosted, rig->now); /* so the erasure must wait for a write of its own */
    amend_ann(rig, AMEND_ERASE);
    answer_one(rig);
    cr_assert(stored_tournament_has_ann(rig));
    while (rig->fake_store.waiting_count > 0) {
        answer_one(rig);
    }
    cr_expect(answers == 1 && failures == 0);
    rig_destroy(rig);
}
