/* The score file's tables. A change is a new migration: one that has shipped is never edited. */
#pragma once

#include <stdint.h>

/* migrations[n] takes a file from version n to version n + 1. */
typedef struct {
    const char *const *migrations;
    int32_t version;
} schema_t;

extern const schema_t SCORES_SCHEMA;

/* A seat's id is its match's id times this, plus its place. Room for more seats than we have. */
enum { SEAT_IDS_PER_MATCH = 16 };

/* Whose history shows a seat. The values are stored. */
typedef enum { LISTED_FOR_ALL, LISTED_FOR_OWNER, LISTED_FOR_NOBODY } listing_t;

/* Whose maze a match had. The values are stored. Version 3 did not record it for custom matches. */
typedef enum { MAZE_OF_SERVER, MAZE_OF_PLAYER, MAZE_UNKNOWN } maze_source_t;

/* Puts every custom high score after every standard one. */
#define CUSTOM_PLACE ((int64_t)1 << 32)

/* Pieces of SQL for a row of `players`. Its `former_key` has the key of each name that the host has
 * renamed it from, with tabs between them. */
#define FORMER_KEYS "char(9) || former_key || char(9)"
#define HAD_KEY(key) "former_key NOT NULL AND instr(" FORMER_KEYS ", char(9) || " key " || char(9))"
