/* Every running match ticks once in 100 ms. The wheel divides that time into a few slots and
 * spreads the matches over them, so that the work is even and the server wakes only once for each
 * slot. */
#pragma once

#include "base/list.h"
#include "base/numbers.h"

enum { TICK_WHEEL_SLOTS = 10 };

typedef struct {
    list_t entries;
    int32_t count;
    micros_t due;
} tick_wheel_slot_t;

typedef struct {
    tick_wheel_slot_t slots[TICK_WHEEL_SLOTS];
} tick_wheel_t;

typedef struct {
    list_t node;
    tick_wheel_slot_t *slot;
} tick_wheel_entry_t;

typedef void tick_wheel_tick_t(tick_wheel_entry_t *entry, micros_t due, micros_t now);

/* The wheel starts zeroed. */
void tick_wheel_init(tick_wheel_t *wheel);

/* Takes the emptiest slot, and returns the time of the entry's first tick. */
micros_t tick_wheel_add(tick_wheel_t *wheel, tick_wheel_entry_t *entry, micros_t now);

/* The entry must be on the wheel. */
void tick_wheel_remove(tick_wheel_entry_t *entry);

micros_t tick_wheel_deadline(const tick_wheel_t *wheel);

/* Ticks each entry whose slot is due, once, even if several ticks were missed. `due` is then the
 * time of the latest. An entry may remove itself. */
void tick_wheel_turn(tick_wheel_t *wheel, micros_t now, tick_wheel_tick_t *tick);

/* The entry that ticks after this one in the same slot, or NULL. */
tick_wheel_entry_t *tick_wheel_next(const tick_wheel_entry_t *entry);
