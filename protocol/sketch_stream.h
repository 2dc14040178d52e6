/* A sketch on the wire: its flow field and its marks, packed together. */
#pragma once

#include "protocol/messages.h"

/* Of a turn that has a world, around one of its heroes. */
void sketch_capture(const turn_t *turn, int32_t hero, sketch_t *sketch);

void sketch_write(bytes_t *out, const sketch_t *sketch);

/* Leaves out marks of kinds that it does not know. False if the message is malformed. */
bool sketch_read(sketch_t *sketch, const sketch_message_t *message);
