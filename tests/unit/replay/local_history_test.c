#include "base/text.h"
#include "client/native/local_history.h"
#include "data/mazes.h"
#include "map/maze_complete.h"
#include "protocol/replay/bots.h"
#include "tests/unit/replay/recording.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char home[] = "/tmp/library-test-XXXXXX";
static local_history_page_t page;
static error_text_t error;

static const char *path_to(const char *id, const char *extension)
{
    static char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/pacbattle/library/%s%s", home, id, extension);
    return path;
}

static void make_home(void)
{
    cr_assert(mkdtemp(home));
    setenv("XDG_DATA_HOME", home, 1);
}

static void remove_home(void)
{
    DIR *folder = opendir(path_to("", ""));
    cr_assert(folder);
    for (struct dirent *file; (file = readdir(folder));) {
        unlink(path_to(file->d_name, ""));
    }
    closedir(folder);
    char path[PATH_SIZE];
    text_copy(path, sizeof path, path_to("", ""));
    for (int32_t depth = 0; depth < 3; depth++) {
        *strrchr(path, '/') = 0;
        rmdir(path);
    }
}

TestSuite(local_history, .init = make_home, .fini = remove_home);

static local_history_entry_t entry_of(int32_t number)
{
    local_history_entry_t entry = {
        .server = "club.example:1980",
        .date = number,
        .seat = 1,
        .settings.maze = "orbit",
        .result = {.seats = 2, .standings = {{.name = "=1+2", .score = number}}},
    };
    snprintf(entry.result.match, MATCH_ID_SIZE, "../../%d", number % 1000);
    return entry;
}

static local_history_entry_t save(int32_t number)
{
    local_history_entry_t entry = entry_of(number);
    cr_assert(local_history_save_result(&entry, &error), "%s", error.text);
    return entry;
}

static void expect_content(const char *path, const char *text)
{
    bytes_t file = {0};
    cr_assert(file_read(path, 1000, &file, &error));
    cr_expect_str_eq(bytes_text(&file), text);
    bytes_free(&file);
}

Test(local_history, lists_each_result_once_and_the_newest_first)
{
    cr_assert(local_history_list(0, 10, &page, &error) && page.total == 0);
    for (int32_t i = 0; i < 25; i++) {
        save(i * 7 % 25);
    }
    save(1003); /* match 3 again, at a later date */
    cr_assert(local_history_list(0, 99, &page, &error));
    cr_expect(page.total == 25 && page.count == LOCAL_HISTORY_PAGE_MAX &&
              page.entries[0].date == 24);
    cr_assert(local_history_list(20, 10, &page, &error) && page.count == 5);
    const local_history_entry_t *entry = &page.entries[1];
    cr_expect(entry->date == 3 && entry->seat == 1 && entry->result.standings[0].score == 3);
    cr_expect_str_eq(entry->server, "club.example:1980");
    cr_expect_str_eq(entry->settings.maze, "orbit");
    cr_assert(local_history_remove(entry, &error));
    cr_expect(local_history_list(INT32_MAX, 10, &page, &error) && page.total == 24 && !page.count);
}

Test(local_history, a_damaged_or_newer_result_is_reported_skipped_and_kept)
{
    static const char *const cases[][2] = {{"pacbattle result, version 1\n5\n1\n", "damaged"},
                                           {"", "damaged"},
                                           {"pacbattle result, version 2\n", "newer"}};
    save(1);
    local_history_entry_t entry = save(2);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert(file_replace(path_to(entry.id, ".result"), span_of_text(cases[i][0]), &error));
        cr_assert(local_history_list(0, 10, &page, &error));
        cr_expect(page.count == 1 && page.damaged == 1 && page.entries[0].date == 1);
        cr_expect(strstr(page.damage.text, cases[i][1]) && strstr(page.damage.text, entry.id));
        cr_expect_not(local_history_save_result(&entry, &error));
        expect_content(path_to(entry.id, ".result"), cases[i][0]);
    }
}

Test(local_history, keeps_a_whole_replay_of_the_right_match)
{
    recording_t recording = recording_make((recording_plan_t){.settings.turn_seconds = 1});
    span_t file = bytes_span(&recording.file);
    local_history_entry_t other = save(1), entry = {.date = 2, .result = recording.source.result};
    cr_expect_not(local_history_save_replay(&entry, file, &error));
    cr_assert(local_history_save_result(&entry, &error));
    cr_expect_not(local_history_save_replay(&other, file, &error));
    cr_expect_not(local_history_save_replay(&entry, (span_t){file.data, file.size - 1}, &error));
    cr_assert(local_history_save_replay(&entry, file, &error));
    cr_assert(local_history_list(0, 10, &page, &error));
    cr_expect(page.entries[0].has_replay && !page.entries[1].has_replay);
    bytes_t loaded = {0};
    cr_assert(local_history_load_replay(&page.entries[0], &loaded, &error));
    cr_expect(loaded.size == file.size && memcmp(loaded.data, file.data, file.size) == 0);

    cr_assert(file_replace(path_to(entry.id, REPLAY_EXTENSION), span_of_text("junk"), &error));
    cr_expect_not(local_history_save_replay(&entry, file, &error));
    expect_content(path_to(entry.id, REPLAY_EXTENSION), "junk");
    bytes_free(&loaded);
    recording_free(&recording);
}

Test(local_history, a_full_one_refuses_and_drops_nothing)
{
    char first[PATH_SIZE];
    text_copy(first, sizeof first, path_to(save(1).id, ".result"));
    for (int32_t i = 1; i < LOCAL_HISTORY_RESULTS_MAX; i++) {
        char id[LOCAL_HISTORY_ID_SIZE];
        snprintf(id, sizeof id, "%012d-%016d", i, i);
        cr_assert_eq(link(first, path_to(id, ".result")), 0);
    }
    local_history_entry_t entry = entry_of(2);
    cr_expect(!local_history_save_result(&entry, &error) && strstr(error.text, "full"));
    cr_expect(local_history_list(0, 1, &page, &error) && page.total == LOCAL_HISTORY_RESULTS_MAX);
}

Test(local_history, whether_a_game_was_standard_on_its_server_is_kept)
{
    for (int32_t reason = UNRATED_NONE; reason <= UNRATED_SETTINGS; reason++) {
        local_history_entry_t entry = entry_of(reason);
        entry.is_judged = true;
        entry.custom_reason = reason;
        cr_assert(local_history_save_result(&entry, &error) &&
                  local_history_list(0, 1, &page, &error));
        cr_expect_eq(local_history_is_standard(&page.entries[0]), reason == UNRATED_NONE);
    }
}

/* As release 1 kept it. Takes the maze, which is NULL for a generated one. */
static bool counts_as_standard(int32_t mode, maze_t *maze, const char *name)
{
    settings_t settings = {.mode = mode, .rules = RULES_BATTLE};
    text_copy(settings.maze, sizeof settings.maze, name);
    if (maze) {
        maze_set_name(maze, span_of_text(name));
    }
    cr_assert(settings_complete(&settings, &error));
    settings_t brief = settings;
    brief.rounds = brief.turn_seconds = 1;
    brief.bot_level = BOT_EASY;
    bytes_t file = {0};
    cr_assert(replay_of_bots(&brief, maze, 7, &file, &error), "%s", error.text);
    replay_t *replay = replay_open(bytes_span(&file), &error);
    cr_assert(replay);
    static int32_t server;
    local_history_entry_t entry = {.settings = settings, .result = replay->result};
    snprintf(entry.server, sizeof entry.server, "%d", server++);
    cr_assert(local_history_save_result(&entry, &error) &&
              local_history_save_replay(&entry, bytes_span(&file), &error));
    replay_close(replay);
    bytes_free(&file);
    maze_destroy(maze);
    return local_history_is_standard(&entry);
}

Test(local_history, an_old_results_replay_shows_an_own_maze_under_a_shipped_name)
{
    const char *other = shipped_maze_name(1);
    cr_expect(counts_as_standard(MODE_BATTLE, shipped_maze(DEFAULT_MAZE), DEFAULT_MAZE));
    cr_expect(counts_as_standard(MODE_BATTLE, NULL, RANDOM_MAZE));
    cr_expect(counts_as_standard(MODE_SWARM, NULL, RANDOM_MAZE));
    cr_expect(counts_as_standard(MODE_ARENA, shipped_arena(DEFAULT_ARENA), DEFAULT_ARENA));
    cr_expect_not(counts_as_standard(MODE_BATTLE, shipped_maze(other), DEFAULT_MAZE));
    cr_expect_not(counts_as_standard(MODE_BATTLE, shipped_maze(other), RANDOM_MAZE));
    cr_expect_not(counts_as_standard(MODE_BATTLE, shipped_maze(other), "mine"));
}
