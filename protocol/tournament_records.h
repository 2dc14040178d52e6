/* How the structs of tournaments.h travel. */
#pragma once

#include "protocol/codec.h"

extern const record_t SETTINGS_RECORD;         /* settings_t */
extern const record_t TOURNAMENT_TERMS_RECORD; /* tournament_terms_t, and so on */
extern const record_t ASK_TOURNAMENTS_RECORD;
extern const record_t TOURNAMENT_LIST_RECORD;
extern const record_t TOURNAMENT_QUERY_RECORD;
extern const record_t TOURNAMENT_PAGE_RECORD;
extern const record_t TOURNAMENT_ENTRY_RECORD;
extern const record_t TOURNAMENT_ORDER_RECORD;
extern const record_t TOURNAMENT_ANSWER_RECORD;
extern const record_t TOURNAMENT_CALL_RECORD;
