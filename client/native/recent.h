/* The servers that the player has visited lately. */
#pragma once

#include "client/core/address.h"

enum { RECENT_MAX = 12 };

typedef struct {
    int32_t count;
    address_t servers[RECENT_MAX]; /* the latest first, without rooms */
} recent_t;

/* The list is empty on failure. */
bool recent_load(recent_t *recent, error_text_t *error);

/* Call it once a server has let the player in. The choice of transport is not kept. */
bool recent_add(const address_t *address, error_text_t *error);
bool recent_remove(const address_t *address, error_text_t *error);
