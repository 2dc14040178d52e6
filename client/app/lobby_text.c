#include "client/app/lobby_text.h"

#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

enum { HALF_DIGITS = (FINGERPRINT_SIZE - 1) / 2, GROUP_DIGITS = 4, NAME_NUMBER_MAX = 998 };

phrase_t describe_standing(int32_t kind, int32_t rating, bool provisional)
{
    if (kind != PLAYER_CLAIMED) {
        return phrase("%s", kind == PLAYER_BOT ? "bot" : "guest");
    }
    return provisional ? phrase("%d (new)", rating) : phrase("%d", rating);
}

phrase_t describe_person(int32_t kind, int32_t rating, bool provisional)
{
    if (kind != PLAYER_CLAIMED) {
        return describe_standing(kind, rating, provisional);
    }
    return provisional ? phrase("new player") : phrase("rating %d", rating);
}

phrase_t describe_occupant(const seat_info_t *seat)
{
    bool unmarked = seat->is_program && seat->kind != PLAYER_BOT;
    if (unmarked && seat->kind == PLAYER_CLAIMED && seat->provisional) {
        return phrase("bot");
    }
    return phrase("%s%s", unmarked ? "bot, " : "",
                  describe_person(seat->kind, seat->rating, seat->provisional).text);
}

phrase_t describe_players(const room_info_t *room)
{
    const char *between = MODES[room->settings.mode].has_rule_sets ? " v " : ", ";
    bytes_t all = {0};
    for (const seat_info_t *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->state == SEAT_EMPTY) {
            continue;
        }
        bytes_printf(&all, "%s%s", all.size ? between : "", seat->name);
        if (seat->kind != PLAYER_BOT) {
            bytes_printf(&all, " (%s)", describe_occupant(seat).text);
        }
    }
    phrase_t company;
    text_copy(company.text, sizeof company.text, bytes_text(&all));
    bytes_free(&all);
    return company;
}

const char *describe_security(const security_t *security)
{
    static const char *const words[] = {
        [SECURITY_NONE_YET] = "not connected",
        [SECURITY_PLAIN] = "not encrypted",
        [SECURITY_LOOPBACK] = "on this computer",
        [SECURITY_PINNED] = "encrypted, certificate remembered",
        [SECURITY_PUBLIC] = "encrypted, certificate verified",
    };
    return words[security->kind];
}

phrase_t describe_fingerprint(const char *fingerprint, int32_t half)
{
    phrase_t line = {0};
    size_t length = strlen(fingerprint);
    size_t end = 0;
    for (size_t i = 0, at = (size_t)half * HALF_DIGITS; i < HALF_DIGITS && at < length; i++, at++) {
        if (i > 0 && i % GROUP_DIGITS == 0) {
            line.text[end++] = ' ';
        }
        line.text[end++] = fingerprint[at];
    }
    return line;
}

phrase_t describe_age(int64_t then, int64_t now)
{
    static const struct {
        int32_t seconds;
        const char *name;
    } units[] = {{365 * 86400, "year"}, {30 * 86400, "month"}, {86400, "day"}, {3600, "hour"}};
    int64_t age = now - max_i64(0, then);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        long long count = age / units[i].seconds;
        if (count > 0) {
            return phrase("%lld %s%s ago", count, units[i].name, count == 1 ? "" : "s");
        }
    }
    return age < 60 ? phrase("just now") : phrase("%d min ago", (int32_t)(age / 60));
}

void describe_next_name(char name[NAME_SIZE])
{
    int64_t number = 1;
    char *space = strrchr(name, ' ');
    if (space && text_to_integer(space + 1, 1, NAME_NUMBER_MAX, &number)) {
        *space = 0;
    }
    phrase_t ending = phrase(" %d", (int32_t)number + 1);
    span_t rest = span_of_text(name);
    for (size_t kept = strlen(ending.text); kept < NAME_CHARACTERS_MAX && rest.size > 0; kept++) {
        text_take_character(&rest);
    }
    size_t length = strlen(name) - rest.size;
    text_copy(name + length, NAME_SIZE - length, ending.text);
}
