#include "client/tool/string_list.h"

#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void string_list_printf(string_list_t *list, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = alloc_zeroed(size, 1);
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    list->items = alloc_resize(list->items, list->count + 2, sizeof *list->items);
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

void string_list_add_all(string_list_t *list, const char *const *texts)
{
    for (; texts && *texts; texts++) {
        string_list_printf(list, "%s", *texts);
    }
}

static int by_bytes(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

void string_list_sort(string_list_t *list)
{
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof *list->items, by_bytes);
    }
}

bool string_list_has(const string_list_t *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}

void string_list_free(string_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (string_list_t){0};
}

void shell_add_quoted(bytes_t *command, const char *text)
{
    bytes_add_byte(command, '\'');
    for (; *text; text++) {
        bytes_add(command, *text == '\'' ? "'\\''" : text, *text == '\'' ? 4 : 1);
    }
    bytes_add_byte(command, '\'');
}
