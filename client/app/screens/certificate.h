/* The warning that a server shows another certificate than it did before. */
#pragma once

#include "client/native/security.h"

typedef struct app app_t;

typedef struct {
    security_t security;
    int32_t focus;
    bool confirming;
} certificate_t;

/* Hangs up. The visit is dialled again if the player accepts the certificate. */
void certificate_open(app_t *app);
