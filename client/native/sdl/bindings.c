#include "client/native/sdl/bindings.h"

#include "base/numbers.h"
#include "base/text.h"

#include <SDL.h>
#include <stdio.h>

#define NAMELESS_KEY "Key "

const slot_t BINDING_SLOTS[SLOTS] = {
    {"key.first.up", "Player 1 up", COMMAND_UP, SDL_SCANCODE_W},
    {"key.first.left", "Player 1 left", COMMAND_LEFT, SDL_SCANCODE_A},
    {"key.first.down", "Player 1 down", COMMAND_DOWN, SDL_SCANCODE_S},
    {"key.first.right", "Player 1 right", COMMAND_RIGHT, SDL_SCANCODE_D},
    {"key.second.up", "Player 2 up", COMMAND_UP, SDL_SCANCODE_UP},
    {"key.second.left", "Player 2 left", COMMAND_LEFT, SDL_SCANCODE_LEFT},
    {"key.second.down", "Player 2 down", COMMAND_DOWN, SDL_SCANCODE_DOWN},
    {"key.second.right", "Player 2 right", COMMAND_RIGHT, SDL_SCANCODE_RIGHT},
    {"key.pause", "Pause", COMMAND_PAUSE, SDL_SCANCODE_P},
    {"key.minds", "Ghosts' minds", COMMAND_MINDS, SDL_SCANCODE_M},
    {"key.network", "Network figures", COMMAND_NETWORK, SDL_SCANCODE_N},
    {"key.bots", "Start with bots", COMMAND_BOTS, SDL_SCANCODE_B},
    {"key.copy", "Copy the link", COMMAND_COPY, SDL_SCANCODE_C},
    {"key.replay", "Replay", COMMAND_REPLAY, SDL_SCANCODE_R},
    {"key.scores", "Scores", COMMAND_SCORES, SDL_SCANCODE_L},
    {"key.emote", "Emotes", COMMAND_EMOTE, SDL_SCANCODE_T},
    {"key.previous", "Previous", COMMAND_PREVIOUS, SDL_SCANCODE_COMMA},
    {"key.next", "Next", COMMAND_NEXT, SDL_SCANCODE_PERIOD},
    {"key.mute", "Mute", COMMAND_MUTE, SDL_SCANCODE_F9},
    {"pad.up", "Up", COMMAND_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {"pad.left", "Left", COMMAND_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {"pad.down", "Down", COMMAND_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {"pad.right", "Right", COMMAND_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {"pad.choose", "Choose", COMMAND_ACCEPT, SDL_CONTROLLER_BUTTON_A},
    {"pad.back", "Back", COMMAND_BACK, SDL_CONTROLLER_BUTTON_B},
    {"pad.pause", "Pause", COMMAND_PAUSE, SDL_CONTROLLER_BUTTON_START},
    {"pad.minds", "Ghosts' minds", COMMAND_MINDS, SDL_CONTROLLER_BUTTON_X},
    {"pad.network", "Network figures", COMMAND_NETWORK, SDL_CONTROLLER_BUTTON_BACK},
    {"pad.bots", "Start with bots", COMMAND_BOTS, SDL_CONTROLLER_BUTTON_Y},
    {"pad.emote", "Emotes", COMMAND_EMOTE, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    {"pad.previous", "Previous", COMMAND_PREVIOUS, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {"pad.next", "Next", COMMAND_NEXT, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
};

static const int32_t KEPT_KEYS[] = {
    SDL_SCANCODE_RETURN,    SDL_SCANCODE_KP_ENTER, SDL_SCANCODE_ESCAPE, SDL_SCANCODE_TAB,
    SDL_SCANCODE_BACKSPACE, SDL_SCANCODE_DELETE,   SDL_SCANCODE_F11,    SDL_SCANCODE_LCTRL,
    SDL_SCANCODE_RCTRL,     SDL_SCANCODE_LGUI,     SDL_SCANCODE_RGUI,   SDL_SCANCODE_1,
    SDL_SCANCODE_2,         SDL_SCANCODE_3,        SDL_SCANCODE_4,      SDL_SCANCODE_5,
    SDL_SCANCODE_6,
};

/* In the order of SDL_GameControllerButton. */
static const char *const BUTTON_LABELS[] = {
    "A",  "B",  "X",  "Y",       "Back",    "Guide",   "Start",   "L3",
    "R3", "LB", "RB", "D-pad ↑", "D-pad ↓", "D-pad ←", "D-pad →",
};

static const char *const ARROW_LABELS[] = {"→", "←", "↓", "↑"};

bindings_t bindings_default(void)
{
    bindings_t bindings;
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        bindings.codes[slot] = BINDING_SLOTS[slot].standard;
    }
    return bindings;
}

int32_t bindings_find(const bindings_t *bindings, bool pad, int32_t code)
{
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        if (slot_is_pad(slot) == pad && bindings->codes[slot] == code) {
            return slot;
        }
    }
    return NO_SLOT;
}

bool bindings_allow(int32_t slot, int32_t code, error_text_t *error)
{
    if (slot_is_pad(slot)) {
        return (code >= 0 && code < SDL_CONTROLLER_BUTTON_MAX) ||
               FAIL(error, "there is no such button");
    }
    for (size_t i = 0; i < COUNT_OF(KEPT_KEYS); i++) {
        if (code == KEPT_KEYS[i]) {
            return FAIL(error, "%s is kept for the menus", bindings_spell(slot, code).text);
        }
    }
    return (code > 0 && code < SDL_NUM_SCANCODES) || FAIL(error, "there is no such key");
}

int32_t bindings_set(bindings_t *bindings, int32_t slot, int32_t code)
{
    int32_t other = bindings_find(bindings, slot_is_pad(slot), code);
    if (other != NO_SLOT) {
        bindings->codes[other] = bindings->codes[slot];
    }
    bindings->codes[slot] = code;
    return other == slot ? NO_SLOT : other;
}

code_name_t bindings_spell(int32_t slot, int32_t code)
{
    code_name_t name;
    const char *known =
        slot_is_pad(slot) ? SDL_GameControllerGetStringForButton(code) : SDL_GetScancodeName(code);
    /* Some keys have no name, and a few share one. */
    if (known && (slot_is_pad(slot) || (int32_t)SDL_GetScancodeFromName(known) == code)) {
        text_copy(name.text, sizeof name.text, known);
    } else {
        snprintf(name.text, sizeof name.text, NAMELESS_KEY "%d", code);
    }
    return name;
}

bool bindings_read(int32_t slot, const char *text, int32_t *code, error_text_t *error)
{
    size_t prefix = sizeof NAMELESS_KEY - 1;
    int64_t number = 0;
    if (slot_is_pad(slot)) {
        *code = SDL_GameControllerGetButtonFromString(text);
    } else if (SDL_strncasecmp(text, NAMELESS_KEY, prefix) == 0 &&
               text_to_integer(text + prefix, 0, INT32_MAX, &number)) {
        *code = (int32_t)number;
    } else {
        *code = (int32_t)SDL_GetScancodeFromName(text);
    }
    return bindings_allow(slot, *code, error);
}

code_name_t bindings_label(const bindings_t *bindings, int32_t slot)
{
    int32_t code = bindings->codes[slot];
    code_name_t name = bindings_spell(slot, code);
    const char *label = "";
    if (slot_is_pad(slot)) {
        label = code < (int32_t)COUNT_OF(BUTTON_LABELS) ? BUTTON_LABELS[code] : "";
    } else if (code >= SDL_SCANCODE_RIGHT && code <= SDL_SCANCODE_UP) {
        label = ARROW_LABELS[code - SDL_SCANCODE_RIGHT];
    } else if (SDL_WasInit(SDL_INIT_VIDEO)) {
        label = SDL_GetKeyName(SDL_GetKeyFromScancode(code));
    }
    if (label[0]) {
        text_copy(name.text, sizeof name.text, label);
    }
    return name;
}
