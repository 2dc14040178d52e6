/* Mark Glickman's Glicko-2 ratings. Each match is a rating period, and so is each idle day. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double rating;
    double deviation;
    double volatility;
} glicko_t;

#define GLICKO_START ((glicko_t){1500, 350, 0.06})

typedef struct {
    glicko_t opponent;
    double score; /* 1 for a win, 0.5 for a draw, 0 for a loss */
} glicko_game_t;

/* After a period with at least one game. */
glicko_t glicko_after_games(glicko_t player, const glicko_game_t *games, size_t count);

/* The deviation grows, up to a newcomer's. A clock that went back changes nothing. */
glicko_t glicko_after_idling(glicko_t player, int64_t seconds);

bool glicko_is_provisional(glicko_t player);

/* How long a rating that is not provisional can idle before it is. */
int64_t glicko_seconds_settled(glicko_t player);
