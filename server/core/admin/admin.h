/* What the host does to a running server: reload its settings, list and kick people, close rooms,
 * change names, and drain it before it stops. server_admin() gives the handle. */
#pragma once

#include "server/core/lobby/lobby.h"
#include "server/core/tournament/hosted.h"

typedef struct admin {
    server_config_t *config;
    maze_catalog_t *catalog;
    net_t *net;
    lobby_t *lobby;
    hosted_tournaments_t *tournaments;
} admin_t;

/* Takes what a host may change: the limits, identity, HTTP settings, mazes and quiz. Rooms keep
 * the mazes that they have, and nobody is put out. The old quiz may be freed afterwards. */
void admin_reconfigure(admin_t *admin, const server_config_t *config);

typedef struct {
    const char *room;  /* empty outside one */
    const char *role;  /* player, watcher, lobby or web */
    const char *state; /* the room's: waiting, playing or finished; empty outside one */
    int32_t people_count;
    const person_t *people;
    ip_address_t ip;
    micros_t connected_for;
} connection_facts_t;

typedef void connection_visitor_fn(void *context, const connection_facts_t *facts);

void admin_list(admin_t *admin, connection_visitor_fn *visit, void *context, micros_t now);

/* Puts out everyone whom that ban would cover, with these words, and returns how many connections
 * that was. A player forfeits. */
int32_t admin_kick(admin_t *admin, const ban_t *whom, const char *words, micros_t now);

/* Those with that name who have dropped cannot come back by the keys of their seats. */
void admin_revoke_seats(admin_t *admin, const ban_t *whom);

/* The room whose running match has this name in a seat, or NULL. */
const char *admin_find_match_with(admin_t *admin, const char *name);

/* Puts everyone out of it. A match that is running there has no result. */
bool admin_close_room(admin_t *admin, const char *name, micros_t now, error_text_t *error);

/* Frees, renames or erases a name, everywhere that the server has it. The names must be normalised.
 * False if it is refused at once. Otherwise the answer comes when all of it is on disk, or has
 * failed. */
bool name_admin_start(admin_t *admin, const store_amend_t *wanted, store_answer_fn *answer,
                      void *asker, micros_t now, error_text_t *error);

/* For the store, after the bans or the mazes have changed. */
store_screen_t admin_screen(admin_t *admin);

/* Returns how many connections were told. */
int32_t admin_announce(admin_t *admin, const char *text);

/* From now on no match starts. Tells everyone how long the running ones have. */
void admin_drain(admin_t *admin, int32_t seconds);
