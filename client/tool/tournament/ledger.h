/* A tournament, with the reasons for its forfeits, and the folder that keeps it if there is one.
 *
 * The folder's journal is a line of JSON for the order, and one for each match, which is added only
 * once its replay is there. So a run that is killed loses only the matches under way. */
#pragma once

#include "client/tool/tournament/order.h"

typedef struct {
    tournament_t *tournament;
    char *(*reasons)[2]; /* by fixture and side */
    const char *folder;
    int journal;
} ledger_t;

/* Takes up the folder's tournament if it is the one ordered, and its seed if the order has none.
 * A folder that holds another is refused unchanged. Close the ledger after a failure too. */
bool ledger_open(ledger_t *ledger, const order_t *order, problem_t *problem);
void ledger_close(ledger_t *ledger);

/* The replay may be empty, and each reason NULL. */
bool ledger_add(ledger_t *ledger, const ruling_t *ruling, const char *const reasons[2],
                span_t replay, problem_t *problem);

/* Appends the tables as JSON, and writes them to the folder as JSON and CSV. */
bool ledger_export(const ledger_t *ledger, bytes_t *json, problem_t *problem);
