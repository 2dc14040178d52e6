/* What a screen is, and the stack that holds the open ones.
 *
 * Each file in screens/ keeps its state in a private struct whose first member is a screen_t. Its
 * header has one function, which makes the screen from the few things that it needs. A screen
 * never opens another: it returns where to go, and app.c moves there. */
#pragma once

#include "base/numbers.h"
#include "client/app/shell.h"
#include "client/render/match/match_text.h"

typedef enum {
    MOVE_NONE,
    MOVE_BACK,  /* closes the screen that returned it */
    MOVE_QUIT,  /* at once */
    MOVE_LEAVE, /* the room or the server, after a question if that costs anybody anything */

    /* connection_flow.c carries these out. */
    MOVE_CONNECT, /* as the set-up says */
    MOVE_HOST_ON_FREE_PORT,
    MOVE_DISCONNECT,
    MOVE_DIAL_AGAIN,
    MOVE_TO_LOBBY,
    MOVE_TO_QUICK_MATCH,
    MOVE_TO_QUICK_MODE, /* a quick match of another mode */
    MOVE_TO_TV,
    MOVE_TO_DAILY, /* the screen of the server that one is on, or else of this computer's own */
    MOVE_PLAY_DAILY,
    MOVE_TO_STEP, /* of the ladder, on this computer's own server */
    MOVE_TO_ROOM,
    MOVE_APPLY_DRAFT,

    MOVE_USE_LEGEND, /* takes the dropped maze, now that its symbols have meanings */

    SCREEN_TITLE,
    SCREEN_FRIENDS,
    SCREEN_MORE,
    SCREEN_SETUP,
    SCREEN_SERVERS,
    SCREEN_LADDER,
    SCREEN_LESSON,
    SCREEN_HOW_TO,
    SCREEN_SETTINGS,
    SCREEN_KEYS,
    SCREEN_NAMES,
    SCREEN_FAILURE,
    SCREEN_CERTIFICATE,

    SCREEN_NAME_FOR_SERVERS,
    SCREEN_NAME_TO_CONNECT,
    SCREEN_CHANGE_NAME,
    SCREEN_OTHER_NAME,
    SCREEN_NAME_CODE,
    SCREEN_ROOM_CODE,
    SCREEN_PASSWORD,

    SCREEN_CONNECTING,
    SCREEN_SERVER_DOWN,
    SCREEN_LOBBY,
    SCREEN_DAILY,
    SCREEN_TV,
    SCREEN_SEARCHING,
    SCREEN_WAITING,
    SCREEN_FIXTURE,
    SCREEN_MATCH,
    SCREEN_RESULT,

    SCREEN_NEW_ROOM,
    SCREEN_ROOM_SETTINGS,
    SCREEN_SCORES,
    SCREEN_TOURNAMENTS,
    SCREEN_TOURNAMENT,
    SCREEN_NEW_TOURNAMENT,
    SCREEN_HOST_CONTROLS,
    SCREEN_HOST_KEY,

    SCREEN_REPLAYS,
    SCREEN_REPLAY,
    SCREEN_QUIZ,
    SCREEN_LEGEND,
    SCREEN_DEMO,
    SCREEN_ASK_TO_LEAVE,
    SCREEN_ASK_TO_QUIT,
    DESTINATIONS,
} destination_t;

/* A screen's role says what closes it. */
enum {
    ROLE_TITLE = 1,   /* the bottom of the stack */
    ROLE_SCENE = 2,   /* shows the state of the session, and is replaced when that changes */
    ROLE_PAGE = 4,    /* stays until it is left, the link changes, or one's own match starts */
    ROLE_VIEWER = 8,  /* needs no server, so it stays on top while the screens beneath change */
    ROLE_DIALOG = 16, /* is drawn over the screen beneath, which goes on */

    ROLES_BENEATH = ROLE_TITLE | ROLE_SCENE | ROLE_PAGE,
    ROLES_ALL = ROLES_BENEATH | ROLE_VIEWER | ROLE_DIALOG,
};

typedef struct {
    destination_t to;
    int32_t closes;            /* the roles of the screens to close first */
    char room[ROOM_NAME_SIZE]; /* these two are for MOVE_TO_ROOM */
    bool to_play;
    int32_t mode; /* for MOVE_TO_QUICK_MODE */
    int32_t step; /* for MOVE_TO_STEP */
    bytes_t file; /* for SCREEN_REPLAY; the app frees it */
} next_t;

#define STAY go(MOVE_NONE)

static inline next_t go(destination_t to)
{
    return (next_t){.to = to};
}

/* With nothing beneath but the title. After MOVE_NONE, the session's screen shows, or the title. */
static inline next_t go_afresh(destination_t to)
{
    return (next_t){.to = to, .closes = ROLE_SCENE | ROLE_PAGE | ROLE_DIALOG};
}

next_t go_to_room(const char *room, bool to_play);

/* Only `title`, `role` and `draw` are required. A screen may change its fields at any time. */
typedef struct {
    const char *title;  /* for the window's title */
    const char *action; /* follows the title: what Enter does, on a screen that may not be ready */
    int32_t role;

    void (*open)(void *state);     /* also when a page over it closes */
    next_t (*update)(void *state); /* once for each frame, unless a page is over it */
    next_t (*input)(void *state, ui_input_t input);
    void (*take_direction)(void *state, dir_t dir, bool down); /* in place of the session */
    void (*take_file)(void *state, const char *path); /* any file that is dropped on the window */
    void (*draw)(void *state, ui_t *ui);
    void (*close)(void *state);

    destination_t on_back; /* where Esc leads; with MOVE_NONE, `input` gets it */
    bool remembers;        /* its state is kept for the next time that it opens */
    bool takes_text;
    bool steers;             /* it shows a live match, so the direction keys are not a menu's */
    bool is_lively;          /* it wants every frame that the display has */
    bool shows_reconnecting; /* by itself, so it needs no dialog for that */
    bool shows_tournament;   /* so the tournament's table must be kept fresh */
    double reading_seconds;  /* for this long, a tournament does not call the player away */
    double bare_until;       /* until then, presses are reported as they are, and not as commands */
    const scene_t *heard;    /* what the music and the effects follow; NULL in the menus */
    struct match_setup *edited; /* the set-up that takes a dropped maze */

    /* The stack fills these in before `open`. */
    destination_t id;
    shell_t *shell;
    double since;
} screen_t;

/* Takes the type of a screen's state, and designated initialisers for it. */
#define SCREEN_NEW(type, ...) screen_copy(&(type){__VA_ARGS__}, sizeof(type))
screen_t *screen_copy(const void *state, size_t size);

/* Seconds since it was opened. */
double screen_age(const screen_t *screen);

/* Shows the error as a toast, and stays. */
next_t screen_refuse(const screen_t *screen, const char *error);

/* Starts zeroed. No two of its screens have the same id. */
typedef struct {
    int32_t count;
    screen_t *screens[DESTINATIONS];
} screen_stack_t;

/* The highest screen that has one of the roles, or NULL. */
screen_t *screen_stack_top(const screen_stack_t *stack, int32_t roles);

/* It replaces any screen of that id. Only a viewer or a dialog goes over viewers and dialogs. */
void screen_stack_push(screen_stack_t *stack, shell_t *shell, destination_t id, screen_t *screen);

/* These free each screen that does not remember. */
void screen_stack_pop(screen_stack_t *stack, screen_t *screen);
void screen_stack_close(screen_stack_t *stack, int32_t roles);
