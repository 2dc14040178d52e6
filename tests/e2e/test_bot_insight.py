"""What a bot is told so that it can plan and learn, and the marks and notes that it leaves."""

import json
import shlex
import struct
import zlib

import pytest
from rig import SHORT, agreed_result, json_lines, outcome
from test_programs import BRIEF, PAGE, PYTHON, ROOT, STARTER, simulate, states_of

# It takes longer to save than a bot has to end when there is no last state.
SLOW_SAVER = f"tee states | {STARTER}; sleep 1.3; echo saved >weights"


def annotations(path):
    """Reads the fifth part as docs/reference/replays.md describes it."""
    data, place, found = path.read_bytes(), 52, []
    for _ in range(5 if data[8] == 2 else 0):
        (packed,) = struct.unpack_from("<I", data, place + 4)
        part = zlib.decompress(data[place + 8 : place + 8 + packed])
        place += 8 + packed
    while data[8] == 2 and part:
        seat, frame, turn, size, count = struct.unpack_from("<BIIBB", part)
        end = 11 + size + 3 * count
        codes = [int.from_bytes(part[at : at + 3], "little") for at in range(11 + size, end, 3)]
        marks = [(code % 1024, code // 1024 % 1024, code >> 20) for code in codes]
        found.append((seat, turn, frame, part[11 : 11 + size].decode(), marks))
        part = part[end:]
    return found


def events_of(states):
    return [event for state in states for event in state["events"]]


def points_told(states):
    events = events_of(states)
    seats = range(len(states[-1]["scores"]))
    return [sum(event["points"] for event in events if event["seat"] == seat) for seat in seats]


def answering(rig, *answers):
    """A bot that gives these answers in turn, and then only moves."""
    (rig.folder / "answers").write_text("".join(json.dumps(it) + "\n" for it in answers))
    script = (
        'exec 3<answers; while read -r s; do read -r a <&3 || a=left; printf "%s\\n" "$a"; done'
    )
    (rig.folder / "ada.sh").write_text(script)
    return "sh ada.sh"


@pytest.mark.parametrize("mode", ["battle", "versus", "ghosts", "arcade", "coop", "swarm", "arena"])
def test_the_events_add_up_to_the_result_in_the_last_state(rig, mode):
    others = ",easy" * (mode in ("battle", "versus", "ghosts", "coop"))
    script = "i=0; while read -r s; do i=$((i+1)); set -- left up right down"
    script += "; shift $((i/7%4)); echo $1; done"
    (rig.folder / "bot.sh").write_text(f"tee states | sed -u s/.*/x/ | ({script})")
    size = ("--maze-size", 32) if mode == "swarm" else ()
    simulate(rig, f"sh bot.sh{others}", "--mode", mode, "--rounds", 1, "--replay", "kept", *size)
    *states, last = json_lines((rig.folder / "states").read_text())
    assert not any("result" in state for state in states)
    result = rig.tool("replay", "verify", "kept").result()
    told = {None: None, "bot.sh 1": "win", "easy 2": "loss"}[result["winner"]]
    assert last["result"] == {**result, "outcome": told}
    assert points_told([*states, last]) == last["scores"] == result["scores"]
    assert last.keys() == states[-1].keys() | {"result"}
    for before, state in zip(states, states[1:], strict=False):
        for event in state["events"]:
            moments = [(it["turn"], it["frame"]) for it in (before, event, state)]
            assert moments[0] < moments[1] <= moments[2]
            assert f"`{event['event']}`" in PAGE
    assert (rig.folder / "kept").read_bytes()[8] == 1


def test_a_bot_is_told_when_scatter_turns_to_chase(rig):
    words = ("--rules", "battle", "--rounds", 1, "--turn-seconds", 9)
    simulate(rig, "tee states | sed -u s/.*/none/,easy", *words)
    states = json_lines((rig.folder / "states").read_text())
    chase = next(i for i, state in enumerate(states) if state["ghost_mode"] != "scatter")
    assert states[0]["ghost_mode_frames_left"] == 7 * 60
    assert 0 < states[chase - 1]["ghost_mode_frames_left"] <= 6
    assert states[chase]["ghost_mode"] == "chase"
    assert states_of(rig, ",easy", "--ghosts", "hunter", *BRIEF)[-1]["ghost_mode"] is None


def test_nothing_that_a_bot_does_with_the_last_state_forfeits(rig):
    released = f"{PYTHON} {shlex.quote(str(ROOT / 'tests/released/1/starter.py'))}"
    run = rig.tool("simulate", "--players", f"{released},easy", "--show-stderr", *SHORT)
    assert (run.status(), json.loads(run.out)["forfeits"], run.err) == (0, [0, 0], "")
    for ending in ("exit 3", "echo nonsense", "yes"):
        script = f"while read -r s; do case $s in *result*) {ending};; *) echo up;; esac; done"
        assert simulate(rig, f"{script},easy", *BRIEF)[0]["forfeits"] == [0, 0]


def test_marks_and_notes_hold_until_replaced_and_bad_ones_cost_nothing(rig):
    bot = answering(
        rig,
        {"move": "left", "marks": [[1, 2], {"x": 3, "y": 4, "colour": "red"}, [-1, 0]]},
        {"move": "left", "note": "<b>%s</b>\n\x00\x1b é"},
        {"move": "left"},
        {"move": "left", "marks": [[5, 5, "white"]] * 200, "note": "é" * 500},
        {"move": "left", "marks": [[1.5, 2]]},
        {"move": "left", "marks": None, "note": {"depth": 3}},
    )
    tally, _ = simulate(rig, bot, "--mode", "arcade", "--rounds", 1, "--replay", "kept")
    assert tally["forfeits"] == [0]
    assert rig.tool("replay", "verify", "kept").result()["players"] == ["ada.sh 1"]
    first, second, long, bad, last = annotations(rig.folder / "kept")
    assert first == (0, 1, 168, "", [(1, 2, 0), (3, 4, 1)])
    assert second == (0, 1, 174, "<b>%s</b>??? é", first[4])
    assert long == (0, 1, 186, "é" * 60, [(5, 5, 5)] * 128)
    assert bad[3].startswith("(marks are a list of")
    assert last[3:] == ('{"depth":3}', [])


def test_a_bot_plays_on_a_server_as_offline_and_only_its_own_replay_has_its_marks(rig, server):
    words = (*SHORT, "--seed", 5)
    ada = rig.first_bot(server.address, "--program", SLOW_SAVER, "--replay", "own", *words)
    result = agreed_result(ada, rig.bot(server.address, "Bo", "--level", "easy"))
    assert (rig.folder / "weights").read_text() == "saved\n"
    states = json_lines((rig.folder / "states").read_text())
    assert result.items() <= states[-1]["result"].items()
    assert points_told(states) == result["scores"]
    assert states[-1]["ghost_mode"] == "scatter"
    assert outcome(result) == rig.simulate(f"tee offline | {STARTER},easy", *words)
    offline = json_lines((rig.folder / "offline").read_text())
    assert events_of(states) == events_of(offline)

    assert rig.tool("replay", "verify", "own").result()["players"] == ["Ada", "Bo"]
    notes = annotations(rig.folder / "own")
    assert {(seat, note[:5]) for seat, _, _, note, _ in notes} == {(0, "going")}
    assert rig.tool("replay", "get", server.address, result["match"], "-o", "theirs").status() == 0
    assert annotations(rig.folder / "theirs") == []
