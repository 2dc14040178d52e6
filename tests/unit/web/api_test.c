#include "base/text.h"
#include "server/http/store_queue.h"
#include "tests/unit/store/store_rig.h"
#include "tests/unit/web/requests.h"

#include <stdio.h>

#define ODD_NAME "<b>\"x/..</b>"
#define ODD_QUERY "/api/v1/player?name=%3CB%3E%22x%2F..%3C/b%3E"

enum { REPLAY_SIZE = 5 * STORE_CHUNK_MAX + 7 };

static void use_desk(const store_request_t *request, store_reply_t *reply)
{
    if (request->kind == STORE_ARCHIVE) {
        request_archive(store_rig.database, &request->as.archive, store_rig.now, reply);
    } else if (request->kind == STORE_QUERY) {
        request_query(store_rig.database, &request->as.query, store_rig.now, reply);
    } else if (request->kind == STORE_REPLAY) {
        request_replay(store_rig.database, &request->as.replay, reply);
    } else if (request->kind == STORE_CLAIM) {
        request_claim(store_rig.database, &request->as.claim, store_rig.now, reply);
    }
}

static void open_with_store(void)
{
    store_rig_prepare_and_open();
    store_rig_claim("Ada", SECRET_A);
    store_rig_claim(ODD_NAME, SECRET_B);
    http_rig.store = use_desk;
    open_as_usual();
}

static void close_with_store(void)
{
    http_rig_close();
    store_rig_remove();
}

static const char *save_long_replay(void)
{
    static char replay[REPLAY_SIZE + 1];
    for (size_t i = 0; i < REPLAY_SIZE; i++) {
        replay[i] = (char)('a' + i % 23);
    }
    store_rig_try_save(store_rig_arcade(1, "Ada", 10), span_of_text(replay));
    return replay;
}

/* Follows `next` to the end, and counts a text in all the pages. */
static int32_t count_in_pages(const char *start, const char *part)
{
    char cursor[SCORES_CURSOR_SIZE] = "";
    for (int32_t count = 0;;) {
        char target[256];
        snprintf(target, sizeof target, "%scursor=%s", start, cursor);
        const char *page = get(target);
        cr_assert_eq(status_of(page), 200, "%s", page);
        count += count_of(page, part);
        const char *next = strstr(page, "\"next\":\"");
        if (!next) {
            return count;
        }
        snprintf(cursor, sizeof cursor, "%.*s", (int)strcspn(next + 8, "\""), next + 8);
    }
}

TestSuite(api, .init = open_with_store, .fini = close_with_store);

/* Scripts rely on these. A field may be added, and nothing else may change. */
Test(api, version_1_has_these_shapes)
{
    store_rig_save(store_rig_battle(1, "Ada", 20, ODD_NAME, 10));
#define RESULT                                                                                     \
    "{\"match\":\"m1\",\"mode\":\"battle\",\"players\":[\"Ada\",\"<b>\\\"x/..</b>\"],"             \
    "\"scores\":[20,10],\"deaths\":[0,0],\"winner\":\"Ada\",\"ending\":\"points\",\"level\":0,"    \
    "\"ratings\":[1662,1338]"
#define MATCHES                                                                                    \
    "\"matches\":[" RESULT ",\"rating_changes\":[162,-162],\"ended_at\":1800000000,"               \
    "\"replay\":true,\"maze\":\"random\",\"kinds\":[\"claimed\",\"claimed\"],"                     \
    "\"outcomes\":[\"won\",\"lost\"]}],\"next\":null}\n"
#define LOSER                                                                                      \
    "{\"name\":\"<b>\\\"x/..</b>\",\"rank\":2,\"rating\":1338,\"deviation\":290,"                  \
    "\"provisional\":true,\"matches\":1,\"wins\":0,\"draws\":0,\"losses\":1,\"best_score\":10,"    \
    "\"guest\":false,\"bot\":false}"
    cr_expect_str_eq(body_of(get("/api/v1/matches/M1")), RESULT "}\n");
    cr_expect_str_eq(body_of(get("/api/v1/matches")), "{" MATCHES);
    cr_expect_str_eq(
        body_of(get(ODD_QUERY)),
        "{\"player\":" LOSER
        ",\"ratings\":[{\"ended_at\":1800000000,\"rating\":1338,\"change\":-162}]," MATCHES);
    EXPECT_HAS(get("/api/v1/scores"), "}," LOSER "],\"next\":null}\n");
    EXPECT_HAS(
        get("/api/v1/high-scores?mode=Battle"),
        "{\"scores\":[{\"rank\":1,\"name\":\"Ada\",\"score\":20,\"ended_at\":1800000000,"
        "\"custom\":false,\"match\":\"m1\",\"bot\":false,\"kind\":\"claimed\",\"replay\":true,"
        "\"older_rules\":false},");
    EXPECT_HAS(get("/api/v1/scores"), "Access-Control-Allow-Origin: *\r\n");
}

Test(api, pages_hold_each_public_match_once_and_no_private_one)
{
    for (int32_t number = 0; number < 60; number++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Rival %d", number);
        store_rig_claim(name, SECRET_B);
        store_save_t save = store_rig_battle(number, "Ada", number % 3 ? 30 : 77777, name, 20);
        save.is_private = number % 3 == 0;
        store_rig_save(save);
    }
    cr_expect_eq(count_in_pages("/api/v1/matches?", "\"match\""), 40);
    cr_expect_eq(count_in_pages("/api/v1/matches?", "\"m29\""), 1);
    cr_expect_eq(count_in_pages("/api/v1/matches?", "77777"), 0);
    cr_expect_eq(count_in_pages("/api/v1/player?name=ada&", "\"match\""), 40);
    cr_expect_eq(count_in_pages("/api/v1/player?name=ada&", "{\"ended_at\""), 40);
    cr_expect_eq(count_in_pages("/api/v1/player?name=Rival+3&", "\"match\""), 0);
    cr_expect_eq(count_in_pages("/api/v1/high-scores?mode=battle&", "77777"), 0);
    cr_expect_eq(count_in_pages("/api/v1/scores?", "\"rank\""), 61);
    EXPECT_HAS(get("/api/v1/matches/m3"), "77777"); /* for whoever has its id */
}

Test(api, a_private_room_is_in_no_list)
{
    join_t join = {.room = "HIDDEN", .name_count = 1, .names = {"Cy"}, .settings.is_private = 1};
    send_join(open_socket(STRANGER, false, ""), &join);
    join = (join_t){.room = "EARLY", .name_count = 1, .names = {"\"Bo\""}};
    send_join(open_socket(STRANGER, false, ""), &join);
    cr_expect_str_eq(body_of(get("/api/v1/rooms")),
                     "{\"total\":1,\"rooms\":[{\"name\":\"EARLY\",\"state\":\"waiting\",\"mode\":"
                     "\"battle\",\"maze\":\"random\",\"match\":null,\"rated\":false,"
                     "\"unrated_reason\":\"a guest is playing\",\"watchers\":0,"
                     "\"players\":[{\"name\":\"\\\"Bo\\\"\",\"kind\":\"guest\",\"rating\":null,"
                     "\"provisional\":false,\"bot\":false}],\"free_seats\":1}],\"next\":null}\n");
    join = (join_t){.room = "LIVE", .name_count = 1, .names = {"Di"}, .settings.bots = 1};
    send_join(open_socket(STRANGER, false, ""), &join);
    EXPECT_HAS(get("/api/v1/rooms"), "[{\"name\":\"LIVE\",\"state\":\"playing\"");
    EXPECT_HAS(get("/api/v1/rooms?cursor=1"), "{\"total\":2,\"rooms\":[{\"name\":\"EARLY\"");
    EXPECT_HAS(get("/api/v1/rooms?cursor=9223372036854775807"), "\"rooms\":[],\"next\":null");
    EXPECT_HAS(get("/metrics"), "\npacbattle_rooms 3\n");
}

Test(api, a_bad_query_is_told_what_is_wrong)
{
    static const char *const CASES[][2] = {
        {"/api/v1/player", "?name=Ada\",\"status\":400"},
        {"/api/v1/player?name=%00", "printable UTF-8\",\"status\":400"},
        {"/api/v1/player?name='%20OR%201--", "has played here\",\"status\":404"},
        {"/api/v1/matches?cursor=-1", "cursor of a page\",\"status\":400"},
        {"/api/v1/scores?cursor=1.2", "cursor of a page\",\"status\":400"},
        {"/api/v1/high-scores?mode=chess", "no mode \\\"chess\\\"\",\"status\":400"},
        {"/api/v1/matches/m9", "no finished match \\\"m9\\\" here\",\"status\":404"},
        {"/api/v1/matches/a%22b/replay", "letters and digits\",\"status\":404"},
        {"/api/v1/matches/0123456789abcdef0", "letters and digits\",\"status\":404"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        EXPECT_HAS(get(CASES[i][0]), CASES[i][1]);
    }
    cr_expect_eq(status_of(get("/api/v1/player?name=Ada&cursor=9223372036854775807")), 200);
}

Test(api, a_replay_comes_whole_and_its_head_alone_on_request)
{
    const char *replay = save_long_replay();
    caller_t *caller = http_rig_call(STRANGER, false);
    const char *head = say(caller, "HEAD /api/v1/matches/m1/replay HTTP/1.1\r\nHost: h\r\n\r\n");
    EXPECT_HAS(head, "Content-Length: 81927\r\n");
    cr_expect_str_empty(body_of(head));
    cr_expect(strcmp(body_of(get_on(caller, "/api/v1/matches/m1/replay", "")), replay) == 0);
    cr_expect_eq(status_of(get_on(caller, "/healthz", "")), 200);
}

/* Leaves the caller with the first chunk, and the store with the request for the second. */
static caller_t *begin_download(void)
{
    save_long_replay();
    caller_t *caller = http_rig_call(STRANGER, false);
    http_rig.store_is_slow = true;
    get_on(caller, "/api/v1/matches/m1/replay", "");
    caller->stalled = true;
    http_rig.store_is_slow = false;
    http_rig_settle();
    cr_assert(http_connection_write(caller->http_connection, &caller->heard, http_rig.now));
    cr_assert_eq(http_rig.pending_count, 1);
    return caller;
}

Test(api, a_download_that_stalls_is_cut)
{
    caller_t *caller = begin_download();
    http_rig_wait(SECONDS(14));
    cr_expect(caller->http_connection);
    http_rig_wait(SECONDS(1));
    cr_expect(caller->was_cut);
}

Test(api, a_replay_that_is_deleted_midway_ends_short_and_with_nothing_added)
{
    caller_t *caller = begin_download();
    store_rig_edit("DELETE FROM replays");
    caller->stalled = false;
    http_rig_settle();
    cr_expect_null(caller->http_connection);
    cr_expect_eq(strlen(body_of(bytes_text(&caller->heard))), STORE_CHUNK_MAX);
}

Test(api, few_queries_are_with_the_store_at_once_and_any_caller_may_leave)
{
    http_rig.store_is_slow = true;
    for (int32_t i = 0; i < HTTP_RIG_CALLERS; i++) {
        caller_t *caller = http_rig_call(STRANGER, false);
        get_on(caller, "/api/v1/scores", "");
        get_on(caller, "/api/v1/matches", "");
    }
    cr_expect_eq(http_rig.pending_count, STORE_QUEUE_AT_ONCE_MAX);
    http_rig_hang_up(&http_rig.callers[0]);
    http_rig_hang_up(&http_rig.callers[HTTP_RIG_CALLERS - 1]);
    http_rig.store_is_slow = false;
    http_rig_settle();
    for (int32_t i = 1; i < HTTP_RIG_CALLERS - 1; i++) {
        const char *heard = bytes_text(&http_rig.callers[i].heard);
        EXPECT_HAS(heard, "{\"scores\":[],\"next\":null}\nHTTP/1.1 200");
        EXPECT_HAS(heard, "{\"matches\":[],");
    }
}
