/* Players' names: what one may hold, and when two are the same. */
#pragma once

#include "base/error.h"
#include "match/result.h"

/* A ligature's compatibility form takes up to 33 bytes. */
enum { NAME_KEY_SIZE = 33 * NAME_CHARACTERS_MAX + 1, NAME_MARKS_MAX = 4 /* on one letter */ };

/* Gives the name as it is shown and kept: composed (NFC), with no space at either end and single
 * plain ones inside. Doing it again changes nothing. `typed` and `name` may be the same. */
bool name_normalise(const char *typed, char name[NAME_SIZE], error_text_t *error);

/* Equal for names that differ only by case, spacing or compatibility form. Empty for a text that
 * name_normalise() refuses. */
void name_key(const char *name, char key[NAME_KEY_SIZE]);

/* Whether their keys are equal. */
bool names_equal(const char *one, const char *other);

/* Of the name's key, so the same in every spelling. Never 0. */
uint64_t name_hash(const char *name);
