/* What the tests of a server's tournaments all need. Each works on tournament 1. */
#pragma once

#include "tests/netsim/habits.h"

#define KEY "the key in the data folder"
#define LOCAL_KEY "the key for this run"

enum { GRACE_SECONDS = 20 };

extern const char *const NAMES[5];
extern tournament_answer_t invitations; /* to the latest order that had any, by NAMES */
extern bans_t bans;

/* Its first client is the host, who has no name. */
rig_t *rig_with_host(void);
rig_t *rig_with_host_from(rig_t *(*create_rig)(uint64_t seed, const server_config_t *config));
client_t *host_of(rig_t *rig);

/* An `on_scene` for a client that plays several matches. */
void forget_dots(client_t *client);

client_t *arrive(rig_t *rig, session_options_t options);
session_options_t in_lobby(const char *name, int32_t pilot);

/* These give the server's error, or "" for none. */
const char *answer_to(client_t *client);
const char *give_order(client_t *client, tournament_order_t order, const char *key);
const char *enter(client_t *client, bool enters);

/* An order for short matches, with the first of NAMES invited. */
tournament_order_t wish(format_t format, int32_t invited);
void create(rig_t *rig, tournament_order_t order);

/* Runs for a second, until the host has a fresh first page. */
const tournament_page_t *table(rig_t *rig);
const tournament_page_t *run_until_decided(rig_t *rig, int32_t matches);
void run_until_playing(client_t *client);

void expect_words(const char *text, const char *words);
