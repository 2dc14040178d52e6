/* A stand-in for the score store, which answers at the rig's next step unless it is told to wait.
 * It builds and verifies the replay of every match that it saves. */
#pragma once

#include "server/core/server.h"

enum {
    CLERK_WAITING_MAX = 32,
    CLERK_NAMES_MAX = 16,
    CLERK_RATING_STEP = 100,
    CLERK_RULINGS_MAX = 32
};

typedef struct {
    name_claim_t claim;
    int32_t rating;
    ladder_t ladder;
} clerk_name_t;

/* Starts zeroed. */
typedef struct {
    bool waits, disk_full;
    int32_t waiting_count;
    store_request_t waiting[CLERK_WAITING_MAX];
    int32_t name_count;
    clerk_name_t names[CLERK_NAMES_MAX];
    int32_t reserved_count;
    name_claim_t reserved[CLERK_NAMES_MAX]; /* by invitations; the code is "CODE-" and the name */
    int32_t saves;
    store_save_t last_save;
    bytes_t last_replay;
    bytes_t tournament; /* it keeps only the first */
    size_t ruling_count;
    ruling_t rulings[CLERK_RULINGS_MAX];
    problem_t fault;
} clerk_t;

bool clerk_take(clerk_t *clerk, const store_request_t *request);
void clerk_answer(clerk_t *clerk, server_t *server, micros_t now);

/* Claims the name if it is free, and there is room for it. */
clerk_name_t *clerk_enrol(clerk_t *clerk, name_claim_t claim, int32_t rating);
