/* The standard game. Ratings, high scores and personal bests compare only matches that were played
 * by it, so that nobody can choose settings or a maze that suit them. */
#pragma once

#include "match/settings.h"

/* What lists show in place of the name of a maze that a player brought. */
#define OWN_MAZE "player's own"

enum { STANDARD_TEXT_SIZE = 160 };

/* Why a match is not the standard game, or is not rated. The values are part of the protocol. */
typedef enum {
    UNRATED_NONE,
    UNRATED_SETTINGS,
    UNRATED_OWN_MAZE,
    UNRATED_PRIVATE,
    UNRATED_MODE, /* this and those below are about ratings alone */
    UNRATED_BY_CHOICE,
    UNRATED_GUEST,
    UNRATED_SERVER_BOT,
    UNRATED_ONE_CONNECTION,
    UNRATED_PERSON_AND_PROGRAM,
    UNRATED_OTHER_LADDER,
    UNRATED_RESULT_LIMIT,
    UNRATED_PLAYING_ELSEWHERE,
    UNRATED_RESTART,
    UNRATED_REASONS,
} unrated_reason_t;

/* A few words that can follow "unrated: ". Empty for none, and for a later release's reason. */
const char *unrated_reason_text(int32_t reason);

/* `host_standard` is a server's own standard for battles. Zeros or NULL mean the game's defaults.
 */

/* Gives a battle the host's standard wherever its settings ask for the default. */
void standard_apply(settings_t *settings, const settings_t *host_standard);

/* UNRATED_NONE for the standard game. The settings are complete. Who sits in the seats, and the
 * quiz, are no part of the standard. */
unrated_reason_t standard_check(const settings_t *settings, bool is_own_maze,
                                const settings_t *host_standard);

/* Reads a host's standard from match options, such as "--rounds 6 --ghost_standard hunter". */
bool standard_parse(const char *options, settings_t *host_standard, error_text_t *error);
