"""Bots in any language: what they are told, the starters, and programs that misbehave."""

import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from rig import SHORT, agreed_result, json_lines, wait_for

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/reference/writing-a-bot.md").read_text(encoding="utf-8")
SAMPLE = ROOT / "tests/e2e/samples/state-version-1.json"
PYTHON = f"{shlex.quote(sys.executable)} -S"
STARTER = f"{PYTHON} {shlex.quote(str(ROOT / 'examples/starter.py'))}"
LURER = f"{PYTHON} -B {shlex.quote(str(ROOT / 'examples/lurer.py'))}"
BRIEF = ("--rounds", 1, "--turn-seconds", 1)
STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}


def simulate(rig, players, *words):
    run = rig.tool("simulate", "--players", players, "--seed", 1, *words)
    assert run.status() == 0
    return json.loads(run.out), run.err


def states_of(rig, others, *words):
    tally, _ = simulate(rig, f"tee states | {STARTER}{others}", *words)
    assert tally["forfeits"][0] == 0
    return json_lines((rig.folder / "states").read_text())


def is_running(pid):
    """A dead process that nobody has waited for yet is not."""
    listing = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, check=False)
    return listing.stdout.strip()[:1] not in (b"", b"Z")


def test_the_pages_bot_beats_easy_and_its_first_does_not(rig):
    first, second = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    (rig.folder / "mybot.py").write_text(first)
    tally, _ = simulate(rig, f"{PYTHON} mybot.py,easy", "--rules", "battle", "--rounds", 1)
    assert (tally["wins"], tally["forfeits"]) == ([0, 1], [0, 0])
    (rig.folder / "mybot.py").write_text(second)
    tally, _ = simulate(rig, f"{PYTHON} mybot.py,easy", "--rules", "battle", "--matches", 3)
    assert tally["wins"] == [3, 0]


def test_the_starters_are_short_and_play_heroes_and_ghosts(rig):
    for example in (ROOT / "examples").glob("starter.*"):
        assert len(example.read_text().splitlines()) < 80
    players = f"{STARTER},{shlex.quote(str(rig.build / 'client/tool/starter'))}"
    tally, _ = simulate(rig, players, "--rounds", 1)
    assert tally["forfeits"] == [0, 0]
    assert min(tally["mean_scores"]) > 900
    tally, _ = simulate(rig, players, "--mode", "ghosts", "--rounds", 1, "--turn-seconds", 20)
    assert tally["forfeits"] == [0, 0]


def test_a_state_is_as_in_version_1_and_as_the_page_shows_it(rig):
    shown = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])
    first = states_of(rig, ",easy", "--rules", "battle", "--maze", "pocket", "--rounds", 1)[0]
    assert json.loads(SAMPLE.read_text()).items() <= first.items()
    assert shown.items() <= first.items()
    for key in [*first, *first["you"]]:
        assert f"`{key}`" in PAGE


def test_only_a_bot_that_wants_lures_is_asked_for_them(rig):
    states = states_of(rig, ",easy", "--rounds", 1)
    assert {state["you"]["kind"] for state in states} == {"hero"}
    assert [state.get("rehearsal") for state in states if state["turn"] == 1] == [True]
    assert any(state["lures"] for state in states)

    simulate(rig, f"tee states | {LURER},easy-passive", "--rounds", 1, "--replay", "duel.replay")
    waiting = [s for s in json_lines((rig.folder / "states").read_text()) if s["turn"] == 1][1:]
    assert {state["you"]["kind"] for state in waiting} == {"lurer"}
    assert {state["you"]["lures_left"] for state in waiting} == {2, 1}
    assert rig.tool("replay", "verify", "duel.replay").status() == 0
    for key in ["rehearsal", "lures", *next(s for s in waiting if s["lures"])["lures"][0]]:
        assert f"`{key}`" in PAGE


def test_a_lure_off_the_maze_is_ignored_and_a_malformed_one_forfeits(rig):
    def with_lure(lure):
        answer = shlex.quote(f'{{"move":"left","lures":true,"lure":{lure}}}')
        return simulate(rig, f"while read -r l; do echo {answer}; done,easy", "--rounds", 1)

    ignored, none = with_lure('{"x":99999999999,"y":-1}')[0], with_lure("null")[0]
    assert (ignored["forfeits"], ignored["mean_scores"]) == ([0, 0], none["mean_scores"])
    tally, errors = with_lure("[1]")
    assert tally["forfeits"] == [1, 0]
    assert "but a lure is" in errors


def test_a_program_places_lures_on_a_server(rig, server):
    ada = rig.first_bot(server.address, "--rounds", 1, "--turn-seconds", 6, "--seed", 1)
    watcher = rig.tool("watch", server.address)
    rig.bot(server.address, "Bo", "--program", LURER).result()
    ada.result()
    assert watcher.status() == 0
    events = json_lines(watcher.out)
    assert any(e.get("event") == "lure_placed" and e["player"] == "Bo" for e in events)


def test_legal_moves_agree_with_the_maze_and_its_doors(rig):
    words = ("--mode", "ghosts", "--maze", "sluice", "--rounds", 1, "--turn-seconds", 20)
    states = states_of(rig, ",easy", *words)
    assert len({state["you"]["kind"] for state in states}) == 2
    assert {door["shut"] for state in states for door in state["doors"]} == {True, False}
    for state in states:
        maze, x, y = state["maze"], state["from"]["x"], state["from"]["y"]
        assert all((maze[door["y"]][door["x"]] == "#") == door["shut"] for door in state["doors"])
        if 0 < x < len(maze[0]) - 1 and 0 < y < len(maze) - 1 and maze[y][x] != "#":
            free = {move for move, (dx, dy) in STEPS.items() if maze[y + dy][x + dx] != "#"}
            if state["you"]["kind"] != "hero":
                dx, dy = STEPS[state["you"]["dir"]]
                free = {move for move in free if STEPS[move] != (-dx, -dy)}
            assert set(state["legal"]) == free


@pytest.mark.parametrize("mode", ["swarm", "arena"])
def test_a_program_sees_and_moves_in_a_world(rig, mode):
    (rig.folder / "bot.py").write_text(
        "with open('states', 'w') as states:\n"
        "    for _ in range(100):\n"
        "        print(input(), file=states, flush=True)\n"
        "        print('up-left')\n"
    )
    simulate(rig, f"{PYTHON} bot.py", "--mode", mode)
    states = json_lines((rig.folder / "states").read_text())
    assert any(ghost["kind"] == "small" for state in states for ghost in state["ghosts"])
    first, later = states[0]["you"], states[6]["you"]
    assert any("-" in move for move in states[0]["legal"]) == (mode == "arena")
    assert (later["px"] < first["px"] and later["py"] < first["py"]) == (mode == "arena")


def test_every_spelling_of_an_answer_plays_alike(rig):
    tallies = []
    for spelling in (
        r"right\n",
        r"\357\273\277 RIGHT\r\n\r\n",
        r'"right"\n',
        r'{"move":"Right"}\n',
    ):
        (rig.folder / "bot.sh").write_text(f"while read -r s; do printf '{spelling}'; done")
        tallies.append(simulate(rig, "sh bot.sh,easy", *BRIEF)[0])
    assert tallies[0]["forfeits"] == [0, 0]
    assert tallies[0]["mean_scores"][0] > 0
    assert all(tally == tallies[0] for tally in tallies)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (
            r"printf 'last\033[2J words' >&2; exit 3",
            "status 3 before the match was over\n  | last?[2J",
        ),
        ("read -r s; kill -s SEGV $$", "crashed with signal 11"),
        ("./absent", "status 127"),
        ("read -r s; echo up; read -r s; printf up; sleep 60", "200 ms: does it end each line"),
        ("read -r s; echo up; sleep 60", "no answer within 200 ms: it is too slow, or stuck"),
        ("read -r s; echo sideways; sleep 60", 'answered "sideways"'),
        (r"read -r s; printf '\377\000{\n'; sleep 60", 'answered "??{"'),
        (r"while read -r s; do printf 'up\ndebug\n'; done", '"debug" unasked'),
        ("exec cat /dev/zero", "flooded its output"),
        ("yes noise >&2", "flooded its error output"),
    ],
)
def test_a_misbehaving_program_forfeits_and_leaves_nothing_running(rig, script, reason):
    (rig.folder / "bot.sh").write_text(f"ulimit -c 0; sleep 60 >/dev/null & echo $! >pid\n{script}")
    tally, err = simulate(rig, "sh bot.sh,easy", *SHORT, "--move-ms", 200, "--replay", "kept")
    assert reason in err
    assert (tally["wins"], tally["forfeits"]) == ([0, 1], [1, 0])
    wait_for(lambda: not is_running((rig.folder / "pid").read_text().strip()), "its child to go", 5)
    assert rig.tool("replay", "verify", "kept").result()["ending"] == "forfeit"


def test_a_hung_program_goes_when_the_tool_is_killed(rig):
    run = rig.tool("simulate", "--players", "echo $$ >pid; exec sleep 60,easy")
    path = rig.folder / "pid"
    pid = run.until(lambda: path.exists() and path.read_text().strip(), "the program")
    assert is_running(pid)
    run.signal(signal.SIGKILL)
    wait_for(lambda: not is_running(pid), "the program to go", 5)


def test_a_program_can_talk_to_its_author_but_gets_no_password_or_key(rig):
    bot = (
        'echo "has <$PACBATTLE_PASSWORD$PACBATTLE_HOST_KEY>" >&2; while read -r s; do echo up; done'
    )
    words = ("simulate", "--players", f"{bot},easy", "--show-stderr", *BRIEF)
    run = rig.start("pacbattle-tool", *words, PACBATTLE_PASSWORD="sesame", PACBATTLE_HOST_KEY="key")
    assert run.status() == 0
    assert run.err == "[program 1] has <>\n"


def test_a_slow_program_and_one_without_prediction_keep_their_links(rig, server):
    slow = "while read -r s; do sleep 0.7; echo right; done"
    words = ("--mode", "versus", "--rounds", 1, "--turn-seconds", 5, "--move-ms", 9000)
    ada = rig.first_bot(server.address, "--program", slow, *words)
    bo = rig.bot(server.address, "Bo", "--level", STARTER, "--no-prediction", *words)
    result = agreed_result(ada, bo)
    assert result["ending"] != "forfeit"
    assert result["scores"][1] > 150
    assert "reconnect" not in ada.err + bo.err


def test_a_program_that_crashes_on_a_server_forfeits_at_once(rig, server):
    ada = rig.first_bot(server.address, "--rounds", 99, "--turn-seconds", 1)
    bo = rig.bot(server.address, "Bo", "--program", "read -r s; echo oops >&2; exit 1")
    result = ada.result()
    assert (result["winner"], result["ending"]) == ("Ada", "forfeit")
    bo.fails("Bo forfeits: it exited with status 1 before the match was over\n  | oops")


def test_a_program_that_never_answers_forfeits_even_the_shortest_match(rig, server):
    ada = rig.first_bot(server.address, *BRIEF, "--seed", 1)
    bo = rig.bot(server.address, "Bo", "--program", "sleep 60", "--move-ms", 200)
    result = ada.result()
    assert (result["winner"], result["ending"]) == ("Ada", "forfeit")
    bo.fails("Bo forfeits: it gave no answer")


def test_a_ghost_takes_the_turns_that_its_program_asks_for(rig):
    words = ("--mode", "ghosts", "--rounds", 1, "--turn-seconds", 20)
    simulate(rig, f"tee states | {STARTER} | tee answers,easy", *words)
    states = json_lines((rig.folder / "states").read_text())
    moves = [answer["move"] for answer in json_lines((rig.folder / "answers").read_text())]
    taken = [
        move in [later["you"]["dir"] for later in states[i + 1 : i + 4]]
        for i, move in enumerate(moves)
        if states[i]["you"]["kind"] != "hero" and move not in ("none", states[i]["you"]["dir"])
    ]
    assert len(taken) > 10
    assert sum(taken) > 0.8 * len(taken)  # a fright or a catch can come between
