"""Replays that the tool verifies, and policies that it plays as bots."""

import json
import shlex
import sys
import zlib
from pathlib import Path

import pytest
from pacbattle import MODES, Game

COURSE = Path(__file__).parents[2] / "examples/course"

# Every byte that it observes decides its move, so any difference soon shows in the scores.
POLICY = """
def policy(game):
    seen = b"".join(part.tobytes() for part in (*game.grid().values(), game.distances()))
    return zlib.crc32(seen) % game.action_count
"""
exec(POLICY, scope := {"zlib": zlib})
policy = scope["policy"]


def command(script):
    return shlex.join([sys.executable, str(script)])


def write_bot(rig, source):
    path = rig.folder / "bot.py"
    path.write_text(f"import zlib, pacbattle\n{source}\npacbattle.run_bot(policy)\n")
    return command(path)


def play(game, steps=100000):
    for _ in range(steps):
        if game.over:
            break
        game.step(policy(game))
    return game


def verify(rig, game, **how):
    game.save_replay(rig.folder / "episode.replay", **how)
    run = rig.tool("replay", "verify", "episode.replay")
    assert run.status() == 0
    return json.loads(run.out)


def flags(options):
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]


def short(mode):
    return {"rounds": 2, "turn_seconds": 6} if mode in ("battle", "versus", "ghosts") else {}


@pytest.mark.parametrize("mode", MODES)
def test_an_episodes_replay_verifies(rig, mode):
    game = play(Game(mode, seed=7, **short(mode)))
    result = verify(rig, game, name="Ada")
    assert (result["mode"], result["players"][0]) == (mode, "Ada")
    assert (result["scores"][0], result["deaths"][0]) == (game.score, game.deaths)


def test_a_clone_that_is_saved_halfway_verifies_as_a_forfeit(rig):
    game = play(Game("battle", seed=7), 300)
    clone = play(game.clone(), 200)
    result = verify(rig, clone)
    assert (result["ending"], result["winner"]) == ("forfeit", "easy")
    assert result["scores"][0] == clone.score > game.score
    with pytest.raises(ValueError, match="name"):
        clone.save_replay(rig.folder / "other.replay", name="")


@pytest.mark.parametrize("mode", ["battle", "arcade", "ghosts", "arena"])
def test_a_policy_plays_as_a_bot_exactly_as_it_does_in_training(rig, mode):
    game = play(Game(mode, seed=11, **short(mode)))
    players = write_bot(rig, POLICY) + (",easy" if short(mode) else "")
    words = ["--mode", mode, "--seed", 11, "--move-ms", 60000, *flags(short(mode))]
    scores, deaths = rig.simulate(players, *words)
    assert (scores[0], deaths[0]) == (game.score, game.deaths)


def test_a_policy_steers_on_a_server(rig):
    source = """
def policy(game):
    print("went right" if game.position[0] > 15 else "not yet")
    return pacbattle.Action.RIGHT
"""
    words = ["--program", write_bot(rig, source), "--show-stderr", "--move-ms=60000"]
    rig.bot(rig.server().address, "Ada", "--mode=arcade", *words).says("[Ada] went right")


def test_a_bot_looks_ahead_to_what_then_happens(rig):
    source = """
import pickle
foreseen = {}
def policy(game):
    expected = foreseen.pop(game.frame, None)
    assert expected in (None, (str(game), game.score)), game.frame
    print("checked" if expected else "first")
    ahead = game.clone()
    for step in range(5):
        ahead.step(1)
        ahead = pickle.loads(pickle.dumps(ahead)) if step == 2 else ahead
    foreseen[ahead.frame] = (str(ahead), ahead.score)
    return 1
"""
    players = write_bot(rig, source) + ",easy"
    words = ["--rules=battle", "--rounds=1", "--turn-seconds=8", "--move-ms=60000"]
    run = rig.tool("simulate", "--matches=1", "--players", players, "--show-stderr", *words)
    assert run.status() == 0
    assert json.loads(run.out)["forfeits"] == [0, 0]
    assert run.err.count("checked") > 30


def test_a_policy_that_returns_no_action_is_told_so(rig):
    players = write_bot(rig, "def policy(game): pass")
    run = rig.tool("simulate", "--matches=1", "--mode=arcade", "--players", players)
    run.says("the policy returned None, not an action from 0 to 4")


@pytest.mark.parametrize(
    "exercise, words",
    [
        ("search", ["--rules=battle", "--maze", COURSE / "empty.maze", "--rounds=2"]),
        ("lookahead", ["--rounds=2"]),
        ("learning", ["--matches=7"]),  # it loses about one duel in fifteen
    ],
)
def test_each_example_solution_beats_easy(rig, exercise, words):
    players = command(COURSE / exercise / "bot.py") + ",easy"
    run = rig.tool("simulate", "--players", players, "--seed=1", "--move-ms=60000", *words)
    assert run.status() == 0
    own, easys = json.loads(run.out)["wins"]
    assert own > easys


def test_a_bot_leaves_notes_and_is_given_the_events_and_the_result(rig):
    (rig.folder / "bot.py").write_text(
        "import json, pacbattle\n"
        "def policy(game):\n"
        "    pacbattle.annotate(marks=[(1, 1, 'red')] * 999, note='\\u00e9' * 9999)\n"
        "    return pacbattle.Action.LEFT\n"
        "events = []\n"
        "result = pacbattle.run_bot(policy, lambda state: events.extend(state['events']))\n"
        "json.dump([result, events], open('saved', 'w'))\n"
    )
    words = ("--mode", "arcade", "--rounds", 1, "--replay", "kept")
    assert rig.tool("simulate", "--players", command("bot.py"), *words).status() == 0
    result, events = json.loads((rig.folder / "saved").read_text())
    assert result["scores"] == [sum(event["points"] for event in events)] != [0]
    version = (rig.folder / "kept").read_bytes()[8]
    assert version == 2
