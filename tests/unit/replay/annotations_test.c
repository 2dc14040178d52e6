#include "client/core/replay_player.h"
#include "platform/files.h"
#include "tests/unit/replay/recording.h"

#include <criterion/criterion.h>
#include <string.h>

static const annotation_t FLEE = {2, {{1, 2, INK_RED}, {1023, 1023, INK_WHITE}}, "flee"};
static const annotation_t EAT = {.note = "eat"};

static const char *note_at(const annotation_index_t *index, int32_t turn, int32_t frame)
{
    static annotation_t found;
    annotation_index_find(index, 1, turn, frame, &found);
    return found.note;
}

static bool is_readable(span_t logs, int32_t seats)
{
    annotation_index_t index = {0};
    bool read = annotation_index_read(&index, logs, seats);
    annotation_index_free(&index);
    return read;
}

Test(annotations, each_holds_until_the_next_or_the_end_of_its_turn)
{
    annotation_log_t log = {0};
    annotation_log_add(&log, 1, 1, 10, &FLEE);
    annotation_log_add(&log, 1, 1, 20, &EAT);
    size_t size = log.bytes.size;
    annotation_log_add(&log, 1, 1, 30, &EAT);
    annotation_log_add(&log, 1, 1, 15, &FLEE); /* as after the server has undone some play */
    cr_expect_eq(log.bytes.size, size);
    annotation_log_add(&log, 1, 3, 5, &EAT);

    annotation_index_t index = {0};
    cr_assert(annotation_index_read(&index, bytes_span(&log.bytes), 2));
    cr_expect_str_eq(note_at(&index, 1, 9), "");
    cr_expect_str_eq(note_at(&index, 1, 19), "flee");
    cr_expect_str_eq(note_at(&index, 1, 20), "eat");
    cr_expect_str_eq(note_at(&index, 2, 20), "");
    cr_expect_str_eq(note_at(&index, 3, 5), "eat");
    annotation_t found;
    annotation_index_find(&index, 1, 1, 10, &found);
    cr_expect_eq(found.mark_count, 2);
    cr_expect_arr_eq(found.marks, FLEE.marks, 2 * sizeof *found.marks);
    annotation_index_free(&index);
    bytes_free(&log.bytes);
}

Test(annotations, a_full_log_ends_with_a_note_that_says_so)
{
    annotation_log_t log = {0};
    annotation_t many = {.mark_count = TILE_MARKS_MAX};
    for (int32_t frame = 1; frame < 4000; frame++) {
        many.marks[0].x = (int16_t)(frame % 2);
        annotation_log_add(&log, 1, 1, frame, &many);
    }
    annotation_index_t index = {0};
    cr_assert(annotation_index_read(&index, bytes_span(&log.bytes), 2));
    cr_expect_leq(log.bytes.size, ANNOTATIONS_SIZE_MAX);
    cr_expect(strstr(note_at(&index, 1, 4000), "1 MiB"));
    annotation_index_free(&index);
    bytes_free(&log.bytes);
}

Test(annotations, a_damaged_log_is_refused)
{
    annotation_log_t log = {0};
    annotation_log_add(&log, 1, 1, 10, &FLEE);
    size_t size = log.bytes.size;
    cr_expect_not(is_readable(bytes_span(&log.bytes), 1), "a seat that is not in the match");
    for (size_t cut = 1; cut < size; cut++) {
        cr_expect_not(is_readable((span_t){log.bytes.data, cut}, 2));
    }
    recording_t recording = recording_make(
        (recording_plan_t){.settings = {.rounds = 1, .turn_seconds = 1, .maze = RANDOM_MAZE}});
    log.bytes.data[size - 1] = 0xFF; /* no colour */
    error_text_t error;
    cr_assert(replay_annotate(&recording.file, bytes_span(&log.bytes)));
    cr_expect_null(replay_open(bytes_span(&recording.file), &error));
    cr_expect(strstr(error.text, "marks and notes"));
    recording_free(&recording);
    bytes_free(&log.bytes);
}

Test(annotations, version_2_still_plays_and_its_marks_can_be_hidden)
{
    bytes_t file = {0};
    error_text_t error;
    cr_assert(file_read(SOURCE_ROOT "/tests/unit/replay/samples/version2.replay", REPLAY_SIZE_MAX,
                        &file, &error));
    replay_player_t *player = replay_player_open(bytes_span(&file), &error);
    cr_assert(player, "%s", error.text);
    scene_t scene = {0};
    replay_player_step(player, 300);
    replay_player_scene(player, 0, &scene);
    cr_expect(scene.annotates[0] && !scene.annotates[1]);
    cr_expect_str_eq(scene.room.seats[0].name, "starter.py 1");
    cr_expect(strstr(scene.annotations[0].note, "ghosts: scatter"));
    cr_expect_gt(scene.annotations[0].mark_count, 0);
    replay_player_show_annotations(player, false);
    replay_player_scene(player, 0, &scene);
    cr_expect_not(scene.annotates[0]);
    scene_free(&scene);
    replay_player_close(player);
    bytes_free(&file);
}
