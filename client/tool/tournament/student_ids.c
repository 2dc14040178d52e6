#include "client/tool/tournament/student_ids.h"

#include "base/lines.h"
#include "base/text.h"
#include "protocol/json/writer.h"
#include "protocol/names.h"

#include <assert.h>

static bool has_ids(const tournament_args_t *tournament_args)
{
    for (int32_t entrant = 0; entrant < tournament_args->plan.entrants; entrant++) {
        if (tournament_args->ids[entrant][0]) {
            return true;
        }
    }
    return false;
}

json_t *student_ids_to_json(const tournament_args_t *tournament_args)
{
    json_t *ids = has_ids(tournament_args) ? json_array() : NULL;
    for (int32_t entrant = 0; ids && entrant < tournament_args->plan.entrants; entrant++) {
        json_array_append_new(ids, text_or_null(tournament_args->ids[entrant]));
    }
    return ids;
}

/* A server may spell a name in another case than the roster does, so names go by their keys. */
static void add_id(json_t *ids, json_t *by_name, const json_t *name)
{
    char key[NAME_KEY_SIZE];
    name_key(json_is_string(name) ? json_string_value(name) : "", key);
    json_t *id = json_object_get(by_name, key);
    json_array_append(ids, id ? id : json_null());
}

/* `rows` has a list of ids for each line below the header. */
static void add_columns(bytes_t *table, const char *headings, const json_t *rows)
{
    bytes_t wider = {0};
    lines_t lines = {.rest = bytes_span(table)};
    while (lines_next(&lines)) {
        bytes_add(&wider, lines.line.data, lines.line.size);
        bytes_add_text(&wider, lines.number == 1 ? headings : "");
        const json_t *ids =
            lines.number == 1 ? NULL : json_array_get(rows, (size_t)lines.number - 2);
        for (size_t i = 0; i < json_array_size(ids); i++) {
            bytes_add_byte(&wider, ',');
            if (json_is_string(json_array_get(ids, i))) {
                text_add_csv(&wider, json_string_value(json_array_get(ids, i)));
            }
        }
        bytes_add_byte(&wider, '\n');
    }
    assert((size_t)lines.number == json_array_size(rows) + 1);
    bytes_free(table);
    *table = wider;
}

void student_ids_add(const tournament_args_t *tournament_args, json_t *tables, bytes_t *standings,
                     bytes_t *matches)
{
    if (!has_ids(tournament_args)) {
        return;
    }
    json_t *by_name = json_object(), *rows = json_array(), *row = NULL;
    for (int32_t entrant = 0; entrant < tournament_args->plan.entrants; entrant++) {
        char key[NAME_KEY_SIZE];
        name_key(tournament_args->plan.names[entrant], key);
        json_object_set_new_nocheck(by_name, key, text_or_null(tournament_args->ids[entrant]));
    }
    size_t i = 0;
    json_array_foreach(json_object_get(tables, "standings"), i, row)
    {
        json_t *ids = json_array();
        add_id(ids, by_name, json_object_get(row, "name"));
        json_object_set(row, "id", json_array_get(ids, 0));
        json_array_append_new(rows, ids);
    }
    add_columns(standings, ",id", rows);
    json_array_clear(rows);
    json_array_foreach(json_object_get(tables, "matches"), i, row)
    {
        json_t *ids = json_array();
        for (size_t side = 0; side < 2; side++) {
            add_id(ids, by_name, json_array_get(json_object_get(row, "players"), side));
        }
        json_object_set(row, "ids", ids);
        json_array_append_new(rows, ids);
    }
    add_columns(matches, ",id_1,id_2", rows);
    json_decref(rows);
    json_decref(by_name);
}
