"""A match beside clients that do everything wrong, on a server with little memory."""

import contextlib
import random
import socket
import struct
import time
from concurrent.futures import ThreadPoolExecutor

from rig import START_UP, agreed_result, outcome
from wire import JOIN, PING, PREAMBLE, frame, length, message

ASK_ROOM_LIST = 76
EACH = 10  # clients of a kind
GREETING_TIME_MAX = 10


def connect(port):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(GREETING_TIME_MAX + START_UP)
    connection.connect(("127.0.0.1", port))
    return connection


def says(data):
    def client(connection):
        connection.sendall(data)
        while connection.recv(4096):
            pass

    return client


def drips(data):
    def client(connection):
        connection.settimeout(1)
        for byte in data:
            connection.sendall(bytes([byte]))
            with contextlib.suppress(TimeoutError):
                while connection.recv(4096):
                    pass
                return
        raise AssertionError("the server waited for all of it")

    return client


def never_reads(connection):
    connection.sendall(PREAMBLE + message(JOIN, "MAIN"))
    for _ in range(80):
        connection.sendall(message(PING, 1) + message(ASK_ROOM_LIST))
        time.sleep(0.1)


def resets(connection):
    connection.sendall(PREAMBLE + message(JOIN, "MAIN") + length(500) + bytes(100))
    connection.recv(1)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


CLIENTS = [
    says(b""),
    says(random.Random(1).randbytes(1 << 16)),
    says(PREAMBLE + random.Random(2).randbytes(1 << 16)),
    says(PREAMBLE + length(1 << 30)),
    says(PREAMBLE + frame(b"\xdd\x01\x00\x00\x00")),
    says(PREAMBLE + frame(b"\x91" * 5000 + b"\x00")),
    drips(PREAMBLE + message(JOIN, "MAIN", ["Slow"])),
    drips(b"GET /healthz HTTP/1.1\r\n"),
    drips(b"\x16\x03\x01\x02\x00" + bytes(20)),
    never_reads,
    resets,
]


def seconds_of(client, port):
    with connect(port) as connection:
        start = time.monotonic()
        with contextlib.suppress(ConnectionError):
            client(connection)
        return time.monotonic() - start


def test_a_match_is_undisturbed_and_no_greeting_lasts_ten_seconds(rig):
    # A sanitizer reserves terabytes of addresses, so it cannot run under the cap.
    is_sanitized = b"__asan_init" in rig.programs["pacbattle-server"].read_bytes()
    server = rig.server(through=() if is_sanitized else ("prlimit", f"--as={256 << 20}"))
    options = ("--rounds", 1, "--turn-seconds", 4, "--seed", 5)
    ada, bo, watcher = rig.battle(server.address, *options)
    server.says("begins")
    with ThreadPoolExecutor(EACH * len(CLIENTS)) as pool:
        lives = list(pool.map(lambda client: seconds_of(client, server.port), CLIENTS * EACH))
    assert max(lives) < GREETING_TIME_MAX + (START_UP if is_sanitized else 0)
    assert outcome(agreed_result(ada, bo, watcher)) == rig.simulate("normal,normal", *options)
    assert not watcher.events("player_away")
    assert "refused a client: malformed" in server.err
