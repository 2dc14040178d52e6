#include "server/core/stats.h"

const char *const REASON_NAMES[REASONS] = {
    [REASON_CONNECTIONS] = "connections",
    [REASON_CONNECTIONS_PER_ADDRESS] = "connections_per_address",
    [REASON_ROOMS] = "rooms",
    [REASON_ROOMS_PER_ADDRESS] = "rooms_per_address",
    [REASON_HEAVY_ROOMS] = "heavy_rooms",
    [REASON_HEAVY_MAZES] = "heavy_mazes",
    [REASON_WATCHERS] = "watchers",
    [REASON_MESSAGE_SIZE] = "message_size",
    [REASON_MESSAGE_RATE] = "message_rate",
    [REASON_NEW_NAMES] = "new_names",
    [REASON_PASSWORD] = "password",
    [REASON_PASSWORD_TRIES] = "password_tries",
    [REASON_HANDSHAKE] = "handshake",
    [REASON_IDLE] = "idle",
    [REASON_QUEUED] = "queued",
    [REASON_MALFORMED] = "malformed",
    [REASON_BANNED] = "banned",
    [REASON_OVERLOADED] = "overloaded",
    [REASON_DRAINING] = "draining",
    [REASON_RESULTS] = "results",
    [REASON_SIGNATURES] = "signatures",
    [REASON_MEMORY] = "memory",
    [REASON_CPU] = "cpu",
};

const int32_t LATENESS_BOUNDS_MS[LATENESS_BUCKETS] = {2, 5, 10, 25, 50, 100, 1000};
