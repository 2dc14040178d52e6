/* The page's files, as client/web/pack.py builds them into the program. */
#pragma once

#include "base/bytes.h"

typedef struct {
    const char *name;
    span_t plain;
    span_t gzipped;
} page_file_t;

typedef struct {
    const char *edition; /* a hash of all the files */
    const page_file_t *files;
    size_t count;
} embedded_page_t;

extern const embedded_page_t EMBEDDED_PAGE;
