/* The quiz, played alone, with the questions of a CSV file. */
#pragma once

#include "client/app/screen.h"

screen_t *quiz_screen(span_t file, uint64_t seed, error_text_t *error);
