/* An input with a replay's signature is tried as a file. But few changes get past a checksum and
 * zlib, so any other picks a good replay by its first byte, and is a list of edits to the unpacked
 * parts, which are then sealed anew. */
#include "tests/fuzz/fuzz_target.h"

#include "base/text.h"
#include "client/core/replay_player.h"
#include "data/mazes.h"
#include "match/offline.h"
#include "protocol/replay_file.h"
#include "tests/fuzz/forgery.h"

#include <stdlib.h>

enum { EDIT_SIZE = 4, EDITS_MAX = 4, CUTTING_EDITS = 0xF8, STOP_EDIT = 0xF7 };
enum { KINDS = 4, RUNS_RULES = 4, LAST_FRAME = COUNTDOWN_FRAMES + 60 };

static bool verify(span_t file)
{
    problem_t problem;
    replay_t *replay = replay_open(file, &problem);
    REQUIRE(replay);
    bool sound = replay_verify(replay, &problem);
    if (!sound) {
        require_reason(&problem);
    }
    replay_close(replay);
    return sound;
}

/* Whether it opens and, if the rules are run, verifies. */
static bool play(span_t file, bool runs_rules)
{
    problem_t problem;
    replay_player_t *player = replay_player_open(file, &problem);
    if (!player) {
        require_reason(&problem);
        return false;
    }
    replay_player_show_minds(player, runs_rules, &problem);
    scene_t scene = {0};
    for (int32_t part = 2; part >= 0; part--) {
        int32_t position = (replay_player_replay(player)->positions - 1) * part / 2;
        replay_player_seek(player, position);
        replay_player_scene(player, 0, &scene);
        if (replay_player_status(player).position != position) {
            abort();
        }
    }
    scene_free(&scene);
    replay_player_close(player);
    return !runs_rules || verify(file);
}

static bool steer_and_leave(void *context, int32_t seat, const sight_t *sight, dir_t *stick)
{
    (void)sight;
    const turn_t *turn = context;
    *stick = (dir_t)((turn->frame / FRAMES_PER_TICK + seat) % DIRS);
    return turn->frame < LAST_FRAME;
}

/* A battle, a match with doors, a swarm and an arena, each cut short to keep the target fast. */
static const replay_file_t *good_replay(size_t kind)
{
    static const int32_t setups[KINDS] = {0, 1, 4, 7};
    static replay_file_t files[KINDS];
    if (files[kind].parts[0].size == 0) {
        match_t *match = forgery_match(setups[kind]);
        maze_t *chosen = shipped_maze(match->settings.maze);
        replay_source_t source = {.settings = match->settings, .seed = 1, .chosen = chosen};
        offline_play_with(match, (bot_level_t[SEATS_MAX]){0}, steer_and_leave, &match->turn,
                          &source.log);
        match_result(match, &source.result);
        source.stop_turn = match->turn.number;
        source.stop_frame = match->turn.frame;
        bytes_t bytes = {0};
        problem_t problem;
        REQUIRE(replay_build(&source, &bytes) && play(bytes_span(&bytes), true) &&
                replay_file_read(bytes_span(&bytes), &files[kind], &problem));
        bytes_free(&bytes);
        match_log_free(&source.log);
        maze_destroy(chosen);
        match_destroy(match);
    }
    return &files[kind];
}

static void apply(replay_file_t *file, const uint8_t edit[EDIT_SIZE])
{
    bytes_t *part = &file->parts[edit[0] % REPLAY_PARTS];
    size_t place = (size_t)(edit[1] << 8 | edit[2]);
    if (edit[0] == STOP_EDIT) {
        file->stop_frame = (int32_t)place;
        file->stop_turn = edit[3];
    } else if (part->size > 0 && edit[0] >= CUTTING_EDITS) {
        part->size = 1 + place % part->size;
    } else if (part->size > 0) {
        part->data[place % part->size] = edit[3];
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
