#include "map/geometry.h"

const char *const DIR_NAMES[STICKS] = {"up",      "left",      "down",       "right",   "none",
                                       "up-left", "down-left", "down-right", "up-right"};
