/* The routes under /api/v1, as docs/reference/api.md describes them. Fields are only ever added. */
#pragma once

#include "server/http/exchange.h"

enum { API_ROOMS_MAX = 50 };

void api_serve_server(exchange_t *exchange);
void api_serve_rooms(exchange_t *exchange);

void api_serve_scores(exchange_t *exchange);
void api_serve_high_scores(exchange_t *exchange);
void api_serve_daily(exchange_t *exchange);
void api_serve_player(exchange_t *exchange);
void api_serve_players(exchange_t *exchange);
void api_serve_matches(exchange_t *exchange);
void api_serve_match(exchange_t *exchange);
void api_serve_replay(exchange_t *exchange);

void api_serve_tournaments(exchange_t *exchange);
void api_serve_tournament(exchange_t *exchange);
void api_serve_standings_csv(exchange_t *exchange);
void api_serve_fixtures_csv(exchange_t *exchange);
