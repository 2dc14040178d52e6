#include "tests/netsim/referee.h"

#include "base/hash.h"

#include <string.h>

#define REQUIRE(referee, condition, ...)                                                           \
    do {                                                                                           \
        if (!(condition) && referee_is_content(referee)) {                                         \
            error_set(&(referee)->fault, __VA_ARGS__);                                             \
        }                                                                                          \
    } while (0)

static uint64_t fingerprint(const view_t *view)
{
    uint32_t words[sizeof *view / sizeof(uint32_t)];
    memcpy(words, view, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hash = hash * 0x9E3779B97F4A7C15U + words[i];
    }
    return hash_add(hash, 0) | 1;
}

static uint64_t *slot_of(referee_t *referee, uint64_t print)
{
    int32_t slot = hash_below(print, REFEREE_SLOTS);
    while (referee->seen[slot] && referee->seen[slot] != print) {
        slot = (slot + 1) % REFEREE_SLOTS;
    }
    return &referee->seen[slot];
}

void referee_check_sequence(referee_t *referee, const view_t *view, micros_t now)
{
    const view_t *last = &referee->latest;
    if (view->turn != last->turn || view->frame == 0) {
        referee->turn_began = now;
    }
    REQUIRE(referee, frames_duration(view->frame) <= now - referee->turn_began,
            "turn %d reached frame %d ahead of the clock", view->turn, view->frame);
    for (int32_t seat = 0; seat < SEATS_MAX && view->frame == last->frame + 1; seat++) {
        REQUIRE(referee, view->scores[seat] >= last->scores[seat], "seat %d lost points", seat);
    }
}

void referee_see_server_frame(referee_t *referee, const view_t *view)
{
    REQUIRE(referee, ++referee->frames < REFEREE_SLOTS - 1, "too many frames to remember");
    if (referee_is_content(referee)) {
        *slot_of(referee, fingerprint(view)) = fingerprint(view);
    }
    referee->latest = *view;
}

void referee_see_client_frame(referee_t *referee, viewer_t *viewer, const view_t *view)
{
    REQUIRE(referee, *slot_of(referee, fingerprint(view)) != 0,
            "a client's frame %d of turn %d is not the server's", view->frame, view->turn);
    viewer->frames++;
    viewer->turn = view->turn;
    viewer->frame = view->frame;
}

static void see_event(referee_t *referee, viewer_t *viewer, const scene_t *scene,
                      const scene_event_t *event)
{
    viewer->deaths_shown += event->event.kind == EVENT_DEATH;
    /* On open ground, a hero need not be on a dot's tile to eat it. */
    if (event->event.kind != EVENT_DOT || event->turn != scene->view.turn ||
        scene->maze->terrain == TERRAIN_OPEN) {
        return;
    }
    if (event->turn != viewer->event_turn) {
        viewer->event_turn = event->turn;
        viewer->eaten = (dots_t){0};
    }
    int32_t index = dot_index(scene->maze, pixel_tile(event->at));
    REQUIRE(referee, !dots_has(&viewer->eaten, index), "a dot was eaten twice in turn %d",
            event->turn);
    dots_flip(&viewer->eaten, index);
}

void referee_see_scene(referee_t *referee, viewer_t *viewer, const scene_t *scene)
{
    REQUIRE(referee, !scene->has_view || scene->maze, "a view came without a maze");
    if (!scene->has_view || !scene->maze || !referee_is_content(referee)) {
        return;
    }
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        tile_t tile = pixel_tile(scene->view.actors[actor].at);
        tile_kind_t kind = maze_kind(scene->maze, tile);
        bool indoors = actor >= FIRST_GHOST && (kind == TILE_HOUSE || kind == TILE_DOOR);
        REQUIRE(referee,
                !view_has_actor(&scene->view, actor) || indoors || maze_exits(scene->maze, tile),
                "actor %d is shown in a wall", actor);
    }
    for (int32_t i = 0; i < scene->event_count; i++) {
        see_event(referee, viewer, scene, &scene->events[i]);
    }
    /* After a break in play, frames that never counted are rightly played again. */
    if (scene->status != SESSION_JOINED || scene->room.pause != PAUSE_NONE) {
        viewer->eaten = (dots_t){0};
    }
}
