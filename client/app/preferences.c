#include "client/app/preferences.h"

#include "base/lines.h"
#include "base/numbers.h"
#include "base/product.h"
#include "base/text.h"
#include "client/native/sdl/window.h"
#include "client/render/sound/effect.h"
#include "platform/locked_file.h"

#include <stdio.h>
#include <string.h>

#define FILE_NAME "settings"
#define TITLE PRODUCT_SLUG " " FILE_NAME ", version"
#define AT(member) offsetof(preferences_t, member)

enum { VERSION = 1, NO_FIELD = -1, WORDS_SIZE = 2 * NAME_SIZE };

typedef enum { KIND_NAME, KIND_VOLUME, KIND_SWITCH, KIND_SIDE } preference_kind_t;

static const struct {
    const char *key;
    size_t offset;
    preference_kind_t kind;
    int32_t low;
} PLAIN[] = {
    {"name", AT(names[0]), KIND_NAME, 0},
    {"second-name", AT(names[1]), KIND_NAME, 0},
    {"effects-volume", AT(effects_volume), KIND_VOLUME, 0},
    {"music-volume", AT(music_volume), KIND_VOLUME, 0},
    {"muted", AT(muted), KIND_SWITCH, 0},
    {"colour-blind", AT(colour_blind), KIND_SWITCH, 0},
    {"reduced-flash", AT(reduced_flash), KIND_SWITCH, 0},
    {"full-screen", AT(full_screen), KIND_SWITCH, 0},
    {"window-width", AT(width), KIND_SIDE, WINDOW_WIDTH_MIN},
    {"window-height", AT(height), KIND_SIDE, WINDOW_HEIGHT_MIN},
};

/* The fields are the plain ones, and then the bindings' slots. */
enum { FIRST_SLOT = COUNT_OF(PLAIN), FIELDS = FIRST_SLOT + SLOTS };

/* In pairs. */
static const char *const SWITCH_WORDS[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};

typedef struct {
    char text[WORDS_SIZE];
} preference_text_t;

preferences_t preferences_default(void)
{
    return (preferences_t){.effects_volume = SOUND_EFFECTS_DEFAULT,
                           .music_volume = SOUND_MUSIC_DEFAULT,
                           .bindings = bindings_default()};
}

static const char *key_of(int32_t field)
{
    return field < FIRST_SLOT ? PLAIN[field].key : BINDING_SLOTS[field - FIRST_SLOT].name;
}

static preference_text_t value_of(const preferences_t *preferences, int32_t field)
{
    preference_text_t value;
    if (field >= FIRST_SLOT) {
        int32_t slot = field - FIRST_SLOT;
        text_copy(value.text, WORDS_SIZE,
                  bindings_spell(slot, preferences->bindings.codes[slot]).text);
        return value;
    }
    const void *at = (const char *)preferences + PLAIN[field].offset;
    if (PLAIN[field].kind == KIND_NAME) {
        text_copy(value.text, WORDS_SIZE, at);
    } else if (PLAIN[field].kind == KIND_SWITCH) {
        text_copy(value.text, WORDS_SIZE, SWITCH_WORDS[*(const bool *)at]);
    } else {
        snprintf(value.text, WORDS_SIZE, "%d", *(const int32_t *)at);
    }
    return value;
}

static bool differs(const preferences_t *a, const preferences_t *b, int32_t field)
{
    int32_t slot = field - FIRST_SLOT;
    return slot >= 0 ? a->bindings.codes[slot] != b->bindings.codes[slot]
                     : strcmp(value_of(a, field).text, value_of(b, field).text) != 0;
}

bool preferences_equal(const preferences_t *a, const preferences_t *b)
{
    for (int32_t field = 0; field < FIELDS; field++) {
        if (differs(a, b, field)) {
            return false;
        }
    }
    return true;
}

static bool set_plain(preferences_t *preferences, int32_t field, const char *value,
                      error_text_t *error)
{
    void *at = (char *)preferences + PLAIN[field].offset;
    preference_kind_t kind = PLAIN[field].kind;
    if (kind == KIND_NAME) {
        text_copy(at, NAME_SIZE, value);
        return !value[0] || player_name_check(value, error);
    }
    if (kind == KIND_SWITCH) {
        int32_t place = text_find(value, SWITCH_WORDS, COUNT_OF(SWITCH_WORDS));
        *(bool *)at = place % 2 == 1;
        return place >= 0 || FAIL(error, "%s takes yes or no", key_of(field));
    }
    int32_t high = kind == KIND_SIDE ? WINDOW_SIDE_MAX : SOUND_VOLUME_MAX;
    int64_t number = 0;
    if (!text_to_integer(value, 0, high, &number) || (number && number < PLAIN[field].low)) {
        return FAIL(error, "%s takes a number from %d to %d", key_of(field), PLAIN[field].low,
                    high);
    }
    *(int32_t *)at = (int32_t)number;
    return true;
}

/* `seen` marks the fields that the file has set so far. */
static bool set(preferences_t *preferences, int32_t field, const char *value,
                const bool seen[FIELDS], error_text_t *error)
{
    if (field < FIRST_SLOT) {
        return set_plain(preferences, field, value, error);
    }
    int32_t code = 0;
    if (!bindings_read(field - FIRST_SLOT, value, &code, error)) {
        return false;
    }
    int32_t other = bindings_set(&preferences->bindings, field - FIRST_SLOT, code);
    return other == NO_SLOT || !seen[FIRST_SLOT + other] ||
           FAIL(error, "%s already has %s", BINDING_SLOTS[other].name, value);
}

static preference_text_t printable(span_t text)
{
    preference_text_t words;
    text_copy_printable(words.text, WORDS_SIZE, span_trim(text));
    return words;
}

/* Returns whether the line has an equals sign. The field is NO_FIELD for a key that is unknown. */
static bool split(span_t line, int32_t *field, span_t *value)
{
    const uint8_t *sign = memchr(line.data, '=', line.size);
    *field = NO_FIELD;
    if (!sign) {
        return false;
    }
    size_t size = (size_t)(sign - line.data);
    preference_text_t key = printable((span_t){line.data, size});
    for (int32_t i = 0; i < FIELDS; i++) {
        *field = text_equal_any_case(key.text, key_of(i)) ? i : *field;
    }
    *value = span_trim(span_skip(line, size + 1));
    return true;
}

static bool read_title(span_t line, error_text_t *error)
{
    int64_t version = 0;
    if (!span_take_prefix(&line, TITLE) ||
        !text_to_integer(printable(line).text, 1, INT32_MAX, &version)) {
        return FAIL(error, "the file must start with \"" TITLE " %d\"", VERSION);
    }
    return version <= VERSION || FAIL(error, "it is from a newer version of " PRODUCT_NAME);
}

static bool read_line(span_t line, preferences_t *preferences, bool seen[FIELDS],
                      error_text_t *error)
{
    int32_t field = NO_FIELD;
    span_t value;
    if (!split(line, &field, &value)) {
        return FAIL(error, "it is not of the form \"key = value\"");
    }
    if (field == NO_FIELD) {
        return true;
    }
    if (seen[field]) {
        return FAIL(error, "%s is set twice", key_of(field));
    }
    if (text_printable_length(value) < 0) {
        return FAIL(error, "it has a character that cannot be shown");
    }
    seen[field] = true;
    return set(preferences, field, printable(value).text, seen, error);
}

bool preferences_parse(span_t file, const char *name, preferences_t *preferences,
                       error_text_t *error)
{
    line_reader_t reader = {.rest = file, .error = error};
    bool seen[FIELDS] = {false};
    *preferences = preferences_default();
    for (bool titled = false; line_reader_next(&reader); titled = true) {
        span_t line = span_of_text(reader.line);
        reader.failed =
            !(titled ? read_line(line, preferences, seen, error) : read_title(line, error));
    }
    if (line_reader_close(&reader)) {
        return true;
    }
    *preferences = preferences_default();
    return FAIL(error, "line %d of %s: %s", reader.number, name, error->text);
}

static bool read_file(const char *path, bytes_t *file, preferences_t *preferences,
                      error_text_t *error)
{
    *preferences = preferences_default();
    return locked_file_is_missing(path) ||
           (file_read(path, PREFERENCES_SIZE_MAX, file, error) &&
            preferences_parse(bytes_span(file), path, preferences, error));
}

bool preferences_load(preferences_t *preferences, error_text_t *error)
{
    char path[PATH_SIZE];
    bytes_t file = {0};
    *preferences = preferences_default();
    bool loaded =
        !user_path(FOLDER_CONFIG, FILE_NAME, path) || read_file(path, &file, preferences, error);
    bytes_free(&file);
    return loaded;
}

static void add_field(bytes_t *out, const preferences_t *preferences, int32_t field)
{
    preference_text_t value = value_of(preferences, field);
    bytes_printf(out, "%s =%s%s\n", key_of(field), value.text[0] ? " " : "", value.text);
}

/* The file has just been read without an error. */
static void rewrite(span_t file, const preferences_t *preferences, bytes_t *out)
{
    error_text_t unused;
    line_reader_t reader = {.rest = file, .error = &unused};
    bool written[FIELDS] = {false};
    bool titled = false;
    while (line_reader_next_any(&reader)) {
        int32_t field = NO_FIELD;
        span_t value;
        titled |= reader.line[0] && reader.line[0] != '#';
        if (split(span_of_text(reader.line), &field, &value) && field != NO_FIELD) {
            add_field(out, preferences, field);
            written[field] = true;
        } else {
            bytes_printf(out, "%s\n", bytes_text(&reader.untrimmed));
        }
    }
    line_reader_close(&reader);
    if (!titled) {
        bytes_printf(out, TITLE " %d\n", VERSION);
        bytes_add_text(out, "# Keys go by position, and have the names of a US keyboard.\n");
    }
    for (int32_t field = 0; field < FIELDS; field++) {
        if (!written[field]) {
            add_field(out, preferences, field);
        }
    }
}

bool preferences_save(const preferences_t *before, const preferences_t *after, error_text_t *error)
{
    char path[PATH_SIZE];
    if (!user_path(FOLDER_CONFIG, FILE_NAME, path)) {
        return FAIL(error, "there is no home folder to keep the settings in");
    }
    int lock = locked_file_lock(path, error);
    if (lock < 0) {
        return false;
    }
    bytes_t file = {0};
    bytes_t out = {0};
    preferences_t merged;
    const bool none_seen[FIELDS] = {false};
    bool saved = read_file(path, &file, &merged, error);
    for (int32_t field = 0; saved && field < FIELDS; field++) {
        saved = !differs(before, after, field) ||
                set(&merged, field, value_of(after, field).text, none_seen, error);
    }
    if (saved) {
        rewrite(bytes_span(&file), &merged, &out);
        saved = out.size <= PREFERENCES_SIZE_MAX ? file_replace(path, bytes_span(&out), error)
                                                 : FAIL(error, "%s is full", path);
    }
    locked_file_unlock(lock);
    bytes_free(&file);
    bytes_free(&out);
    return saved;
}
