/* A tournament as the command line asks for it, wherever it is then held. */
#pragma once

#include "client/tool/local_match.h"
#include "client/tool/roster.h"
#include "client/tool/server_args.h"
#include "protocol/tournaments.h"

enum { GAMES_MAX = 100 };

typedef struct {
    server_args_t given; /* its address is NULL for a tournament on this computer */
    address_t address;
    session_options_t options;
    const char *key_file;
    char host_key[HOST_KEY_SIZE];
    tournament_order_t request; /* without its key and maze */
    bool starts_by_hand, detaches;
    bool invites_bots; /* so a bot whose name is reserved is about to get its code */
} hosting_args_t;

typedef struct {
    tournament_plan_t plan; /* of the bots. Its seed is a random one unless settings.has_seed. */
    bot_spec_t bots[ENTRANTS_MAX];
    char ids[ENTRANTS_MAX][STUDENT_ID_SIZE]; /* from the roster, or empty. They are private. */
    bool runs_no_bots;                       /* so the roster only says whose id is which */
    local_setup_t local_setup;               /* without its maze */
    const char *maze, *folder;               /* NULL unless given */
    const char *submissions;                 /* likewise */
    const char *class_list;                  /* the roster that goes with submissions, or NULL */
    bool takes_submissions;                  /* also if that option is still to be read */
    sandbox_t sandbox;
    int32_t jobs;
    int32_t games; /* for each pairing */
    hosting_args_t server;
} tournament_args_t;

/* A fault in the arguments fails them; one in the roster, the submissions or the sandbox sets the
 * error. */
bool tournament_args_read(args_t *args, tournament_args_t *tournament_args, error_text_t *error);

/* Readies the sandbox if any bot needs it. Both functions that read arguments leave that undone,
 * unless there are submissions. */
bool tournament_args_open_sandbox(tournament_args_t *tournament_args, error_text_t *error);
void tournament_args_free(tournament_args_t *tournament_args);

/* What a command about a server's tournaments takes besides the address. All but the first take an
 * id. The three from NEEDS_KEY on are the host's, and the last two take a folder. */
typedef enum {
    NEEDS_NOTHING,
    NEEDS_KEY,
    NEEDS_PLAYER,
    NEEDS_RESULT,
    NEEDS_FOLDER,
    NEEDS_BOTS
} command_needs_t;

static inline bool command_needs_key(command_needs_t needs)
{
    return needs >= NEEDS_KEY && needs <= NEEDS_RESULT;
}

bool tournament_args_read_command(args_t *args, command_needs_t needs,
                                  tournament_args_t *tournament_args, int32_t *id,
                                  error_text_t *error);

bool tournament_args_add_bot(tournament_args_t *tournament_args, const char *name, const char *bot,
                             error_text_t *error);

/* Finds the key that proves the tool to be the server's host: in the file, in the variable, or from
 * a server that runs under this account. It may find none. */
bool tournament_args_find_host_key(tournament_args_t *tournament_args, error_text_t *error);
