#include "map/legend.h"

#include "base/lines.h"
#include "base/text.h"

#include <string.h>

const char *const MEANING_NAMES[MEANINGS] = {"wall",  "floor", "dot",   "pellet", "start",
                                             "ghost", "door",  "house", "fruit"};

span_t legend_text(const legend_t *legend)
{
    return span_trim(span_of_text(legend->given ? legend->given : ""));
}

static span_t without_quotes(span_t symbol)
{
    symbol = span_trim(symbol);
    bool is_quoted = symbol.size >= 2 && (symbol.data[0] == '\'' || symbol.data[0] == '"') &&
                     symbol.data[symbol.size - 1] == symbol.data[0];
    symbol = is_quoted ? span_trim((span_t){symbol.data + 1, symbol.size - 2}) : symbol;
    return symbol.size > 0 ? symbol : span_of_text(BLANK_SYMBOL);
}

static bool read_value(span_t text, legend_entry_t *entry)
{
    char word[SYMBOL_SIZE];
    text_copy_printable(word, sizeof word, span_trim(text));
    int64_t number = 0;
    if (strcmp(entry->symbol, "maze") == 0 && text_to_integer(word, 1, INT32_MAX, &number)) {
        entry->kind = ENTRY_MAZE;
        entry->value = (int32_t)number;
        return true;
    }
    entry->kind = strcmp(entry->symbol, "other") == 0 ? ENTRY_OTHER : ENTRY_SYMBOL;
    entry->value = text_find(word, MEANING_NAMES, MEANINGS);
    return entry->value >= 0;
}

/* A symbol may itself be a comma or an equals sign. So an entry ends at the first comma after an
 * equals sign that is not its first character, and is split at the last one before that. */
bool legend_take_entry(span_t *text, legend_entry_t *entry, error_text_t *error)
{
    span_t rest = span_trim(*text);
    size_t sign = 0, end = 0;
    bool has_sign = false;
    for (; end < rest.size && !(sign > 0 && rest.data[end] == ','); end++) {
        if (rest.data[end] == '=') {
            has_sign = true;
            sign = end;
        }
        if (has_sign && sign == 0 && end > 1 && rest.data[end] == ',') {
            break; /* as in " =floor," */
        }
    }
    *text = span_skip(rest, end + 1);
    text_copy_printable(entry->symbol, sizeof entry->symbol,
                        without_quotes((span_t){rest.data, sign}));
    if (has_sign && read_value(span_skip((span_t){rest.data, end}, sign + 1), entry)) {
        return true;
    }
    char shown[SYMBOL_SIZE];
    text_copy_printable(shown, sizeof shown, (span_t){rest.data, end});
    return FAIL(error,
                "the legend has \"%s\". Write it as in 1=wall,2=dot. A symbol can be a wall, "
                "floor, dot, pellet, start, ghost, door, house or fruit",
                shown);
}

int32_t legend_count_below(const legend_t *legend, certainty_t certainty)
{
    int32_t count = 0;
    for (int32_t i = 0; i < legend->count; i++) {
        count += legend->symbols[i].certainty < certainty;
    }
    return count;
}

bool legend_has_food(const legend_t *legend)
{
    bool has_food = false;
    for (int32_t i = 0; i < legend->count; i++) {
        has_food |=
            legend->symbols[i].meaning == MEANS_DOT || legend->symbols[i].meaning == MEANS_PELLET;
    }
    return has_food;
}

bool legend_leaves_doubt(const legend_t *legend)
{
    return legend_count_below(legend, MEANING_CERTAIN) > 0 ||
           (legend->count > 0 && (legend->maze_count > 1 || !legend_has_food(legend)));
}

void legend_write(const legend_t *legend, bytes_t *out)
{
    size_t start = out->size;
    if (legend->maze_count > 1) {
        bytes_printf(out, "maze=%d", legend->maze_number);
    }
    for (const symbol_t *symbol = legend->symbols; symbol < legend->symbols + legend->count;
         symbol++) {
        bytes_printf(out, "%s%s=%s", out->size > start ? "," : "", symbol->text,
                     MEANING_NAMES[symbol->meaning]);
    }
}
