#include "server/store/replay_builder.h"

#include "base/alloc.h"
#include "base/list.h"
#include "base/text.h"
#include "platform/system.h"
#include "protocol/replay/build.h"
#include "server/store/database.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    LONG_BUILDS_MAX = 3,
    QUEUED_MAX = 16384, /* further ones wait in the file */
    QUEUED_EACH_MAX = 4096,
    STACK_SIZE = 1 << 20,
};

#define SLICE MILLISECONDS(40)
#define FIRST_DELAY SECONDS(1) /* after a failure; it doubles each time */
#define DELAY_MAX SECONDS(600)

/* An address, for as long as it has recipes. */
typedef struct {
    list_t node, recipes;
    memory_share_t *payer;
    int32_t count;
    micros_t used;
    bool has_long_build;
} owner_t;

typedef struct {
    list_t node;
    owner_t *owner;
    char match[MATCH_ID_SIZE];
    bool is_awaited, is_long;
    micros_t due, delay;

    /* The thread's own */
    memory_account_t *memory; /* while it is being built */
    replay_build_t *build;
    bool is_over;
    bytes_t replay;
} recipe_t;

struct replay_builder {
    replay_built_fn *built;
    void *context;
    uv_thread_t thread;

    /* The thread's own */
    database_t *database;
    decoder_t *decoder;
    int64_t listed; /* the last id that was taken from the file's list */

    /* Under the mutex */
    uv_mutex_t mutex;
    uv_cond_t work_due;
    list_t owners;
    int32_t count, long_builds;
    bool file_has_more, is_closing;
    memory_share_t *payer;
};

#define OWNER(list_node) LIST_ITEM(list_node, owner_t, node)
#define RECIPE(list_node) LIST_ITEM(list_node, recipe_t, node)

/* A newcomer starts level with the one that has had the least. */
static owner_t *owner_of(replay_builder_t *builder, memory_share_t *payer)
{
    micros_t least = NEVER;
    LIST_EACH (node, &builder->owners) {
        if (OWNER(node)->payer == payer) {
            return OWNER(node);
        }
        least = min_i64(least, OWNER(node)->used);
    }
    owner_t *owner = alloc_zeroed(1, sizeof *owner);
    owner->payer = memory_share_hold(payer);
    owner->used = least == NEVER ? 0 : least;
    list_init(&owner->recipes);
    list_insert_before(builder->owners.next, &owner->node);
    return owner;
}

static recipe_t *queue(replay_builder_t *builder, const char *match, owner_t *owner)
{
    recipe_t *recipe = alloc_zeroed(1, sizeof *recipe);
    recipe->owner = owner;
    text_copy(recipe->match, sizeof recipe->match, match);
    list_append(&owner->recipes, &recipe->node);
    owner->count++;
    builder->count++;
    uv_cond_signal(&builder->work_due);
    return recipe;
}

static void forget(replay_builder_t *builder, recipe_t *recipe)
{
    owner_t *owner = recipe->owner;
    list_remove(&recipe->node);
    free(recipe);
    builder->count--;
    if (--owner->count == 0) {
        list_remove(&owner->node);
        memory_share_let_go(owner->payer);
        free(owner);
    }
}

static recipe_t *find(replay_builder_t *builder, const char *match)
{
    LIST_EACH (owner, &builder->owners) {
        LIST_EACH (node, &OWNER(owner)->recipes) {
            if (strcmp(RECIPE(node)->match, match) == 0) {
                return RECIPE(node);
            }
        }
    }
    return NULL;
}

void replay_builder_add(replay_builder_t *builder, const char *match, memory_share_t *payer)
{
    uv_mutex_lock(&builder->mutex);
    owner_t *owner = builder->count < QUEUED_MAX ? owner_of(builder, payer) : NULL;
    if (owner && owner->count < QUEUED_EACH_MAX) {
        queue(builder, match, owner);
    } else {
        builder->file_has_more = true;
    }
    uv_mutex_unlock(&builder->mutex);
}

void replay_builder_hurry(replay_builder_t *builder, const char *match)
{
    uv_mutex_lock(&builder->mutex);
    recipe_t *recipe = find(builder, match);
    (recipe ? recipe : queue(builder, match, owner_of(builder, NULL)))->is_awaited = true;
    uv_mutex_unlock(&builder->mutex);
}

void replay_builder_resume(replay_builder_t *builder, memory_share_t *payer)
{
    uv_mutex_lock(&builder->mutex);
    memory_share_let_go(builder->payer);
    builder->payer = memory_share_hold(payer);
    builder->file_has_more = true;
    uv_cond_signal(&builder->work_due);
    uv_mutex_unlock(&builder->mutex);
}

/* Called and left with the mutex. */
static void list_file(replay_builder_t *builder)
{
    builder->file_has_more = false;
    uv_mutex_unlock(&builder->mutex);
    database_t *database = builder->database;
    int32_t count = 0;
    sqlite3_stmt *row = database_run(
        database,
        "SELECT id, code FROM recipes JOIN matches USING (id) WHERE id > ? ORDER BY id LIMIT ?",
        WITH(SQL_INT(builder->listed), SQL_INT(QUEUED_EACH_MAX)));
    for (; row; row = database_next(database, row), count++) {
        char match[MATCH_ID_SIZE];
        column_copy_text(match, sizeof match, row, 1);
        builder->listed = sqlite3_column_int64(row, 0);
        replay_builder_add(builder, match, NULL);
    }
    database_end(database, &(error_text_t){0});
    uv_mutex_lock(&builder->mutex);
    builder->file_has_more |= count == QUEUED_EACH_MAX;
    builder->listed = count == QUEUED_EACH_MAX ? builder->listed : 0;
}

/* The greater goes first. A first try is short, so it goes before a slice of a long build. */
static int32_t rank_of(const replay_builder_t *builder, const recipe_t *recipe, micros_t now)
{
    bool has_place = !recipe->owner->has_long_build && builder->long_builds < LONG_BUILDS_MAX;
    if (recipe->memory) {
        return 3;
    }
    if (recipe->due > now || (recipe->is_long && !has_place)) {
        return 0;
    }
    return (recipe->is_long ? 1 : 4) + recipe->is_awaited;
}

static recipe_t *choose(replay_builder_t *builder, micros_t now)
{
    recipe_t *chosen = NULL;
    LIST_EACH (owner, &builder->owners) {
        if (chosen && chosen->owner->used <= OWNER(owner)->used) {
            continue;
        }
        int32_t best = 0;
        LIST_EACH (node, &OWNER(owner)->recipes) {
            int32_t rank = rank_of(builder, RECIPE(node), now);
            chosen = rank > best ? RECIPE(node) : chosen;
            best = max_i32(best, rank);
        }
    }
    return chosen;
}

typedef struct {
    replay_builder_t *builder;
    recipe_t *recipe;
    span_t source; /* for the first slice */
} slice_t;

static void build_slice(void *context)
{
    const slice_t *slice = context;
    recipe_t *recipe = slice->recipe;
    micros_t end = system_now() + SLICE;
    if (!recipe->build) {
        recipe->build = replay_build_open(slice->source, slice->builder->decoder);
    }
    recipe->is_over = !recipe->build;
    while (!recipe->is_over && system_now() < end) {
        recipe->is_over = !replay_build_step(recipe->build);
    }
    if (recipe->is_over && recipe->build) {
        replay_build_write(recipe->build, &recipe->replay);
    }
}

static void stop_building(recipe_t *recipe)
{
    if (memory_account_has_failed(recipe->memory)) {
        recipe->replay = (bytes_t){0};
    } else {
        replay_build_close(recipe->build);
    }
    memory_account_close(recipe->memory);
    recipe->memory = NULL;
    recipe->build = NULL;
}

/* False if it has to be tried again later, for lack of memory or a fault of the file. */
static bool run_slice(replay_builder_t *builder, recipe_t *recipe)
{
    database_t *database = builder->database;
    bytes_t source = {0};
    if (!recipe->build) {
        sqlite3_stmt *row = database_run(database,
                                         "SELECT data FROM matches JOIN recipes USING (id) "
                                         "JOIN replays USING (id) WHERE code = ?",
                                         WITH(SQL_TEXT(recipe->match)));
        const void *data = row ? sqlite3_column_blob(row, 0) : NULL;
        if (data) {
            bytes_add(&source, data, (size_t)sqlite3_column_bytes(row, 0));
        }
        if (database_end(database, &(error_text_t){0}) != SQLITE_OK || (row && !data)) {
            bytes_free(&source);
            return false;
        }
    }
    bool is_run =
        memory_try(recipe->memory, build_slice, &(slice_t){builder, recipe, bytes_span(&source)});
    bytes_free(&source);
    return is_run;
}

/* Called and left with the mutex. */
static void work_on(replay_builder_t *builder, recipe_t *recipe)
{
    owner_t *owner = recipe->owner;
    if (recipe->memory) {
        owner->has_long_build = false;
        builder->long_builds--;
    } else {
        recipe->memory = memory_account_open(owner->payer ? owner->payer : builder->payer);
    }
    bool may_go_on = !owner->has_long_build && builder->long_builds < LONG_BUILDS_MAX;
    uv_mutex_unlock(&builder->mutex);
    micros_t start = system_now();
    bool is_run = run_slice(builder, recipe);
    bool is_done = is_run && recipe->is_over;
    if (!is_run || is_done || !may_go_on) {
        stop_building(recipe);
    }
    if (is_done) {
        builder->built(builder->context, recipe->match, recipe->replay);
    }
    uv_mutex_lock(&builder->mutex);
    owner->used += system_now() - start;
    if (is_done) {
        forget(builder, recipe);
    } else if (!is_run) {
        recipe->delay = min_i64(max_i64(FIRST_DELAY, 2 * recipe->delay), DELAY_MAX);
        recipe->due = system_now() + recipe->delay;
    } else {
        recipe->is_long = true;
        owner->has_long_build |= may_go_on;
        builder->long_builds += may_go_on;
    }
}

static void work(void *argument)
{
    replay_builder_t *builder = argument;
    uv_mutex_lock(&builder->mutex);
    while (!builder->is_closing) {
        recipe_t *recipe = choose(builder, system_now());
        if (recipe) {
            work_on(builder, recipe);
        } else if (builder->file_has_more && builder->count == 0) {
            list_file(builder);
        } else if (builder->count > 0) {
            uv_cond_timedwait(&builder->work_due, &builder->mutex, (uint64_t)FIRST_DELAY * 1000);
        } else {
            uv_cond_wait(&builder->work_due, &builder->mutex);
        }
    }
    uv_mutex_unlock(&builder->mutex);
}

static void free_builder(replay_builder_t *builder)
{
    LIST_EACH (owner, &builder->owners) {
        LIST_EACH (node, &OWNER(owner)->recipes) {
            stop_building(RECIPE(node));
            free(RECIPE(node));
        }
        memory_share_let_go(OWNER(owner)->payer);
        free(OWNER(owner));
    }
    memory_share_let_go(builder->payer);
    decoder_destroy(builder->decoder);
    database_close(builder->database);
    uv_cond_destroy(&builder->work_due);
    uv_mutex_destroy(&builder->mutex);
    free(builder);
}

replay_builder_t *replay_builder_open(const char *score_path, replay_built_fn *built, void *context)
{
    replay_builder_t *builder = alloc_zeroed(1, sizeof *builder);
    builder->built = built;
    builder->context = context;
    builder->decoder = decoder_create(FROM_SERVER);
    list_init(&builder->owners);
    if (uv_mutex_init(&builder->mutex) || uv_cond_init(&builder->work_due)) {
        alloc_fail();
    }
    /* It only reads, and leaves the log to the store's own connection. The first read opens the
     * log, which must happen while the path still leads to the right one. */
    database_t *database = builder->database = database_connect(score_path);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    database_run_script(database, "PRAGMA cache_size = 16; SELECT 1 FROM recipes LIMIT 1");
    database->lock_wait_ms = 100;
    uv_thread_options_t options = {.flags = UV_THREAD_HAS_STACK_SIZE, .stack_size = STACK_SIZE};
    if (database_end(database, &(error_text_t){0}) != SQLITE_OK ||
        uv_thread_create_ex(&builder->thread, &options, work, builder) != 0) {
        free_builder(builder);
        return NULL;
    }
    return builder;
}

void replay_builder_close(replay_builder_t *builder)
{
    uv_mutex_lock(&builder->mutex);
    builder->is_closing = true;
    uv_cond_signal(&builder->work_due);
    uv_mutex_unlock(&builder->mutex);
    uv_thread_join(&builder->thread);
    free_builder(builder);
}
