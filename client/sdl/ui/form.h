/* The set-up form: which fields a plan has, what they read, and how input changes them. */
#pragma once

#include "client/sdl/plan.h"
#include "client/sdl/play/story.h"
#include "client/sdl/ui/text_entry.h"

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
} field_t;

typedef struct {
    plan_t *plan;
    const shelf_t *shelf;
    field_t focus;
    caret_t caret;
    bool arrived_by_letter;
    bool renamed[LOCAL_PLAYERS_MAX];
} form_t;

/* The focus is on the address if there is one, and else on the start button. */
form_t form_open(plan_t *plan, const shelf_t *shelf);

/* Returns whether the input asks to start. */
bool form_input(form_t *form, input_t input);

bool form_shows(const plan_t *plan, field_t field);

/* Its text is NULL unless the field is typed into. */
entry_t form_entry(plan_t *plan, field_t field);
const char *form_label(const plan_t *plan, field_t field);
phrase_t form_value(const form_t *form, field_t field);
const char *form_help(const form_t *form);
