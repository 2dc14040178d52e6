/* The names and networks that a host keeps out. */
#pragma once

#include "base/bytes.h"
#include "protocol/names.h"
#include "server/core/ip_address.h"

enum { BANS_MAX = 1000 };

/* A name in any spelling, or, if that is empty, a network. */
typedef struct {
    char name[NAME_SIZE];
    char key[NAME_KEY_SIZE];
    network_t network;
} ban_t;

/* Starts zeroed. */
typedef struct {
    int32_t count;
    ban_t *items;
} bans_t;

bool ban_of_name(const char *typed, ban_t *ban, error_text_t *error);

/* Adding one that is there changes nothing. */
bool bans_add(bans_t *bans, const ban_t *ban, error_text_t *error);

/* False if it is not there. */
bool bans_remove(bans_t *bans, const ban_t *ban);
void bans_free(bans_t *bans);

/* These take NULL for no bans. */
bool bans_cover_name(const bans_t *bans, const char *name);
bool bans_cover_ip(const bans_t *bans, ip_address_t ip);
