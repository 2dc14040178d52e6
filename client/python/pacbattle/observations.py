"""What a player sees, as NumPy arrays: the names of their rows and columns, and their spaces."""

from enum import IntEnum
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pacbattle import _native
from pacbattle._native import address

Kind = Literal["grid", "distances"]
Grid = dict[str, NDArray[Any]]

WINDOW_SIDE = 21
FAR = 100
"""The highest number in `distances`. As a distance, it also means that there is none."""


class Plane(IntEnum):
    """The planes of a grid's `window`, and of `Game.maze()`."""

    WALL = 0
    DOT = 1
    PELLET = 2
    FRUIT = 3
    THREAT = 4
    PREY = 5
    BYSTANDER = 6
    LURE = 7


class Look(IntEnum):
    """The last column of a grid's `actors`."""

    ABSENT = 0
    NORMAL = 1
    DYING = 2
    POWERED = 3
    FADED = 4
    BLUE = 5
    EYES = 6


class Status(IntEnum):
    """The items of a grid's `status`."""

    X = 0
    Y = 1
    ACTOR = 2
    FRAMES_LEFT = 3
    SPARE_LIVES = 4
    LEVEL = 5
    DOTS_LEFT = 6
    CHASING = 7
    FRIGHT_ENDING = 8


class Column(IntEnum):
    """The columns of `distances`, whose rows are up, left, down and right."""

    OPEN = 0
    FACING = 1
    ROOM = 2
    DOT = 3
    PELLET = 4
    FRUIT = 5
    THREAT = 6
    PREY = 7
    LURE = 8


_WINDOW = (len(Plane), WINDOW_SIDE, WINDOW_SIDE)
_ACTORS = (8, 4)
_STATUS = (len(Status),)
_DISTANCES = (4, len(Column))
_PIXELS = 8 * (1024 + 2)  # across the largest maze, and into a tunnel


def space(kind: Kind) -> spaces.Space[Any]:
    if kind == "distances":
        return spaces.Box(0, FAR, _DISTANCES, np.uint8)
    if kind != "grid":
        raise ValueError(f'observation takes "grid" or "distances", not {kind!r}')
    lowest = np.tile([-_PIXELS, -_PIXELS, 0, 0], (_ACTORS[0], 1))
    highest = np.tile([_PIXELS, _PIXELS, 3, max(Look)], (_ACTORS[0], 1))
    status = np.array([1023, 1023, 7, 216_000, 99, 2_000_000, 4096, 1, 1])
    return spaces.Dict(
        window=spaces.Box(0, 1, _WINDOW, np.uint8),
        actors=spaces.Box(lowest, highest, dtype=np.int16),
        status=spaces.Box(0, status, dtype=np.int32),
    )


def empty(kind: Kind, *count: int) -> tuple[Any, _native.Observations]:
    """New arrays, for one game or for a count of them, and their addresses for the library."""
    if kind == "distances":
        distances = np.empty(count + _DISTANCES, np.uint8)
        return distances, _native.Observations(None, None, None, address(distances))
    window = np.empty(count + _WINDOW, np.uint8)
    actors = np.empty(count + _ACTORS, np.int16)
    status = np.empty(count + _STATUS, np.int32)
    grid = {"window": window, "actors": actors, "status": status}
    return grid, _native.Observations(address(window), address(actors), address(status))
