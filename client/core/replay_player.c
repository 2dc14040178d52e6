#include "client/core/replay_player.h"

#include "base/alloc.h"
#include "client/core/scene_fill.h"

#include <stdlib.h>
#include <string.h>

/* The longest replay has about a thousand checkpoints, and a seek runs at most this many frames. */
enum { CHECKPOINT_FRAMES = 10 * FRAMES_PER_SECOND };

/* A window that was not drawn for longer than this goes on where it was. */
#define GAP_MAX MILLISECONDS(500)

typedef struct {
    int32_t position;
    turn_t turn; /* in a checkpoint, without its world */
    log_feed_t feed;
    bytes_t world_state;
} rules_state_t;

struct replay_player {
    replay_t *replay;
    chart_t chart;
    highlights_t highlights;
    replay_cursor_t *checkpoints;
    replay_cursor_t shown, next; /* the same at the end */
    double fraction;             /* of the way between them */
    int32_t speed;
    bool paused;
    micros_t advanced; /* NEVER before the first scene, and the first after a pause */

    bool hides_annotations;
    bool wants_minds;
    int32_t followed_hero;
    rules_state_t *rules_checkpoints; /* as the others, then one for each turn; made on demand */
    rules_state_t rules;
    sim_map_t map;
};

static int32_t count_checkpoints(const replay_t *replay)
{
    return (replay->positions - 1) / CHECKPOINT_FRAMES + 1;
}

static int32_t position_of(const replay_cursor_t *cursor)
{
    return cursor->taken - 1;
}

static bool has_ended(const replay_player_t *player)
{
    return player->shown.taken == player->replay->positions;
}

replay_player_t *replay_player_open(span_t file, error_text_t *error)
{
    replay_t *replay = replay_open(file, error);
    if (!replay) {
        return NULL;
    }
    replay_player_t *player = alloc_zeroed(1, sizeof *player);
    player->replay = replay;
    player->advanced = NEVER;
    player->checkpoints = alloc_zeroed((size_t)count_checkpoints(replay), sizeof(replay_cursor_t));
    for (replay_cursor_t cursor = {0}; replay_next(replay, &cursor);) {
        chart_add(&player->chart, &cursor.view);
        highlights_add(&player->highlights, replay->room.settings.mode, &cursor.view,
                       &cursor.events);
        if (position_of(&cursor) % CHECKPOINT_FRAMES == 0) {
            player->checkpoints[position_of(&cursor) / CHECKPOINT_FRAMES] = cursor;
        }
    }
    chart_finish(&player->chart, &replay->result);
    replay_player_seek(player, 0);
    return player;
}

static void free_rules(const replay_t *replay, rules_state_t *all)
{
    for (int32_t i = 0; all && i < count_checkpoints(replay) + replay->turn_count; i++) {
        bytes_free(&all[i].world_state);
    }
    free(all);
}

void replay_player_close(replay_player_t *player)
{
    if (player) {
        world_destroy(player->rules.turn.world);
        sim_map_free(&player->map);
        free_rules(player->replay, player->rules_checkpoints);
        replay_close(player->replay);
        free(player->checkpoints);
        free(player);
    }
}

const replay_t *replay_player_replay(const replay_player_t *player)
{
    return player->replay;
}

const chart_t *replay_player_chart(const replay_player_t *player)
{
    return &player->chart;
}

replay_status_t replay_player_status(const replay_player_t *player)
{
    return (replay_status_t){
        .position = position_of(&player->shown),
        .turn = player->shown.turns - 1,
        .speed = player->speed,
        .paused = player->paused,
        .ended = has_ended(player),
        .minds = player->wants_minds,
        .has_annotations = player->replay->annotations.all.size > 0,
        .shows_annotations = !player->hides_annotations,
    };
}

void replay_player_pause(replay_player_t *player, bool paused)
{
    if (!paused && has_ended(player)) {
        replay_player_seek(player, 0);
    }
    player->advanced = paused == player->paused ? player->advanced : NEVER;
    player->paused = paused;
}

void replay_player_set_speed(replay_player_t *player, int32_t speed)
{
    player->speed = clamp_i32(speed, REPLAY_SPEED_MIN, REPLAY_SPEED_MAX);
}

static void show_next(replay_player_t *player)
{
    player->shown = player->next;
    replay_next(player->replay, &player->next);
}

void replay_player_seek(replay_player_t *player, int32_t position)
{
    position = clamp_i32(position, 0, player->replay->positions - 1);
    player->next = player->checkpoints[position / CHECKPOINT_FRAMES];
    for (int32_t left = position % CHECKPOINT_FRAMES; left > 0; left--) {
        replay_next(player->replay, &player->next);
    }
    show_next(player);
    player->fraction = 0;
}

void replay_player_step(replay_player_t *player, int32_t frames)
{
    player->paused = true;
    replay_player_seek(player, position_of(&player->shown) +
                                   clamp_i32(frames, -REPLAY_FRAMES_MAX, REPLAY_FRAMES_MAX));
}

typedef struct {
    rules_state_t *by_time, *by_turn;
} rules_lists_t;

static rules_state_t rules_at(int32_t position, const resimulation_t *run)
{
    rules_state_t rules = {.position = position, .turn = run->match->turn, .feed = run->feed};
    span_t state = world_state(rules.turn.world);
    bytes_add(&rules.world_state, state.data, state.size);
    rules.turn.world = NULL;
    return rules;
}

static void keep_rules(void *context, int32_t position, const resimulation_t *run)
{
    rules_lists_t *lists = context;
    if (position % CHECKPOINT_FRAMES == 0) {
        *lists->by_time++ = rules_at(position, run);
    }
    if (run->match->turn.frame == 0) {
        *lists->by_turn++ = rules_at(position, run);
    }
}

bool replay_player_show_minds(replay_player_t *player, bool wanted, error_text_t *error)
{
    replay_t *replay = player->replay;
    if (wanted && !player->rules_checkpoints) {
        int32_t count = count_checkpoints(replay);
        rules_state_t *all = alloc_zeroed((size_t)count + (size_t)replay->turn_count, sizeof *all);
        if (!replay_verify_witnessed(replay, keep_rules, &(rules_lists_t){all, all + count},
                                     error)) {
            free_rules(replay, all);
            return replay->rules_id == rules_id_of(&replay->room.settings)
                       ? FAIL(error, "the ghosts' minds cannot be shown: %s", error->text)
                       : FAIL(error, "the ghosts' minds cannot be shown, because the match was "
                                     "played under another release's rules");
        }
        player->rules_checkpoints = all;
    }
    player->wants_minds = wanted;
    return true;
}

void replay_player_show_annotations(replay_player_t *player, bool wanted)
{
    player->hides_annotations = !wanted;
}

void replay_player_follow_hero(replay_player_t *player, int32_t hero)
{
    player->followed_hero = clamp_i32(hero, 0, HEROES_MAX - 1);
}

static void restore_rules(rules_state_t *rules, const rules_state_t *checkpoint)
{
    world_t *world = rules->turn.world;
    *rules = (rules_state_t){checkpoint->position, checkpoint->turn, checkpoint->feed, {0}};
    rules->turn.world = world;
    world_restore(world, bytes_span(&checkpoint->world_state));
}

/* Brings the rules to the position on show. */
static void run_rules(replay_player_t *player, const maze_t *maze)
{
    rules_state_t *rules = &player->rules;
    if (player->map.maze != maze) {
        sim_map_free(&player->map);
        player->map = sim_map_of_maze(maze);
        world_destroy(rules->turn.world);
        *rules = (rules_state_t){.position = -1, .turn.world = world_create(maze)};
    }
    int32_t position = position_of(&player->shown);
    const rules_state_t *by_time = &player->rules_checkpoints[position / CHECKPOINT_FRAMES];
    const rules_state_t *by_turn =
        &player->rules_checkpoints[count_checkpoints(player->replay) + player->shown.turns - 1];
    const rules_state_t *nearest = by_time->position > by_turn->position ? by_time : by_turn;
    if (rules->position > position || rules->position < nearest->position) {
        restore_rules(rules, nearest);
    }
    for (; rules->position < position; rules->position++) {
        events_t events;
        log_feed_step(&rules->feed, &player->map, &rules->turn, &events);
    }
}

static void play_on(replay_player_t *player, micros_t now, shown_events_t *shown)
{
    micros_t passed = player->paused || now < player->advanced ? 0 : now - player->advanced;
    player->advanced = now;
    int64_t quarters = min_i64(passed, GAP_MAX) << (player->speed - REPLAY_SPEED_MIN);
    player->fraction += (double)(quarters * FRAMES_PER_SECOND) / (double)SECONDS(4);
    while (player->fraction >= 1 && !has_ended(player)) {
        player->fraction -= 1;
        show_next(player);
        show_frame_events(shown, &player->shown.view, &player->shown.events);
    }
    player->fraction = has_ended(player) ? 0 : player->fraction;
}

static void show_annotations(const replay_player_t *player, scene_t *scene)
{
    const annotation_index_t *index = &player->replay->annotations;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        scene->annotates[seat] = !player->hides_annotations && annotation_index_has(index, seat);
        annotation_index_find(index, seat, scene->view.turn, scene->view.frame,
                              &scene->annotations[seat]);
    }
}

void replay_player_scene(replay_player_t *player, micros_t now, scene_t *scene)
{
    const replay_t *replay = player->replay;
    shown_events_t shown = {.dot_block_bits =
                                dot_block_bits(replay->mazes[player->shown.mazes - 1])};
    play_on(player, now, &shown);
    show_waiting_events(scene, &shown);

    scene->status = SESSION_JOINED;
    scene->in_room = true;
    scene->room = replay->room;
    scene->room.state = has_ended(player) ? ROOM_FINISHED : ROOM_PLAYING;
    scene->room.rated = false; /* the match is over, so the minds give nothing away */
    scene->has_result = has_ended(player);
    scene->result = replay->result;
    memcpy(scene->best_moments, player->highlights.best, sizeof scene->best_moments);
    if (scene->has_result) {
        scene->chart = player->chart;
    }

    const maze_t *maze = replay->mazes[player->shown.mazes - 1];
    if (!scene->maze || !maze_equal(scene->maze, maze)) {
        maze_destroy(scene->maze);
        scene->maze = maze_clone(maze);
        scene->maze_serial++;
    }
    bool same_turn = player->next.turns == player->shown.turns;
    scene->has_view = true;
    show_view(scene, &player->shown.view, player->next.view.actors,
              same_turn ? (float)player->fraction : 0);
    show_throng(scene, same_turn ? &player->next.throng : &player->shown.throng);
    show_annotations(player, scene);
    scene->has_minds = scene->has_nav_debug = false;
    if (player->wants_minds) {
        run_rules(player, maze);
        show_minds(scene, &player->map, &player->rules.turn, player->followed_hero);
    }
}
