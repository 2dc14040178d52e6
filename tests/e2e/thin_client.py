"""A client that knows only docs/reference/protocol.md, and none of the game's code."""

import collections
import socket

import msgpack
from rig import PATIENCE
from wire import PREAMBLE, frame

REFUSAL, WELCOME, ROOM, MAZE, KEYFRAME, DELTA, RESULT = range(7)
JOIN, INPUT, PING, LEAVE = range(64, 68)
UP, LEFT, DOWN, RIGHT = range(4)
DIRECTION, X, Y, FLIP_DOT, SEAT, SCORE, TURN, FRAME, HEROES, GHOSTS = (
    0,
    1,
    2,
    5,
    7,
    8,
    11,
    12,
    21,
    22,
)
DOT_EVENTS = (0, 1)
MOVES = [(0, -1), (-1, 0), (0, 1), (1, 0)]
DIAGONALS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]


class Connection:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = self.socket.makefile("rb")
        self.socket.sendall(PREAMBLE)
        if self.take(len(PREAMBLE)) != PREAMBLE:
            raise ValueError("another protocol")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.socket.close()

    def take(self, size):
        data = self.stream.read(size)
        if len(data) < size:
            raise ConnectionError("closed")
        return data

    def send(self, *fields):
        self.socket.sendall(frame(msgpack.packb(fields)))

    def join(self, room, name, secret="", settings=()):
        self.send(JOIN, room, [name], settings, b"", 0, "", "", 0, [secret])

    def receive(self):
        size = shift = 0
        while True:
            byte = self.take(1)[0]
            size |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                kind, *fields = msgpack.unpackb(self.take(size))
                return kind, fields

    def until(self, wanted):
        while True:
            kind, fields = self.receive()
            if kind == wanted:
                return fields
            assert kind != REFUSAL, fields


def pairs(flat, offset):
    for key, value in zip(flat[::2], flat[1::2], strict=True):
        if key % 8 == offset:
            yield key // 64, key // 8 % 8, value


class View:
    def __init__(self, maze, changes=(), dots=b""):
        self.width, self.height = maze[1:3]
        self.values = collections.defaultdict(int)
        self.dots = {i for i in range(len(dots) * 8) if dots[i // 8] >> i % 8 & 1}
        self.change(changes, 0)

    def change(self, changes, offset):
        for what, whose, value in pairs(changes, offset):
            if what == FLIP_DOT:
                self.dots ^= {value}
            else:
                self.values[what, whose] = value

    def step(self, actor, code):
        dx = dy = 0
        if 1 <= code <= 8:
            self.values[DIRECTION, actor] = (code - 1) % 4
            dx, dy = (part * (1 if code <= 4 else 2) for part in MOVES[(code - 1) % 4])
        elif code:
            dx, dy = DIAGONALS[code - 9]
        for axis, move, tiles in ((X, dx, self.width), (Y, dy, self.height)):
            self.values[axis, actor] = (self.values[axis, actor] + move + 16) % (
                8 * tiles + 32
            ) - 16

    def play(self, frames, steps=b"", events=(), changes=()):
        """Yields the tile of each dot and pellet that is eaten."""
        values = self.values
        actors = [*range(values[HEROES, 0]), *range(4, 4 + values[GHOSTS, 0])]
        codes = (half for byte in steps for half in (byte & 15, byte >> 4))
        for offset in range(frames):
            values[FRAME, 0] += 1
            before, eaters = set(self.dots), []
            for actor in actors:
                self.step(actor, next(codes, 0))
            for kind, actor, points in pairs(events, offset):
                values[SCORE, values[SEAT, actor]] += points
                if kind in DOT_EVENTS:
                    x, y = self.tile(actor)
                    self.dots.discard(y * self.width + x)
                    eaters.append(actor)
            self.change(changes, offset)
            # A move that no step code makes, such as a fast corner, is only known by now.
            for x, y in map(self.tile, eaters):
                assert y * self.width + x in before - self.dots
                yield values[TURN, 0], values[FRAME, 0], x, y

    def tile(self, actor):
        return self.values[X, actor] // 8, self.values[Y, actor] // 8
