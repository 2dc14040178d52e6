/* The user's Python, and what a sandbox must show so that it runs there with its packages. */
#pragma once

#include "base/error.h"
#include "client/tool/string_list.h"

typedef struct {
    char *program;          /* an absolute path, or NULL if there is no Python */
    string_list_t shown;    /* files and folders, each at its own path */
    string_list_t imports;  /* the folders for PYTHONPATH */
    string_list_t packages; /* those of the course that it has */
} python_t;

/* Asks that interpreter, or python3 for NULL. Only one that was named has to exist. */
bool python_find(const char *named, python_t *python, error_text_t *error);
void python_free(python_t *python);

#define PYTHON_SEED_VARIABLE "PACBATTLE_RANDOM_SEED"

/* A sitecustomize.py that takes the seeds of `random` and NumPy from that variable, if it is set.
 */
extern const char PYTHON_START_UP[];
