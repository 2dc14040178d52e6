/* An input with a replay's signature is tried as a file. But few changes get past a checksum and
 * zlib, so any other picks a good replay by its first byte, and is a list of edits to the unpacked
 * parts, which are then sealed anew. An edit is a kind and a part, a place, and a value. */
#include "tests/fuzz/fuzz_target.h"

#include "bot/offline_match.h"
#include "client/core/replay_player.h"
#include "data/mazes.h"
#include "protocol/replay/data.h"
#include "tests/fuzz/forgery.h"

enum { EDIT_SIZE = 4, EDITS_MAX = 8, LAST_FRAME = COUNTDOWN_FRAMES + 60 };
enum { KINDS = 8, WHOLE_KINDS_FROM = 5, RUNS_RULES = 8 };

typedef enum {
    EDIT_SET,
    EDIT_ADD,
    EDIT_INSERT,
    EDIT_REMOVE,
    EDIT_CUT,
    EDIT_BORROW, /* the part of another replay */
    EDIT_STOP,
    EDIT_SETTING, /* also one that is left out for being 0, where no byte could be changed */
    EDIT_KINDS,
} edit_kind_t;

/* Whether it opens and, if the rules are run, verifies. */
static bool play(span_t file, bool runs_rules)
{
    error_text_t error;
    replay_player_t *player = replay_player_open(file, &error);
    if (!player) {
        require_reason(&error);
        return false;
    }
    bool sound = replay_player_show_minds(player, runs_rules, &error);
    if (!sound) {
        require_reason(&error);
    }
    scene_t scene = {0};
    for (int32_t part = 2; part >= 0; part--) {
        int32_t position = (replay_player_replay(player)->positions - 1) * part / 2;
        replay_player_seek(player, max_i32(0, position - FRAMES_PER_TICK));
        replay_player_step(player, min_i32(position, FRAMES_PER_TICK));
        replay_player_scene(player, 0, &scene);
        REQUIRE(replay_player_status(player).position == position);
        replay_player_pause(player, false);
        replay_player_scene(player, 0, &scene);
        replay_player_scene(player, TICK_MICROS, &scene);
    }
    scene_free(&scene);
    replay_player_close(player);
    return sound;
}

static bool steer_and_leave(void *context, int32_t seat, const observation_t *sight,
                            turn_input_t *input)
{
    const match_t *match = context;
    if (sight->self < 0) {
        input->lure = (lure_order_t){sight->frame, pixel_tile(sight->actors[0].at)};
    } else {
        input->sticks[seat] = (dir_t)((match->turn.frame / FRAMES_PER_TICK + seat) % DIRS);
    }
    return match->turn.frame < LAST_FRAME || match->settings.turn_seconds == 1;
}

/* Matches with doors, swarms and arenas that are cut short, and whole ones of several turns. */
static match_t *good_match(size_t kind)
{
    static const int32_t CUT_SHORT[WHOLE_KINDS_FROM] = {1, 4, 5, 6, 7};
    static const settings_t WHOLE[KINDS - WHOLE_KINDS_FROM] = {
        {.rules = RULES_DUEL, .rounds = 1, .turn_seconds = 1, .maze = "pocket"},
        {.mode = MODE_VERSUS, .rounds = 2, .turn_seconds = 1, .maze = RANDOM_MAZE},
        {.mode = MODE_GHOSTS, .rounds = 1, .turn_seconds = 1, .maze = "pocket"},
    };
    if (kind < WHOLE_KINDS_FROM) {
        return forgery_match(CUT_SHORT[kind]);
    }
    settings_t settings = WHOLE[kind - WHOLE_KINDS_FROM];
    error_text_t error;
    REQUIRE(settings_complete(&settings, &error));
    maze_t *chosen = shipped_maze(settings.maze);
    match_t *match = match_create(&settings, chosen, 1);
    maze_destroy(chosen);
    return match;
}

static void annotate(bytes_t *replay, int32_t seat)
{
    annotation_log_t log = {0};
    annotation_log_add(&log, seat, 1, 0,
                       &(annotation_t){2, {{1, 1, INK_RED}, {900, 2, INK_SEAT}}, "é"});
    annotation_log_add(&log, seat, 1, COUNTDOWN_FRAMES, &(annotation_t){.note = "going left"});
    REQUIRE(replay_annotate(replay, bytes_span(&log.bytes)));
    bytes_free(&log.bytes);
}

static const replay_file_t *good_replay(size_t kind)
{
    static replay_file_t files[KINDS];
    if (files[kind].parts[0].size == 0) {
        match_t *match = good_match(kind);
        maze_t *chosen = shipped_maze(match->settings.maze);
        chosen = chosen ? chosen : shipped_arena(match->settings.maze);
        replay_source_t source = {.settings = match->settings, .seed = 1, .chosen = chosen};
        offline_play_with(match, (bot_level_t[SEATS_MAX]){0}, steer_and_leave, NULL, match,
                          &source.log, NULL);
        match_result(match, &source.result);
        source.stop_turn = match->turn.number;
        source.stop_frame = match->turn.frame;
        bytes_t bytes = {0};
        error_text_t error;
        REQUIRE(replay_build(&source, &bytes));
        for (int32_t seat = 0; seat < match->settings.seats; seat++) {
            annotate(&bytes, seat);
        }
        REQUIRE(play(bytes_span(&bytes), true) &&
                replay_file_read(bytes_span(&bytes), &files[kind], &error));
        bytes_free(&bytes);
        input_log_free(&source.log);
        maze_destroy(chosen);
        match_destroy(match);
    }
    return &files[kind];
}

static void splice(bytes_t *part, size_t place, size_t removed, span_t added)
{
    bytes_t spliced = {0};
    bytes_add(&spliced, part->data, place);
    bytes_add(&spliced, added.data, added.size);
    bytes_add(&spliced, part->data + place + removed, part->size - place - removed);
    bytes_free(part);
    *part = spliced;
}

static void change_setting(bytes_t *facts, size_t place, int32_t value)
{
    decoder_t *decoder = decoder_create(FROM_SERVER);
    span_t rest = bytes_span(facts);
    const message_t *message = replay_take_message(decoder, &rest);
    if (message && message->type == MSG_ROOM) {
        room_info_t room = message->as.room;
        settings_t *of = &room.settings;
        int32_t *numbers[] = {&of->mode,   &of->rules,       &of->ghosts,     &of->rounds,
                              &of->bots,   &of->level,       &of->no_tunnels, &of->side,
                              &of->throng, &of->turn_seconds};
        *numbers[place % COUNT_OF(numbers)] = value;
        bytes_t written = {0};
        message_write(&written, MSG_ROOM, &room);
        splice(facts, 0, facts->size - rest.size, bytes_span(&written));
        bytes_free(&written);
    }
    decoder_destroy(decoder);
}

static void apply(replay_file_t *file, const uint8_t edit[EDIT_SIZE])
{
    bytes_t *part = &file->parts[edit[0] % REPLAY_PARTS];
    size_t number = (size_t)(edit[1] << 8 | edit[2]);
    size_t place = number % part->size;
    switch (edit[0] / REPLAY_PARTS % EDIT_KINDS) {
    case EDIT_SET:
        part->data[place] = edit[3];
        break;
    case EDIT_ADD:
        part->data[place] += (uint8_t)(edit[3] % 8 - 4);
        break;
    case EDIT_INSERT:
        splice(part, place, 0, (span_t){&edit[3], 1});
        break;
    case EDIT_REMOVE:
        splice(part, place, edit[3] % (part->size - place), span_of_text(""));
        break;
    case EDIT_CUT:
        part->size = place + 1;
        break;
    case EDIT_BORROW:
        splice(part, 0, part->size,
               bytes_span(&good_replay(edit[3] % KINDS)->parts[edit[0] % REPLAY_PARTS]));
        break;
    case EDIT_STOP:
        file->stop_frame = (int32_t)number;
        file->stop_turn = edit[3];
        break;
    default:
        change_setting(&file->parts[PART_FACTS], number, edit[3]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || replay_has_signature((span_t){data, size})) {
        play((span_t){data, size}, false);
        return 0;
    }
    replay_file_t file = *good_replay(data[0] % KINDS);
    for (bytes_t *part = file.parts; part < file.parts + REPLAY_PARTS; part++) {
        span_t good = bytes_span(part);
        *part = (bytes_t){0};
        bytes_add(part, good.data, good.size);
    }
    for (size_t at = 1; at + EDIT_SIZE <= size && at / EDIT_SIZE < EDITS_MAX; at += EDIT_SIZE) {
        apply(&file, data + at);
    }
    bytes_t edited = {0};
    replay_file_write(&file, &edited);
    play(bytes_span(&edited), data[0] & RUNS_RULES);
    bytes_free(&edited);
    replay_file_free(&file);
    return 0;
}
