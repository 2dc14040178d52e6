/* Scenarios: sequences of drops, quits and returns, which are played out in a rig's one match. */
#pragma once

#include "tests/netsim/rig.h"

enum { SCENARIO_STEPS_MAX = 12 };

typedef enum {
    ACTION_DROP,   /* the link is reset, and stays down */
    ACTION_QUIT,   /* the player says so */
    ACTION_RETURN, /* with the seat's key; from a player who is there, it replaces their link */
    ACTION_WAIT,   /* a little over half the time that a player may be away */
    ACTION_VANISH, /* the link dies, and the server is not told */
    ACTION_KICK,
    ACTION_JOIN, /* under the same name, but without the key */
    ACTIONS,
} action_t;

typedef struct {
    int32_t after_ms; /* from the step before, or from the start of the match */
    int32_t player;
    action_t action;
} step_t;

typedef struct {
    int32_t players;
    int32_t count;
    step_t steps[SCENARIO_STEPS_MAX];
} scenario_t;

/* How one player stood when the match ended, as seen from outside the server. */
typedef struct {
    bool is_there;
    bool has_quit;     /* or was kicked */
    bool is_unnoticed; /* vanished so lately that the server could not know */
    int32_t went_at;   /* frames of play when they last went */
    int32_t returns;
} attendance_t;

typedef struct {
    result_t result;
    attendance_t players[SEATS_MAX];
    int32_t frames_played;
} scenario_end_t;

typedef void scenario_fn(const scenario_t *scenario, void *context);

/* Visits every order of up to `length` drops, quits, returns and waits that makes sense. */
void scenario_each(int32_t players, int32_t length, int32_t first_ms, scenario_fn *visit,
                   void *context);

/* A longer one, of all actions, at any times. */
scenario_t scenario_draw(int32_t players, rng_t *rng);

/* Call when the match in DEFAULT_ROOM has just begun, with the rig's first clients in its seats in
 * order. Plays the steps until the match ends. False if it never does, or the referee objects. If
 * the match was stored, the fake store's last_save has it. */
bool scenario_play(rig_t *rig, const scenario_t *scenario, scenario_end_t *end);

/* For a failure's message. */
error_text_t scenario_describe(const scenario_t *scenario);
