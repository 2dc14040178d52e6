/* The Moving AI queries again, with their shortest lengths at any angle. */
#pragma once

#include "tests/support/scenario.h"

/* As scenario_load(). */
bool any_angle_load(map_scenario_t *scenario, const char *name);
