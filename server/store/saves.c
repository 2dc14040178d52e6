/* Saving a match also updates every total that a page shows, so that no query has to add up. */
#include "protocol/names.h"
#include "server/store/daily.h"
#include "server/store/players.h"
#include "server/store/requests.h"
#include "server/store/schema.h"
#include "server/store/tournaments.h"

typedef struct {
    database_t *database;
    const store_save_t *save;
    int64_t ended_at;
    int64_t match;
    char names[SEATS_MAX][NAME_SIZE];
    player_record_t records[SEATS_MAX];
    int64_t players[SEATS_MAX];
    store_saved_t saved;
} saving_t;

static bool check_save(saving_t *saving, error_text_t *error)
{
    const result_t *result = &saving->save->result;
    if (!result->match[0] || result->seats < 1 || result->seats > SEATS_MAX || result->mode < 0 ||
        result->mode >= MODE_COUNT || result->winner < NO_SEAT || result->winner >= result->seats) {
        return FAIL(error, "the result lacks an id, or has an impossible mode, seat or winner");
    }
    for (int32_t seat = 0; seat < result->seats; seat++) {
        if (!name_normalise(result->standings[seat].name, saving->names[seat], error)) {
            return false;
        }
    }
    return true;
}

static void find_player(saving_t *saving, int32_t seat)
{
    player_kind_t kind = saving->save->players[seat];
    int64_t id = player_find(saving->database, saving->names[seat], kind);
    if (!id) {
        kind = kind == PLAYER_BOT ? PLAYER_BOT : PLAYER_GUEST; /* only a secret claims a name */
        id = player_find_or_add(saving->database, saving->names[seat], kind);
    }
    saving->records[seat] = player_read(saving->database, id);
    saving->players[seat] = id;
}

static void rate(saving_t *saving)
{
    store_saved_t *saved = &saving->saved;
    const rating_t before[2] = {saving->records[0].rating, saving->records[1].rating};
    rating_t after[2] = {before[0], before[1]};
    const result_t *result = &saving->save->result;
    rating_count_match(after, (rated_match_t){outcome_of(result, 0), result->ending,
                                              saving->ended_at, SCORING_STANDARD_ONLY});
    for (int32_t seat = 0; seat < 2; seat++) {
        record_set_rating(&saving->records[seat], after[seat], true,
                          saving->save->is_program[seat]);
        saved->ratings_before[seat] = rating_rounded(&before[seat]);
        saved->ratings_after[seat] = rating_rounded(&after[seat]);
        saved->provisional[seat] = glicko_is_provisional(rating_at(&after[seat], saving->ended_at));
        saved->held[seat] = rating_is_held(&before[seat], &before[1 - seat]);
    }
}

/* The columns for single options are never read, and a new option does not get one. The lists
 * need only `custom`, and the replay has all of the settings. */
static void add_match(saving_t *saving)
{
    const result_t *result = &saving->save->result;
    const settings_t *settings = &saving->save->settings;
    database_run(
        saving->database,
        "INSERT INTO matches (code, ended_at, mode, maze, rated, private, custom, ending, winner, "
        "first_seat, last_level, rules, ghosts, rounds, turn_seconds, start_level, "
        "no_overflow_bug, no_tunnels, bot_level, chosen_seed, scoring, maze_source) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, -1), ?, ?)",
        WITH(SQL_TEXT(result->match), SQL_INT(saving->ended_at), SQL_INT(result->mode),
             SQL_TEXT(saving->save->is_own_maze ? OWN_MAZE : settings->maze),
             SQL_INT(saving->saved.rated), SQL_INT(saving->save->is_private),
             SQL_INT(!saving->save->is_standard), SQL_INT(result->ending), SQL_INT(result->winner),
             SQL_INT(result->first), SQL_INT(result->level), SQL_INT(settings->rules),
             SQL_INT(settings->ghosts), SQL_INT(settings->rounds), SQL_INT(settings->turn_seconds),
             SQL_INT(settings->level), SQL_INT(settings->no_overflow_bug),
             SQL_INT(settings->no_tunnels), SQL_INT(settings->bot_level),
             SQL_INT(settings->has_seed ? settings->seed : -1), SQL_INT(SCORING_STANDARD_ONLY),
             SQL_INT(saving->save->is_own_maze ? MAZE_OF_PLAYER : MAZE_OF_SERVER)));
    saving->match = sqlite3_last_insert_rowid(saving->database->connection);
}

static void add_to_totals(saving_t *saving, int32_t seat, const played_seat_t *played)
{
    const result_t *result = &saving->save->result;
    player_record_t *record = &saving->records[seat];
    record_count_outcome(record, outcome_of(result, seat), 1);
    record_count_seat(record, played);
    record_note_played_as(record, saving->save->is_program[seat]);
    player_write(saving->database, saving->players[seat], record);
    player_offer_high_score(saving->database, saving->players[seat], played);
    players_count_rivalries(saving->database, result, saving->players, seat, 1);
}

static void add_seat(saving_t *saving, int32_t seat)
{
    const store_save_t *save = saving->save;
    const standing_t *standing = &save->result.standings[seat];
    played_seat_t played = {
        .id = saving->match * SEAT_IDS_PER_MATCH + seat,
        .mode = save->result.mode,
        .maze = save->settings.maze,
        .score = standing->score,
        .scoring = SCORING_STANDARD_ONLY,
        .was_assisted = seat_was_assisted(&save->result, seat),
        .game = save->is_standard ? GAME_STANDARD : GAME_CUSTOM,
        .is_private = save->is_private,
        .is_own_maze = save->is_own_maze,
    };
    player_kind_t kind = saving->records[seat].kind;
    bool counts = kind != PLAYER_BOT && !players_repeat(saving->players, seat);
    seat_listing_t listing = counts ? seat_listing(kind, save->is_private) : LISTED_FOR_NOBODY;
    database_run(saving->database,
                 "INSERT INTO seats (id, player, listing, score, deaths, forfeited, outcome, "
                 "rating_before, rating_after, assisted) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 WITH(SQL_INT(played.id), SQL_INT(saving->players[seat]), SQL_INT(listing),
                      SQL_INT(standing->score), SQL_INT(standing->deaths),
                      SQL_INT(standing->forfeited), SQL_INT(outcome_of(&save->result, seat)),
                      SQL_INT(saving->saved.ratings_before[seat]),
                      SQL_INT(saving->saved.ratings_after[seat]), SQL_INT(played.was_assisted)));
    if (counts) {
        add_to_totals(saving, seat, &played);
    }
    if (save->settings.daily) {
        daily_save_attempt(saving->database, saving->players[seat], played.id, save);
    }
}

/* Gives the first reply again, if the match has been saved before. */
static bool recall(saving_t *saving)
{
    sqlite3_stmt *row =
        database_run(saving->database,
                     "SELECT rated, rating_before, rating_after FROM matches JOIN seats "
                     "ON seats.id BETWEEN matches.id * ?2 AND matches.id * ?2 + ?2 - 1 "
                     "WHERE code = ?1 ORDER BY seats.id",
                     WITH(SQL_TEXT(saving->save->result.match), SQL_INT(SEAT_IDS_PER_MATCH)));
    int32_t seat = 0;
    for (; row && seat < SEATS_MAX; row = database_next(saving->database, row), seat++) {
        saving->saved.rated = sqlite3_column_int(row, 0);
        saving->saved.ratings_before[seat] = sqlite3_column_int(row, 1);
        saving->saved.ratings_after[seat] = sqlite3_column_int(row, 2);
    }
    return seat > 0;
}

static void add_rows(saving_t *saving, span_t replay)
{
    int32_t seats = saving->save->result.seats;
    for (int32_t seat = 0; seat < seats; seat++) {
        find_player(saving, seat);
    }
    saving->saved.rated =
        !players_repeat(saving->players, 1) && records_can_be_rated(saving->records, saving->save);
    if (saving->saved.rated) {
        rate(saving);
    }
    add_match(saving);
    for (int32_t seat = 0; seat < seats; seat++) {
        add_seat(saving, seat);
    }
    /* A result that is saved late must not undo what the tournament has ruled meanwhile. */
    if (saving->save->tournament &&
        !database_number(
            saving->database, "SELECT 1 FROM rulings WHERE tournament = ? AND fixture = ?",
            WITH(SQL_INT(saving->save->tournament), SQL_INT(saving->save->ruling.fixture)))) {
        tournaments_add_ruling(saving->database, saving->save->tournament, &saving->save->ruling);
    }
    if (replay.size > 0 && replay.size <= STORE_REPLAY_MAX) {
        replays_add(saving->database, saving->match, replay, saving->save->tournament != 0);
    }
}

static int commit_saves(database_t *database, const save_task_t *tasks, size_t count, int64_t now)
{
    database_begin_writing(database);
    for (size_t i = 0; i < count; i++) {
        const store_save_t *save = tasks[i].save;
        store_reply_t *reply = tasks[i].reply;
        saving_t saving = {database, save, .ended_at = save->ended_at ? save->ended_at : now};
        reply->error.text[0] = 0;
        reply->status = check_save(&saving, &reply->error) ? STORE_DONE : STORE_REFUSED;
        if (reply->status == STORE_DONE && !recall(&saving)) {
            add_rows(&saving, tasks[i].replay);
        }
        reply->as.saved = saving.saved;
    }
    error_text_t error;
    int fault = database_end(database, &error);
    for (size_t i = 0; fault && i < count; i++) {
        tasks[i].reply->status = STORE_FAILED;
        tasks[i].reply->error = error;
        tasks[i].reply->as.saved = (store_saved_t){0};
    }
    return fault;
}

void request_saves(database_t *database, const save_task_t *tasks, size_t count, int64_t now)
{
    int fault = commit_saves(database, tasks, count, now);
    /* On a disk that is nearly full, some may fit. A lock would make each wait in turn. */
    for (size_t i = 0; fault && fault != SQLITE_BUSY && count > 1 && i < count; i++) {
        commit_saves(database, &tasks[i], 1, now);
    }
}
