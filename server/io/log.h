/* The server's log: one line for each event, on standard error. */
#pragma once

#include "base/bytes.h"

typedef enum { LOG_AS_TEXT, LOG_AS_JSON, LOG_FORMATS } log_format_t;
typedef enum { LEVEL_INFO, LEVEL_WARNING, LEVEL_ERROR } log_level_t;

extern const char *const LOG_FORMAT_NAMES[LOG_FORMATS];

/* For the whole process. */
void log_choose_format(log_format_t format);

/* The line is made printable, so it may quote users' input. */
void log_write(log_level_t level, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For those who take a callback. The context is not used. */
void log_info(void *context, const char *line);
void log_warning(void *context, const char *line);
