/* What a file that is dropped on the window, or named on the command line, is for. */
#pragma once

typedef enum { FILE_OTHER, FILE_REPLAY, FILE_QUIZ, FILE_MAZE } file_kind_t;

/* By the ending of its name, in any case. A replay is also known by its first bytes, and a
 * table is a quiz unless it holds a maze. */
file_kind_t file_kind_of(const char *path);
