#include "server/http/exchange.h"

#include "base/text.h"

#include <assert.h>
#include <inttypes.h>

bool exchange_read_text(exchange_t *exchange, const char *parameter, char *value, size_t size)
{
    error_text_t error;
    bool read = request_parameter(exchange->request, parameter, value, size, &error);
    if (!read) {
        response_fail(&exchange->response, 400, "%s", error.text);
    }
    return read;
}

bool exchange_read_number(exchange_t *exchange, const number_parameter_t *parameter,
                          int64_t *number)
{
    char text[SCORES_CURSOR_SIZE];
    assert(parameter->size <= sizeof text);
    *number = 0;
    if (!exchange_read_text(exchange, parameter->name, text, parameter->size)) {
        return false;
    }
    if (text[0] && !text_to_integer(text, 1, parameter->most, number)) {
        response_fail(&exchange->response, 400, "\"%s\" is not %s", text, parameter->meaning);
        return false;
    }
    return true;
}

bool exchange_read_cursor(exchange_t *exchange, int64_t *cursor)
{
    static const number_parameter_t CURSOR = {"cursor", "the cursor of a page", INT64_MAX,
                                              SCORES_CURSOR_SIZE};
    return exchange_read_number(exchange, &CURSOR, cursor);
}

void exchange_answer_page(exchange_t *exchange, json_t *page, int64_t next)
{
    json_object_set_new(page, "next", next > 0 ? json_sprintf("%" PRId64, next) : json_null());
    response_set_json(&exchange->response, page);
}
