#include "client/render/match/board.h"

#include "client/render/draw/accessibility.h"
#include "client/render/draw/door_art.h"
#include "client/render/draw/fruit.h"
#include "client/render/draw/label.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/draw/world_theme.h"
#include "client/render/match/race_text.h"
#include "client/render/ui/steering_keys.h"

enum { ACTOR_SIZE = 13, BITE_PIXELS = 13, RIPPLE_FRAMES = 24, CLEARED_BLINK_FRAMES = 15 };
enum { DOOR_SLIDE_FRAMES = 7, DOOR_BLINK_FRAMES = 20 };

colour_t board_wall_colour(const scene_t *scene)
{
    const view_t *view = &scene->view;
    if (view->phase == PHASE_CLEARED && !accessibility_now().reduced_flash &&
        (view->frame - view->phase_start) / CLEARED_BLINK_FRAMES % 2) {
        return COLOUR_TEXT;
    }
    if (scene->maze->terrain != TERRAIN_BOARD) {
        return world_theme(scene->maze->terrain, view->level)->colour;
    }
    return scene->local_count > 0 && !match_text_is_steering(scene)
               ? colour_mix(COLOUR_WALL_RESTING, COLOUR_WALL_HOT_RESTING, race_pressure(scene))
               : colour_mix(maze_art_colour(scene->maze), COLOUR_WALL_HOT, race_pressure(scene));
}

void board_draw_dots(const canvas_t *canvas, const scene_t *scene, extent_t tiles)
{
    const view_t *view = &scene->view;
    pellet_look_t looks[2];
    for (int32_t side = 0; side < 2; side++) {
        int32_t owner = view->pellet_seats[side];
        bool edible = owner == NO_SEAT || owner == view->actors[0].seat;
        looks[side] =
            edible ? (pellet_look_t){owner, 1, 1.1 - 0.3 * accessibility_pulse(scene->frame / 36)}
                   : (pellet_look_t){owner, 0.36, 0.85};
    }
    maze_art_dots_within(canvas, scene->maze, tiles, &view->dots, looks);
    fruit_draw(canvas, view->fruit, (vec2f_t){scene->maze->fruit.x + 1, scene->maze->fruit.y},
               12.5);
}

void board_draw_doors(const canvas_t *canvas, const scene_t *scene, const effects_t *effects)
{
    for (int32_t door = 0; door < scene->maze->door_count; door++) {
        double slid = fmin(1, effects_door_age(effects, scene, door) / DOOR_SLIDE_FRAMES);
        door_art_switch(canvas, scene->maze, door);
        door_art_draw(canvas, scene->maze, door,
                      (door_look_t){scene->view.shut_doors >> door & 1 ? slid : 1 - slid,
                                    scene->view.closing_doors >> door & 1,
                                    accessibility_pulse(scene->frame / DOOR_BLINK_FRAMES)});
        if (!(scene->view.shut_doors >> door & 1)) { /* its sign must not hide a dot */
            board_draw_dots(canvas, scene, (extent_t){scene->maze->doors[door].tile, 1, 1});
        }
    }
}

double board_ghost_opacity(const scene_t *scene)
{
    const view_t *view = &scene->view;
    return view->phase == PHASE_DYING ? 1.5 - ((double)scene->frame - view->phase_start) / 20 : 1;
}

static bool is_edible(const view_t *view, const actor_t *hero)
{
    for (int32_t other = 0; hero->look == LOOK_NORMAL && other < view->heroes; other++) {
        if (view->actors[other].look == LOOK_POWERED) {
            return true;
        }
    }
    return false;
}

static void draw_hero(const canvas_t *canvas, const scene_t *scene, const actor_t *actor,
                      pose_t pose)
{
    pose.cycle = scene->frame / 20;
    if (actor->look == LOOK_DYING) {
        sprite_dying_hero(canvas, pose, ((double)scene->frame - actor->died_frame) / DEATH_FRAMES);
        return;
    }
    if (actor->look == LOOK_POWERED) {
        sprite_aura(canvas, pose);
    }
    /* The mouth moves with the distance covered, so it stops when the hero stops. */
    bool at_start = scene->view.phase == PHASE_COUNTDOWN || scene->view.phase == PHASE_READY;
    double slant = stick_dx(pose.dir) * stick_dy(pose.dir);
    double along = slant == 0 ? pose.at.x + pose.at.y : (pose.at.x + slant * pose.at.y) / sqrt(2);
    pose.cycle = at_start ? 0.3 : along / BITE_PIXELS;
    if (is_edible(&scene->view, actor)) {
        sprite_blue_hero(canvas, pose, accessibility_fright_warning(scene));
    } else {
        sprite_hero(canvas, pose);
    }
}

static void draw_ghost(const canvas_t *canvas, const scene_t *scene, const actor_t *actor,
                       pose_t pose)
{
    pose.cycle = scene->frame / RIPPLE_FRAMES;
    if (actor->look == LOOK_BLUE) {
        sprite_blue_ghost(canvas, pose, accessibility_fright_warning(scene));
    } else if (actor->look == LOOK_EYES) {
        sprite_eyes(canvas, pose);
    } else {
        sprite_ghost(canvas, pose);
    }
    if (actor->seat != NO_SEAT && (actor->look == LOOK_BLUE || actor->look == LOOK_EYES)) {
        sprite_ghost_outline(canvas, pose);
    }
}

/* An actor fades as it goes down a tunnel, and is cut off at the end. */
static double tunnel_opacity(const maze_t *maze, vec2f_t at)
{
    double out = fmax(fmax(-at.x, at.x - maze->width * TILE_PIXELS),
                      fmax(-at.y, at.y - maze->height * TILE_PIXELS));
    return clamp_real(1 - out / 12, 0, 1);
}

static void draw_actor(const canvas_t *canvas, const scene_t *scene, int32_t index)
{
    const actor_t *actor = &scene->view.actors[index];
    bool hero = index < FIRST_GHOST;
    pose_t pose = {board_place(scene, index), ACTOR_SIZE, (dir_t)actor->dir,
                   hero || actor->seat != NO_SEAT ? seat_colour(actor->seat)
                                                  : ghost_colour(index - FIRST_GHOST),
                   0};
    double opacity = tunnel_opacity(scene->maze, pose.at);
    if (actor->look == LOOK_FADED) {
        opacity *= 0.3 + 0.3 * accessibility_pulse(scene->frame / 24);
    }
    if (!hero) {
        opacity *= board_ghost_opacity(scene);
    }
    canvas_t faded = canvas_faded(canvas, opacity);
    (hero ? draw_hero : draw_ghost)(&faded, scene, actor, pose);
}

static void draw_marker(const canvas_t *canvas, const scene_t *scene, int32_t index)
{
    const actor_t *actor = &scene->view.actors[index];
    int32_t player = match_text_local_player(scene, actor->seat);
    vec2f_t at = board_place(scene, index);
    if (player == NOT_LOCAL || actor->look == LOOK_DYING) {
        return;
    }
    canvas_t faded = canvas_faded(canvas, tunnel_opacity(scene->maze, at));
    colour_t colour = seat_colour(actor->seat);
    double side = at.y < 3 * TILE_PIXELS ? 1 : -1;
    sprite_arrow(&faded, side < 0 ? DIR_DOWN : DIR_UP,
                 (vec2f_t){at.x, at.y + side * (10.5 + pulse(scene->frame / 40))}, 6, colour);
    if (scene->view.phase != PHASE_COUNTDOWN && scene->view.phase != PHASE_READY &&
        actor->look != LOOK_FADED) {
        return;
    }
    const char *text = scene->local_count == 1 ? "YOU" : steering_keys_name(player);
    style_t style = {5, COLOUR_NIGHT, ALIGN_CENTRE, WEIGHT_BOLD};
    double height = fmax(9, 12 / canvas->unit);
    box_t tag = box_around((vec2f_t){at.x, at.y + side * (13 + height / 2)},
                           label_width(canvas, style, text) + height * 0.8, height);
    canvas_round_box(&faded, tag, height / 2, colour);
    label_draw(&faded, tag, style, text);
}

static bool is_shown(const view_t *view, int32_t actor)
{
    return view_has_actor(view, actor) && view->actors[actor].look != LOOK_HIDDEN;
}

void board_draw_actors(const canvas_t *canvas, const scene_t *scene)
{
    for (int32_t actor = ACTORS_MAX - 1; actor >= 0; actor--) {
        if (is_shown(&scene->view, actor)) {
            draw_actor(canvas, scene, actor);
        }
    }
}

void board_draw_markers(const canvas_t *canvas, const scene_t *scene)
{
    for (int32_t actor = 0; mode_is_real_time(scene->room.settings.mode) && actor < ACTORS_MAX;
         actor++) {
        if (is_shown(&scene->view, actor)) {
            draw_marker(canvas, scene, actor);
        }
    }
}
