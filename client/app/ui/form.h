/* The set-up form: which fields a set-up has, what they read, and how input changes them. Each row
 * of OPTIONS[] that has a label is a field, so a new option needs nothing here. */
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
    FIELD_START,
    FIELDS,
};

typedef struct {
    match_setup_t *setup;
    const maze_list_t *maze_list;
    int32_t focus;
    caret_t caret;
    bool arrived_by_letter;
    bool renamed[LOCAL_PLAYERS_MAX];
} form_t;

/* The focus is on the address if there is one, and else on the start button. */
form_t form_open(match_setup_t *setup, const maze_list_t *maze_list);

/* Returns whether the input asks to start. */
bool form_input(form_t *form, ui_input_t input);

/* Lists those that the form shows, from the top down to FIELD_START, and returns their number. */
int32_t form_fields(const match_setup_t *setup, int32_t fields[FIELDS]);

/* Its text is NULL unless the field is typed into. */
text_entry_t form_entry(match_setup_t *setup, int32_t field);
const char *form_label(const match_setup_t *setup, int32_t field);
phrase_t form_value(const form_t *form, int32_t field);
const char *form_help(const form_t *form);
