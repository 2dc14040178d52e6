#include "client/app/ui/form.h"

#include "base/hash.h"

#include <criterion/criterion.h>
#include <string.h>

static maze_list_t maze_list;
static match_setup_t setup;
static form_t form;

static void set_up(void)
{
    maze_list_fill(&maze_list, NULL);
    setup = match_setup_default("ada");
}

static void tear_down(void)
{
    maze_list_free(&maze_list);
}

TestSuite(form, .init = set_up, .fini = tear_down);

static void open_for(purpose_t purpose)
{
    match_setup_set_purpose(&setup, purpose);
    form = form_open(&setup, &maze_list);
}

static bool press(command_t command, int32_t row)
{
    return form_input(&form, (ui_input_t){.command = command, .row = row});
}

static session_options_t resolved(void)
{
    address_t address;
    session_options_t options;
    error_text_t error;
    cr_assert(match_setup_resolve(&setup, &maze_list, &address, &options, &error), "%s",
              error.text);
    return options;
}

Test(form, one_press_starts_a_battle_against_a_bot)
{
    open_for(PURPOSE_BOT);
    cr_assert(press(COMMAND_ACCEPT, NO_ROW));
    session_options_t options = resolved();
    cr_expect_eq(options.settings.mode, MODE_BATTLE);
    cr_expect_eq(options.settings.bots, 1);
    cr_expect_str_eq(options.settings.maze, DEFAULT_MAZE);
    cr_expect_str_eq(options.names[0], "ada");
}

static bool is_on_page(const form_t *page, int32_t field)
{
    int32_t fields[FIELDS];
    for (int32_t i = form_fields(page, fields) - 1; i >= 0; i--) {
        if (fields[i] == field) {
            return true;
        }
    }
    return false;
}

static bool shows(int32_t field)
{
    form_t other = form;
    other.shows_more = !form.shows_more;
    return is_on_page(&form, field) || is_on_page(&other, field);
}

Test(form, hosting_keeps_its_rare_options_on_a_second_page)
{
    const int32_t common[] = {OPTION_MODE,    FIELD_NAME, FIELD_PLAYERS, OPTION_MAZE,
                              OPTION_PRIVATE, FIELD_MORE, FIELD_START};
    const int32_t rare[] = {FIELD_ROOM,     OPTION_BOT_LEVEL,       OPTION_RULES,
                            OPTION_ROUNDS,  OPTION_TURN_SECONDS,    OPTION_LEVEL,
                            OPTION_GHOSTS,  OPTION_NO_OVERFLOW_BUG, OPTION_NO_TUNNELS,
                            OPTION_UNRATED, OPTION_NO_QUIZ,         FIELD_START};
    int32_t fields[FIELDS];
    open_for(PURPOSE_HOST);
    cr_assert_eq(form_fields(&form, fields), (int32_t)COUNT_OF(common));
    cr_expect_arr_eq(fields, common, sizeof common);

    press(COMMAND_UP, NO_ROW);
    cr_assert_not(press(COMMAND_ACCEPT, NO_ROW));
    cr_assert_eq(form_fields(&form, fields), (int32_t)COUNT_OF(rare));
    cr_expect_arr_eq(fields, rare, sizeof rare);
    cr_assert_not(press(COMMAND_ACCEPT, NO_ROW), "that only leads back");
    cr_expect(press(COMMAND_ACCEPT, NO_ROW));
}

Test(form, one_player_has_a_card_for_every_mode_and_bots_only_where_they_are_needed)
{
    open_for(PURPOSE_BOT);
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        cr_assert(form_offers_mode(&form, mode));
        cr_assert_not(press(COMMAND_NONE, FORM_FIRST_MODE + mode));
        settings_t settings = resolved().settings;
        cr_expect_eq(settings.mode, mode);
        cr_expect_eq(settings.bots, MODES[mode].seats_min - 1, "%s", MODE_NAMES[mode]);
    }
    press(COMMAND_RIGHT, OPTION_SEATS);
    cr_expect_eq(resolved().settings.bots, 1);
}

Test(form, a_room_is_offered_only_the_modes_that_seat_all_its_people)
{
    setup = (match_setup_t){
        .purpose = PURPOSE_CHANGE, .players = 3, .settings = {.mode = MODE_COOP, .seats = 3}};
    form = form_open(&setup, &maze_list);
    cr_expect_not(form_offers_mode(&form, MODE_BATTLE) || form_offers_mode(&form, MODE_ARCADE));
    press(COMMAND_RIGHT, NO_ROW);
    cr_expect_eq(setup.settings.mode, MODE_VERSUS);
    cr_expect_str_eq(form_value(&form, OPTION_SEATS).text, "3");
}

Test(form, only_what_applies_is_shown)
{
    open_for(PURPOSE_SOLO);
    cr_expect_not(shows(OPTION_BOT_LEVEL) || shows(OPTION_TURN_SECONDS) || shows(OPTION_RULES) ||
                  shows(OPTION_SEATS));
    open_for(PURPOSE_PAIR);
    cr_expect(shows(OPTION_RULES) && shows(FIELD_SECOND_NAME));
    cr_expect_not(shows(OPTION_BOT_LEVEL));
    press(COMMAND_RIGHT, OPTION_MODE);
    press(COMMAND_RIGHT, OPTION_SEATS);
    cr_expect(shows(OPTION_BOT_LEVEL));
    cr_expect_eq(resolved().settings.bots, 1);
}

Test(form, each_mode_starts_from_its_own_defaults)
{
    open_for(PURPOSE_BOT);
    press(COMMAND_RIGHT, OPTION_RULES);
    press(COMMAND_RIGHT, OPTION_ROUNDS);
    press(COMMAND_NONE, FORM_FIRST_MODE + MODE_COOP);
    cr_expect_eq(setup.settings.mode, MODE_COOP);
    cr_expect_str_eq(form_value(&form, OPTION_ROUNDS).text, "without end");
}

Test(form, a_swarm_and_an_arena_have_their_own_mazes_and_fields)
{
    open_for(PURPOSE_SOLO);
    press(COMMAND_NONE, FORM_FIRST_MODE + MODE_SWARM);
    press(COMMAND_LEFT, OPTION_SIDE);
    press(COMMAND_LEFT, OPTION_THRONG);
    settings_t swarm = resolved().settings;
    cr_expect(swarm.mode == MODE_SWARM && swarm.seats == 1 && swarm.side == 256 &&
              swarm.throng == 1000);
    cr_expect_str_eq(swarm.maze, RANDOM_MAZE);
    cr_expect_not(shows(OPTION_GHOSTS) || shows(OPTION_NO_TUNNELS));

    press(COMMAND_RIGHT, OPTION_MODE);
    cr_expect_str_eq(resolved().settings.maze, DEFAULT_ARENA);
    cr_expect_not(shows(OPTION_SIDE));
    press(COMMAND_RIGHT, OPTION_MAZE);
    settings_t arena = resolved().settings;
    cr_expect_str_eq(arena.maze, "foundry");
    cr_expect_eq(maze_list_preview(&maze_list, setup.maze, &arena)->terrain, TERRAIN_OPEN);

    open_for(PURPOSE_BOT);
    cr_expect(resolved().settings.mode == MODE_ARENA && resolved().settings.bots == 1);
    press(COMMAND_RIGHT, OPTION_MODE);
    cr_expect_str_eq(resolved().settings.maze, RANDOM_MAZE);
    cr_expect_eq(resolved().settings.ghosts, GHOSTS_DEFAULT);
    cr_expect_str_eq(form_value(&form, OPTION_GHOSTS).text, "arcade");
}

Test(form, a_pasted_link_fills_in_the_address_and_the_room)
{
    open_for(PURPOSE_JOIN);
    form_input(&form, (ui_input_t){COMMAND_PASTE, NO_ROW, false, "pacbattle://localhost:7/CLUB\n"});
    cr_assert(press(COMMAND_ACCEPT, NO_ROW));
    cr_expect_str_eq(setup.address, "localhost:7");
    cr_expect_str_eq(resolved().room, "CLUB");
}

Test(form, wasd_moves_between_fields_and_types_within_them)
{
    open_for(PURPOSE_BOT);
    press(COMMAND_DOWN, NO_ROW);
    form_input(&form, (ui_input_t){COMMAND_DOWN, NO_ROW, true, NULL});
    form_input(&form, (ui_input_t){COMMAND_TYPE, NO_ROW, false, "s"});
    cr_expect_eq(form.focus, FIELD_NAME);
    cr_expect_str_eq(setup.names[0], "ada");
    form_input(&form, (ui_input_t){COMMAND_DOWN, NO_ROW, true, NULL});
    form_input(&form, (ui_input_t){COMMAND_TYPE, NO_ROW, false, "s"});
    cr_expect_eq(form.focus, FIELD_NAME);
    cr_expect_str_eq(setup.names[0], "s");
}

Test(form, no_keys_lead_to_a_hidden_field_or_a_match_that_cannot_start)
{
    rng_t rng = {.seed = 1};
    for (int32_t run = 0; run < 200; run++) {
        open_for((purpose_t)rng_below(&rng, PURPOSE_HOST + 1));
        for (int32_t key = 0; key < 60; key++) {
            int32_t dir = rng_below(&rng, DIRS + 1);
            press(dir == DIRS ? COMMAND_ACCEPT : (command_t)(COMMAND_UP + dir), NO_ROW);
            if (!is_on_page(&form, form.focus)) {
                cr_assert_fail("run %d", run);
            }
        }
        session_options_t options = resolved();
        cr_assert(maze_list_suits(&maze_list, setup.maze, options.settings.mode), "run %d", run);
        int32_t empty = options.settings.seats - options.settings.bots - options.players;
        cr_assert(match_setup_is_offline(&setup) ? empty == 0 : options.settings.bots == 0,
                  "run %d", run);
    }
}

Test(form, a_battle_leaves_its_defaults_to_the_host_and_shows_that_standard)
{
    open_for(PURPOSE_JOIN);
    strcpy(setup.address, "localhost");
    settings_t sent = resolved().settings;
    cr_expect(!sent.rounds && !sent.turn_seconds && !sent.ghosts && !sent.level);

    setup.standard = (settings_t){.rounds = 6, .ghosts = GHOSTS_HUNTER};
    open_for(PURPOSE_CREATE);
    cr_expect_str_eq(form_value(&form, OPTION_ROUNDS).text, "6");
    cr_expect_str_eq(form_value(&form, OPTION_GHOSTS).text, "hunter");
    cr_expect_str_eq(form_value(&form, OPTION_UNRATED).text, "yes");
    press(COMMAND_LEFT, OPTION_ROUNDS);
    cr_expect_eq(resolved().settings.rounds, 5);
    cr_expect_str_eq(form_value(&form, OPTION_UNRATED).text, "no: not standard");
    press(COMMAND_RIGHT, OPTION_ROUNDS);
    press(COMMAND_RIGHT, OPTION_PRIVATE);
    cr_expect_str_eq(form_value(&form, OPTION_UNRATED).text, "no: private");
}
