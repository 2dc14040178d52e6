/* A tournament, with the reasons for its forfeits, and the folder that keeps it if there is one.
 *
 * The folder's journal is a line of JSON that describes the tournament, and one for each match,
 * which is added only once its replay is there. So a run that is killed loses only the matches
 * under way. */
#pragma once

#include "client/tool/tournament/series.h"

typedef struct {
    tournament_t *tournament;
    char *(*reasons)[2]; /* by fixture and side */
    const char *folder;
    int journal;
    json_t *games; /* by fixture, as series_to_json() gives them. NULL if a pairing has one game. */
} journal_t;

/* Whether the folder holds a tournament under the `battle` rules, which were once the default. A
 * command that names no rules goes on with it under those. */
bool journal_is_of_plain_battles(const char *folder);

/* Resumes the folder's tournament if it matches the arguments, with its seed if they give none.
 * A folder that holds another is refused unchanged. Close the journal after a failure too. */
bool journal_open(journal_t *journal, const tournament_args_t *tournament_args,
                  error_text_t *error);
void journal_close(journal_t *journal);

bool journal_add(journal_t *journal, const series_t *series, error_text_t *error);

/* Appends the tables as JSON, and writes them to the folder as JSON and CSV. They get the ids
 * that the arguments have. */
bool journal_export(const journal_t *journal, const tournament_args_t *tournament_args,
                    bytes_t *json, error_text_t *error);
