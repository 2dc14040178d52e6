/* Counts the CPU time that each address costs, and decides who has to wait.
 *
 * Slow work is a job for the workers, which take the addresses in turn. An address whose jobs wait
 * for long is behind, and gets no new costly room until it has caught up. Everything else runs on
 * the loop, where each request is timed. An address may have a quarter of the loop for its
 * requests, a few milliseconds at a time. */
#pragma once

#include "server/core/net/peer.h"

/* For the rooms of tournaments, and whatever else the host has asked for. */
#define WORK_FOR_HOST(net) (&(net)->host_usage)

/* Everywhere here, a NULL `ip_usage` stands for the addresses that have no limits. They share one
 * line for the workers, and may have as much of the loop as all addresses together. */

/* Fill in the job's first fields. Without workers, it is run and done before this returns. */
void work_submit(net_t *net, ip_usage_t *ip_usage, job_t *job);

/* For a job that the workers have given back. */
void work_finish(net_t *net, job_t *job);

/* Whether the address may ask for a new costly thing: a maze to read, or a world to lay out. */
bool work_may_begin(net_t *net, ip_usage_t *ip_usage, error_text_t *error);

/* Counts a finished job of that kind. The address has a part of one core for them. */
void work_count_set_up(net_t *net, const job_t *job);

/* Call the first before a request runs on the loop, and give its result to the second after. */
micros_t work_start_timing(const net_t *net);
void work_count_request(net_t *net, ip_usage_t *ip_usage, micros_t started);

/* Whether a request may run now, or should wait for a moment. */
bool work_has_turn(net_t *net, ip_usage_t *ip_usage);

/* A step of a TLS handshake books its place in the address's time for those. The first returns how
 * long it must wait, or NEVER if its client would have given up by then. Call the second when it
 * has run. */
micros_t work_book_handshake(net_t *net, ip_usage_t *ip_usage);
void work_count_handshake(net_t *net, ip_usage_t *ip_usage, micros_t started);

/* HTTP requests have a part of the loop of their own. Only addresses with limits are counted. */
bool work_may_ask_api(net_t *net, ip_address_t ip);
void work_count_api(net_t *net, ip_address_t ip, micros_t started);

/* Somebody has been slowed or refused for their use of the CPU. Counts it, for the monitors too. */
void work_note_throttling(net_t *net);

/* A match of the address has been stopped for a moment, after a job that had waited for so long. */
void work_note_slowdown(net_t *net, ip_usage_t *ip_usage, micros_t waited);
