/* Saving a match also updates every total that a page shows, so that no query has to add up. */
#include "protocol/names.h"
#include "server/store/players.h"
#include "server/store/requests.h"
#include "server/store/schema.h"
#include "server/store/tournaments.h"

#include <math.h>

/* Puts every custom score after every standard one. */
#define CUSTOM_PLACE ((int64_t)1 << 32)

typedef struct {
    database_t *database;
    const store_save_t *save;
    int64_t ended_at;
    bool custom;
    int64_t match;
    char names[SEATS_MAX][NAME_SIZE];
    player_kind_t kinds[SEATS_MAX];
    int64_t players[SEATS_MAX];
    store_saved_t saved;
} entry_t;

static bool check_save(entry_t *entry, problem_t *problem)
{
    const result_t *result = &entry->save->result;
    if (!result->match[0] || result->seats < 1 || result->seats > SEATS_MAX || result->mode < 0 ||
        result->mode >= MODES || result->winner < NO_SEAT || result->winner >= result->seats) {
        return FAIL(problem, "the result lacks an id, or has an impossible mode, seat or winner");
    }
    for (int32_t seat = 0; seat < result->seats; seat++) {
        if (!name_normalise(result->standings[seat].name, entry->names[seat], problem)) {
            return false;
        }
    }
    return true;
}

static bool is_custom(const store_save_t *save)
{
    const settings_t *used = &save->settings;
    settings_t standard = {.mode = save->result.mode};
    problem_t problem;
    settings_complete(&standard, &problem);
    return save->uploaded_maze || used->has_seed || used->no_overflow_bug || used->no_tunnels ||
           used->rules != standard.rules || used->ghosts != standard.ghosts ||
           used->rounds != standard.rounds || used->turn_seconds != standard.turn_seconds ||
           used->level != standard.level || used->side || used->throng;
}

static bool finished_ahead(const store_save_t *save, int32_t seat, int32_t other)
{
    const result_t *result = &save->result;
    if (result->winner == seat || result->winner == other || result->seats == 2) {
        return result->winner == seat;
    }
    const standing_t *ours = &result->standings[seat];
    const standing_t *theirs = &result->standings[other];
    if (ours->forfeited || theirs->forfeited) {
        return !ours->forfeited;
    }
    return ours->score != theirs->score ? ours->score > theirs->score
                                        : ours->deaths < theirs->deaths;
}

static bool all_forfeited(const result_t *result)
{
    return result->ending == ENDED_BY_FORFEIT && result->winner == NO_SEAT;
}

static outcome_t outcome_against(const store_save_t *save, int32_t seat, int32_t other)
{
    if (all_forfeited(&save->result)) {
        return OUTCOME_LOSS;
    }
    return finished_ahead(save, seat, other)   ? OUTCOME_WIN
           : finished_ahead(save, other, seat) ? OUTCOME_LOSS
                                               : OUTCOME_DRAW;
}

/* Only those who share the lead draw. */
static outcome_t outcome_of(const store_save_t *save, int32_t seat)
{
    if (save->result.ending == ENDED_TOGETHER) {
        return OUTCOME_PLAYED;
    }
    for (int32_t other = 0; other < save->result.seats; other++) {
        if (other != seat && outcome_against(save, seat, other) == OUTCOME_LOSS) {
            return OUTCOME_LOSS;
        }
    }
    return save->result.winner == seat ? OUTCOME_WIN : OUTCOME_DRAW;
}

/* Guests or bots with one name are one player, whose match counts once. */
static bool repeats_a_player(const entry_t *entry, int32_t seat)
{
    for (int32_t earlier = 0; earlier < seat; earlier++) {
        if (entry->players[earlier] == entry->players[seat]) {
            return true;
        }
    }
    return false;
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

static bool can_rate(const entry_t *entry)
{
    const result_t *result = &entry->save->result;
    return entry->save->rated && result->seats == 2 && result->ending != ENDED_TOGETHER &&
           !all_forfeited(result) && entry->kinds[0] == PLAYER_CLAIMED &&
           entry->kinds[1] == PLAYER_CLAIMED && !repeats_a_player(entry, 1);
}

static void rate(entry_t *entry)
{
    static const double scores[OUTCOMES] = {[OUTCOME_WIN] = 1, [OUTCOME_DRAW] = 0.5};
    glicko_t before[2];
    for (int32_t seat = 0; seat < 2; seat++) {
        before[seat] = player_rating(entry->database, entry->players[seat], entry->ended_at);
    }
    for (int32_t seat = 0; seat < 2; seat++) {
        glicko_game_t game = {before[1 - seat], scores[outcome_of(entry->save, seat)]};
        glicko_t after = glicko_after_games(before[seat], &game, 1);
        database_run(entry->database,
                     "UPDATE players SET rating = ?, deviation = ?, volatility = ?, "
                     "rated_at = ?, rated_matches = rated_matches + 1 WHERE id = ?",
                     WITH(SQL_REAL(after.rating), SQL_REAL(after.deviation),
                          SQL_REAL(after.volatility), SQL_INT(entry->ended_at),
                          SQL_INT(entry->players[seat])));
        entry->saved.ratings_before[seat] = (int32_t)lround(before[seat].rating);
        entry->saved.ratings_after[seat] = (int32_t)lround(after.rating);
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
        "no_overflow_bug, no_tunnels, bot_level, chosen_seed) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, -1))",
        WITH(SQL_TEXT(result->match), SQL_INT(entry->ended_at), SQL_INT(result->mode),
             SQL_TEXT(settings->maze), SQL_INT(entry->saved.rated),
             SQL_INT(entry->save->is_private), SQL_INT(entry->custom), SQL_INT(result->ending),
             SQL_INT(result->winner), SQL_INT(result->first), SQL_INT(result->level),
             SQL_INT(settings->rules), SQL_INT(settings->ghosts), SQL_INT(settings->rounds),
             SQL_INT(settings->turn_seconds), SQL_INT(settings->level),
             SQL_INT(settings->no_overflow_bug), SQL_INT(settings->no_tunnels),
             SQL_INT(settings->bot_level), SQL_INT(settings->has_seed ? settings->seed : -1)));
    entry->match = sqlite3_last_insert_rowid(entry->database->connection);
}

static void add_rivalries(const entry_t *entry, int32_t seat)
{
    for (int32_t other = 0; other < entry->save->result.seats; other++) {
        if (other == seat || repeats_a_player(entry, other)) {
            continue;
        }
        outcome_t outcome = outcome_against(entry->save, seat, other);
        database_run(entry->database,
                     "INSERT INTO rivals (player, opponent, place, wins, draws, losses) "
                     "VALUES (?1, ?2, -1, ?3, ?4, ?5) ON CONFLICT (player, opponent) DO UPDATE SET "
                     "place = place - 1, wins = wins + ?3, draws = draws + ?4, "
                     "losses = losses + ?5",
                     WITH(SQL_INT(entry->players[seat]), SQL_INT(entry->players[other]),
                          SQL_INT(outcome == OUTCOME_WIN), SQL_INT(outcome == OUTCOME_DRAW),
                          SQL_INT(outcome == OUTCOME_LOSS)));
    }
}

static void add_to_totals(const entry_t *entry, int32_t seat, int64_t seat_id, outcome_t outcome)
{
    const store_save_t *save = entry->save;
    int32_t score = save->result.standings[seat].score;
    database_run(entry->database,
                 "UPDATE players SET matches = matches + 1, wins = wins + ?, draws = draws + ?, "
                 "losses = losses + ?, best_score = max(best_score, ?), last_seat = ? WHERE id = ?",
                 WITH(SQL_INT(outcome == OUTCOME_WIN), SQL_INT(outcome == OUTCOME_DRAW),
                      SQL_INT(outcome == OUTCOME_LOSS), SQL_INT(score), SQL_INT(seat_id),
                      SQL_INT(entry->players[seat])));
    if (!save->is_private) {
        database_run(entry->database,
                     "INSERT INTO bests (player, mode, maze, custom, place, seat) "
                     "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (player, mode, maze, custom) "
                     "DO UPDATE SET place = ?5, seat = ?6 WHERE ?5 < place",
                     WITH(SQL_INT(entry->players[seat]), SQL_INT(save->result.mode),
                          SQL_TEXT(save->settings.maze), SQL_INT(entry->custom),
                          SQL_INT(entry->custom * CUSTOM_PLACE - score), SQL_INT(seat_id)));
    }
    if (outcome != OUTCOME_PLAYED) {
        add_rivalries(entry, seat);
    }
}

static void add_seat(const entry_t *entry, int32_t seat)
{
    const standing_t *standing = &entry->save->result.standings[seat];
    int64_t seat_id = entry->match * SEAT_IDS_PER_MATCH + seat;
    outcome_t outcome = outcome_of(entry->save, seat);
    bool counts = entry->kinds[seat] != PLAYER_BOT && !repeats_a_player(entry, seat);
    /* Whoever claims a guest's name later must not learn of the guest's private matches. */
    listing_t listing = !counts                                ? LISTED_FOR_NOBODY
                        : !entry->save->is_private             ? LISTED_FOR_ALL
                        : entry->kinds[seat] == PLAYER_CLAIMED ? LISTED_FOR_OWNER
                                                               : LISTED_FOR_NOBODY;
    database_run(entry->database,
                 "INSERT INTO seats (id, player, listing, score, deaths, forfeited, outcome, "
                 "rating_before, rating_after) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 WITH(SQL_INT(seat_id), SQL_INT(entry->players[seat]), SQL_INT(listing),
                      SQL_INT(standing->score), SQL_INT(standing->deaths),
                      SQL_INT(standing->forfeited), SQL_INT(outcome),
                      SQL_INT(entry->saved.ratings_before[seat]),
                      SQL_INT(entry->saved.ratings_after[seat])));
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
    entry->custom = is_custom(entry->save);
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
        replays_add(entry->database, entry->match, replay);
    }
}

static int commit_saves(database_t *database, const save_task_t *tasks, size_t count, int64_t now)
{
    database_begin_writing(database);
    for (size_t i = 0; i < count; i++) {
        const store_save_t *save = tasks[i].save;
        store_reply_t *reply = tasks[i].reply;
        entry_t entry = {database, save, .ended_at = save->ended_at ? save->ended_at : now};
        reply->problem.text[0] = 0;
        reply->status = check_save(&entry, &reply->problem) ? STORE_DONE : STORE_REFUSED;
        if (reply->status == STORE_DONE && !recall(&entry)) {
            add_entry(&entry, tasks[i].replay);
        }
        reply->as.saved = entry.saved;
    }
    problem_t problem;
    int fault = database_end(database, &problem);
    for (size_t i = 0; fault && i < count; i++) {
        tasks[i].reply->status = STORE_FAILED;
        tasks[i].reply->problem = problem;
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
