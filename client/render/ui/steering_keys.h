/* What the picture calls each player's steering keys. The program that knows the keyboard sets
 * them. There is one keyboard, so they are kept once. They start as WASD and the arrows. */
#pragma once

#include "map/geometry.h"

/* What is printed on the four keys, in the order of dir_t. */
void steering_keys_set(int32_t player, const char *const keys[DIRS]);

/* Such as "WASD" or "arrows". On a touch screen, the player's half of it. */
const char *steering_keys_name(int32_t player);

/* The same within a sentence, such as "the arrows". */
const char *steering_keys_in_words(int32_t player);

/* Whether the player steers by touch, and so should read nothing about keys. */
void steering_keys_set_touch(bool is_touch);
bool steering_keys_are_touch(void);
