/* Counts the memory of a maze, a match or a replay by what is really allocated, and stops the work
 * when there is no more for it.
 *
 * An account lists the blocks that are allocated inside memory_try(). Each account belongs to a
 * share, which is an address's, and all shares draw on one pool. A share may grow only while it is
 * within some multiple of what the pool has left. So one address alone can have most of the pool,
 * and there is always something left for the next.
 *
 * Any thread may use these, but only one at a time may use an account. */
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An account is large beyond this. A board's match is not. */
enum { MEMORY_SMALL_ACCOUNT_MAX = 1 << 20 };

/* Starts zeroed, and outlives its shares. */
typedef struct {
    _Atomic int64_t limit, used;
} memory_pool_t;

typedef struct memory_share memory_share_t;
typedef struct memory_account memory_account_t;

/* A share lasts while something holds it. Its maker and its accounts do. Both take NULL. */
memory_share_t *memory_share_create(memory_pool_t *pool);
memory_share_t *memory_share_hold(memory_share_t *share);
void memory_share_let_go(memory_share_t *share);

/* Without a share, there is no limit but the system's. */
memory_account_t *memory_account_open(memory_share_t *share);

/* Gives a share to an account that has none, whatever the limits say. The account may be NULL. */
void memory_account_assign(memory_account_t *account, memory_share_t *share);

/* Any thread may ask at any time. 0 for NULL. */
int64_t memory_account_used(const memory_account_t *account);

/* Runs `work`. If memory runs out, it is stopped in the middle, and this returns false, now and for
 * good. So `work` must only compute: it may hold no lock, and write to no peer. What it has done to
 * the counts of shared mazes is undone. */
bool memory_try(memory_account_t *account, void (*work)(void *context), void *context);

/* While there may be another try, a block of the account's must be resized or freed only inside
 * one. This takes a block out of the account, so that it can be used like any other. Takes NULL. */
void memory_account_hand_out(memory_account_t *account, const void *memory);

/* Sets how much its owner holds besides the account's blocks. Only inside a try, which it may stop.
 */
void memory_account_count_outside(memory_account_t *account, size_t size);

/* If so, whatever the work has made or changed is broken. Neither use nor destroy it. */
bool memory_account_has_failed(const memory_account_t *account); /* false for NULL */

/* Why it failed, for the player who asked. Returns false. */
bool memory_account_explain(const memory_account_t *account, error_text_t *error);

/* Stops counting. Frees the blocks only if the account has failed. Takes NULL. */
void memory_account_close(memory_account_t *account);
