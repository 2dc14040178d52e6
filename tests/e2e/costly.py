"""Many clients on one loopback address that ask a server for costly things."""

import collections
import contextlib
import selectors
import socket
import time
import urllib.request
import zlib
from pathlib import Path

import msgpack
from rig import PATIENCE
from wire import PREAMBLE, frame

REFUSAL, WELCOME, ROOM, MAZE, KEYFRAME, DELTA, RESULT, NOTICE = range(8)
JOIN, INPUT, PING, LEAVE, READY, START, ASK_PAUSE, ASK_MINDS, ASK_PREDICTION = range(64, 73)
CHOOSE_MAZE, SET_UP, UNREADY, ASK_ROOM_LIST, ASK_SCORES = range(73, 78)
BATTLE, ARCADE, COOP, VERSUS, GHOSTS, SWARM, ARENA = range(7)
HUNTER = HARD = 3

# Each address on loopback then has the limits that a remote one has.
AS_IF_REMOTE = ("--set", "limits.include_loopback=yes")

SWITCHES = (Path(__file__).parent / "mazes/switches.maze").read_bytes()  # slow to check
TIMERS = (Path(__file__).parent / "mazes/timers.maze").read_bytes()  # slow for hunters and bots

SETTINGS = {
    "mode": 0,
    "ghosts": 2,
    "rounds": 3,
    "turn_seconds": 4,
    "seats": 8,
    "bots": 9,
    "bot_level": 10,
    "maze": 13,
    "side": 17,
    "throng": 18,
}


def settings(**chosen):
    fields = [0] * (max(SETTINGS.values()) + 1)
    for name, value in ({"maze": ""} | chosen).items():
        fields[SETTINGS[name]] = value
    return fields


def pillars(side):
    """A field of pillars as a bitmap. It packs into next to nothing, and has a very large mesh."""
    open_row, pillar_row = b"\xff" * (side // 8), b"\xee" * (side // 8)
    rows = b"".join(pillar_row if y % 4 == 2 else open_row for y in range(side))
    return b"\0\1" + side.to_bytes(2, "little") * 2 + b"\7pillars" + zlib.compress(rows, 9)


def fetch(port, path):
    with urllib.request.urlopen(f"http://127.0.0.1:{port}{path}") as answer:
        return answer.read().decode()


def metrics(port):
    lines = [line for line in fetch(port, "/metrics").splitlines() if not line.startswith("#")]
    pairs = (line.removeprefix("pacbattle_").rsplit(" ", 1) for line in lines)
    return {name: float(value) for name, value in pairs}


class Client:
    """Notes when each kind of message came, and keeps the words of refusals and notices."""

    def __init__(self, port, address):
        self.opened = self.pinged = time.monotonic()
        self.socket = socket.create_connection(("127.0.0.1", port), source_address=(address, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(PREAMBLE)
        self.unread = bytearray()
        self.skip = len(PREAMBLE)
        self.is_open = True
        self.times = collections.defaultdict(list)
        self.words = []
        self.result = None

    def send(self, *fields):
        with contextlib.suppress(OSError):
            self.socket.sendall(frame(msgpack.packb(fields)))

    def next_message(self):
        size = 0
        for place, byte in enumerate(self.unread[:4]):
            size |= (byte & 0x7F) << 7 * place
            if byte < 0x80:
                body = self.unread[place + 1 : place + 1 + size]
                if len(body) < size:
                    return None
                del self.unread[: place + 1 + size]
                return body
        return None

    def receive(self):
        try:
            chunk = self.socket.recv(1 << 18)
        except OSError:
            chunk = b""
        self.is_open = bool(chunk)
        self.unread += chunk[self.skip :]
        self.skip = max(0, self.skip - len(chunk))
        while body := self.next_message():
            kind = body[3 if body[0] == 0xDC else 1]  # after the array's header
            self.times[kind].append(time.monotonic())
            if kind in (REFUSAL, NOTICE):
                self.words.append(msgpack.unpackb(body)[2 if kind == REFUSAL else 1])
            elif kind == RESULT:
                self.result = msgpack.unpackb(body)[1:]


class Crowd(contextlib.AbstractContextManager):
    """Its clients read and ping only during run()."""

    def __init__(self, port, address):
        self.port, self.address = port, address
        self.selector = selectors.DefaultSelector()
        self.clients = []

    def join(self, room, wanted=(), maze=b"", by_hand=False, watches=False):
        client = Client(self.port, self.address)
        names = [] if watches else [f"guest {len(self.clients)}"]
        client.send(JOIN, room, names, wanted, maze, 0, "", "", 0, [], 0, int(by_hand))
        self.selector.register(client.socket, selectors.EVENT_READ, client)
        self.clients.append(client)
        return client

    def plays_or_is_refused(self, client):
        assert self.run(PATIENCE, lambda: client.times[DELTA] or not client.is_open)
        return client.is_open

    def play(self, room, wanted, maze=b""):
        """Asks again for as long as the address has to wait for its share of the CPU."""
        while True:
            client = self.join(room, wanted, maze)
            if self.plays_or_is_refused(client) or "CPU" not in client.words[-1]:
                return client
            self.run(0.2)

    def present(self):
        return [key.data for key in self.selector.get_map().values()]

    def drop(self, client):
        client.is_open = False
        self.selector.unregister(client.socket)
        client.socket.close()

    def run(self, seconds, until=lambda: False):
        end = time.monotonic() + seconds
        while not until() and (now := time.monotonic()) < end:
            for client in self.present():
                if now - client.pinged > 1:
                    client.pinged = now
                    client.send(PING, 0)
            for key, _ in self.selector.select(min(end - now, 0.1)):
                key.data.receive()
                if not key.data.is_open:
                    self.drop(key.data)
        return until()

    def words(self):
        return collections.Counter(word for client in self.clients for word in client.words)

    def __exit__(self, *_):
        for client in self.present():
            self.drop(client)
        self.selector.close()
