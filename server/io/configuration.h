/* A host's settings. One table gives their names, kinds, bounds and help. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/numbers.h"
#include "server/core/config.h"

enum { IDLE_SECONDS_MAX = 7 * 86400 };
enum { CONFIGURATION_VERSION = 1, SETTING_PATH_SIZE = 1024, SETTINGS_MAX = 64 };

typedef struct {
    char listen[256];
    int32_t port;
    char data[SETTING_PATH_SIZE];
    server_identity_t identity;
    int32_t maze_uploads;
    char standard[STANDARD_TEXT_SIZE]; /* match options */
    int32_t drain_seconds;
    int32_t log_format;
    int32_t quiz_enabled;
    char quiz[SETTING_PATH_SIZE];
    char certificate[SETTING_PATH_SIZE], key[SETTING_PATH_SIZE];
    int32_t discoverable;
    char discovery_name[SERVER_NAME_SIZE];
    http_policy_t http;
    char admin_socket[SETTING_PATH_SIZE];
    int32_t replays_mib;
    limits_t limits;
} configuration_t;

typedef enum {
    SETTING_NUMBER,
    SETTING_SWITCH,
    SETTING_LOG_FORMAT,
    SETTING_NETWORKS,
    SETTING_ADDRESS,
    SETTING_URL,
    SETTING_STANDARD,
    SETTING_TEXT,
    SETTING_PATH,
} setting_kind_t;

typedef struct {
    const char *name; /* SECTION.KEY */
    setting_kind_t kind;
    bool needs_restart;
    size_t offset, size;
    int32_t low, high;
    const char *help;
} setting_t;

/* Ends with one that has no name. */
extern const setting_t SETTINGS[];

configuration_t configuration_defaults(void);

/* In any case, and with - for _. A failure suggests what may have been meant. */
const setting_t *setting_find(const char *name, error_text_t *error);

/* A failure names the setting, and never quotes a text, which may be the password. */
bool setting_parse(const setting_t *setting, const char *value, configuration_t *configuration,
                   error_text_t *error);
void setting_format(const setting_t *setting, const configuration_t *configuration, bytes_t *out);

/* What must hold between settings. */
bool configuration_check(const configuration_t *configuration, error_text_t *error);

/* Puts back what cannot change while the server runs, and lists the names of those. */
void configuration_keep_fixed(configuration_t *fresh, const configuration_t *running,
                              bytes_t *names);

/* Every setting, with its default. */
void configuration_describe(bytes_t *out);
