#include "server/store/schema.h"

#include "base/numbers.h"

/* Every list is a walk along one index from a cursor, so that no page costs more as the file grows.
 * A `place` sorts the best first, and the column after it in its index breaks ties. Kinds, modes,
 * endings and outcomes have their numbers from the protocol. */
static const char *const MIGRATIONS[] = {
    "CREATE TABLE players ("
    "id INTEGER PRIMARY KEY, key TEXT NOT NULL, kind INTEGER NOT NULL, name TEXT NOT NULL, "
    "salt BLOB, secret_hash BLOB, "
    "rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL, "
    "rated_at INTEGER NOT NULL DEFAULT 0, rated_matches INTEGER NOT NULL DEFAULT 0, "
    "matches INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0, "
    "draws INTEGER NOT NULL DEFAULT 0, losses INTEGER NOT NULL DEFAULT 0, "
    "best_score INTEGER NOT NULL DEFAULT 0, last_seat INTEGER NOT NULL DEFAULT 0, "
    "place INTEGER AS (CASE WHEN rated_matches > 0 "
    "THEN -(1 << 62) - CAST(rating * 1000 AS INTEGER) "
    "ELSE -(wins << 31) - best_score END) STORED, "
    "UNIQUE (key, kind));"
    "CREATE INDEX leaderboard ON players (place, last_seat) WHERE matches > 0 AND kind <> 2;"

    "CREATE TABLE matches ("
    "id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, ended_at INTEGER NOT NULL, "
    "mode INTEGER NOT NULL, maze TEXT NOT NULL, "
    "rated INTEGER NOT NULL, private INTEGER NOT NULL, custom INTEGER NOT NULL, "
    "ending INTEGER NOT NULL, winner INTEGER NOT NULL, first_seat INTEGER NOT NULL, "
    "last_level INTEGER NOT NULL, rules INTEGER NOT NULL, ghosts INTEGER NOT NULL, "
    "rounds INTEGER NOT NULL, turn_seconds INTEGER NOT NULL, start_level INTEGER NOT NULL, "
    "no_overflow_bug INTEGER NOT NULL, no_tunnels INTEGER NOT NULL, bot_level INTEGER NOT NULL, "
    "chosen_seed INTEGER);"

    "CREATE TABLE seats ("
    "id INTEGER PRIMARY KEY, player INTEGER NOT NULL, listing INTEGER NOT NULL, "
    "score INTEGER NOT NULL, deaths INTEGER NOT NULL, forfeited INTEGER NOT NULL, "
    "outcome INTEGER NOT NULL, rating_before INTEGER NOT NULL, rating_after INTEGER NOT NULL);"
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

    "CREATE TABLE replays (id INTEGER PRIMARY KEY, data BLOB NOT NULL);",

    "CREATE INDEX public_matches ON matches (id) WHERE NOT private;"
    "CREATE TABLE replay_total (bytes INTEGER NOT NULL);"
    "INSERT INTO replay_total SELECT coalesce(sum(length(data)), 0) FROM replays;"
    "CREATE TRIGGER replay_added AFTER INSERT ON replays BEGIN "
    "UPDATE replay_total SET bytes = bytes + length(new.data); END;"
    "CREATE TRIGGER replay_deleted AFTER DELETE ON replays BEGIN "
    "UPDATE replay_total SET bytes = bytes - length(old.data); END;",

    "CREATE TABLE tournaments (id INTEGER PRIMARY KEY, record BLOB NOT NULL);"
    "CREATE TABLE rulings ("
    "tournament INTEGER NOT NULL, fixture INTEGER NOT NULL, winner INTEGER NOT NULL, "
    "conduct_1 INTEGER NOT NULL, conduct_2 INTEGER NOT NULL, "
    "score_1 INTEGER NOT NULL, score_2 INTEGER NOT NULL, code TEXT NOT NULL, "
    "PRIMARY KEY (tournament, fixture)) WITHOUT ROWID;",
};

const schema_t SCORES_SCHEMA = {MIGRATIONS, COUNT_OF(MIGRATIONS)};
