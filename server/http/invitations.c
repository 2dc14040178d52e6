#include "server/http/invitations.h"

#include "base/text.h"
#include "platform/qr_code.h"
#include "protocol/invitation.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    int (*fold)(int character); /* how the page spells the argument; NULL if the case matters */
} section_t;

/* As in client/web/page/main.js. */
static const section_t SECTIONS[] = {
    {"play", toupper},    {"room", toupper},     {"rooms", NULL},    {"tv", NULL},
    {"scores", tolower},  {"player", NULL},      {"replays", NULL},  {"replay", tolower},
    {"tournament", NULL}, {"tournaments", NULL}, {"settings", NULL}, {"name", NULL},
    {"new", NULL},        {"join", NULL},        {"daily", NULL},    {"ladder", NULL},
    {"lesson", NULL},     {"screen", NULL},      {"enter", NULL},
};

static const section_t *section_of(const char *path)
{
    char name[sizeof "tournaments" + 1];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path + 1, "/"), path + 1);
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (text_equal_any_case(name, SECTIONS[i].name)) {
            return &SECTIONS[i];
        }
    }
    return NULL;
}

bool invitations_is_shortcut(const char *path)
{
    return path[0] == '/' && section_of(path);
}

static void add_escaped(bytes_t *out, int byte, const char *kept_marks)
{
    bytes_printf(out, isalnum(byte) || strchr(kept_marks, byte) ? "%c" : "%%%02X", byte);
}

/* The target is relative, because only the browser knows what prefix a proxy has taken off. */
void invitations_serve_shortcut(exchange_t *exchange)
{
    const request_t *request = exchange->request;
    const section_t *section = section_of(request->path);
    bytes_t *out = &exchange->response.headers;
    exchange->response.status = 302;
    exchange->response.type = TYPE_TEXT;
    bytes_add_text(out, request->depth > 0 ? "Location: " : "Location: ./");
    for (int32_t i = 0; i < request->depth; i++) {
        bytes_add_text(out, "../");
    }
    const char *argument = request->path + 1 + strlen(section->name);
    argument += argument[0] == '/';
    size_t length = strlen(argument);
    length -= length > 0 && argument[length - 1] == '/';
    bytes_printf(out, "#/%s%s", section->name, length > 0 ? "/" : "");
    for (size_t i = 0; i < length; i++) {
        int byte = (uint8_t)argument[i];
        add_escaped(out, section->fold ? section->fold(byte) : byte, "-._");
    }
    bytes_add_text(out, request->query[0] ? "?" : "");
    for (const char *it = request->query; *it; it++) {
        add_escaped(out, (uint8_t)*it, "-._%+=&:[]");
    }
    bytes_add_text(out, "\r\n");
}

/* The computer's address on its network is told only to a visitor who is on that computer. */
json_t *invitations_describe_reach(const exchange_t *exchange)
{
    const web_t *web = exchange->web;
    const server_config_t *config = server_config(web->server);
    char local[LOCAL_ADDRESS_SIZE] = "";
    if (ip_address_is_loopback(exchange->client.ip) && web->find_address) {
        web->find_address(config->listening, web->port, local);
    }
    return json_pack("{ss ss ss ss si sb}", "url", config->http.public_url, "address",
                     config->identity.public_address, "local", local, "scheme",
                     config_scheme(config), "port", web->port, "password",
                     config->identity.password[0]);
}

void invitations_serve_reach(exchange_t *exchange)
{
    response_set_json(&exchange->response, invitations_describe_reach(exchange));
}

void invitations_serve_qr_code(exchange_t *exchange)
{
    response_t *response = &exchange->response;
    char link[INVITATION_SIZE];
    if (!exchange_read_text(exchange, "link", link, sizeof link)) {
        return;
    }
    if (!invitation_read(link, &(invitation_t){0})) {
        response_fail(response, 400, "link must start with http:// or https://");
        return;
    }
    qr_code_t code;
    qr_code_make(link, &code);
    response->type = "image/svg+xml";
    /* Other sites have no business drawing their codes here. */
    bytes_add_text(&response->headers, "Cross-Origin-Resource-Policy: same-origin\r\n");
    bytes_printf(&response->body,
                 "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' "
                 "shape-rendering='crispEdges'><rect width='100%%' height='100%%' fill='#fff'/>"
                 "<path d='",
                 code.side, code.side);
    for (int32_t row = 0; row < code.side; row++) {
        for (int32_t column = 0; column < code.side; column++) {
            int32_t run = qr_code_run(&code, row, column);
            if (run > 0) {
                bytes_printf(&response->body, "M%d %dh%dv1H%dz", column, row, run, column);
            }
            column += run;
        }
    }
    bytes_add_text(&response->body, "'/></svg>\n");
}
