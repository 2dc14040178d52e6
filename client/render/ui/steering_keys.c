#include "client/render/ui/steering_keys.h"

#include "base/text.h"
#include "protocol/room.h"

#include <stdio.h>
#include <string.h>

enum { KEYS_NAME_SIZE = 128 };

static char names[LOCAL_PLAYERS_MAX][KEYS_NAME_SIZE] = {"WASD", "arrows"};
static bool touch;

void steering_keys_set(int32_t player, const char *const keys[DIRS])
{
    const char *gap = "";
    for (int32_t dir = 0; dir < DIRS; dir++) {
        gap = text_printable_length(span_of_text(keys[dir])) == 1 ? gap : "/";
    }
    char joined[KEYS_NAME_SIZE];
    snprintf(joined, sizeof joined, "%s%s%s%s%s%s%s", keys[0], gap, keys[1], gap, keys[2], gap,
             keys[3]);
    text_copy(names[player], sizeof joined, strcmp(joined, "↑←↓→") == 0 ? "arrows" : joined);
}

const char *steering_keys_name(int32_t player)
{
    return !touch ? names[player] : player == 0 ? "left" : "right";
}

const char *steering_keys_in_words(int32_t player)
{
    return strcmp(names[player], "arrows") == 0 ? "the arrows" : names[player];
}

void steering_keys_set_touch(bool is_touch)
{
    touch = is_touch;
}

bool steering_keys_are_touch(void)
{
    return touch;
}
