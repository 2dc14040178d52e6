/* Keeps many matches going on a server, and measures how it keeps time. */
#pragma once

#include "client/core/address.h"
#include "client/tool/load/load_client.h"

typedef struct {
    address_t address;
    join_t join; /* the settings and the password that all use */
    int32_t matches, watchers;
    int32_t seconds; /* from when all are in place */
    int32_t churn;   /* matches a second whose people go, and make way for new ones */
} load_plan_t;

typedef struct {
    int32_t matches;  /* that ran */
    int32_t dropped;  /* connections that ended unasked, or were refused */
    int64_t finished; /* matches played to their result */
    int64_t bytes_in;
    micros_t measured;
    lateness_t players, watchers;
    error_text_t first_drop;
} load_report_t;

/* The report starts zeroed. Ends early, and in good order, on SIGINT or SIGTERM. */
void load_run(const load_plan_t *plan, load_report_t *report);
