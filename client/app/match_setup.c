#include "client/app/match_setup.h"

#include "base/product.h"
#include "base/text.h"
#include "match/standard.h"

#include <string.h>

match_setup_t match_setup_default(const char *login)
{
    match_setup_t setup = {
        .players = 1, .names = {"Player", "Player 2"}, .room = DEFAULT_ROOM, .port = PRODUCT_PORT};
    char name[NAME_CHARACTERS_MAX + 1];
    error_text_t unused;
    text_copy(name, sizeof name, login ? login : "");
    if (player_name_check(name, &unused)) {
        text_copy(setup.names[0], NAME_SIZE, name);
    }
    return setup;
}

bool match_setup_allows_mode(const match_setup_t *setup, int32_t mode)
{
    if (MODES[mode].seats_max > 1) {
        return MODES[mode].seats_max >= setup->players &&
               (setup->purpose != PURPOSE_SOLO || mode_is_world(mode));
    }
    return setup->purpose != PURPOSE_BOT && setup->players < 2;
}

void match_setup_set_mode(match_setup_t *setup, int32_t mode)
{
    settings_t *settings = &setup->settings;
    int32_t before = settings->mode;
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->changes_game &&
            option_applies(option, before) != option_applies(option, mode)) {
            option_set(option, settings, 0);
        }
    }
    if (mode_terrain(before) != mode_terrain(mode)) {
        settings->throng = 0;
        settings->maze[0] = 0;
    }
    if (before != mode) {
        settings->mode = mode;
        settings->rounds = settings->turn_seconds = settings->seats = settings->bots = 0;
    }
}

void match_setup_set_purpose(match_setup_t *setup, purpose_t purpose)
{
    if (purpose != setup->purpose) {
        setup->bots_fill = false;
        setup->settings.bots = 0;
        setup->settings.seats = mode_is_world(setup->settings.mode) ? 0 : setup->settings.seats;
    }
    if (setup->purpose == PURPOSE_SOLO && MODES[setup->settings.mode].seats_max == 1 &&
        purpose != PURPOSE_SOLO) {
        match_setup_set_mode(setup, MODE_BATTLE);
    }
    setup->purpose = purpose;
    setup->entrance = JOIN_ROOM;
    setup->via_lobby = setup->hosts_tournament = false;
    setup->players = purpose == PURPOSE_WATCH ? 0 : purpose == PURPOSE_PAIR ? 2 : 1;
    if (!match_setup_allows_mode(setup, setup->settings.mode)) {
        match_setup_set_mode(setup, purpose == PURPOSE_SOLO ? MODE_ARCADE : MODE_BATTLE);
    }
}

void match_setup_set_maze(match_setup_t *setup, const maze_list_t *maze_list, int32_t place)
{
    setup->maze = place;
    if (!mode_is_world(setup->settings.mode) &&
        !maze_list_suits(maze_list, place, setup->settings.mode)) {
        match_setup_set_mode(setup, MODE_ARENA);
    }
}

int32_t match_setup_seats_min(const match_setup_t *setup)
{
    bool with_bot = setup->purpose == PURPOSE_BOT || setup->bots_fill;
    return mode_is_world(setup->settings.mode) ? max_i32(1, setup->players) + with_bot
                                               : max_i32(2, setup->players);
}

bool match_setup_settings(const match_setup_t *setup, settings_t *settings, error_text_t *error)
{
    *settings = setup->settings;
    standard_apply(settings, &setup->standard);
    if (!settings->bot_level && setup->purpose == PURPOSE_BOT &&
        MODES[settings->mode].has_rule_sets) {
        settings->bot_level = setup->ladder_level;
    }
    if (!settings->seats && settings->bots && mode_is_real_time(settings->mode)) {
        settings->seats = min_i32(SEATS_MAX, settings->bots + max_i32(1, setup->players));
    }
    /* With one seat, a room made for friends would start before they came. */
    if (!settings->seats && mode_is_world(settings->mode)) {
        bool invites = match_setup_sets_up_room(setup) && !match_setup_is_offline(setup);
        settings->seats = max_i32(match_setup_seats_min(setup), 1 + invites);
    }
    if (!settings->seats && setup->players > LOCAL_PLAYERS_MAX) {
        settings->seats = setup->players;
    }
    if (!settings_complete(settings, error)) {
        return false;
    }
    if (match_setup_is_offline(setup) || setup->bots_fill) {
        settings->bots = max_i32(0, settings->seats - max_i32(1, setup->players));
    }
    return setup->players + settings->bots <= settings->seats ||
           FAIL(error, "%s mode has no seat here for a second player", MODE_NAMES[settings->mode]);
}

bool match_setup_check_names(const match_setup_t *setup, error_text_t *error)
{
    for (int32_t player = 0; player < setup->players; player++) {
        if (!player_name_check(setup->names[player], error)) {
            return false;
        }
    }
    return setup->players < 2 || !text_equal_any_case(setup->names[0], setup->names[1]) ||
           FAIL(error, "the two players need different names");
}

/* A server fills these in from its host's standard, which is not known before joining it. */
static void leave_defaults_open(const settings_t *wished, settings_t *settings)
{
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (MODES[settings->mode].has_rule_sets && option->changes_game && option->low > 0) {
            option_set(option, settings, option_get(option, wished));
        }
    }
}

bool match_setup_session(const match_setup_t *setup, const maze_list_t *maze_list, const char *room,
                         session_options_t *options, error_text_t *error)
{
    *options = (session_options_t){
        .purpose = setup->entrance,
        .players = setup->entrance == JOIN_TV ? 0 : setup->players,
        .readies_by_hand =
            setup->entrance == JOIN_ROOM && (setup->via_lobby || setup->purpose == PURPOSE_CREATE),
    };
    if (!room_name_check(room, error) || !match_setup_check_names(setup, error) ||
        !match_setup_settings(setup, &options->settings, error)) {
        return false;
    }
    leave_defaults_open(&setup->settings, &options->settings);
    memcpy(options->names, setup->names, sizeof options->names);
    text_copy(options->room, sizeof options->room, room);
    if (setup->maze != MAZE_NOT_LISTED) {
        text_copy(options->settings.maze, MAZE_NAME_SIZE, maze_list->items[setup->maze].maze->name);
    }
    return true;
}

bool match_setup_resolve(const match_setup_t *setup, const maze_list_t *maze_list,
                         address_t *address, session_options_t *options, error_text_t *error)
{
    *address = (address_t){0};
    if (!match_setup_has_own_server(setup)) {
        if (!setup->address[0]) {
            return FAIL(error, "type the host's address, or paste an invitation link");
        }
        if (!address_parse(setup->address, address, error)) {
            return false;
        }
        address->transport = setup->transport;
    }
    const char *room = match_setup_is_offline(setup) ? DEFAULT_ROOM
                       : address->room[0]            ? address->room
                                                     : setup->room;
    return match_setup_session(setup, maze_list, room, options, error);
}
