#include "tests/netsim/tournament_habits.h"

#include "base/text.h"

#include <string.h>

const char *const NAMES[] = {"Ada", "Bo", "Cy", "Di", "Ed"};

tournament_answer_t invitations;
bans_t bans;

client_t *host_of(rig_t *rig)
{
    return &rig->clients[0];
}

static int64_t read_date(void *rig)
{
    return ((rig_t *)rig)->now / SECONDS(1);
}

rig_t *rig_with_host(void)
{
    return rig_with_host_from(rig_create);
}

rig_t *rig_with_host_from(rig_t *(*create_rig)(uint64_t seed, const server_config_t *config))
{
    server_config_t config = {
        .host_keys = {KEY, LOCAL_KEY}, .keeps_tournaments = true, .bans = &bans, .date = read_date};
    config.standard = (settings_t){.rounds = 1, .turn_seconds = 3};
    config.limits = (limits_t){.include_loopback = true, .password_tries_per_hour = 3};
    rig_t *rig = create_rig(8, &config);
    rig->many_rooms = true;
    rig_seat(rig, (session_options_t){.purpose = JOIN_BROWSE}, PERFECT);
    return rig;
}

void forget_dots(client_t *client)
{
    client->viewer.eaten = (dots_t){0}; /* the referee knows of one match only */
}

client_t *arrive(rig_t *rig, session_options_t options)
{
    for (int32_t i = 0; i < invitations.code_count; i++) {
        if (options.secrets[0][0] && text_equal_any_case(options.names[0], NAMES[i])) {
            memcpy(options.codes[0], invitations.codes[i], NAME_CODE_SIZE);
        }
    }
    client_t *client = rig_seat(rig, options, PERFECT);
    client->on_scene = forget_dots;
    return client;
}

session_options_t in_lobby(const char *name, int32_t pilot)
{
    return named(name, (session_options_t){JOIN_BROWSE, .players = 1, .pilot = pilot});
}

const char *answer_to(client_t *client)
{
    client_wake(client);
    rig_run_ms(client->rig, 200);
    cr_assert_not(client->scene.tournaments.awaits_answer);
    return client->scene.tournaments.answer.error;
}

const char *give_order(client_t *client, tournament_order_t order, const char *key)
{
    text_copy(order.key, sizeof order.key, key);
    session_order_tournament(client->session, &order);
    return answer_to(client);
}

const char *enter(client_t *client, bool enters)
{
    session_enter_tournament(client->session, 1, enters);
    return answer_to(client);
}

tournament_order_t wish(format_t format, int32_t invited)
{
    tournament_order_t order = {.name_count = invited};
    order.terms = (tournament_terms_t){.format = format,
                                       .settings = {.rounds = 1, .turn_seconds = 3},
                                       .starts_when_full = true,
                                       .no_show_seconds = GRACE_SECONDS};
    for (int32_t i = 0; i < invited; i++) {
        text_copy(order.names[i], NAME_SIZE, NAMES[i]);
    }
    return order;
}

void create(rig_t *rig, tournament_order_t order)
{
    cr_assert_str_empty(give_order(host_of(rig), order, KEY));
    if (order.name_count > 0) {
        invitations = host_of(rig)->scene.tournaments.answer;
    }
}

const tournament_page_t *table(rig_t *rig)
{
    session_follow_tournament(host_of(rig)->session, &(tournament_query_t){.id = 1});
    client_wake(host_of(rig));
    rig_run_ms(rig, 1100);
    cr_assert(referee_is_content(&rig->referee), "%s", rig->referee.fault.text);
    return &host_of(rig)->scene.tournaments.page;
}

const tournament_page_t *run_until_decided(rig_t *rig, int32_t matches)
{
    for (int32_t seconds = 0; table(rig)->summary.decided < matches; seconds++) {
        cr_assert_lt(seconds, 300, "stuck:\n%s", bytes_text(&rig->log));
    }
    return &host_of(rig)->scene.tournaments.page;
}

void run_until_playing(client_t *client)
{
    for (int32_t steps = 0; client->scene.room.state != ROOM_PLAYING; steps++) {
        cr_assert_lt(steps, 600);
        rig_run_ms(client->rig, 100);
    }
}

void expect_words(const char *text, const char *words)
{
    cr_expect(strstr(text, words), "\"%s\" lacks \"%s\"", text, words);
}
