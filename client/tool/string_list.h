/* A growing list of texts, such as a command's words or a folder's names. */
#pragma once

#include "base/bytes.h"

#include <stdbool.h>

/* Starts zeroed. Once it has an item, a NULL follows the last, as in argv. */
typedef struct {
    size_t count;
    char **items;
} string_list_t;

void string_list_printf(string_list_t *list, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Copies the texts up to a NULL. */
void string_list_add_all(string_list_t *list, const char *const *texts);
#define STRING_LIST_ADD(list, ...) string_list_add_all(list, (const char *[]){__VA_ARGS__, NULL})

/* By bytes, so the same in every locale. */
void string_list_sort(string_list_t *list);
bool string_list_has(const string_list_t *list, const char *text);
void string_list_free(string_list_t *list);

/* Appends the text as one word of a shell command. */
void shell_add_quoted(bytes_t *command, const char *text);
