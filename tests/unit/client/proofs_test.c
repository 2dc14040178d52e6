/* A session's second join, after a refusal of its name. */
#include "client/core/session.h"
#include "protocol/framing.h"
#include "protocol/messages.h"

#include <criterion/criterion.h>
#include <string.h>

static const uint8_t SALT[NAME_SALT_SIZE] = {7};

static void refuse_name(session_t *session, const credentials_t *credentials, size_t salt_size)
{
    session_set_credentials(session, credentials);
    session_connected(session, 0);
    bytes_t answer = {0};
    framing_add_preamble(&answer);
    message_write(&answer, MSG_REFUSAL,
                  &(refusal_t){REFUSED_NAME_TAKEN, "taken", {SALT, salt_size}});
    session_received(session, bytes_span(&answer), 0);
    session_advance(session, 0);
    bytes_free(&answer);
}

static session_t *start(span_t maze_text)
{
    session_options_t options = {.players = 1, .names = {"Ada"}, .maze_text = maze_text};
    return session_create(&options, "the test", 0);
}

Test(proofs, a_taken_name_is_tried_once_more_and_only_once)
{
    const credentials_t credentials = {.has_other_secrets = true};
    uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE];
    session_t *session = start((span_t){0});
    cr_expect_not(session_name_salts(session, salts));
    refuse_name(session, &credentials, sizeof SALT);
    cr_expect_eq(session_wanted_connection(session), 2);
    cr_expect(session_name_salts(session, salts) && memcmp(salts[0], SALT, sizeof SALT) == 0);
    refuse_name(session, &credentials, sizeof SALT);
    cr_expect_eq(session_wanted_connection(session), 0);
    session_destroy(session);
}

Test(proofs, without_another_secret_or_a_whole_salt_the_refusal_stands)
{
    for (size_t missing = 0; missing < 2; missing++) {
        session_t *session = start((span_t){0});
        refuse_name(session, &(credentials_t){.has_other_secrets = missing}, sizeof SALT - missing);
        cr_expect_eq(session_wanted_connection(session), 0);
        session_destroy(session);
    }
}

Test(proofs, they_leave_room_for_the_largest_maze)
{
    static const uint8_t filler[MAZE_UPLOAD_MAX];
    session_t *session = start((span_t){filler, sizeof filler});
    credentials_t credentials = {.proofs = {filler, (size_t)NAME_PROOFS_MAX * NAME_PROOF_SIZE}};
    session_set_credentials(session, &credentials);
    session_connected(session, 0);
    size_t size = session_output(session)->size;
    cr_expect(size > MAZE_UPLOAD_MAX + 20 * NAME_PROOF_SIZE && size < FRAME_SIZE_MAX);
    session_destroy(session);
}
