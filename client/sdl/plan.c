#include "client/sdl/plan.h"

#include "base/product.h"
#include "base/text.h"
#include "match/standard.h"

#include <string.h>

plan_t plan_default(const char *login)
{
    plan_t plan = {
        .players = 1, .names = {"Player", "Player 2"}, .room = DEFAULT_ROOM, .port = PRODUCT_PORT};
    char name[NAME_CHARACTERS_MAX + 1];
    problem_t unused;
    text_copy(name, sizeof name, login ? login : "");
    if (player_name_check(name, &unused)) {
        text_copy(plan.names[0], NAME_SIZE, name);
    }
    return plan;
}

bool plan_allows_mode(const plan_t *plan, int32_t mode)
{
    if (mode != MODE_ARCADE) {
        return plan->purpose != PURPOSE_SOLO || mode_is_world(mode);
    }
    return plan->purpose != PURPOSE_BOT && plan->players < 2;
}

void plan_set_mode(plan_t *plan, int32_t mode)
{
    settings_t *settings = &plan->settings;
    if (mode_terrain(settings->mode) != mode_terrain(mode)) {
        settings->ghosts = settings->side = settings->throng = settings->no_tunnels = 0;
        settings->maze[0] = 0;
    }
    if (settings->mode != mode) {
        settings->mode = mode;
        settings->rules = RULES_BATTLE;
        settings->rounds = settings->turn_seconds = settings->seats = settings->bots = 0;
    }
}

void plan_set_purpose(plan_t *plan, purpose_t purpose)
{
    if (purpose != plan->purpose) {
        plan->bots_fill = false;
        plan->settings.bots = 0;
        plan->settings.seats = mode_is_world(plan->settings.mode) ? 0 : plan->settings.seats;
    }
    if (plan->purpose == PURPOSE_SOLO && plan->settings.mode == MODE_ARCADE &&
        purpose != PURPOSE_SOLO) {
        plan_set_mode(plan, MODE_BATTLE);
    }
    plan->purpose = purpose;
    plan->entrance = JOIN_ROOM;
    plan->via_lobby = false;
    plan->players = purpose == PURPOSE_WATCH ? 0 : purpose == PURPOSE_PAIR ? 2 : 1;
    if (!plan_allows_mode(plan, plan->settings.mode)) {
        plan_set_mode(plan, purpose == PURPOSE_SOLO ? MODE_ARCADE : MODE_BATTLE);
    }
}

void plan_set_maze(plan_t *plan, const shelf_t *shelf, int32_t place)
{
    plan->maze = place;
    if (!mode_is_world(plan->settings.mode) && !shelf_suits(shelf, place, plan->settings.mode)) {
        plan_set_mode(plan, MODE_ARENA);
    }
}

int32_t plan_seats_min(const plan_t *plan)
{
    bool with_bot = plan->purpose == PURPOSE_BOT || plan->bots_fill;
    return mode_is_world(plan->settings.mode) ? max_i32(1, plan->players) + with_bot : 2;
}

bool plan_settings(const plan_t *plan, settings_t *settings, problem_t *problem)
{
    *settings = plan->settings;
    standard_apply(settings, &plan->standard);
    if (!settings->seats && settings->bots && mode_is_real_time(settings->mode)) {
        settings->seats = min_i32(SEATS_MAX, settings->bots + max_i32(1, plan->players));
    }
    /* With one seat, a room made for friends would start before they came. */
    if (!settings->seats && mode_is_world(settings->mode)) {
        bool invites = plan->purpose >= PURPOSE_HOST && plan->purpose <= PURPOSE_CHANGE;
        settings->seats = max_i32(plan_seats_min(plan), 1 + invites);
    }
    if (!settings_complete(settings, problem)) {
        return false;
    }
    if (plan_is_offline(plan) || plan->bots_fill) {
        settings->bots = max_i32(0, settings->seats - max_i32(1, plan->players));
    }
    return plan->players + settings->bots <= settings->seats ||
           FAIL(problem, "%s mode has no seat here for a second player",
                MODE_NAMES[settings->mode]);
}

bool plan_check_names(const plan_t *plan, problem_t *problem)
{
    for (int32_t player = 0; player < plan->players; player++) {
        if (!player_name_check(plan->names[player], problem)) {
            return false;
        }
    }
    return plan->players < 2 || !text_equal_any_case(plan->names[0], plan->names[1]) ||
           FAIL(problem, "the two players need different names");
}

/* A server fills these in from its host's standard, which is not known before joining it. */
static void leave_defaults_open(const settings_t *wished, settings_t *settings)
{
    if (settings->mode == MODE_BATTLE) {
        settings->ghosts = wished->ghosts;
        settings->rounds = wished->rounds;
        settings->turn_seconds = wished->turn_seconds;
        settings->level = wished->level;
    }
}

bool plan_session(const plan_t *plan, const shelf_t *shelf, const char *room,
                  session_options_t *options, problem_t *problem)
{
    *options = (session_options_t){
        .purpose = plan->entrance,
        .players = plan->entrance == JOIN_TV ? 0 : plan->players,
        .readies_by_hand =
            plan->entrance == JOIN_ROOM && (plan->via_lobby || plan->purpose == PURPOSE_CREATE),
    };
    if (!room_name_check(room, problem) || !plan_check_names(plan, problem) ||
        !plan_settings(plan, &options->settings, problem)) {
        return false;
    }
    leave_defaults_open(&plan->settings, &options->settings);
    memcpy(options->names, plan->names, sizeof options->names);
    text_copy(options->room, sizeof options->room, room);
    if (plan->maze != NOT_SHELVED) {
        text_copy(options->settings.maze, MAZE_NAME_SIZE, shelf->items[plan->maze].maze->name);
    }
    return true;
}

bool plan_resolve(const plan_t *plan, const shelf_t *shelf, address_t *address,
                  session_options_t *options, problem_t *problem)
{
    *address = (address_t){0};
    if (!plan_has_own_server(plan)) {
        if (!plan->address[0]) {
            return FAIL(problem, "type the host's address, or paste an invitation link");
        }
        if (!address_parse(plan->address, address, problem)) {
            return false;
        }
        address->transport = plan->transport;
    }
    const char *room = plan_is_offline(plan) ? DEFAULT_ROOM
                       : address->room[0]    ? address->room
                                             : plan->room;
    return plan_session(plan, shelf, room, options, problem);
}
