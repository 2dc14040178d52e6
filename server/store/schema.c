/* Every list is a walk along one index from a cursor, so that no page costs more as the file grows.
 * A `place` sorts the best first, and the column after it in its index breaks ties. Kinds, modes,
 * endings and outcomes have their numbers from the protocol. */
#include "server/store/schema.h"

/* `place` is the order of the leaderboard. People have the places up to 0, and programs those
 * above. On each ladder the settled ratings come first, then the provisional ones, and then the
 * players with no rating, by wins and best score. */
#define PLAYERS_TABLE                                                                              \
    "CREATE TABLE players ("                                                                       \
    "id INTEGER PRIMARY KEY, key TEXT NOT NULL, kind INTEGER NOT NULL, name TEXT NOT NULL, "       \
    "former_key TEXT, salt BLOB, "                                                                 \
    "rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL, "                    \
    "rated_at INTEGER NOT NULL DEFAULT 0, rated_matches INTEGER NOT NULL DEFAULT 0, "              \
    "unbeaten INTEGER NOT NULL DEFAULT 0, settled_until INTEGER NOT NULL DEFAULT 0, "              \
    "is_program INTEGER NOT NULL DEFAULT 0, has_ladder INTEGER NOT NULL DEFAULT 0, "               \
    "matches INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0, "                        \
    "draws INTEGER NOT NULL DEFAULT 0, losses INTEGER NOT NULL DEFAULT 0, "                        \
    "best_score INTEGER NOT NULL DEFAULT 0, last_seat INTEGER NOT NULL DEFAULT 0, "                \
    "place INTEGER AS ((is_program << 62) - CASE WHEN rated_matches > 0 "                          \
    "THEN ((1 + (settled_until > 0)) << 59) + CAST(rating * 1000 AS INTEGER) "                     \
    "ELSE (wins << 31) + best_score END) STORED, "                                                 \
    "UNIQUE (key, kind));"                                                                         \
    "CREATE INDEX leaderboard ON players (place, last_seat) WHERE matches > 0 AND kind <> 2;"      \
    "CREATE INDEX settled ON players (settled_until) WHERE settled_until > 0;"                     \
    "CREATE INDEX renamed ON players (former_key) WHERE former_key NOT NULL;"

/* A name may have several keys. A code is for a name that is reserved, or that its owner offers to
 * another device. */
#define NAME_TABLES                                                                                \
    "CREATE TABLE public_keys ("                                                                   \
    "id INTEGER PRIMARY KEY, player INTEGER NOT NULL, public_key BLOB NOT NULL);"                  \
    "CREATE INDEX keys_of_player ON public_keys (player);"                                         \
    "CREATE TABLE codes ("                                                                         \
    "key TEXT NOT NULL, public_key BLOB NOT NULL, lapses_at INTEGER NOT NULL);"                    \
    "CREATE INDEX codes_of_name ON codes (key);"

/* Ordinary replays are deleted before any tournament's replay. `recipes` lists the rows of
 * `replays` that are not built yet. `pending_scrub` has a row from the
 * time that a name is erased until the whole file has been rewritten. */
#define CLEANUP_TABLES                                                                             \
    "CREATE TABLE ordinary_replays (id INTEGER PRIMARY KEY);"                                      \
    "CREATE TRIGGER ordinary_replay_deleted AFTER DELETE ON replays BEGIN "                        \
    "DELETE FROM ordinary_replays WHERE id = old.id; END;"                                         \
    "CREATE TABLE recipes (id INTEGER PRIMARY KEY);"                                               \
    "CREATE TRIGGER recipe_deleted AFTER DELETE ON replays BEGIN "                                 \
    "DELETE FROM recipes WHERE id = old.id; END;"                                                  \
    "CREATE TABLE pending_scrub (id INTEGER PRIMARY KEY);"

/* An attempt is a name's first at that day's challenge. Its `best` counts practice too. */
#define DAILY_TABLES                                                                               \
    "CREATE TABLE challenges (day INTEGER PRIMARY KEY, seed INTEGER NOT NULL);"                    \
    "CREATE TABLE attempts ("                                                                      \
    "player INTEGER NOT NULL, day INTEGER NOT NULL, place INTEGER, seat INTEGER, "                 \
    "best INTEGER NOT NULL DEFAULT 0, void INTEGER NOT NULL DEFAULT 0, "                           \
    "PRIMARY KEY (player, day)) WITHOUT ROWID;"                                                    \
    "CREATE INDEX daily_table ON attempts (day, place, seat) WHERE place NOT NULL;"

static const char NEW_FILE[] =
    "CREATE TABLE matches ("
    "id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, ended_at INTEGER NOT NULL, "
    "mode INTEGER NOT NULL, maze TEXT NOT NULL, "
    "rated INTEGER NOT NULL, private INTEGER NOT NULL, custom INTEGER NOT NULL, "
    "ending INTEGER NOT NULL, winner INTEGER NOT NULL, first_seat INTEGER NOT NULL, "
    "last_level INTEGER NOT NULL, rules INTEGER NOT NULL, ghosts INTEGER NOT NULL, "
    "rounds INTEGER NOT NULL, turn_seconds INTEGER NOT NULL, start_level INTEGER NOT NULL, "
    "no_overflow_bug INTEGER NOT NULL, no_tunnels INTEGER NOT NULL, bot_level INTEGER NOT NULL, "
    "chosen_seed INTEGER, void INTEGER NOT NULL DEFAULT 0, scoring INTEGER NOT NULL DEFAULT 1, "
    "maze_source INTEGER NOT NULL DEFAULT 0);"

    "CREATE TABLE seats ("
    "id INTEGER PRIMARY KEY, player INTEGER NOT NULL, listing INTEGER NOT NULL, "
    "score INTEGER NOT NULL, deaths INTEGER NOT NULL, forfeited INTEGER NOT NULL, "
    "outcome INTEGER NOT NULL, rating_before INTEGER NOT NULL, rating_after INTEGER NOT NULL, "
    "assisted INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX history ON seats (player, listing);"

    "CREATE TABLE bests ("
    "player INTEGER NOT NULL, mode INTEGER NOT NULL, maze TEXT NOT NULL COLLATE NOCASE, "
    "custom INTEGER NOT NULL, place INTEGER NOT NULL, seat INTEGER NOT NULL, "
    "PRIMARY KEY (player, mode, maze, custom)) WITHOUT ROWID;"
    "CREATE INDEX high_scores ON bests (mode, maze, place, seat);"

    "CREATE TABLE rivals ("
    "player INTEGER NOT NULL, opponent INTEGER NOT NULL, place INTEGER NOT NULL, "
    "wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL, "
    "PRIMARY KEY (player, opponent)) WITHOUT ROWID;"
    "CREATE INDEX most_played ON rivals (player, place, opponent);"

    "CREATE TABLE replays (id INTEGER PRIMARY KEY, data BLOB NOT NULL);"

    "CREATE INDEX public_matches ON matches (id) WHERE NOT private;"
    "CREATE TABLE replay_total (bytes INTEGER NOT NULL);"
    "INSERT INTO replay_total VALUES (0);"
    "CREATE TRIGGER replay_added AFTER INSERT ON replays BEGIN "
    "UPDATE replay_total SET bytes = bytes + length(new.data); END;"
    "CREATE TRIGGER replay_deleted AFTER DELETE ON replays BEGIN "
    "UPDATE replay_total SET bytes = bytes - length(old.data); END;"

    "CREATE TABLE tournaments (id INTEGER PRIMARY KEY, record BLOB NOT NULL);"
    "CREATE TABLE rulings ("
    "tournament INTEGER NOT NULL, fixture INTEGER NOT NULL, winner INTEGER NOT NULL, "
    "conduct_1 INTEGER NOT NULL, conduct_2 INTEGER NOT NULL, "
    "score_1 INTEGER NOT NULL, score_2 INTEGER NOT NULL, code TEXT NOT NULL, "
    "PRIMARY KEY (tournament, fixture)) WITHOUT ROWID;"

    PLAYERS_TABLE NAME_TABLES CLEANUP_TABLES DAILY_TABLES;

static const char FROM_VERSION_3[] =
    "ALTER TABLE players RENAME TO former_players;"
    "DROP INDEX leaderboard;" PLAYERS_TABLE NAME_TABLES CLEANUP_TABLES DAILY_TABLES

    /* Version 3 kept the hash of salt and secret, which is now the seed of the secret's key. */
    "INSERT INTO public_keys (player, public_key) "
    "SELECT id, key_of_seed(secret_hash) FROM former_players WHERE length(secret_hash) = 32;"
    "INSERT INTO players (id, key, kind, name, salt, rating, deviation, volatility, rated_at, "
    "rated_matches, unbeaten, settled_until, matches, wins, draws, losses, best_score, last_seat) "
    "SELECT id, key, kind, name, salt, rating, deviation, volatility, rated_at, rated_matches, "
    "iif(rated_matches = 0, 0, (SELECT count(*) FROM seats CROSS JOIN matches "
    "ON matches.id = seats.id / 16 WHERE player = former_players.id AND rated AND outcome <> 3)), "
    "iif(deviation > 110, 0, rated_at + CAST(86400 * (110 * 110 - deviation * deviation) "
    "/ (173.7178 * 173.7178 * volatility * volatility) AS INTEGER)), "
    "matches, wins, draws, losses, best_score, last_seat FROM former_players;"
    "DROP TABLE former_players;"
    /* A guest with a rating is a name that the host has freed or renamed. It waits for a code. */
    "UPDATE OR IGNORE players SET kind = 1 "
    "WHERE kind = 0 AND rated_matches > 0 AND substr(key, 1, 1) <> char(9);"

    /* A custom match with default settings can only have had a player's maze, unless it was a
     * swarm or an arena, which have settings that are not stored. */
    "ALTER TABLE matches ADD void INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE matches ADD scoring INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE matches ADD maze_source INTEGER NOT NULL DEFAULT 0;"
    "UPDATE matches SET maze_source = iif((mode, rounds, turn_seconds) IN "
    "(VALUES (0, 4, 20), (1, 0, 0), (2, 0, 0), (3, 3, 45), (4, 2, 45)) "
    "AND (rules, ghosts, start_level, no_overflow_bug, no_tunnels) = (0, 1, 1, 0, 0) "
    "AND chosen_seed ISNULL, 1, 2) WHERE custom;"
    "CREATE TEMP TABLE posers AS SELECT player, seat FROM bests "
    "WHERE custom AND (SELECT maze_source FROM matches WHERE id = seat / 16) = 1;"
    "DELETE FROM bests WHERE seat IN (SELECT seat FROM posers);"
    "INSERT OR IGNORE INTO bests SELECT player, mode, maze, 1, (1 << 32) - score, seats.id "
    "FROM seats CROSS JOIN matches ON matches.id = seats.id / 16 "
    "WHERE player IN (SELECT player FROM posers) AND NOT private AND maze_source = 2 "
    "ORDER BY score DESC, seats.id;"
    "DROP TABLE posers;"

    /* The standard battle had the rules `battle`, which were stored as 0. Now it is a duel. */
    "UPDATE matches SET rules = 2 WHERE mode = 0 AND rules = 0;"

    /* That standard has been replaced, and the swarm and the arena now score in another way. */
    "UPDATE matches SET custom = 2 WHERE mode IN (0, 5, 6) AND NOT custom;"
    "UPDATE bests SET custom = 2, place = place + (1 << 31) WHERE mode IN (0, 5, 6) AND NOT custom;"

    "ALTER TABLE seats ADD assisted INTEGER NOT NULL DEFAULT 0;"
    "INSERT INTO ordinary_replays SELECT id FROM replays "
    "WHERE id NOT IN (SELECT id FROM matches JOIN rulings USING (code));"
    "INSERT INTO pending_scrub SELECT 1 FROM players WHERE name = '(erased)' LIMIT 1;";

static const char *const MIGRATIONS[] = {[3] = FROM_VERSION_3};

const schema_t SCORES_SCHEMA = {
    .create = NEW_FILE, .migrations = MIGRATIONS, .oldest = 3, .version = 4};
