#include "protocol/room.h"

#include "protocol/names.h"

#include <string.h>

bool room_name_check(const char *name, error_text_t *error)
{
    static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    size_t length = strlen(name);
    if (length < ROOM_NAME_MIN || length > ROOM_NAME_MAX || strspn(name, allowed) != length) {
        return FAIL(error, "a room's name is %d to %d letters or digits, not \"%s\"", ROOM_NAME_MIN,
                    ROOM_NAME_MAX, name);
    }
    return true;
}

bool player_name_check(const char *name, error_text_t *error)
{
    char normal[NAME_SIZE];
    return name_normalise(name, normal, error);
}
