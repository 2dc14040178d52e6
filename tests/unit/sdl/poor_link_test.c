/* The warning that the match's footer shows. */
#include "client/core/session.h"
#include "protocol/framing.h"
#include "protocol/messages.h"

#include <criterion/criterion.h>

static session_t *session;
static scene_t scene;

static void receive(message_type_t type, const void *body, int32_t ms)
{
    bytes_t stream = {0};
    if (type == MSG_WELCOME) {
        framing_add_preamble(&stream);
    }
    message_write(&stream, type, body);
    session_received(session, bytes_span(&stream), MILLISECONDS(ms));
    bytes_free(&stream);
}

static bool is_poor_at(int32_t ms)
{
    session_scene(session, MILLISECONDS(ms), &scene);
    cr_assert_eq(scene.status, SESSION_JOINED, "%s", scene.error.text);
    return scene.net.poor;
}

static void set_up(void)
{
    session = session_create(&(session_options_t){.purpose = JOIN_BROWSE}, "the test", 0);
    session_connected(session, 0);
    receive(MSG_WELCOME, &(welcome_t){0}, 0);
}

static void tear_down(void)
{
    scene_free(&scene);
    session_destroy(session);
}

TestSuite(poor_link, .init = set_up, .fini = tear_down);

Test(poor_link, silence_is_poor_until_something_is_heard)
{
    receive(MSG_PONG, &(pong_t){0}, 50);
    cr_expect(!is_poor_at(1500) && is_poor_at(1600));
    receive(MSG_NOTICE, &(notice_t){"hello"}, 1700);
    cr_expect(!is_poor_at(1700));
}

Test(poor_link, a_long_round_trip_is_poor)
{
    receive(MSG_PONG, &(pong_t){0}, 450);
    cr_expect(is_poor_at(450));
}

Test(poor_link, an_uneven_one_is_poor_though_short_on_average)
{
    receive(MSG_PONG, &(pong_t){0}, 20);
    cr_expect(!is_poor_at(300)); /* which sends the second ping */
    receive(MSG_PONG, &(pong_t){.stamp = 1}, 900);
    cr_expect(is_poor_at(900) && scene.net.round_trip_ms < 200);
}
