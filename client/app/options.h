/* The command line. */
#pragma once

#include "client/app/match_setup.h"
#include "client/app/preferences.h"
#include "platform/files.h"

typedef enum { OPEN_MENU, OPEN_FORM, OPEN_MATCH, OPEN_HELP, OPEN_VERSION } opening_t;

typedef struct {
    opening_t opening;
    match_setup_t setup;
    const char *maze;          /* a name or a file, or NULL */
    const char *replay, *quiz; /* a file to open, or NULL */
    const char *legend;        /* for that file, or NULL */
    bool has_mode;             /* without one, the maze may choose it */
    char path[PATH_SIZE];      /* of such a file, if it was given as a URL */
    int32_t width, height;     /* 0 to suit the screen */
    bool full_screen, mute;
    bool named[LOCAL_PLAYERS_MAX]; /* on the command line, which comes before a saved name */
} app_options_t;

extern const char OPTIONS_HELP[];

/* `words` ends with NULL, and outlives the options. */
bool options_parse(char **words, const char *login, app_options_t *options, error_text_t *error);

/* Points the set-up at the maze that was asked for, and adds it to the list if it is a file. */
bool options_find_maze(app_options_t *options, maze_list_t *maze_list, maze_warnings_t *warnings,
                       error_text_t *error);
