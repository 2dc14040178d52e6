/* How the structs of scores.h travel. */
#pragma once

#include "protocol/codec.h"

extern const record_t SCORES_QUERY_RECORD; /* scores_query_t */
extern const record_t SCORES_PAGE_RECORD;  /* scores_page_t */
