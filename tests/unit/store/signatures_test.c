/* Names that belong to the key of a signed join, and codes that take them to other devices. */
#include "base/text.h"
#include "platform/name_keys.h"
#include "tests/unit/store/store_rig.h"

#include <string.h>

#define STATEMENT span_of_text("this join on this connection")
#define CODE "ABCD-EFGH-JKMN"

static const key_seed_t PHONE = {{1}}, LAPTOP = {{2}}, LISTENER = {{3}};

TestSuite(signatures, .init = store_rig_prepare_and_open, .fini = store_rig_remove);

static store_claim_t signed_by(const key_seed_t *seed, const char *code)
{
    store_claim_t claim = {.count = 1, .names = {{.name = "Ann"}}, .statement = STATEMENT};
    claim.signatures.own = key_sign(seed, STATEMENT);
    if (code) {
        key_seed_t code_seed = name_code_seed(code);
        claim.signatures.codes[0] = key_sign(&code_seed, STATEMENT);
    }
    return claim;
}

static store_claim_t offering(store_claim_t claim, const char *code)
{
    key_seed_t seed = name_code_seed(code);
    claim.offer = key_of_seed(&seed);
    return claim;
}

static claim_state_t ask(store_claim_t claim)
{
    memset(&store_rig.reply, 0, sizeof store_rig.reply);
    request_claim(store_rig.database, &claim, store_rig.now, &store_rig.reply);
    return store_rig.reply.as.claimed.names[0].state;
}

Test(signatures, a_name_belongs_to_the_first_key_also_after_a_rename)
{
    cr_expect_eq(ask(signed_by(&PHONE, NULL)), CLAIM_OURS);
    cr_expect_eq(ask(signed_by(&LAPTOP, NULL)), CLAIM_TAKEN);
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->state, CLAIM_TAKEN);
    store_rig_amend(AMEND_RENAME, "Ann", "Anna");
    cr_expect_eq(ask(signed_by(&PHONE, NULL)), CLAIM_OURS);
    cr_expect_str_eq(store_rig.reply.as.claimed.names[0].name, "Anna");
}

Test(signatures, a_signature_of_anything_else_is_refused_even_with_no_names)
{
    ask(signed_by(&PHONE, NULL));
    for (int32_t count = 0; count < 2; count++) {
        store_claim_t replayed = signed_by(&PHONE, NULL);
        replayed.count = count;
        replayed.statement = span_of_text("this join on another connection");
        ask(replayed);
        cr_expect_eq(store_rig.reply.status, STORE_REFUSED);
    }
}

Test(signatures, an_offered_code_works_once_and_the_owner_keeps_the_name)
{
    ask(signed_by(&PHONE, NULL));
    cr_assert_eq(ask(offering(signed_by(&PHONE, NULL), CODE)), CLAIM_OURS);
    cr_expect_eq(ask(signed_by(&LAPTOP, "ABCD-EFGH-JKMP")), CLAIM_TAKEN);
    cr_expect_eq(ask(signed_by(&LAPTOP, "abcd efgh jkmn")), CLAIM_OURS);
    cr_expect_eq(ask(signed_by(&LISTENER, CODE)), CLAIM_TAKEN);
    cr_expect_eq(ask(signed_by(&LAPTOP, NULL)), CLAIM_OURS);
    cr_expect_eq(ask(signed_by(&PHONE, NULL)), CLAIM_OURS);
}

Test(signatures, a_code_gives_way_to_the_next_and_lapses)
{
    store_rig_claim("Ann", SECRET_A);
    const store_claim_t owner = {.count = 1, .names = {{"Ann", SECRET_A, ""}}};
    ask(offering(owner, "2222-2222-2222"));
    ask(offering(owner, CODE));
    cr_expect_eq(ask(signed_by(&LAPTOP, "2222-2222-2222")), CLAIM_TAKEN);
    store_rig.now += (int64_t)OFFERED_CODE_MINUTES * 60;
    cr_expect_eq(ask(signed_by(&LAPTOP, CODE)), CLAIM_TAKEN);
    store_rig.now--;
    cr_expect_eq(ask(signed_by(&LAPTOP, CODE)), CLAIM_OURS);
}

Test(signatures, only_an_owner_can_offer_a_code)
{
    ask(signed_by(&PHONE, NULL));
    cr_expect_eq(ask(offering(signed_by(&LISTENER, NULL), CODE)), CLAIM_TAKEN);
    cr_expect_eq(ask(signed_by(&LISTENER, CODE)), CLAIM_TAKEN);
}

Test(signatures, the_public_key_of_a_code_is_not_the_code)
{
    ask(signed_by(&PHONE, NULL));
    store_claim_t overheard = offering(signed_by(&PHONE, NULL), CODE);
    ask(overheard);
    store_claim_t forged = signed_by(&LISTENER, "2222-2222-2222");
    forged.signatures.codes[0].key = overheard.offer;
    cr_expect_eq(ask(forged), CLAIM_FAILED);
    cr_expect_eq(store_rig.reply.status, STORE_REFUSED);
}

Test(signatures, a_hosts_code_can_be_shown_by_its_signature)
{
    ask(signed_by(&PHONE, NULL));
    store_amended_t freed = store_rig_amend(AMEND_FREE, "Ann", "")->as.amended;
    cr_expect_eq(ask(signed_by(&PHONE, NULL)), CLAIM_RESERVED);
    cr_expect_eq(ask(signed_by(&LAPTOP, freed.code)), CLAIM_OURS);
    cr_expect_eq(ask(signed_by(&PHONE, NULL)), CLAIM_TAKEN);
}

Test(signatures, the_sample_file_has_a_code_that_still_works)
{
    store_rig_close();
    store_rig_copy_sample(4);
    store_rig_open();
    store_claim_t claim = signed_by(&PHONE, CODE);
    text_copy(claim.names[0].name, NAME_SIZE, "Zed");
    cr_expect_eq(ask(claim), CLAIM_OURS);
    cr_expect_not(store_rig.reply.as.claimed.names[0].is_new);
}
