#include "server/io/ban_file.h"

#include "base/lines.h"
#include "base/text.h"
#include "platform/locked_file.h"
#include "server/io/ip_text.h"

#include <string.h>

#define VERSION_LINE "version 1"

enum { BAN_FILE_MAX = 1 << 20 };

bool ban_parse(const char *kind, const char *whom, ban_t *ban, error_text_t *error)
{
    if (text_equal_any_case(kind, "name")) {
        return ban_of_name(whom, ban, error);
    }
    if (!text_equal_any_case(kind, "address")) {
        return FAIL(error, "expected \"name\" or \"address\", not \"%s\"", kind);
    }
    *ban = (ban_t){0};
    if (!network_parse(whom, &ban->network, error)) {
        return false;
    }
    if (!strchr(whom, '/')) {
        ban->network = ip_subnet(ban->network.base);
    }
    return true;
}

void ban_format(const ban_t *ban, bytes_t *out)
{
    if (ban->name[0]) {
        bytes_printf(out, "name %s", ban->name);
        return;
    }
    char network[NETWORK_TEXT_SIZE];
    network_format(ban->network, network);
    /* Without its length it would be read as its whole /64. */
    bool needs_length =
        !network_equal(ban->network, ip_subnet(ban->network.base)) && ban->network.bits == IP_BITS;
    bytes_printf(out, "address %s%s", network, needs_length ? "/128" : "");
}

static bool take_line(char *line, bans_t *bans, error_text_t *error)
{
    const char *kind = line;
    char *whom = line + strcspn(line, " \t");
    if (*whom) {
        *whom++ = 0;
        whom += strspn(whom, " \t");
    }
    ban_t ban;
    return text_equal_any_case(kind, "version")
               ? strcmp(whom, "1") == 0 || FAIL(error, "this server reads only " VERSION_LINE)
               : ban_parse(kind, whom, &ban, error) && bans_add(bans, &ban, error);
}

bool ban_file_read(const char *path, bans_t *bans, error_text_t *error)
{
    *bans = (bans_t){0};
    if (!path[0] || locked_file_is_missing(path)) {
        return true;
    }
    bytes_t file = {0};
    bool read = file_read(path, BAN_FILE_MAX, &file, error);
    line_reader_t reader = {.rest = bytes_span(&file), .error = error};
    while (read && line_reader_next(&reader)) {
        reader.failed = !take_line(reader.line, bans, error);
    }
    if (!line_reader_close(&reader)) {
        read = FAIL(error, "%s:%d: %s", path, reader.number, error->text);
    }
    bytes_free(&file);
    if (!read) {
        bans_free(bans);
    }
    return read;
}

static bool write_bans(const char *path, const bans_t *bans, error_text_t *error)
{
    bytes_t text = {0};
    bytes_add_text(&text, VERSION_LINE "\n");
    for (int32_t i = 0; i < bans->count; i++) {
        ban_format(&bans->items[i], &text);
        bytes_add_byte(&text, '\n');
    }
    bool written = file_replace(path, bytes_span(&text), error);
    bytes_free(&text);
    return written;
}

bool ban_file_change(const char *path, const ban_t *ban, bool banned, bans_t *bans,
                     error_text_t *error)
{
    if (!path[0]) {
        return FAIL(error, "there is no data folder to keep bans in");
    }
    int lock = locked_file_lock(path, error);
    if (lock < 0) {
        return false;
    }
    bans_t fresh;
    bool changed = ban_file_read(path, &fresh, error) &&
                   (banned ? bans_add(&fresh, ban, error)
                           : bans_remove(&fresh, ban) || FAIL(error, "there is no such ban")) &&
                   write_bans(path, &fresh, error);
    locked_file_unlock(lock);
    bans_free(changed ? bans : &fresh);
    if (changed) {
        *bans = fresh;
    }
    return changed;
}
