/* The set-up form: which fields a plan has, what they read, and how input changes them. */
#pragma once

#include "client/app/match_setup.h"
#include "client/app/ui/text_entry.h"
#include "client/render/match/match_text.h"

typedef enum {
    FIELD_ADDRESS,
    FIELD_ROOM,
    FIELD_NAME,
    FIELD_PLAYERS,
    FIELD_SECOND_NAME,
    FIELD_MODE,
    FIELD_MAZE,
    FIELD_SIDE,
    FIELD_THRONG,
    FIELD_BOT_LEVEL,
    FIELD_SEATS,
    FIELD_RULES,
    FIELD_ROUNDS,
    FIELD_TURN_SECONDS,
    FIELD_LEVEL,
    FIELD_GHOSTS,
    FIELD_OVERFLOW_BUG,
    FIELD_TUNNELS,
    FIELD_RATED,
    FIELD_QUIZ,
    FIELD_PRIVATE,
    FIELD_START,
    FIELDS,
} form_field_t;

typedef struct {
    match_setup_t *setup;
    const maze_list_t *maze_list;
    form_field_t focus;
    caret_t caret;
    bool arrived_by_letter;
    bool renamed[LOCAL_PLAYERS_MAX];
} form_t;

/* The focus is on the address if there is one, and else on the start button. */
form_t form_open(match_setup_t *setup, const maze_list_t *maze_list);

/* Returns whether the input asks to start. */
bool form_input(form_t *form, ui_input_t input);

bool form_shows(const match_setup_t *setup, form_field_t field);

/* Its text is NULL unless the field is typed into. */
entry_t form_entry(match_setup_t *setup, form_field_t field);
const char *form_label(const match_setup_t *setup, form_field_t field);
phrase_t form_value(const form_t *form, form_field_t field);
const char *form_help(const form_t *form);
