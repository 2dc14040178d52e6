#include "client/tool/external_bot/dialogue.h"

#include "protocol/json/documents.h"

#include <string.h>

void dialogue_add_event(dialogue_t *dialogue, const scene_event_t *event)
{
    /* How soon a pending lure is known depends on the links, and a bot plays the same on any. */
    if (event->event.kind == EVENT_LURE_PLACED) {
        return;
    }
    if (dialogue->events.size == UNTOLD_EVENTS_MAX * sizeof *event) {
        bytes_drop_front(&dialogue->events, sizeof *event);
    }
    bytes_add(&dialogue->events, event, sizeof *event);
}

static void tell_events(dialogue_t *dialogue)
{
    json_t *list = json_array();
    const scene_event_t *events = (const void *)dialogue->events.data;
    for (size_t i = 0; i < dialogue->events.size / sizeof *events; i++) {
        json_array_append_new(list, bot_protocol_event(&events[i]));
    }
    json_object_set_new(dialogue->state, "events", list);
    dialogue->events.size = 0;
}

void dialogue_ask(dialogue_t *dialogue, const maze_t *maze, const view_t *view,
                  const observation_t *observation)
{
    json_decref(dialogue->state);
    dialogue->state =
        bot_protocol_state(maze, view, observation, dialogue->seats, dialogue->wants_snapshots);
    tell_events(dialogue);
    dialogue->line.size = 0;
    bytes_add_json_line(&dialogue->line, json_incref(dialogue->state));
    if (view->turn != dialogue->turn) {
        dialogue->annotation = (annotation_t){0};
    }
    dialogue->seat =
        observation->self < 0 ? view_lure_seat(view) : observation_self(observation)->seat;
    dialogue->turn = view->turn;
    dialogue->frame = view->frame;
}

void dialogue_take_answer(dialogue_t *dialogue, const program_answer_t *answer)
{
    dialogue->wants_lures |= answer->wants_lures;
    dialogue->wants_snapshots |= answer->wants_snapshots;
    annotation_t *held = &dialogue->annotation;
    if (answer->has_marks) {
        held->mark_count = answer->annotation.mark_count;
        memcpy(held->marks, answer->annotation.marks, sizeof held->marks);
    }
    if (answer->has_note) {
        memcpy(held->note, answer->annotation.note, sizeof held->note);
    }
    /* What it says in a rehearsal is about a turn that is not played. */
    if (!json_object_get(dialogue->state, "rehearsal")) {
        annotation_log_add(&dialogue->log, dialogue->seat, dialogue->turn, dialogue->frame, held);
    } else {
        *held = (annotation_t){0};
    }
}

static const char *outcome_for(const result_t *result, int32_t seat)
{
    if (result->winner != NO_SEAT) {
        return result->winner == seat ? "win" : "loss";
    }
    return result->ending == ENDED_IN_DRAW ? "draw" : NULL;
}

void dialogue_add_last_state(dialogue_t *dialogue, const result_t *result, bytes_t *out)
{
    if (!dialogue->state) {
        return;
    }
    json_t *told = result_to_json(result);
    json_object_set_new(told, "outcome", text_or_null(outcome_for(result, dialogue->seat)));
    json_object_set(dialogue->state, "scores", json_object_get(told, "scores"));
    tell_events(dialogue);
    json_object_set_new(dialogue->state, "result", told);
    bytes_add_json_line(out, json_incref(dialogue->state));
}

void dialogue_free(dialogue_t *dialogue)
{
    json_decref(dialogue->state);
    bytes_free(&dialogue->events);
    bytes_free(&dialogue->line);
    bytes_free(&dialogue->log.bytes);
}
