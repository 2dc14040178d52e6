/* Most builds of inih split a line after 200 bytes, take an indented line for more of the value
 * before it, and cut a value at " ;" even if it is a password. None of that can be switched off in
 * all of them. So inih is given each line trimmed and short, finds the sections, comments and keys,
 * and a value is taken from the whole line. */
#include "server/io/config_file.h"

#include "base/lines.h"
#include "base/product.h"
#include "base/text.h"
#include "server/io/paths.h"

#include <ini.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <stdio.h>
#include <string.h>

/* After a key, for a value that no quotes can hold, such as a password with `" #` in it. */
#define HEX_SUFFIX ".hex"

typedef struct {
    const char *path;
    configuration_t *configuration;
    int32_t *set_on;
    line_reader_t lines;
    bool skips_faults;
    error_text_t *error;
} config_reading_t;

/* Blank lines are handed over too, so that inih counts as an editor does. */
static char *read_line(char *buffer, int size, void *stream)
{
    config_reading_t *reading = stream;
    line_reader_t *lines = &reading->lines;
    do {
        lines->failed &= !reading->skips_faults;
        if (line_reader_next_any(lines)) {
            snprintf(buffer, (size_t)size - 1, "%s", lines->line);
            return buffer;
        }
    } while (lines->failed && reading->skips_faults);
    return NULL;
}

static char *skip_blanks(char *text)
{
    return text + strspn(text, " \t");
}

static bool starts_comment(char letter)
{
    return letter == ';' || letter == '#';
}

/* The closing quote is the first that only a comment follows, so a value may have quotes inside. */
static char *unquote(char *value, error_text_t *error)
{
    for (char *quote = strchr(value + 1, '"'); quote; quote = strchr(quote + 1, '"')) {
        char after = *skip_blanks(quote + 1);
        if (!after || starts_comment(after)) {
            *quote = 0;
            return value + 1;
        }
    }
    error_set(error, "a value that starts with a quote must end with one");
    return NULL;
}

/* In a text, nobody can tell whether " #" is meant as a comment. A guess could change a password.
 */
static char *cut_value(char *line, bool is_text, error_text_t *error)
{
    char *value = skip_blanks(line + strcspn(line, "=:") + 1);
    if (*value == '"') {
        return unquote(value, error);
    }
    for (char *letter = value; *letter; letter++) {
        if (starts_comment(*letter) && !is_text) {
            value[span_trim_end((span_t){(uint8_t *)value, (size_t)(letter - value)}).size] = 0;
            break;
        }
        if (starts_comment(*letter) && (letter[-1] == ' ' || letter[-1] == '\t')) {
            error_set(error,
                      "put the value in double quotes, to show whether the %c starts a comment",
                      *letter);
            return NULL;
        }
    }
    return value;
}

static bool take_version(config_reading_t *reading)
{
    const char *value = cut_value(reading->lines.line, false, reading->error);
    int64_t version = 0;
    if (!value || !text_to_integer(value, 1, INT32_MAX, &version)) {
        return FAIL(reading->error, "the version must be a whole number, such as %d",
                    CONFIGURATION_VERSION);
    }
    return version <= CONFIGURATION_VERSION ||
           FAIL(reading->error,
                "the file is for a newer " PRODUCT_NAME " (version %d; this one reads %d)",
                (int)version, CONFIGURATION_VERSION);
}

/* In place, since the text is half as long as its digits. */
static bool decode_hex(char *value, error_text_t *error)
{
    uint8_t text[SETTING_PATH_SIZE] = {0};
    size_t length = 0;
    if (!OPENSSL_hexstr2buf_ex(text, sizeof text - 1, &length, value, 0) ||
        memchr(text, 0, length)) {
        ERR_clear_error();
        return FAIL(error, "a key with " HEX_SUFFIX " takes two hex digits for each byte of text");
    }
    memcpy(value, text, length + 1);
    return true;
}

static bool take_setting(config_reading_t *reading, const setting_t *setting, bool is_hex)
{
    int32_t *set_on = &reading->set_on[setting - SETTINGS];
    if (*set_on) {
        return FAIL(reading->error, "%s is set on line %d already", setting->name, *set_on);
    }
    *set_on = reading->lines.number;
    bool is_text = setting->kind == SETTING_TEXT || setting->kind == SETTING_PATH;
    char *value = cut_value(reading->lines.line, is_text, reading->error);
    if (!value || (is_hex && !decode_hex(value, reading->error))) {
        return false;
    }
    bytes_t full = {0};
    const char *slash = strrchr(reading->path, '/');
    if (setting->kind == SETTING_PATH && value[0] && value[0] != '/' && slash) {
        bytes_add(&full, reading->path, (size_t)(slash + 1 - reading->path));
    }
    bytes_add_text(&full, value);
    bool taken =
        setting->kind == SETTING_PATH && value[0] == '~'
            ? FAIL(reading->error, "%s cannot start with ~; write the path out", setting->name)
            : setting_parse(setting, bytes_text(&full), reading->configuration, reading->error);
    bytes_free(&full);
    return taken;
}

static int on_pair(void *user, const char *section, const char *key, const char *short_value)
{
    (void)short_value;
    config_reading_t *reading = user;
    if (!section[0] && text_equal_any_case(key, "version")) {
        reading->lines.failed = !take_version(reading);
    } else {
        span_t heading = span_trim(span_of_text(section));
        char name[ERROR_TEXT_SIZE];
        snprintf(name, sizeof name, "%.*s%s%s", (int)heading.size, (const char *)heading.data,
                 heading.size ? "." : "", key);
        char *suffix = strrchr(name, '.');
        bool is_hex = suffix && text_equal_any_case(suffix, HEX_SUFFIX);
        if (is_hex) {
            *suffix = 0;
        }
        const setting_t *setting = setting_find(name, reading->error);
        reading->lines.failed = !setting || !take_setting(reading, setting, is_hex);
    }
    return !reading->lines.failed || reading->skips_faults;
}

bool config_file_parse(span_t file, const char *path, configuration_t *configuration,
                       int32_t lines[SETTINGS_MAX], error_text_t *error)
{
    enum { PATH_SHOWN_MAX = 100 };
    memset(lines, 0, SETTINGS_MAX * sizeof *lines);
    config_reading_t reading = {
        path, configuration, lines, {.rest = file, .error = error}, .error = error};
    int bad_line = ini_parse_stream(read_line, &reading, on_pair, &reading);
    if (bad_line != 0 && (!reading.lines.failed || bad_line < reading.lines.number)) {
        error_set(error, "this is no [section], key = value or comment");
    }
    if (bad_line != 0 || reading.lines.failed) {
        size_t hidden = strlen(path) > PATH_SHOWN_MAX ? strlen(path) - PATH_SHOWN_MAX : 0;
        error_set(error, "%s%s:%d: %s", hidden ? "..." : "", path + hidden,
                  bad_line ? bad_line : reading.lines.number, error->text);
    }
    return line_reader_close(&reading.lines) && bad_line == 0;
}

bool config_file_read(const char *path, configuration_t *configuration, error_text_t *error)
{
    bytes_t file = {0};
    int32_t lines[SETTINGS_MAX];
    bool read = file_read(path, CONFIG_FILE_MAX, &file, error) &&
                config_file_parse(bytes_span(&file), path, configuration, lines, error);
    bytes_free(&file);
    return read;
}

void config_file_salvage(const char *path, configuration_t *configuration)
{
    bytes_t file = {0};
    error_text_t error;
    int32_t lines[SETTINGS_MAX] = {0};
    if (file_read(path, CONFIG_FILE_MAX, &file, &error)) {
        config_reading_t reading = {path,
                                    configuration,
                                    lines,
                                    {.rest = bytes_span(&file), .error = &error},
                                    .skips_faults = true,
                                    .error = &error};
        ini_parse_stream(read_line, &reading, on_pair, &reading);
        line_reader_close(&reading.lines);
    }
    bytes_free(&file);
}

static bool fits_in_quotes(char *value)
{
    for (char *quote = strchr(value, '"'); quote; quote = strchr(quote + 1, '"')) {
        if (starts_comment(*skip_blanks(quote + 1))) {
            return false;
        }
    }
    return text_printable_length(span_of_text(value)) >= 0;
}

static void add_pair(const char *key, bytes_t *value, bytes_t *out)
{
    const char *text = bytes_text(value);
    if (text[0] && !strpbrk(text, " #;\"") && fits_in_quotes((char *)value->data)) {
        bytes_printf(out, "%s = %s\n", key, text);
    } else if (fits_in_quotes((char *)value->data)) {
        bytes_printf(out, "%s = \"%s\"\n", key, text);
    } else {
        bytes_printf(out, "%s" HEX_SUFFIX " = ", key);
        for (size_t i = 0; i < value->size; i++) {
            bytes_printf(out, "%02x", value->data[i]);
        }
        bytes_add_byte(out, '\n');
    }
}

/* Relative if it is in the folder of `file`, so that the two can be moved together. */
static void relate_path(bytes_t *value, const char *file)
{
    char path[PATH_SIZE];
    char home[PATH_SIZE] = "";
    path_make_absolute(bytes_text(value), path);
    if (file) {
        path_make_absolute(file, home);
    }
    size_t shared = strrchr(home, '/') ? (size_t)(strrchr(home, '/') + 1 - home) : 0;
    bool is_inside = strncmp(path, home, shared) == 0 && !strchr("/~", path[shared]);
    value->size = 0;
    bytes_add_text(value, is_inside ? path + shared : path);
}

void config_file_format(const configuration_t *configuration, const char *path, bytes_t *out)
{
    configuration_t defaults = configuration_defaults();
    const char *section = "";
    bytes_printf(out, "version = %d\n", CONFIGURATION_VERSION);
    for (const setting_t *setting = SETTINGS; setting->name; setting++) {
        if (setting_is_equal(setting, configuration, &defaults)) {
            continue;
        }
        size_t length = strcspn(setting->name, ".");
        if (strncmp(section, setting->name, length + 1) != 0) {
            section = setting->name;
            bytes_printf(out, "\n[%.*s]\n", (int)length, section);
        }
        bytes_t value = {0};
        setting_format(setting, configuration, &value);
        if (setting->kind == SETTING_PATH) {
            relate_path(&value, path);
        }
        add_pair(setting->name + length + 1, &value, out);
        bytes_free(&value);
    }
}

bool setting_is_equal(const setting_t *setting, const configuration_t *a, const configuration_t *b)
{
    bytes_t texts[2] = {0};
    setting_format(setting, a, &texts[0]);
    setting_format(setting, b, &texts[1]);
    bool is_equal = strcmp(bytes_text(&texts[0]), bytes_text(&texts[1])) == 0;
    bytes_free(&texts[0]);
    bytes_free(&texts[1]);
    return is_equal;
}
