#include "client/app/ui/form.h"

#include "base/text.h"
#include "match/standard.h"
#include "platform/system.h"
#include "sim/world.h"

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
    [FIELD_MODE] = {"Mode", NULL},
    [FIELD_MAZE] = {"Maze", "To play a maze of your own, drop its file on this window."},
    [FIELD_SIDE] = {"Size", "The maze's width and height in tiles. A screen shows about 35."},
    [FIELD_THRONG] = {"Small ghosts", "The most that the waves bring, beside the four leaders."},
    [FIELD_BOT_LEVEL] = {"Bot level", "How well the bots play, in any seat that they take."},
    [FIELD_SEATS] = {"Seats", "How many take part. Bots can fill the empty seats."},
    [FIELD_RULES] = {"Rules", NULL},
    [FIELD_ROUNDS] = {"Rounds", "How long the match lasts."},
    [FIELD_TURN_SECONDS] = {"Turn length", "The time on the clock."},
    [FIELD_LEVEL] = {"Level",
                     "Higher levels are faster, and their ghosts stay blue for less time."},
    [FIELD_GHOSTS] = {"Ghosts",
                      "Arcade ghosts follow patterns, random ones wander, and hunters search."},
    [FIELD_OVERFLOW_BUG] =
        {"Overflow bug", "As in the arcade, Pinky and Inky aim off to the left when you face up."},
    [FIELD_TUNNELS] = {"Tunnels", "With tunnels off, every edge of the maze is a wall."},
    [FIELD_RATED] = {"Rated", "Only the standard battle moves ratings: in a public room, with the "
                              "default settings, and in a maze of the server's."},
    [FIELD_QUIZ] = {"Quiz", "A question on the game for whoever waits for their turn."},
    [FIELD_PRIVATE] = {"Private",
                       "A private room is in no list and never on TV. Friends need its code."},
    [FIELD_START] = {"Start", NULL},
};

static const char *const RULES_HELP[RULE_SETS] = {
    "A fresh board each round, the order swaps, and each player owns half of the pellets.",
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

bool form_shows(const match_setup_t *setup, form_field_t field)
{
    settings_t settings = shown_settings(setup);
    bool sets_up = match_setup_sets_up_room(setup);
    bool changes = setup->purpose == PURPOSE_CHANGE;
    switch (field) {
    case FIELD_ADDRESS:
        return !sets_up;
    case FIELD_ROOM:
        return !sets_up || setup->purpose == PURPOSE_HOST;
    case FIELD_NAME:
        return setup->players > 0 && !changes && setup->purpose != PURPOSE_CREATE;
    case FIELD_PLAYERS:
        return setup->players > 0 && !match_setup_is_offline(setup) && !changes &&
               (!sets_up || settings.mode != MODE_ARCADE);
    case FIELD_SECOND_NAME:
        return setup->players > 1 && !changes;
    case FIELD_MAZE:
        return sets_up && !changes;
    case FIELD_RATED:
        return sets_up && !match_setup_is_offline(setup) && settings.mode == MODE_BATTLE;
    case FIELD_QUIZ:
        return sets_up && settings.mode == MODE_BATTLE;
    case FIELD_PRIVATE:
        return sets_up && !match_setup_is_offline(setup);
    case FIELD_SIDE:
        return sets_up && settings.mode == MODE_SWARM &&
               text_equal_any_case(settings.maze, RANDOM_MAZE);
    case FIELD_THRONG:
        return sets_up && mode_is_world(settings.mode);
    case FIELD_GHOSTS:
    case FIELD_TUNNELS:
        return sets_up && !mode_is_world(settings.mode);
    case FIELD_BOT_LEVEL:
        return sets_up && settings.seats > setup->players;
    case FIELD_SEATS:
        return sets_up && mode_is_real_time(settings.mode) && setup->purpose != PURPOSE_SOLO;
    case FIELD_RULES:
        return sets_up && settings.mode == MODE_BATTLE;
    case FIELD_TURN_SECONDS:
        return sets_up && !mode_has_lives(settings.mode);
    case FIELD_OVERFLOW_BUG:
        return sets_up && settings.ghosts == GHOSTS_ARCADE;
    default:
        return sets_up || field == FIELD_START;
    }
}

entry_t form_entry(match_setup_t *setup, form_field_t field)
{
    switch (field) {
    case FIELD_ADDRESS:
        return (entry_t){setup->address, sizeof setup->address, sizeof setup->address};
    case FIELD_ROOM:
        return (entry_t){setup->room, sizeof setup->room, ROOM_NAME_MAX};
    case FIELD_NAME:
    case FIELD_SECOND_NAME:
        return (entry_t){setup->names[field == FIELD_SECOND_NAME], NAME_SIZE, NAME_CHARACTERS_MAX};
    default:
        return (entry_t){0};
    }
}

const char *form_label(const match_setup_t *setup, form_field_t field)
{
    if (field == FIELD_ROUNDS && mode_has_lives(setup->settings.mode)) {
        return "Levels to play";
    }
    if (field == FIELD_ROUNDS && shown_settings(setup).rules == RULES_ORIGINAL) {
        return "Rounds at most";
    }
    if (field == FIELD_LEVEL && mode_has_lives(setup->settings.mode)) {
        return "First level";
    }
    if (field == FIELD_MAZE && setup->settings.mode == MODE_ARENA) {
        return "Arena";
    }
    if (field == FIELD_START && !match_setup_is_offline(setup)) {
        static const char *const verbs[PURPOSES] = {[PURPOSE_HOST] = "Host",
                                                    [PURPOSE_CREATE] = "Create",
                                                    [PURPOSE_CHANGE] = "Apply",
                                                    [PURPOSE_JOIN] = "Join",
                                                    [PURPOSE_WATCH] = "Watch"};
        return verbs[setup->purpose];
    }
    return field == FIELD_NAME && setup->players > 1 ? "Player 1" : FIELD_WORDS[field].label;
}

static const char *rated_value(const form_t *form, const settings_t *settings)
{
    const match_setup_t *setup = form->setup;
    bool is_own_maze = strcmp(settings->maze, OWN_MAZE) == 0;
    if (form_shows(setup, FIELD_MAZE)) {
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

/* For these, zero asks for the host's standard, so nothing is left to ask for the game's own. */
static bool is_fixed(const match_setup_t *setup, form_field_t field)
{
    const settings_t *standard = &setup->standard;
    return setup->settings.mode == MODE_BATTLE &&
           ((field == FIELD_RULES && standard->rules) ||
            (field == FIELD_OVERFLOW_BUG && standard->no_overflow_bug) ||
            (field == FIELD_TUNNELS && standard->no_tunnels));
}

phrase_t form_value(const form_t *form, form_field_t field)
{
    const match_setup_t *setup = form->setup;
    settings_t settings = shown_settings(setup);
    switch (field) {
    case FIELD_PLAYERS:
        return phrase("%d", setup->players);
    case FIELD_MODE:
        return phrase("%s", MODE_TITLES[settings.mode]);
    case FIELD_MAZE:
        return phrase("%s", form->maze_list->items[setup->maze].maze->name);
    case FIELD_SIDE:
        return settings.side ? phrase("%d × %d", settings.side, settings.side)
                             : phrase("by the level");
    case FIELD_THRONG:
        return settings.throng ? phrase("%d", settings.throng) : phrase("by the level");
    case FIELD_BOT_LEVEL:
        return phrase("%s", BOT_LEVEL_NAMES[settings.bot_level]);
    case FIELD_SEATS:
        return phrase("%d", settings.seats);
    case FIELD_RULES:
        return phrase("%s", RULE_SET_NAMES[settings.rules]);
    case FIELD_ROUNDS:
        return settings.rounds ? phrase("%d", settings.rounds) : phrase("without end");
    case FIELD_TURN_SECONDS:
        return phrase("%d s", settings.turn_seconds);
    case FIELD_LEVEL:
        return phrase("%d", settings.level);
    case FIELD_GHOSTS:
        return phrase("%s", GHOST_CHOICE_NAMES[settings.ghosts]);
    case FIELD_OVERFLOW_BUG:
        return phrase("%s", settings.no_overflow_bug ? "off" : "on");
    case FIELD_RATED:
        return phrase("%s", settings.unrated ? "no" : rated_value(form, &settings));
    case FIELD_QUIZ:
        return phrase("%s", settings.no_quiz ? "off" : "on");
    case FIELD_PRIVATE:
        return phrase("%s", settings.is_private ? "yes" : "no");
    default:
        return phrase("%s", settings.no_tunnels ? "off" : "on");
    }
}

const char *form_help(const form_t *form)
{
    const settings_t *settings = &form->setup->settings;
    if (is_fixed(form->setup, form->focus)) {
        return "The host of this server has set this for every battle.";
    }
    return FIELD_WORDS[form->focus].help           ? FIELD_WORDS[form->focus].help
           : form->focus == FIELD_RULES            ? RULES_HELP[settings->rules]
           : match_setup_sets_up_room(form->setup) ? MODE_BLURBS[settings->mode]
                                                   : FIELD_WORDS[FIELD_ADDRESS].help;
}

/* The value need not be a stop itself, since the command line takes any. */
static int32_t next_stop(const int32_t *stops, size_t count, int32_t value, int32_t step)
{
    for (size_t i = 0; i < count; i++) {
        int32_t stop = stops[step > 0 ? i : count - 1 - i];
        if (sign_i32(stop - value) == step) {
            return stop;
        }
    }
    return stops[step > 0 ? 0 : count - 1];
}

static int32_t next_within(int32_t low, int32_t high, int32_t value, int32_t step)
{
    return low + ring_step(clamp_i32(value, low, high) - low, step, high - low + 1);
}

/* The settings name it too, since the fields that are shown depend on it. */
static void choose_maze(form_t *form, int32_t place)
{
    match_setup_t *setup = form->setup;
    if (form_shows(setup, FIELD_MAZE)) {
        int32_t mode = setup->settings.mode;
        setup->maze = maze_list_suits(form->maze_list, place, mode)
                          ? place
                          : maze_list_default(form->maze_list, mode);
        text_copy(setup->settings.maze, MAZE_NAME_SIZE,
                  form->maze_list->items[setup->maze].maze->name);
    }
}

static void step_mode(form_t *form, int32_t step)
{
    match_setup_t *setup = form->setup;
    int32_t mode = setup->settings.mode;
    do {
        mode = ring_step(mode, step, MODE_COUNT);
    } while (!match_setup_allows_mode(setup, mode));
    bool keeps_maze =
        mode_terrain(mode) == mode_terrain(setup->settings.mode) ||
        (setup->maze != NOT_SHELVED && form->maze_list->items[setup->maze].origin == ORIGIN_FILE);
    match_setup_set_mode(setup, mode);
    choose_maze(form, keeps_maze ? setup->maze : NOT_SHELVED);
}

/* Anyone could guess the default room. */
static void toggle_privacy(match_setup_t *setup)
{
    setup->settings.is_private = !setup->settings.is_private;
    if (setup->settings.is_private && text_equal_any_case(setup->room, DEFAULT_ROOM)) {
        room_code((uint64_t)system_seed(), setup->room);
    }
}

static void step_field(form_t *form, int32_t step)
{
    match_setup_t *setup = form->setup;
    settings_t *settings = &setup->settings;
    settings_t shown = shown_settings(setup);
    switch (form->focus) {
    case FIELD_PLAYERS:
        setup->players = next_within(1, LOCAL_PLAYERS_MAX, setup->players, step);
        settings->bots = 0;
        settings->seats = settings->seats < setup->players ? 0 : settings->seats;
        match_setup_set_mode(setup,
                             match_setup_allows_mode(setup, shown.mode) ? shown.mode : MODE_BATTLE);
        break;
    case FIELD_MODE:
        step_mode(form, step);
        break;
    case FIELD_MAZE:
        choose_maze(form, maze_list_step(form->maze_list, setup->maze, shown.mode, step));
        break;
    case FIELD_SIDE:
        settings->side = next_stop(SIDE_STOPS, COUNT_OF(SIDE_STOPS), shown.side, step);
        break;
    case FIELD_THRONG:
        settings->throng = shown.mode == MODE_SWARM
                               ? next_stop(SWARM_STOPS, COUNT_OF(SWARM_STOPS), shown.throng, step)
                               : next_stop(ARENA_STOPS, COUNT_OF(ARENA_STOPS), shown.throng, step);
        break;
    case FIELD_BOT_LEVEL:
        settings->bot_level = next_within(BOT_EASY, BOT_HARD, shown.bot_level, step);
        break;
    case FIELD_SEATS:
        settings->seats = next_within(match_setup_seats_min(setup), SEATS_MAX, shown.seats, step);
        settings->bots = 0;
        break;
    case FIELD_RULES:
        settings->rules = ring_step(shown.rules, step, RULE_SETS);
        break;
    case FIELD_ROUNDS:
        settings->rounds =
            mode_has_lives(shown.mode)
                ? next_stop(LEVEL_COUNT_STOPS, COUNT_OF(LEVEL_COUNT_STOPS), shown.rounds, step)
                : next_stop(ROUND_STOPS, COUNT_OF(ROUND_STOPS), shown.rounds, step);
        break;
    case FIELD_TURN_SECONDS:
        settings->turn_seconds =
            next_stop(SECOND_STOPS, COUNT_OF(SECOND_STOPS), shown.turn_seconds, step);
        break;
    case FIELD_LEVEL:
        settings->level = next_within(1, START_LEVEL_MAX, shown.level, step);
        break;
    case FIELD_GHOSTS:
        settings->ghosts = next_within(GHOSTS_ARCADE, GHOSTS_HUNTER, shown.ghosts, step);
        break;
    case FIELD_OVERFLOW_BUG:
        settings->no_overflow_bug = !shown.no_overflow_bug;
        break;
    case FIELD_TUNNELS:
        settings->no_tunnels = !shown.no_tunnels;
        break;
    case FIELD_RATED:
        settings->unrated = !shown.unrated;
        break;
    case FIELD_QUIZ:
        settings->no_quiz = !shown.no_quiz;
        break;
    case FIELD_PRIVATE:
        toggle_privacy(setup);
        break;
    default:
        break;
    }
}

static void focus_on(form_t *form, form_field_t field)
{
    entry_t entry = form_entry(form->setup, field);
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
    entry_t entry = form_entry(form->setup, form->focus);
    if (entry.size > 0) {
        entry_trim(entry.text);
    }
    take_room_from_link(form);
    focus_on(form, form->focus);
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
    if (input.row != NO_ROW) {
        tidy_entry(form);
        focus_on(form, (form_field_t)input.row);
    }
    entry_t entry = form_entry(form->setup, form->focus);
    if (entry.size > 0 && (input.by_letter || entry_edit(entry, &form->caret, input))) {
        if (form->focus == FIELD_NAME || form->focus == FIELD_SECOND_NAME) {
            form->renamed[form->focus == FIELD_SECOND_NAME] = true;
        }
        if (input.command == COMMAND_PASTE && take_room_from_link(form)) {
            focus_on(form, FIELD_ADDRESS);
        }
        return false;
    }
    if (input.command == COMMAND_ACCEPT) {
        tidy_entry(form);
        return true;
    }
    if (input_across(input)) {
        step_field(form, input_across(input));
    } else if (input_down(input)) {
        tidy_entry(form);
        form_field_t field = form->focus;
        do {
            field = (form_field_t)ring_step(field, input_down(input), FIELDS);
        } while (!form_shows(form->setup, field));
        focus_on(form, field);
        form->arrived_by_letter = input.by_letter;
    }
    return false;
}
