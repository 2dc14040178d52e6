#include "client/app/ui/form.h"

#include "base/text.h"
#include "client/app/ui/rows.h"
#include "client/core/bot_ladder.h"
#include "match/standard.h"
#include "platform/system.h"

#include <assert.h>
#include <string.h>

static const struct {
    const char *label, *help;
} FIELD_WORDS[FIELDS] = {
    [FIELD_ADDRESS] = {"Address",
                       "What the host's screen shows. Ctrl+V pastes an invitation link."},
    [FIELD_ROOM] = {"Room",
                    "3 to 16 letters or digits. Those who give the same room play together."},
    [FIELD_NAME] = {"Your name", "What the others see, in up to 16 characters."},
    [FIELD_PLAYERS] = {"Players here", "Two can share this keyboard, or use a pad each."},
    [FIELD_SECOND_NAME] = {"Player 2",
                           "Each player has keys of their own, which Settings can change."},
    [FIELD_MORE] = {"More options", "The rules, the length of the match, the ghosts and the rest."},
    [FIELD_START] = {"Start", NULL},
};

/* From the top down. An option that is not named here comes at OTHER_OPTIONS. */
enum { OTHER_OPTIONS = -1 };
static const int32_t ORDER[] = {FIELD_ADDRESS,  FIELD_ROOM,          OPTION_MODE,    FIELD_NAME,
                                FIELD_PLAYERS,  FIELD_SECOND_NAME,   OPTION_MAZE,    OPTION_SIDE,
                                OPTION_THRONG,  OPTION_BOT_LEVEL,    OPTION_SEATS,   OPTION_RULES,
                                OPTION_ROUNDS,  OPTION_TURN_SECONDS, OPTION_LEVEL,   OTHER_OPTIONS,
                                OPTION_UNRATED, OPTION_NO_QUIZ,      OPTION_PRIVATE, FIELD_MORE,
                                FIELD_START};

static const char *const RULES_HELP[RULE_SETS] = {
    [RULES_DUEL] = "While you wait, you place lures that draw the ghosts across your rival's way.",
    [RULES_BATTLE] =
        "A fresh board each round, the order swaps, and each player owns half of the pellets.",
    [RULES_ORIGINAL] =
        "One board until it is empty, strict turns, and pellets for whoever gets there first.",
};

static const int32_t ROUND_STOPS[] = {1, 2, 3, 4, 5, 6, 8, 10, 12, 20};
static const int32_t LEVEL_COUNT_STOPS[] = {0, 1, 2, 3, 5, 10, 21};
static const int32_t SIDE_STOPS[] = {0,   LABYRINTH_SIDE_MIN, 48, 64, 96, 128,
                                     192, LABYRINTH_SIDE_MAX};
static const int32_t SWARM_STOPS[] = {0, 25, 50, 100, 250, 500, SWARM_GHOSTS_MAX};
static const int32_t ARENA_STOPS[] = {0, 10, 25, 50, 100, ARENA_GHOSTS_MAX};
static const int32_t SECOND_STOPS[] = {5, 10, 15, 20, 30, 45, 60, 90, 120, 180};

static settings_t shown_settings(const match_setup_t *setup)
{
    settings_t settings;
    error_text_t unused;
    match_setup_settings(setup, &settings, &unused);
    return settings;
}

static bool shows(const match_setup_t *setup, int32_t field)
{
    settings_t settings = shown_settings(setup);
    bool sets_up = match_setup_sets_up_room(setup);
    bool changes = setup->purpose == PURPOSE_CHANGE;
    if (field < OPTION_COUNT &&
        !(sets_up && OPTIONS[field].label && option_applies(&OPTIONS[field], settings.mode))) {
        return false;
    }
    switch (field) {
    case FIELD_ADDRESS:
        return !sets_up;
    case FIELD_ROOM:
        return !sets_up || setup->purpose == PURPOSE_HOST;
    case FIELD_NAME:
        return setup->players > 0 && !changes && setup->purpose != PURPOSE_CREATE;
    case FIELD_PLAYERS:
        return setup->players > 0 && !match_setup_is_offline(setup) && !changes &&
               (!sets_up || MODES[settings.mode].seats_max > 1);
    case FIELD_SECOND_NAME:
        return setup->players > 1 && !changes;
    case OPTION_MAZE:
        return !changes;
    case OPTION_UNRATED:
    case OPTION_PRIVATE:
        return !match_setup_is_offline(setup);
    case OPTION_SIDE:
        return text_equal_any_case(settings.maze, RANDOM_MAZE);
    case OPTION_BOT_LEVEL:
        return settings.seats > setup->players;
    case FIELD_MORE:
        return sets_up;
    case OPTION_NO_OVERFLOW_BUG:
        return settings.ghosts == GHOSTS_ARCADE;
    default:
        return true;
    }
}

static bool is_on_second_page(const match_setup_t *setup, int32_t field)
{
    switch (field) {
    case OPTION_MODE:
    case OPTION_MAZE:
    case OPTION_SEATS:
    case OPTION_PRIVATE:
        return false;
    case OPTION_BOT_LEVEL:
        return !match_setup_is_offline(setup);
    case FIELD_ROOM:
        return match_setup_sets_up_room(setup);
    default:
        return field < OPTION_COUNT;
    }
}

static int32_t entry_in_order(int32_t field)
{
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        if (ORDER[i] == field) {
            return field;
        }
    }
    return OTHER_OPTIONS;
}

int32_t form_fields(const form_t *form, int32_t fields[FIELDS])
{
    const match_setup_t *setup = form->setup;
    int32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        for (int32_t field = 0; field < FIELDS; field++) {
            bool is_on_page =
                field == FIELD_START || is_on_second_page(setup, field) == form->shows_more;
            if (entry_in_order(field) == ORDER[i] && is_on_page && shows(setup, field)) {
                fields[count++] = field;
            }
        }
    }
    return count;
}

text_entry_t form_entry(match_setup_t *setup, int32_t field)
{
    switch (field) {
    case FIELD_ADDRESS:
        return (text_entry_t){setup->address, sizeof setup->address, sizeof setup->address};
    case FIELD_ROOM:
        return (text_entry_t){setup->room, sizeof setup->room, ROOM_NAME_MAX};
    case FIELD_NAME:
    case FIELD_SECOND_NAME:
        return (text_entry_t){setup->names[field == FIELD_SECOND_NAME], NAME_SIZE,
                              NAME_CHARACTERS_MAX};
    default:
        return (text_entry_t){0};
    }
}

const char *form_label(const match_setup_t *setup, int32_t field)
{
    if (field == OPTION_ROUNDS && mode_has_lives(setup->settings.mode)) {
        return "Levels to play";
    }
    if (field == OPTION_ROUNDS && shown_settings(setup).rules == RULES_ORIGINAL) {
        return "Rounds at most";
    }
    if (field == OPTION_LEVEL && mode_has_lives(setup->settings.mode)) {
        return "First level";
    }
    if (field == OPTION_MAZE && mode_terrain(setup->settings.mode) == TERRAIN_OPEN) {
        return "Arena";
    }
    if (field == FIELD_START && setup->purpose >= PURPOSE_HOST) {
        static const char *const verbs[PURPOSES] = {[PURPOSE_HOST] = "Host",
                                                    [PURPOSE_CREATE] = "Create",
                                                    [PURPOSE_CHANGE] = "Apply",
                                                    [PURPOSE_JOIN] = "Join",
                                                    [PURPOSE_WATCH] = "Watch"};
        return verbs[setup->purpose];
    }
    if (field == FIELD_NAME && setup->players > 1) {
        return "Player 1";
    }
    return field < OPTION_COUNT ? OPTIONS[field].label : FIELD_WORDS[field].label;
}

static const char *rated_value(const form_t *form, const settings_t *settings)
{
    const match_setup_t *setup = form->setup;
    bool is_own_maze = strcmp(settings->maze, OWN_MAZE) == 0;
    if (shows(setup, OPTION_MAZE)) {
        maze_origin_t origin = form->maze_list->items[setup->maze].origin;
        is_own_maze = origin == ORIGIN_FOLDER || origin == ORIGIN_FILE;
    }
    switch (standard_check(settings, is_own_maze, &setup->standard)) {
    case UNRATED_NONE:
        return "yes";
    case UNRATED_OWN_MAZE:
        return "no: own maze";
    case UNRATED_PRIVATE:
        return "no: private";
    default:
        return "no: not standard";
    }
}

/* Zero asks for the host's standard. So if zero is also a choice, and the host has chosen
 * otherwise, the player has no way to ask for it. */
static bool is_fixed(const match_setup_t *setup, const option_t *option)
{
    return MODES[setup->settings.mode].has_rule_sets && option->changes_game && option->low == 0 &&
           option_get(option, &setup->standard);
}

phrase_t form_value(const form_t *form, int32_t field)
{
    const match_setup_t *setup = form->setup;
    if (field == FIELD_PLAYERS) {
        return phrase("%d", setup->players);
    }
    assert(field < OPTION_COUNT);
    const option_t *option = &OPTIONS[field];
    settings_t settings = shown_settings(setup);
    int32_t value = option_get(option, &settings);
    const char *word = option->words ? option->words[value] : NULL;
    switch (field) {
    case OPTION_MODE:
        word = MODE_TITLES[value];
        break;
    case OPTION_MAZE:
        word = form->maze_list->items[setup->maze].maze->name;
        break;
    case OPTION_UNRATED:
        word = value ? word : rated_value(form, &settings);
        break;
    case OPTION_SIDE:
        return value ? phrase("%d × %d", value, value) : phrase("by the level");
    case OPTION_THRONG:
        word = value ? NULL : "by the level";
        break;
    case OPTION_ROUNDS:
        word = value ? NULL : "without end";
        break;
    case OPTION_TURN_SECONDS:
        return phrase("%d s", value);
    default:
        break;
    }
    return word ? phrase("%s", word) : phrase("%d", value);
}

const char *form_help(const form_t *form)
{
    const match_setup_t *setup = form->setup;
    int32_t field = form->focus;
    if (field < OPTION_COUNT && is_fixed(setup, &OPTIONS[field])) {
        return "The host of this server has set this for every battle.";
    }
    if (field == OPTION_RULES) {
        return RULES_HELP[shown_settings(setup).rules];
    }
    const char *help = field < OPTION_COUNT ? OPTIONS[field].hint : FIELD_WORDS[field].help;
    if (help) {
        return help;
    }
    return match_setup_sets_up_room(setup) ? MODE_BLURBS[setup->settings.mode]
                                           : FIELD_WORDS[FIELD_ADDRESS].help;
}

static int32_t next_within(int32_t low, int32_t high, int32_t value, int32_t step)
{
    return low + ring_step(clamp_i32(value, low, high) - low, step, high - low + 1);
}

/* The settings name it too, since the fields that are shown depend on it. */
static void choose_maze(form_t *form, int32_t place)
{
    match_setup_t *setup = form->setup;
    if (shows(setup, OPTION_MAZE)) {
        int32_t mode = setup->settings.mode;
        setup->maze = maze_list_suits(form->maze_list, place, mode)
                          ? place
                          : maze_list_default(form->maze_list, &setup->settings);
        text_copy(setup->settings.maze, MAZE_NAME_SIZE,
                  form->maze_list->items[setup->maze].maze->name);
    }
}

/* Such a maze was not chosen, so it gives way to the default of another mode or rule set. */
static bool has_default_maze(const form_t *form)
{
    return form->setup->maze == maze_list_default(form->maze_list, &form->setup->settings);
}

static void step_rules(form_t *form, int32_t rules)
{
    bool keeps_maze = !has_default_maze(form);
    form->setup->settings.rules = rules;
    choose_maze(form, keeps_maze ? form->setup->maze : MAZE_NOT_LISTED);
}

/* One player offline has a single form for all the modes, with bots and without. */
static bool plays_alone(const match_setup_t *setup)
{
    return setup->purpose == PURPOSE_BOT || setup->purpose == PURPOSE_SOLO;
}

bool form_offers_mode(const form_t *form, int32_t mode)
{
    return plays_alone(form->setup) || match_setup_allows_mode(form->setup, mode);
}

static void choose_mode(form_t *form, int32_t mode)
{
    match_setup_t *setup = form->setup;
    if (plays_alone(setup)) {
        setup->purpose = match_setup_purpose_alone(mode);
    }
    bool keeps_maze =
        (mode_terrain(mode) == mode_terrain(setup->settings.mode) && !has_default_maze(form)) ||
        (setup->maze != MAZE_NOT_LISTED &&
         form->maze_list->items[setup->maze].origin == ORIGIN_FILE);
    match_setup_set_mode(setup, mode);
    choose_maze(form, keeps_maze ? setup->maze : MAZE_NOT_LISTED);
}

static void step_mode(form_t *form, int32_t step)
{
    int32_t mode = form->setup->settings.mode;
    do {
        mode = ring_step(mode, step, MODE_COUNT);
    } while (!form_offers_mode(form, mode));
    choose_mode(form, mode);
}

static int32_t next_value(const match_setup_t *setup, int32_t field, int32_t step)
{
    settings_t shown = shown_settings(setup);
    const option_t *option = &OPTIONS[field];
    int32_t value = option_get(option, &shown);
    switch (field) {
    case OPTION_SIDE:
        return rows_next_stop(SIDE_STOPS, COUNT_OF(SIDE_STOPS), value, step);
    case OPTION_THRONG:
        return mode_terrain(shown.mode) == TERRAIN_OPEN
                   ? rows_next_stop(ARENA_STOPS, COUNT_OF(ARENA_STOPS), value, step)
                   : rows_next_stop(SWARM_STOPS, COUNT_OF(SWARM_STOPS), value, step);
    case OPTION_ROUNDS:
        return mode_has_lives(shown.mode)
                   ? rows_next_stop(LEVEL_COUNT_STOPS, COUNT_OF(LEVEL_COUNT_STOPS), value, step)
                   : rows_next_stop(ROUND_STOPS, COUNT_OF(ROUND_STOPS), value, step);
    case OPTION_TURN_SECONDS:
        return rows_next_stop(SECOND_STOPS, COUNT_OF(SECOND_STOPS), value, step);
    case OPTION_BOT_LEVEL:
        return LADDER_LEVELS[next_within(0, LADDER_STEPS - 1, bot_ladder_step(value), step)];
    case OPTION_SEATS:
        return next_within(match_setup_seats_min(setup), SEATS_MAX, value, step);
    default:
        return next_within(option->low, option->high, value, step);
    }
}

static void step_field(form_t *form, int32_t step)
{
    match_setup_t *setup = form->setup;
    settings_t *settings = &setup->settings;
    int32_t field = form->focus;
    if (field == FIELD_PLAYERS) {
        setup->players = next_within(1, LOCAL_PLAYERS_MAX, setup->players, step);
        settings->seats = settings->seats < setup->players ? 0 : settings->seats;
        if (!match_setup_allows_mode(setup, settings->mode)) {
            match_setup_set_mode(setup, MODE_BATTLE);
        }
    } else if (field == OPTION_MODE ||
               (field == FIELD_START && !form->shows_more && shows(setup, OPTION_MODE))) {
        step_mode(form, step);
    } else if (field == OPTION_RULES) {
        step_rules(form, next_value(setup, field, step));
    } else if (field == OPTION_MAZE) {
        choose_maze(form, maze_list_step(form->maze_list, setup->maze, settings->mode, step));
    } else if (field < OPTION_COUNT) {
        option_set(&OPTIONS[field], settings, next_value(setup, field, step));
    }
    if (field == FIELD_PLAYERS || field == OPTION_SEATS) {
        settings->bots = 0;
    }
    /* Anyone could guess the name of the default room. */
    if (field == OPTION_PRIVATE && settings->is_private &&
        text_equal_any_case(setup->room, DEFAULT_ROOM)) {
        room_code((uint64_t)system_seed(), setup->room);
    }
}

static void focus_on(form_t *form, int32_t field)
{
    text_entry_t entry = form_entry(form->setup, field);
    form->focus = field;
    form->caret = entry.size > 0 ? entry_focus(entry) : (caret_t){0};
}

/* Moves the room of an invitation link to the field where it can be seen. */
static bool take_room_from_link(form_t *form)
{
    match_setup_t *setup = form->setup;
    address_t address;
    error_text_t unused;
    if (form->focus != FIELD_ADDRESS || !address_parse(setup->address, &address, &unused) ||
        !address.room[0]) {
        return false;
    }
    text_copy(setup->room, sizeof setup->room, address.room);
    address.room[0] = 0;
    address_format(&address, setup->address);
    return true;
}

static void tidy_entry(form_t *form)
{
    text_entry_t entry = form_entry(form->setup, form->focus);
    if (entry.size > 0) {
        entry_trim(entry.text);
    }
    take_room_from_link(form);
    focus_on(form, form->focus);
}

static void turn_page(form_t *form)
{
    int32_t fields[FIELDS];
    tidy_entry(form);
    form->shows_more = !form->shows_more;
    form_fields(form, fields);
    focus_on(form, form->shows_more ? fields[0] : FIELD_START);
}

form_t form_open(match_setup_t *setup, const maze_list_t *maze_list)
{
    form_t form = {.setup = setup, .maze_list = maze_list};
    choose_maze(&form, setup->maze);
    focus_on(&form, match_setup_sets_up_room(setup) ? FIELD_START : FIELD_ADDRESS);
    return form;
}

bool form_input(form_t *form, ui_input_t input)
{
    /* W or S has just moved the focus to a text field, and must not be typed into it as well. */
    bool echo = form->arrived_by_letter && input.command == COMMAND_TYPE;
    form->arrived_by_letter = false;
    if (echo) {
        return false;
    }
    if (input.row >= FORM_FIRST_MODE) {
        tidy_entry(form);
        focus_on(form, OPTION_MODE);
        choose_mode(form, input.row - FORM_FIRST_MODE);
        return false;
    }
    if (input.row != NO_ROW) {
        tidy_entry(form);
        focus_on(form, input.row);
    }
    text_entry_t entry = form_entry(form->setup, form->focus);
    if (entry.size > 0 && (input.by_letter || entry_edit(entry, &form->caret, input))) {
        if (form->focus == FIELD_NAME || form->focus == FIELD_SECOND_NAME) {
            form->renamed[form->focus == FIELD_SECOND_NAME] = true;
        }
        if (input.command == COMMAND_PASTE && take_room_from_link(form)) {
            focus_on(form, FIELD_ADDRESS);
        }
        return false;
    }
    bool accepts = input.command == COMMAND_ACCEPT;
    if (form->shows_more ? accepts || input.command == COMMAND_BACK
                         : accepts && form->focus == FIELD_MORE) {
        turn_page(form);
        return false;
    }
    if (accepts) {
        tidy_entry(form);
        return true;
    }
    if (input_across(input)) {
        step_field(form, input_across(input));
    } else if (input_down(input)) {
        tidy_entry(form);
        int32_t fields[FIELDS];
        int32_t count = form_fields(form, fields);
        int32_t place = 0;
        while (place < count - 1 && fields[place] != form->focus) {
            place++;
        }
        focus_on(form, fields[ring_step(place, input_down(input), count)]);
        form->arrived_by_letter = input.by_letter;
    }
    return false;
}
