/* The set-up form: which fields a set-up has, what they read, and how input changes them. Each row
 * of OPTIONS[] that has a label is a field, so a new option needs nothing here. The first page
 * has the mode and the few fields that most people want. All others are on a second page. */
#pragma once

#include "client/app/match_setup.h"
#include "client/app/ui/text_entry.h"
#include "client/render/match/match_text.h"

/* A field is an option_id_t, or one of these. */
enum {
    FIELD_ADDRESS = OPTION_COUNT,
    FIELD_ROOM,
    FIELD_NAME,
    FIELD_PLAYERS,
    FIELD_SECOND_NAME,
    FIELD_MORE, /* opens the second page */
    FIELD_START,
    FIELDS,
    FORM_FIRST_MODE = FIELDS, /* the row of a click on a mode's card is this plus the mode */
};

typedef struct {
    match_setup_t *setup;
    const maze_list_t *maze_list;
    int32_t focus;
    caret_t caret;
    bool shows_more;
    bool arrived_by_letter;
    bool renamed[LOCAL_PLAYERS_MAX];
} form_t;

/* The focus is on the address if there is one, and else on the start button. */
form_t form_open(match_setup_t *setup, const maze_list_t *maze_list);

/* Returns whether the input asks to start. On the second page, Enter and Esc lead to the first. */
bool form_input(form_t *form, ui_input_t input);

/* Lists those on the present page, from the top down to FIELD_START, and returns their number. */
int32_t form_fields(const form_t *form, int32_t fields[FIELDS]);

bool form_offers_mode(const form_t *form, int32_t mode);

/* Its text is NULL unless the field is typed into. */
text_entry_t form_entry(match_setup_t *setup, int32_t field);
const char *form_label(const match_setup_t *setup, int32_t field);
phrase_t form_value(const form_t *form, int32_t field);
const char *form_help(const form_t *form);
