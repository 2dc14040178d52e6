/* A legend says what the symbols of somebody else's maze stand for, as in `1=wall,2=dot`.
 *
 * The reader takes the user's legend as text, and gives back the table of symbols, also when it
 * fails for want of a meaning. A dialog shows that table, and writes the next legend from it. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { SYMBOLS_MAX = 64, SYMBOL_SIZE = 32 };

#define BLANK_SYMBOL "space" /* what ' ' and '' are called */

typedef enum {
    MEANS_WALL,
    MEANS_FLOOR,
    MEANS_DOT,
    MEANS_PELLET,
    MEANS_START,
    MEANS_GHOST,
    MEANS_DOOR,
    MEANS_HOUSE,
    MEANS_FRUIT,
    MEANINGS,
} meaning_t;

extern const char *const MEANING_NAMES[MEANINGS];

typedef enum {
    MEANING_UNKNOWN, /* it is only a suggestion, and no maze is made from it */
    MEANING_LIKELY,  /* it is used, with a warning */
    MEANING_CERTAIN, /* by the format, or by the user's word */
} certainty_t;

typedef struct {
    char text[SYMBOL_SIZE];
    int32_t count;
    meaning_t meaning;
    certainty_t certainty;
} symbol_t;

typedef struct {
    const char *given; /* the user's legend, or NULL */
    /* Nobody can be asked about a file in a maze folder. Where release 1 took an unknown symbol for
     * a wall, it stays one, with a warning. */
    bool is_stored;

    int32_t count; /* 0 if the file's format takes no legend */
    symbol_t symbols[SYMBOLS_MAX];
    int32_t maze_count, maze_number; /* of a file with several mazes; the number is from 1 */
} legend_t;

typedef struct {
    enum { ENTRY_SYMBOL, ENTRY_OTHER, ENTRY_MAZE } kind;
    char symbol[SYMBOL_SIZE];
    int32_t value; /* a meaning, or a maze's number */
} legend_entry_t;

/* The user's legend, trimmed. It is empty if there is none. */
span_t legend_text(const legend_t *legend);

/* Takes the next entry off a legend's text, which must not be empty. */
bool legend_take_entry(span_t *text, legend_entry_t *entry, error_text_t *error);

/* How many symbols are less than that certain. */
int32_t legend_count_below(const legend_t *legend, certainty_t certainty);

bool legend_has_food(const legend_t *legend);

/* Whether a dialog has anything to ask: what a symbol means, where the dots are, or which maze is
 * wanted. */
bool legend_leaves_doubt(const legend_t *legend);

/* Appends the legend that gives the symbols their present meanings. */
void legend_write(const legend_t *legend, bytes_t *out);
