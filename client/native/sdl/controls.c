#include "client/native/sdl/controls.h"

#include "base/numbers.h"

/* Two thresholds, so that a stick resting near one does not flutter. */
enum { STICK_PRESS = 16000, STICK_RELEASE = 11000 };

typedef struct {
    int32_t code;
    command_t command;
} binding_t;

/* What these keys do, unless they have been bound to something else. */
static const binding_t KEYS[] = {
    {SDLK_RETURN, COMMAND_ACCEPT},   {SDLK_KP_ENTER, COMMAND_ACCEPT}, {SDLK_SPACE, COMMAND_ACCEPT},
    {SDLK_ESCAPE, COMMAND_BACK},     {SDLK_BACKSPACE, COMMAND_ERASE}, {SDLK_DELETE, COMMAND_DELETE},
    {SDLK_HOME, COMMAND_HOME},       {SDLK_END, COMMAND_END},         {SDLK_TAB, COMMAND_DOWN},
    {SDLK_F11, COMMAND_FULL_SCREEN}, {SDLK_F3, COMMAND_NETWORK},      {SDLK_PAUSE, COMMAND_PAUSE},
    {SDLK_PAGEUP, COMMAND_PREVIOUS}, {SDLK_PAGEDOWN, COMMAND_NEXT},   {SDLK_UP, COMMAND_UP},
    {SDLK_LEFT, COMMAND_LEFT},       {SDLK_DOWN, COMMAND_DOWN},       {SDLK_RIGHT, COMMAND_RIGHT},
};

static const binding_t CONTROL_KEYS[] = {
    {SDLK_v, COMMAND_PASTE},
    {SDLK_c, COMMAND_COPY},
    {SDLK_a, COMMAND_SELECT_ALL},
};

static command_t bound(const binding_t *bindings, size_t count, int32_t code)
{
    for (size_t i = 0; i < count; i++) {
        if (bindings[i].code == code) {
            return bindings[i].command;
        }
    }
    return COMMAND_NONE;
}

static int32_t player_of(const controls_t *controls, int32_t source)
{
    return controls->players > 1 ? source % LOCAL_PLAYERS_MAX : 0;
}

static bool is_held(const controls_t *controls, int32_t player, dir_t dir)
{
    for (int32_t source = 0; source < SOURCES; source++) {
        if (player_of(controls, source) == player && controls->held[source] & dir_bit(dir)) {
            return true;
        }
    }
    return false;
}

/* Returns the direction's command if this is a fresh press. */
static command_t hold(controls_t *controls, int32_t source, dir_t dir, bool down)
{
    if (down == ((controls->held[source] & dir_bit(dir)) != 0)) {
        return COMMAND_NONE;
    }
    controls->held[source] ^= dir_bit(dir);
    int32_t player = player_of(controls, source);
    if (down || !is_held(controls, player, dir)) {
        controls->steer(controls->context, player, dir, down);
    }
    return down ? (command_t)(COMMAND_UP + dir) : COMMAND_NONE;
}

static void release(controls_t *controls, int32_t source)
{
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        hold(controls, source, dir, false);
    }
}

static void release_all(controls_t *controls)
{
    for (int32_t source = 0; source < SOURCES; source++) {
        release(controls, source);
    }
}

/* By position, since a letter's label may be in any script. */
static bool also_types(SDL_Scancode key)
{
    return (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_0) ||
           (key >= SDL_SCANCODE_SPACE && key <= SDL_SCANCODE_SLASH) ||
           (key >= SDL_SCANCODE_KP_DIVIDE && key <= SDL_SCANCODE_NONUSBACKSLASH &&
            key != SDL_SCANCODE_KP_ENTER);
}

static command_t unbound_key(SDL_Keysym key)
{
    int32_t number = (int32_t)key.scancode - SDL_SCANCODE_1;
    if (number >= 0 && number <= COMMAND_LAST_NUMBER - COMMAND_FIRST_NUMBER) {
        return (command_t)(COMMAND_FIRST_NUMBER + number);
    }
    return bound(KEYS, COUNT_OF(KEYS), key.sym);
}

/* The keypad's arrows serve the second player, unless they have been bound to something else. */
static int32_t slot_of(const controls_t *controls, SDL_Scancode key)
{
    static const SDL_Scancode arrows[DIRS] = {SDL_SCANCODE_KP_8, SDL_SCANCODE_KP_4,
                                              SDL_SCANCODE_KP_2, SDL_SCANCODE_KP_6};
    int32_t slot = bindings_find(controls->bindings, false, (int32_t)key);
    for (int32_t dir = 0; dir < DIRS && slot == NO_SLOT; dir++) {
        slot = key == arrows[dir] ? DIRS + dir : NO_SLOT;
    }
    return slot;
}

static ui_input_t read_key(controls_t *controls, const SDL_KeyboardEvent *event)
{
    SDL_Keysym key = event->keysym;
    bool down = event->type == SDL_KEYDOWN;
    if (controls->bare && down) {
        release_all(controls);
        return event->repeat
                   ? (ui_input_t){.row = NO_ROW}
                   : (ui_input_t){.command = COMMAND_BARE_KEY, .row = (int32_t)key.scancode};
    }
    int32_t slot = slot_of(controls, key.scancode);
    ui_input_t input = {slot == NO_SLOT ? unbound_key(key) : BINDING_SLOTS[slot].command, NO_ROW,
                        also_types(key.scancode), NULL};
    if (slot != NO_SLOT && slot < STEERING_SLOTS) {
        hold(controls, SOURCE_KEYS + slot / DIRS, (dir_t)(slot % DIRS), down);
    }
    if (key.mod & (KMOD_CTRL | KMOD_GUI)) {
        input =
            (ui_input_t){bound(CONTROL_KEYS, COUNT_OF(CONTROL_KEYS), key.sym), NO_ROW, false, NULL};
    } else if (key.sym == SDLK_TAB && key.mod & KMOD_SHIFT) {
        input.command = COMMAND_UP;
    }
    if (!down || (event->repeat && input.command > COMMAND_DELETE)) {
        input.command = COMMAND_NONE;
    }
    return input;
}

static int32_t pad_place(const controls_t *controls, const SDL_GameController *pad)
{
    for (int32_t place = 0; place < PADS_MAX; place++) {
        if (controls->pads[place] == pad) {
            return place;
        }
    }
    return -1;
}

/* -1 for a pad that is not in use. */
static int32_t place_of_id(const controls_t *controls, SDL_JoystickID id)
{
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    return pad ? pad_place(controls, pad) : -1;
}

static void add_pad(controls_t *controls, int32_t device)
{
    int32_t place = pad_place(controls, NULL);
    if (place >= 0 && place_of_id(controls, SDL_JoystickGetDeviceInstanceID(device)) < 0) {
        controls->pads[place] = SDL_GameControllerOpen(device);
    }
}

static void remove_pad(controls_t *controls, int32_t place)
{
    if (place >= 0) {
        release(controls, SOURCE_D_PADS + place);
        release(controls, SOURCE_STICKS + place);
        SDL_GameControllerClose(controls->pads[place]);
        controls->pads[place] = NULL;
    }
}

static command_t read_button(controls_t *controls, const SDL_ControllerButtonEvent *event)
{
    int32_t place = place_of_id(controls, event->which);
    bool down = event->state == SDL_PRESSED;
    if (controls->bare && down) {
        release_all(controls);
        return COMMAND_BARE_BUTTON;
    }
    int32_t slot = bindings_find(controls->bindings, true, event->button);
    command_t command = slot == NO_SLOT ? COMMAND_NONE : BINDING_SLOTS[slot].command;
    if (place >= 0 && command >= COMMAND_UP && command <= COMMAND_RIGHT) {
        return hold(controls, SOURCE_D_PADS + place, (dir_t)(command - COMMAND_UP), down);
    }
    return down ? command : COMMAND_NONE;
}

static command_t read_stick(controls_t *controls, const SDL_ControllerAxisEvent *event)
{
    int32_t place = place_of_id(controls, event->which);
    bool across = event->axis == SDL_CONTROLLER_AXIS_LEFTX;
    if (place < 0 || (!across && event->axis != SDL_CONTROLLER_AXIS_LEFTY)) {
        return COMMAND_NONE;
    }
    int32_t source = SOURCE_STICKS + place;
    dir_t backward = across ? DIR_LEFT : DIR_UP;
    dir_t dir = event->value < 0 ? backward : dir_opposite(backward);
    int32_t threshold = controls->held[source] & dir_bit(dir) ? STICK_RELEASE : STICK_PRESS;
    hold(controls, source, dir_opposite(dir), false);
    return hold(controls, source, dir, SDL_abs(event->value) > threshold);
}

ui_input_t controls_read(controls_t *controls, const SDL_Event *event)
{
    ui_input_t input = {.row = NO_ROW};
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        controls->pad_was_last = false;
        return read_key(controls, &event->key);
    case SDL_TEXTINPUT:
        return (ui_input_t){COMMAND_TYPE, NO_ROW, false, event->text.text};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        input.command = read_button(controls, &event->cbutton);
        input.row = input.command == COMMAND_BARE_BUTTON ? event->cbutton.button : NO_ROW;
        break;
    case SDL_CONTROLLERAXISMOTION:
        input.command = read_stick(controls, &event->caxis);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        add_pad(controls, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        remove_pad(controls, place_of_id(controls, event->cdevice.which));
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            release_all(controls);
        }
        break;
    default:
        break;
    }
    controls->pad_was_last |= input.command != COMMAND_NONE;
    return input;
}

void controls_close(controls_t *controls)
{
    for (int32_t place = 0; place < PADS_MAX; place++) {
        SDL_GameControllerClose(controls->pads[place]);
    }
}
