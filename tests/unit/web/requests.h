/* Short ways to ask the rig's server things. What they return lasts until the next. */
#pragma once

#include "protocol/messages.h"
#include "tests/unit/web/http_rig.h"

#include <criterion/criterion.h>
#include <string.h>

#define IPV4(...) ip_of_v4((const uint8_t[]){__VA_ARGS__})
#define STRANGER IPV4(192, 0, 2, 7)

#define EXPECT_HAS(text, part)                                                                     \
    do {                                                                                           \
        const char *searched = (text);                                                             \
        cr_expect(strstr(searched, part), "no %s in %.900s", part, searched);                      \
    } while (0)

/* As a server starts, with 10.0.0.0/8 for its trusted proxies. */
server_config_t usual_config(void);
void open_as_usual(void);

/* These give all that comes back. */
const char *say(caller_t *caller, const char *text);
const char *get_on(caller_t *caller, const char *target, const char *headers);
const char *get_from(ip_address_t ip, const char *target, const char *headers);
const char *get(const char *target);

int32_t status_of(const char *response);
const char *body_of(const char *response);
int32_t count_of(const char *text, const char *part);

/* With nothing heard yet. */
caller_t *open_socket(ip_address_t ip, bool has_tls, const char *headers);
void send_frame(caller_t *caller, uint8_t first, span_t payload);
void send_join(caller_t *caller, const join_t *join);
