/* Everything that is wrong with a file, so that its owner can mend it in one go. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { FAULTS_MAX = 1000 };

typedef struct {
    int32_t line;       /* from 1, or 0 for the file as a whole */
    error_text_t error; /* starts with "line N: " if there is a line */
} file_fault_t;

/* Starts zeroed, and stays in the order of the lines. It takes no more than FAULTS_MAX. */
typedef struct {
    int32_t count;
    file_fault_t *items;
} faults_t;

void faults_add(faults_t *faults, int32_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* For a place that has room for one message: the first fault, and how many follow it. There must be
 * at least one. */
void faults_summarise(const faults_t *faults, error_text_t *error);

void faults_free(faults_t *faults);
