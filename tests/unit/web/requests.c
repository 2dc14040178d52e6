#include "tests/unit/web/requests.h"

#include "protocol/framing.h"

#include <stdio.h>
#include <stdlib.h>

server_config_t usual_config(void)
{
    network_t local = network_of(IPV4(127, 0, 0, 0), IP_V4_PREFIX + 8);
    return (server_config_t){
        .http = {.enabled = true,
                 .idle_seconds = 15,
                 .metrics_from = {2, {local, network_of(IP_LOOPBACK, IP_BITS)}},
                 .trusted_proxies = {1, {network_of(IPV4(10, 0, 0, 0), IP_V4_PREFIX + 8)}}}};
}

void open_as_usual(void)
{
    http_rig_open(usual_config());
}

const char *say(caller_t *caller, const char *text)
{
    caller->heard.size = 0;
    http_rig_send(caller, span_of_text(text));
    return bytes_text(&caller->heard);
}

const char *get_on(caller_t *caller, const char *target, const char *headers)
{
    bytes_t request = {0};
    bytes_printf(&request, "GET %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n", target, headers);
    const char *response = say(caller, bytes_text(&request));
    bytes_free(&request);
    return response;
}

const char *get_from(ip_address_t ip, const char *target, const char *headers)
{
    caller_t *caller = http_rig_call(ip, false);
    const char *response = get_on(caller, target, headers);
    http_rig_hang_up(caller);
    return response;
}

const char *get(const char *target)
{
    return get_from(IP_LOOPBACK, target, "");
}

int32_t status_of(const char *response)
{
    return strncmp(response, "HTTP/1.1 ", 9) == 0 ? (int32_t)strtol(response + 9, NULL, 10) : 0;
}

const char *body_of(const char *response)
{
    const char *gap = strstr(response, "\r\n\r\n");
    cr_assert(gap, "no whole head in %s", response);
    return gap + 4;
}

int32_t count_of(const char *text, const char *part)
{
    int32_t count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

caller_t *open_socket(ip_address_t ip, bool has_tls, const char *headers)
{
    char request[512];
    snprintf(request, sizeof request, HTTP_RIG_UPGRADE "%s\r\n", headers);
    caller_t *caller = http_rig_call(ip, has_tls);
    cr_assert_eq(status_of(say(caller, request)), 101);
    const char *text = bytes_text(&caller->heard);
    bytes_drop_front(&caller->heard, (size_t)(body_of(text) - text));
    return caller;
}

void send_frame(caller_t *caller, uint8_t first, span_t payload)
{
    bytes_t frame = {0};
    http_rig_add_frame(&frame, first, payload);
    http_rig_send(caller, bytes_span(&frame));
    bytes_free(&frame);
}

void send_join(caller_t *caller, const join_t *join)
{
    bytes_t stream = {0};
    framing_add_preamble(&stream);
    message_write(&stream, MSG_JOIN, join);
    send_frame(caller, 0x82, bytes_span(&stream));
    bytes_free(&stream);
}
