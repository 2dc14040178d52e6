#include "server/io/log.h"

#include "base/lines.h"
#include "base/text.h"
#include "protocol/json/writer.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { LINE_SIZE = 1024, READER_PATIENCE_MS = 50 };

const char *const LOG_FORMAT_NAMES[LOG_FORMATS] = {"text", "json"};

static log_format_t chosen_format;
static long long lines_lost;

void log_choose_format(log_format_t format)
{
    chosen_format = format;
}

/* The core starts each line about a room with "room NAME: ". */
static json_t *room_of(const char *message)
{
    span_t rest = span_of_text(message);
    const char *name = span_take_prefix(&rest, "room ") ? (const char *)rest.data : NULL;
    return name ? json_stringn(name, strcspn(name, ":")) : NULL;
}

static void write_line(log_level_t level, const char *message)
{
    char stamp[32];
    struct tm parts;
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    if (chosen_format == LOG_AS_JSON) {
        static const char *const levels[] = {"info", "warning", "error"};
        print_json_line(stderr,
                        json_pack("{ss ss so* so}", "time", stamp, "level", levels[level], "room",
                                  room_of(message), "message", text_to_json(message)));
    } else {
        static const char *const marks[] = {"", "warning: ", "error: "};
        fprintf(stderr, "%s %s%s\n", stamp, marks[level], message);
    }
}

/* A full pipe would stop every match, so a reader that has stopped is waited for only once. */
static bool reader_has_room(void)
{
    struct pollfd log = {.fd = STDERR_FILENO, .events = POLLOUT};
    return poll(&log, 1, lines_lost ? 0 : READER_PATIENCE_MS) > 0;
}

void log_write(log_level_t level, const char *format, ...)
{
    char raw[LINE_SIZE];
    char message[LINE_SIZE];
    if (!reader_has_room()) {
        lines_lost++;
        return;
    }
    if (lines_lost) {
        snprintf(message, sizeof message, "%lld lines are lost, since nothing read the log",
                 lines_lost);
        write_line(LEVEL_WARNING, message);
        lines_lost = 0;
    }
    va_list values;
    va_start(values, format);
    vsnprintf(raw, sizeof raw, format, values);
    va_end(values);
    text_copy_printable(message, sizeof message, span_of_text(raw));
    write_line(level, message);
}

void log_info(void *context, const char *line)
{
    (void)context;
    log_write(LEVEL_INFO, "%s", line);
}

void log_warning(void *context, const char *line)
{
    (void)context;
    log_write(LEVEL_WARNING, "%s", line);
}
