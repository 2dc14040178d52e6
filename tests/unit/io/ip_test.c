#include "base/numbers.h"
#include "platform/ip.h"

#include <criterion/criterion.h>

Test(ip, addresses_are_told_apart_at_the_edges_of_their_ranges)
{
    const struct {
        const char *text;
        bool loopback, nearby;
    } cases[] = {
        {"127.9.9.9", true, false},        {"128.0.0.1", false, false},
        {"10.255.0.1", false, true},       {"11.0.0.1", false, false},
        {"172.15.0.1", false, false},      {"172.16.0.1", false, true},
        {"172.31.0.1", false, true},       {"172.32.0.1", false, false},
        {"192.168.0.1", false, true},      {"192.169.0.1", false, false},
        {"169.254.7.7", false, true},      {"::1", true, false},
        {"::ffff:127.0.0.1", true, false}, {"::ffff:10.0.0.127", false, false},
        {"fd00::7f00:1", false, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct sockaddr_in four;
        struct sockaddr_in6 six;
        bool is_four = uv_ip4_addr(cases[i].text, 0, &four) == 0;
        cr_assert(is_four || uv_ip6_addr(cases[i].text, 0, &six) == 0);
        cr_expect_eq(ip_is_loopback(is_four ? (void *)&four : (void *)&six), cases[i].loopback,
                     "%s", cases[i].text);
        cr_expect_eq(is_four && ip_is_nearby(four.sin_addr), cases[i].nearby, "%s", cases[i].text);
    }
}
