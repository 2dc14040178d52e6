"""Makes a policy into a bot, which the tool can play offline, on a server, or for a grade."""

import contextlib
import itertools
import json
import operator
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsIndex

from pacbattle import _native
from pacbattle.game import Action, Game, game_of_snapshot

# The first state has no snapshot, and neither have those while the tool catches up with a server.
_MISSING_MAX = 30
# What the tool keeps of one answer. More could make the answer too long.
_MARKS_MAX, _NOTE_MAX = 128, 120
_COLOURS = ("red", "green", "blue", "yellow", "white")

_annotation: dict[str, Any] = {}  # for the next answer


class _SnapshotReader:
    """Works a maze out once, and not for each state."""

    def __init__(self) -> None:
        self._maze = ""
        self._last: Game | None = None

    def read(self, state: dict[str, Any]) -> Game:
        snapshot = state["snapshot"]
        if snapshot["rules"] != _native.rules_id():
            raise RuntimeError(
                f"the tool has rules {snapshot['rules']}, and the Python package has rules "
                f"{_native.rules_id()}: install both from the same release"
            )
        like = self._last if snapshot["maze"] == self._maze else None
        maze, turn = bytes.fromhex(snapshot["maze"]), bytes.fromhex(snapshot["turn"])
        seats, seat = len(state["scores"]), state["you"]["seat"]
        self._last = game_of_snapshot(state["mode"], seats, seat, maze, turn, like)
        self._maze = snapshot["maze"]
        return self._last


def _move_name(game: Game, action: SupportsIndex) -> str:
    count = game.action_count
    if not hasattr(action, "__index__") or not 0 <= operator.index(action) < count:
        raise ValueError(f"the policy returned {action!r}, not an action from 0 to {count - 1}")
    return Action(operator.index(action)).name.lower().replace("_", "-")


def _mark(mark: Sequence[Any]) -> list[int | str]:
    if len(mark) != 2 and (len(mark) != 3 or mark[2] not in _COLOURS):
        raise ValueError(f"a mark is (x, y) or (x, y, one of {_COLOURS}), not {mark!r}")
    return [int(mark[0]), int(mark[1]), *mark[2:]]


def annotate(*, marks: Iterable[Sequence[Any]] | None = None, note: str | None = None) -> None:
    """Marks tiles and leaves a note, which the replay shows until they are replaced.

    A mark is (x, y) or (x, y, colour). Outside `run_bot`, as in training, nothing is shown.
    """
    if marks is not None:
        _annotation["marks"] = [_mark(mark) for mark in itertools.islice(marks, _MARKS_MAX)]
    if note is not None:
        _annotation["note"] = str(note).encode(errors="replace")[:_NOTE_MAX].decode(errors="ignore")


def run_bot(
    policy: Callable[[Game], SupportsIndex],
    on_state: Callable[[dict[str, Any]], object] | None = None,
) -> dict[str, Any] | None:
    """Plays one match on standard input and output, and returns its result, if it had one.

    The policy is called whenever an environment would take a step, and returns an action. Its game
    gives the same observations as in training, and can be cloned and stepped to the end of the
    turn. What the policy prints goes to standard error, where it does not count as a move.

    `on_state` gets each state as the tool wrote it, with its events, before the policy is called.
    It gets the last state too.
    """
    if sys.stdin.isatty():
        command = f'pacbattle-tool simulate --players "python3 {sys.argv[0]},easy"'
        sys.exit(f"A bot is started by the tool. For example: {command}")
    answers = sys.stdout
    snapshots = _SnapshotReader()
    move, missing = "none", 0
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin:
            state = json.loads(line)
            if on_state:
                on_state(state)
            if "result" in state:
                return dict(state["result"])
            missing = 0 if state.get("snapshot") else missing + 1
            if missing > _MISSING_MAX:
                raise RuntimeError(
                    "the tool sends no snapshots: it is too old, has --no-prediction, or has "
                    "other rules than the server"
                )
            if not missing:
                game = snapshots.read(state)
                if game._facts().awaits_stick:
                    move = _move_name(game, policy(game))
            answer = {"move": move, "snapshots": True, **_annotation}
            _annotation.clear()
            print(json.dumps(answer), file=answers, flush=True)
    return None
