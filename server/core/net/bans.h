#pragma once

#include "server/core/bans.h"
