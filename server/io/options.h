/* The server's command line, and the settings that come of it. */
#pragma once

#include "base/args.h"
#include "base/product.h"
#include "platform/files.h"
#include "server/io/configuration.h"

#define SERVER_PROGRAM PRODUCT_SLUG "-server"

enum { ADMIN_WORDS_MAX = 64 };

typedef struct {
    const char *config_file;             /* NULL for none */
    const char *overrides[SETTINGS_MAX]; /* by a setting's place in SETTINGS */
    bool is_offline; /* a window's own server, for play on this computer alone */
    bool exit_with_stdin;
    bool wants_help, wants_version, wants_check, wants_admin;
    const char *admin_words[ADMIN_WORDS_MAX + 1]; /* ends with NULL */
} server_options_t;

/* Borrows the words. */
server_options_t options_read(args_t *args);
void options_describe(bytes_t *out);

/* What a flag gives for the setting, or NULL. */
const char *options_flag(const server_options_t *options, const char *setting);

/* Whether this is a window's own server. It shares its user's data folder with any server that they
 * run, and neither takes settings from that folder nor leaves any there. */
bool options_borrow_data(const server_options_t *options);

/* The defaults, a backup's settings in the data folder over them, then the file, then the flags.
 * Reads the files anew at each call. `restored` gets the names of the settings that came from a
 * backup, and may be NULL. */
bool options_configure(const server_options_t *options, configuration_t *configuration,
                       bytes_t *restored, error_text_t *error);

/* The same for a server that is stopped, starting from the settings that it last ran with. */
bool options_recall(const server_options_t *options, configuration_t *configuration,
                    error_text_t *error);

/* Gives at least the data folder and the admin socket. If the file has a fault it returns false,
 * and they are those of its sound lines. */
bool options_locate(const server_options_t *options, configuration_t *places);

/* Empty if there is none. */
void data_folder(const configuration_t *configuration, char path[PATH_SIZE]);

/* The path of `name` in the data folder; empty if there is no such folder. */
void data_path(const configuration_t *configuration, const char *name, char path[PATH_SIZE]);
