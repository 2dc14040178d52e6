#include "client/native/sdl/controls.h"

#include "base/bytes.h"
#include "tests/support/skip.h"

#include <criterion/criterion.h>

static bytes_t steering;

static void note(void *context, int32_t player, dir_t dir, bool down)
{
    bytes_printf(context, "%d%c%s ", player, down ? '+' : '-', DIR_NAMES[dir]);
}

static bindings_t bindings;
static controls_t controls = {
    .players = 1, .steer = note, .context = &steering, .bindings = &bindings};

static void set_up(void)
{
    bindings = bindings_default();
}

static void tear_down(void)
{
    bytes_free(&steering);
}

TestSuite(controls, .init = set_up, .fini = tear_down);

static command_t key(uint32_t type, SDL_Scancode position, SDL_Keycode label, bool repeat)
{
    SDL_Event event = {.key = {.type = type, .repeat = repeat, .keysym = {position, label, 0, 0}}};
    return controls_read(&controls, &event).command;
}

Test(controls, wasd_goes_by_position_and_repeats_do_not_steer)
{
    cr_expect_eq(key(SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_z, false), COMMAND_UP);
    cr_expect_eq(key(SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_z, true), COMMAND_UP);
    cr_expect_eq(key(SDL_KEYUP, SDL_SCANCODE_W, SDLK_z, false), COMMAND_NONE);
    cr_expect_eq(key(SDL_KEYDOWN, SDL_SCANCODE_RETURN, SDLK_RETURN, true), COMMAND_NONE);
    cr_expect_str_eq(bytes_text(&steering), "0+up 0-up ");
}

Test(controls, the_keypad_has_the_second_players_arrows)
{
    controls.players = 2;
    cr_expect_eq(key(SDL_KEYDOWN, SDL_SCANCODE_KP_8, SDLK_KP_8, false), COMMAND_UP);
    cr_expect_eq(key(SDL_KEYDOWN, SDL_SCANCODE_KP_4, SDLK_KP_4, false), COMMAND_LEFT);
    cr_expect_eq(key(SDL_KEYDOWN, SDL_SCANCODE_KP_2, SDLK_KP_2, false), COMMAND_DOWN);
    cr_expect_eq(key(SDL_KEYDOWN, SDL_SCANCODE_KP_6, SDLK_KP_6, false), COMMAND_RIGHT);
    cr_expect_str_eq(bytes_text(&steering), "1+up 1+left 1+down 1+right ");
}

Test(controls, a_direction_is_held_while_either_of_its_keys_is)
{
    key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_a, false);
    key(SDL_KEYDOWN, SDL_SCANCODE_LEFT, SDLK_LEFT, false);
    key(SDL_KEYUP, SDL_SCANCODE_A, SDLK_a, false);
    cr_expect_str_eq(bytes_text(&steering), "0+left 0+left ");
}

Test(controls, two_players_have_their_own_keys_and_losing_the_focus_lets_go)
{
    controls.players = 2;
    key(SDL_KEYDOWN, SDL_SCANCODE_D, SDLK_d, false);
    key(SDL_KEYDOWN, SDL_SCANCODE_DOWN, SDLK_DOWN, false);
    controls_read(&controls, &(SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                                     .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    cr_expect_str_eq(bytes_text(&steering), "0+right 1+down 0-right 1-down ");
}

static void read_events(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        controls_read(&controls, &event);
    }
}

static SDL_Joystick *plug_in_pad(void)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    read_events();
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

Test(controls, each_pad_steers_its_player_until_it_is_unplugged)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_Init(SDL_INIT_GAMECONTROLLER) != 0 || SDL_NumJoysticks() > 0) {
        SDL_Quit();
        SKIP_TEST("needs SDL's pad support, and no real pad plugged in");
    }
    controls.players = 2;
    SDL_Joystick *first = plug_in_pad();
    SDL_Joystick *second = plug_in_pad();
    cr_assert(first && second);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_PRESSED);
    read_events();
    const Sint16 tilts[] = {-9000, -20000, -13000, 30000};
    for (size_t i = 0; i < sizeof tilts / sizeof *tilts; i++) {
        SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, tilts[i]);
        read_events();
    }
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, 23000); /* a diagonal */
    read_events();
    SDL_JoystickDetachVirtual(1);
    read_events();
    cr_expect_str_eq(bytes_text(&steering), "0+up 1+left 1-left 1+right 1+down 1-right 1-down ");
    controls_close(&controls);
    SDL_Quit();
}
