#include "map/maze_warnings.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void maze_warn(maze_warnings_t *warnings, const char *format, ...)
{
    if (warnings && warnings->count < MAZE_WARNINGS_MAX) {
        char raw[ERROR_TEXT_SIZE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(raw, sizeof raw, format, arguments);
        va_end(arguments);
        text_copy(warnings->texts[warnings->count++], ERROR_TEXT_SIZE, raw);
    }
}
