#include "server/core/bans.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

bool ban_of_name(const char *typed, ban_t *ban, error_text_t *error)
{
    *ban = (ban_t){0};
    if (!name_normalise(typed, ban->name, error)) {
        return false;
    }
    name_key(ban->name, ban->key);
    return true;
}

static ban_t *find(const bans_t *bans, const ban_t *wanted)
{
    for (int32_t i = 0; i < bans->count; i++) {
        ban_t *ban = &bans->items[i];
        if (strcmp(ban->key, wanted->key) == 0 && network_equal(ban->network, wanted->network)) {
            return ban;
        }
    }
    return NULL;
}

bool bans_add(bans_t *bans, const ban_t *ban, error_text_t *error)
{
    if (find(bans, ban)) {
        return true;
    }
    if (bans->count == BANS_MAX) {
        return FAIL(error, "there can be at most %d bans", BANS_MAX);
    }
    if (!bans->items) {
        bans->items = alloc_zeroed(BANS_MAX, sizeof *bans->items);
    }
    bans->items[bans->count++] = *ban;
    return true;
}

bool bans_remove(bans_t *bans, const ban_t *ban)
{
    ban_t *found = find(bans, ban);
    if (found) {
        bans->count--;
        memmove(found, found + 1, (size_t)(bans->items + bans->count - found) * sizeof *found);
    }
    return found;
}

void bans_free(bans_t *bans)
{
    free(bans->items);
    *bans = (bans_t){0};
}

bool bans_cover_name(const bans_t *bans, const char *name)
{
    if (!bans || bans->count == 0) {
        return false;
    }
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    for (int32_t i = 0; i < bans->count; i++) {
        if (bans->items[i].name[0] && strcmp(bans->items[i].key, key) == 0) {
            return true;
        }
    }
    return false;
}

bool bans_cover_ip(const bans_t *bans, ip_address_t ip)
{
    for (int32_t i = 0; bans && i < bans->count; i++) {
        if (!bans->items[i].name[0] && network_contains(bans->items[i].network, ip)) {
            return true;
        }
    }
    return false;
}
