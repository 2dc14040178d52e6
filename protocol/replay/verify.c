/* Proves a replay. It runs the match again from the recorded inputs, and compares each frame and
 * the result with those in the file. */
#include "protocol/replay/data.h"
#include "view/capture.h"

#include <string.h>

#define FORGED "the replay does not verify: "

static bool has_the_same_throng(const replay_cursor_t *cursor, const turn_t *turn)
{
    const throng_t *recorded = &cursor->throng.throng;
    if (!turn_has_throng(turn) || !throng_is_sampled_at(turn->frame)) {
        return turn_has_throng(turn) || recorded->count == 0;
    }
    throng_sample_t own;
    throng_sample_begin(&own, turn);
    return own.frame == cursor->throng.frame && own.throng.wave == recorded->wave &&
           own.throng.count == recorded->count &&
           memcmp(own.throng.figures, recorded->figures,
                  (size_t)recorded->count * sizeof(figure_t)) == 0;
}

static bool shows_the_same(const replay_t *replay, const replay_cursor_t *cursor,
                           const resimulation_t *run)
{
    const match_t *match = run->match;
    view_t view;
    view_capture(&match->map, &match->turn, &view);
    size_t events_size = (size_t)run->events.count * sizeof(event_t);
    return memcmp(&view, &cursor->view, sizeof view) == 0 &&
           run->events.count == cursor->events.count &&
           memcmp(run->events.items, cursor->events.items, events_size) == 0 &&
           has_the_same_throng(cursor, &match->turn) &&
           (view.frame > 0 || maze_equal(match->maze, replay->mazes[cursor->mazes - 1]));
}

static bool follow(replay_t *replay, resimulation_t *run, replay_witness_t *witness, void *context,
                   error_text_t *error)
{
    replay_cursor_t cursor = {0};
    do {
        if (!replay_next(replay, &cursor) || !shows_the_same(replay, &cursor, run)) {
            return FAIL(error, FORGED "its inputs part from its view in turn %d, at frame %d",
                        run->match->turn.number, run->match->turn.frame);
        }
        if (witness) {
            witness(context, cursor.taken - 1, run);
        }
    } while (resimulation_next(run));
    if (cursor.taken != replay->positions || !resimulation_gave(run, &replay->result)) {
        return FAIL(error, FORGED "its inputs do not lead to its result");
    }
    return run->feed.trail == replay->data->file.trail ||
           FAIL(error, FORGED "its inputs are not the ones that were played");
}

bool replay_verify_witnessed(replay_t *replay, replay_witness_t *witness, void *context,
                             error_text_t *error)
{
    const replay_data_t *data = replay->data;
    int32_t own_id = rules_id_of(&replay->room.settings);
    if (replay->rules_id != own_id) {
        return FAIL(error,
                    "the match was played under rules %d, and this program has rules %d. The "
                    "replay can be watched, but only a release with its rules can verify it",
                    replay->rules_id, own_id);
    }
    settings_t settings = replay->room.settings;
    maze_t *maze = settings_complete(&settings, error)
                       ? match_maze(&settings, data->chosen, data->file.seed, error)
                       : NULL;
    if (!maze) {
        return FAIL(error, FORGED "%s", error->text);
    }
    maze_destroy(maze);
    resimulation_t run = resimulation_begin(&settings, data->chosen, data->file.seed,
                                            bytes_span(&data->file.parts[PART_INPUTS]),
                                            data->file.stop_turn, data->file.stop_frame);
    bool done = follow(replay, &run, witness, context, error);
    resimulation_free(&run);
    return done;
}

bool replay_verify(replay_t *replay, error_text_t *error)
{
    return replay_verify_witnessed(replay, NULL, NULL, error);
}
