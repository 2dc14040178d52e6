"""One match from one player's place, which can be cloned and stepped to look ahead."""

from __future__ import annotations

import ctypes
import itertools
import operator
import os
import re
import secrets
import time
import warnings
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from pacbattle import _native, observations
from pacbattle.observations import Grid, Kind, Plane, Status

Option = int | str | os.PathLike[str] | None

SEED_MAX = 2**63 - 1
_MAZE_FILE_MAX = 4 << 20
_RENAMED = {"--bot-level": "against"}
_PICKLE_VERSION = 1


def _listed(item: Callable[[int], bytes | None]) -> tuple[str, ...]:
    items = itertools.takewhile(bool, map(item, itertools.count()))
    return tuple(text.decode() for text in items if text)


MODES = _listed(_native.mode_name)


class Action(IntEnum):
    """A position of the stick. Only an arena has the diagonals."""

    UP = 0
    LEFT = 1
    DOWN = 2
    RIGHT = 3
    NONE = 4
    UP_LEFT = 5
    DOWN_LEFT = 6
    DOWN_RIGHT = 7
    UP_RIGHT = 8


def _keyword(flag: str) -> str:
    return _RENAMED.get(flag, flag[2:].replace("-", "_"))


def _c_text(name: str, text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{name} cannot hold a NUL character")
    return text.encode(errors="replace")


def _command_line(mode: str, options: dict[str, Option]) -> list[bytes]:
    """The options as the tool would be given them, so that the same code checks them."""
    if mode not in MODES:
        raise ValueError(f"mode takes one of {', '.join(MODES)}, not {mode!r}")
    offered = _listed(partial(_native.option_flag, MODES.index(mode)))
    flags = {_keyword(flag): flag for flag in offered}
    words = [f"--mode={mode}".encode(), b"--bot-level=easy"]
    for name, value in options.items():
        if name not in flags:
            raise TypeError(f"{mode} mode has no option {name!r}, only {', '.join(flags)}")
        if value is None:
            continue
        if not name.startswith("no_"):
            words.append(_c_text(name, f"{flags[name]}={value}"))
        elif not isinstance(value, bool | np.bool_):
            raise TypeError(f"{name} takes True or False, not {value!r}")
        elif value:
            words.append(flags[name].encode())
    return words


def check_number(name: str, value: SupportsIndex, lowest: int, highest: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(
            f"{name} is a whole number from {lowest} to {highest}, not {value!r}"
        ) from None
    if not lowest <= number <= highest:
        raise ValueError(f"{name} is a whole number from {lowest} to {highest}, not {number}")
    return number


def check_seed(seed: SupportsIndex) -> int:
    return check_number("a seed", seed, 0, SEED_MAX)


def _create(
    seed: int, words: list[bytes], maze_file: bytes | None, legend: bytes | None
) -> tuple[int, str]:
    """A pointer to the game, and a warning, which may be empty."""
    error = _native.Error()
    argv = (ctypes.c_char_p * (len(words) + 1))(*words)
    pointer = _native.create(argv, maze_file, len(maze_file or b""), legend, seed, error)
    if not pointer:
        raise ValueError(re.sub(r"^--[a-z-]+", lambda flag: _keyword(flag[0]), str(error)))
    return pointer, str(error)


def game_of_snapshot(
    mode: str, seats: int, seat: int, maze: bytes, turn: bytes, like: Game | None = None
) -> Game:
    """`like` is a game of an earlier snapshot with the same maze, which it saves working out."""
    error = _native.Error()
    pointer = _native.of_snapshot(
        *(mode.encode(), seats, seat, like._pointer if like else None),
        *(maze, len(maze), turn, len(turn), error),
    )
    if not pointer:
        raise ValueError(str(error))
    return Game._owning(pointer, (mode, seats, seat, maze, turn))


def _unpickle(
    version: int, rules: int, seed: int | None, origin: tuple[Any, ...], actions: bytes
) -> Game:
    """Plays the game again from its start."""
    if (version, rules) != (_PICKLE_VERSION, _native.rules_id()):
        raise ValueError("this game was pickled by a release with other rules, or another format")
    if seed is None:
        game = game_of_snapshot(*origin)
    else:
        game = Game._owning(_create(seed, *origin)[0], origin)
    for action in actions:
        game.step(action)
    return game


class Game:
    """A match in which you have the first seat, and built-in bots have the others.

    The options are the tool's match options, as keywords: `Game("battle", maze="classic",
    turn_seconds=10, against="normal")`. With the same seed, it is the match that the tool plays.
    """

    __slots__ = ("_origin", "_pointer")
    _pointer: int
    _origin: tuple[Any, ...]  # what it was made from, for a pickle

    def __new__(cls, mode: str = "arcade", *, seed: int | None = None, **options: Option) -> Game:
        seed = secrets.randbits(63) if seed is None else check_seed(seed)
        maze, legend = options.get("maze"), options.pop("legend", None)
        maze_file = None
        if isinstance(maze, os.PathLike) or (isinstance(maze, str) and os.path.isfile(maze)):
            with open(maze, "rb") as file:
                maze_file = file.read(_MAZE_FILE_MAX + 1)  # enough for the library to refuse it
            options["maze"] = Path(maze).stem
        symbols = None if legend is None else _c_text("legend", str(legend))
        origin = _command_line(mode, options), maze_file, symbols
        pointer, warning = _create(seed, *origin)
        game = cls._owning(pointer, origin)
        if warning:
            warnings.warn(warning, stacklevel=2)
        return game

    @classmethod
    def _owning(cls, pointer: int, origin: tuple[Any, ...]) -> Game:
        game = object.__new__(cls)
        game._pointer = pointer
        game._origin = origin
        return game

    # The default keeps the function alive while the interpreter shuts down.
    def __del__(self, destroy: Callable[[int], None] = _native.destroy) -> None:
        destroy(self._pointer)

    def clone(self) -> Game:
        """An exact copy, which can be stepped without changing this game."""
        return self._owning(_native.clone(self._pointer), self._origin)

    __copy__ = clone

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        still = self.clone()  # which no other thread can step meanwhile
        taken = _native.actions(still._pointer).contents
        actions = ctypes.string_at(taken.data, taken.size)
        return _unpickle, (_PICKLE_VERSION, _native.rules_id(), still.seed, self._origin, actions)

    def _anew(self) -> Game:
        """A match with the same options, which shares no memory with this one."""
        return self._owning(_create(0, *self._origin)[0], self._origin)

    def step(self, action: SupportsIndex) -> int:
        """Holds the stick for six frames, and returns the points that you gained.

        It then runs on through any time in which you can only wait, such as a death or a rival's
        turn. A game that is over stays as it is.
        """
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        points: int = _native.step(self._pointer, number if 0 <= number <= 255 else -1)
        if points < 0:
            check_number("an action", action, 0, self.action_count - 1)
        return points

    def _restart(self, seed: int | None) -> None:
        if not _native.restart(self._pointer, -1 if seed is None else check_seed(seed)):
            raise ValueError("a game that a bot was given cannot begin anew")

    def _facts(self) -> _native.Facts:
        facts = _native.Facts()
        _native.facts(self._pointer, facts)
        return facts

    @property
    def over(self) -> bool:
        return bool(self._facts().is_over)

    @property
    def score(self) -> int:
        return int(self._facts().score)

    @property
    def lead(self) -> int:
        """Your score, less the best of the others."""
        return int(self._facts().lead)

    @property
    def deaths(self) -> int:
        return int(self._facts().deaths)

    @property
    def outcome(self) -> int:
        """1 once you have won, and -1 once you have lost. Otherwise 0."""
        return int(self._facts().outcome)

    @property
    def turn(self) -> int:
        """From 1. Each level of arcade is a turn."""
        return int(self._facts().turn)

    @property
    def frame(self) -> int:
        """Since the turn's countdown began, at 60 a second."""
        return int(self._facts().frame)

    @property
    def seed(self) -> int | None:
        """None in a game that a bot was given."""
        seed: int = _native.seed(self._pointer)
        return seed if seed >= 0 else None

    @property
    def action_count(self) -> int:
        return int(self._facts().actions)

    @property
    def position(self) -> tuple[int, int]:
        """Your tile, as (x, y)."""
        status = self.grid()["status"]
        return int(status[Status.X]), int(status[Status.Y])

    def open_ways(self) -> list[Action]:
        """Those of up, left, down and right that do not lead into a wall from your tile."""
        ways = _native.open_ways(self._pointer)
        return [Action(way) for way in range(4) if ways >> way & 1]

    def _observe(self, kind: Kind) -> Any:  # noqa: ANN401
        observation, addresses = observations.empty(kind)
        _native.observe(self._pointer, addresses, 0)
        return observation

    def grid(self) -> Grid:
        """What an environment observes by default."""
        grid: Grid = self._observe("grid")
        return grid

    def distances(self) -> NDArray[np.uint8]:
        """What an environment observes with `observation="distances"`."""
        distances: NDArray[np.uint8] = self._observe("distances")
        return distances

    def maze(self) -> NDArray[np.uint8]:
        """The whole maze in the planes of a grid's window, indexed by [plane, y, x]."""
        facts = self._facts()
        planes = np.empty((len(Plane), facts.maze_height, facts.maze_width), np.uint8)
        if not _native.draw_maze(self._pointer, planes.ctypes.data, *planes.shape[:0:-1]):
            raise RuntimeError("another thread has stepped this game into a new maze")
        return planes

    def save_replay(self, path: str | os.PathLike[str], name: str = "Python") -> None:
        """Writes the match as a replay. One that is not over ends there, with your forfeit."""
        replay, error = _native.Bytes(), _native.Error()
        player = _c_text("a name", name)
        if not _native.write_replay(self._pointer, player, int(time.time()), replay, error):
            _native.free_bytes(replay)
            raise ValueError(str(error))
        content = ctypes.string_at(replay.data, replay.size)
        _native.free_bytes(replay)
        Path(path).write_bytes(content)

    def __str__(self) -> str:
        """The maze as text. You are @, a threat is G, and prey is g."""
        planes = self.maze()
        symbols = np.full(planes.shape[1:], " ")
        for plane in (0, 1, 2, 3, 7, 6, 5, 4):
            symbols[planes[plane] == 1] = "#.o%Gg+?"[plane]
        symbols[self.position[::-1]] = "@"
        return "\n".join(map("".join, symbols))
