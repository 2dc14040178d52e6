#include "client/native/seat_file.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/fingerprint.h"
#include "platform/system.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FORMAT_LINE "seat key, version 1\n"

enum { KEY_LENGTH = SEAT_KEY_SIZE - 1, SAME_NAME_MAX = 8 };

/* A key goes only to the server that it was made for, and one made for TLS never goes in plain. */
static uint64_t name_of_seat(const address_t *address, const session_options_t *options)
{
    char room[ROOM_NAME_SIZE];
    text_copy(room, sizeof room, options->room);
    text_to_upper(room);
    const char *parts[] = {address->host, room, options->names[0],
                           options->players > 1 ? options->names[1] : ""};
    uint64_t hash = hash_add((uint64_t)address->port, address->transport == TRANSPORT_PLAIN);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        hash = hash_bytes(hash, parts[i], strlen(parts[i]) + 1);
    }
    return hash;
}

static int open_locked(char *path)
{
    error_text_t unused;
    if (!file_make_folders_above(path, &unused)) {
        return -1;
    }
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (file >= 0 && !file_try_lock(file)) {
        close(file);
        return -1;
    }
    return file;
}

static bool read_key(int file, char key[SEAT_KEY_SIZE])
{
    char text[sizeof FORMAT_LINE + KEY_LENGTH] = "";
    const char *kept = text + strlen(FORMAT_LINE);
    if (read(file, text, sizeof text - 1) < 0 ||
        strncmp(text, FORMAT_LINE, strlen(FORMAT_LINE)) != 0 || !hex_is_exactly(kept, KEY_LENGTH)) {
        return false;
    }
    text_copy(key, SEAT_KEY_SIZE, kept);
    return true;
}

void seat_file_open(seat_file_t *seat, const address_t *address, session_options_t *options)
{
    uint8_t secret[KEY_LENGTH / 2];
    system_random(secret, sizeof secret);
    hex_format(secret, sizeof secret, options->seat_key);
    seat->file = -1;
    bool takes_seats =
        options->players > 0 && options->purpose != JOIN_BROWSE && options->purpose != JOIN_NAME;
    for (int32_t i = 0; i < SAME_NAME_MAX && seat->file < 0 && takes_seats; i++) {
        char name[64];
        snprintf(name, sizeof name, "seats/%016" PRIx64 "-%d", name_of_seat(address, options), i);
        seat->file = user_path(FOLDER_STATE, name, seat->path) ? open_locked(seat->path) : -1;
    }
    if (seat->file >= 0 && !read_key(seat->file, options->seat_key) &&
        (lseek(seat->file, 0, SEEK_SET) != 0 ||
         dprintf(seat->file, FORMAT_LINE "%s\n", options->seat_key) < 0)) {
        seat_file_close(seat, false);
    }
}

void seat_file_close(seat_file_t *seat, bool keep)
{
    if (seat->file >= 0) {
        if (!keep) {
            unlink(seat->path);
        }
        close(seat->file);
        seat->file = -1;
    }
}
