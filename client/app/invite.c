#include "client/app/invite.h"

#include "base/product.h"
#include "base/text.h"
#include "platform/local_address.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

#define SEARCH_INTERVAL SECONDS(2)

invite_t invite_begin(const address_t *server)
{
    invite_t invite = {.server = *server};
    address_format(server, invite.game);
    return invite;
}

/* A server tells a client on its own computer what address it listens on. */
static void search(invite_t *invite, const scene_t *scene)
{
    const address_t *server = &invite->server;
    invite->found[0] = 0;
    if (scene->listening[0]) {
        local_address_find(scene->listening, server->port, invite->found);
    } else if (local_address_rank("", server->host) > 0) {
        address_format(server, invite->found);
    }
}

/* Where the game reaches the server. False if it does so only from this computer. */
static bool locate_game(invite_t *invite, const scene_t *scene, const char *page)
{
    char host[INVITATION_SIZE];
    if (scene->public_address[0]) {
        invitation_add_port(scene->public_address, invite->game);
    } else if (page[0] && (scene->listening[0] || !invite->found[0])) {
        invitation_host(page, host);
        snprintf(invite->game, sizeof invite->game, "%.*s:%d", PAGE_URL_SIZE, host,
                 invite->server.port);
    } else if (invite->found[0]) {
        memcpy(invite->game, invite->found, sizeof invite->game);
    } else {
        address_format(&invite->server, invite->game);
        return false;
    }
    return true;
}

void invite_update(invite_t *invite, const scene_t *scene, bool is_trusted, micros_t now)
{
    if (scene->status != SESSION_JOINED) {
        invite->next_search = 0;
        return;
    }
    if (now >= invite->next_search) {
        invite->next_search = now + SEARCH_INTERVAL;
        search(invite, scene);
    }
    char page[INVITATION_SIZE];
    char link[INVITATION_SIZE];
    text_copy(page, sizeof page, invitation_is_page(scene->page) ? scene->page : "");
    bool is_reachable = locate_game(invite, scene, page);
    if (!page[0]) {
        snprintf(page, sizeof page, "%s://%.*s/", is_trusted ? "https" : "http", HOST_SIZE + 8,
                 invite->game);
    }
    const char *room = scene->in_room && !invite->tournament ? scene->room.name : "";
    if (scene->has_no_page) {
        snprintf(link, sizeof link, PRODUCT_SLUG "://%.*s/%s", HOST_SIZE + 8, invite->game, room);
    } else if (invite->tournament) {
        invitation_write_path(page, invite->game, phrase("enter/%d", invite->tournament).text,
                              link);
    } else {
        invitation_write(page, invite->game, room, link);
    }
    invite->state = INVITE_OPEN;
    if (!is_reachable) {
        invite->state = INVITE_UNREACHABLE;
    } else if (scene->has_no_page) {
        invite->state = INVITE_NO_PAGE;
    } else if (scene->has_password && !invitation_is_https(link)) {
        invite->state = INVITE_NEEDS_HTTPS;
    }
    if (strcmp(link, invite->link) != 0) {
        text_copy(invite->link, sizeof invite->link, link);
        qr_code_make(link, &invite->code);
    }
}

phrase_t invite_link_to_type(const invite_t *invite)
{
    bool is_for_browsers = invite->state == INVITE_OPEN;
    return phrase("%.*s", (int)strcspn(invite->link, is_for_browsers ? "?" : ""), invite->link);
}

const char *invite_advice(const invite_t *invite)
{
    static const char *const ADVICE[] = {
        [INVITE_UNREACHABLE] = "Only this computer can reach this address.",
        [INVITE_OPEN] = "Scan to play on any phone.",
        [INVITE_NO_PAGE] = "Friends need the game: this server has no web page.",
        [INVITE_NEEDS_HTTPS] =
            "Friends need the game: a browser gives the password only over HTTPS.",
    };
    return ADVICE[invite->state];
}

void invite_copy(const invite_t *invite, shell_t *shell)
{
    if (SDL_SetClipboardText(invite->link) == 0) {
        shell_toast(shell, COLOUR_INFO, "The link is copied. Paste it to a friend.");
    } else {
        shell_toast(shell, COLOUR_DANGER, phrase("Cannot copy the link: %s", SDL_GetError()).text);
    }
}
