/* The settings as an INI file. */
#pragma once

#include "server/io/configuration.h"

enum { CONFIG_FILE_MAX = 256 << 10 };

/* Sets what the text names, and notes the line of each by its place in SETTINGS. `path` is for
 * messages, and relative paths start from its folder. */
bool config_file_parse(span_t file, const char *path, configuration_t *configuration,
                       int32_t lines[SETTINGS_MAX], error_text_t *error);
bool config_file_read(const char *path, configuration_t *configuration, error_text_t *error);

/* Takes the lines that are sound from a file that may have faults, or be missing. */
void config_file_salvage(const char *path, configuration_t *configuration);

/* A file that reads back as these settings, with those that are not at their default. `path` is
 * where it will be, or NULL to make every path in it absolute. */
void config_file_format(const configuration_t *configuration, const char *path, bytes_t *out);

/* Whether a file would have the same text for both. */
bool setting_is_equal(const setting_t *setting, const configuration_t *a, const configuration_t *b);
