/* The arcade's game on a maze that fits one screen. Its whole state is the sim_t, and a step
 * allocates nothing. board.c has the order of work in a frame, the timers and the doors. */
#pragma once

#include "sim/rules.h"

extern const sim_rules_t BOARD_RULES;
