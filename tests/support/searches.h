/* A short form of the grid search, for tests and benchmarks. */
#pragma once

#include "nav/grid_search.h"
