/* The words for how a contest stands: who leads, what is needed to win, what a turn brought, and
 * what a new round holds. Where players are a team, these have nothing to say. */
#pragma once

#include "client/render/match/match_text.h"

/* For a mode in which players score against each other. */
bool race_is_on(const scene_t *scene);

/* Of several. */
bool race_is_in_last_round(const scene_t *scene);

/* Whether this is the first turn of the match, or of that round. */
bool race_is_opening(const scene_t *scene);
bool race_opens_last_round(const scene_t *scene);

/* How far a duel has got, from 0 in its first round to 1 in its last. Elsewhere 0. */
double race_pressure(const scene_t *scene);

/* In the last turn of a battle or a duel, what the mover must still score to win. Otherwise 0. */
int32_t race_points_needed(const scene_t *scene);

/* For a seat's card, such as "leads by 320" or "needs 480". It may be empty. */
phrase_t race_text_standing(const scene_t *scene, int32_t seat);

/* For the first turn of a round after the first. The title is empty where nothing is new. */
headline_t race_text_round(const scene_t *scene);

/* How a turn ended, with its total and the lead. `opening` has the scores with which it began, or
 * is NULL if those were not seen. */
headline_t race_text_turn_end(const scene_t *scene, const int32_t *opening);
