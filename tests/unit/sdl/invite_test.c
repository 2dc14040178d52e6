#include "client/app/invite.h"

#include <criterion/criterion.h>

static void expect_link(const char *dialled, scene_t *scene, bool is_trusted, const char *link,
                        invite_state_t state)
{
    address_t server;
    error_text_t error;
    cr_assert(address_parse(dialled, &server, &error));
    scene->status = SESSION_JOINED;
    invite_t invite = invite_begin(&server);
    invite_update(&invite, scene, is_trusted, 0);
    cr_expect_str_eq(invite.link, link);
    cr_expect_eq(invite.state, state, "%s", link);
}

Test(invite, a_code_is_offered_only_if_a_browser_can_follow_it)
{
    static scene_t scene = {.in_room = true, .room.name = "CLUB"};
    expect_link("club:7", &scene, false, "http://club:7/play/CLUB", INVITE_OPEN);
    expect_link("localhost", &scene, false, "http://localhost:1980/play/CLUB", INVITE_UNREACHABLE);
    scene.has_password = true;
    expect_link("club:7", &scene, false, "http://club:7/play/CLUB", INVITE_NEEDS_HTTPS);
    expect_link("club:7", &scene, true, "https://club:7/play/CLUB", INVITE_OPEN);
    scene.has_no_page = true;
    expect_link("club:7", &scene, true, "pacbattle://club:7/CLUB", INVITE_NO_PAGE);
}

Test(invite, a_server_can_name_a_web_page_and_nothing_else)
{
    static scene_t proxied = {.page = "https://club/games/"};
    static scene_t odd = {.page = "file:///games/"};
    expect_link("club", &proxied, false, "https://club/games/play", INVITE_OPEN);
    expect_link("club", &odd, false, "http://club:1980/play", INVITE_OPEN);
}
