/* A command line, read from left to right. Options come as `--name value` or `--name=value`.
 *
 *     while (args_next(&args)) {
 *         if (!args_text(&args, "--room", &room) && !args_operand(&args, &address)) {
 *             args_reject(&args);
 *         }
 *     }
 *
 * Each matcher returns whether it took the current word. The first fault sets `failed`. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { EXIT_USAGE = 2 };

typedef struct {
    char **rest; /* ends with NULL, as argv does */
    const char *word;
    bool failed;
    error_text_t error;
} args_t;

bool args_next(args_t *args);
bool args_flag(args_t *args, const char *name);
bool args_text(args_t *args, const char *name, const char **value);
bool args_int64(args_t *args, const char *name, int64_t low, int64_t high, int64_t *value);
bool args_int32(args_t *args, const char *name, int32_t low, int32_t high, int32_t *value);

/* Stores the value's place in the list, which may have NULL gaps. */
bool args_choice(args_t *args, const char *name, const char *const *choices, size_t count,
                 int32_t *value);

/* Takes a word that is not an option, if *value is still NULL. */
bool args_operand(args_t *args, const char **value);
void args_reject(args_t *args);

#define ARGS_FAIL(args, ...) ((args)->failed = true, error_set(&(args)->error, __VA_ARGS__))
