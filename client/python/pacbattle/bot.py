"""Makes a policy into a bot, which the tool can play offline, on a server, or for a grade."""

import contextlib
import json
import operator
import sys
from collections.abc import Callable
from typing import Any, SupportsIndex

from pacbattle import _native
from pacbattle.game import Action, Game

# The first state has no snapshot, and neither have those while the tool catches up with a server.
_MISSING_MAX = 30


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
        error = _native.Error()
        pointer = _native.of_snapshot(
            *(state["mode"].encode(), len(state["scores"]), state["you"]["seat"]),
            *(like._pointer if like else None, maze, len(maze), turn, len(turn), error),
        )
        if not pointer:
            raise ValueError(str(error))
        self._maze, self._last = snapshot["maze"], Game._owning(pointer)
        return self._last


def _move_name(game: Game, action: SupportsIndex) -> str:
    count = game.action_count
    if not hasattr(action, "__index__") or not 0 <= operator.index(action) < count:
        raise ValueError(f"the policy returned {action!r}, not an action from 0 to {count - 1}")
    return Action(operator.index(action)).name.lower().replace("_", "-")


def run_bot(policy: Callable[[Game], SupportsIndex]) -> None:
    """Plays one match on standard input and output.

    The policy is called whenever an environment would take a step, and returns an action. Its game
    gives the same observations as in training, and can be cloned and stepped to the end of the
    turn. What the policy prints goes to standard error, where it does not count as a move.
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
            print(json.dumps({"move": move, "snapshots": True}), file=answers, flush=True)
