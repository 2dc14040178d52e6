/* Saving a match also updates every total that a page shows, so that no query has to add up. */
#include "protocol/names.h"
#include "server/store/outcomes.h"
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
    player_kind_t kinds[SEATS_MAX];
    int64_t players[SEATS_MAX];
    store_saved_t saved;
} entry_t;

static bool check_save(entry_t *entry, error_text_t *error)
{
    const result_t *result = &entry->save->result;
    if (!result->match[0] || result->seats < 1 || result->seats > SEATS_MAX || result->mode < 0 ||
        result->mode >= MODE_COUNT || result->winner < NO_SEAT || result->winner >= result->seats) {
        return FAIL(error, "the result lacks an id, or has an impossible mode, seat or winner");
    }
    for (int32_t seat = 0; seat < result->seats; seat++) {
        if (!name_normalise(result->standings[seat].name, entry->names[seat], error)) {
            return false;
        }
    }
    return true;
}

static void find_player(entry_t *entry, int32_t seat)
{
    player_kind_t kind = entry->save->players[seat];
    int64_t id = player_find(entry->database, entry->names[seat], kind);
    if (!id) {
        kind = kind == PLAYER_BOT ? PLAYER_BOT : PLAYER_GUEST; /* only a secret claims a name */
        id = player_find_or_add(entry->database, entry->names[seat], kind);
    }
    entry->kinds[seat] = kind;
    entry->players[seat] = id;
}

/* Another of the name's connections may have put it on a ladder since this match began. */
static bool can_be_rated(const entry_t *entry, int32_t seat)
{
    ladder_t ladder = player_ladder(entry->database, entry->players[seat]);
    return entry->kinds[seat] == PLAYER_CLAIMED &&
           (ladder == LADDER_ANY || ladder == ladder_of(entry->save->is_program[seat]));
}

static bool can_rate(const entry_t *entry)
{
    const store_save_t *save = entry->save;
    const result_t *result = &save->result;
    return save->rated && result->seats == 2 && result->ending != ENDED_TOGETHER &&
           !outcomes_all_forfeited(result) && !players_repeat(entry->players, 1) &&
           save->is_program[0] == save->is_program[1] && can_be_rated(entry, 0) &&
           can_be_rated(entry, 1);
}

static void rate(entry_t *entry)
{
    database_t *database = entry->database;
    store_saved_t *saved = &entry->saved;
    const rating_t before[2] = {player_rating(database, entry->players[0]),
                                player_rating(database, entry->players[1])};
    rating_t after[2] = {before[0], before[1]};
    const result_t *result = &entry->save->result;
    rating_count_match(after, (rated_match_t){outcome_of(result, 0), result->ending,
                                              entry->ended_at, SCORING_STANDARD_ONLY});
    for (int32_t seat = 0; seat < 2; seat++) {
        player_set_rating(database, entry->players[seat], &after[seat]);
        database_run(database, "UPDATE players SET is_program = ?, has_ladder = 1 WHERE id = ?",
                     WITH(SQL_INT(entry->save->is_program[seat]), SQL_INT(entry->players[seat])));
        saved->ratings_before[seat] = rating_rounded(&before[seat]);
        saved->ratings_after[seat] = rating_rounded(&after[seat]);
        saved->provisional[seat] = glicko_is_provisional(rating_at(&after[seat], entry->ended_at));
        saved->held[seat] = rating_is_held(&before[seat], &before[1 - seat]);
    }
}

static void add_match(entry_t *entry)
{
    const result_t *result = &entry->save->result;
    const settings_t *settings = &entry->save->settings;
    database_run(
        entry->database,
        "INSERT INTO matches (code, ended_at, mode, maze, rated, private, custom, ending, winner, "
        "first_seat, last_level, rules, ghosts, rounds, turn_seconds, start_level, "
        "no_overflow_bug, no_tunnels, bot_level, chosen_seed, scoring, maze_source) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, -1), ?, ?)",
        WITH(SQL_TEXT(result->match), SQL_INT(entry->ended_at), SQL_INT(result->mode),
             SQL_TEXT(entry->save->is_own_maze ? OWN_MAZE : settings->maze),
             SQL_INT(entry->saved.rated), SQL_INT(entry->save->is_private),
             SQL_INT(!entry->save->is_standard), SQL_INT(result->ending), SQL_INT(result->winner),
             SQL_INT(result->first), SQL_INT(result->level), SQL_INT(settings->rules),
             SQL_INT(settings->ghosts), SQL_INT(settings->rounds), SQL_INT(settings->turn_seconds),
             SQL_INT(settings->level), SQL_INT(settings->no_overflow_bug),
             SQL_INT(settings->no_tunnels), SQL_INT(settings->bot_level),
             SQL_INT(settings->has_seed ? settings->seed : -1), SQL_INT(SCORING_STANDARD_ONLY),
             SQL_INT(entry->save->is_own_maze ? MAZE_OF_PLAYER : MAZE_OF_SERVER)));
    entry->match = sqlite3_last_insert_rowid(entry->database->connection);
}

/* A name without a rating is listed as whatever it last played as. */
static void add_to_totals(const entry_t *entry, int32_t seat, int64_t seat_id, outcome_t outcome)
{
    const store_save_t *save = entry->save;
    int32_t score = save->result.standings[seat].score;
    bool is_own_score = !outcomes_seat_was_assisted(&save->result, seat);
    database_run(entry->database,
                 "UPDATE players SET matches = matches + 1, wins = wins + ?, draws = draws + ?, "
                 "losses = losses + ?, best_score = max(best_score, ?), last_seat = ?, "
                 "is_program = iif(rated_matches > 0, is_program, ?) WHERE id = ?",
                 WITH(SQL_INT(outcome == OUTCOME_WIN), SQL_INT(outcome == OUTCOME_DRAW),
                      SQL_INT(outcome == OUTCOME_LOSS),
                      SQL_INT(save->is_standard && is_own_score ? score : 0), SQL_INT(seat_id),
                      SQL_INT(save->is_program[seat]), SQL_INT(entry->players[seat])));
    if (is_own_score && !save->is_private && !save->is_own_maze) {
        database_run(entry->database,
                     "INSERT INTO bests (player, mode, maze, custom, place, seat) "
                     "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (player, mode, maze, custom) "
                     "DO UPDATE SET place = ?5, seat = ?6 WHERE ?5 < place",
                     WITH(SQL_INT(entry->players[seat]), SQL_INT(save->result.mode),
                          SQL_TEXT(save->settings.maze), SQL_INT(!save->is_standard),
                          SQL_INT((save->is_standard ? 0 : CUSTOM_PLACE) - score),
                          SQL_INT(seat_id)));
    }
    players_count_rivalries(entry->database, &save->result, entry->players, seat, 1);
}

static void add_seat(const entry_t *entry, int32_t seat)
{
    const standing_t *standing = &entry->save->result.standings[seat];
    int64_t seat_id = entry->match * SEAT_IDS_PER_MATCH + seat;
    outcome_t outcome = outcome_of(&entry->save->result, seat);
    bool counts = entry->kinds[seat] != PLAYER_BOT && !players_repeat(entry->players, seat);
    /* Anyone can use a guest's name, so nobody is shown a guest's private matches. */
    listing_t listing = !counts                                ? LISTED_FOR_NOBODY
                        : !entry->save->is_private             ? LISTED_FOR_ALL
                        : entry->kinds[seat] == PLAYER_CLAIMED ? LISTED_FOR_OWNER
                                                               : LISTED_FOR_NOBODY;
    database_run(entry->database,
                 "INSERT INTO seats (id, player, listing, score, deaths, forfeited, outcome, "
                 "rating_before, rating_after, assisted) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 WITH(SQL_INT(seat_id), SQL_INT(entry->players[seat]), SQL_INT(listing),
                      SQL_INT(standing->score), SQL_INT(standing->deaths),
                      SQL_INT(standing->forfeited), SQL_INT(outcome),
                      SQL_INT(entry->saved.ratings_before[seat]),
                      SQL_INT(entry->saved.ratings_after[seat]),
                      SQL_INT(outcomes_seat_was_assisted(&entry->save->result, seat))));
    if (counts) {
        add_to_totals(entry, seat, seat_id, outcome);
    }
}

/* Gives the first reply again, if the match has been saved before. */
static bool recall(entry_t *entry)
{
    sqlite3_stmt *row =
        database_run(entry->database,
                     "SELECT rated, rating_before, rating_after FROM matches JOIN seats "
                     "ON seats.id BETWEEN matches.id * ?2 AND matches.id * ?2 + ?2 - 1 "
                     "WHERE code = ?1 ORDER BY seats.id",
                     WITH(SQL_TEXT(entry->save->result.match), SQL_INT(SEAT_IDS_PER_MATCH)));
    int32_t seat = 0;
    for (; row && seat < SEATS_MAX; row = database_next(entry->database, row), seat++) {
        entry->saved.rated = sqlite3_column_int(row, 0);
        entry->saved.ratings_before[seat] = sqlite3_column_int(row, 1);
        entry->saved.ratings_after[seat] = sqlite3_column_int(row, 2);
    }
    return seat > 0;
}

static void add_entry(entry_t *entry, span_t replay)
{
    int32_t seats = entry->save->result.seats;
    for (int32_t seat = 0; seat < seats; seat++) {
        find_player(entry, seat);
    }
    entry->saved.rated = can_rate(entry);
    if (entry->saved.rated) {
        rate(entry);
    }
    add_match(entry);
    for (int32_t seat = 0; seat < seats; seat++) {
        add_seat(entry, seat);
    }
    if (entry->save->tournament) {
        tournaments_add_ruling(entry->database, entry->save->tournament, &entry->save->ruling);
    }
    if (replay.size > 0 && replay.size <= STORE_REPLAY_MAX) {
        replays_add(entry->database, entry->match, replay, entry->save->tournament != 0);
    }
}

static int commit_saves(database_t *database, const save_task_t *tasks, size_t count, int64_t now)
{
    database_begin_writing(database);
    for (size_t i = 0; i < count; i++) {
        const store_save_t *save = tasks[i].save;
        store_reply_t *reply = tasks[i].reply;
        entry_t entry = {database, save, .ended_at = save->ended_at ? save->ended_at : now};
        reply->error.text[0] = 0;
        reply->status = check_save(&entry, &reply->error) ? STORE_DONE : STORE_REFUSED;
        if (reply->status == STORE_DONE && !recall(&entry)) {
            add_entry(&entry, tasks[i].replay);
        }
        reply->as.saved = entry.saved;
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
