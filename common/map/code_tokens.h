/* Cuts source code into tokens. People paste whole programs and web pages, in JavaScript, Python, C
 * and their relatives, so this knows the comments and the strings of all of them, and no more. */
#pragma once

#include "base/bytes.h"

#include <stdbool.h>

enum {
    TOKEN_END = -1,
    TOKEN_STRING = -2,
    TOKEN_WORD = -3,        /* a number, or a name such as WALL or Tile.Wall */
    TOKEN_STRAY_QUOTE = -4, /* one with no partner on its line */
};

/* A copy is a bookmark: reading can go on from it later. */
typedef struct {
    span_t rest;
    int32_t kind;      /* a TOKEN_ value, or the byte itself */
    int32_t previous;  /* the kind of the token before, or 0 */
    const uint8_t *at; /* where the token starts */
    span_t content;    /* a word, or what is between a string's quotes */
    bool starts_line;
    bool is_raw;           /* a string in which a backslash stands for itself */
    bool has_hash_members; /* the text has JavaScript's this.#name, so #name starts no comment */
} code_tokens_t;

/* At the first token. */
code_tokens_t code_tokens_start(span_t text);
void code_tokens_next(code_tokens_t *code);

/* Whether a token's kind is one of those bytes. */
bool token_is_one_of(int32_t kind, const char *bytes);
