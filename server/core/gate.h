/* Who gets in: the counting of sockets, bans and the password. */
#pragma once

#include "server/core/peer.h"

/* These do the work of server_admit() and its like. */
pass_t gate_admit(host_t *host, origin_t origin, micros_t now);
void gate_forward(host_t *host, pass_t *pass, origin_t origin, micros_t now);
void gate_release(host_t *host, pass_t *pass, micros_t now);
void gate_explain(const host_t *host, const pass_t *pass, problem_t *problem);
password_verdict_t gate_try_password(host_t *host, visitor_t *visitor, bool is_private,
                                     const char *password, micros_t now, problem_t *problem);

/* Each refuses the peer if it returns false. */
bool gate_check_names(peer_t *peer);
bool gate_check_password(peer_t *peer, const char *password, micros_t now);
bool gate_admit_watcher(peer_t *peer);

/* Only the store can tell whether a name's code is right. These keep the count of wrong ones. */
bool gate_check_codes(peer_t *peer, const join_t *join, micros_t now);
void gate_count_wrong_code(peer_t *peer, micros_t now);

/* Wrong keys count as wrong passwords. */
bool gate_check_host(peer_t *peer, const char *key, micros_t now, problem_t *problem);
