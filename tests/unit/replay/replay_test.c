#include "data/mazes.h"
#include "platform/files.h"
#include "protocol/framing.h"
#include "protocol/json/documents.h"
#include "protocol/replay/bots.h"
#include "protocol/replay/data.h"
#include "tests/unit/replay/recording.h"

#include <criterion/criterion.h>
#include <string.h>
#include <zlib.h>

#define SHORT_BATTLE                                                                               \
    ((recording_plan_t){.settings = {.rounds = 1, .turn_seconds = 3, .maze = DEFAULT_MAZE},        \
                        .seed = 3})

static void expect_faithful(recording_plan_t plan)
{
    recording_t recording = recording_make(plan);
    error_text_t error;
    replay_t *replay = replay_open(bytes_span(&recording.file), &error);
    cr_assert(replay && replay_verify(replay, &error), "%s", error.text);
    cr_assert_eq(replay->positions, recording.positions);
    int32_t wrong = 0;
    for (replay_cursor_t cursor = {0}; replay_next(replay, &cursor);) {
        const recorded_frame_t *frame = &recording.frames[cursor.taken - 1];
        wrong += view_digest(&cursor.view) != frame->view || cursor.events.count != frame->events;
    }
    cr_expect_eq(wrong, 0, "mode %d, seed %d", plan.settings.mode, (int)plan.seed);
    bytes_t played = {0}, read = {0};
    bytes_add_json(&played, result_to_json(&recording.source.result));
    bytes_add_json(&read, result_to_json(&replay->result));
    cr_expect_str_eq(bytes_text(&read), bytes_text(&played));
    cr_expect_eq(replay->date, recording.source.date);
    bytes_free(&played);
    bytes_free(&read);
    replay_close(replay);
    recording_free(&recording);
}

Test(replay, every_mode_plays_back_and_verifies)
{
    static const settings_t all[] = {
        {.turn_seconds = 6},
        {.rules = RULES_ORIGINAL, .turn_seconds = 5, .maze = "pocket"},
        {.turn_seconds = 4, .maze = RANDOM_MAZE, .no_tunnels = true},
        {.mode = MODE_ARCADE, .no_tunnels = true},
        {.mode = MODE_COOP, .seats = 3, .maze = "citadel"},
        {.mode = MODE_VERSUS, .seats = 4, .turn_seconds = 9, .maze = RANDOM_MAZE},
        {.mode = MODE_GHOSTS, .seats = 3, .turn_seconds = 5, .maze = "orbit"},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        expect_faithful((recording_plan_t){.settings = all[i], .seed = i});
        expect_faithful((recording_plan_t){all[i], i + 10, true, true, 0});
        expect_faithful((recording_plan_t){all[i], i + 20, true, true, 700});
    }
}

Test(replay, a_forfeit_may_come_on_any_frame_near_a_turns_end)
{
    enum { LAST = COUNTDOWN_FRAMES + 3 * FRAMES_PER_SECOND + ENDING_FRAMES };
    recording_plan_t plan = SHORT_BATTLE;
    plan.bonuses = true;
    for (plan.forfeit_position = LAST - 7; plan.forfeit_position < LAST + 9;) {
        expect_faithful(plan);
        plan.forfeit_position++;
    }
}

Test(replay, a_match_that_skips_its_last_turn_verifies)
{
    bytes_t file = {0};
    error_text_t error;
    maze_t *maze = shipped_maze("pocket");
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        maze->tiles[i] -= (maze->tiles[i] & TILE_KIND_MASK) == TILE_DOT ? TILE_DOT - TILE_FLOOR : 0;
        maze->tiles[i] &= (uint8_t)~MARK_SECOND_SIDE;
    }
    cr_assert(replay_of_bots(&(settings_t){.rounds = 2}, maze, 1, &file, &error), "%s", error.text);
    replay_t *replay = replay_open(bytes_span(&file), &error);
    cr_assert(replay && replay_verify(replay, &error), "%s", error.text);
    cr_expect_eq(replay->turn_count, 2);
    replay_close(replay);
    maze_destroy(maze);
    bytes_free(&file);
}

Test(replay, a_default_battle_is_under_20_kb)
{
    maze_t *classic = shipped_maze("classic");
    for (uint64_t seed = 0; seed < 3; seed++) {
        recording_t recording = recording_make((recording_plan_t){.seed = seed});
        bytes_t file = {0};
        error_text_t error;
        settings_t settings = {.bot_level = BOT_EASY + (int32_t)seed};
        cr_assert(replay_of_bots(&settings, classic, seed, &file, &error));
        cr_expect(file.size <= 20000 && recording.file.size <= 20000);
        bytes_free(&file);
        recording_free(&recording);
    }
    maze_destroy(classic);
}

Test(replay, a_log_that_is_lost_or_wrong_gives_none)
{
    recording_t recording = recording_make(SHORT_BATTLE);
    replay_source_t *source = &recording.source;
    bytes_t file = {0};
    source->result.standings[0].score += 10;
    cr_expect_not(replay_build(source, &file));
    source->result.standings[0].score -= 10;
    for (int32_t i = 0; i < INPUT_LOG_SIZE_MAX / 2; i++) {
        input_log_add_bonus(&source->log, source->stop_turn, 0, 0);
    }
    input_log_rewind(&source->log, 1, 0);
    cr_expect(source->log.lost && source->log.bytes.capacity == 0);
    cr_expect_not(replay_build(source, &file));
    cr_expect_eq(file.size, 0);
    recording_free(&recording);
}

static void expect_refusal(span_t file, const char *words)
{
    error_text_t error;
    replay_t *replay = replay_open(file, &error);
    cr_assert_not(replay && replay_verify(replay, &error), "accepted, not: %s", words);
    cr_assert(strstr(error.text, words), "%s", error.text);
    replay_close(replay);
}

Test(replay, each_kind_of_bad_file_has_its_own_message)
{
    enum { MAGIC_END = 8, VERSION_END = 12, SIZE_END = 16 };
    recording_t recording = recording_make(SHORT_BATTLE);
    bytes_t *file = &recording.file;
    for (size_t at = 0; at < file->size; at++) {
        expect_refusal((span_t){file->data, at}, at ? "cut short" : "empty");
        file->data[at] ^= 0x10;
        expect_refusal(bytes_span(file), at < MAGIC_END     ? "not a Pacbattle replay"
                                         : at < VERSION_END ? "newer"
                                         : at < SIZE_END    ? "the replay"
                                                            : "altered");
        file->data[at] ^= 0x10;
    }
    bytes_add_byte(file, 0);
    expect_refusal(bytes_span(file), "altered");
    while (file->size <= REPLAY_SIZE_MAX) {
        bytes_add_text(file, "far too much");
    }
    expect_refusal(bytes_span(file), "over the limit of 8 MiB");
    recording_free(&recording);
}

static replay_file_t unpack(recording_plan_t plan)
{
    recording_t recording = recording_make(plan);
    replay_file_t file = {0};
    error_text_t error;
    cr_assert(replay_file_read(bytes_span(&recording.file), &file, &error));
    recording_free(&recording);
    return file;
}

static void expect_resealed_refusal(const replay_file_t *file, const char *words)
{
    bytes_t sealed = {0};
    cr_assert(replay_file_write(file, &sealed));
    expect_refusal(bytes_span(&sealed), words);
    bytes_free(&sealed);
}

Test(replay, a_new_checksum_hides_no_changed_input)
{
    replay_file_t file = unpack(SHORT_BATTLE);
    bytes_t *inputs = &file.parts[PART_INPUTS];
    cr_assert_gt(inputs->size, 100);
    for (size_t at = 0; at < inputs->size; at++) {
        inputs->data[at] ^= 1;
        expect_resealed_refusal(&file, "does not verify");
        inputs->data[at] ^= 1;
    }
    inputs->size -= 2;
    expect_resealed_refusal(&file, "does not verify");
    replay_file_free(&file);
}

Test(replay, a_new_checksum_hides_no_changed_view_or_result)
{
    replay_file_t file = unpack(SHORT_BATTLE);
    uint8_t *step = &file.parts[PART_STEPS].data[1];
    *step = 1;
    expect_resealed_refusal(&file, "in turn 1, at frame 1");
    *step = 0;

    recording_t recording = recording_make(SHORT_BATTLE);
    bytes_t *facts = &file.parts[PART_FACTS];
    room_info_t room = {.settings = recording.source.settings, .seat_count = 2};
    recording.source.result.standings[1].score += 10;
    facts->size = 0;
    message_write(facts, MSG_ROOM, &room);
    message_write(facts, MSG_RESULT, &recording.source.result);
    message_write_maze(facts, recording.chosen);
    expect_resealed_refusal(&file, "do not lead to its result");

    file.rules_id++;
    expect_resealed_refusal(&file, "can be watched, but");
    file.parts[PART_VIEW].size--;
    expect_resealed_refusal(&file, "from a newer Pacbattle, and holds");
    file.rules_id--;
    expect_resealed_refusal(&file, "view breaks off");
    while (file.parts[PART_STEPS].size / ACTORS_MAX <= REPLAY_FRAMES_MAX) {
        bytes_add(&file.parts[PART_STEPS], (uint8_t[4096]){0}, 4096);
    }
    expect_resealed_refusal(&file, "over the limit of 3 hours");
    recording_free(&recording);
    replay_file_free(&file);
}

static replay_file_t unpack_swarm(void)
{
    bytes_t sealed = {0};
    replay_file_t file = {0};
    error_text_t error;
    cr_assert(file_read(SOURCE_ROOT "/tests/unit/replay/samples/swarm1.replay", REPLAY_SIZE_MAX,
                        &sealed, &error) &&
              replay_file_read(bytes_span(&sealed), &file, &error));
    bytes_free(&sealed);
    return file;
}

/* The countdown's first delta is empty, so it can be cut in two. */
Test(replay, a_throng_between_two_samples_is_refused)
{
    replay_file_t file = unpack_swarm();
    decoder_t *decoder = decoder_create(FROM_SERVER);
    span_t rest = bytes_span(&file.parts[PART_VIEW]);
    bytes_t view = {0};
    for (message_type_t last = MSG_MAZE; last != MSG_KEYFRAME;) {
        last = replay_take_message(decoder, &rest)->type;
    }
    bytes_add(&view, file.parts[PART_VIEW].data, file.parts[PART_VIEW].size - rest.size);
    throng_message_t throng = replay_take_message(decoder, &rest)->as.throng;
    throng.wave += 7;
    message_write(&view, MSG_THRONG, &throng);
    message_write(&view, MSG_DELTA, &(delta_t){.frames = FRAMES_PER_TICK - 1});
    throng.wave -= 7;
    message_write(&view, MSG_THRONG, &throng);
    message_write(&view, MSG_DELTA, &(delta_t){.frames = 1});
    const delta_t *whole = &replay_take_message(decoder, &rest)->as.delta;
    cr_assert(whole->frames == FRAMES_PER_TICK && whole->event_count + whole->change_count == 0);
    bytes_add(&view, rest.data, rest.size);
    bytes_free(&file.parts[PART_VIEW]);
    file.parts[PART_VIEW] = view;
    expect_resealed_refusal(&file, "view breaks off after 1 frames");
    decoder_destroy(decoder);
    replay_file_free(&file);
}

Test(replay, a_field_that_a_later_release_appends_is_skipped)
{
    static const uint8_t LATER_DELTA[] = {0x96, MSG_DELTA, FRAMES_PER_TICK, 0xC4, 0, 0x90, 0x90,
                                          0xA1, 'x'};
    replay_file_t file = unpack(SHORT_BATTLE);
    decoder_t *decoder = decoder_create(FROM_SERVER);
    bytes_t view = {0}, sealed = {0};
    int32_t lengthened = 0;
    for (span_t rest = bytes_span(&file.parts[PART_VIEW]); rest.size > 0;) {
        const uint8_t *start = rest.data;
        const message_t *message = replay_take_message(decoder, &rest);
        const delta_t *delta = &message->as.delta;
        if (message->type == MSG_DELTA && delta->frames == FRAMES_PER_TICK &&
            delta->event_count + delta->change_count == 0) {
            bytes_add(&view, LATER_DELTA, sizeof LATER_DELTA);
            framing_close_frame(&view, view.size - sizeof LATER_DELTA);
            lengthened++;
        } else {
            bytes_add(&view, start, (size_t)(rest.data - start));
        }
    }
    bytes_free(&file.parts[PART_VIEW]);
    file.parts[PART_VIEW] = view;
    cr_assert(lengthened > 0 && replay_file_write(&file, &sealed));
    error_text_t error;
    replay_t *replay = replay_open(bytes_span(&sealed), &error);
    cr_expect(replay && replay_verify(replay, &error), "%s", error.text);
    replay_close(replay);
    bytes_free(&sealed);
    decoder_destroy(decoder);
    replay_file_free(&file);
}

static void put_word(uint8_t *to, uint32_t word)
{
    for (size_t i = 0; i < sizeof word; i++) {
        to[i] = (uint8_t)(word >> (8 * i));
    }
}

Test(replay, a_part_unpacks_to_no_more_than_it_declares)
{
    enum { FIRST_PART = 52, WORD = 4 };
    recording_t recording = recording_make(SHORT_BATTLE);
    uint8_t *data = recording.file.data;
    size_t body = recording.file.size - WORD;
    const struct {
        size_t place;
        uint32_t size;
        const char *words;
    } CASES[] = {
        {FIRST_PART, 1, "does not unpack"},
        {FIRST_PART, REPLAY_PART_SIZE_MAX, "does not unpack"},
        {FIRST_PART, UINT32_MAX, "over the limit of 16 MiB"},
        {FIRST_PART + WORD, 0, "does not unpack"},
        {FIRST_PART + WORD, UINT32_MAX, "does not unpack"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        uint8_t kept[WORD];
        memcpy(kept, data + CASES[i].place, WORD);
        put_word(data + CASES[i].place, CASES[i].size);
        put_word(data + body, (uint32_t)crc32(0, data, (uInt)body));
        expect_refusal(bytes_span(&recording.file), CASES[i].words);
        memcpy(data + CASES[i].place, kept, WORD);
    }
    recording_free(&recording);
}

/* Never make this file again: it stands for those that players have kept. */
Test(replay, version_1_still_plays)
{
    bytes_t file = {0};
    error_text_t error;
    cr_assert(file_read(SOURCE_ROOT "/tests/unit/replay/samples/version1.replay", REPLAY_SIZE_MAX,
                        &file, &error));
    replay_t *replay = replay_open(bytes_span(&file), &error);
    cr_assert(replay, "%s", error.text);
    cr_expect(replay->turn_count == 4 && replay->maze_count == 2);
    cr_expect_str_eq(replay->room.seats[1].name, "Bot 2");
    replay_cursor_t cursor = {0};
    int64_t trodden = 0;
    while (replay_next(replay, &cursor)) {
        for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
            trodden += cursor.view.actors[actor].at.x + cursor.view.actors[actor].at.y;
        }
    }
    cr_expect_eq(trodden, 2804070);
    cr_expect(cursor.view.scores[0] == 770 && cursor.view.scores[1] == 970);
    cr_expect_eq(replay->room.settings.rules, RULES_BATTLE);
    cr_expect(replay_verify(replay, &error), "%s", error.text);
    replay_close(replay);
    bytes_free(&file);
}

/* Nor these. */
Test(replay, a_swarm_and_an_arena_of_version_1_still_play)
{
    static const char *const paths[] = {SOURCE_ROOT "/tests/unit/replay/samples/swarm1.replay",
                                        SOURCE_ROOT "/tests/unit/replay/samples/arena1.replay"};
    static const int64_t figures_trodden[] = {22319832, 3079690};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        bytes_t file = {0};
        error_text_t error;
        cr_assert(file_read(paths[i], REPLAY_SIZE_MAX, &file, &error));
        replay_t *replay = replay_open(bytes_span(&file), &error);
        cr_assert(replay, "%s", error.text);
        int64_t trodden = 0;
        for (replay_cursor_t cursor = {0}; replay_next(replay, &cursor);) {
            const throng_t *throng = &cursor.throng.throng;
            for (int32_t figure = 0; figure < throng->count; figure++) {
                trodden += throng->figures[figure].x + throng->figures[figure].y;
            }
        }
        cr_expect_eq(trodden, figures_trodden[i]);
        cr_expect_eq(replay_verify(replay, &error),
                     replay->rules_id == rules_id_of(&replay->room.settings));
        replay_close(replay);
        bytes_free(&file);
    }
}
