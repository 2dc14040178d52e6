#include "match/result.h"

#include "base/text.h"
#include "match/settings.h"

#include <stddef.h>

static const char *const ENDING_NAMES[ENDINGS] = {"points", "deaths", "draw", "forfeit",
                                                  "together"};

static void add_name(bytes_t *out, const result_t *result, int32_t seat)
{
    if (seat >= 0 && seat < result->seats) {
        text_add_json(out, result->standings[seat].name);
    } else {
        bytes_add_text(out, "null");
    }
}

void result_add_json(bytes_t *out, const result_t *result)
{
    bytes_add_text(out, "{\"match\":");
    text_add_json(out, result->match);
    bytes_printf(out, ",\"mode\":\"%s\",\"players\":[", MODE_NAMES[result->mode]);
    for (int32_t seat = 0; seat < result->seats; seat++) {
        bytes_add_text(out, seat ? "," : "");
        add_name(out, result, seat);
    }
    bytes_add_text(out, "],\"scores\":[");
    for (int32_t seat = 0; seat < result->seats; seat++) {
        bytes_printf(out, "%s%d", seat ? "," : "", result->standings[seat].score);
    }
    bytes_add_text(out, "],\"deaths\":[");
    for (int32_t seat = 0; seat < result->seats; seat++) {
        bytes_printf(out, "%s%d", seat ? "," : "", result->standings[seat].deaths);
    }
    bytes_add_text(out, "],\"winner\":");
    add_name(out, result, result->winner);
    bytes_printf(out, ",\"ending\":\"%s\",\"level\":%d", ENDING_NAMES[result->ending],
                 result->level);
    bytes_add_text(out, result->abandoned ? ",\"abandoned\":true" : "");
    for (int32_t seat = 0; seat < result->seats && result->rated; seat++) {
        int32_t rating = result->standings[seat].rating; /* 0 for an erased or a banned name */
        bytes_add_text(out, seat ? "," : ",\"ratings\":[");
        if (rating) {
            bytes_printf(out, "%d", rating);
        } else {
            bytes_add_text(out, "null");
        }
    }
    bytes_add_text(out, result->rated ? "]}" : "}");
}
