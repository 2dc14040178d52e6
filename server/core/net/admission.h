/* Who gets in: the counting of sockets, bans and the password. */
#pragma once

#include "server/core/net/peer.h"

/* These do the work of server_admit() and its like. */
admission_t admission_open(server_state_t *state, ip_address_t ip, micros_t now);
void admission_forward(server_state_t *state, admission_t *admission, ip_address_t ip,
                       micros_t now);
void admission_release(server_state_t *state, admission_t *admission, micros_t now);
void admission_explain(const server_state_t *state, const admission_t *admission,
                       error_text_t *error);
password_verdict_t admission_try_password(server_state_t *state, ip_usage_t *ip_usage,
                                          bool is_private, const char *password, micros_t now,
                                          error_text_t *error);

/* Each refuses the peer if it returns false. */
bool admission_check_names(peer_t *peer);
bool admission_check_password(peer_t *peer, const char *password, micros_t now);
bool admission_add_watcher(peer_t *peer);

/* Only the store can tell whether a name's code is right. These keep the count of wrong ones. */
bool admission_check_codes(peer_t *peer, const join_t *join, micros_t now);
void admission_count_wrong_code(peer_t *peer, micros_t now);

/* Wrong keys count as wrong passwords. */
bool admission_check_host(peer_t *peer, const char *key, micros_t now, error_text_t *error);
