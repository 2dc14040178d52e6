/* The server's command line, and the settings that come of it. */
#pragma once

#include "base/args.h"
#include "base/product.h"
#include "os/files.h"
#include "server/io/configuration.h"

#define SERVER_PROGRAM PRODUCT_SLUG "-server"

enum { ADMIN_WORDS_MAX = 64 };

typedef struct {
    const char *config_file;             /* NULL for none */
    const char *overrides[SETTINGS_MAX]; /* by a setting's place in SETTINGS */
    bool exit_with_stdin;
    bool wants_help, wants_version, wants_check, wants_admin;
    const char *admin_words[ADMIN_WORDS_MAX + 1]; /* ends with NULL */
} options_t;

/* Borrows the words. */
options_t options_read(args_t *args);
void options_describe(bytes_t *out);

/* The defaults, the file over them, and the flags over that. Reads the file anew at each call. */
bool options_configure(const options_t *options, configuration_t *configuration,
                       problem_t *problem);

/* The path of `name` in the data folder; empty if there is no such folder. */
void data_path(const configuration_t *configuration, const char *name, char path[PATH_SIZE]);
