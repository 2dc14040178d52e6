#include "server/io/host_keys.h"

#include "platform/fingerprint.h"
#include "platform/host_key.h"
#include "platform/system.h"
#include "server/io/log.h"
#include "server/io/options.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEY_LENGTH_MIN = 16 };

static void make_key(char key[PASSWORD_SIZE])
{
    uint8_t random[16];
    system_random(random, sizeof random);
    memset(key, 0, PASSWORD_SIZE);
    hex_format(random, sizeof random, key);
}

static bool read_or_make_key(host_key_source_t *source, const char *path, error_text_t *error)
{
    char text[2 * PASSWORD_SIZE] = "";
    ssize_t size = read(source->file, text, sizeof text - 1);
    if (size == 0 && source->is_first) {
        make_key(text);
        size = dprintf(source->file, "%s\n", text);
        size = size < 0 || fsync(source->file) != 0 ? -1 : size;
        file_sync_folder_of(path);
    }
    if (size < 0 || fchmod(source->file, 0600) != 0) {
        return FAIL(error, "%s", strerror(errno));
    }
    size_t length = strcspn(text, " \t\r\n");
    if (length < KEY_LENGTH_MIN || length >= PASSWORD_SIZE) {
        return FAIL(error, "a key has %d to %d characters; delete the file to get a new one",
                    KEY_LENGTH_MIN, PASSWORD_SIZE - 1);
    }
    memcpy(source->keys.lasting, text, length);
    return true;
}

void host_key_source_open(host_key_source_t *source, const configuration_t *configuration,
                          folder_use_t use)
{
    *source = (host_key_source_t){.file = -1, .socket = -1};
    make_key(source->keys.local);
    char path[PATH_SIZE];
    data_path(configuration, use == FOLDER_AS_GUEST ? GUEST_LOCK_NAME : HOST_KEY_FILE_NAME, path);
    if (use == FOLDER_NOT_USED || !path[0]) {
        return;
    }
    error_text_t error;
    source->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (source->file < 0) {
        log_write(LEVEL_WARNING, "tournaments will not be kept: %s: %s", path, strerror(errno));
        return;
    }
    source->is_first = file_try_lock(source->file);
    if (!source->is_first) {
        log_write(LEVEL_WARNING,
                  "tournaments will not be kept: another server has the data folder");
    }
    if (use == FOLDER_AS_OWNER && !read_or_make_key(source, path, &error)) {
        log_write(LEVEL_WARNING, "there is no host key: %s: %s", path, error.text);
    }
}

static void on_caller(uv_poll_t *callers, int status, int events)
{
    (void)status;
    (void)events;
    const host_key_source_t *source = callers->data;
    host_key_hand_out(source->socket, source->keys.local);
}

void host_key_source_listen(host_key_source_t *source, uv_loop_t *loop, const char *listening)
{
    source->socket = host_key_listen(listening);
    if (source->socket < 0) {
        if (errno != ENOSYS) {
            log_write(LEVEL_WARNING, "tournaments take the host key even on this computer: %s",
                      strerror(errno));
        }
    } else if (uv_poll_init(loop, &source->callers, source->socket) == 0) {
        source->callers.data = source;
        uv_poll_start(&source->callers, UV_READABLE, on_caller);
    } else {
        close(source->socket);
        source->socket = -1;
    }
}

void host_key_source_close(host_key_source_t *source)
{
    if (source->socket >= 0) {
        uv_close((uv_handle_t *)&source->callers, NULL);
        close(source->socket);
    }
    if (source->file >= 0) {
        close(source->file);
    }
    source->socket = source->file = -1;
}
