/* A program in a process group of its own, which cannot outlive this program. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/numbers.h"

#include <sys/types.h>

typedef struct {
    pid_t
        guard; /* leads the group, and kills it when `lifeline` closes, as even kill -9 makes it */
    pid_t pid; /* 0 once it has been waited for */
    int status;
    int lifeline;
    int input, output, errors; /* none blocks, and each is -1 once closed */
} process_t;

#define PROCESS_NONE ((process_t){.lifeline = -1, .input = -1, .output = -1, .errors = -1})

/* Runs a shell command. Any thread may call it. After a failure there is nothing to end. */
bool process_start(process_t *process, const char *command, error_text_t *error);

/* Likewise, but a program that inherits no variable and no descriptor. It gets `count` more pipes,
 * as its descriptors from 3 on. `pipes` gets our ends, which the caller closes. */
bool process_start_bare(process_t *process, char *const *words, const bool *we_write, int *pipes,
                        int count, error_text_t *error);

/* Takes its output until it has ended, and then ends the group. If it fails or takes over a minute,
 * the error is the last line of its error output. */
bool process_finish(process_t *process, bytes_t *output, error_text_t *error);

/* Whether the command has ended, which sets `status` as waitpid() does. */
bool process_has_ended(process_t *process);

/* The whole group. Another thread may call this one, until process_end(). */
void process_kill(const process_t *process);

void process_close(int *descriptor);
void process_end(process_t *process);
