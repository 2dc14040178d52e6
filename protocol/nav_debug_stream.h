/* The picture of how the ghosts find their way, on the wire: its flow field and its marks, packed
 * together. */
#pragma once

#include "protocol/messages.h"

/* Of a turn that has a world, around one of its heroes. */
void nav_debug_capture(const turn_t *turn, int32_t hero, nav_debug_t *nav_debug);

void nav_debug_write(bytes_t *out, const nav_debug_t *nav_debug);

/* Leaves out marks of kinds that it does not know. False if the message is malformed. */
bool nav_debug_read(nav_debug_t *nav_debug, const nav_debug_message_t *message);
