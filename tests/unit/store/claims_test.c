#include "tests/unit/store/store_rig.h"

#include <string.h>

TestSuite(claims, .init = store_rig_prepare_and_open, .fini = store_rig_remove);

Test(claims, a_name_belongs_to_its_first_secret_in_any_case_and_after_a_restart)
{
    const claimed_name_t *answer = store_rig_claim(" Zoë ", SECRET_A);
    cr_expect(answer->state == CLAIM_OURS && answer->is_new && answer->rating == 1500);
    store_rig_close();
    store_rig_open();
    answer = store_rig_claim("ZOE\xCC\x88", SECRET_A);
    cr_expect(answer->state == CLAIM_OURS && !answer->is_new);
    cr_expect_str_eq(answer->name, "Zoë");
    cr_expect_eq(store_rig_claim("zoë", SECRET_B)->state, CLAIM_TAKEN);
    cr_expect_eq(store_rig_claim("Zoë", SECRET_A "x")->state, CLAIM_TAKEN);
    cr_expect_eq(store_rig_claim("Zoë", "")->state, CLAIM_TAKEN);
}

Test(claims, a_guest_claims_nothing_and_a_later_claim_starts_with_a_clean_record)
{
    cr_expect_eq(store_rig_claim("ann", "")->state, CLAIM_FREE);
    cr_expect_eq(store_rig_count("SELECT count(*) FROM players"), 0);
    store_save_t save = store_rig_arcade(1, "ann", 700);
    save.players[0] = PLAYER_GUEST;
    store_rig_save(save);
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->state, CLAIM_OURS);
    const scores_page_t *page = store_rig_ask((scores_query_t){.name = "Ann"});
    cr_expect(page->summary.matches == 0 && page->summary.best_score == 0);
    cr_assert_eq(page->row_count, 1);
    cr_expect(page->rows[0].player.kind == PLAYER_GUEST && page->rows[0].player.best_score == 700);

    /* A guest's match that was still running cannot touch the owner's record. */
    save = store_rig_arcade(2, "ann", 900);
    save.players[0] = PLAYER_GUEST;
    store_rig_save(save);
    cr_expect_eq(
        store_rig_ask((scores_query_t){.kind = SCORES_HISTORY, .name = "Ann"})->summary.matches, 0);
}

Test(claims, two_names_are_claimed_together_or_not_at_all)
{
    store_rig_claim("Bob", SECRET_B);
    const claimed_name_t *names = store_rig.reply.as.claimed.names;
    store_claim_t claim = {.count = 2, .names = {{"Ann", SECRET_A, ""}, {"Bob", SECRET_A, ""}}};
    request_claim(store_rig.database, &claim, store_rig.now, &store_rig.reply);
    cr_expect(names[0].state == CLAIM_FREE && names[1].state == CLAIM_TAKEN);
    claim = (store_claim_t){.count = 2, .names = {{"Ann", SECRET_B, ""}, {"Cy", SECRET_B, ""}}};
    request_claim(store_rig.database, &claim, store_rig.now, &store_rig.reply);
    cr_expect(names[0].state == CLAIM_OURS && names[1].state == CLAIM_OURS);
    claim = (store_claim_t){.count = 2, .names = {{"Di", SECRET_A, ""}, {"DI", SECRET_B, ""}}};
    request_claim(store_rig.database, &claim, store_rig.now, &store_rig.reply);
    cr_expect_eq(store_rig.reply.status, STORE_REFUSED);
}

Test(claims, bad_names_and_secrets_are_refused_without_an_echo_of_the_secret)
{
    static const char *const bad[][2] = {{"Ann", "0123456789abcdef0123456789abcde"},
                                         {"Ann", SECRET_A "\n"},
                                         {"Ann", SECRET_A "é"},
                                         {"", SECRET_A}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_expect_eq(store_rig_claim(bad[i][0], bad[i][1])->state, CLAIM_FAILED);
        cr_expect_eq(store_rig.reply.status, STORE_REFUSED);
        cr_expect_null(strstr(store_rig.reply.error.text, "0123"));
    }
    cr_expect_eq(store_rig_claim("Ann", SECRET_A SECRET_B)->state, CLAIM_OURS);
}

Test(claims, the_file_holds_names_as_text_and_only_keys_of_salted_secrets)
{
    store_rig_claim("');DROP TABLE x", SECRET_A);
    store_rig_claim("=1+2", SECRET_A);
    cr_expect_eq(store_rig_count("SELECT count(DISTINCT public_key) FROM public_keys"), 2);
    store_rig_close();
    cr_expect(store_rig_file_has("');DROP TABLE x"));
    cr_expect_not(store_rig_file_has("0123456789abcdef"));
}
