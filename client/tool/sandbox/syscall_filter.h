/* The system calls that would lead out of a sandbox, or around its limits. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Appends a seccomp program that refuses them. It fails where there is no seccomp. */
bool syscall_filter_build(bytes_t *program, error_text_t *error);
