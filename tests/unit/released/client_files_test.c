/* The files that each release of the game kept for a player. */
#include "base/text.h"
#include "client/native/identity.h"
#include "client/native/known_hosts.h"
#include "client/native/ladder_progress.h"
#include "client/native/local_history.h"
#include "client/native/recent.h"
#include "client/native/seat_file.h"
#include "protocol/replay/replay.h"
#include "tests/unit/io/home.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SAMPLES(release) SOURCE_ROOT "/tests/released/" #release "/player"

TestSuite(players_files, .init = home_create, .fini = home_remove);

static error_text_t error;

/* Into the test's own folder, since reading one may lock or change it. */
static void take_sample(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/pacbattle/%s", folder, name);
    bytes_t text = {0};
    cr_assert(file_read(path, 1 << 20, &text, &error), "%s", error.text);
    home_write(name, bytes_text(&text));
    bytes_free(&text);
}

/* The fingerprint is that digit, over and over. */
static security_t showing(security_kind_t kind, char digit)
{
    security_t security = {.kind = kind};
    memset(security.fingerprint, digit, FINGERPRINT_SIZE - 1);
    return security;
}

Test(players_files, a_name_keeps_its_secret)
{
    take_sample(SAMPLES(1), "names");
    char secret[SECRET_SIZE];
    security_t security = showing(SECURITY_PINNED, 'a');
    cr_assert(identity_secret(at("club.example"), &security, "Zoë B", secret, &error));
    cr_expect_str_eq(secret, "2c38aad3190e3a9f9fa86c72275a87a1487b8a7dddc8b76e09436370d875db1b");
}

Test(players_files, a_certificate_stays_pinned)
{
    take_sample(SAMPLES(1), "certificates");
    const security_t none = {0};
    security_t other = showing(SECURITY_NONE_YET, 'b'), same = showing(SECURITY_NONE_YET, 'a');
    cr_expect_not(known_hosts_check(at("club.example"), false, &none, &other, &error));
    cr_expect(other.certificate_changed);
    cr_expect(known_hosts_check(at("club.example"), false, &none, &same, &error), "%s", error.text);
}

Test(players_files, a_public_certificate_keeps_its_name)
{
    take_sample(SAMPLES(2), "certificate-names");
    char name[HOST_SIZE];
    public_name_remember(showing(SECURITY_PUBLIC, 'e').fingerprint, "new.example");
    cr_assert(public_name_recall(showing(SECURITY_PUBLIC, 'c').fingerprint, name));
    cr_expect_str_eq(name, "games.example");
    cr_assert(public_name_recall(showing(SECURITY_PUBLIC, 'e').fingerprint, name));
    cr_expect_str_eq(name, "new.example");
}

Test(players_files, progress_on_the_ladder_is_kept_and_only_rises)
{
    ladder_progress_t progress;
    cr_assert(ladder_progress_load(&progress, &error));
    cr_expect(!progress.had_lesson && progress.climbed == 0);
    take_sample(SAMPLES(2), "ladder");
    cr_assert(ladder_progress_note_win(1, &error) && ladder_progress_load(&progress, &error));
    cr_expect(progress.had_lesson && LADDER_LEVELS[progress.climbed - 1] == BOT_TIMID);
    for (int32_t step = 0; step < LADDER_STEPS; step++) {
        cr_assert(ladder_progress_note_win(step, &error), "%s", error.text);
    }
    cr_assert(ladder_progress_load(&progress, &error));
    cr_expect(progress.had_lesson && progress.climbed == LADDER_STEPS);
}

Test(players_files, recent_servers_keep_their_order)
{
    take_sample(SAMPLES(1), "recent-servers");
    recent_t recent;
    cr_assert(recent_load(&recent, &error) && recent.count == 2);
    cr_expect(strcmp(recent.servers[0].host, "2001:db8::1") == 0 && recent.servers[0].port == 7);
    cr_expect_str_eq(recent.servers[1].host, "club.example");
}

Test(players_files, a_seat_key_is_found_again)
{
    const char *home = getenv("XDG_DATA_HOME");
    cr_assert(home && setenv("XDG_STATE_HOME", home, 1) == 0);
    take_sample(SAMPLES(1), "seats/c7925ba879890549-0");
    session_options_t options = {.room = "MAIN", .players = 1, .names = {"Ada"}};
    seat_file_t seat;
    seat_file_open(&seat, at("club.example"), &options);
    seat_file_close(&seat, false);
    cr_expect_str_eq(options.seat_key, "2e7cf7be59f2e06c34c7d5e66f6da351");
    char folder[PATH_SIZE];
    cr_expect(user_path(FOLDER_STATE, "seats", folder) && rmdir(folder) == 0);
}

Test(players_files, the_library_has_its_result_and_replay)
{
    static local_history_page_t page;
    setenv("XDG_DATA_HOME", SAMPLES(1), 1);
    cr_assert(local_history_list(0, LOCAL_HISTORY_PAGE_MAX, &page, &error) && page.count == 1);
    const local_history_entry_t *entry = &page.entries[0];
    cr_expect(entry->date == 1798200000 && entry->seat == 1 && entry->has_replay);
    cr_expect_str_eq(entry->server, "club.example:1980");
    cr_expect_str_eq(entry->settings.maze, "sluice");
    cr_expect(entry->result.standings[1].score == 1720 && entry->result.mode == MODE_VERSUS);

    bytes_t file = {0};
    cr_assert(local_history_load_replay(entry, &file, &error));
    replay_t *replay = replay_open(bytes_span(&file), &error);
    cr_assert(replay, "%s", error.text);
    int64_t shut_doors = 0;
    replay_cursor_t cursor = {0};
    while (replay_next(replay, &cursor)) {
        shut_doors += cursor.view.shut_doors;
    }
    cr_expect(cursor.view.scores[1] == 1720 && shut_doors == 52902165);
    replay_close(replay);
    bytes_free(&file);
}
