#include "server/http/routes.h"

#include "base/hash.h"
#include "server/core/net/rate_limit.h"
#include "server/core/net/work.h"
#include "server/http/api.h"
#include "server/http/assets.h"
#include "server/http/invitations.h"
#include "server/http/metrics.h"

#include <string.h>
#include <strings.h>

#define BEARER "Bearer "

enum { QR_BYTES_PER_REQUEST = 64 };

typedef enum {
    ROUTE_PAGE,
    ROUTE_QR_CODE, /* counted by address and by length, since a long link is more work */
    ROUTE_API,     /* other sites' scripts may read it; counted by address; may need a password */
    ROUTE_MONITOR, /* answered even when the server is full or its web side is off */
} http_route_kind_t;

typedef struct {
    const char *pattern; /* a star stands for one segment */
    http_route_kind_t kind;
    void (*serve)(exchange_t *exchange);
} http_route_t;

static const char *health_word(const server_stats_t *stats)
{
    if (stats->draining) {
        return "draining\n";
    }
    if (stats->has_lost_scores) {
        return "score file lost\n";
    }
    if (stats->results_waiting > 0) {
        return "results unsaved\n";
    }
    if (stats->overloaded) {
        return "overloaded\n";
    }
    return stats->throttling ? "throttling\n" : "ok\n";
}

/* An overloaded server still counts as healthy: restarting it would end the matches that it
 * protects. */
static void serve_health(exchange_t *exchange)
{
    server_stats_t stats = server_stats(exchange->web->server);
    exchange->response.status = stats.draining || stats.has_lost_scores ? 503 : 200;
    exchange->response.type = TYPE_TEXT;
    bytes_add_text(&exchange->response.body, health_word(&stats));
}

static void serve_metrics(exchange_t *exchange)
{
    const networks_t *readers = &server_config(exchange->web->server)->http.metrics_from;
    if (!client_is_within(&exchange->client, readers)) {
        response_fail(&exchange->response, 403,
                      "only the addresses in http.metrics_from may read the metrics. To count as "
                      "loopback, ask for localhost, 127.0.0.1 or [::1], and through no proxy");
        return;
    }
    exchange->response.type = "text/plain; version=0.0.4; charset=utf-8";
    metrics_add(&exchange->response.body, exchange->web);
}

static void serve_nothing(exchange_t *exchange)
{
    response_fail(&exchange->response, 404, "there is nothing at %s", exchange->request->path);
}

static void serve_index(exchange_t *exchange)
{
    assets_serve_index(exchange->request, &exchange->response);
}

static void serve_asset(exchange_t *exchange)
{
    const request_t *request = exchange->request;
    assets_serve(request->path + strlen(ASSETS_FOLDER), request, &exchange->response);
}

/* This is not in the API, because the page needs it even when the API wants a password. */
static void serve_site(exchange_t *exchange)
{
    bytes_t *out = &exchange->response.body;
    exchange->response.type = TYPE_SCRIPT;
    bytes_add_text(out, "export const reach = ");
    bytes_add_json(out, invitations_describe_reach(exchange));
    json_t *modes = json_array();
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        json_array_append_new(modes, json_pack("{ss ss sb}", "name", MODE_NAMES[mode], "title",
                                               MODE_TITLES[mode], "hasArenas",
                                               MODES[mode].terrain == TERRAIN_OPEN));
    }
    bytes_add_text(out, ";\nexport const modes = ");
    bytes_add_json(out, modes);
    bytes_printf(out, ";\nexport const isPrivate = %s;\n",
                 identity_is_private(&server_config(exchange->web->server)->identity) ? "true"
                                                                                      : "false");
}

/* The first that matches is taken. /ws is handled in http_connection.c. */
static const http_route_t ROUTES[] = {
    {"/healthz", ROUTE_MONITOR, serve_health},
    {"/metrics", ROUTE_MONITOR, serve_metrics},
    {"/api/v1/server", ROUTE_API, api_serve_server},
    {"/api/v1/rooms", ROUTE_API, api_serve_rooms},
    {"/api/v1/scores", ROUTE_API, api_serve_scores},
    {"/api/v1/high-scores", ROUTE_API, api_serve_high_scores},
    {"/api/v1/daily", ROUTE_API, api_serve_daily},
    {"/api/v1/player", ROUTE_API, api_serve_player},
    {"/api/v1/players", ROUTE_API, api_serve_players},
    {"/api/v1/matches", ROUTE_API, api_serve_matches},
    {"/api/v1/matches/*", ROUTE_API, api_serve_match},
    {"/api/v1/matches/*/replay", ROUTE_API, api_serve_replay},
    {"/api/v1/tournaments", ROUTE_API, api_serve_tournaments},
    {"/api/v1/tournaments/*", ROUTE_API, api_serve_tournament},
    {"/api/v1/tournaments/*/standings.csv", ROUTE_API, api_serve_standings_csv},
    {"/api/v1/tournaments/*/matches.csv", ROUTE_API, api_serve_fixtures_csv},
    {"/reach.json", ROUTE_PAGE, invitations_serve_reach},
    {"/qr.svg", ROUTE_QR_CODE, invitations_serve_qr_code},
    {ASSETS_FOLDER "*/site.js", ROUTE_PAGE, serve_site},
    {ASSETS_FOLDER "*/*", ROUTE_PAGE, serve_asset},
    {"/", ROUTE_PAGE, serve_index},
    {"/index.html", ROUTE_PAGE, serve_index},
    {"/*", ROUTE_PAGE, serve_nothing},
};

static bool matches(const char *pattern, const char *path, span_t *wildcard)
{
    for (; *pattern; pattern++) {
        size_t length = *pattern == '*' ? strcspn(path, "/") : *pattern == *path;
        if (length == 0) {
            return false;
        }
        if (*pattern == '*') {
            *wildcard = (span_t){(const uint8_t *)path, length};
        }
        path += length;
    }
    return !*path;
}

static const http_route_t *find_route(exchange_t *exchange)
{
    static const http_route_t NO_ROUTE = {"", ROUTE_API, serve_nothing};
    static const http_route_t SHORTCUT = {"", ROUTE_PAGE, invitations_serve_shortcut};
    if (invitations_is_shortcut(exchange->request->path)) {
        return &SHORTCUT;
    }
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++) {
        if (matches(ROUTES[i].pattern, exchange->request->path, &exchange->wildcard)) {
            return &ROUTES[i];
        }
    }
    return &NO_ROUTE;
}

static const char *password_of(const request_t *request)
{
    const char *value = request->headers[HEADER_AUTHORIZATION];
    if (!value || strncasecmp(value, BEARER, strlen(BEARER)) != 0) {
        return "";
    }
    value += strlen(BEARER);
    return value + strspn(value, " ");
}

static bool is_limited(const exchange_t *exchange, http_route_kind_t kind)
{
    return (kind == ROUTE_API || kind == ROUTE_QR_CODE) &&
           (!ip_address_is_loopback(exchange->client.ip) ||
            server_config(exchange->web->server)->limits.include_loopback);
}

/* Counts the request against its address, or fills in a refusal. Two addresses with the same hash
 * share a limit. The seed is secret, so nobody can choose whose limit they share. */
static bool is_within_rate_limit(exchange_t *exchange, int32_t cost)
{
    web_t *web = exchange->web;
    ip_address_t ip = exchange->client.ip;
    net_t *net = server_net(web->server, exchange->now);
    if (!work_may_ask_api(net, ip)) {
        work_note_throttling(net);
        response_fail(&exchange->response, 429,
                      "your address has used its share of the server's CPU; try again in a moment");
        return false;
    }
    ip_address_t subnet = ip_subnet(ip).base;
    uint64_t hash = hash_bytes(web->hash_seed, subnet.bytes, sizeof subnet.bytes);
    rate_t rate = {SECONDS(1) / ADDRESS_REQUESTS_PER_SECOND, ADDRESS_REQUEST_BURST};
    if (rate_limit_spend(&web->refilled_at[hash_below(hash, ADDRESS_SLOTS)], rate, cost,
                         exchange->now)) {
        return true;
    }
    response_fail(&exchange->response, 429, "an address can ask the API %d times a second",
                  ADDRESS_REQUESTS_PER_SECOND);
    return false;
}

/* Checks the password of a private server, or fills in a refusal. */
static bool may_use_api(exchange_t *exchange, const admission_t *admission)
{
    server_t *server = exchange->web->server;
    if (!identity_is_private(&server_config(server)->identity)) {
        return true;
    }
    error_text_t error;
    password_verdict_t verdict =
        server_try_password(server, admission, exchange->client.is_private,
                            password_of(exchange->request), exchange->now, &error);
    if (verdict == PASSWORD_RIGHT) {
        return true;
    }
    server_note_refusal(server, password_refusal_reason(verdict), exchange->now);
    int32_t status = verdict == PASSWORD_IN_THE_OPEN   ? 403
                     : verdict == PASSWORD_TRIES_SPENT ? 429
                                                       : 401;
    response_fail(&exchange->response, status, "%s%s", error.text,
                  verdict == PASSWORD_MISSING ? ": send \"Authorization: " BEARER "PASSWORD\""
                                              : "");
    bytes_add_text(&exchange->response.headers,
                   status == 401 ? "WWW-Authenticate: Bearer\r\n" : "");
    return false;
}

static bool may_use(exchange_t *exchange, http_route_kind_t kind, const admission_t *admission)
{
    size_t drawn = kind == ROUTE_QR_CODE ? strlen(exchange->request->query) : 0;
    int32_t cost = 1 + (int32_t)(drawn / QR_BYTES_PER_REQUEST);
    return (!is_limited(exchange, kind) || is_within_rate_limit(exchange, cost)) &&
           (kind != ROUTE_API || may_use_api(exchange, admission));
}

static void serve(exchange_t *exchange, const http_route_t *route)
{
    net_t *net = server_net(exchange->web->server, exchange->now);
    ip_address_t ip = exchange->client.ip;
    bool is_timed = is_limited(exchange, route->kind);
    micros_t started = is_timed ? work_start_timing(net) : 0;
    route->serve(exchange);
    if (is_timed) {
        work_count_api(net, ip, started);
    }
}

bool routes_must_wait(exchange_t *exchange)
{
    return is_limited(exchange, find_route(exchange)->kind) &&
           !work_may_ask_api(server_net(exchange->web->server, exchange->now), exchange->client.ip);
}

void routes_serve(exchange_t *exchange, const admission_t *admission)
{
    const server_config_t *config = server_config(exchange->web->server);
    const http_route_t *route = find_route(exchange);
    response_t *response = &exchange->response;
    if (route->kind == ROUTE_API) {
        bytes_add_text(&response->headers, "Access-Control-Allow-Origin: *\r\n");
    }
    if (admission->verdict != ADMISSION_GRANTED && route->kind != ROUTE_MONITOR) {
        error_text_t error;
        server_explain(exchange->web->server, admission, &error);
        response_fail(response, admission->verdict == ADMISSION_BANNED ? 403 : 503, "%s",
                      error.text);
    } else if (!config->http.enabled && route->kind != ROUTE_MONITOR) {
        response_fail(response, 404, "the host has turned this server's web page and API off");
    } else if (exchange->request->method == METHOD_OPTIONS) {
        response->status = 204;
        /* Only these headers. With others, a page in the host's browser could pose as a proxy. */
        bytes_add_text(
            &response->headers,
            "Allow: GET, HEAD, OPTIONS\r\n"
            "Access-Control-Allow-Headers: Authorization, Cache-Control, Content-Type\r\n");
    } else if (may_use(exchange, route->kind, admission)) {
        serve(exchange, route);
    }
}
