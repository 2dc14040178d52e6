/* Choices are shuffled, except where one of them speaks of the others, as "all of the above" does.
 */
#pragma once

#include <stdbool.h>

bool choice_refers_to_others(const char *choice);
