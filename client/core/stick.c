#include "client/core/stick.h"

#include <string.h>

stick_t stick_at_rest(void)
{
    return (stick_t){.dir = DIR_NONE, .since = -STICK_PRESS_TIME};
}

static int32_t find_held(const stick_t *stick, dir_t dir)
{
    for (int32_t i = 0; i < stick->held_count; i++) {
        if (stick->held[i] == dir) {
            return i;
        }
    }
    return -1;
}

static void remove_at(dir_t *list, int32_t *count, int32_t index)
{
    (*count)--;
    memmove(&list[index], &list[index + 1], (size_t)(*count - index) * sizeof *list);
}

void stick_key(stick_t *stick, dir_t dir, bool down, micros_t now)
{
    int32_t place = find_held(stick, dir);
    if (place >= 0) {
        remove_at(stick->held, &stick->held_count, place);
        stick->released = down || dir != stick->dir ? stick->released : now;
    }
    if (down && dir != DIR_NONE) {
        stick->held[stick->held_count++] = dir;
        stick->waiting_count = min_i32(stick->waiting_count + 1, STICK_WAITING_MAX);
        stick->waiting[stick->waiting_count - 1] = dir;
    }
}

dir_t stick_read(stick_t *stick, micros_t now)
{
    if (stick->waiting_count > 0) {
        if (now - stick->since >= STICK_PRESS_TIME) {
            stick->dir = stick->waiting[0];
            stick->since = stick->released = now;
            remove_at(stick->waiting, &stick->waiting_count, 0);
        }
    } else if (find_held(stick, stick->dir) < 0) {
        /* A key that is still down takes over once the tap has had its time. */
        bool other_held = stick->held_count > 0;
        if (now - (other_held ? stick->since : stick->released) >= STICK_KEEP_TIME) {
            stick->dir = other_held ? stick->held[stick->held_count - 1] : DIR_NONE;
        }
    }
    return stick->dir;
}

dir_t stick_read_freely(stick_t *stick, micros_t now)
{
    if (stick->waiting_count > 0) {
        stick->dir = stick->waiting[stick->waiting_count - 1];
        stick->since = now;
        stick->waiting_count = 0;
    }
    dir_t tapped = now - stick->since < STICK_PRESS_TIME ? stick->dir : DIR_NONE;
    int32_t dx = 0, dy = 0;
    for (int32_t i = 0; i <= stick->held_count; i++) { /* of two opposites, the later wins */
        dir_t dir = i < stick->held_count ? stick->held[i] : tapped;
        dx = dir_dx(dir) ? dir_dx(dir) : dx;
        dy = dir_dy(dir) ? dir_dy(dir) : dy;
    }
    return stick_toward(dx, dy);
}
