#include "server/http/web.h"

#include "base/alloc.h"

#include <stdlib.h>

web_t *web_create(server_t *server, usage_t (*read_usage)(void))
{
    const server_config_t *config = server_config(server);
    web_t *web = alloc_zeroed(1, sizeof *web);
    web->server = server;
    web->read_usage = read_usage;
    web->hash_seed = (uint64_t)config->seed(config->context);
    list_init(&web->ready);
    list_init(&web->store_queue);
    return web;
}

void web_destroy(web_t *web)
{
    free(web);
}
