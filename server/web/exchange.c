#include "server/web/exchange.h"

#include "base/text.h"

#include <inttypes.h>

bool exchange_read_text(exchange_t *exchange, const char *parameter, char *value, size_t size)
{
    problem_t problem;
    bool read = request_parameter(exchange->request, parameter, value, size, &problem);
    if (!read) {
        response_fail(&exchange->response, 400, "%s", problem.text);
    }
    return read;
}

bool exchange_read_cursor(exchange_t *exchange, int64_t *cursor)
{
    char text[SCORES_CURSOR_SIZE];
    *cursor = 0;
    if (!exchange_read_text(exchange, "cursor", text, sizeof text)) {
        return false;
    }
    if (text[0] && !text_to_integer(text, 1, INT64_MAX, cursor)) {
        response_fail(&exchange->response, 400, "\"%s\" is not the cursor of a page", text);
        return false;
    }
    return true;
}

void exchange_end_page(exchange_t *exchange, int64_t next)
{
    if (next > 0) {
        bytes_printf(&exchange->response.body, "],\"next\":\"%" PRId64 "\"}\n", next);
    } else {
        bytes_add_text(&exchange->response.body, "],\"next\":null}\n");
    }
}
