/* A shell command in a process group of its own, which cannot outlive this program. */
#pragma once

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

/* Any thread may call it. After a failure there is nothing to end. */
bool process_start(process_t *process, const char *command, error_text_t *error);

/* Whether the command has ended, which sets `status` as waitpid() does. */
bool process_has_ended(process_t *process);

/* The whole group. Another thread may call this one, until process_end(). */
void process_kill(const process_t *process);

void process_close(int *descriptor);
void process_end(process_t *process);
