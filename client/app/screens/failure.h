/* Why a connection could not begin or go on, and what to do about it. */
#pragma once

#include "client/app/server_connection.h"

screen_t *failure_screen(const connection_failure_t *failure, const match_setup_t *setup);
