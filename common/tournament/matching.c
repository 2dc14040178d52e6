/* Edmonds' blossom algorithm. From a player without a partner it searches for a path to another
 * one, whose steps are in turn a possible pair and a present pair. Swapping the two kinds along the
 * path gives both ends a partner. A circle of odd length, a blossom, can be passed in either
 * direction, so the search treats it as one player: its base. */
#include "tournament/matching.h"

#include <string.h>

typedef struct {
    matching_t *matching;
    int32_t came_from[ENTRANTS_MAX]; /* by a possible pair */
    int32_t bases[ENTRANTS_MAX];
    bool is_outer[ENTRANTS_MAX]; /* a path can go on from this player with a possible pair */
    int32_t queue[ENTRANTS_MAX];
    int32_t queued;
} blossom_search_t;

static void make_outer(blossom_search_t *search, int32_t player)
{
    if (!search->is_outer[player]) {
        search->is_outer[player] = true;
        search->queue[search->queued++] = player;
    }
}

/* The next base on the way back to where the search began, or NOBODY there. */
static int32_t base_above(const blossom_search_t *search, int32_t base)
{
    int32_t partner = search->matching->partners[base];
    return partner == NOBODY ? NOBODY : search->bases[search->came_from[partner]];
}

static int32_t common_base(const blossom_search_t *search, int32_t one, int32_t other)
{
    bool is_above_one[ENTRANTS_MAX] = {0};
    for (int32_t base = search->bases[one]; base != NOBODY; base = base_above(search, base)) {
        is_above_one[base] = true;
    }
    int32_t base = search->bases[other];
    while (!is_above_one[base]) {
        base = base_above(search, base);
    }
    return base;
}

static void shrink_blossom(blossom_search_t *search, int32_t one, int32_t other)
{
    int32_t base = common_base(search, one, other);
    bool is_inside[ENTRANTS_MAX] = {0};
    const int32_t ends[2] = {one, other};
    for (int32_t half = 0; half < 2; half++) {
        int32_t from = ends[1 - half];
        for (int32_t at = ends[half]; search->bases[at] != base; at = search->came_from[from]) {
            search->came_from[at] = from;
            from = search->matching->partners[at];
            is_inside[search->bases[at]] = is_inside[search->bases[from]] = true;
        }
    }
    for (int32_t player = 0; player < search->matching->count; player++) {
        if (is_inside[search->bases[player]]) {
            search->bases[player] = base;
            make_outer(search, player);
        }
    }
}

static void swap_along_path(blossom_search_t *search, int32_t end)
{
    int32_t *partners = search->matching->partners;
    while (end != NOBODY) {
        int32_t from = search->came_from[end];
        int32_t next = partners[from];
        partners[end] = from;
        partners[from] = end;
        end = next;
    }
}

/* Everyone who has a partner still has one afterwards. A failure changes nothing. */
static bool find_partner(matching_t *matching, int32_t start)
{
    blossom_search_t search = {.matching = matching};
    for (int32_t player = 0; player < matching->count; player++) {
        search.came_from[player] = NOBODY;
        search.bases[player] = player;
    }
    make_outer(&search, start);
    for (int32_t head = 0; head < search.queued; head++) {
        int32_t one = search.queue[head];
        for (int32_t other = 0; other < matching->count; other++) {
            if (matching->is_fixed[other] || matching->met[one][other] ||
                search.bases[one] == search.bases[other] || matching->partners[one] == other) {
                continue;
            }
            if (search.is_outer[other]) {
                shrink_blossom(&search, one, other);
            } else if (search.came_from[other] == NOBODY) {
                search.came_from[other] = one;
                if (matching->partners[other] == NOBODY) {
                    swap_along_path(&search, other);
                    return true;
                }
                make_outer(&search, matching->partners[other]);
            }
        }
    }
    return false;
}

bool matching_complete(matching_t *matching)
{
    for (int32_t player = 0; player < matching->count; player++) {
        if (matching->partners[player] == NOBODY && !find_partner(matching, player)) {
            return false;
        }
    }
    return true;
}

bool matching_fix_pair(matching_t *matching, int32_t one, int32_t other)
{
    if (one == other || matching->is_fixed[one] || matching->is_fixed[other] ||
        matching->met[one][other]) {
        return false;
    }
    int32_t *partners = matching->partners;
    int32_t before[ENTRANTS_MAX];
    memcpy(before, partners, sizeof before);
    partners[before[one]] = partners[before[other]] = NOBODY;
    partners[one] = other;
    partners[other] = one;
    matching->is_fixed[one] = matching->is_fixed[other] = true;
    if (matching_complete(matching)) {
        return true;
    }
    memcpy(partners, before, sizeof before);
    matching->is_fixed[one] = matching->is_fixed[other] = false;
    return false;
}
