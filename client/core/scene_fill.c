#include "client/core/scene_fill.h"

#include "base/numbers.h"
#include "protocol/nav_debug_stream.h"
#include "view/capture.h"

#include <stdlib.h>
#include <string.h>

/* More than this in a frame is a jump, to a start or round a tunnel, and is not smoothed. */
enum { STEP_PIXELS_MAX = 4 };

scene_event_t scene_event_of(event_t event, const view_t *view)
{
    const actor_t *actor = &view->actors[event.actor];
    int32_t seat = event_is_of_lure(event.kind) ? view_lure_seat(view) : actor->seat;
    pixel_t at = event.kind == EVENT_LURE_PLACED
                     ? tile_centre(view->lures.items[event.actor % LURES_AT_ONCE].tile)
                     : actor->at;
    return (scene_event_t){event, seat, view->turn, view->frame, at};
}

void show_event(shown_events_t *shown, event_t event, const view_t *view)
{
    scene_event_t item = scene_event_of(event, view);
    if (event.kind == EVENT_LURE_PLACED) {
        const lure_t *lure = &view->lures.items[event.actor % LURES_AT_ONCE];
        if (view->turn == shown->lure_turn && lure->due <= shown->lure_due) {
            return;
        }
        shown->lure_turn = view->turn;
        shown->lure_due = lure->due;
    }
    if (event.kind == EVENT_DOT || event.kind == EVENT_PELLET) {
        tile_t tile = pixel_tile(item.at);
        int32_t bits = shown->dot_block_bits;
        int32_t index = clamp_i32((tile.y >> bits) * MAZE_PLAY_SIDE_MAX + (tile.x >> bits), 0,
                                  MAZE_PLAY_TILES_MAX - 1);
        if (dots_has(&shown->eaten, index)) {
            return;
        }
        dots_flip(&shown->eaten, index);
    }
    if (shown->count < SCENE_EVENTS_MAX) {
        shown->items[shown->count++] = item;
    }
    if (shown->on_event) {
        shown->on_event(shown->context, &item);
    }
}

void show_frame_events(shown_events_t *shown, const view_t *view, const events_t *events)
{
    for (const event_t *event = events->items; event < events->items + events->count; event++) {
        show_event(shown, *event, view);
    }
}

void show_waiting_events(scene_t *scene, shown_events_t *shown)
{
    scene->event_count = shown->count;
    memcpy(scene->events, shown->items, (size_t)shown->count * sizeof *scene->events);
    shown->count = 0;
}

static point_t between(pixel_t at, pixel_t next, float fraction)
{
    int32_t dx = next.x - at.x;
    int32_t dy = next.y - at.y;
    float part = abs(dx) + abs(dy) > STEP_PIXELS_MAX ? 0 : fraction;
    return (point_t){(float)at.x + (float)dx * part, (float)at.y + (float)dy * part};
}

void show_view(scene_t *scene, const view_t *view, const actor_t next[ACTORS_MAX], float fraction)
{
    scene->view = *view;
    scene->frame = (float)view->frame + fraction;
    scene->throng.wave = scene->throng.count = 0;
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        scene->points[actor] = between(view->actors[actor].at, next[actor].at, fraction);
    }
}

static point_t motion_per_frame(const throng_sample_t *sample, int32_t figure)
{
    return (point_t){(float)sample->motions[figure].x / FRAMES_PER_TICK,
                     (float)sample->motions[figure].y / FRAMES_PER_TICK};
}

void show_throng(scene_t *scene, const throng_sample_t *sample)
{
    float frames = scene->frame - (float)sample->frame;
    frames = frames < -FRAMES_PER_TICK  ? -FRAMES_PER_TICK
             : frames > FRAMES_PER_TICK ? FRAMES_PER_TICK
                                        : frames;
    scene->throng.wave = sample->throng.wave;
    scene->throng.count = sample->throng.count;
    for (int32_t i = 0; i < sample->throng.count; i++) {
        const figure_t *figure = &sample->throng.figures[i];
        point_t motion = motion_per_frame(sample, i);
        point_t at = {(float)figure->x + motion.x * frames, (float)figure->y + motion.y * frames};
        scene->throng.figures[i] = (shown_figure_t){at, motion, figure->kind, figure->radius};
    }
}

void show_throng_exactly(scene_t *scene, const throng_t *now, const throng_t *next, float fraction,
                         const throng_sample_t *sample)
{
    for (int32_t i = 0; i < now->count; i++) {
        const figure_t *figure = &now->figures[i];
        const figure_t *later = i < next->count ? &next->figures[i] : figure;
        scene->throng.figures[i] = (shown_figure_t){
            between((pixel_t){figure->x, figure->y}, (pixel_t){later->x, later->y}, fraction),
            i < sample->throng.count ? motion_per_frame(sample, i) : (point_t){0, 0},
            figure->kind,
            figure->radius,
        };
    }
    scene->throng.wave = now->wave;
    scene->throng.count = now->count;
}

void show_minds(scene_t *scene, const sim_map_t *map, const turn_t *turn, int32_t hero)
{
    scene->has_nav_debug = turn_has_throng(turn);
    scene->has_minds = !scene->has_nav_debug;
    if (scene->has_nav_debug) {
        nav_debug_capture(turn, hero, &scene->nav_debug);
    } else {
        minds_capture(map, turn, &scene->minds);
    }
}
