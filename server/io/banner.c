#include "server/io/banner.h"

#include "platform/local_address.h"
#include "platform/qr_code.h"
#include "protocol/invitation.h"
#include "server/io/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Colours 16 and 231 are black and white in every theme, which the first sixteen are not. */
#define BLACK_ON_WHITE "\033[38;5;16;48;5;231m"
#define USUAL_COLOURS "\033[0m"

/* A character is about twice as high as it is wide, so each holds two modules. */
static void print_qr_code(const char *link)
{
    static const char *const BLOCKS[2][2] = {{" ", "▄"}, {"▀", "█"}};
    qr_code_t code;
    qr_code_make(link, &code);
    for (int32_t row = 0; row < code.side; row += 2) {
        fputs("  " BLACK_ON_WHITE, stdout);
        for (int32_t column = 0; column < code.side; column++) {
            bool is_lower_dark = row + 1 < code.side && code.is_dark[row + 1][column];
            fputs(BLOCKS[code.is_dark[row][column]][is_lower_dark], stdout);
        }
        puts(USUAL_COLOURS);
    }
}

/* False if only this computer can reach the server. */
static bool write_link(const server_config_t *config, int32_t port, char link[INVITATION_SIZE])
{
    char page[PAGE_URL_SIZE];
    char game[INVITATION_SIZE];
    config_locate_page(config, page);
    if (config->identity.public_address[0]) {
        snprintf(game, sizeof game, "%s", config->identity.public_address);
    } else if (page[0]) {
        invitation_host(page, game);
        snprintf(game + strlen(game), sizeof game - strlen(game), ":%d", port);
    } else if (local_address_find(config->listening, port, game)) {
        snprintf(page, sizeof page, "http://%.*s/", LOCAL_ADDRESS_SIZE, game);
    } else {
        return false;
    }
    invitation_write(page, game, "", link);
    return true;
}

static void print_invitation(const service_t *service)
{
    const server_config_t *config = server_config(service->server);
    const char *listening = config->listening;
    char link[INVITATION_SIZE];
    int32_t port = listener_port(service->listener);
    if (!write_link(config, port, link)) {
        printf("\nOnly this computer can reach the server. Play at http://%s:%d/play\n\n",
               strcmp(listening, "::1") == 0        ? "[::1]"
               : strncmp(listening, "127.", 4) == 0 ? listening
                                                    : "localhost",
               port);
        return;
    }
    const char *terminal = getenv("TERM");
    if (!terminal || strcmp(terminal, "dumb") != 0) {
        putchar('\n');
        print_qr_code(link);
    }
    printf("\nPlay in a browser, on any phone or laptop: %s\n\n", link);
}

/* A host who trusts a proxy without naming its address may well have HTTPS there. */
static bool may_have_https(const server_config_t *config)
{
    const http_policy_t *http = &config->http;
    return http->public_url[0] ? invitation_is_https(http->public_url)
                               : config->has_hosts_certificate || http->trusted_proxies.count > 0;
}

void banner_show(const service_t *service)
{
    const server_config_t *config = server_config(service->server);
    if (!config->http.enabled) {
        return;
    }
    if (isatty(STDOUT_FILENO) && service->configuration.log_format != LOG_AS_JSON) {
        print_invitation(service);
        fflush(stdout);
    }
    if (config->identity.password[0] && !may_have_https(config)) {
        log_write(LEVEL_WARNING, "browsers on other computers cannot give the password, because "
                                 "that needs HTTPS: see \"Add HTTPS\" in the hosting guide");
    }
}
