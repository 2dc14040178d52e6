#include "server/core/room/room.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/names.h"
#include "protocol/replay/build.h"
#include "server/core/room/absence.h"
#include "server/core/room/broadcast.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static_assert(sizeof(room_t) < LAYOUT_ROOM_SIZE, "a room is counted at its size or more");

void room_init(room_t *room, const server_config_t *config, const maze_catalog_t *catalog,
               const char *name)
{
    room->config = config;
    room->catalog = catalog;
    text_copy(room->info.name, sizeof room->info.name, name);
    list_init(&room->members);
}

void room_free(room_t *room)
{
    room_quiz_close(&room->quiz, NULL);
    runner_close(room);
    maze_destroy(room->chosen);
    maze_destroy(room->preview);
    memory_account_close(room->maze_memory);
    memory_share_let_go(room->payer);
    bytes_free(&room->maze_message);
    bytes_free(&room->brought_text);
}

/* That is a tournament's room, or the nameless room in which a new tournament's terms are tested.
 */
static bool is_set_up_by_host(const room_t *room)
{
    return !room->info.name[0] || tournament_of_room_name(room->info.name);
}

bool room_plan_maze(const room_t *room, const char *name, span_t text, layout_t *layout,
                    error_text_t *error)
{
    if (text.size > 0 && room->config->refuses_mazes && !is_set_up_by_host(room)) {
        return FAIL(error, "this server takes no mazes from players; choose one of its own");
    }
    if (!layout->changes_seats) {
        layout->settings = room->info.settings;
    }
    layout->is_brought = text.size > 0;
    bytes_add(&layout->text, text.data, text.size);
    if (!layout->is_brought &&
        !maze_catalog_choose(room->catalog, name, text, &layout->source, error)) {
        return false;
    }
    layout->seed = (uint64_t)server_seed(room->config);
    return true;
}

bool room_complete_settings(const server_config_t *config, settings_t *settings,
                            error_text_t *error)
{
    settings->daily = 0;
    standard_apply(settings, &config->standard);
    return settings_complete(settings, error);
}

bool room_plan_set_up(const room_t *room, const settings_t *wanted, span_t maze_text,
                      layout_t *layout, error_text_t *error)
{
    settings_t settings = *wanted;
    if (!room_complete_settings(room->config, &settings, error)) {
        return false;
    }
    for (int32_t seat = settings.seats - settings.bots; seat < SEATS_MAX; seat++) {
        if (room->seats[seat].member) {
            return FAIL(error, "that would leave %s without a seat", room->info.seats[seat].name);
        }
    }
    /* Players keep the maze that one of them brought, unless they name another. */
    bool keeps_brought = room->maze_was_brought && !room_is_deserted(room) &&
                         (text_equal_any_case(settings.maze, room->info.settings.maze) ||
                          text_equal_any_case(settings.maze, OWN_MAZE));
    layout->settings = settings;
    layout->changes_seats = true;
    if (!keeps_brought) {
        return room_plan_maze(room, settings.maze, maze_text, layout, error);
    }
    layout->source = maze_share(room->chosen);
    layout->kept_text_size = room->brought_text.capacity;
    layout->is_brought = true;
    return true;
}

static void arrange_seats(room_t *room)
{
    const settings_t settings = room->info.settings;
    room->info.seat_count = settings.seats;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (!room->seats[seat].member) {
            room->seats[seat] = (seat_t){0};
            room->info.seats[seat] = (seat_info_t){.state = SEAT_EMPTY};
        }
    }
    for (int32_t seat = settings.seats - settings.bots; seat < settings.seats; seat++) {
        room_seat_bot(room, seat, false);
    }
}

bool room_apply_layout(room_t *room, layout_t *layout, error_text_t *error)
{
    if (!layout->preview) {
        *error = layout->error;
        return false;
    }
    runner_close(room);
    room->info.state = ROOM_WAITING;
    room->info.solo = (solo_t){0};
    room->info.settings = layout->settings;
    text_copy(room->info.settings.maze, sizeof room->info.settings.maze,
              layout->chosen ? layout->chosen->name : RANDOM_MAZE);
    maze_destroy(room->chosen);
    maze_destroy(room->preview);
    room->chosen = layout->chosen;
    room->preview = layout->preview;
    layout->chosen = layout->preview = NULL;
    memory_account_close(room->maze_memory);
    room->maze_memory = layout->memory;
    layout->memory = NULL;
    room->maze_was_brought = layout->is_brought;
    if (!layout->is_brought || layout->text.size > 0) {
        bytes_free(&room->brought_text);
        room->brought_text = layout->text;
        layout->text = (bytes_t){0};
    }
    room->maze_serial++;
    broadcast_keep_maze(room, &layout->message);
    if (layout->changes_seats) {
        arrange_seats(room);
    }
    return true;
}

bool room_set_up(room_t *room, const settings_t *wanted, span_t maze_text, error_text_t *error)
{
    layout_t layout = {0};
    bool is_set_up = room_plan_set_up(room, wanted, maze_text, &layout, error);
    if (is_set_up) {
        layout_charge(&layout, room->payer);
        layout_make(&layout);
        is_set_up = room_apply_layout(room, &layout, error);
    }
    layout_free(&layout);
    return is_set_up;
}

/* The preview is some other maze, so that nobody sees the day's before their attempt has begun. */
bool room_set_up_daily(room_t *room, int32_t day, error_text_t *error)
{
    settings_t *settings = &room->info.settings;
    settings->daily = day;
    settings_complete(settings, error);
    room->info.seat_count = settings->seats;
    layout_t layout = {.settings = *settings, .seed = (uint64_t)server_seed(room->config)};
    layout_charge(&layout, room->payer);
    layout_make(&layout);
    bool is_set_up = room_apply_layout(room, &layout, error);
    layout_free(&layout);
    return is_set_up;
}

int32_t room_count_seats(const room_t *room, seat_state_t state)
{
    int32_t count = 0;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        count += room->info.seats[seat].state == (int32_t)state;
    }
    return count;
}

bool room_is_deserted(const room_t *room)
{
    return !room_is_playing(room) && room_count_seats(room, SEAT_PRESENT) == 0;
}

bool room_has_name(const room_t *room, int32_t own_seat, const char *name)
{
    for (int32_t seat = 0; seat < room->info.seat_count && name[0]; seat++) {
        if (seat != own_seat && names_equal(name, room->info.seats[seat].name)) {
            return true;
        }
    }
    return false;
}

void room_name_seat(room_t *room, int32_t seat, const char *name)
{
    char *given = room->info.seats[seat].name;
    text_copy(given, NAME_SIZE, name);
    span_t rest = span_of_text(name);
    for (int32_t kept = 0; kept < NAME_CHARACTERS_MAX - 2 && rest.size > 0; kept++) {
        text_take_character(&rest);
    }
    for (int32_t number = 2; room_has_name(room, seat, given); number++) {
        snprintf(given, NAME_SIZE, "%.*s %d", (int)(strlen(name) - rest.size), name, number);
    }
}

void room_seat_bot(room_t *room, int32_t seat, bool stand_in)
{
    char name[NAME_SIZE];
    const char *level = BOT_LEVEL_NAMES[room->info.settings.bot_level];
    bool fits = strlen(level) + strlen(" bot") <= NAME_CHARACTERS_MAX;
    snprintf(name, sizeof name, "%s%s", level, fits ? " bot" : "");
    room->seats[seat] = (seat_t){.stand_in = stand_in};
    room->info.seats[seat] = (seat_info_t){.state = SEAT_BOT, .kind = PLAYER_BOT};
    room_name_seat(room, seat, name);
}

static bool everyone_is_ready(const room_t *room)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (room->info.seats[seat].state == SEAT_PRESENT && !room->info.seats[seat].wants_rematch) {
            return false;
        }
    }
    return room_count_seats(room, SEAT_PRESENT) > 0;
}

bool room_prepare_match(room_t *room, micros_t now)
{
    if (room_is_playing(room) || room->is_spent || !everyone_is_ready(room)) {
        return false;
    }
    room->waiting_since = room_shows_result(room) ? now : room->waiting_since;
    runner_close(room);
    room->info.state = ROOM_WAITING;
    room->info.solo = (solo_t){0};
    return room_count_seats(room, SEAT_EMPTY) == 0;
}

void room_show(room_t *room)
{
    broadcast_info(room);
    if (!room->runner) {
        broadcast_catch_up(room);
    }
}

opening_t room_plan_opening(const room_t *room)
{
    const settings_t *settings = &room->info.settings;
    int64_t seed = room->daily_seed;
    if (!settings->daily) {
        seed = settings->has_seed ? settings->seed : server_seed(room->config);
    }
    /* In a swarm or an arena, the preview is the chosen maze already prepared for play. Preparing a
     * large one again would be slow. */
    const maze_t *maze = mode_is_world(settings->mode) ? room->preview : room->chosen;
    return (opening_t){.settings = *settings,
                       .maze = room->chosen ? maze_share(maze) : NULL,
                       .seed = (uint64_t)seed,
                       .memory = memory_account_open(room->payer)};
}

void room_start_match(room_t *room, opening_t *opening, micros_t first_tick)
{
    assert(room->info.state == ROOM_WAITING && !room->runner);
    room_info_t *info = &room->info;
    info->state = ROOM_PLAYING;
    room->is_spent = info->tournament != 0;
    snprintf(info->match, sizeof info->match, "%016" PRIx64, (uint64_t)server_seed(room->config));
    for (int32_t seat = 0; seat < info->seat_count; seat++) {
        info->seats[seat].wants_rematch = false;
        room->seats[seat].away_left = AWAY_TIME_MAX;
        room->seats[seat].has_played = true;
    }
    SERVER_LOG(room->config, "room %s: match %s begins (%s, %s)", info->name, info->match,
               MODE_NAMES[info->settings.mode], info->settings.maze);
    broadcast_info(room);
    if (info->unrated_reason == UNRATED_RESULT_LIMIT) {
        error_text_t notice;
        error_set(&notice,
                  "this match will not be kept or rated: the address that set the room up has "
                  "reached its limit of %d results a minute",
                  room->config->limits.results_per_minute);
        broadcast_notice(room, notice.text);
    }
    runner_open(room, opening, first_tick);
    /* A generated board has served its purpose. The match's last maze takes its place. */
    if (!room->chosen && !mode_is_world(info->settings.mode) && !info->settings.daily) {
        maze_destroy(room->preview);
        room->preview = NULL;
        memory_account_close(room->maze_memory);
        room->maze_memory = NULL;
    }
}

void room_tick(room_t *room, micros_t due, micros_t now)
{
    runner_tick(room, due, now);
    absence_tick(room, now);
    /* If this tick's snapshot is still to come, a pong can wait for it and share its write. */
    bool may_write_later = runner_owes_tick(room);
    LIST_EACH (node, &room->members) {
        broadcast_catch_up_if_drained(room, ROOM_MEMBER(node));
        if (!may_write_later || now - ROOM_MEMBER(node)->peer->pinged >= TICK_MICROS) {
            peer_answer_ping(ROOM_MEMBER(node)->peer, now);
        }
    }
}

room_t *room_take_job(job_t *job, micros_t now)
{
    room_t *room = runner_take_job(job, now);
    if (room) {
        absence_settle(room, false, now);
    }
    return room;
}

static void pack_replay(void *source, bytes_t *out)
{
    replay_write_recipe(source, out);
}

static void release_replay(void *source)
{
    replay_source_t *replay = source;
    maze_destroy((maze_t *)replay->chosen);
    input_log_free(&replay->log);
    free(replay);
}

store_save_t room_take_save(room_t *room)
{
    assert(room->is_saving);
    match_runner_t *runner = room->runner;
    const maze_t *maze = mode_is_world(room->info.settings.mode) ? room->preview : room->chosen;
    replay_source_t *source = alloc_zeroed(1, sizeof *source);
    *source = (replay_source_t){
        .settings = runner->match->settings,
        .seed = runner->match->seed,
        .chosen = room->chosen ? maze_share(maze) : NULL,
        .result = runner->result,
        .stop_turn = runner->match->turn.number,
        .stop_frame = runner->match->turn.frame,
        .date = server_date(room->config),
        .log.lost = runner->log.lost,
    };
    bytes_add(&source->log.bytes, runner->log.bytes.data, runner->log.bytes.size);
    store_save_t save = {
        .result = runner->result,
        .settings = room->info.settings,
        .ended_at = source->date,
        .rated = room->info.rated,
        .is_private = room->info.settings.is_private,
        .is_standard = room->is_standard,
        .is_own_maze = room->maze_was_brought,
        .is_first_attempt = room->info.solo.is_first_attempt,
        .replay = {.source = source,
                   .pack = pack_replay,
                   .release = release_replay,
                   .payer = room->payer},
    };
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        save.players[seat] = room->info.seats[seat].kind;
        save.is_program[seat] = room->info.seats[seat].is_program;
    }
    return save;
}

static void take_ratings(room_t *room, const store_saved_t *saved)
{
    result_t *result = &room->runner->result;
    result->rated = true;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        seat_info_t *info = &room->info.seats[seat];
        room_member_t *member = room->seats[seat].member;
        result->standings[seat].rating = info->rating = saved->ratings_after[seat];
        result->standings[seat].rating_change = info->rating - saved->ratings_before[seat];
        info->provisional = saved->provisional[seat];
        info->ladder = ladder_of(info->is_program);
        if (member) {
            person_t *person = member->people;
            person->rating = info->rating;
            person->provisional = info->provisional;
            person->ladder = info->ladder;
        }
        if (member && saved->held[seat]) {
            peer_notify(member->peer,
                        "your opponent is new to the ladder, so your rating stays as it is");
        }
    }
}

void room_announce(room_t *room, const store_saved_t *saved, micros_t now)
{
    assert(room->is_saving);
    room_info_t *info = &room->info;
    result_t *result = &room->runner->result;
    result->kept = saved != NULL;
    if (saved && saved->rated) {
        take_ratings(room, saved);
    }
    for (int32_t seat = 0; seat < info->seat_count; seat++) {
        room->seats[seat].last = info->seats[seat];
        if (info->seats[seat].state == SEAT_AWAY || info->seats[seat].state == SEAT_LEFT) {
            info->seats[seat] = (seat_info_t){.state = SEAT_EMPTY};
        }
    }
    info->state = ROOM_FINISHED;
    info->pause = PAUSE_NONE;
    info->pause_left_ms = 0;
    room->is_saving = false;
    room->ended = now;
    room->kept_until = now + AWAY_TIME_MAX;
    room->last_result = *result;
    SERVER_LOG(room->config, "room %s: match %s ends, won by %s", info->name, info->match,
               result->winner == NO_SEAT ? "nobody" : result->standings[result->winner].name);
    broadcast_result(room);
}

void room_call_off(room_t *room, const char *why)
{
    assert(!room->is_saving);
    room_info_t *info = &room->info;
    room_quiz_close(&room->quiz, NULL);
    runner_close(room);
    room->restart_wait = (restart_wait_t){0};
    room->is_spent = false;
    info->state = ROOM_WAITING;
    info->pause = PAUSE_NONE;
    info->pause_left_ms = info->is_restored = 0;
    for (int32_t seat = 0; seat < info->seat_count; seat++) {
        room->seats[seat].has_played = false;
        info->seats[seat].wants_rematch = false;
        if (info->seats[seat].state == SEAT_AWAY || info->seats[seat].state == SEAT_LEFT) {
            info->seats[seat] = (seat_info_t){.state = SEAT_EMPTY};
        }
    }
    LIST_EACH (node, &room->members) {
        room_member_t *member = ROOM_MEMBER(node);
        member->tracking = false;
        if (member->seat_count > 0 && !info->tournament) {
            peer_refuse(member->peer, REFUSED_LIMIT, why);
        } else {
            peer_notify(member->peer, why);
        }
    }
    room_show(room);
}
