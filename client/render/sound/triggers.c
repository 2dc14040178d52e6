#include "client/render/sound/triggers.h"

#include "client/render/match/race_text.h"
#include "client/render/match/solo_text.h"

#include <string.h>

/* Further back than any prediction is corrected: a rematch, or a jump in a replay. */
enum { REWIND_FRAMES = 2 * FRAMES_PER_SECOND };

static const sound_effect_t EVENT_EFFECTS[EVENT_KINDS] = {
    [EVENT_DOT] = SOUND_DOT,
    [EVENT_PELLET] = SOUND_PELLET,
    [EVENT_GHOST_EATEN] = SOUND_GHOST_EATEN,
    [EVENT_DEATH] = SOUND_DEATH,
    [EVENT_FRUIT] = SOUND_FRUIT,
    [EVENT_EXTRA_LIFE] = SOUND_EXTRA_LIFE,
    [EVENT_RIVAL_EATEN] = SOUND_RIVAL_EATEN,
    [EVENT_CATCH] = SOUND_CATCH,
    [EVENT_SMALL_GHOST_EATEN] = SOUND_SMALL_GHOST_EATEN,
    [EVENT_WAVE] = SOUND_WAVE,
    [EVENT_SWITCH] = SOUND_SWITCH,
    [EVENT_LURE_PLACED] = SOUND_LURE_PLACED,
    [EVENT_LURE_TAKEN] = SOUND_LURE_TAKEN,
    [EVENT_LURE_CATCH] = SOUND_LURE_CATCH,
};

static bool has_local_hero(const scene_t *scene)
{
    for (int32_t hero = 0; hero < scene->view.heroes; hero++) {
        if (match_text_local_player(scene, scene->view.actors[hero].seat) != NOT_LOCAL) {
            return true;
        }
    }
    return false;
}

static bool anyone_looks(const view_t *view, look_t look)
{
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        if (view_has_actor(view, actor) && view->actors[actor].look == (int32_t)look) {
            return true;
        }
    }
    return false;
}

static sound_effect_t effect_of(int32_t mode, event_t event)
{
    int32_t chain = event.kind == EVENT_GHOST_EATEN ? chain_length(mode, event.points) : 1;
    return chain > 1 ? (sound_effect_t)(SOUND_CHAIN_OF_TWO + chain - 2) : EVENT_EFFECTS[event.kind];
}

/* Players who are eating hear only their own dots; those of four heroes would be one long buzz. */
static void trigger_events(const scene_t *scene, triggers_t *triggers)
{
    for (int32_t i = 0; i < scene->event_count; i++) {
        const scene_event_t *event = &scene->events[i];
        int32_t kind = event->event.kind;
        bool frequent = kind == EVENT_DOT || kind == EVENT_SMALL_GHOST_EATEN;
        if (kind >= 0 && kind < EVENT_KINDS &&
            (!frequent || match_text_local_player(scene, event->seat) != NOT_LOCAL ||
             !has_local_hero(scene))) {
            triggers->effects[effect_of(scene->room.settings.mode, event->event)] = true;
        }
    }
}

/* Players hear their own chains, as they do their own dots. */
static void trigger_goal(trigger_memory_t *memory, const scene_t *scene, triggers_t *triggers)
{
    const view_t *view = &scene->view;
    for (int32_t hero = 0; hero < view->heroes; hero++) {
        int32_t links = view->goal.chains[hero];
        if (links > memory->chains[hero] &&
            (match_text_local_player(scene, view->actors[hero].seat) != NOT_LOCAL ||
             !has_local_hero(scene))) {
            triggers->chain = max_i32(triggers->chain, links);
            triggers->effects[SOUND_TEN_LINKS] |= links / 10 > memory->chains[hero] / 10;
        }
        memory->chains[hero] = links;
    }
    bool has_fruit = view->goal.dots > 0 && view->fruit != FRUIT_NONE;
    triggers->effects[SOUND_FRUIT_READY] = has_fruit && !memory->has_fruit;
    memory->has_fruit |= has_fruit;
}

/* A client that joins in the middle of a turn does not hear the sounds that it has missed. */
static void begin_turn(trigger_memory_t *memory, const scene_t *scene, triggers_t *triggers)
{
    const view_t *view = &scene->view;
    memory->started = view->phase != PHASE_COUNTDOWN;
    memory->ended = phase_ends_turn(view->phase);
    memory->seconds = whole_seconds(view_clock_frames(view));
    memory->count = INT32_MAX;
    memory->has_fruit = view->fruit != FRUIT_NONE;
    memory->records_broken = solo_records_broken(&scene->room, view->scores[0]);
    memcpy(memory->chains, view->goal.chains, sizeof memory->chains);
    triggers->effects[SOUND_VERSUS] = !memory->started && race_is_opening(scene);
    triggers->effects[SOUND_LAST_ROUND] = !memory->started && race_opens_last_round(scene);
    if (!memory->started && has_local_hero(scene) && scene->room.seat_count > 1) {
        triggers->effects[SOUND_YOUR_TURN] = true;
        memory->count = whole_seconds(view->phase_end - view->frame);
    }
}

static void trigger_phase(trigger_memory_t *memory, const view_t *view, triggers_t *triggers)
{
    if (view->phase == PHASE_COUNTDOWN) {
        int32_t count = whole_seconds(view->phase_end - view->frame);
        triggers->effects[SOUND_COUNT] = count > 0 && count < memory->count;
        memory->count = min_i32(memory->count, count);
    } else if (!phase_ends_turn(view->phase)) {
        int32_t seconds = whole_seconds(view_clock_frames(view));
        triggers->effects[SOUND_GO] = !memory->started;
        triggers->effects[SOUND_TICK] =
            seconds > 0 && seconds <= TRIGGER_LAST_SECONDS && seconds < memory->seconds;
        memory->seconds = min_i32(memory->seconds, seconds);
        memory->started = true;
    } else if (!memory->ended) {
        memory->ended = true;
        triggers->effects[view->phase == PHASE_TIME_UP   ? SOUND_TIME_UP
                          : view->phase == PHASE_CLEARED ? SOUND_CLEARED
                                                         : SOUND_GAME_OVER] = true;
    }
}

static loop_t fright_of(loop_t last, const view_t *view)
{
    if (anyone_looks(view, LOOK_BLUE) || anyone_looks(view, LOOK_POWERED)) {
        /* The flash blinks on and off, but the faster loop goes on. */
        return view->flash || last == LOOP_FRIGHT_ENDING ? LOOP_FRIGHT_ENDING : LOOP_FRIGHT;
    }
    return LOOP_NONE;
}

static backdrop_t backdrop_of(trigger_memory_t *memory, const view_t *view,
                              const triggers_t *triggers)
{
    bool is_renewed = triggers->effects[SOUND_PELLET] || triggers->effects[SOUND_FRUIT_READY];
    memory->fright = fright_of(is_renewed ? LOOP_NONE : memory->fright, view);
    bool moving = view->phase == PHASE_PLAY && memory->still_scenes < TRIGGER_STILL_SCENES;
    /* The warning that the ghosts are about to turn matters more than the eyes. */
    bool eyes = anyone_looks(view, LOOK_EYES) && memory->fright != LOOP_FRIGHT_ENDING;
    return (backdrop_t){
        .tune = TUNE_MATCH,
        .hushed = !moving || memory->fright != LOOP_NONE,
        .loop = !moving ? LOOP_NONE
                : eyes  ? LOOP_EYES
                        : memory->fright,
    };
}

static void trigger_view(trigger_memory_t *memory, const scene_t *scene, triggers_t *triggers)
{
    const view_t *view = &scene->view;
    if (!memory->had_view || view->turn != memory->turn ||
        view->frame < memory->frame - REWIND_FRAMES) {
        begin_turn(memory, scene, triggers);
    }
    bool still = view->frame == memory->frame;
    memory->still_scenes = still ? min_i32(memory->still_scenes + 1, TRIGGER_STILL_SCENES) : 0;
    memory->turn = view->turn;
    memory->frame = view->frame;
    trigger_events(scene, triggers);
    trigger_goal(memory, scene, triggers);
    triggers->effects[SOUND_CLOSE_CALL] = close_calls_follow(&memory->close_calls, view) != 0;
    int32_t records = solo_records_broken(&scene->room, view->scores[0]);
    triggers->effects[SOUND_RECORD] = records > memory->records_broken;
    memory->records_broken = max_i32(memory->records_broken, records);
    trigger_phase(memory, view, triggers);
    triggers->backdrop = backdrop_of(memory, view, triggers);
}

static sound_effect_t jingle_of(const scene_t *scene)
{
    const result_t *result = &scene->result;
    if ((result->ending == ENDED_TOGETHER && scene->view.phase == PHASE_CLEARED) ||
        solo_records_broken(&scene->room, result->standings[0].score)) {
        return SOUND_WIN;
    }
    if (result->winner == NO_SEAT) {
        return SOUND_DRAW;
    }
    return scene->local_count == 0 || match_text_local_player(scene, result->winner) != NOT_LOCAL
               ? SOUND_WIN
               : SOUND_LOSE;
}

static void trigger_quiz_and_emotes(trigger_memory_t *memory, const scene_t *scene,
                                    triggers_t *triggers)
{
    const quiz_scene_t *quiz = &scene->quiz;
    if (memory->awaited_verdict && quiz->has_verdict && quiz->verdict.chosen != NO_CHOICE) {
        triggers->effects[quiz->verdict.chosen == quiz->verdict.right ? SOUND_QUIZ_RIGHT
                                                                      : SOUND_QUIZ_WRONG] = true;
    }
    memory->awaited_verdict = quiz->has_question && !quiz->has_verdict;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        int32_t serial = scene->emotes[seat].serial;
        triggers->effects[SOUND_EMOTE] |= memory->had_scene && serial > memory->emote_serials[seat];
        memory->emote_serials[seat] = serial;
    }
}

triggers_t triggers_follow(trigger_memory_t *memory, const scene_t *scene)
{
    triggers_t triggers = {.backdrop = {.tune = TUNE_MENU}};
    bool has_result = scene && scene->has_result;
    bool has_view = scene && scene->has_view && !has_result && scene->status != SESSION_FAILED &&
                    scene->status != SESSION_LEFT;
    if (has_result) {
        triggers.effects[jingle_of(scene)] =
            memory->had_view; /* not on coming back to the result */
        triggers.backdrop.tune = TUNE_NONE;
    } else if (has_view) {
        trigger_view(memory, scene, &triggers);
    }
    if (scene) {
        trigger_quiz_and_emotes(memory, scene, &triggers);
    }
    memory->had_scene = scene;
    memory->had_view = has_view;
    return triggers;
}
