#include "client/render/sound/triggers.h"

#include <criterion/criterion.h>

static scene_t scene;
static trigger_memory_t memory;
static int32_t heard[SOUND_EFFECTS];

static void sit_down(void)
{
    scene.status = SESSION_JOINED;
    scene.room.seat_count = 2;
    scene.local_count = 1;
    scene.has_view = true;
    scene.view.heroes = 1;
    scene.view.ghosts = 4;
}

TestSuite(triggers, .init = sit_down);

static backdrop_t show(void)
{
    triggers_t triggers = triggers_follow(&memory, &scene);
    for (int32_t i = 0; i < SOUND_EFFECTS; i++) {
        heard[i] += triggers.effects[i];
    }
    return triggers.backdrop;
}

/* Of a turn with a countdown of three seconds and a clock of ten. */
static backdrop_t show_frames(int32_t from, int32_t to)
{
    view_t *view = &scene.view;
    backdrop_t backdrop = {0};
    for (view->frame = from; view->frame < to; view->frame++) {
        view->clock_end = 780;
        view->phase_end = view->frame < 180 ? 180 : 0;
        view->phase = view->frame < 180   ? PHASE_COUNTDOWN
                      : view->frame < 780 ? PHASE_PLAY
                                          : PHASE_TIME_UP;
        backdrop = show();
    }
    return backdrop;
}

Test(triggers, a_turn_is_counted_in_and_out_once_despite_corrections)
{
    for (int32_t frame = 0; frame < 840; frame += 10) {
        show_frames(frame, frame + 30);
    }
    int32_t own[SOUND_EFFECTS] = {[SOUND_YOUR_TURN] = 1,
                                  [SOUND_COUNT] = 2,
                                  [SOUND_GO] = 1,
                                  [SOUND_TICK] = 5,
                                  [SOUND_TIME_UP] = 1};
    cr_expect_arr_eq(heard, own, sizeof own);
    scene.view.turn++;
    scene.view.actors[0].seat = 1;
    show_frames(0, 200);
    cr_expect(heard[SOUND_YOUR_TURN] == 1 && heard[SOUND_COUNT] == 5 && heard[SOUND_GO] == 2);
}

Test(triggers, a_chain_is_heard_at_every_tenth_link_and_the_goals_fruit_once)
{
    scene.view.goal.dots = 100;
    show_frames(300, 301);
    for (int32_t links = 3; links <= 27; links += 3) {
        scene.view.goal.chains[0] = links;
        triggers_t triggers = triggers_follow(&memory, &scene);
        cr_expect_eq(triggers.chain, links);
        cr_expect_eq(triggers.effects[SOUND_TEN_LINKS], links == 12 || links == 21);
    }
    for (int32_t i = 0; i < 4; i++) { /* a corrected prediction takes it away again */
        scene.view.fruit = i % 2 ? FRUIT_NONE : FRUIT_PEACH;
        show();
    }
    cr_expect_eq(heard[SOUND_FRUIT_READY], 1);
}

Test(triggers, coming_in_halfway_is_quiet)
{
    backdrop_t backdrop = show_frames(300, 360);
    cr_expect(backdrop.tune == TUNE_MATCH && !backdrop.hushed);
    cr_expect_arr_eq(heard, (int32_t[SOUND_EFFECTS]){0}, sizeof heard);
    cr_expect_eq(triggers_follow(&memory, NULL).backdrop.tune, TUNE_MENU);
}

Test(triggers, a_rivals_dots_are_heard_only_by_those_who_are_not_eating)
{
    scene.event_count = 2;
    scene.events[0] = (scene_event_t){.event.kind = EVENT_DOT, .seat = 1};
    scene.events[1] = (scene_event_t){.event.kind = EVENT_FRUIT, .seat = 1};
    show();
    cr_expect(heard[SOUND_DOT] == 0 && heard[SOUND_FRUIT] == 1);
    scene.view.actors[0].seat = 1;
    show();
    cr_expect_eq(heard[SOUND_DOT], 1);
}

Test(triggers, loops_follow_the_ghosts_and_stop_in_a_pause)
{
    scene.view.actors[FIRST_GHOST].look = LOOK_BLUE;
    cr_expect_eq(show_frames(200, 201).loop, LOOP_FRIGHT);
    scene.view.actors[FIRST_GHOST + 1].look = LOOK_EYES;
    cr_expect_eq(show_frames(201, 202).loop, LOOP_EYES);
    scene.view.flash = true;
    cr_expect_eq(show_frames(202, 203).loop, LOOP_FRIGHT_ENDING);
    scene.view.flash = false;
    cr_expect_eq(show_frames(203, 204).loop, LOOP_FRIGHT_ENDING);
    for (int32_t i = 0; i < TRIGGER_STILL_SCENES; i++) {
        show();
    }
    cr_expect_eq(show().loop, LOOP_NONE);
}

Test(triggers, each_result_has_its_jingle_once)
{
    const int32_t cases[][2] = {{0, SOUND_WIN}, {1, SOUND_LOSE}, {NO_SEAT, SOUND_DRAW}};
    for (int32_t i = 0; i < 3; i++) {
        show();
        scene.result.winner = cases[i][0];
        scene.has_result = true;
        show();
        triggers_follow(&memory, NULL);
        cr_expect_eq(show().tune, TUNE_NONE);
        cr_expect_eq(heard[cases[i][1]], 1);
        scene.has_result = false;
        show();
    }
}

Test(triggers, a_verdict_and_an_emote_are_each_heard_once)
{
    scene.emotes[0].serial = 3; /* from before this window looked */
    for (int32_t chosen = NO_CHOICE; chosen < 2; chosen++) {
        scene.quiz = (quiz_scene_t){.has_question = true};
        show();
        scene.quiz.has_verdict = true;
        scene.quiz.verdict = (verdict_t){.right = 1, .chosen = chosen};
        show();
        show();
    }
    scene.emotes[1].serial++;
    show();
    show();
    cr_expect(heard[SOUND_QUIZ_RIGHT] == 1 && heard[SOUND_QUIZ_WRONG] == 1);
    cr_expect_eq(heard[SOUND_EMOTE], 1);
}

Test(triggers, each_step_of_a_lure_has_its_own_sound)
{
    scene.event_count = 3;
    scene.events[0].event.kind = EVENT_LURE_PLACED;
    scene.events[1].event.kind = EVENT_LURE_TAKEN;
    scene.events[2].event.kind = EVENT_LURE_CATCH;
    show_frames(300, 301);
    cr_expect(heard[SOUND_LURE_PLACED] && heard[SOUND_LURE_TAKEN] && heard[SOUND_LURE_CATCH]);
    cr_expect_eq(heard[SOUND_MOVE], 0);
}

Test(triggers, a_chain_climbs_with_each_ghost)
{
    scene.event_count = 1;
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        scene.events[0].event = (event_t){EVENT_GHOST_EATEN, 0, 200 << ghost};
        show_frames(300 + ghost, 301 + ghost);
    }
    cr_expect(heard[SOUND_GHOST_EATEN] == 1 && heard[SOUND_CHAIN_OF_TWO] == 1 &&
              heard[SOUND_CHAIN_OF_THREE] == 1 && heard[SOUND_CHAIN_OF_FOUR] == 1);
}

Test(triggers, a_match_and_its_last_round_are_announced_once)
{
    scene.room.settings.rounds = 3;
    for (scene.view.turn = 1; scene.view.turn <= 6; scene.view.turn++) {
        scene.view.round = (scene.view.turn + 1) / 2;
        show_frames(0, 200);
        cr_expect_eq(heard[SOUND_VERSUS], 1);
        cr_expect_eq(heard[SOUND_LAST_ROUND], scene.view.turn >= 5);
    }
}
