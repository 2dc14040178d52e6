/* How a name passes to a new secret: by a proof, by a code, or through a rename. */
#include "base/text.h"
#include "platform/name_keys.h"
#include "server/store/name_codes.h"
#include "tests/unit/store/store_rig.h"

#include <stdio.h>
#include <string.h>

#define SECRET_C "0123456789abcdef0123456789abcdeC"
#define OURS "the fingerprint of this server"

static void open_with_a_rated_name(void)
{
    store_rig_prepare_and_open();
    store_rig_claim("Ann", SECRET_A);
    store_rig_claim("Bo", SECRET_B);
    store_rig_save(store_rig_battle(1, "Ann", 9, "Bo", 1));
}

TestSuite(handover, .init = open_with_a_rated_name, .fini = store_rig_remove);

static const claimed_name_t *claim_with(store_claim_t claim, const char *name, const char *secret)
{
    claim.count = 1;
    text_copy(claim.names[0].name, NAME_SIZE, name);
    text_copy(claim.names[0].secret, SECRET_SIZE, secret);
    memset(&store_rig.reply, 0, sizeof store_rig.reply);
    request_claim(store_rig.database, &claim, store_rig.now, &store_rig.reply);
    return &store_rig.reply.as.claimed.names[0];
}

static const claimed_name_t *claim_by_code(const char *name, const char *secret, const char *code)
{
    store_claim_t claim = {0};
    text_copy(claim.names[0].code, NAME_CODE_SIZE, code);
    return claim_with(claim, name, secret);
}

/* As a client does that holds `held`, sees `fingerprint`, and is refused with `secret`. */
static claim_state_t prove(const char *name, const char *held, const char *fingerprint,
                           const char *secret, const char *sent)
{
    const claimed_name_t *refused = store_rig_claim(name, secret);
    cr_assert_eq(refused->state, CLAIM_TAKEN);
    key_seed_t seed = key_seed_of_secret(refused->salt, held);
    signature_t proofs[3] = {[1] = name_proof_make(&seed, fingerprint, secret)};
    store_claim_t claim = {.proofs = {(uint8_t *)proofs, sizeof proofs}, .fingerprint = OURS};
    return claim_with(claim, name, sent)->state;
}

Test(handover, a_proof_adds_a_secret_and_the_old_one_stays)
{
    cr_expect_eq(prove("Ann", SECRET_A, OURS, SECRET_C, SECRET_C), CLAIM_OURS);
    cr_expect_eq(store_rig_claim("Ann", SECRET_C)->rating, 1662);
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->rating, 1662);
}

Test(handover, a_proof_is_of_no_use_to_another_server_or_with_another_secret)
{
    cr_expect_eq(prove("Ann", SECRET_A, "a classmate's server", SECRET_C, SECRET_C), CLAIM_TAKEN);
    cr_expect_eq(prove("Ann", SECRET_A, OURS, SECRET_C, SECRET_B), CLAIM_TAKEN);
    cr_expect_eq(prove("Ann", SECRET_B, OURS, SECRET_C, SECRET_C), CLAIM_TAKEN);
    cr_expect_eq(prove("Ann", SECRET_A, OURS, "", ""), CLAIM_TAKEN);
}

Test(handover, whoever_can_read_the_file_cannot_make_a_proof_from_it)
{
    sqlite3_stmt *row =
        database_run(store_rig.database, "SELECT public_key FROM public_keys", NULL);
    key_seed_t stored;
    memcpy(stored.bytes, sqlite3_column_blob(row, 0), sizeof stored.bytes);
    signature_t proofs[] = {name_proof_make(&stored, OURS, SECRET_C),
                            name_proof_make(&stored, OURS, SECRET_C)};
    memcpy(proofs[1].key.bytes, stored.bytes, sizeof stored.bytes);
    database_end(store_rig.database, &store_rig.reply.error);
    store_claim_t claim = {.proofs = {(uint8_t *)proofs, sizeof proofs}, .fingerprint = OURS};
    cr_expect_eq(claim_with(claim, "Ann", SECRET_C)->state, CLAIM_TAKEN);
}

Test(handover, a_name_keeps_its_first_secret_and_the_latest_fifteen)
{
    char secrets[20][SECRET_SIZE];
    for (int32_t i = 0; i < 20; i++) {
        snprintf(secrets[i], SECRET_SIZE, SECRET_C "%d", i);
        cr_assert_eq(prove("Ann", SECRET_A, OURS, secrets[i], secrets[i]), CLAIM_OURS);
    }
    for (int32_t i = 0; i < 20; i++) {
        cr_expect_eq(store_rig_claim("Ann", secrets[i])->state, i < 5 ? CLAIM_TAKEN : CLAIM_OURS);
    }
}

Test(handover, a_renamed_player_stays_the_owner_under_either_name)
{
    cr_expect_eq(store_rig_amend(AMEND_RENAME, "Ann", "BO")->status, STORE_REFUSED);
    cr_expect_eq(store_rig_amend(AMEND_RENAME, "Ann", ERASED_NAME)->status, STORE_REFUSED);
    cr_assert_eq(store_rig_amend(AMEND_RENAME, "ann", "Anna")->status, STORE_DONE);
    cr_expect_eq(store_rig_claim("Anna", SECRET_C)->state, CLAIM_TAKEN);
    cr_expect_eq(store_rig_claim("Anna", "")->state, CLAIM_TAKEN);
    cr_expect_eq(store_rig_claim("Anna", SECRET_A)->rating, 1662);
    cr_expect(store_rig_claim("Ann", SECRET_C)->is_new, "the old name is free for others");
    cr_expect_str_eq(store_rig_claim("Ann", SECRET_A)->name, "Anna");
    cr_expect_eq(store_rig_claim("Ann", SECRET_C)->rating, 1500);
}

Test(handover, a_player_who_is_renamed_twice_stays_the_owner_under_each_name)
{
    store_rig_amend(AMEND_RENAME, "Ann", "Ana");
    store_rig_amend(AMEND_RENAME, "Ana", "Anna");
    cr_expect_str_eq(store_rig_claim("Ann", SECRET_A)->name, "Anna");
    cr_expect_str_eq(store_rig_claim("Ana", SECRET_A)->name, "Anna");
    cr_expect(store_rig_claim("An", SECRET_A)->is_new, "a part of a former name is another name");
}

Test(handover, erasing_a_name_takes_it_from_among_another_players_former_names)
{
    static const char *const names[] = {"Ann", "Quillon", "Ana", "Quillon", "Anna"};
    for (size_t i = 1; i < sizeof names / sizeof *names; i++) {
        store_rig_amend(AMEND_RENAME, names[i - 1], names[i]);
    }
    store_rig_claim("Quillon", SECRET_C);
    cr_assert_eq(store_rig_amend(AMEND_ERASE, "Quillon", "")->status, STORE_DONE);
    cr_expect_not(store_rig_file_has("uillon"));
    cr_expect_str_eq(store_rig_claim("Ann", SECRET_A)->name, "Anna");
    cr_expect_str_eq(store_rig_claim("Ana", SECRET_A)->name, "Anna");
}

Test(handover, a_freed_name_goes_once_to_whoever_has_its_latest_code)
{
    store_amended_t first = store_rig_amend(AMEND_FREE, "ann", "")->as.amended;
    store_amended_t freed = store_rig_amend(AMEND_FREE, "ann", "")->as.amended;
    cr_assert_eq(strlen(freed.code), strlen("XXXX-XXXX-XXXX"));
    cr_expect_not(store_rig_file_has(freed.code));
    store_rig.now += 1000 * DAY_SECONDS;
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->state, CLAIM_RESERVED);
    cr_expect_eq(store_rig_claim("Ann", "")->state, CLAIM_RESERVED);
    cr_expect_eq(claim_by_code("Ann", SECRET_C, first.code)->state, CLAIM_RESERVED);
    cr_expect_eq(claim_by_code("Ann", "", freed.code)->state, CLAIM_RESERVED);
    cr_expect_eq(claim_by_code("Bo", SECRET_C, freed.code)->state, CLAIM_TAKEN);

    char typed[NAME_CODE_SIZE] = " ";
    for (size_t i = 0; freed.code[i]; i++) {
        typed[i + 1] = (char)(freed.code[i] == '-' ? ' ' : freed.code[i] | 0x20);
    }
    cr_expect_eq(claim_by_code("Ann", SECRET_C, typed)->rating, 1662);
    cr_expect_eq(claim_by_code("Ann", SECRET_A, freed.code)->state, CLAIM_TAKEN);
    cr_expect_eq(store_rig_amend(AMEND_FREE, "Nobody", "")->status, STORE_REFUSED);
}

Test(handover, an_invitation_reserves_only_unclaimed_names_and_not_for_ever)
{
    char names[][NAME_SIZE] = {"Ann", "Cy", "Di"};
    static store_reply_t reply;
    request_invite(store_rig.database, &(store_invite_t){3, names}, store_rig.now, &reply);
    const store_invited_t *invited = &reply.as.invited;
    cr_expect_str_empty(invited->codes[0]);
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->state, CLAIM_OURS);
    cr_expect_eq(store_rig_claim("CY", SECRET_C)->state, CLAIM_RESERVED);
    cr_expect_eq(store_rig_claim("Cy", "")->state, CLAIM_RESERVED);
    cr_expect_eq(claim_by_code("Cy", SECRET_C, invited->codes[2])->state, CLAIM_RESERVED);
    cr_expect_eq(store_rig_amend(AMEND_RENAME, "Ann", "Cy")->status, STORE_REFUSED);
    store_claim_t past_the_limit = {.only_known = true};
    memcpy(past_the_limit.names[0].code, invited->codes[1], NAME_CODE_SIZE);
    cr_expect_eq(claim_with(past_the_limit, "Cy", SECRET_C)->state, CLAIM_OURS);
    store_rig.now += INVITATION_SECONDS;
    cr_expect_eq(store_rig_claim("Di", SECRET_C)->state, CLAIM_OURS);
}

Test(handover, nobody_can_pose_as_an_erased_or_a_banned_player)
{
    cr_expect_eq(store_rig_claim(ERASED_NAME, SECRET_C)->state, CLAIM_TAKEN);
    cr_expect_eq(store_rig_claim("(Banned)", "")->state, CLAIM_TAKEN);
}
