/* What a page of scores costs with 100,000 and with 1,000,000 stored matches. The two files are
 * asked in turn, so that a change in the machine's load hits both. They go in $TMPDIR or /tmp. */
#include "base/hash.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/system.h"
#include "server/store/requests.h"
#include "server/store/score_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* One season is saved match by match. The others are copies of it, with new players but for one. */
enum { SEASON_MATCHES = 20000, SEASON_PLAYERS = 400 };
enum { BATCH = 2000, RUNS = 301, NOW = 1800000000 };

typedef struct {
    int32_t matches;
    char folder[PATH_SIZE / 2];
    database_t *database;
    rng_t rng;
} sample_t;

static store_reply_t reply;

static void require(bool fine, const char *reason)
{
    if (!fine) {
        fprintf(stderr, "%s\n", reason);
        exit(1);
    }
}

static void name_player(char name[NAME_SIZE], int32_t player)
{
    snprintf(name, NAME_SIZE, "p%d", player);
}

static int32_t any_player(sample_t *sample, int32_t seasons)
{
    int32_t season = rng_below(&sample->rng, seasons);
    return season * SEASON_PLAYERS + 1 + rng_below(&sample->rng, SEASON_PLAYERS - 1);
}

/* Player 0 is in every twentieth match, to have a long history and many opponents. */
static store_save_t next_match(sample_t *sample, int32_t number)
{
    int32_t seasons = number < SEASON_MATCHES ? 1 : sample->matches / SEASON_MATCHES;
    store_save_t save = {
        .rated = true, .is_standard = true, .players = {PLAYER_CLAIMED, PLAYER_CLAIMED}};
    settings_complete(&save.settings, &reply.error);
    result_t *result = &save.result;
    snprintf(result->match, sizeof result->match, "%016" PRIx64, hash_add(1, number));
    result->seats = 2;
    for (int32_t seat = 0; seat < 2; seat++) {
        bool regular = seat == 0 && number % 20 == 0;
        name_player(result->standings[seat].name, regular ? 0 : any_player(sample, seasons));
        result->standings[seat].score = 10 * rng_below(&sample->rng, 1000);
    }
    result->winner = result->standings[1].score > result->standings[0].score;
    return save;
}

static void copy_season(database_t *database, int32_t seasons)
{
    database_begin_writing(database);
    database_run_script(database, "CREATE TEMP TABLE p AS SELECT * FROM players;"
                                  "CREATE TEMP TABLE m AS SELECT * FROM matches;"
                                  "CREATE TEMP TABLE s AS SELECT * FROM seats;"
                                  "CREATE TEMP TABLE b AS SELECT * FROM bests;"
                                  "CREATE TEMP TABLE r AS SELECT * FROM rivals");
    /* Each takes the shifts of the players' ids, of the matches' and of the seats'. */
    static const char *const copies[] = {
        "INSERT INTO players SELECT id + ?1, 'p' || (id + ?1 - 1), kind, 'p' || (id + ?1 - 1), "
        "former_key, salt, rating, deviation, volatility, rated_at, rated_matches, unbeaten, "
        "settled_until, is_program, has_ladder, matches, wins, draws, losses, best_score, "
        "last_seat + ?3 FROM p WHERE id > 1",
        "INSERT INTO matches SELECT id + ?2, lower(hex(randomblob(8))), ended_at, mode, maze, "
        "rated, private, custom, ending, winner, first_seat, last_level, rules, ghosts, rounds, "
        "turn_seconds, start_level, no_overflow_bug, no_tunnels, bot_level, chosen_seed, "
        "void, scoring, maze_source FROM m WHERE ?3",
        "INSERT INTO seats SELECT id + ?3, player + ?1 * (player > 1), listing, score, deaths, "
        "forfeited, outcome, rating_before, rating_after, assisted FROM s",
        "INSERT INTO bests SELECT player + ?1, mode, maze, custom, place, seat + ?3 "
        "FROM b WHERE player > 1",
        "INSERT INTO rivals SELECT player + ?1 * (player > 1), opponent + ?1 * (opponent > 1), "
        "place, wins, draws, losses FROM r WHERE ?3",
    };
    for (int64_t season = 1; season < seasons; season++) {
        for (size_t i = 0; i < COUNT_OF(copies); i++) {
            database_run(database, copies[i],
                         WITH(SQL_INT(season * SEASON_PLAYERS), SQL_INT(season * SEASON_MATCHES),
                              SQL_INT(season * SEASON_MATCHES * SEAT_IDS_PER_MATCH)));
        }
    }
    require(database_end(database, &reply.error) == SQLITE_OK, reply.error.text);
}

static void fill(sample_t *sample)
{
    const char *scratch = getenv("TMPDIR");
    snprintf(sample->folder, sizeof sample->folder, "%s/store-bench-XXXXXX",
             scratch ? scratch : "/tmp");
    require(mkdtemp(sample->folder), "cannot make a scratch folder");
    database_t *database = score_file_open(sample->folder, &SCORES_SCHEMA, &reply.error);
    require(database, reply.error.text);
    database_run_script(database, "PRAGMA synchronous = OFF; PRAGMA cache_size = -400000;"
                                  "PRAGMA journal_mode = MEMORY");
    for (int32_t player = 0; player < SEASON_PLAYERS; player++) {
        store_claim_t claim = {.count = 1,
                               .names = {{.secret = "the same secret for every player"}}};
        name_player(claim.names[0].name, player);
        request_claim(database, &claim, NOW, &reply);
        require(reply.status == STORE_DONE, reply.error.text);
    }
    static store_save_t saves[BATCH];
    static save_task_t tasks[BATCH];
    for (int32_t first = 0; first < SEASON_MATCHES; first += BATCH) {
        for (int32_t i = 0; i < BATCH; i++) {
            saves[i] = next_match(sample, first + i);
            tasks[i] = (save_task_t){&saves[i], {0}, &reply};
        }
        request_saves(database, tasks, BATCH, NOW);
        require(reply.status == STORE_DONE, reply.error.text);
    }
    copy_season(database, sample->matches / SEASON_MATCHES);
    database_close(database);

    /* Measured with the settings that a server has. */
    micros_t start = system_now();
    sample->database = score_file_open(sample->folder, &SCORES_SCHEMA, &reply.error);
    micros_t opening = system_now() - start;
    require(sample->database, reply.error.text);
    printf("%d matches: %" PRId64 " MiB, opened in %" PRId64 " ms\n", sample->matches,
           database_number(sample->database, "PRAGMA page_count", NULL) / 256, opening / 1000);
    require(database_number(sample->database, "SELECT count(*) FROM matches", NULL) ==
                sample->matches,
            "matches are missing");
}

static micros_t ask(sample_t *sample, const store_query_t *query)
{
    memset(&reply, 0, sizeof reply);
    micros_t start = system_now();
    request_query(sample->database, query, NOW, &reply);
    micros_t spent = system_now() - start;
    require(reply.as.page.row_count > 0, "a page is empty");
    return spent;
}

/* Moves the cursor to the last page but one, which is full. */
static void go_deep(sample_t *sample, store_query_t *query)
{
    store_query_t ahead = *query;
    for (ask(sample, &ahead); reply.as.page.next[0]; ask(sample, &ahead)) {
        *query = ahead;
        text_copy(ahead.scores.cursor, SCORES_CURSOR_SIZE, reply.as.page.next);
    }
}

static int compare_times(const void *a, const void *b)
{
    return (*(const micros_t *)a > *(const micros_t *)b) -
           (*(const micros_t *)a < *(const micros_t *)b);
}

static void report(const char *title, const char *which, micros_t times[2][RUNS])
{
    for (int32_t size = 0; size < 2; size++) {
        qsort(times[size], RUNS, sizeof **times, compare_times);
    }
    micros_t small = times[0][RUNS / 2];
    micros_t large = times[1][RUNS / 2];
    printf("%-13s %-11s %5" PRId64 " us %5" PRId64 " us  x%.2f\n", title, which, small, large,
           (double)large / (double)small);
}

typedef enum { FIRST_PAGE, DEEP_PAGE, ANY_PLAYER } choice_t;

static void measure_page(sample_t samples[2], const char *title, int32_t kind, choice_t choice)
{
    static const char *const choices[] = {"first page", "deep page", "any player"};
    store_query_t queries[2] = {{.scores.kind = kind}, {.scores.kind = kind}};
    for (int32_t size = 0; size < 2; size++) {
        if (kind != SCORES_LEADERBOARD) {
            name_player(queries[size].scores.name, 0);
        }
        if (choice == DEEP_PAGE) {
            go_deep(&samples[size], &queries[size]);
        }
    }
    static micros_t times[2][RUNS];
    for (int32_t run = 0; run < 2 * RUNS; run++) {
        sample_t *sample = &samples[run % 2];
        if (choice == ANY_PLAYER) {
            name_player(queries[run % 2].scores.name,
                        any_player(sample, sample->matches / SEASON_MATCHES));
        }
        times[run % 2][run / 2] = ask(sample, &queries[run % 2]);
    }
    report(title, choices[choice], times);
}

/* Every name starts with "p", so this is the widest search that there is. */
static void measure_search(sample_t samples[2])
{
    static micros_t times[2][RUNS];
    for (int32_t run = 0; run < 2 * RUNS; run++) {
        memset(&reply, 0, sizeof reply);
        micros_t start = system_now();
        request_archive(samples[run % 2].database,
                        &(archive_query_t){.kind = ARCHIVE_SEARCH, .name = "p"}, NOW, &reply);
        times[run % 2][run / 2] = system_now() - start;
        require(reply.as.archive.found_more, "a search found too few");
    }
    report("search", "every name", times);
}

static void measure_save(sample_t samples[2])
{
    static const uint8_t replay[10000];
    static micros_t times[2][RUNS];
    for (int32_t run = 0; run < 2 * RUNS; run++) {
        sample_t *sample = &samples[run % 2];
        store_save_t save = next_match(sample, sample->matches + run);
        micros_t start = system_now();
        request_saves(sample->database, &(save_task_t){&save, {replay, sizeof replay}, &reply}, 1,
                      NOW);
        times[run % 2][run / 2] = system_now() - start;
        require(reply.status == STORE_DONE, reply.error.text);
    }
    report("save", "own commit", times);
}

/* These two go through the whole file, so each is timed once. */
typedef struct {
    micros_t since, longest;
} hold_t;

static bool note_break(void *context)
{
    hold_t *hold = context;
    hold->longest = max_i64(hold->longest, system_now() - hold->since);
    hold->since = system_now();
    return true;
}

/* The longest that other requests would have waited. */
static micros_t time_void(sample_t *sample, const char *which)
{
    store_void_t wanted;
    sqlite3_stmt *row = database_run(sample->database, which, NULL);
    require(row, "there is no rated match");
    column_copy_text(wanted.match, sizeof wanted.match, row, 0);
    database_end(sample->database, &reply.error);
    hold_t hold = {.since = system_now()};
    request_void(sample->database, &wanted,
                 &(store_break_t){note_break, &hold, VOID_MATCHES_PER_SLICE}, &reply);
    note_break(&hold);
    require(reply.status == STORE_DONE, reply.error.text);
    return hold.longest;
}

static void measure_remedies(sample_t samples[2])
{
    static const char *const titles[] = {"void the last match", "void the first match", "erase"};
    micros_t times[3][2];
    for (int32_t size = 0; size < 2; size++) {
        times[0][size] =
            time_void(&samples[size], "SELECT code FROM matches WHERE rated ORDER BY id DESC");
        times[1][size] =
            time_void(&samples[size], "SELECT code FROM matches WHERE rated ORDER BY id");
        micros_t start = system_now();
        request_amend(samples[size].database, &(store_amend_t){AMEND_ERASE, .name = "p1"}, NOW,
                      &reply);
        times[2][size] = system_now() - start;
        require(reply.status == STORE_DONE && !reply.as.amended.may_have_traces, reply.error.text);
    }
    for (int32_t i = 0; i < 3; i++) {
        printf("%-25s %5" PRId64 " ms %5" PRId64 " ms  x%.2f\n", titles[i], times[i][0] / 1000,
               times[i][1] / 1000, (double)times[i][1] / (double)times[i][0]);
    }
}

int main(void)
{
    static const char *const titles[] = {"leaderboard", "high scores", "history", "head-to-head"};
    sample_t samples[2] = {{.matches = 100000}, {.matches = 1000000}};
    fill(&samples[0]);
    fill(&samples[1]);
    for (int32_t kind = 0; kind < (int32_t)COUNT_OF(titles); kind++) {
        measure_page(samples, titles[kind], kind, FIRST_PAGE);
        measure_page(samples, titles[kind], kind, DEEP_PAGE);
        if (kind != SCORES_HIGH) {
            measure_page(samples, titles[kind], kind, ANY_PLAYER);
        }
    }
    measure_search(samples);
    measure_save(samples);
    measure_remedies(samples);
    for (int32_t size = 0; size < 2; size++) {
        database_close(samples[size].database);
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/" SCORE_FILE_NAME, samples[size].folder);
        unlink(path);
        rmdir(samples[size].folder);
    }
    return 0;
}
