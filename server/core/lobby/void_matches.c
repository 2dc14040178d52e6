#include "server/core/lobby/void_matches.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

enum { KEPT_SECONDS = 7 * 24 * 3600, VOIDS_MAX = 20000, KEY_HASH_SIZE = 8 };

static const char *const REASON_TEXTS[VOID_REASONS] = {
    [VOID_NOBODY_RETURNED] = "nobody came back in time",
    [VOID_RULES_CHANGED] = "the match's rules have changed",
    [VOID_MAZE_CHANGED] = "the match's maze has changed",
    [VOID_TOO_LATE] = "was down for too long",
    [VOID_DAMAGED] = "could not take the match up again",
};

typedef struct {
    char match[MATCH_ID_SIZE];
    uint8_t reason;
    uint8_t key_hashes[SEATS_MAX][KEY_HASH_SIZE]; /* zeros for none; this is the stored record */
} void_match_t;

static void_match_t *first_item(const void_matches_t *voids)
{
    return (void_match_t *)voids->items.data;
}

static size_t item_count(const void_matches_t *voids)
{
    return voids->items.size / sizeof(void_match_t);
}

static void hash_key(const char *key, uint8_t bytes[KEY_HASH_SIZE])
{
    uint64_t hash = hash_bytes(0, key, strlen(key));
    for (int32_t i = 0; i < KEY_HASH_SIZE; i++) {
        bytes[i] = (uint8_t)(hash >> (8 * i));
    }
}

static void remember(void_matches_t *voids, stored_rooms_t *file, const void_match_t *item)
{
    if (item_count(voids) == VOIDS_MAX) {
        stored_rooms_delete(file, first_item(voids)->match);
        bytes_drop_front(&voids->items, sizeof *item);
    }
    bytes_add(&voids->items, item, sizeof *item);
}

void void_matches_add(void_matches_t *voids, stored_rooms_t *file, const char *match,
                      const room_t *room, void_reason_t reason)
{
    void_match_t item = {.reason = (uint8_t)reason};
    text_copy(item.match, sizeof item.match, match);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        hash_key(room->seats[seat].key, item.key_hashes[seat]);
    }
    stored_rooms_make_void(file, match, reason,
                           (span_t){(const uint8_t *)item.key_hashes, sizeof item.key_hashes});
    remember(voids, file, &item);
}

void void_matches_restore(void_matches_t *voids, stored_rooms_t *file, const stored_room_t *stored,
                          int64_t age_seconds)
{
    if (age_seconds > KEPT_SECONDS || stored->void_reason <= VOID_NONE ||
        stored->void_reason >= VOID_REASONS) {
        stored_rooms_delete(file, stored->match);
        return;
    }
    void_match_t item = {.reason = (uint8_t)stored->void_reason};
    memcpy(item.match, stored->match, sizeof item.match);
    if (stored->record.size == sizeof item.key_hashes) {
        memcpy(item.key_hashes, stored->record.data, sizeof item.key_hashes);
    }
    remember(voids, file, &item);
}

const char *void_reason_text(void_reason_t reason)
{
    return REASON_TEXTS[reason];
}

static void explain(const void_match_t *item, const char *which, error_text_t *words)
{
    error_set(words, "%s is void, and moves no rating: the server was restarted, and %s", which,
              REASON_TEXTS[item->reason]);
}

bool void_matches_explain(const void_matches_t *voids, const char *match, error_text_t *words)
{
    for (size_t i = 0; match[0] && i < item_count(voids); i++) {
        if (strcmp(first_item(voids)[i].match, match) == 0) {
            explain(&first_item(voids)[i], "the match", words);
            return true;
        }
    }
    return false;
}

void void_matches_tell(void_matches_t *voids, room_member_t *member)
{
    uint8_t hash[KEY_HASH_SIZE];
    hash_key(member->seat_key, hash);
    const void_match_t *latest = NULL;
    for (size_t i = 0; member->seat_key[0] && i < item_count(voids); i++) {
        void_match_t *item = &first_item(voids)[i];
        for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
            if (memcmp(item->key_hashes[seat], hash, sizeof hash) == 0) {
                memset(item->key_hashes[seat], 0, sizeof hash);
                latest = item;
            }
        }
    }
    if (latest) {
        error_text_t words;
        explain(latest, "your last match", &words);
        peer_notify(member->peer, words.text);
    }
}
