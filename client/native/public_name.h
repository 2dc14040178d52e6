/* The DNS names for which certificates were publicly valid. They let a player who joins by IP
 * address tell a renewed certificate from a stranger's. */
#pragma once

#include "client/core/address.h"
#include "platform/fingerprint.h"

enum { PUBLIC_NAMES_MAX = 2000 }; /* past which the oldest is forgotten */

/* Errors with the file are not reported. Their only effect is a warning at the next renewal. */
bool public_name_recall(const char *fingerprint, char name[HOST_SIZE]);
void public_name_remember(const char *fingerprint, const char *name);
