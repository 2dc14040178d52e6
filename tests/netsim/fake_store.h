/* A stand-in for the score store, which answers at the rig's next step unless it is told to wait.
 * It builds and verifies the replay of every match that it saves. */
#pragma once

#include "server/core/server.h"

enum {
    FAKE_STORE_WAITING_MAX = 64,
    FAKE_STORE_NAMES_MAX = 32,
    FAKE_STORE_RATING_STEP = 100,
    FAKE_STORE_TOP_SCORE = 500,
    FAKE_STORE_RULINGS_MAX = 2048
};

typedef struct {
    name_claim_t claim;
    int32_t rating;
    ladder_t ladder;
    int32_t attempted_day;
} fake_store_name_t;

/* Starts zeroed. */
typedef struct {
    bool waits, disk_full;
    int32_t waiting_count;
    store_request_t waiting[FAKE_STORE_WAITING_MAX];
    int32_t name_count;
    fake_store_name_t names[FAKE_STORE_NAMES_MAX];
    int32_t reserved_count;
    name_claim_t
        reserved[FAKE_STORE_NAMES_MAX]; /* by invitations; the code is "CODE-" and the name */
    int32_t briefings;
    int32_t day; /* of the latest daily challenge, and its seed */
    int64_t daily_seed;
    int32_t saves;
    store_save_t last_save;
    store_saved_t last_saved;
    bytes_t last_replay;
    bytes_t tournament; /* it keeps only the first */
    size_t ruling_count;
    ruling_t rulings[FAKE_STORE_RULINGS_MAX];
    error_text_t fault;
} fake_store_t;

bool fake_store_take(fake_store_t *fake_store, const store_request_t *request);
void fake_store_answer(fake_store_t *fake_store, server_t *server, micros_t now);

/* Claims the name if it is free, and there is room for it. */
fake_store_name_t *fake_store_enrol(fake_store_t *fake_store, name_claim_t claim, int32_t rating);
