/* The score file's tables. To change them, raise the version, edit the SQL that makes a new file,
 * and add a migration that brings an older file to the same tables. A test compares the two. */
#pragma once

#include <stdint.h>

typedef struct {
    const char *create;            /* makes the current version from an empty file */
    const char *const *migrations; /* migrations[n] takes a file from version n to n + 1 */
    int32_t oldest;                /* the first version that has a migration */
    int32_t version;
} schema_t;

extern const schema_t SCORES_SCHEMA;

/* A seat's id is its match's id times this, plus its place. Room for more seats than we have. */
enum { SEAT_IDS_PER_MATCH = 16 };

/* Whose maze a match had. The values are stored. Version 3 did not record it for custom matches. */
typedef enum { MAZE_OF_SERVER, MAZE_OF_PLAYER, MAZE_UNKNOWN } maze_source_t;

/* Pieces of SQL for a row of `players`. Its `former_key` has the key of each name that the host has
 * renamed it from, with tabs between them. */
#define FORMER_KEYS "char(9) || former_key || char(9)"
#define HAD_KEY(key) "former_key NOT NULL AND instr(" FORMER_KEYS ", char(9) || " key " || char(9))"
