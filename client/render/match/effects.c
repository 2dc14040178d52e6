#include "client/render/match/effects.h"

#include "client/render/draw/accessibility.h"
#include "client/render/draw/door_art.h"
#include "client/render/draw/label.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/match_text.h"
#include "client/render/match/solo_text.h"

#include <string.h>

enum { POPUP_FRAMES = 80, BURST_FRAMES = 24, LINK_FRAMES = 45, WAVE_FRAMES = 150, SPARKS = 8 };
enum { SHOWER_FRAMES = 50, ESCAPE_FRAMES = 45, RECORD_FRAMES = 150 };

static bool has_popup(int32_t kind)
{
    return kind == EVENT_GHOST_EATEN || kind == EVENT_FRUIT || kind == EVENT_EXTRA_LIFE ||
           kind == EVENT_RIVAL_EATEN || kind == EVENT_CATCH || kind == EVENT_SMALL_GHOST_EATEN ||
           kind == EVENT_SWITCH || kind == EVENT_LURE_CATCH;
}

static void follow_scores(effects_t *effects, const view_t *view)
{
    effects->saw_opening &= effects->turn == view->turn;
    if (view->phase == PHASE_COUNTDOWN) {
        effects->saw_opening = true;
        memcpy(effects->opening_scores, view->scores, sizeof view->scores);
    }
}

const int32_t *effects_opening_scores(const effects_t *effects, const scene_t *scene)
{
    return effects->saw_opening && effects->turn == scene->view.turn ? effects->opening_scores
                                                                     : NULL;
}

static void follow_close_calls(effects_t *effects, const view_t *view)
{
    uint32_t escaped = close_calls_follow(&effects->close_calls, view);
    for (int32_t hero = 0; hero < view->heroes; hero++) {
        if (escaped >> hero & 1) {
            effects->escapes[hero] = (scene_event_t){
                .turn = view->turn, .frame = view->frame, .at = view->actors[hero].at};
        }
    }
}

static void follow_records(effects_t *effects, const scene_t *scene)
{
    int32_t broken = solo_records_broken(&scene->room, scene->view.scores[0]);
    if (broken > effects->records_broken) {
        effects->records_broken = broken;
        effects->record = (scene_event_t){
            .turn = scene->view.turn, .frame = scene->view.frame, .at = scene->view.actors[0].at};
    }
}

static void follow_doors(effects_t *effects, const view_t *view)
{
    for (int32_t door = 0; door < DOORS_MAX; door++) {
        if (effects->turn != view->turn) {
            effects->doors_moved[door] = 0;
        } else if ((effects->shut_doors ^ view->shut_doors) >> door & 1) {
            effects->doors_moved[door] = view->frame;
        }
    }
    effects->turn = view->turn;
    effects->shut_doors = view->shut_doors;
}

double effects_door_age(const effects_t *effects, const scene_t *scene, int32_t door)
{
    int32_t moved = effects->doors_moved[door];
    return moved > 0 && moved <= scene->view.frame ? scene->view.frame - moved + 1.0 : HUGE_VAL;
}

void effects_update(effects_t *effects, const scene_t *scene)
{
    if (strcmp(effects->match, scene->room.match) != 0) {
        *effects = (effects_t){0};
        memcpy(effects->match, scene->room.match, sizeof effects->match);
    }
    for (int32_t i = 0; i < scene->event_count; i++) {
        const scene_event_t *event = &scene->events[i];
        if (has_popup(event->event.kind)) {
            effects->popups[effects->next_popup] = *event;
            effects->next_popup = (effects->next_popup + 1) % POPUPS_MAX;
        }
        if (event->event.kind == EVENT_WAVE) {
            effects->wave = *event;
        }
        if (event->event.kind == EVENT_FRUIT) {
            memmove(effects->fruits_eaten + 1, effects->fruits_eaten,
                    sizeof effects->fruits_eaten - sizeof *effects->fruits_eaten);
            effects->fruits_eaten[0] = effects->last_fruit;
        }
    }
    goal_display_update(&effects->goal, scene);
    if (scene->has_view) {
        follow_scores(effects, &scene->view);
        follow_close_calls(effects, &scene->view);
        follow_records(effects, scene);
        follow_doors(effects, &scene->view);
    }
    if (scene->has_view && scene->view.fruit != FRUIT_NONE) {
        effects->last_fruit = scene->view.fruit;
    }
}

/* From 0 to 1 over so many frames, and 1 for an event of another time. */
static double age_of(const scene_event_t *event, const scene_t *scene, int32_t frames)
{
    bool past = event->turn == scene->view.turn && event->frame <= scene->view.frame + 1;
    return past ? clamp_real(((double)scene->frame - event->frame) / frames, 0, 1) : 1;
}

/* How much of a feat an event is, from 0 to 3. */
static int32_t glory_of(const scene_t *scene, event_t event)
{
    switch (event.kind) {
    case EVENT_GHOST_EATEN:
        return chain_length(scene->room.settings.mode, event.points) - 1;
    case EVENT_RIVAL_EATEN:
    case EVENT_CATCH:
        return 2;
    case EVENT_LURE_CATCH:
        return 3;
    default:
        return 0;
    }
}

static phrase_t popup_words(const scene_t *scene, const scene_event_t *shown)
{
    event_t event = shown->event;
    switch (event.kind) {
    case EVENT_EXTRA_LIFE:
        return phrase("EXTRA LIFE");
    case EVENT_LURE_CATCH:
        return phrase("LURED! %s +%d", match_text_name(scene, shown->seat), event.points);
    case EVENT_CATCH:
        return phrase("CAUGHT! %d", event.points);
    case EVENT_RIVAL_EATEN:
        return phrase("GULP! %d", event.points);
    default:
        return glory_of(scene, event)
                   ? phrase("CHAIN ×%d  %d", glory_of(scene, event) + 1, event.points)
                   : phrase("%d", event.points);
    }
}

/* It stays within the maze's width, wherever it happened. */
static void draw_tag(const canvas_t *canvas, const scene_t *scene, vec2f_t at, style_t style,
                     const char *text)
{
    double width = label_width(canvas, style, text) + style.size;
    at.x =
        clamp_real(at.x, width / 2, fmax(width / 2, scene->maze->width * TILE_PIXELS - width / 2));
    box_t box = box_around((vec2f_t){at.x, fmax(at.y, style.size)}, width, style.size * 1.7);
    canvas_round_box(canvas, box, box.h / 2, colour_fade(COLOUR_NIGHT, 0.8));
    label_draw(canvas, box, style, text);
}

/* A shower of the seat's own shape. */
static void draw_shower(const canvas_t *canvas, const scene_t *scene, const scene_event_t *event,
                        int32_t glory)
{
    double age = age_of(event, scene, SHOWER_FRAMES);
    if (age >= 1 || accessibility_now().reduced_flash) {
        return;
    }
    double left = 1 - age;
    canvas_t faded = canvas_faded(canvas, left * 2.5);
    int32_t count = SPARKS * glory;
    for (int32_t i = 0; i < count; i++) {
        double reach = (10 + 12 * glory) * (1 - left * left * left) * (1 - 0.25 * (i % 3));
        vec2f_t at = vec_around((vec2f_t){event->at.x + 1, event->at.y},
                                FULL_TURN * i / count + event->frame, 5 + reach);
        sprite_token(&faded, event->seat, at, 5 - i % 3, seat_colour(event->seat));
    }
}

static void draw_points(const canvas_t *canvas, const scene_t *scene, const scene_event_t *event)
{
    double age = age_of(event, scene, POPUP_FRAMES);
    int32_t glory = glory_of(scene, event->event);
    canvas_t faded = canvas_faded(canvas, (1 - age) * 4);
    /* Longer words stand above the hero, who must stay in sight. */
    double lift = 9 * age * age + (glory > 0 ? 12 + 2 * glory : 0);
    if (event->event.kind == EVENT_EXTRA_LIFE) {
        /* The points that earned it rise from the same spot, so it goes below or well above. */
        lift = event->at.y + 20 < scene->maze->height * TILE_PIXELS ? -14 : 42;
    }
    vec2f_t at = {event->at.x + 1, event->at.y - lift};
    colour_t colour = scene->room.seat_count > 1 ? seat_colour(event->seat) : COLOUR_INFO;
    draw_shower(canvas, scene, event, glory);
    draw_tag(&faded, scene, at, (style_t){6.5 + 0.8 * glory, colour, ALIGN_CENTRE, WEIGHT_NEON},
             popup_words(scene, event).text);
}

static void draw_escape(const canvas_t *canvas, const scene_t *scene, const scene_event_t *event)
{
    double age = age_of(event, scene, ESCAPE_FRAMES);
    if (age < 1) {
        canvas_t faded = canvas_faded(canvas, (1 - age) * 3);
        draw_tag(&faded, scene, (vec2f_t){event->at.x, event->at.y - 13 - 6 * age},
                 (style_t){5, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_BOLD}, "CLOSE!");
    }
}

/* Small ghosts are eaten by the dozen, so this is brief and hides nothing. */
static void draw_burst(const canvas_t *canvas, const scene_t *scene, const scene_event_t *event)
{
    double age = age_of(event, scene, BURST_FRAMES);
    canvas_t faded = canvas_faded(canvas, (1 - age) * 2);
    vec2f_t at = {event->at.x + 1, event->at.y};
    colour_t colour = goal_display_link_colour(event->event.points);
    double reach = 9 + fmin(14, event->event.points / 50.0);
    for (int32_t spark = 0; spark < SPARKS; spark++) {
        double angle = FULL_TURN * spark / SPARKS + event->frame;
        canvas_disc(&faded, vec_around(at, angle, 5 + reach * sqrt(age)), 2, colour);
    }
}

/* Sparks run from the switch to each of its doors. */
static void draw_links(const canvas_t *canvas, const scene_t *scene, const scene_event_t *event)
{
    double age = age_of(event, scene, LINK_FRAMES);
    canvas_t faded = canvas_faded(canvas, (1 - age) * 2);
    for (int32_t index = 0; index < scene->maze->door_count; index++) {
        const door_t *door = &scene->maze->doors[index];
        if (door_has_switch(door) &&
            tile_distance_squared(door->switch_tile, pixel_tile(event->at)) <= 2) {
            vec2f_t from = maze_art_centre(door->switch_tile);
            canvas_dotted_line(&faded, from,
                               vec_mix(from, maze_art_centre(door->tile), fmin(1, 4 * age)), 1.8, 5,
                               door_art_colour(scene->maze, index));
        }
    }
}

void effects_draw(const effects_t *effects, const canvas_t *canvas, const scene_t *scene)
{
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        draw_escape(canvas, scene, &effects->escapes[hero]);
    }
    draw_shower(canvas, scene, &effects->record, 3);
    for (const scene_event_t *it = effects->popups; it < effects->popups + POPUPS_MAX; it++) {
        if (age_of(it, scene, POPUP_FRAMES) < 1) {
            (it->event.kind == EVENT_SWITCH              ? draw_links
             : it->event.kind == EVENT_SMALL_GHOST_EATEN ? draw_burst
                                                         : draw_points)(canvas, scene, it);
        }
    }
}

void effects_draw_wave(const effects_t *effects, const canvas_t *canvas, box_t box,
                       const scene_t *scene)
{
    double age = age_of(&effects->wave, scene, WAVE_FRAMES);
    if (age < 1) {
        canvas_t faded = canvas_faded(canvas, fmin(age * 12, (1 - age) * 5));
        box_t strip = box_around((vec2f_t){box_centre(box).x, box.y + 44}, 130, 30);
        canvas_panel(&faded, strip, colour_fade(COLOUR_NIGHT, 0.8), COLOUR_THRONG);
        label_printf(&faded, strip, (style_t){15, COLOUR_THRONG, ALIGN_CENTRE, WEIGHT_NEON},
                     "WAVE %d", scene->throng.wave);
    }
}

void effects_draw_record(const effects_t *effects, const canvas_t *canvas, box_t box,
                         const scene_t *scene)
{
    double age = age_of(&effects->record, scene, RECORD_FRAMES);
    if (age < 1) {
        canvas_t faded = canvas_faded(canvas, fmin(age * 12, (1 - age) * 5));
        /* Play goes on, so it keeps to the half of a board where the hero was not. */
        bool is_low = scene->maze->terrain != TERRAIN_BOARD ||
                      2 * effects->record.at.y < scene->maze->height * TILE_PIXELS;
        vec2f_t at = {box_centre(box).x, is_low ? box.y + box.h - 44 : box.y + 44};
        box_t strip = box_around(at, 220, 34);
        canvas_panel(&faded, strip, colour_fade(COLOUR_NIGHT, 0.8), COLOUR_ACCENT);
        label_draw(&faded, box_inset(strip, 8, 0),
                   (style_t){16, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_NEON},
                   solo_text_record(&scene->room, scene->view.scores[0]).text);
    }
}
