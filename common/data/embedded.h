/* Files that embed.c has built into the program. */
#pragma once

#include "base/bytes.h"

typedef struct {
    const char *name; /* without folder or extension */
    span_t content;
} embedded_file_t;

typedef struct {
    const embedded_file_t *files;
    int32_t count;
} embedded_t;

extern const embedded_t EMBEDDED_QUESTIONS;
