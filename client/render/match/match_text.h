/* What a scene means for the local players, such as whose turn it is, and the words that say so. */
#pragma once

#include "base/numbers.h"
#include "client/core/scene.h"

enum { PHRASE_SIZE = 200, NOT_LOCAL = -1 };

typedef struct {
    char text[PHRASE_SIZE];
} phrase_t;

#define NO_PHRASE ((phrase_t){""})

phrase_t phrase(const char *format, ...) __attribute__((format(printf, 1, 2)));

extern const char *const MODE_BLURBS[MODE_COUNT];
extern const char *const GHOST_NAMES[GHOSTS_MAX];

/* Which of this window's players has a seat, or NOT_LOCAL. */
int32_t match_text_local_player(const scene_t *scene, int32_t seat);
const char *match_text_name(const scene_t *scene, int32_t seat);
int32_t match_text_actor_of(const scene_t *scene, int32_t seat);

/* Whether a hero has fallen for good, and is not just waiting to come back. */
bool match_text_is_out(const scene_t *scene, int32_t hero);

/* People in other seats or watching, who would notice if this window left. */
int32_t match_text_other_players(const scene_t *scene);
int32_t match_text_other_watchers(const scene_t *scene);

bool match_text_has_free_seat(const room_info_t *room);

/* For a seat of the result. Somebody new may have taken it since the match. */
bool match_text_is_still_seated(const scene_t *scene, int32_t seat);

/* Whether anyone at this window steers in this turn. */
bool match_text_is_steering(const scene_t *scene);

/* In a battle, who has the turn after this one. NO_SEAT after the last, and in other modes. */
int32_t match_text_next_seat(const scene_t *scene);

/* Whether a waiting player's turn is about to come. */
bool match_text_is_next_soon(const scene_t *scene);

typedef struct {
    phrase_t title, detail;
    int32_t seat; /* whose colour it takes, or NO_SEAT */
} headline_t;

/* Who plays as what in this turn. */
headline_t match_text_turn(const scene_t *scene);

/* How the turn ended, for a phase that ends it. */
headline_t match_text_turn_end(const scene_t *scene);
headline_t match_text_pause(const scene_t *scene);
headline_t match_text_result(const scene_t *scene);

/* A player's best moment of a match. Empty if they had none. */
phrase_t match_text_moment(moment_t moment, int32_t mode);

/* What a right answer to the quiz earns. Empty for nothing. */
phrase_t match_text_prize(int32_t points, int32_t lures);
phrase_t match_text_answer(const verdict_t *verdict);

int32_t match_text_dots_left(const scene_t *scene);

/* In a swarm or an arena: the dots to eat before the fruit appears, and what to do next. */
int32_t match_text_goal_left(const scene_t *scene);
phrase_t match_text_goal(const scene_t *scene);

/* Names the seat that a camera follows. */
phrase_t match_text_following(const scene_t *scene, int32_t seat);

/* Rounds up, as a countdown does. */
static inline int32_t whole_seconds(int32_t frames)
{
    return frames / FRAMES_PER_SECOND + (frames % FRAMES_PER_SECOND > 0);
}

/* Minutes and seconds. */
phrase_t match_text_clock(int32_t frames);
phrase_t match_text_progress(const scene_t *scene);
phrase_t match_text_settings(const settings_t *settings);

/* Also true of a room that will be rated once a suitable player takes its free seat. */
bool match_text_is_rated(const room_info_t *room);

/* "rated", or "unrated" and why. */
phrase_t match_text_stakes(const room_info_t *room);

/* What it costs a player to leave the match that is running. */
const char *match_text_leaving(const scene_t *scene);

/* A word or two for the window's title during a match. */
const char *match_text_state(const scene_t *scene);
