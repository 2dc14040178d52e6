"""Other ends for the programs to talk to on loopback: raw bytes, impostors and a bad link."""

import contextlib
import queue
import socket
import threading
import time

from rig import PROMPTLY

MAGIC = b"\x89PAC"
VERSION = 1
PREAMBLE = MAGIC + bytes([VERSION])
FRAME_SIZE_MAX = 32 << 10
JOIN, PING = 64, 66
REFUSED_VERSION, REFUSED_MALFORMED, REFUSED_REQUEST, REFUSED_LIMIT = 1, 2, 3, 6


def pack(value):
    """As much of msgpack as these tests need."""
    if isinstance(value, list):
        return bytes([0x90 + len(value)]) + b"".join(map(pack, value))
    if isinstance(value, str):
        return bytes([0xD9, len(value.encode())]) + value.encode()
    return b"\xd2" + value.to_bytes(4, "big", signed=True)


def length(size):
    return bytes([size]) if size < 0x80 else bytes([size & 0x7F | 0x80]) + length(size >> 7)


def frame(body):
    return length(len(body)) + body


def message(*fields):
    return frame(pack(list(fields)))


def refusal(code):
    """How a refusal starts, in every version of the protocol."""
    return bytes([0x93, 0, code])


def exchange(port, data, within=PROMPTLY):
    """Sends the bytes, and returns all that comes back before the server hangs up."""
    deadline = time.monotonic() + within
    answer = b""
    with socket.create_connection(("127.0.0.1", port), within) as connection:
        with contextlib.suppress(ConnectionError):
            connection.sendall(data)
        with contextlib.suppress(ConnectionError):
            while chunk := connection.recv(4096):
                assert time.monotonic() < deadline, "the server keeps the connection"
                answer += chunk
    return answer


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def in_background(function, *arguments):
    def run():
        with contextlib.suppress(OSError):
            function(*arguments)

    threading.Thread(target=run, daemon=True).start()


def hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class Listener(contextlib.AbstractContextManager):
    """Answers every client's first bytes with the same reply, and then says nothing."""

    def __init__(self, reply=b""):
        self.reply = reply
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.socket.getsockname()[1]}"
        self.connections = []
        in_background(self.accept)

    def accept(self):
        while True:
            connection, _ = self.socket.accept()
            self.connections.append(connection)
            in_background(self.serve, connection)

    def serve(self, connection):
        connection.recv(4096)
        connection.sendall(self.reply)

    def cut(self):
        for connection in list(self.connections):
            hang_up(connection)

    def __exit__(self, *_):
        for connection in [self.socket, *self.connections]:
            hang_up(connection)
            connection.close()


class Relay(Listener):
    """Delays each direction, and stalls it now and then."""

    DELAY = 0.150
    STALL = 0.250
    STALL_PERIODS = (1.3, 1.7)  # up and down, so that the stalls sometimes add up

    def __init__(self, port):
        self.port = port
        super().__init__()

    def serve(self, client):
        server = socket.create_connection(("127.0.0.1", self.port))
        self.connections.append(server)
        ways = ((client, server), (server, client))
        for (source, sink), period in zip(ways, self.STALL_PERIODS, strict=True):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            line = queue.SimpleQueue()
            in_background(self.take, source, line, period)
            in_background(self.deliver, line, sink)

    def take(self, source, line, period):
        with contextlib.suppress(OSError):
            while chunk := source.recv(4096):
                due = time.monotonic() + self.DELAY
                line.put((due + max(0, self.STALL - due % period), chunk))
        line.put(None)

    def deliver(self, line, sink):
        for due, chunk in iter(line.get, None):
            time.sleep(max(0, due - time.monotonic()))
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)
