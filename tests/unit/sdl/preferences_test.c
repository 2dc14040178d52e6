#include "client/app/preferences.h"

#include "base/numbers.h"
#include "platform/files.h"
#include "tests/unit/io/home.h"

#include <SDL.h>
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define TITLE "pacbattle settings, version 1\n"

static bytes_t sample;
static preferences_t loaded;
static error_text_t error;

static void set_up(void)
{
    home_create();
    const char *home = getenv("XDG_DATA_HOME");
    setenv("XDG_CONFIG_HOME", home ? home : "", 1);
    cr_assert(file_read(SOURCE_ROOT "/tests/unit/sdl/samples/settings-version-1",
                        PREFERENCES_SIZE_MAX, &sample, &error));
}

static void tear_down(void)
{
    bytes_free(&sample);
    home_remove();
}

TestSuite(preferences, .init = set_up, .fini = tear_down);

static int32_t code_of(const char *name)
{
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        if (strcmp(BINDING_SLOTS[slot].name, name) == 0) {
            return loaded.bindings.codes[slot];
        }
    }
    return -1;
}

Test(preferences, a_version_1_file_is_still_read)
{
    cr_assert(preferences_parse(bytes_span(&sample), "it", &loaded, &error), "%s", error.text);
    cr_expect_str_eq(loaded.names[0], "Zoë = 李");
    cr_expect_str_eq(loaded.names[1], "Bo");
    cr_expect(loaded.effects_volume == 3 && loaded.music_volume == 0);
    cr_expect(!loaded.muted && loaded.colour_blind && loaded.reduced_flash && !loaded.full_screen);
    cr_expect(loaded.width == 800 && loaded.height == 600);
    cr_expect_eq(code_of("key.first.up"), SDL_SCANCODE_S);
    cr_expect_eq(code_of("key.first.down"), SDL_SCANCODE_W);
    cr_expect_eq(code_of("key.first.left"), SDL_SCANCODE_A);
    cr_expect_eq(code_of("key.second.left"), SDL_SCANCODE_KP_4);
    cr_expect_eq(code_of("key.pause"), SDL_SCANCODE_EQUALS);
    cr_expect_eq(code_of("key.minds"), SDL_SCANCODE_NONUSHASH);
    cr_expect_eq(code_of("key.mute"), 200);
    cr_expect_eq(code_of("pad.choose"), SDL_CONTROLLER_BUTTON_B);
}

Test(preferences, an_editors_habits_change_nothing)
{
    const char *clean = TITLE "muted = yes\nkey.pause = Space\npad.pause = guide\n";
    const char *edited = "\xEF\xBB\xBF\r\n# mine\r\nPACBATTLE Settings, Version 1 \r\n\r\n"
                         "\tMuted=TRUE\r\n \r\nKey.Pause  =  SPACE\r\nPAD.PAUSE = Guide";
    preferences_t expected;
    cr_assert(preferences_parse(span_of_text(clean), "it", &expected, &error));
    cr_assert(preferences_parse(span_of_text(edited), "it", &loaded, &error), "%s", error.text);
    cr_expect(loaded.muted && preferences_equal(&loaded, &expected));
}

Test(preferences, a_damaged_or_newer_file_is_named_by_its_line_and_left_alone)
{
    static const char *const cases[][3] = {
        {"pacbattle settings, version 2\n", "line 1 ", "newer version"},
        {"muted = yes\n", "line 1 ", "must start with"},
        {TITLE "muted = yes\n\nmusic-vol", "line 4 ", "key = value"},
        {TITLE "muted = perhaps\n", "line 2 ", "yes or no"},
        {TITLE "music-volume = 11\n", "line 2 ", "from 0 to 10"},
        {TITLE "window-width = 20\n", "line 2 ", "from 400 to"},
        {TITLE "name = far too long to be a name\n", "line 2 ", "16"},
        {TITLE "name = a\x01z\n", "line 2 ", "cannot be shown"},
        {TITLE "\nname = Zo\xEB\n", "line 3 ", "UTF-8"},
        {TITLE "muted = yes\nmuted = no\n", "line 3 ", "twice"},
        {TITLE "key.pause = Escape\n", "line 2 ", "kept for the menus"},
        {TITLE "key.pause = Any\n", "line 2 ", "no such key"},
        {TITLE "pad.pause = z\n", "line 2 ", "no such button"},
        {TITLE "key.pause = Q\nkey.mute = q\n", "line 3 ", "key.pause already has"},
    };
    preferences_t defaults = preferences_default();
    preferences_t changed = defaults;
    changed.colour_blind = true;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        home_write("settings", cases[i][0]);
        cr_expect_not(preferences_load(&loaded, &error));
        cr_expect(strstr(error.text, cases[i][1]) && strstr(error.text, cases[i][2]), "%s",
                  error.text);
        cr_expect(preferences_equal(&loaded, &defaults));
        cr_expect_not(preferences_save(&defaults, &changed, &error));
        cr_expect_str_eq(home_read("settings"), cases[i][0]);
    }
}

Test(preferences, saving_keeps_comments_unknown_keys_and_another_windows_change)
{
    home_write("settings", bytes_text(&sample));
    cr_assert(preferences_load(&loaded, &error));
    preferences_t one = loaded;
    preferences_t other = loaded;
    one.music_volume = 9;
    bindings_set(&other.bindings, 0, SDL_SCANCODE_D);
    cr_assert(preferences_save(&loaded, &one, &error));
    cr_assert(preferences_save(&loaded, &other, &error));

    other.music_volume = 9;
    cr_assert(preferences_load(&loaded, &error));
    cr_expect(preferences_equal(&loaded, &other));
    cr_expect(strstr(home_read("settings"), TITLE "# Keys go by"));
    cr_expect(strstr(home_read("settings"), "600\n\nkey.first.up = D\n"));
    cr_expect(strstr(home_read("settings"), "\nfrom-a-later-release = 12\n"));
}

Test(preferences, what_held_for_one_run_is_not_saved)
{
    preferences_t before = preferences_default();
    before.muted = true;
    preferences_t after = before;
    after.reduced_flash = true;
    cr_assert(preferences_save(&before, &after, &error));
    cr_assert(preferences_load(&loaded, &error));
    cr_expect(loaded.reduced_flash && !loaded.muted);
}

Test(preferences, every_key_and_button_that_can_be_bound_reads_back)
{
    for (int32_t slot = 0; slot < SLOTS; slot += KEY_SLOTS) {
        for (int32_t code = 0; code < SDL_NUM_SCANCODES; code++) {
            int32_t read = -1;
            if (bindings_allow(slot, code, &error)) {
                code_name_t name = bindings_spell(slot, code);
                cr_expect(bindings_read(slot, name.text, &read, &error) && read == code, "%s",
                          name.text);
            }
        }
    }
}
