/* The settings, keys and names screens, worked by a pad that is plugged in on the way, and by the
 * mouse. */
#include "client/app/app.h"
#include "client/app/screens/quiz.h"
#include "client/native/identity.h"
#include "client/native/sdl/controls.h"
#include "client/native/sdl/gfx.h"
#include "client/native/sdl/key_names.h"
#include "client/render/draw/accessibility.h"
#include "client/render/draw/palette.h"
#include "client/render/match/solo_quiz.h"
#include "data/questions.h"
#include "platform/files.h"
#include "tests/unit/io/home.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define SECRET "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
#define NAMES_TITLE "pacbattle names, version 1\n"

static app_t app;
static SDL_Surface *surface;
static sprite_cache_t sprite_cache;
static int32_t steered[LOCAL_PLAYERS_MAX];

static void note(void *context, int32_t player, dir_t dir, bool down)
{
    (void)context;
    steered[player] = down ? (int32_t)dir_bit(dir) : steered[player];
}

static controls_t controls = {.players = 2, .steer = note, .bindings = &app.preferences.bindings};

static void set_up(void)
{
    home_create();
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    cr_assert_eq(SDL_Init(SDL_INIT_VIDEO), 0);
    surface = SDL_CreateRGBSurfaceWithFormat(0, 640, 480, 32, SDL_PIXELFORMAT_RGB888);
    sprite_cache.gfx = sdl_gfx(SDL_CreateSoftwareRenderer(surface));
    app.shell.ui.page = layout_page(surface->w, surface->h);
    app.shell.ui.canvas = (canvas_t){.sprite_cache = &sprite_cache, .unit = 1, .opacity = 1};
    app.preferences = preferences_default();
    app.setup.maze = MAZE_NOT_LISTED;
    app_open(&app, OPEN_MENU);
    app_go(&app, go(SCREEN_SETTINGS));
}

static void tear_down(void)
{
    controls_close(&controls);
    app_close(&app);
    sprite_cache_clear(&sprite_cache);
    SDL_DestroyRenderer(sprite_cache.gfx.context);
    SDL_FreeSurface(surface);
    SDL_Quit();
    home_remove();
}

TestSuite(settings, .init = set_up, .fini = tear_down);

static bool waits_for_key(void)
{
    return app.shell.ui.seconds < app_top(&app)->bare_until;
}

static void take(const SDL_Event *event)
{
    controls.bare = waits_for_key();
    ui_input_t input = controls_read(&controls, event);
    if (input.command != COMMAND_NONE) {
        app_input(&app, input);
        app_draw(&app);
    }
}

static void tap(SDL_Scancode key)
{
    SDL_Keysym symbol = {key, SDL_GetKeyFromScancode(key), 0, 0};
    take(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = symbol}});
    take(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = symbol}});
}

static void push(SDL_Joystick *pad, SDL_GameControllerButton button)
{
    for (int32_t step = 0; step < 3; step++) {
        SDL_JoystickSetVirtualButton(pad, button, step == 1);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            take(&event);
        }
    }
}

static void click(double x, double y)
{
    app_draw(&app);
    app.shell.ui.pointer = (vec2f_t){x, y};
    app_input(&app, ui_click(&app.shell.ui));
}

Test(settings, the_mouse_sets_a_volume_and_a_switch)
{
    click(169, 71);
    cr_expect_eq(app.preferences.effects_volume, 0);
    click(305, 113);
    cr_expect_eq(app.preferences.music_volume, SOUND_VOLUME_MAX);
    tap(SDL_SCANCODE_RIGHT);
    cr_expect_eq(app.preferences.music_volume, SOUND_VOLUME_MAX);
    click(240, 197);
    cr_expect(app.preferences.colour_blind);
}

Test(settings, a_key_in_use_is_swapped_and_the_steering_and_hints_follow)
{
    app_go(&app, go(SCREEN_KEYS));
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_P);
    key_names_follow(&app.preferences.bindings);
    cr_expect_str_eq(steering_keys_name(0), "PASD");
    cr_expect_str_eq(steering_keys_in_words(1), "the arrows");
    cr_expect_str_eq(key_name(COMMAND_PAUSE, false), "W");
    cr_expect_str_eq(key_name(COMMAND_PAUSE, true), "Start");
    cr_expect_eq(steered[0], 0);

    tap(SDL_SCANCODE_P); /* which is also "up" here, so it reaches the reset button */
    cr_expect_eq(steered[0], (int32_t)dir_bit(DIR_UP));
    tap(SDL_SCANCODE_RETURN);
    cr_expect_eq(app.preferences.bindings.codes[0], SDL_SCANCODE_W);
}

Test(settings, escape_time_and_a_kept_key_each_leave_the_binding)
{
    app_go(&app, go(SCREEN_KEYS));
    const SDL_Scancode keys[] = {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_TAB, SDL_SCANCODE_Q};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        tap(SDL_SCANCODE_RETURN);
        cr_expect(waits_for_key());
        app.shell.ui.seconds += keys[i] == SDL_SCANCODE_Q ? 10 : 0;
        tap(keys[i]);
        cr_expect(!waits_for_key() && strcmp(app_state(&app), "keys") == 0);
        cr_expect_eq(app.preferences.bindings.codes[0], SDL_SCANCODE_W);
    }
}

Test(settings, a_pad_plugged_in_late_rebinds_its_own_button)
{
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0 || SDL_NumJoysticks() > 0) {
        cr_skip_test("needs SDL's pad support, and no real pad plugged in");
    }
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    const SDL_GameControllerButton way[] = {
        SDL_CONTROLLER_BUTTON_DPAD_UP,    SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_A,
        SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_A,       SDL_CONTROLLER_BUTTON_Y};
    for (size_t i = 0; i < COUNT_OF(way); i++) {
        push(pad, way[i]);
    }
    key_names_follow(&app.preferences.bindings);
    cr_expect_str_eq(key_name(COMMAND_BOTS, true), "D-pad ↑");
    push(pad, SDL_CONTROLLER_BUTTON_Y);
    cr_expect_eq(steered[0], (int32_t)dir_bit(DIR_UP));
    push(pad, SDL_CONTROLLER_BUTTON_B);
    cr_expect_str_eq(app_state(&app), "settings");
    SDL_JoystickClose(pad);
}

static const char *held_names(void)
{
    static phrase_t names;
    identity_t *list = NULL;
    int32_t count = 0;
    error_text_t error;
    cr_assert(identity_list(&list, &count, &error));
    names = phrase("%s", "");
    for (int32_t i = 0; i < count; i++) {
        names = phrase("%s%s;", names.text, list[i].name);
    }
    free(list);
    return names.text;
}

Test(settings, names_travel_by_the_clipboard_and_by_a_file)
{
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    cr_assert(user_path(FOLDER_DATA, "", folder) &&
              user_path(FOLDER_DATA, "pacbattle-names-2.txt", path));
    setenv("HOME", folder, 1);
    home_write("pacbattle-names.txt", "older");
    home_write("names", NAMES_TITLE "this-computer - " SECRET " Ada\n"
                                    "this-computer - " SECRET " Bo\n");
    app_go(&app, go(SCREEN_NAMES));
    const SDL_Scancode keys[] = {SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN, SDL_SCANCODE_DOWN,
                                 SDL_SCANCODE_RIGHT, SDL_SCANCODE_RETURN};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        tap(keys[i]);
    }
    cr_expect_str_eq(home_read("pacbattle-names.txt"), "older");

    home_write("names", NAMES_TITLE);
    app_go(&app, go(SCREEN_NAMES));
    tap(SDL_SCANCODE_RETURN);
    cr_expect_str_eq(held_names(), "Ada;");
    app_drop_file(&app, path);
    cr_expect_str_eq(held_names(), "Ada;Bo;");

    cr_expect_not(app.shell.sounds[SOUND_ERROR]);
    SDL_SetClipboardText("a shopping list");
    tap(SDL_SCANCODE_RETURN);
    cr_expect(app.shell.sounds[SOUND_ERROR] && !app.shell.sounds[SOUND_SELECT]);
    cr_expect_str_eq(held_names(), "Ada;Bo;");
}

Test(settings, a_dropped_table_is_a_maze_or_a_quiz_by_what_it_holds)
{
    static const char *const tables[][2] = {
        {"1,1,1,1,1\n1,0,0,0,1\n1,0,1,0,1\n1,0,0,0,1\n1,1,1,1,1\n", "legend"},
        {"question,a,b,answer\nSeven,x,y,A\nEight,x,y,B\n", "quiz"},
    };
    char path[PATH_SIZE];
    cr_assert(user_path(FOLDER_DATA, "table.csv", path));
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        home_write("table.csv", tables[i][0]);
        app_go(&app, go(SCREEN_SETTINGS));
        app_drop_file(&app, path);
        cr_expect_str_eq(app_top(&app)->title, tables[i][1]);
    }
}

Test(settings, an_answer_in_the_solo_quiz_is_heard_as_right_or_wrong)
{
    error_text_t error;
    solo_quiz_t twin = {.deck.seed = 7};
    cr_assert(quiz_read_csv(shipped_questions(), &twin.quiz, &error));
    solo_quiz_begin(&twin);
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        memset(app.shell.sounds, 0, sizeof app.shell.sounds);
        screen_stack_push(&app.stack, &app.shell, SCREEN_QUIZ,
                          quiz_screen(shipped_questions(), 7, &error));
        tap((SDL_Scancode)(SDL_SCANCODE_1 + choice));
        bool right = choice == twin.question.right;
        cr_expect(app.shell.sounds[SOUND_QUIZ_RIGHT] == right &&
                  app.shell.sounds[SOUND_QUIZ_WRONG] != right);
    }
    quiz_free(&twin.quiz);
}

Test(settings, only_the_colour_blind_palette_gives_each_figure_its_own_badge)
{
    cr_expect_eq(palette_badge(seat_colour(1)), NO_BADGE);
    accessibility_choose((accessibility_t){.colour_blind = true});
    for (int32_t i = 0; i < SEATS_MAX; i++) {
        cr_expect_eq(palette_badge(colour_fade(seat_colour(i), 0.5)), i);
        cr_expect_eq(palette_badge(ghost_colour(i)), SEATS_MAX + i);
    }
    cr_expect_eq(palette_badge(COLOUR_ACCENT), NO_BADGE);
}

Test(settings, with_reduced_flashes_the_warning_holds_until_the_next_pellet)
{
    static scene_t scene;
    for (int32_t reduced = 0; reduced < 2; reduced++) {
        accessibility_choose((accessibility_t){.reduced_flash = reduced});
        int32_t changes = 0;
        bool shown = false;
        for (scene.view.frame = 0; scene.view.frame < 200; scene.view.frame++) {
            scene.view.flash = scene.view.frame >= 60 && scene.view.frame / 14 % 2 == 0;
            bool warning = accessibility_fright_warning(&scene);
            changes += warning != shown;
            shown = warning;
        }
        cr_expect_eq(changes, reduced ? 1 : 11);
    }
    scene.view.flash = false;
    scene.events[scene.event_count++].event.kind = EVENT_PELLET;
    cr_expect_not(accessibility_fright_warning(&scene));
}
