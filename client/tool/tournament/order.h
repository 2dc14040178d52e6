/* A tournament as the command line asks for it, wherever it is then held. */
#pragma once

#include "client/tool/bout.h"
#include "client/tool/place.h"
#include "protocol/tournaments.h"

typedef struct {
    place_t place; /* its address is NULL for a tournament on this computer */
    address_t address;
    session_options_t options;
    const char *key_file;
    char host_key[HOST_KEY_SIZE];
    tournament_order_t wish; /* without its key and maze */
    bool starts_by_hand, detaches;
    bool invites_bots; /* so a bot whose name is reserved is about to get its code */
} server_order_t;

typedef struct {
    tournament_plan_t plan; /* of the bots. Its seed is a random one unless settings.has_seed. */
    contender_t bots[ENTRANTS_MAX];
    venue_t venue;             /* without its maze */
    const char *maze, *folder; /* NULL unless given */
    int32_t jobs;
    server_order_t server;
} order_t;

/* A fault in the arguments fails them; one in the roster's file sets the problem. */
bool order_read(args_t *args, order_t *order, problem_t *problem);
void order_free(order_t *order);

/* What a command about a server's tournaments takes besides the address. All but the first take an
 * id, and the last takes a folder too. */
typedef enum { NEEDS_NOTHING, NEEDS_KEY, NEEDS_FOLDER, NEEDS_BOTS } order_needs_t;

bool order_read_errand(args_t *args, order_needs_t needs, order_t *order, int32_t *id,
                       problem_t *problem);

bool order_add_bot(order_t *order, const char *name, const char *bot, problem_t *problem);

/* In host_proof.c: from the file, the variable or a server of this account. It may find none. */
bool order_find_host_key(order_t *order, problem_t *problem);
