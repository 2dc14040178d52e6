/* Turns one player's key presses into the arcade's joystick. The rules read the stick only at the
 * moment of a step and remember nothing, so this keeps an early turn or a quick tap until it can
 * act. */
#pragma once

#include "base/numbers.h"
#include "map/geometry.h"

#define STICK_KEEP_TIME MILLISECONDS(250)

/* Each press gets this long, however soon the next follows: time for a step even after a dot. */
#define STICK_PRESS_TIME MILLISECONDS(50)

enum { STICK_WAITING_MAX = 4 };

typedef struct {
    dir_t dir;
    micros_t since;
    micros_t released;
    int32_t held_count;
    dir_t held[DIRS]; /* oldest first */
    int32_t waiting_count;
    dir_t waiting[STICK_WAITING_MAX];
} stick_t;

stick_t stick_at_rest(void);
void stick_key(stick_t *stick, dir_t dir, bool down, micros_t now);
dir_t stick_read(stick_t *stick, micros_t now);

/* On open ground nothing is kept but a quick tap, and two keys make a diagonal. */
dir_t stick_read_freely(stick_t *stick, micros_t now);
