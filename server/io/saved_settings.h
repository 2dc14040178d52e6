/* The settings that a data folder holds.
 *
 * A backup has them in settings/, and a server that is given the folder starts from those. A server
 * also notes what it runs with, so that a backup of the stopped server knows its flags too. */
#pragma once

#include "base/product.h"
#include "server/io/configuration.h"

#define SETTINGS_FOLDER "settings"
#define BACKUP_SETTINGS_NAME SETTINGS_FOLDER "/" PRODUCT_SLUG ".ini"
#define LAST_RUN_NAME "last-run.ini"

/* Takes the names of the settings. */
#define RESTORED_NOTE "from " BACKUP_SETTINGS_NAME " in the data folder: %s"

/* In these, `folder` is a data folder. The two readers set only what the file names, and never the
 * data folder or the admin socket, which would lead a copy back to the server that it came from. */

/* True also if they are there and cannot be read, since that must not look like no password. */
bool backup_settings_exist(const char *folder);
bool backup_settings_read(const char *folder, configuration_t *configuration, error_text_t *error);

/* Copies the files that the settings name too, and names the copies. */
bool backup_settings_write(const char *folder, const configuration_t *configuration,
                           error_text_t *error);

bool last_run_exists(const char *folder);
bool last_run_read(const char *folder, configuration_t *configuration, error_text_t *error);
bool last_run_write(const char *folder, const configuration_t *configuration, error_text_t *error);
