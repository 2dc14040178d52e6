"""The tool's offline matches."""

import json

import pytest


def tally_of(rig, *words):
    run = rig.tool("simulate", *words)
    assert run.status() == 0
    assert run.err == ""
    return json.loads(run.out)


def test_a_seed_gives_one_tally_on_any_number_of_threads(rig):
    words = ("--matches", 9, "--players", "easy,hard", "--maze", "random", "--rounds", 2)
    tally = tally_of(rig, *words, "--jobs", 1)
    assert tally_of(rig, *words, "--jobs", 4, "--seed", tally["seed"]) == tally
    assert tally["first_wins"] + tally["second_wins"] + tally["draws"] == tally["matches"] == 9
    assert sum(tally["wins"]) == 9 - tally["draws"]
    assert tally["wins"][1] > tally["wins"][0]


def test_coop_stops_after_ten_levels(rig):
    tally = tally_of(rig, "--mode", "coop", "--players", "hard,hard,hard", "--seed", 1)
    assert tally["mean_level"] == 10
    assert tally["wins"] == [0, 0, 0]


@pytest.mark.parametrize("mode", ["swarm", "arena"])
def test_a_level_of_a_world_takes_a_minute_or_two(rig, mode):
    tally = tally_of(
        rig, "--mode", mode, "--players", "normal", "--rounds", 3, "--matches", 2, "--seed", 1
    )
    assert 4 <= tally["levels_cleared"] <= 6
    assert 45 <= tally["median_level_seconds"] <= 120


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ((), 2, "--players hard,easy"),
        (("--players", "hard"), 2, "battle mode seats 2, not 1"),
        (("--players", "hard,tough"), 2, 'not "tough"'),
        (("--players", "easy,easy,easy,easy,easy"), 2, "at most 4"),
        (("--players", "easy,easy", "--seats", 3), 2, "--players names 2"),
        (("--players", "easy,easy", "--maze", "absent"), 1, '"absent"'),
    ],
)
def test_a_fault_is_named(rig, words, status, cause):
    run = rig.tool("simulate", *words)
    assert run.status() == status
    assert cause in run.err
    assert run.out == ""
