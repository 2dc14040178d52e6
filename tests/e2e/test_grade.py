"""Grading a folder of submissions, and a tournament among them."""

import json
import os
import shutil
import signal
import statistics
from pathlib import Path

import pytest
from course import BRIEF, PYTHON, grade, hand_in, start_grading, steering, table

CLASS_SIZE = int(os.environ.get("CLASS_SIZE", "12"))
SAMPLE = Path(__file__).parent / "samples/grading-version-1"

# What it does depends on the order of a set, on an address, on unseeded random numbers, and on a
# file that it would keep between matches.
WANDERER = """
import json, os, random, sys
moves = list({"up", "down", "left", "right"})[:: -1 if os.path.exists("seen") else 1]
open("seen", "w")
random.Random(id(moves)).shuffle(moves)
for line in sys.stdin:
    legal = json.loads(line)["legal"]
    legal = [random.choice(legal)] if random.Random().random() < 0.3 else legal
    print(next((move for move in moves if move in legal), "none"))
"""
KINDS = {
    "wanderer": (WANDERER, ""),
    "left": (steering("left"), ""),
    "crashing": ("input(); print('up'); raise KeyError(object())", "KeyError: <object object at"),
    "chatty": ("#!/bin/sh\nwhile read -r s; do echo up; echo hm; done", 'answered "hm"'),
    "hungry": ("held = bytes(2 << 30)", "MemoryError"),
    "deaf": ("#!/bin/sh\necho up; echo up", "exited with status 0"),
}


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_grading_twice_gives_the_same_files_and_copies_the_same_rows(rig):
    for number in range(CLASS_SIZE):
        kind = list(KINDS)[number % len(KINDS)]
        hand_in(rig, f"{kind} {number}", KINDS[kind][0])
    words = ("--against", "sleepy", "--against", "hard")
    rows = grade(rig, *words, "--jobs", 1)
    grade(rig, *words, "--jobs", 7, out="second")
    assert files_in(rig.folder / "out") == files_in(rig.folder / "second")

    assert len(rows) == CLASS_SIZE
    for kind, (_, reason) in KINDS.items():
        first, *copies = [
            row | {"submission": "", "name": ""} for name, row in rows.items() if kind in name
        ]
        assert copies == [first] * max(len(copies), 1)
        assert (first["matches"], first["forfeits"]) == ("2", "2" if reason else "0")
        assert reason in first["reason"]
    matches = table(rig.folder / "out/matches.csv")
    assert len({(match["against"], match["seed"], match["seat"]) for match in matches}) == 2
    match = next(match for match in matches if match["submission"] == "wanderer 0")
    result = rig.tool("replay", "verify", rig.folder / "out" / match["replay"]).result()
    assert result["players"][0] == "wanderer 0"
    assert result["scores"][0] == int(match["score"]) > 0


def test_a_row_adds_up_its_matches_with_their_intervals(rig):
    hand_in(rig, "ada", steering("left"))
    row = grade(rig, "--against", "sleepy", "--matches", 12)["ada"]
    matches = table(rig.folder / "out/matches.csv")
    outcomes = [match["outcome"] for match in matches]
    counts = [outcomes.count(outcome) for outcome in ("win", "draw", "loss")]
    assert [int(row[key]) for key in ("wins", "draws", "losses")] == counts
    assert [match["seat"] for match in matches] == ["0", "1"] * 6
    scores = [int(match["score"]) for match in matches]
    mean, reach = statistics.mean(scores), 2.201 * statistics.stdev(scores) / 12**0.5
    assert reach > 1
    stated = [float(row[f"mean_score{end}"]) for end in ("_low", "", "_high")]
    assert stated == pytest.approx([mean - reach, mean, mean + reach], abs=0.05 + reach / 500)
    # Wilson's limits are the two rates from which the wins lie 1.96 deviations away.
    assert 0 < counts[0] < 12
    for rate, sign in ((float(row["win_rate_low"]), 1), (float(row["win_rate_high"]), -1)):
        away = (counts[0] / 12 - rate) / (rate * (1 - rate) / 12) ** 0.5
        assert away == pytest.approx(1.96 * sign, abs=0.05)


@pytest.mark.parametrize("mode", ["arcade", "coop", "versus", "ghosts", "swarm", "arena"])
def test_every_mode_can_be_graded(rig, mode):
    hand_in(rig, "ada", steering("left"))
    row = grade(rig, "--mode", mode)["ada"]
    assert (row["matches"], row["forfeits"]) == ("1", "0")
    assert (row["win_rate"] == "") == (mode not in ("versus", "ghosts")) == bool(row["mean_level"])


def played(run):
    assert run.status() == 0
    return [line[1:-9] for line in run.err.splitlines() if line.endswith("] playing")]


def announcing(move):
    return steering(move).replace("\n", "\necho playing >&2\n", 1)


def test_only_what_is_late_changed_or_interrupted_is_played_again(rig):
    for name in ("ada", "bo"):
        hand_in(rig, name, announcing("left"))
    hand_in(rig, "cy", "#!/bin/sh\necho stuck >&2; sleep 60")
    words = ("--jobs", 1, "--show-stderr", "--move-ms", 60000)
    run = start_grading(rig, *words)
    run.says("[cy] stuck")
    start_grading(rig, *words).fails("another grading is running")
    run.signal(signal.SIGKILL)
    run.status()
    hand_in(rig, "cy", announcing("up"))
    assert played(start_grading(rig, *words)) == ["cy"]

    hand_in(rig, "late", announcing("right"))
    hand_in(rig, "bo", "1 2 3", "data/weights.txt")
    hand_in(rig, "ada", "", "__pycache__/left.pyc")
    assert played(start_grading(rig, *words)) == ["bo", "late"]
    before = files_in(rig.folder / "out")
    start_grading(rig, *words, "--against", "hard").fails("differs in its against")
    assert files_in(rig.folder / "out") == before
    assert played(start_grading(rig, *words, "--again")) == ["ada", "bo", "cy", "late"]
    assert files_in(rig.folder / "out") == before


def test_results_of_version_1_are_read_and_not_played_again(rig):
    """The sample has the digest of this very text."""
    hand_in(rig, "ada", "#!/bin/sh\necho playing >&2\nwhile read -r s; do echo left; done\n")
    shutil.copytree(SAMPLE, rig.folder / "out")
    run = start_grading(rig, "--matches", 2, "--rules", "battle", "--show-stderr")
    assert played(run) == []
    stored = json.loads((SAMPLE / "replays/ada/results.json").read_text())["matches"]
    mean = statistics.mean(match["score"] for match in stored)
    assert json.loads(run.out)["grades"][0]["mean_score"] == mean


@pytest.mark.slow
def test_a_bot_that_hangs_at_its_start_gets_two_tries(rig):
    hand_in(rig, "ada", "#!/bin/sh\necho playing >&2; sleep 60")
    run = start_grading(rig, "--matches", 9, "--move-ms", 1, "--jobs", 4, "--show-stderr")
    assert played(run) == ["ada", "ada"]
    assert json.loads(run.out)["grades"][0]["forfeits"] == 9


def test_downloads_are_joined_with_a_roster(rig):
    moodle = "Zoë Ünal_71_assignsubmission_file_"
    hand_in(rig, moodle, steering("left"), "project/bot")
    hand_in(rig, moodle, "", "__MACOSX/litter")
    hand_in(rig, "Zoë Ünal_71_assignsubmission_onlinetext_", "hello", "onlinetext.html")
    hand_in(rig, "", "#!/bin/sh\necho of an earlier download", "lovelaceada_LATE_72_999_bot-1")
    hand_in(rig, "", "#!/bin/sh\n. ./part-1.sh", "lovelaceada_LATE_72_9000_bot-2")
    hand_in(rig, "", ". ./part-2.sh", "lovelaceada_LATE_72_9001_part-1.sh")
    hand_in(rig, "", steering("left"), "lovelaceada_LATE_72_9002_part-2.sh")
    for number in range(501):
        hand_in(rig, "", "", f"manymo_75_{number}_{number}.txt")
    hand_in(rig, "", "", "packedpat_73_9003_work.zip")
    for name in ("Sam Sample_74_assignsubmission_file", "s5", "=1+1"):
        hand_in(rig, name, steering("left"))
    hand_in(rig, "misnamed", "", "agent.py")
    (rig.folder / "class/empty").mkdir()
    (rig.folder / "class/linked").symlink_to("s5")
    os.truncate(hand_in(rig, "huge", steering("left")), 129 << 20)
    (rig.folder / "class.csv").write_text(
        "First name,Last name,ID number\nZoe,Unal,s1\nAda,Lovelace,s2\nPat,Packed,s3\n"
        "Sam,Sample,s4\nSam,Sample,s5\nKim,Absent,s6\n"
    )
    grade(rig, "--roster", "class.csv")
    rows = table(rig.folder / "out/grades.csv")
    assert [(row["submission"], row["id"], row["reason"]) for row in rows] == [
        ("'=1+1", "", ""),
        ("Sam Sample_74_assignsubmission_file", "", ""),
        (moodle, "s1", ""),
        ("empty", "", "it is empty"),
        ("huge", "", "it is larger than 128 MiB"),
        ("linked", "", "it is a link, which could lead anywhere: copy the folder instead"),
        ("lovelaceada_LATE_72", "s2", ""),
        ("manymo_75", "", "it has too many single files: hand them in as one archive"),
        ("misnamed", "", "it has no bot.py or bot, but has agent.py"),
        ("packedpat_73", "s3", "it has no bot.py or bot, but the archive work.zip: unpack that"),
        ("s5", "s5", ""),
        ("", "s4", "nothing was handed in"),
        ("", "s6", "nothing was handed in"),
    ]
    replay = rig.tool("replay", "verify", "out/replays/s5/normal-1.replay").result()
    assert replay["players"][0] == "Sam Sample 2"


@pytest.mark.parametrize(
    ("words", "cause", "status"),
    [
        (("--mode", "arcade", "--against", "easy"), "alone", 2),
        (("--against", "easy", "--against", "easy"), "easy twice", 2),
        (("--out", "class/results"), "must not lie inside", 1),
        (("--out", "."), "grades.csv is in the way", 1),
        (("--submissions", "class/ada"), "has no submissions", 1),
        (("--python", "./none"), "cannot run ./none", 1),
    ],
)
def test_a_fault_is_named(rig, words, cause, status):
    hand_in(rig, "ada", steering("left"))
    (rig.folder / "grades.csv").write_text("marks")
    start_grading(rig, *words).fails(cause, status, within=60)
    assert (rig.folder / "grades.csv").read_text() == "marks"


def test_a_folder_that_is_named_after_an_id_gives_no_player_that_name(rig):
    for folder in ("alove", "s20417", "kim@example.org"):
        hand_in(rig, folder, steering("left"))
    (rig.folder / "class.csv").write_text("name,id\nAda,alove\n")
    words = ("--roster", "class.csv", "--submissions", "class", "--player", "Ada=easy")
    run = rig.tool("tournament", *words, "--format", "knockout", "--games", 1, *BRIEF, *PYTHON)
    assert run.status() == 0
    ids = {row["name"]: row["id"] for row in json.loads(run.out)["standings"]}
    assert ids == {
        "Ada": None,
        "Ada 2": "alove",
        "Student": "kim@example.org",
        "Student 2": "s20417",
    }


def test_copies_of_one_bot_get_equal_points_in_a_tournament(rig):
    for number in range(3):
        hand_in(rig, f"A very long name_{number}_assignsubmission_file", steering("left"))
    (rig.folder / "class/empty").mkdir()
    (rig.folder / "class.csv").write_text("name,id\nEm Ty,empty\n")
    words = ("tournament", "--roster", "class.csv", "--submissions", "class", *BRIEF, *PYTHON)
    words += ("--player", "House=easy", "--seed", 3, "--out", "out")
    run = rig.tool(*words)
    assert run.status() == 0
    held = json.loads(run.out)
    copies = [row for row in held["standings"] if row["name"].startswith("A very")]
    assert len({(row["points"], row["scored"], row["conceded"]) for row in copies}) == 1
    assert [row["draws"] >= 2 for row in copies] == [True] * 3
    last = held["standings"][-1]
    assert (last["name"], last["id"], last["forfeits"]) == ("Em Ty", "empty", 4)

    games = table(rig.folder / "out/games.csv")
    assert len(games) == len(list((rig.folder / "out/replays").iterdir())) == 6 * 2 + 4
    pairing = next(m for m in held["matches"] if "House" in m["players"] and m["status"] == "won")
    there, back = pairing["games"]
    assert there["players"] == back["players"][::-1] == pairing["players"]
    assert pairing["scores"] == [there["scores"][i] + back["scores"][1 - i] for i in (0, 1)]
    again = rig.tool(*words)
    assert (again.status(), again.out) == (0, run.out)
    rig.tool(*words, "--games", 4).fails("differs in its games", within=60)
    rig.tool(*words, "--games", 3).fails("even number", status=2)
