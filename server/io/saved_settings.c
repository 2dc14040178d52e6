#include "server/io/saved_settings.h"

#include "base/lines.h"
#include "server/io/config_file.h"
#include "server/io/paths.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* Version 1 has no such file. Its settings are the host's own file as it was, which names the
 * originals of the questions, the certificate and the key, and not their copies. */
#define VERSION_NAME SETTINGS_FOLDER "/version"
#define VERSION "2"

static const struct {
    size_t offset;
    const char *name;
} COPIES[] = {
    {offsetof(configuration_t, quiz), SETTINGS_FOLDER "/quiz.csv"},
    {offsetof(configuration_t, certificate), SETTINGS_FOLDER "/certificate.pem"},
    {offsetof(configuration_t, key), SETTINGS_FOLDER "/key.pem"},
};

static bool has(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    error_text_t error;
    struct stat status;
    return folder[0] && path_join(path, folder, name, &error) &&
           (lstat(path, &status) == 0 || (errno == EACCES && stat(folder, &status) == 0));
}

static void forget_places(configuration_t *configuration)
{
    memset(configuration->data, 0, sizeof configuration->data);
    memset(configuration->admin_socket, 0, sizeof configuration->admin_socket);
}

static bool read_settings(const char *folder, const char *name, configuration_t *configuration,
                          error_text_t *error)
{
    char path[PATH_SIZE];
    bool read =
        path_join(path, folder, name, error) && config_file_read(path, configuration, error);
    forget_places(configuration);
    return read;
}

static bool write_settings(const char *folder, const char *name, const char *heading,
                           configuration_t configuration, error_text_t *error)
{
    char path[PATH_SIZE];
    if (!path_join(path, folder, name, error)) {
        return false;
    }
    bytes_t text = {0};
    forget_places(&configuration);
    bytes_add_text(&text, heading);
    config_file_format(&configuration, path, &text);
    bool written = file_replace(path, bytes_span(&text), error);
    bytes_free(&text);
    return written;
}

static bool name_copy(const char *folder, size_t copy, configuration_t *configuration,
                      error_text_t *error)
{
    char path[PATH_SIZE];
    if (!path_join(path, folder, COPIES[copy].name, error) || strlen(path) >= SETTING_PATH_SIZE) {
        return FAIL(error, "the path of %s is too long", COPIES[copy].name);
    }
    char *field = (char *)configuration + COPIES[copy].offset;
    memset(field, 0, SETTING_PATH_SIZE);
    memcpy(field, path, strlen(path) + 1);
    return true;
}

static bool check_version(const char *folder, error_text_t *error)
{
    char path[PATH_SIZE];
    bytes_t text = {0};
    bool read = path_join(path, folder, VERSION_NAME, error) &&
                file_read(path, CONFIG_FILE_MAX, &text, error);
    span_t version = span_trim(bytes_span(&text));
    bool is_known = span_take_prefix(&version, VERSION) && version.size == 0;
    bytes_free(&text);
    return read && (is_known || FAIL(error,
                                     "the backup is damaged or from a newer " PRODUCT_NAME
                                     ": this one reads version " VERSION " in %s",
                                     path));
}

bool backup_settings_exist(const char *folder)
{
    bool exist = has(folder, BACKUP_SETTINGS_NAME) || has(folder, VERSION_NAME);
    for (size_t i = 0; i < COUNT_OF(COPIES); i++) {
        exist = exist || has(folder, COPIES[i].name);
    }
    return exist;
}

bool backup_settings_read(const char *folder, configuration_t *configuration, error_text_t *error)
{
    if (has(folder, VERSION_NAME)) {
        return check_version(folder, error) &&
               read_settings(folder, BACKUP_SETTINGS_NAME, configuration, error);
    }
    bool read = !has(folder, BACKUP_SETTINGS_NAME) ||
                read_settings(folder, BACKUP_SETTINGS_NAME, configuration, error);
    for (size_t i = 0; read && i < COUNT_OF(COPIES); i++) {
        read = !has(folder, COPIES[i].name) || name_copy(folder, i, configuration, error);
    }
    return read;
}

bool backup_settings_write(const char *folder, const configuration_t *configuration,
                           error_text_t *error)
{
    configuration_t moved = *configuration;
    for (size_t i = 0; i < COUNT_OF(COPIES); i++) {
        const char *original = (const char *)configuration + COPIES[i].offset;
        if (original[0] && !(path_copy_file(original, folder, COPIES[i].name, error) &&
                             name_copy(folder, i, &moved, error))) {
            return false;
        }
    }
    char path[PATH_SIZE];
    return path_join(path, folder, VERSION_NAME, error) &&
           file_replace(path, span_of_text(VERSION "\n"), error) &&
           write_settings(folder, BACKUP_SETTINGS_NAME,
                          "# The settings of the server that was backed up. A server whose data\n"
                          "# folder is the one above this starts from them.\n",
                          moved, error);
}

bool last_run_exists(const char *folder)
{
    return has(folder, LAST_RUN_NAME);
}

bool last_run_read(const char *folder, configuration_t *configuration, error_text_t *error)
{
    return read_settings(folder, LAST_RUN_NAME, configuration, error);
}

bool last_run_write(const char *folder, const configuration_t *configuration, error_text_t *error)
{
    return write_settings(folder, LAST_RUN_NAME,
                          "# What the server last ran with. Only a backup of the stopped server\n"
                          "# reads this, and each start and reload writes it again.\n",
                          *configuration, error);
}
