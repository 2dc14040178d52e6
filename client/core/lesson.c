#include "client/core/lesson.h"

#include "base/alloc.h"
#include "bot/bot.h"
#include "client/core/lure_cursor.h"
#include "client/core/lure_sender.h"
#include "client/core/scene_fill.h"
#include "client/core/stick.h"
#include "map/maze_read.h"
#include "view/capture.h"

#include <assert.h>
#include <stdlib.h>

#define FRAME_TIME (SECONDS(1) / FRAMES_PER_SECOND)
#define CATCH_UP_MAX MILLISECONDS(250)

enum { PUPIL, RIVAL };
enum { FRIGHT_SECONDS = 12, PRAISE_FRAMES = 100, PASSED_FRAMES = 3 * FRAMES_PER_SECOND };

static const char MAZE[] = "###############\n"
                           "#.............#\n"
                           "#.##.##-##.##.#\n"
                           "#o##.# G #.##o#\n"
                           "#.##.#####.##.#\n"
                           "#.............#\n"
                           "#.##.##.##.##.#\n"
                           "#.##.......##.#\n"
                           "#.##.#####.##.#\n"
                           "#o.....P.....o#\n"
                           "###############\n";

struct lesson {
    maze_t *maze;
    sim_map_t map;
    bot_t *bot;
    turn_t turn;
    lesson_status_t status;
    int32_t frames_left; /* until the next stage, or 0 while that waits for the player */

    stick_t stick;
    bool has_pressed;
    lure_cursor_t cursor;
    lure_order_t order; /* for the next frame */

    micros_t played_until;
    shown_events_t shown;
};

static bool is_steering(const lesson_t *lesson)
{
    return lesson->status.stage < LESSON_LURE;
}

static void put_pellets(lesson_t *lesson, bool present)
{
    sim_t *sim = &lesson->turn.sim;
    for (int32_t index = 0; index < dot_index_count(lesson->maze); index++) {
        tile_t tile = {index % lesson->maze->width, index / lesson->maze->width};
        if (maze_kind(lesson->maze, tile) == TILE_PELLET &&
            dots_has(&sim->dots, index) != present) {
            dots_flip(&sim->dots, index);
            sim->dots_left += present ? 1 : -1;
            sim->edible_left += present ? 1 : -1;
            lesson->shown.eaten = (dots_t){0}; /* or it would be eaten again without a sound */
        }
    }
}

/* A full board, for the pupil or for the rival. It starts with no countdown and no pellets. */
static void begin_turn(lesson_t *lesson)
{
    turn_t *turn = &lesson->turn;
    *turn = (turn_t){.number = turn->number + 1,
                     .round = 1,
                     .phase = PHASE_PLAY,
                     .clock_end = TURN_FRAMES_MAX,
                     .pellet_seats = {NO_SEAT, NO_SEAT},
                     .sticks = {DIR_NONE, DIR_NONE, DIR_NONE, DIR_NONE}};
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        turn->actor_seats[actor] = NO_SEAT;
    }
    turn->actor_seats[0] = is_steering(lesson) ? PUPIL : RIVAL;
    level_start_t level = {.setup = {.level = 1,
                                     .brain = BRAIN_ARCADE,
                                     .fright_seconds = FRIGHT_SECONDS,
                                     .freezes = true,
                                     .heroes = 1,
                                     .pellet_side = ANY_SIDE,
                                     .lures = !is_steering(lesson),
                                     .start = lesson->maze->start},
                           .dots = dots_of_maze(lesson->maze)};
    SIM_RULES[TERRAIN_BOARD]->start(&lesson->map, NULL, &turn->sim, &level);
    lesson->shown.eaten = (dots_t){0};
    put_pellets(lesson, false);
}

lesson_t *lesson_create(void)
{
    error_text_t error;
    lesson_t *lesson = alloc_zeroed(1, sizeof *lesson);
    lesson->maze = maze_read((span_t){(const uint8_t *)MAZE, sizeof MAZE - 1}, NULL, &error);
    assert(lesson->maze && lesson->maze->ghosts == 1);
    lesson->map = sim_map_of_maze(lesson->maze);
    lesson->bot = bot_create(lesson->maze);
    lesson->stick = stick_at_rest();
    begin_turn(lesson);

    /* The rules never let a waiting Blinky out, so he stays at home until he is needed. */
    ghost_t *ghost = &lesson->turn.sim.ghosts[BLINKY];
    ghost->state = GHOST_WAITING;
    ghost->at = lesson->maze->homes[BLINKY];
    ghost->dir = DIR_DOWN;
    return lesson;
}

void lesson_destroy(lesson_t *lesson)
{
    bot_destroy(lesson->bot);
    sim_map_free(&lesson->map);
    maze_destroy(lesson->maze);
    free(lesson);
}

void lesson_key(lesson_t *lesson, dir_t dir, bool down, micros_t now)
{
    lesson->has_pressed |= down;
    stick_key(&lesson->stick, dir, down, now);
    if (!is_steering(lesson)) {
        lure_cursor_key(&lesson->cursor, lesson->maze, dir, down, now);
    }
}

void lesson_aim_lure(lesson_t *lesson, tile_t tile)
{
    lure_cursor_point(&lesson->cursor, lesson->maze, tile);
}

static bool can_place_lure(const lesson_t *lesson)
{
    return lesson->status.stage == LESSON_LURE;
}

void lesson_place_lure(lesson_t *lesson, tile_t tile)
{
    if (can_place_lure(lesson) && lure_snap_to_corridor(lesson->maze, &tile)) {
        lesson->order = (lure_order_t){lesson->turn.frame, tile};
    }
}

void lesson_place_aimed_lure(lesson_t *lesson)
{
    lesson_place_lure(lesson,
                      lure_cursor_advance(&lesson->cursor, lesson->maze, lesson->played_until));
}

static void enter(lesson_t *lesson, lesson_stage_t stage, int32_t frames)
{
    lesson->status.stage = stage;
    lesson->frames_left = frames;
}

static void take_event(lesson_t *lesson, event_t event)
{
    lesson_status_t *status = &lesson->status;
    if (event.kind == EVENT_DOT && status->stage == LESSON_STEER && ++status->dots == LESSON_DOTS) {
        lesson->turn.sim.ghosts[BLINKY].state = GHOST_LEAVING;
        enter(lesson, LESSON_PELLET, 0);
    } else if (event.kind == EVENT_PELLET && status->stage == LESSON_PELLET) {
        enter(lesson, LESSON_GHOST, 0);
    } else if (event.kind == EVENT_GHOST_EATEN && !status->has_eaten_ghost) {
        status->has_eaten_ghost = true;
        enter(lesson, LESSON_GHOST, PRAISE_FRAMES);
    } else if (event.kind == EVENT_LURE_PLACED) {
        enter(lesson, LESSON_WATCH, LURE_DELAY_FRAMES + LURE_ACTIVE_FRAMES);
    } else if (event.kind == EVENT_LURE_CATCH && status->stage == LESSON_WATCH) {
        status->has_lured_catch = true;
        enter(lesson, LESSON_WATCH, PRAISE_FRAMES);
    }
}

static void follow_stage(lesson_t *lesson)
{
    const lesson_status_t *status = &lesson->status;
    if (lesson->frames_left > 0 && --lesson->frames_left == 0) {
        lesson_stage_t next = (lesson_stage_t)(status->stage + 1);
        enter(lesson, next, next == LESSON_PASSED ? PASSED_FRAMES : 0);
        if (next == LESSON_LURE) {
            begin_turn(lesson);
        }
    }
    if (status->stage == LESSON_GHOST && !status->has_eaten_ghost &&
        !lesson->turn.sim.ghosts[BLINKY].blue) {
        enter(lesson, LESSON_PELLET, 0);
    }
    if (phase_ends_turn(lesson->turn.phase)) { /* the dots ran out first */
        begin_turn(lesson);
    }
    if (status->stage == LESSON_PELLET) {
        put_pellets(lesson, true);
    }
}

static void play_frame(lesson_t *lesson)
{
    turn_t *turn = &lesson->turn;
    turn_input_t input = turn_held_input(turn);
    input.sticks[PUPIL] = stick_read(&lesson->stick, lesson->played_until);
    input.lure = lesson->order;
    lesson->order = (lure_order_t){0};
    if (!is_steering(lesson)) {
        observation_t observation;
        observation_of_turn(&observation, &lesson->map, turn, MODE_BATTLE, RIVAL);
        input.sticks[RIVAL] = bot_choose(lesson->bot, &observation, BOT_EASY);
    }

    events_t events;
    view_t view;
    turn_step(&lesson->map, turn, &input, &events);
    view_capture(&lesson->map, turn, &view);
    show_frame_events(&lesson->shown, &view, &events);
    for (int32_t i = 0; i < events.count; i++) {
        take_event(lesson, events.items[i]);
    }
    follow_stage(lesson);
}

void lesson_scene(lesson_t *lesson, micros_t now, scene_t *scene)
{
    lesson->played_until =
        lesson->has_pressed ? max_i64(lesson->played_until, now - CATCH_UP_MAX) : now;
    /* To the nearest frame, so that a display of about 60 Hz gets one each time. */
    while (lesson->played_until + FRAME_TIME / 2 <= now) {
        lesson->played_until += FRAME_TIME;
        play_frame(lesson);
    }
    if (!scene->maze) {
        scene->maze = maze_clone(lesson->maze);
        scene->maze_serial++;
    }
    scene->status = SESSION_JOINED;
    scene->in_room = scene->has_view = true;
    scene->room = (room_info_t){.state = ROOM_PLAYING,
                                .settings = {.mode = MODE_BATTLE, .seats = 2, .no_quiz = true},
                                .seat_count = 2,
                                .seats = {{.name = "You", .state = SEAT_PRESENT},
                                          {.name = "Your rival", .state = SEAT_BOT}}};
    scene->local_count = 1;
    scene->local_seats[0] = PUPIL;

    view_t view;
    view_capture(&lesson->map, &lesson->turn, &view);
    show_view(scene, &view, view.actors, 0);
    show_waiting_events(scene, &lesson->shown);
    scene->can_place_lure = can_place_lure(lesson);
    scene->lure_cursor = lure_cursor_advance(&lesson->cursor, lesson->maze, now);
    scene->uses_lure_cursor = lesson->cursor.is_used;
}

lesson_status_t lesson_status(const lesson_t *lesson)
{
    return lesson->status;
}
