/* The settings as an INI file. */
#pragma once

#include "server/io/configuration.h"

enum { CONFIG_FILE_MAX = 256 << 10 };

/* Sets what the text names, and notes the line of each by its place in SETTINGS. `path` is for
 * messages, and relative paths start from its folder. */
bool config_file_parse(span_t file, const char *path, configuration_t *configuration,
                       int32_t lines[SETTINGS_MAX], problem_t *problem);
bool config_file_read(const char *path, configuration_t *configuration, problem_t *problem);
