#include "server/core/memory_account.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <assert.h>
#include <setjmp.h>
#include <stdlib.h>

enum {
    SLOTS_MIN = 16,
    SHARINGS_MAX = 4,
    /* After a block of this size, the system must have HEADROOM left for everything else. */
    LARGE_BLOCK = 128 << 10,
    HEADROOM = 8 << 20,
};

/* How many times what is left a share may hold. With 3, an address that is alone gets three
 * quarters of the pool. Small matches go on where large ones stop. */
enum { LARGE_MULTIPLE = 3, SMALL_MULTIPLE = 15 };

/* A running match may go this far, and an eighth, past what it was granted without asking again. */
enum { LEEWAY = 64 << 10 };

struct memory_share {
    memory_pool_t *pool;
    _Atomic int64_t used;
    _Atomic int32_t holders;
};

typedef struct {
    void *memory;
    size_t size;
} block_t;

typedef enum { SHORT_OF_NOTHING, SHORT_OF_SHARE, SHORT_OF_POOL, SHORT_OF_SYSTEM } shortage_t;

struct memory_account {
    alloc_keeper_t keeper;
    memory_share_t *share;
    _Atomic int64_t used;
    int64_t outside;
    int64_t granted; /* the most that it has been allowed; 0 until its first try is over */
    shortage_t shortage;
    jmp_buf *way_out;

    block_t *slots; /* a hash table with linear probing, at most three quarters full */
    size_t slot_count, block_count;

    struct {
        int32_t *users;
        int32_t count;
    } sharings[SHARINGS_MAX]; /* of the try that is running */
};

memory_share_t *memory_share_create(memory_pool_t *pool)
{
    memory_share_t *share = alloc_zeroed(1, sizeof *share);
    share->pool = pool;
    return memory_share_hold(share);
}

memory_share_t *memory_share_hold(memory_share_t *share)
{
    if (share) {
        share->holders++;
    }
    return share;
}

void memory_share_let_go(memory_share_t *share)
{
    if (share && --share->holders == 0) {
        assert(share->used == 0);
        free(share);
    }
}

static _Noreturn void give_up(memory_account_t *account, shortage_t shortage)
{
    account->shortage = shortage;
    longjmp(*account->way_out, 1);
}

static void count(memory_account_t *account, int64_t change)
{
    account->used += change;
    if (account->share) {
        account->share->used += change;
        account->share->pool->used += change;
    }
}

/* What others have taken since must not end a match that is running. So it is stopped only if its
 * own address holds much of the pool, or if the pool is far overdrawn. */
static bool is_allowed(const memory_account_t *account)
{
    const memory_share_t *share = account->share;
    int64_t limit = share->pool->limit;
    int64_t left = limit - share->pool->used;
    bool is_large = account->used > MEMORY_SMALL_ACCOUNT_MAX;
    if (share->used <= (is_large ? LARGE_MULTIPLE : SMALL_MULTIPLE) * left) {
        return true;
    }
    return account->granted > 0 && left > -limit / 4 &&
           share->used <= (is_large ? limit / 2 : limit);
}

/* It is counted first, so that two threads cannot both take the last of the pool. */
static void charge(memory_account_t *account, int64_t growth)
{
    count(account, growth);
    const memory_share_t *share = account->share;
    int64_t granted = account->granted;
    if (!share || growth <= 0 || (granted > 0 && account->used <= granted + granted / 8 + LEEWAY)) {
        return;
    }
    if (!is_allowed(account)) {
        give_up(account, share->used > share->pool->used / 2 ? SHORT_OF_SHARE : SHORT_OF_POOL);
    }
    account->granted = granted > 0 ? account->used : 0;
}

static size_t home_of(const memory_account_t *account, const void *memory)
{
    return (size_t)((uintptr_t)memory * UINT64_C(0x9E3779B97F4A7C15) >> 32) &
           (account->slot_count - 1);
}

/* The block's slot, or the empty one where it would go. */
static block_t *slot_of(const memory_account_t *account, const void *memory)
{
    size_t at = home_of(account, memory);
    while (account->slots[at].memory && account->slots[at].memory != memory) {
        at = (at + 1) & (account->slot_count - 1);
    }
    return &account->slots[at];
}

/* Empties a slot, and moves later blocks back so that no search stops short of them. */
static void clear_slot(memory_account_t *account, block_t *slot)
{
    size_t mask = account->slot_count - 1;
    size_t gap = (size_t)(slot - account->slots);
    for (size_t at = (gap + 1) & mask; account->slots[at].memory; at = (at + 1) & mask) {
        if (((at - home_of(account, account->slots[at].memory)) & mask) >= ((at - gap) & mask)) {
            account->slots[gap] = account->slots[at];
            gap = at;
        }
    }
    account->slots[gap] = (block_t){0};
    account->block_count--;
}

static void make_room_for_a_block(memory_account_t *account)
{
    if (account->block_count * 4 < account->slot_count * 3) {
        return;
    }
    block_t *old = account->slots;
    size_t old_count = account->slot_count;
    size_t slot_count = old ? old_count * 2 : SLOTS_MIN;
    block_t *slots = alloc_from_system(NULL, slot_count * sizeof *slots, true, !old);
    if (!slots) {
        give_up(account, SHORT_OF_SYSTEM);
    }
    account->slots = slots;
    account->slot_count = slot_count;
    for (size_t i = 0; old && i < old_count; i++) {
        if (old[i].memory) {
            *slot_of(account, old[i].memory) = old[i];
        }
    }
    free(old);
    count(account, (int64_t)((slot_count - old_count) * sizeof *slots));
}

static bool system_has_headroom(void)
{
    void *probe = alloc_from_system(NULL, HEADROOM, false, false);
    bool has_headroom = probe;
    free(probe);
    return has_headroom;
}

static void *resize(alloc_keeper_t *keeper, void *memory, size_t size, bool is_zeroed)
{
    memory_account_t *account = (memory_account_t *)keeper;
    if (size > INT32_MAX) {
        give_up(account, SHORT_OF_SYSTEM);
    }
    make_room_for_a_block(account);
    block_t *old = memory ? slot_of(account, memory) : NULL;
    charge(account, (int64_t)size - (int64_t)(old ? old->size : 0));
    bool is_small = account->used <= MEMORY_SMALL_ACCOUNT_MAX;
    void *given = alloc_from_system(memory, size, is_zeroed, is_small);
    if (!given) {
        give_up(account, SHORT_OF_SYSTEM);
    }
    if (old && old->memory) {
        clear_slot(account, old);
    }
    block_t *slot = slot_of(account, given);
    assert(!slot->memory); /* or a block was freed behind the account's back */
    *slot = (block_t){given, size};
    account->block_count++;
    if (!is_small && size >= LARGE_BLOCK && !system_has_headroom()) {
        give_up(account, SHORT_OF_SYSTEM);
    }
    return given;
}

static void forget(alloc_keeper_t *keeper, void *memory)
{
    memory_account_t *account = (memory_account_t *)keeper;
    block_t *slot = account->slots ? slot_of(account, memory) : NULL;
    if (slot && slot->memory) {
        count(account, -(int64_t)slot->size);
        clear_slot(account, slot);
    }
}

static void note_sharing(alloc_keeper_t *keeper, int32_t *users, int32_t change)
{
    memory_account_t *account = (memory_account_t *)keeper;
    size_t place = SHARINGS_MAX;
    for (size_t i = 0; i < SHARINGS_MAX; i++) {
        if (account->sharings[i].count != 0 && account->sharings[i].users == users) {
            account->sharings[i].count += change;
            return;
        }
        place = account->sharings[i].count == 0 ? i : place;
    }
    assert(place < SHARINGS_MAX);
    account->sharings[place].users = users;
    account->sharings[place].count = change;
}

/* Whoever lent a maze still holds it, so no count has reached 0, and none does here. */
static void settle_sharings(memory_account_t *account)
{
    for (size_t i = 0; i < SHARINGS_MAX; i++) {
        if (account->shortage && account->sharings[i].count != 0) {
            __atomic_sub_fetch(account->sharings[i].users, account->sharings[i].count,
                               __ATOMIC_ACQ_REL);
        }
        account->sharings[i].count = 0;
    }
}

static void fail(alloc_keeper_t *keeper)
{
    give_up((memory_account_t *)keeper, SHORT_OF_SYSTEM);
}

memory_account_t *memory_account_open(memory_share_t *share)
{
    memory_account_t *account = alloc_zeroed(1, sizeof *account);
    account->keeper = (alloc_keeper_t){resize, forget, note_sharing, fail};
    account->share = memory_share_hold(share);
    count(account, sizeof *account);
    return account;
}

void memory_account_assign(memory_account_t *account, memory_share_t *share)
{
    if (account) {
        assert(!account->share);
        int64_t used = account->used;
        account->used = 0;
        account->share = memory_share_hold(share);
        count(account, used);
    }
}

void memory_account_hand_out(memory_account_t *account, const void *memory)
{
    if (memory) {
        forget(&account->keeper, (void *)memory);
    }
}

void memory_account_count_outside(memory_account_t *account, size_t size)
{
    assert(account->way_out);
    int64_t growth = (int64_t)size - account->outside;
    if (growth != 0) {
        account->outside = (int64_t)size;
        charge(account, growth);
    }
}

int64_t memory_account_used(const memory_account_t *account)
{
    return account ? account->used : 0;
}

bool memory_try(memory_account_t *account, void (*work)(void *context), void *context)
{
    if (account->shortage) {
        return false;
    }
    jmp_buf way_out;
    alloc_keeper_t *before = alloc_set_keeper(&account->keeper);
    assert(!account->way_out);
    account->way_out = &way_out;
    if (setjmp(way_out) == 0) {
        work(context);
        account->granted = account->granted ? account->granted : account->used;
    }
    settle_sharings(account);
    account->way_out = NULL;
    alloc_set_keeper(before);
    return !account->shortage;
}

bool memory_account_has_failed(const memory_account_t *account)
{
    return account && account->shortage;
}

bool memory_account_explain(const memory_account_t *account, error_text_t *error)
{
    assert(account->shortage);
    return FAIL(error, "%s; choose a smaller maze, or try again later",
                account->shortage == SHORT_OF_SHARE
                    ? "this needs more than your address's share of the server's memory"
                    : "the server has too little memory left for this");
}

void memory_account_close(memory_account_t *account)
{
    if (!account) {
        return;
    }
    for (size_t i = 0; account->shortage && i < account->slot_count; i++) {
        free(account->slots[i].memory);
    }
    count(account, -account->used);
    memory_share_let_go(account->share);
    free(account->slots);
    free(account);
}
