/* Claimed names, ratings and what the server keeps. */
#include "tests/netsim/habits.h"

#include <string.h>

static const settings_t BRIEF = {.rounds = 1, .turn_seconds = 2};

Test(names, a_claimed_name_needs_its_secret_and_a_private_link)
{
    rig_t *rig = rig_create(1, NULL);
    session_options_t owner = named("Ada", person_with(BRIEF));
    client_t *first = rig_seat(rig, owner, PERFECT);
    cr_expect_eq(first->scene.people[0].kind, PLAYER_CLAIMED);

    session_options_t other = named("aDA", person_with(BRIEF));
    client_t *impostor = rig_seat(rig, other, PERFECT);
    expect_failure(impostor, "belongs to someone");
    cr_expect_eq(impostor->scene.refusal, REFUSED_NAME_TAKEN);
    other.secrets[0][0] = 0;
    expect_failure(rig_seat(rig, other, PERFECT), "belongs to someone");

    rig->overheard = true;
    expect_failure(rig_seat(rig, owner, PERFECT), "without TLS");
    client_t *guest = rig_seat(rig, named("Bo", person_with(BRIEF)), PERFECT);
    cr_expect_eq(guest->scene.people[0].kind, PLAYER_GUEST);
    cr_expect_eq(rig->fake_store.name_count, 1, "an overheard secret claims nothing");
    cr_expect_not(finish(rig)->rated);
    rig_destroy(rig);
}

static bool is_rated(settings_t settings, const char *second_name)
{
    rig_t *rig = rig_create(1, &(server_config_t){.standard = BRIEF});
    rig_seat(rig, named("Ada", bot_with(settings)), PERFECT);
    rig_seat(rig, named(second_name, bot_with(settings)), PERFECT);
    const result_t *result = finish(rig);
    bool rated = result->rated;
    cr_expect(result->kept);
    cr_expect_eq(rig->fake_store.saves, 1);
    cr_expect_eq(rig->fake_store.last_save.rated, rated);
    if (rated && result->winner != NO_SEAT) {
        cr_expect_eq(result->standings[result->winner].rating, 1500 + FAKE_STORE_RATING_STEP);
        cr_expect_eq(result->standings[1 - result->winner].rating_change, -FAKE_STORE_RATING_STEP);
    }
    rig_destroy(rig);
    return rated;
}

Test(names, only_an_honest_battle_between_two_names_is_rated)
{
    cr_expect(is_rated(BRIEF, "Bo"));
    cr_expect_not(is_rated(BRIEF, "Ada"), "against oneself");
    cr_expect_not(is_rated(short_battle(1), "Bo"), "with a chosen seed");
    cr_expect_not(is_rated((settings_t){.rounds = 1, .turn_seconds = 2, .unrated = true}, "Bo"));
    cr_expect_not(
        is_rated((settings_t){.mode = MODE_VERSUS, .rounds = 1, .turn_seconds = 2}, "Bo"));
}

Test(names, nobody_is_told_a_result_before_it_is_saved)
{
    rig_t *rig = rig_with_pair(bot_with(short_battle(1)), PERFECT);
    rig->fake_store.waits = true;
    rig_run_ms(rig, MINUTE_MS);
    cr_expect_eq(rig->fake_store.waiting_count, 1);
    cr_expect_not(rig->clients[0].has_result || rig->clients[1].has_result);
    session_leave(rig->clients[0].session);
    client_cut(&rig->clients[1], CUT_RESET, 0);
    rig_run_ms(rig, 1000);
    rig->fake_store.waits = false;
    const result_t *result = finish(rig);
    cr_expect_not(result->standings[0].forfeited, "it was over when he left");
    expect_offline_scores(result, short_battle(1));
    cr_expect_eq(rig->fake_store.saves, 1);
    rig_destroy(rig);
}

Test(names, with_a_full_disk_matches_go_on_and_the_host_is_told)
{
    rig_t *rig = rig_create(1, NULL);
    rig->fake_store.disk_full = true;
    client_t *player = rig_seat(rig, named("Ada", bot_with(BRIEF)), PERFECT);
    rig_seat(rig, named("Bo", bot_with(BRIEF)), PERFECT);
    cr_expect(strstr(player->scene.notice.text, "guest"));
    cr_expect_not(finish(rig)->kept);
    cr_expect(strstr(player->scene.notice.text, "could not save"));
    cr_expect(strstr(bytes_text(&rig->log), "NOT saved: the disk is full"));
    cr_expect_null(strstr(bytes_text(&rig->log), player->options.secrets[0]));
    rig_destroy(rig);
}

Test(names, a_client_may_go_while_the_store_is_asked)
{
    rig_t *rig = rig_create(1, NULL);
    rig->fake_store.waits = true;
    client_t *hasty = rig_add(rig, named("Ada", person_with(BRIEF)), PERFECT);
    rig_run_ms(rig, 200);
    session_leave(hasty->session);
    rig_run_ms(rig, 200);
    rig->fake_store.waits = false;
    rig_run_ms(rig, 2000);
    cr_expect_eq(rig->fake_store.name_count, 1);
    cr_expect_eq(server_deadline(rig->server), NEVER, "no room was made");
    rig_destroy(rig);
}

Test(names, a_replay_comes_whole_across_a_cut)
{
    rig_t *rig = rig_with_pair(bot_with(short_battle(1)), PERFECT);
    result_t result = *finish(rig);
    client_t *reader = rig_seat(rig, (session_options_t){.purpose = JOIN_BROWSE}, CAMPUS);
    session_ask_replay(reader->session, "nothing");
    rig_run_ms(rig, 2000);
    cr_expect_eq(reader->scene.download.state, DOWNLOAD_FAILED);
    session_ask_replay(reader->session, result.match);
    rig_run_ms(rig, 500);
    client_cut(reader, CUT_RESET, 500);
    rig_run_ms(rig, 20000);
    cr_assert_eq(reader->scene.download.state, DOWNLOAD_DONE);
    bytes_t replay = session_take_replay(reader->session);
    cr_assert_eq(replay.size, rig->fake_store.last_replay.size);
    cr_expect_arr_eq(replay.data, rig->fake_store.last_replay.data, replay.size);
    bytes_free(&replay);
    rig_destroy(rig);
}

Test(names, the_latest_query_is_the_one_answered_and_knows_its_asker)
{
    rig_t *rig = rig_create(1, NULL);
    session_options_t options = named("Ada", (session_options_t){.players = 1});
    options.purpose = JOIN_BROWSE;
    client_t *reader = rig_seat(rig, options, CAMPUS);
    session_ask_scores(reader->session, &(scores_query_t){.kind = SCORES_HIGH});
    rig_run_ms(rig, 60);
    session_ask_scores(reader->session, &(scores_query_t){.kind = SCORES_HISTORY, .name = "Ada"});
    rig_run_ms(rig, 2000);
    cr_expect_eq(reader->scene.scores_serial, 1);
    cr_expect_eq(reader->scene.scores.query.kind, SCORES_HISTORY);
    cr_expect_eq(reader->scene.scores.summary.matches, 1);
    session_ask_scores(reader->session, &(scores_query_t){.kind = SCORES_HISTORY, .name = "Bo"});
    rig_run_ms(rig, 2000);
    cr_expect_eq(reader->scene.scores.summary.matches, 0);
    rig_destroy(rig);
}
