#include "client/render/match/minds_overlay.h"

#include "base/numbers.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/match_text.h"

static const style_t BODY = {8, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN};

static double seconds_of(int32_t frames)
{
    return (double)frames / FRAMES_PER_SECOND;
}

static phrase_t chase_reason(const scene_t *scene, int32_t ghost)
{
    const mind_t *mind = &scene->minds.minds[ghost];
    switch (ghost) {
    case BLINKY:
        return scene->minds.elroy
                   ? phrase("Elroy %d: faster, and always after the hero.", scene->minds.elroy)
                   : phrase("Aims at the hero's own tile.");
    case PINKY: {
        bool skewed = mind->target.x != mind->prey.x && mind->target.y != mind->prey.y;
        return phrase("Aims 4 tiles ahead of the hero%s.", skewed ? ", and 4 left: the bug" : "");
    }
    case INKY:
        return phrase("Doubles the line from Blinky to 2 tiles ahead of the hero.");
    default:
        return tile_equal(mind->target, mind->prey)
                   ? phrase("Outside the 8-tile circle, so he aims at the hero.")
                   : phrase("Inside the 8-tile circle, so he makes for his corner.");
    }
}

static phrase_t reason(const scene_t *scene, int32_t ghost)
{
    static const char *const plain[AIMS] = {
        [AIM_LEAVING] = "On the way out.",
        [AIM_SCATTER] = "Makes for a corner, and circles there.",
        [AIM_HOME] = "Eaten: the eyes hurry home.",
        [AIM_FLEEING] = "Frightened: turns at random.",
        [AIM_WANDERING] = "Takes any way but back.",
        [AIM_PATROL] = "Patrol: knows nothing, so guards the dots.",
        [AIM_PURSUE] = "Chase: sees the hero, and goes straight there.",
        [AIM_FLANK] = "Flank: closes in, off the others' routes.",
        [AIM_SEARCH] = "Search: goes to the last sighting.",
        [AIM_SWEEP] = "Sweep: guesses where the hero went.",
        [AIM_KEEP_OFF] = "Keep off: the hero is too near a pellet.",
        [AIM_ESCAPE] = "Flee: makes for the safest corner.",
        [AIM_RECOVER] = "Recover: was stuck, so tries any way.",

    };
    const minds_t *minds = &scene->minds;
    const mind_t *mind = &minds->minds[ghost];
    if (mind->aim == AIM_STEERED) {
        return phrase("Steered by %s.",
                      match_text_name(scene, scene->view.actors[FIRST_GHOST + ghost].seat));
    }
    if (mind->aim == AIM_WAITING) {
        return phrase("Waits for dots: %d of %d%s, or %.1f s with none eaten.", mind->house_dots,
                      mind->house_limit, minds->shared_count ? " (shared)" : "",
                      seconds_of(minds->idle_frames));
    }
    if (mind->aim == AIM_SEARCH || mind->aim == AIM_SWEEP) {
        return phrase("%s Forgets in %.1f s.", plain[mind->aim], seconds_of(mind->memory_frames));
    }
    return mind->aim == AIM_CHASE ? chase_reason(scene, ghost) : phrase("%s", plain[mind->aim]);
}

static void draw_ghost_note(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t ghost)
{
    const mind_t *mind = &scene->minds.minds[ghost];
    int32_t seat = scene->view.actors[FIRST_GHOST + ghost].seat;
    colour_t colour = seat == NO_SEAT ? ghost_colour(ghost) : seat_colour(seat);
    box_t top = box_cut_top(&box, 17);
    sprite_ghost(canvas, (pose_t){box_centre(box_cut_left(&top, 13)), 13, DIR_RIGHT, colour, 0});
    box_cut_left(&top, 5);
    label_draw(canvas, top, (style_t){10, colour, ALIGN_LEFT, WEIGHT_BOLD}, GHOST_NAMES[ghost]);
    if (mind_has_target(mind)) {
        double width = label_printf(canvas, top, (style_t){8, colour, ALIGN_RIGHT, WEIGHT_PLAIN},
                                    "%d, %d", mind->target.x, mind->target.y);
        sprite_target(canvas, (vec2f_t){top.x + top.w - width - 9, box_centre(top).y}, 9, colour);
    }
    label_wrap(canvas, box, BODY, reason(scene, ghost).text);
}

static void draw_mode_note(const canvas_t *canvas, box_t box, const minds_t *minds)
{
    bool fright = minds->fright_frames > 0;
    const char *mode = minds->hunters ? "Hunters" : minds->chasing ? "Chase" : "Scatter";
    int32_t frames = fright ? minds->fright_frames : minds->mode_frames;
    box_t top = box_cut_top(&box, 17);
    style_t style = {11, fright ? COLOUR_INFO : COLOUR_ACCENT, ALIGN_LEFT, WEIGHT_BOLD};
    label_draw(canvas, top, style, fright ? "Fright" : mode);
    style.align = ALIGN_RIGHT;
    if (frames > 0) {
        label_printf(canvas, top, style, "%.1f s", seconds_of(frames));
    }
    if (minds->hunters) {
        label_wrap(canvas, box, BODY, "They share what they see. Beads mark costly ground.");
        return;
    }
    box_t key = box_cut_bottom(&box, 13);
    sprite_no_entry(canvas, box_centre(box_cut_left(&key, 9)), 9, COLOUR_DANGER);
    label_draw(canvas, key, (style_t){8, COLOUR_QUIET, ALIGN_LEFT, WEIGHT_PLAIN}, " no turning up");
    phrase_t next =
        fright   ? phrase("%s waits until it ends.", mode)
        : frames ? phrase("Then all turn round, and %s.", minds->chasing ? "scatter" : "chase")
                 : phrase("From now on.");
    label_wrap(canvas, box, BODY, next.text);
}

void minds_draw_notes(const canvas_t *canvas, const box_t boxes[NOTES], const scene_t *scene)
{
    for (int32_t note = 0; note <= (scene->has_minds ? scene->minds.ghosts : 0); note++) {
        box_t inside = box_inset(boxes[note], 8, 4);
        canvas_panel(canvas, boxes[note], COLOUR_PANEL, COLOUR_EDGE);
        if (!scene->has_minds) {
            label_wrap(canvas, inside, BODY, "The server has sent no ghosts' minds yet.");
        } else if (note == 0) {
            draw_mode_note(canvas, inside, &scene->minds);
        } else {
            draw_ghost_note(canvas, inside, scene, note - 1);
        }
    }
}
