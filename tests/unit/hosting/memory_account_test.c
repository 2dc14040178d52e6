#include "base/alloc.h"
#include "data/mazes.h"
#include "match/match.h"
#include "platform/files.h"
#include "server/core/memory_account.h"
#include "server/io/cgroup.h"
#include "tests/unit/store/store_rig.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

enum { KIB = 1 << 10, MIB = 1 << 20, BLOCKS = 3000 };

/* Allocates blocks of this size until it is stopped. */
static void take_all(void *size)
{
    for (;;) {
        alloc_zeroed(1, *(size_t *)size);
    }
}

static void take_one(void *size)
{
    alloc_zeroed(1, *(size_t *)size);
}

static void shuffle_blocks(void *context)
{
    void **blocks = context;
    for (size_t i = 0; i < (size_t)20 * BLOCKS; i++) {
        void **block = &blocks[i * i % 7919 % BLOCKS];
        if (i % 3 == 0) {
            alloc_free(*block);
            *block = NULL;
        } else {
            *block = alloc_resize(*block, 1, 1 + i % 500);
        }
    }
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[i] = alloc_resize(blocks[i], 1, KIB);
    }
}

static void free_blocks(void *context)
{
    for (size_t i = 0; i < BLOCKS; i++) {
        alloc_free(((void **)context)[i]);
    }
}

Test(memory_account, counts_what_is_held_and_not_what_was_ever_asked_for)
{
    static void *blocks[BLOCKS];
    memory_account_t *account = memory_account_open(NULL);
    cr_assert(memory_try(account, shuffle_blocks, blocks));
    int64_t full = memory_account_used(account);
    cr_assert(memory_try(account, free_blocks, blocks));
    cr_expect_eq(full - memory_account_used(account), (int64_t)BLOCKS * KIB);
    cr_expect_lt(memory_account_used(account), 100 * KIB, "only its own table is left");
    memory_account_close(account);
}

Test(memory_account, each_address_gets_three_quarters_of_what_is_left_and_small_matches_more)
{
    memory_pool_t pool = {.limit = 128 * MIB};
    memory_share_t *shares[2] = {memory_share_create(&pool), memory_share_create(&pool)};
    memory_account_t *accounts[3];
    static const int64_t expected_mib[] = {96, 24};
    for (int32_t i = 0; i < 2; i++) {
        accounts[i] = memory_account_open(shares[i]);
        cr_assert_not(memory_try(accounts[i], take_all, &(size_t){100 * KIB}));
        cr_expect_eq((memory_account_used(accounts[i]) + MIB / 2) / MIB, expected_mib[i]);
    }
    error_text_t error;
    memory_account_explain(accounts[0], &error);
    cr_expect(strstr(error.text, "your address's share"));
    memory_account_explain(accounts[1], &error);
    cr_expect(strstr(error.text, "the server has too little"));

    accounts[2] = memory_account_open(shares[0]);
    cr_expect(memory_try(accounts[2], take_one, &(size_t){500 * KIB}));
    cr_expect_not(memory_try(accounts[2], take_one, &(size_t){MIB}), "now it is large");
    cr_expect_not(memory_try(accounts[2], take_one, &(size_t){1}), "it has failed for good");
    memory_share_let_go(shares[0]);
    memory_share_let_go(shares[1]);
    for (int32_t i = 0; i < 3; i++) {
        memory_account_close(accounts[i]);
    }
    cr_expect_eq(pool.used, 0);
}

typedef struct {
    settings_t settings;
    maze_t *maze;
} game_t;

static void open_and_close_match(void *context)
{
    const game_t *game = context;
    match_destroy(match_create(&game->settings, game->maze, 1));
}

/* The sanitizers see any block that is lost or freed twice. */
static void stop_at_many_points(void *context)
{
    bool is_done = false;
    int32_t failures = 0;
    for (int64_t limit = KIB; !is_done; limit += limit / 4) {
        memory_pool_t pool = {.limit = limit};
        memory_share_t *share = memory_share_create(&pool);
        memory_account_t *account = memory_account_open(share);
        is_done = memory_try(account, open_and_close_match, context);
        failures += !is_done;
        memory_account_close(account);
        memory_share_let_go(share);
        cr_assert_eq(pool.used, 0);
    }
    cr_expect_gt(failures, 3);
}

Test(memory_account, a_match_of_any_mode_can_be_stopped_at_any_point_on_any_thread)
{
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        game_t game = {.settings = {.mode = mode}};
        cr_assert(settings_complete(&game.settings, &(error_text_t){0}));
        if (!mode_is_world(mode)) {
            game.maze = shipped_maze(shipped_maze_name(0));
            maze_freeze(game.maze);
        }
        uv_thread_t thread;
        cr_assert_eq(uv_thread_create(&thread, stop_at_many_points, &game), 0);
        uv_thread_join(&thread);
        cr_expect(!game.maze || *game.maze->users == 1, "a shared maze is given back");
        maze_destroy(game.maze);
    }
}

TestSuite(cgroup, .init = store_rig_prepare, .fini = store_rig_remove);

static void put(const char *name, const char *content)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", store_rig.folder, name);
    cr_assert(file_replace(path, span_of_text(content), &(error_text_t){0}));
}

Test(cgroup, the_least_limit_of_the_group_and_its_parents_counts)
{
    cr_expect_eq(cgroup_memory_limit(store_rig.folder), 0);
    put("proc/self/cgroup", "10:memory:/old\n0::/school.slice/game.service\n");
    put("sys/fs/cgroup/other.slice/memory.max", "1000\n");
    put("sys/fs/cgroup/school.slice/game.service/memory.max", "max\n");
    cr_expect_eq(cgroup_memory_limit(store_rig.folder), 0);
    put("sys/fs/cgroup/school.slice/memory.max", "8589934592\n");
    cr_expect_eq(cgroup_memory_limit(store_rig.folder), UINT64_C(8) << 30);
    put("sys/fs/cgroup/school.slice/game.service/memory.max", "9589934592\n");
    cr_expect_eq(cgroup_memory_limit(store_rig.folder), UINT64_C(8) << 30);
    put("sys/fs/cgroup/school.slice/game.service/memory.high", "268435456\n");
    cr_expect_eq(cgroup_memory_limit(store_rig.folder), 256 << 20);
}

Test(cgroup, a_container_has_its_own_group_at_the_top)
{
    put("sys/fs/cgroup/memory.max", "268435456\n");
    put("proc/self/cgroup", "0::/\n");
    cr_expect_eq(cgroup_memory_limit(store_rig.folder), 256 << 20);
    put("proc/self/cgroup", "0::/system.slice/docker-1234.scope\n");
    cr_expect_eq(cgroup_memory_limit(store_rig.folder), 256 << 20);
}
