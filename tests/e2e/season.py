"""A club's season, written straight into a running server's score file. To play it would take
hours."""

import contextlib
import sqlite3

GUEST, CLAIMED, BOT = range(3)
WON, DREW, LOST = 1, 2, 3
FIRST_MATCH_AT = 1_790_000_000
SETTLED_UNTIL = 1 << 40

LONG_NAMES = ["Maximiliane_W99", "Bartholomew Wum", "WolfgangAmadeus", "Zoë Ångström-Wu"]
NAMES = LONG_NAMES + [f"Player{number:02}" for number in range(5, 46)]


class Season:
    """Has NAMES on the ladder, in that order, ten points apart."""

    def __init__(self, folder):
        self.path = folder / "scores.sqlite"
        self.matches = 0
        self.ids = {}
        with self.writing() as file:
            for place, name in enumerate(NAMES):
                self.add_player(file, name, rating=1900 - 10 * place)

    @contextlib.contextmanager
    def writing(self):
        with contextlib.closing(sqlite3.connect(self.path)) as file, file:
            yield file

    @staticmethod
    def insert(file, table, **row):
        marks = ", ".join("?" * len(row))
        statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})"
        return file.execute(statement, list(row.values())).lastrowid

    def add_player(self, file, name, kind=CLAIMED, rating=0, matches=24):
        row = dict(key=name.casefold(), name=name, kind=kind, rating=rating or 1500, deviation=60)
        row |= dict(volatility=0.06, rated_at=SETTLED_UNTIL, rated_matches=20 if rating else 0)
        row |= dict(settled_until=SETTLED_UNTIL if rating else 0, matches=matches)
        row |= dict(wins=14, draws=3, losses=7, best_score=12340) if matches else {}
        self.ids[name] = self.insert(file, "players", **row)

    def add_match(self, file, names, scores, ratings=(0, 0), has_replay=True):
        """A battle. `ratings` are the first player's, before and after."""
        number = self.matches = self.matches + 1
        winner = -1 if scores[0] == scores[1] else int(scores[1] > scores[0])
        unused = "private custom ending first_seat rules no_overflow_bug no_tunnels bot_level mode"
        row = dict.fromkeys(unused.split(), 0)
        row |= dict(id=number, code=f"{number:016x}", ended_at=FIRST_MATCH_AT + 600 * number)
        row |= dict(maze="random", rated=ratings[0] > 0, winner=winner, last_level=1, ghosts=1)
        self.insert(file, "matches", rounds=4, turn_seconds=20, start_level=1, **row)
        for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
            outcome = DREW if winner < 0 else WON if winner == seat else LOST
            before, after = ratings[::-1] if seat else ratings
            row = dict(id=16 * number + seat, player=self.ids[name], listing=0, score=score)
            row |= dict(outcome=outcome, rating_before=before, rating_after=after)
            self.insert(file, "seats", deaths=1, forfeited=0, **row)
            best = (row["player"], -score, row["id"])
            file.execute("INSERT OR IGNORE INTO bests VALUES (?, 0, 'random', 0, ?, ?)", best)
        if has_replay:
            self.insert(file, "replays", id=number, data=b"never opened")

    def rate(self, name, rating):
        with self.writing() as file:
            file.execute("UPDATE players SET rating = ? WHERE id = ?", (rating, self.ids[name]))
