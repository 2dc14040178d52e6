/* The words for playing alone: the score to beat, a record, and the daily challenge. The scores
 * come with the room, so a replay and a custom game have none. */
#pragma once

#include "client/render/match/match_text.h"

/* The lowest of the player's own best and the top score that the view has yet to pass, or 0. */
int32_t solo_score_to_beat(const scene_t *scene);

/* How many different ones of the two a score has passed. */
int32_t solo_records_broken(const room_info_t *room, int32_t score);

/* The greatest of those, in capitals. Empty for none. */
phrase_t solo_text_record(const room_info_t *room, int32_t score);

/* The result's verdict, with a record or the daily challenge's words put in. */
headline_t solo_text_result(const scene_t *scene, headline_t usual);
