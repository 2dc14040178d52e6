#include "base/faults.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void faults_add(faults_t *faults, int32_t line, const char *format, ...)
{
    if (faults->count == FAULTS_MAX) {
        return;
    }
    char cause[2 * ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    faults->items = alloc_resize(faults->items, (size_t)faults->count + 1, sizeof(file_fault_t));
    file_fault_t *fault = &faults->items[faults->count++];
    for (; fault > faults->items && fault[-1].line > line; fault--) {
        *fault = fault[-1];
    }
    fault->line = line;
    if (line > 0) {
        error_set(&fault->error, "line %d: %s", line, cause);
    } else {
        error_set(&fault->error, "%s", cause);
    }
}

void faults_summarise(const faults_t *faults, error_text_t *error)
{
    assert(faults->count > 0);
    *error = faults->items[0].error;
    if (faults->count > 1) {
        error_set(error, "%s (and %d more)", error->text, faults->count - 1);
    }
}

void faults_free(faults_t *faults)
{
    free(faults->items);
    *faults = (faults_t){0};
}
