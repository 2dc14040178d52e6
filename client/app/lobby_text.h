/* How people, rooms, links and kept matches are described. */
#pragma once

#include "client/native/security.h"
#include "client/render/match/match_text.h"

/* For a table: the rating of a claimed name, marked as new until it has settled, "guest" or "bot".
 */
phrase_t describe_standing(int32_t kind, int32_t rating, bool provisional);

/* The same in full, as in "rating 1612" or "new player". */
phrase_t describe_person(int32_t kind, int32_t rating, bool provisional);

/* The same for a seat, which also tells of a program that has joined from outside. */
phrase_t describe_occupant(const seat_info_t *seat);

/* Those who sit in a room, with their ratings. */
phrase_t describe_players(const room_info_t *room);

const char *describe_security(const security_t *security);

/* Half of a fingerprint, in groups of four. */
phrase_t describe_fingerprint(const char *fingerprint, int32_t half);

/* Both times are seconds since 1970. */
phrase_t describe_age(int64_t then, int64_t now);

/* The name with the next number after it, cut to fit. */
void describe_next_name(char name[NAME_SIZE]);
