#include "server/web/exchange.h"

#include <stdio.h>
#include <string.h>

typedef enum {
    FOR_OWN_PAGE,
    FOR_ANY_PAGE, /* scripts on other sites may read it */
} audience_t;

typedef struct {
    const char *pattern; /* a star stands for one segment */
    audience_t audience;
    void (*serve)(exchange_t *exchange);
} route_t;

static void serve_health(exchange_t *exchange)
{
    exchange->response.type = TYPE_TEXT;
    bytes_add_text(&exchange->response.body, "ok\n");
}

static void serve_nothing(exchange_t *exchange)
{
    response_fail(&exchange->response, 404, "there is nothing at %.100s", exchange->request->path);
}

static void serve_file(exchange_t *exchange)
{
    const request_t *request = exchange->request;
    const char *name = request->path[1] ? request->path + 1 : "index.html";
    if (!assets_serve(exchange->web->assets, name, request, &exchange->response)) {
        serve_nothing(exchange);
    }
}

static const route_t ROUTES[] = {
    {"/healthz", FOR_ANY_PAGE, serve_health},
    {"/", FOR_OWN_PAGE, serve_file},
};

void routes_serve(exchange_t *exchange)
{
    (strcmp(exchange->request->path, ROUTES[0].pattern) == 0 ? serve_health : serve_file)(exchange);
}
