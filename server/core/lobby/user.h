/* A user is one connection with all that the lobby knows of it: its peer, its place in a room, and
 * its requests to the store. A user may be gone by the time that the store replies. */
#pragma once

#include "server/core/lobby/challenge.h"
#include "server/core/room/member.h"
#include "server/core/store_requests.h"

enum { USER_REQUESTS_MAX = 4 };

#define STORE_BUSY_TEXT "the server is too busy to answer; try again in a moment"

typedef struct user user_t;

/* A job that answers a user's request. */
typedef struct {
    job_t job;
    user_t *user; /* NULL once it is gone */
} user_job_t;

/* The rest of a request that has had to stop. It is one allocation, which may be larger. */
typedef struct user_step {
    void (*run)(user_t *user, struct user_step *step, micros_t now);
} user_step_t;

struct user {
    peer_t peer;
    room_member_t member;
    challenge_t challenge;
    bool joining;           /* the store is checking its names */
    list_t television_node; /* in no list, unless it is a TV */
    list_t requests;
    int32_t request_count;
    user_job_t *job; /* see set_up.h */

    /* See held_requests.h. */
    user_step_t *held_step;
    bytes_t held;
    list_t held_node;
    micros_t explain_wait_at;
};

/* For a node of net_t's list of peers, each of which belongs to a user. */
#define NET_USER(list_node) LIST_ITEM(list_node, user_t, peer.node)
#define NET_MEMBER(list_node) (&NET_USER(list_node)->member)

typedef struct user_request user_request_t;

/* It is not called if the user is gone or closing. */
typedef void user_answer_fn(user_t *user, const user_request_t *request,
                            const store_reply_t *reply);

struct user_request {
    list_t node;
    user_t *user; /* NULL once it is gone */
    user_answer_fn *answer;
    ask_replay_t replay;

    /* The rest is for a join that waits for its names. */
    struct lobby *lobby;
    join_t join;
    bytes_t maze_text;
    bytes_t proofs, statement; /* the store reads them, even if the user has gone */
    int32_t names_paid;
};

/* The user starts zeroed, and must be in no room when it is freed. */
void user_init(user_t *user, net_t *net, micros_t opened);
void user_free(user_t *user);

static inline bool user_is_television(const user_t *user)
{
    return !list_is_empty(&user->television_node);
}

/* NULL if the store did not take it. Otherwise the caller fills in what `answer` will need. */
user_request_t *user_ask_store(user_t *user, store_request_t *request, user_answer_fn *answer);

void user_ask_scores(user_t *user, const scores_query_t *query);
void user_ask_replay(user_t *user, const ask_replay_t *ask);
