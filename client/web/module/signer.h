/* Ed25519, by way of client/web/page/signer.js. */
#pragma once

#include "client/core/join_writer.h"

extern const signer_t PAGE_SIGNER;
