/* How the module and the page call each other. Only numbers cross: a text is the address of a C
 * string, bytes are an address and a size, and a time is performance.now(). An answer that is more
 * than a number is JSON. client/web/page/wasm.js is the other side. */
#pragma once

#include "base/numbers.h"
#include "client/web/module/boundary.h"

/* Begins the definition of a function that the page can call. */
#define EXPORTED(type, name, ...)                                                                  \
    EXPORT(name) type name(__VA_ARGS__);                                                           \
    type name(__VA_ARGS__)

static inline micros_t micros_of(double ms)
{
    return (micros_t)(ms * MILLISECONDS(1));
}
