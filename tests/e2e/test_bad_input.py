"""Whatever goes wrong is said plainly and soon, and costs nobody else anything."""

import random
import re
import signal
import socket

import pytest
import wire
from namespaces import EMPTY_NAME_SERVER, SILENT_NAME_SERVER, isolate, start_name_server
from needs import need_built
from rig import ENDLESS, PROMPTLY, SHORT, agreed_result, outcome
from wire import JOIN, PING, PREAMBLE, Listener, exchange, frame, length, message, refusal

PROGRAMS = ["pacbattle", "pacbattle-server", "pacbattle-tool"]
JOIN_TIME_MAX = 8  # seconds


@pytest.mark.parametrize("program", PROGRAMS)
def test_help_version_and_wrong_usage(rig, program):
    need_built(rig, program)
    for option, start in (("--help", f"Usage: {program} "), ("--version", f"{program} ")):
        run = rig.start(program, option)
        assert (run.status(), run.err) == (0, "")
        assert run.out.startswith(start)
    wrong = rig.start(program, "--colour")
    wrong.fails("--colour", status=2)
    assert wrong.out == ""


def test_a_window_needs_a_display(rig):
    need_built(rig, "pacbattle")
    rig.start("pacbattle", "--bot", "easy").fails("there is no display")


# For each kind of file: its path, its text with an accent on line 2, and a command that reads it.
CHECK_SERVER = "pacbattle-server --check-config --listen 127.0.0.1 --data data"
TEXT_FILES = {
    "quiz": (
        "q.csv",
        "question,a,b,c,d,answer\nZoë?,w,x,y,z,a\n",
        "pacbattle-tool quiz check q.csv",
    ),
    "roster": (
        "r.csv",
        "name,bot\nZoë,easy\nBo,easy\n",
        "pacbattle-tool tournament --roster r.csv --rounds 1 --turn-seconds 5",
    ),
    "maze": ("m.txt", "#####\nname: Zoë\n#P.o#\n#####\n", "pacbattle-tool maze check m.txt"),
    "names": (
        "n.txt",
        f"pacbattle names, version 1\nclub:1980 {'a' * 64} {'b' * 64} Zoë\n",
        "pacbattle-tool names import n.txt",
    ),
    "configuration": ("s.ini", "[server]\nname = Zoë\n", f"{CHECK_SERVER} --config s.ini"),
    "bans": ("data/bans.txt", "version 1\nname Zoë\n", CHECK_SERVER),
}


@pytest.mark.parametrize("kind", TEXT_FILES)
def test_a_text_file_must_be_utf8(rig, kind):
    name, text, command = TEXT_FILES[kind]
    path = rig.folder / name
    path.parent.mkdir(exist_ok=True)
    for encoding, line in (("cp1252", 2), ("utf-16", 1), ("utf-16-le", 1)):
        path.write_bytes(text.encode(encoding))
        run = rig.start(*command.split())
        assert run.status() != 0
        assert "this is not UTF-8 text; save the file again" in run.err
        assert re.search(rf"line {line}\b|:{line}:", run.err)
    for encoding in ("utf-8", "utf-8-sig"):
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert rig.start(*command.split()).status() == 0


@pytest.mark.parametrize("command", ["pacbattle", "pacbattle-tool bot", "pacbattle-tool watch"])
def test_a_malformed_address(rig, command):
    need_built(rig, command.split()[0])
    for address, words in {
        "127.0.0.1:port": "a port is a number from 1 to 65535",
        "127.0.0.1:65536": "a port is a number from 1 to 65535",
        "[::1": "is not an address",
        ":1980": "is not an address",
        "ftp://127.0.0.1": "an invitation link starts with http://",
        "pacbattle://127.0.0.1/no": "3 to 16",
        "a" * 2000: "too long",
    }.items():
        rig.start(*command.split(), address).fails(words, status=2)


def test_a_name_that_does_not_resolve(rig):
    isolate(rig)
    start_name_server(rig, EMPTY_NAME_SERVER)
    rig.bot("nowhere.invalid", "Ada").fails("no computer of that name was found")


def test_a_name_server_that_never_answers(rig):
    isolate(rig)
    start_name_server(rig, SILENT_NAME_SERVER)
    rig.bot("nowhere.invalid", "Ada").fails("no name server answered", within=12 + PROMPTLY)


def test_a_refused_connection(rig):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{bound.getsockname()[1]}"
        for client in (rig.bot(address, "Ada"), rig.watcher(address)):
            client.fails(f"cannot connect to {address}: connection refused")


def test_a_full_room(rig, server):
    ada, bo, watcher = rig.battle(server.address, *SHORT)
    server.says("begins")
    rig.bot(server.address, "Cy").fails("room MAIN is full")
    assert agreed_result(ada, bo, watcher)["players"] == ["Ada", "Bo"]


def test_watching_an_empty_room(rig, server):
    rig.watcher(server.address, "--room", "void").fails("nobody is playing in room VOID")


@pytest.mark.parametrize("limit", ["rooms", "connections"])
def test_a_server_at_its_limit(rig, limit):
    server = rig.server("--set", f"limits.{limit}=1")
    rig.first_bot(server.address)
    rig.bot(server.address, "Bo", "--room", "OTHER").fails(f"its limit of 1 {limit}")


def test_a_busy_port(rig, server):
    second = rig.start_server(listen=("--listen", "127.0.0.1", "--port", server.port))
    second.fails(f"port {server.port} is already in use")
    assert second.out == ""


def test_a_killed_server_that_keeps_no_rooms(rig):
    (rig.folder / "data").write_text("a file, so there is no data folder")
    server = rig.server()
    clients = rig.battle(server.address, *ENDLESS)
    clients[-1].sees("dot")
    server.signal(signal.SIGKILL)
    for client in clients:
        client.fails(f"the server at {server.address} has gone")


@pytest.mark.slow
def test_a_stopped_server_is_noticed_at_once_and_given_up_later(rig, server):
    """From outside it looks like a dead link, so those in a match try for a minute."""
    clients = rig.battle(server.address, *ENDLESS)
    clients[-1].sees("dot")
    server.signal(signal.SIGSTOP)
    newcomer = rig.bot(server.address, "Cy", "--room", "OTHER")
    for client in clients:
        client.says("it has stopped answering; trying to reconnect", within=PROMPTLY)
    newcomer.fails(f"no answer from {server.address}")
    for client in clients:
        client.fails(f"pacbattle-tool: lost the connection to {server.address}", within=70)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_the_server_tells_its_clients_and_exits_cleanly(rig, number):
    server = rig.server()
    waiting = rig.first_bot(server.address, "--room", "OTHER")
    clients = rig.battle(server.address, *ENDLESS)
    clients[-1].sees("dot")
    with socket.create_connection(("127.0.0.1", server.port)):  # one that never says a word
        server.signal(number)
        assert server.status(within=PROMPTLY) == 0
    for client in clients:
        client.says("the server is restarting")
    waiting.says("the server is restarting" if number == signal.SIGTERM else "has shut down")


@pytest.mark.parametrize(
    "reply, words",
    [
        (b"", "no answer from 127.0.0.1"),
        (PREAMBLE, "no answer from 127.0.0.1"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "is not a Pacbattle server"),
        (wire.MAGIC + bytes([wire.VERSION + 1]), "update the game"),
        (wire.MAGIC + bytes([wire.VERSION - 1]), "update the server"),
        (PREAMBLE + frame(b"\xdd\xff\xff\xff\xff"), "sent something that this game cannot read"),
    ],
    ids=["silent", "only-greets", "web-server", "newer", "older", "malformed"],
)
def test_a_listener_that_is_not_our_server(rig, reply, words):
    with Listener(reply) as listener:
        for client in (rig.bot(listener.address, "Ada"), rig.watcher(listener.address)):
            client.fails(words)


@pytest.mark.parametrize("version", [wire.VERSION - 1, wire.VERSION + 1])
def test_a_client_of_another_version_is_told_why(server, version):
    answer = exchange(server.port, wire.MAGIC + bytes([version]))
    assert answer.startswith(PREAMBLE)
    assert refusal(wire.REFUSED_VERSION) in answer
    assert f"version {wire.VERSION}, and your game version {version}".encode() in answer


MALFORMED = {
    "an empty frame": length(0),
    "a length just over the limit": length(wire.FRAME_SIZE_MAX + 1),
    "a length without end": b"\xff" * 8,
    "a reserved byte": frame(b"\xc1"),
    "an array of four billion": frame(b"\xdd\xff\xff\xff\xff"),
    "a string longer than its frame": frame(b"\x92\x40\xdb\x7f\xff\xff\xff"),
    "deep nesting": frame(b"\x91" * 5000 + b"\x00"),
    "too many items": frame(b"\xdc\x20\x00" + bytes(0x2000)),
    "trailing bytes": frame(wire.pack([PING, 1]) + b"\x00"),
    "no array": frame(b"\x07"),
    "a field of the wrong type": message(JOIN, 5),
    "a number out of range": message(PING, -1),
    "a name too long": message(JOIN, "MAIN", ["x" * 200]),
    "a terminal's escape code": message(JOIN, "OTHER", ["\x1b[2J"]),
    "too many names": message(JOIN, "MAIN", ["a", "b", "c"]),
    "a watcher's bad bytes": message(JOIN, "MAIN") + frame(b"\xc1"),
    "a player's bad bytes": message(JOIN, "OTHER", ["Cy"]) + frame(b"\xc1"),
}


def test_bad_bytes_cost_only_their_sender(rig, server):
    options = ("--rounds", 1, "--turn-seconds", 6, "--seed", 5)
    ada, bo, watcher = rig.battle(server.address, *options)
    watcher.sees("dot")

    for name, data in MALFORMED.items():
        assert refusal(wire.REFUSED_MALFORMED) in exchange(server.port, PREAMBLE + data), name
    bad_name = message(JOIN, "no room", ["Cy"])
    assert refusal(wire.REFUSED_REQUEST) in exchange(server.port, PREAMBLE + bad_name)
    flood = message(PING, 1) * 1000
    assert refusal(wire.REFUSED_LIMIT) in exchange(server.port, PREAMBLE + flood)
    noise = random.Random(1).randbytes(1 << 20)
    assert exchange(server.port, b"\x00" + noise) == b""
    exchange(server.port, PREAMBLE + noise)
    assert ada.running, "the match ended before the bad bytes did"

    assert outcome(agreed_result(ada, bo, watcher)) == rig.simulate("normal,normal", *options)
    assert not watcher.events("player_away")
    assert "\x1b" not in server.err


@pytest.mark.parametrize("data", [b"", PREAMBLE + length(100) + b"\x91"], ids=["nothing", "half"])
def test_a_client_that_never_joins_is_dropped(server, data):
    answer = exchange(server.port, data, within=JOIN_TIME_MAX + PROMPTLY)
    assert not data or b"no room was joined in time" in answer
