/* Replaced by map/playable.h. */
#pragma once

#include "map/playable.h"
