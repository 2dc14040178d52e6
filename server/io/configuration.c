#include "server/io/configuration.h"

#include "base/product.h"
#include "base/text.h"
#include "protocol/framing.h"
#include "server/io/ip_text.h"
#include "server/io/log.h"

#include <assert.h>
#include <string.h>

enum { MANY = 1000000, DAY_SECONDS = 86400, SETTING_NAME_SIZE = 128 };

#define AT(field) offsetof(configuration_t, field), sizeof(((configuration_t *)0)->field)
#define NUMBER(name, field, low, high, help)                                                       \
    {                                                                                              \
        name, SETTING_NUMBER, false, AT(field), low, high, help                                    \
    }
#define LIMIT(field, low, high, help) NUMBER("limits." #field, limits.field, low, high, help)
#define LIVE(name, kind, field, help)                                                              \
    {                                                                                              \
        name, SETTING_##kind, false, AT(field), 0, 0, help                                         \
    }
#define FIXED(name, kind, field, help)                                                             \
    {                                                                                              \
        name, SETTING_##kind, true, AT(field), 0, 0, help                                          \
    }

const setting_t SETTINGS[] = {
    FIXED("server.listen", TEXT, listen, "the address to listen on; empty for all"),
    {"server.port", SETTING_NUMBER, true, AT(port), 0, UINT16_MAX, "0 picks a free one"},
    FIXED("server.data", PATH, data, "the folder for scores, bans, the key and mazes/"),
    LIVE("server.name", TEXT, identity.name, "shown to players"),
    LIVE("server.motd", TEXT, identity.motd, "the message of the day"),
    LIVE("server.public_address", ADDRESS, identity.public_address, "for invitations: HOST[:PORT]"),
    LIVE("server.password", TEXT, identity.password, "needed to play; empty for none"),
    LIVE("server.password_to_watch", SWITCH, identity.password_to_watch,
         "needed to watch or see scores, too"),
    LIVE("server.maze_uploads", SWITCH, maze_uploads, "players may bring their own mazes"),
    NUMBER("server.drain_seconds", drain_seconds, 0, DAY_SECONDS,
           "the time that matches get after `admin drain`"),
    LIVE("ratings.standard", STANDARD, standard, "match options of the battle that is rated"),
    LIVE("log.format", LOG_FORMAT, log_format, "text or json"),
    LIVE("quiz.enabled", SWITCH, quiz_enabled, "questions for the player who waits"),
    LIVE("quiz.file", PATH, quiz, "your own questions, as CSV"),
    LIVE("tls.certificate", PATH, certificate, "a PEM chain; empty for the server's own"),
    LIVE("tls.key", PATH, key, "its key, unless that is in the same file"),
    FIXED("discovery.enabled", SWITCH, discoverable, "answer searches of the local network"),
    LIVE("discovery.name", TEXT, discovery_name, "the name there, if not server.name"),
    LIVE("http.enabled", SWITCH, http.enabled, "the web page and the API"),
    LIVE("http.public_url", URL, http.public_url, "the page's address behind a proxy"),
    NUMBER("http.idle_seconds", http.idle_seconds, 1, 3600, "between requests on one connection"),
    LIVE("http.metrics_from", NETWORKS, http.metrics_from, "who may read /metrics"),
    LIVE("http.trusted_proxies", NETWORKS, http.trusted_proxies,
         "whose X-Forwarded-For is believed"),
    FIXED("admin.socket", PATH, admin_socket, "empty for admin.sock in the data folder"),
    NUMBER("storage.replays_mib", replays_mib, 1, MANY, "for all replays; the oldest go first"),
    LIMIT(connections, 1, MANY, "of every kind"),
    LIMIT(connections_per_address, 1, MANY, "from one IPv4 address or IPv6 /64"),
    LIMIT(rooms, 1, MANY, "in all"),
    LIMIT(rooms_per_address, 1, MANY, "made from one address"),
    LIMIT(heavy_rooms, 1, MANY, "swarm and arena rooms"),
    LIMIT(heavy_rooms_per_address, 1, MANY, "set up from one address"),
    LIMIT(arena_rooms, 1, MANY, "among the heavy rooms"),
    LIMIT(arena_rooms_per_address, 1, MANY, "set up from one address"),
    LIMIT(heavy_mazes_per_minute, 1, MANY, "made for heavy rooms"),
    LIMIT(room_memory_mib, 1, MANY, "for all mazes and matches"),
    LIMIT(watchers, 1, MANY, "in all rooms together"),
    LIMIT(message_bytes, 1024, FRAME_SIZE_MAX, "of one message from a client"),
    LIMIT(messages_per_second, 50, MANY, "from one connection"),
    LIMIT(new_names_per_hour, 2, MANY, "claimed from one address"),
    LIMIT(password_tries_per_hour, 1, MANY, "wrong ones from one address"),
    LIMIT(results_per_minute, 1, MANY, "stored for one address"),
    LIMIT(handshake_seconds, 1, 60, "from connecting to joining"),
    LIMIT(idle_seconds, 1, IDLE_SECONDS_MAX, "with no request and no match running"),
    LIMIT(queued_kib, 32, 64 << 10, "waiting to be sent to one connection"),
    LIMIT(queued_total_mib, 1, MANY, "waiting to be sent to all"),
    LIMIT(late_ms, 5, 60000, "ticks that stay this late mean overload"),
    LIVE("limits.include_loopback", SWITCH, limits.include_loopback,
         "limits per address apply to this computer, too"),
    {0},
};
static_assert(COUNT_OF(SETTINGS) <= SETTINGS_MAX, "a file's reader keeps a line for each");

configuration_t configuration_defaults(void)
{
    configuration_t configuration = {
        .port = PRODUCT_PORT,
        .drain_seconds = 240, /* a default battle, with a player's time away */
        .maze_uploads = true,
        .quiz_enabled = true,
        .discoverable = true,
        .http = {.enabled = true, .idle_seconds = 15},
        .replays_mib = 1024,
        .limits = limits_complete((limits_t){0}),
    };
    error_text_t error;
    networks_parse("loopback", &configuration.http.metrics_from, &error);
    return configuration;
}

static size_t shared_start(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length]) {
        length++;
    }
    return length;
}

static const char *key_of(const char *name)
{
    return strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
}

/* The same key in another section, or else the longest start in common. NULL if none is close. */
static const setting_t *closest_to(const char *name)
{
    const setting_t *closest = NULL;
    size_t best = 2;
    for (const setting_t *setting = SETTINGS; setting->name; setting++) {
        size_t score = strcmp(key_of(setting->name), key_of(name)) == 0
                           ? SETTING_NAME_SIZE + shared_start(setting->name, name)
                           : shared_start(key_of(setting->name), key_of(name));
        closest = score > best ? setting : closest;
        best = score > best ? score : best;
    }
    return closest;
}

const setting_t *setting_find(const char *name, error_text_t *error)
{
    char plain[SETTING_NAME_SIZE];
    text_copy(plain, sizeof plain, name);
    for (char *letter = plain; *letter; letter++) {
        *letter = (char)(*letter == '-'                     ? '_'
                         : *letter >= 'A' && *letter <= 'Z' ? *letter + 'a' - 'A'
                                                            : *letter);
    }
    for (const setting_t *setting = SETTINGS; setting->name; setting++) {
        if (strcmp(setting->name, plain) == 0) {
            return setting;
        }
    }
    const setting_t *closest = closest_to(plain);
    if (closest) {
        error_set(error, "there is no setting \"%s\"; is it %s?", plain, closest->name);
    } else {
        error_set(error, "there is no setting \"%s\"; --help lists them", plain);
    }
    return NULL;
}

static bool parse_number(const setting_t *setting, const char *value, int32_t *field,
                         error_text_t *error)
{
    int64_t number = 0;
    if (!text_to_integer(value, setting->low, setting->high, &number)) {
        return FAIL(error, "%s takes a whole number from %d to %d, not \"%s\"", setting->name,
                    setting->low, setting->high, value);
    }
    *field = (int32_t)number;
    return true;
}

static bool parse_switch(const setting_t *setting, const char *value, int32_t *field,
                         error_text_t *error)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    int32_t place = text_find(value, words, COUNT_OF(words));
    *field = place % 2 == 1;
    return place >= 0 || FAIL(error, "%s takes yes or no, not \"%s\"", setting->name, value);
}

static bool parse_text(const setting_t *setting, const char *value, char *field,
                       error_text_t *error)
{
    size_t length = strlen(value);
    if (length >= setting->size) {
        return FAIL(error, "%s can have at most %zu bytes, not %zu", setting->name,
                    setting->size - 1, length);
    }
    if (setting->kind == SETTING_TEXT && text_printable_length(span_of_text(value)) < 0) {
        return FAIL(error, "%s has a control or invisible character, as some emoji do",
                    setting->name);
    }
    memset(field, 0, setting->size);
    memcpy(field, value, length + 1);
    return true;
}

static bool is_address(const char *value)
{
    return !value[strspn(value, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789.-_:[]")];
}

bool setting_parse(const setting_t *setting, const char *value, configuration_t *configuration,
                   error_text_t *error)
{
    void *field = (char *)configuration + setting->offset;
    switch (setting->kind) {
    case SETTING_NUMBER:
        return parse_number(setting, value, field, error);
    case SETTING_SWITCH:
        return parse_switch(setting, value, field, error);
    case SETTING_LOG_FORMAT:
        *(int32_t *)field = text_find(value, LOG_FORMAT_NAMES, LOG_FORMATS);
        return *(int32_t *)field >= 0 ||
               FAIL(error, "%s takes text or json, not \"%s\"", setting->name, value);
    case SETTING_NETWORKS:
        return networks_parse(value, field, error) ||
               FAIL(error, "%s: %s", setting->name, error->text);
    case SETTING_ADDRESS:
        return is_address(value) ? parse_text(setting, value, field, error)
                                 : FAIL(error,
                                        "%s takes host, host:port or [v6]:port, with no https:// "
                                        "or path",
                                        setting->name);
    case SETTING_URL:
        return !value[0] || invitation_is_page(value)
                   ? parse_text(setting, value, field, error)
                   : FAIL(error, "%s takes an address such as https://example.org/pacbattle/",
                          setting->name);
    case SETTING_STANDARD:
        return (standard_parse(value, &(settings_t){0}, error) ||
                FAIL(error, "%s: %s", setting->name, error->text)) &&
               parse_text(setting, value, field, error);
    default:
        return parse_text(setting, value, field, error);
    }
}

static void format_networks(const networks_t *networks, bytes_t *out)
{
    for (int32_t i = 0; i < networks->count; i++) {
        char text[NETWORK_TEXT_SIZE];
        network_format(networks->items[i], text);
        bytes_printf(out, "%s%s", i ? "," : "", text);
    }
}

void setting_format(const setting_t *setting, const configuration_t *configuration, bytes_t *out)
{
    const void *field = (const char *)configuration + setting->offset;
    switch (setting->kind) {
    case SETTING_NUMBER:
        bytes_printf(out, "%d", *(const int32_t *)field);
        break;
    case SETTING_SWITCH:
        bytes_add_text(out, *(const int32_t *)field ? "yes" : "no");
        break;
    case SETTING_LOG_FORMAT:
        bytes_add_text(out, LOG_FORMAT_NAMES[*(const int32_t *)field]);
        break;
    case SETTING_NETWORKS:
        format_networks(field, out);
        break;
    default:
        bytes_add_text(out, field);
    }
}

bool configuration_check(const configuration_t *configuration, error_text_t *error)
{
    if (configuration->key[0] && !configuration->certificate[0]) {
        return FAIL(error, "tls.key needs tls.certificate too");
    }
    return !configuration->identity.password_to_watch || configuration->identity.password[0] ||
           FAIL(error, "server.password_to_watch needs server.password too");
}

void configuration_keep_fixed(configuration_t *fresh, const configuration_t *running,
                              bytes_t *names)
{
    for (const setting_t *setting = SETTINGS; setting->name; setting++) {
        char *field = (char *)fresh + setting->offset;
        const char *old = (const char *)running + setting->offset;
        if (setting->needs_restart && memcmp(field, old, setting->size) != 0) {
            memcpy(field, old, setting->size);
            bytes_printf(names, "%s%s", names->size ? ", " : "", setting->name);
        }
    }
}

void configuration_describe(bytes_t *out)
{
    enum { HELP_COLUMN = 40 };
    configuration_t defaults = configuration_defaults();
    for (const setting_t *setting = SETTINGS; setting->name; setting++) {
        size_t start = out->size;
        bytes_printf(out, "  %s=", setting->name);
        setting_format(setting, &defaults, out);
        bytes_printf(out, "%*s%s%s\n", max_i32(1, HELP_COLUMN - (int32_t)(out->size - start)), "",
                     setting->help, setting->needs_restart ? " *" : "");
    }
}
