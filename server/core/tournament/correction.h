/* The host changes who won a match. The tournament is worked out again with the new result, and
 * that must leave every match that has begun with the players that it had. Only a knockout can fail
 * that test: a Swiss keeps the rounds that it has paired, and no other pairing follows a result. */
#pragma once

#include "server/core/tournament/hosted.h"

/* `winner` is one of the fixture's two names, or empty for a draw. The tournament may be over. */
bool correction_make(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted,
                     int32_t fixture, const char *winner, error_text_t *error);
