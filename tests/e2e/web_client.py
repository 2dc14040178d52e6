"""What a browser does on the wire, for tests that need no browser: HTTP and WebSocket."""

import http.client
import json
import re
import socket
import ssl

import msgpack
from rig import PATIENCE
from thin_client import Connection
from wire import PREAMBLE, frame

BINARY, CLOSE, PING, PONG = 0x82, 0x88, 0x89, 0x8A
MASK = b"\x01\x02\xfd\xfe"

TRUSTING = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TRUSTING.check_hostname = False
TRUSTING.verify_mode = ssl.CERT_NONE


def connect(port, tls=False, receive_buffer=None):
    connection = socket.socket()
    connection.settimeout(PATIENCE)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.connect(("127.0.0.1", port))
    return TRUSTING.wrap_socket(connection) if tls else connection


def fetch(port, path, tls=False, headers=None):
    """The status and the body."""
    client = http.client.HTTPConnection("127.0.0.1", port)
    with connect(port, tls) as client.sock:
        client.request("GET", path, headers=headers or {})
        with client.getresponse() as response:
            return response.status, response.read()


def fetch_json(port, path, tls=False):
    status, body = fetch(port, path, tls)
    assert status == 200, body
    return json.loads(body)


def assets_folder(port):
    """Where the page's files are, as /assets/EDITION/."""
    return "/" + re.search(r'"(assets/\w+/)', fetch(port, "/")[1].decode())[1]


def read_head(stream):
    """The status and the headers."""
    return int(stream.readline().split()[1]), http.client.parse_headers(stream)


def upgrade_request(path="/ws"):
    return (
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
    ).encode()


def masked(first, payload):
    """A frame of under 126 bytes."""
    hidden = bytes(byte ^ MASK[i % 4] for i, byte in enumerate(payload))
    return bytes([first, 0x80 | len(payload)]) + MASK + hidden


class WebSocket(Connection):
    """Answers pings, but sends none, like a page whose timers do not run."""

    def __init__(self, port, tls=False, path="/ws"):
        self.socket = connect(port, tls)
        self.stream = self.socket.makefile("rb")
        self.unread = b""
        self.socket.sendall(upgrade_request(path))
        assert read_head(self.stream)[0] == 101
        self.socket.sendall(masked(BINARY, PREAMBLE))
        assert self.take(len(PREAMBLE)) == PREAMBLE

    def read_frame(self):
        first, size = super().take(2)
        if size >= 126:
            size = int.from_bytes(super().take(2 if size == 126 else 8), "big")
        return first, super().take(size)

    def take(self, size):
        while len(self.unread) < size:
            first, payload = self.read_frame()
            if first == PING:
                self.socket.sendall(masked(PONG, payload))
            else:
                assert first == BINARY, payload
                self.unread += payload
        data, self.unread = self.unread[:size], self.unread[size:]
        return data

    def send(self, *fields):
        self.socket.sendall(masked(BINARY, frame(msgpack.packb(fields))))
