#pragma once

#include "server/core/ip_address.h"
