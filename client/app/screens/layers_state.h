/* The state of the screens in layers.h. */
#pragma once

#include "client/app/screens/attract.h"
#include "client/app/screens/quiz.h"
#include "client/app/screens/replay.h"
#include "client/app/screens/replays.h"

/* Starts zeroed. */
typedef struct {
    replay_screen_t replay;
    replays_screen_t replays;
    quiz_screen_t quiz;
    attract_t attract;
} layers_t;
