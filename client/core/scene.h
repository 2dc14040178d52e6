/* All that a client shows at one moment. It is a copy, so it can be drawn without any lock. */
#pragma once

#include "client/core/chart.h"
#include "client/core/highlights.h"
#include "protocol/invitation.h"
#include "protocol/lobby.h"
#include "protocol/question.h"
#include "protocol/replay/annotations.h"
#include "protocol/tournaments.h"
#include "sim/nav_debug.h"
#include "sim/throng.h"
#include "view/minds.h"

enum { SCENE_EVENTS_MAX = 256, NO_ACTOR = -1 };

typedef enum {
    SESSION_CONNECTING,
    SESSION_JOINED,
    SESSION_RECONNECTING, /* `error` says what went wrong; the last picture stays */
    SESSION_FAILED,       /* for good: `error` says why */
    SESSION_LEFT,
} session_status_t;

typedef struct {
    event_t event;
    int32_t seat; /* of its actor; for a lure's events, the seat that placed the lure */
    int32_t turn, frame;
    pixel_t at; /* of its actor, or of the lure that was placed */
} scene_event_t;

typedef struct {
    int32_t round_trip_ms;
    int32_t buffer_ms;       /* of frames waiting to be shown */
    int32_t corrections;     /* times that the server moved an actor from where it was predicted */
    int32_t own_corrections; /* those that moved one of this client's own */
    int32_t repairs;         /* prediction states asked for again after a hash mismatch */
    int32_t stutters;        /* times that the buffer ran dry in mid-play */
    int64_t bytes_in, bytes_out;
    int32_t bytes_in_per_second, bytes_out_per_second;
    bool poor;
} net_stats_t;

typedef struct {
    float x, y;
} point_t;

/* The latest question for a player on this connection. It stays until the next, or the next match;
 * it is this turn's if `question.turn` is the view's. */
typedef struct {
    bool has_question;
    posed_question_t question;
    char choices[QUESTION_CHOICES][CHOICE_SIZE]; /* the question's, whole */
    int32_t chosen;                              /* or NO_CHOICE */
    bool has_verdict;
    verdict_t verdict;
} quiz_scene_t;

static inline bool quiz_is_open(const quiz_scene_t *quiz)
{
    return quiz->has_question && !quiz->has_verdict && quiz->chosen == NO_CHOICE;
}

typedef struct {
    int32_t kind;
    int32_t serial; /* grows with each of this seat's */
} emote_scene_t;

/* The small ghosts and blockers of a swarm or an arena. On a board the count is 0. */
typedef struct {
    point_t at;     /* in maze pixels, between frames */
    point_t motion; /* in pixels a frame */
    uint8_t kind;   /* a figure_kind_t */
    uint8_t radius;
} shown_figure_t;

typedef struct {
    int32_t wave;
    int32_t count;
    shown_figure_t figures[THRONG_MAX];
} shown_throng_t;

typedef enum { DOWNLOAD_NONE, DOWNLOAD_RUNNING, DOWNLOAD_DONE, DOWNLOAD_FAILED } download_state_t;

typedef struct {
    download_state_t state;
    char match[MATCH_ID_SIZE];
    error_text_t error;
} download_t;

/* Each serial grows with each such message, from 0 for none. */
typedef struct {
    int32_t list_serial;
    tournament_list_t list;
    int32_t page_serial;
    tournament_page_t page;
    bool awaits_answer; /* to an entry, a withdrawal or an order */
    int32_t answer_serial;
    tournament_answer_t answer;
    int32_t call_serial;
    tournament_call_t call; /* left_ms counts down */
} tournament_scene_t;

/* Starts zeroed for each session, is refreshed by session_scene(), and ends with scene_free(). */
typedef struct {
    session_status_t status;
    error_text_t error;
    bool awaits_restart; /* that is why it is reconnecting */
    int32_t refusal;     /* the server's refusal_code_t, if that is why it failed or still waits */
    error_text_t notice; /* the server's last remark, such as why it refused a maze */
    int32_t notice_serial; /* grows with each one */

    int32_t people_count; /* the local players, as the server knows them */
    person_t people[LOCAL_PLAYERS_MAX];

    bool in_room;     /* not while browsing, nor on a TV that has nothing to show */
    room_info_t room; /* pause_left_ms counts down */
    int32_t local_count;
    int32_t local_seats[LOCAL_PLAYERS_MAX];
    int32_t host_maze_count;
    char host_mazes[HOST_MAZES_MAX][MAZE_NAME_SIZE];
    int32_t host_arena_count;
    char host_arenas[HOST_MAZES_MAX][MAZE_NAME_SIZE];
    char server_name[SERVER_NAME_SIZE];
    char motd[MOTD_SIZE];
    bool has_daily;
    bool has_no_page, has_password; /* these five are for invitations, and as in welcome_t */
    char page[PAGE_URL_SIZE];
    char listening[LISTENING_SIZE];
    char public_address[PUBLIC_ADDRESS_SIZE];
    settings_t standard; /* the host's for battles, with zeros where it is the game's own */

    maze_t *maze;        /* NULL until known; a waiting room has one too, as a preview */
    int32_t maze_serial; /* changes when the maze does */

    bool has_view;
    bool predicted;
    view_t view;
    point_t points[ACTORS_MAX]; /* the actors in maze pixels, between frames: draw them here */
    float frame;                /* view.frame, with the fraction that has passed */

    bool can_place_lure;   /* session_place_lure() would send one now */
    bool uses_lure_cursor; /* it has been moved, by keys, a pad or a mouse */
    tile_t lure_cursor;

    shown_throng_t throng;

    bool has_minds;
    bool has_nav_debug; /* in place of the minds, off a board */
    bool has_result;    /* once the last frame has been shown, and until the next match starts */
    bool awaits_scores;
    minds_t minds;
    nav_debug_t nav_debug;
    result_t result;
    chart_t chart;                    /* with the result: as much of the match as this client saw */
    moment_t best_moments[SEATS_MAX]; /* likewise */

    /* Only in a replay: which seats have marks or notes anywhere in it, and those of this frame. */
    bool annotates[SEATS_MAX];
    annotation_t annotations[SEATS_MAX];

    quiz_scene_t quiz;
    emote_scene_t emotes[SEATS_MAX];

    int32_t room_list_serial; /* these two grow with each answer, from 0 for none */
    room_list_t room_list;
    int32_t scores_serial;
    scores_page_t scores;
    download_t download;

    int32_t event_count; /* those since the last refresh; each is reported once */
    scene_event_t events[SCENE_EVENTS_MAX];

    tournament_scene_t tournaments;
    net_stats_t net;
} scene_t;

void scene_free(scene_t *scene);

/* The actor that a seat steers in this turn, or NO_ACTOR. */
int32_t view_seat_actor(const view_t *view, int32_t seat);
