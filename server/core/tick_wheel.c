#include "server/core/tick_wheel.h"

void tick_wheel_init(tick_wheel_t *wheel)
{
    for (int32_t i = 0; i < TICK_WHEEL_SLOTS; i++) {
        list_init(&wheel->slots[i].entries);
    }
}

micros_t tick_wheel_add(tick_wheel_t *wheel, tick_wheel_entry_t *entry, micros_t now)
{
    int32_t emptiest = 0;
    for (int32_t i = 1; i < TICK_WHEEL_SLOTS; i++) {
        emptiest = wheel->slots[i].count < wheel->slots[emptiest].count ? i : emptiest;
    }
    tick_wheel_slot_t *slot = &wheel->slots[emptiest];
    if (slot->count++ == 0) {
        slot->due = now - now % TICK_MICROS + emptiest * (TICK_MICROS / TICK_WHEEL_SLOTS);
        slot->due += slot->due <= now ? TICK_MICROS : 0;
    }
    list_append(&slot->entries, &entry->node);
    entry->slot = slot;
    return slot->due;
}

void tick_wheel_remove(tick_wheel_entry_t *entry)
{
    entry->slot->count--;
    list_remove(&entry->node);
}

micros_t tick_wheel_deadline(const tick_wheel_t *wheel)
{
    micros_t deadline = NEVER;
    for (int32_t i = 0; i < TICK_WHEEL_SLOTS; i++) {
        deadline = min_i64(deadline, wheel->slots[i].count ? wheel->slots[i].due : NEVER);
    }
    return deadline;
}

void tick_wheel_turn(tick_wheel_t *wheel, micros_t now, tick_wheel_tick_t *tick)
{
    for (tick_wheel_slot_t *slot = wheel->slots; slot < wheel->slots + TICK_WHEEL_SLOTS; slot++) {
        if (slot->count > 0 && slot->due <= now) {
            micros_t due = now - (now - slot->due) % TICK_MICROS;
            slot->due = due + TICK_MICROS;
            LIST_EACH (node, &slot->entries) {
                tick(LIST_ITEM(node, tick_wheel_entry_t, node), due, now);
            }
        }
    }
}

tick_wheel_entry_t *tick_wheel_next(const tick_wheel_entry_t *entry)
{
    list_t *next = entry->node.next;
    return next == &entry->slot->entries ? NULL : LIST_ITEM(next, tick_wheel_entry_t, node);
}
