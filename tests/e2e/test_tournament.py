"""Tournaments of bots, offline."""

import csv
import json
import shlex
import shutil
import signal
from pathlib import Path

import pytest
from rig import SHORT

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = SAMPLES / "journal-version-1.jsonl"
ROSTERS = Path(__file__).parent / "rosters"
NINE = ("--roster", ROSTERS / "nine.csv", "--format", "swiss", "--maze", "pocket")
BRIEF = ("--rounds", 1, "--turn-seconds", 1)
LEFT = "while read -r s; do echo left; done"


def players(bots):
    return [word for name, bot in bots.items() for word in ("--player", f"{name}={bot}")]


def hold(rig, *words):
    run = rig.tool("tournament", *words)
    assert run.status() == 0
    return json.loads(run.out)


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_sixteen_bots_give_the_same_standings_twice(rig):
    starter = shlex.quote(str(rig.build / "client/tool/starter"))
    bots = {f"bot{i}": ("easy", "normal", "hard")[i % 3] for i in range(13)}
    bots |= {"C": starter, "@left": LEFT, "broken": "echo no licence >&2; exit 1"}
    words = ("--format", "round-robin", *players(bots), *BRIEF, "--seed", 8)
    first = hold(rig, *words, "--jobs", 1)
    assert hold(rig, *words, "--jobs", 4, "--out", "kept") == first

    standings = first["standings"]
    assert all(row["wins"] + row["draws"] + row["losses"] == 15 for row in standings)
    assert [row["forfeits"] for row in standings] == [0] * 15 + [15]
    kept = rig.folder / "kept"
    assert json.loads((kept / "standings.json").read_text()) == first
    assert [(row["name"], int(row["points"])) for row in rows(kept / "standings.csv")] == [
        (row["name"].replace("@", "'@"), row["points"]) for row in standings
    ]
    ids = [match["match"] for match in first["matches"]]
    assert [row["match"] for row in rows(kept / "matches.csv")] == ids
    assert sorted(path.stem for path in (kept / "replays").iterdir()) == sorted(ids)
    forfeit = next(match for match in first["matches"] if match["status"] == "forfeit")
    assert "no licence" in forfeit["reasons"][forfeit["players"].index("broken")]
    for match in (forfeit, *first["matches"][1::60]):
        result = rig.tool("replay", "verify", kept / f"replays/{match['match']}.replay").result()
        assert all(result[key] == match[key] for key in ("match", "players", "scores", "winner"))


def test_a_knockout_finishes_across_a_kill(rig):
    gate = f"echo >>starts; [ -e open ] || [ $(wc -l <starts) = 1 ] || sleep 60; {LEFT}"
    bots = {"gate": gate, "a": "easy", "b": "hard", "c": "normal", "d": "easy", "e": "hard"}
    bots |= {"f": "easy", "broken": "false"}
    words = ("--format", "knockout", *players(bots), *BRIEF, "--jobs", 1)
    run = rig.tool("tournament", *words, "--out", "kept")
    starts = rig.folder / "starts"
    run.until(lambda: starts.exists() and len(starts.read_text()) == 2, "the second round")
    rig.tool("tournament", *words, "--out", "kept").fails("another tournament is running")
    run.signal(signal.SIGKILL)
    run.status()
    with (rig.folder / "kept/journal.jsonl").open("a") as journal:
        journal.write('{"fixture":12,"mat')

    (rig.folder / "open").touch()
    resumed = hold(rig, *words, "--out", "kept")
    gates_matches = [match for match in resumed["matches"] if "gate" in match["players"]]
    assert len(starts.read_text()) == len(gates_matches) + 1  # only the one under way, twice
    assert resumed["finished"]
    assert hold(rig, *words, "--seed", resumed["seed"]) == resumed
    assert hold(rig, *words, "--out", "kept") == resumed


def test_a_journal_of_version_1_goes_on_but_only_as_the_same_tournament(rig):
    journal = rig.folder / "kept/journal.jsonl"
    journal.parent.mkdir()
    shutil.copy(SAMPLE, journal)
    words = ("--format", "swiss", *players({"a": "easy", "b": "false", "c": "hard"}), *SHORT)
    rig.tool("tournament", *words, "--out", "kept", "--seed", 2).fails("differs in its seed")
    rig.tool("tournament", *words, "--out", "kept", "--maze", "orbit").fails("differs in its maze")
    assert journal.read_bytes() == SAMPLE.read_bytes()
    assert (
        hold(rig, *words, "--out", "kept")["matches"]
        == hold(rig, *words, "--seed", 1, "--rules", "battle")["matches"]
    )
    assert len(list(journal.parent.glob("replays/*"))) == 1


def byes(tournament):
    return [match["players"][0] for match in tournament["matches"] if match["status"] == "bye"]


@pytest.mark.parametrize("lines", [17, 10], ids=["finished", "half played"])
@pytest.mark.parametrize(("version", "winner", "last_bye"), [(1, "P2", "P6"), (2, "P3", "P4")])
def test_a_stored_swiss_keeps_its_pairings_and_winner(rig, version, winner, last_bye, lines):
    """The same command made both samples, each under its version's rules."""
    stored = (SAMPLES / f"swiss-journal-version-{version}.jsonl").read_text().splitlines(True)
    (rig.folder / "kept").mkdir()
    (rig.folder / "kept/journal.jsonl").write_text("".join(stored[:lines]))
    held = hold(rig, *NINE, "--rounds", 1, "--turn-seconds", 4, "--out", "kept")
    printed = json.loads((SAMPLES / f"swiss-standings-version-{version}.json").read_text())
    assert {key: held[key] for key in printed} == printed
    assert (held["winner"], byes(held)[-1]) == (winner, last_bye)


def test_the_swiss_bye_goes_to_the_lowest_player(rig):
    held = hold(rig, *NINE, "--rules", "battle", "--seed", 29, "--rounds", 2, "--turn-seconds", 4)
    assert byes(held)[-1] == "P2"
    assert not any(match["winner"] == "P2" for match in held["matches"])


@pytest.mark.parametrize("kind", ["round-robin", "knockout", "swiss"])
def test_nobody_wins_where_no_program_starts(rig, kind):
    words = ("--roster", ROSTERS / "nobody-starts.csv", "--format", kind)
    assert hold(rig, *words)["winner"] is None
    assert hold(rig, *words, "--player", "Cy=./missing-three")["winner"] is None


@pytest.mark.parametrize("mode", ["battle", "versus", "ghosts"])
@pytest.mark.parametrize("answers", [(2, 15), (15, 2)])
def test_of_two_crashing_programs_the_one_that_lasts_longer_loses_too(rig, mode, answers):
    crashing = [f"for i in $(seq {n}); do read -r s; echo left; done; exit 3" for n in answers]
    words = ("--format", "knockout", "--mode", mode, *SHORT, "--seed", 1, "--out", "kept")
    held = hold(rig, *players(dict(zip("ab", crashing, strict=True))), *words)
    (match,) = held["matches"]
    assert (held["winner"], match["conduct"]) == (None, ["forfeited", "forfeited"])
    replay = rig.folder / f"kept/replays/{match['match']}.replay"
    assert rig.tool("replay", "verify", replay).result()["scores"] == match["scores"]


def test_a_program_that_outlasts_a_crash_sees_each_state_once_and_wins(rig):
    sound = 'while read -r s; do echo "$s" >>seen; echo left; done'
    words = ("--mode", "versus", *SHORT, "--seed", 1)
    held = hold(rig, *players({"a": sound, "b": "read -r s; echo left"}), *words)
    assert (held["winner"], held["matches"][0]["status"]) == ("a", "forfeit")
    seen = (rig.folder / "seen").read_text().splitlines()
    assert len(seen) == len(set(seen)) > 10


@pytest.mark.parametrize("name", ["standings.csv", "journal.jsonl"])
def test_someone_elses_file_is_left_alone(rig, name):
    (rig.folder / name).write_text("marks")
    rig.tool("tournament", *players({"a": "easy", "b": "easy"}), "--out", ".").fails(name)
    assert (rig.folder / name).read_text() == "marks"


def test_two_broken_programs_both_lose(rig):
    held = hold(rig, "--format", "knockout", *players({"a": "false", "b": "true"}), *SHORT)
    assert held["winner"] is None
    assert [row["losses"] for row in held["standings"]] == [1, 1]


def test_a_class_list_gives_tables_with_ids_also_when_resumed(rig):
    words = (*BRIEF, "--seed", 1, "--out", "cup")
    held = hold(rig, "--roster", ROSTERS / "class-list.csv", *words)
    ids = {
        "Alexandra E.": "1001",
        "Sam Sample": "1002",
        "Sam Sample 2": "1003",
        "Kim Nothing": "1004",
    }
    folder = rig.folder / "cup"
    for standings in (held["standings"], rows(folder / "standings.csv")):
        assert {row["name"]: row["id"] for row in standings} == ids
    assert (held["standings"][-1]["id"], held["standings"][-1]["forfeits"]) == ("1004", 3)
    for match, row in zip(held["matches"], rows(folder / "matches.csv"), strict=True):
        assert (
            match["ids"] == [row["id_1"], row["id_2"]] == [ids[name] for name in match["players"]]
        )
        assert ("nothing was handed in" in match.get("reasons", [])) == ("1004" in match["ids"])

    journal = folder / "journal.jsonl"
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:3]))
    assert hold(rig, "--roster", ROSTERS / "class-list.csv", *words) == held
    other = rig.folder / "other.csv"
    other.write_bytes((ROSTERS / "class-list.csv").read_bytes().replace(b",1003,", b",1009,"))
    rig.tool("tournament", "--roster", other, *words).fails("differs in its ids")


def test_all_faults_of_a_roster_are_listed_at_once(rig):
    roster = rig.folder / "class.csv"
    roster.write_text("name,id,bot\nAda,1,eazy\nBo,1,easy\n,3,easy\n")
    run = rig.tool("tournament", "--roster", roster)
    assert run.status() == 1
    *faults, count = run.err.splitlines()
    assert [fault.split(": ")[2] for fault in faults] == ["line 2", "line 3", "line 4"]
    assert count.endswith("has 3 faults")


def test_a_roster_is_read_as_a_spreadsheet_saves_it(rig):
    roster = rig.folder / "class.csv"
    roster.write_bytes("\ufeffBot;Mail;Name\r\nHard;z@;Zoë\r\n\r\neasy;;Bo\r\n".encode())
    held = hold(rig, "--roster", roster, *SHORT, "--mode", "ghosts")
    assert {row["name"] for row in held["standings"]} == {"Zoë", "Bo"}
    roster.write_text("name,bot\nAda,easy\nADA,hard\n")
    rig.tool("tournament", "--roster", roster).fails('line 3: two players are called "ADA"')


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((), "2 to 256 players, not 1"),
        (("--player", "Bo"), "NAME=BOT"),
        (("--player", "Bo=hrad"), 'not "hrad"'),
        (("--player", "Bo=easy", "--mode", "coop"), "nobody wins in coop"),
        (("--player", "Bo=easy", "--format", "swiss", "--swiss-rounds", 2), "at most 1 round"),
    ],
)
def test_a_fault_is_named(rig, words, cause):
    rig.tool("tournament", "--player", "Ada=easy", *words).fails(cause, status=2)
