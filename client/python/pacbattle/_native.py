"""The C library, as native/exports.h declares it."""

import ctypes
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_int32, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

# A PyDLL keeps Python's lock during a call. Clones share memory, and that makes them safe to use
# from several threads.
_library = ctypes.PyDLL(str(Path(__file__).with_name("libpacbattle.so")))

FACT_NAMES = (
    *("score", "lead", "deaths", "outcome", "turn", "frame"),
    *("is_over", "awaits_stick", "actions", "maze_width", "maze_height", "is_world"),
)


class Facts(ctypes.Structure):
    _fields_ = [(name, c_int32) for name in FACT_NAMES]


class Observations(ctypes.Structure):
    _fields_ = [(name, c_void_p) for name in ("window", "actors", "status", "distances")]


class Batch(ctypes.Structure):
    _fields_ = [
        ("games", c_void_p),
        ("count", c_int32),
        ("steps_max", c_int32),
        *((name, c_void_p) for name in ("actions", "rewards", "terminated", "truncated", "facts")),
    ]


class Bytes(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t), ("capacity", c_size_t)]


class Error(ctypes.Structure):
    _fields_ = [("text", ctypes.c_char * 256)]

    def __str__(self) -> str:
        return str(self.text, errors="replace")


def address(array: Any) -> int:  # noqa: ANN401
    """Of a NumPy array's data. It takes a third of the time of `array.ctypes.data`."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array))


def _function(name: str, result: type | None, *arguments: type) -> Callable[..., Any]:
    function = _library[f"pacbattle_{name}"]
    function.restype = result
    function.argtypes = arguments
    return function


_GAME = c_void_p
_SPAN = (c_char_p, c_size_t)
_ERROR = ctypes.POINTER(Error)
_OUT = ctypes.POINTER(Observations)
_BYTES = ctypes.POINTER(Bytes)

_function("on_no_memory", None, c_void_p)(ctypes.pythonapi.PyErr_NoMemory)

rules_id = _function("rules_id", c_int32)
mode_name = _function("mode_name", c_char_p, c_int32)
option_flag = _function("option_flag", c_char_p, c_int32, c_int32)
create = _function("create", _GAME, ctypes.POINTER(c_char_p), *_SPAN, c_char_p, c_uint64, _ERROR)
of_snapshot = _function(
    "of_snapshot", _GAME, c_char_p, c_int32, c_int32, _GAME, *_SPAN, *_SPAN, _ERROR
)
clone = _function("clone", _GAME, _GAME)
destroy = _function("destroy", None, _GAME)
restart = _function("restart", c_bool, _GAME, c_int64)
seed = _function("seed", c_int64, _GAME)
actions = _function("actions", _BYTES, _GAME)
step = _function("step", c_int32, _GAME, c_int32)
step_batch = _function("step_batch", c_bool, ctypes.POINTER(Batch), _OUT)
facts = _function("facts", None, _GAME, ctypes.POINTER(Facts))
observe = _function("observe", None, _GAME, _OUT, c_int32)
open_ways = _function("open_ways", c_uint32, _GAME)
draw_maze = _function("draw_maze", c_bool, _GAME, c_void_p, c_int32, c_int32)
write_replay = _function("write_replay", c_bool, _GAME, c_char_p, c_int64, _BYTES, _ERROR)
free_bytes = _function("free_bytes", None, _BYTES)
