/* The Swiss pairing of stored tournaments of version 1, whose rulings fit no other. It chooses
 * without looking ahead, and then mends what is left over, which can move the bye up the table.
 *
 * There are at most half as many rounds as players, and nobody skips one, so each has yet to meet
 * half of the field. Two who are left over therefore always find a pair that they can split. */
#include "tournament/swiss.h"

#include <assert.h>
#include <stdlib.h>

static void join(swiss_field_t *field, int32_t one, int32_t other)
{
    field->pairs.partners[one] = other;
    field->pairs.partners[other] = one;
}

static void give_bye(swiss_field_t *field)
{
    int32_t bye = field->pairs.count - 1;
    for (int32_t rank = bye - 1; rank >= 0 && field->pairs.partners[bye] == NOBODY; rank--) {
        if (!field->pairs.met[rank][bye]) {
            join(field, rank, bye);
        }
    }
}

/* The one who is nearest in points, and then nearest to the top of the lower half. */
static void find_partner(swiss_field_t *field, int32_t player)
{
    int32_t waiting[ENTRANTS_MAX];
    int32_t count = 0;
    int32_t level = 1;
    for (int32_t rank = player + 1; rank < field->pairs.count; rank++) {
        if (field->pairs.partners[rank] == NOBODY) {
            waiting[count++] = rank;
            level += field->points[rank] == field->points[player];
        }
    }
    int32_t best = NOBODY;
    int32_t best_cost = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        int32_t gap = field->points[player] - field->points[waiting[i]];
        int32_t cost = gap * ENTRANTS_MAX + abs(i + 1 - level / 2);
        if (!field->pairs.met[player][waiting[i]] && cost < best_cost) {
            best = waiting[i];
            best_cost = cost;
        }
    }
    if (best != NOBODY) {
        join(field, player, best);
    }
}

static void split_a_pair(swiss_field_t *field, int32_t one, int32_t other)
{
    int32_t best = NOBODY;
    int32_t best_cost = INT32_MAX;
    for (int32_t rank = 0; rank < field->pairs.count; rank++) {
        int32_t partner = field->pairs.partners[rank];
        int32_t cost = abs(rank - one) + abs(partner - other);
        if (partner != NOBODY && !field->pairs.met[one][rank] &&
            !field->pairs.met[other][partner] && cost < best_cost) {
            best = rank;
            best_cost = cost;
        }
    }
    assert(best != NOBODY);
    join(field, other, field->pairs.partners[best]);
    join(field, one, best);
}

void swiss_pair_version_1(swiss_field_t *field)
{
    if (field->entrants[field->pairs.count - 1] == NOBODY) {
        give_bye(field);
    }
    for (int32_t rank = 0; rank < field->pairs.count; rank++) {
        if (field->pairs.partners[rank] == NOBODY) {
            find_partner(field, rank);
        }
    }
    int32_t left_over = NOBODY;
    for (int32_t rank = 0; rank < field->pairs.count; rank++) {
        if (field->pairs.partners[rank] == NOBODY && left_over == NOBODY) {
            left_over = rank;
        } else if (field->pairs.partners[rank] == NOBODY) {
            split_a_pair(field, left_over, rank);
            left_over = NOBODY;
        }
    }
}
