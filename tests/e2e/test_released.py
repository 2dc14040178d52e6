"""What release 1 stored and said still holds. See tests/released/README.md."""

import csv
import hashlib
import json
import re
import shutil
import socket
import sqlite3
from contextlib import closing
from itertools import chain, repeat
from pathlib import Path

import msgpack
import pytest
from rig import PROMPTLY, json_lines
from thin_client import DELTA, PING, ROOM, Connection
from web_client import fetch, fetch_json

ROOT = Path(__file__).parents[2]
RELEASE = ROOT / "tests/released/1"

# These follow the clock or the release, or are words for people, so only their types must stay.
VARYING_KEYS = {"deviation", "provisional", "version", "error", "warnings"}


# The upgrade steps of CHANGELOG.md that change an answer in the samples.
UPGRADED_TEXTS = {"Doors": "player's own"}  # an uploaded maze's name


def take_upgrade_steps(message):
    if isinstance(message, list):
        return [take_upgrade_steps(item) for item in message]
    return UPGRADED_TEXTS.get(message, message)


def sample(name):
    return json_lines((RELEASE / name).read_text(encoding="utf-8"))


def check_keeps(old, new, where):
    """An object may have gained keys, and nothing else may differ."""
    assert type(new) is type(old), where
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), where
        for key, value in old.items():
            if key in VARYING_KEYS:
                assert type(new[key]) is type(value), f"{where} {key}"
            else:
                check_keeps(value, new[key], f"{where} {key}")
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for items in zip(old, new, strict=True):
            check_keeps(*items, where)
    else:
        assert new == old, where


def check_output(old, new, where):
    """`old` has one of the keys below. A table may have gained columns at its end."""
    if "json" in old:
        values = json_lines(new) if len(old["json"]) > 1 else [json.loads(new)]
        check_keeps(old["json"], values, where)
    elif "csv" in old:
        head = next(csv.reader(old["csv"].splitlines()))
        assert next(csv.reader(new.splitlines()))[: len(head)] == head, where
        check_keeps(*(list(csv.DictReader(it.splitlines())) for it in (old["csv"], new)), where)
    elif "has" in old:
        assert set(old["has"]) <= set(re.findall(r"[-\w]+(?:\.\w+)*", new)), where
    else:
        assert new == old["text"], where


def message_keeps(old, new, varying, place=""):
    """A record may have gained fields at its end. Those at a varying place may be anything."""
    if place in varying:
        return True
    if not isinstance(old, list):
        return not old if new is None else new == old
    return isinstance(new, list | None) and all(
        message_keeps(item, later, varying, f"{place}.{i}".lstrip("."))
        for i, (item, later) in enumerate(zip(old, chain(new or (), repeat(None)), strict=False))
    )


def await_message(link, old, varying):
    """Others may come first."""
    kind, *fields = old
    unlike = []
    while True:
        try:
            got, new = link.receive()
        except OSError:
            pytest.fail(f"no {old}, only {unlike[-3:]}")
        if got == kind and message_keeps(fields, new, varying):
            return
        unlike += [new] if got == kind else []
        if got == DELTA:
            link.send(PING)


@pytest.fixture
def upgraded(rig):
    """Today's server, on the data folder and the settings of release 1."""
    shutil.copytree(RELEASE / "server", rig.folder / "data")
    return rig.server("--config", "data/pacbattle.ini", "--quiz", "data/questions.csv")


def test_no_sample_has_changed():
    listed = (ROOT / "tests/released/SHA256SUMS").read_text().splitlines()
    digests = {ROOT / name: digest for digest, name in map(str.split, listed)}
    found = [*ROOT.glob("tests/**/samples/**/*"), *ROOT.glob("tests/released/*/**/*")]
    assert {path for path in found if path.is_file()} == digests.keys()
    for path, digest in digests.items():
        assert hashlib.sha256(path.read_bytes()).hexdigest() == digest, f"restore {path}"


def test_the_api_gives_the_same_answers(upgraded):
    with Connection(upgraded.port) as link:
        link.join(
            "CLUB", "Hal", settings=[0] * 13 + [""] + [0] * 5 + [2]
        )  # the rules `battle`, once the default
        link.until(ROOM)
        for old in sample("http.jsonl"):
            status, body = fetch(upgraded.port, old["path"])
            assert status == old["status"], old["path"]
            if "sha256" in old:
                assert hashlib.sha256(body).hexdigest() == old["sha256"]
            else:
                check_output(old, body.decode(), old["path"])
            link.send(PING)


def run(rig, *words, program="pacbattle-tool"):
    process = rig.start(program, *words)
    assert process.popen.wait(PROMPTLY) == 0, process.err
    return process.out


def test_commands_take_the_same_words_and_print_the_same(rig, upgraded):
    places = {"ADDRESS": upgraded.address, "ROOT": ROOT}
    for old in sample("commands.jsonl"):
        program, *words = (word.format_map(places) for word in old["words"])
        if rig.programs[program].exists():  # a build may leave the window out
            check_output(old, run(rig, *words, program=program), " ".join(old["words"]))


@pytest.mark.parametrize("talk", sample("wire.jsonl"), ids=lambda talk: talk["name"])
def test_the_same_bytes_get_the_same_messages(upgraded, talk):
    with Connection(upgraded.port) as link:
        link.socket.settimeout(PROMPTLY)
        for step in talk["steps"]:
            if "send" in step:
                link.socket.sendall(bytes.fromhex(step["send"]))
            else:
                wanted = take_upgrade_steps(msgpack.unpackb(bytes.fromhex(step["get"])))
                await_message(link, wanted, step["varying"])


def ask_admin(rig, request):
    with socket.socket(socket.AF_UNIX) as caller, caller.makefile("rb") as stream:
        caller.settimeout(PROMPTLY)
        with pytest.MonkeyPatch.context() as patch:  # the whole path may be too long for an address
            patch.chdir(rig.folder / "data")
            caller.connect("admin.sock")
        caller.sendall(request)
        caller.shutdown(socket.SHUT_WR)
        return stream.read()


@pytest.mark.usefixtures("upgraded")
def test_the_admin_socket_speaks_version_1_and_refuses_a_later_one(rig):
    assert ask_admin(rig, b"admin 1\nbans\n") == b"0\nname Mr Rude\naddress 192.0.2.0/24\n"
    refusal = ask_admin(rig, b"admin 99\nbans\n")
    assert refusal.startswith(b"2\n")
    assert b'start with "admin 1"' in refusal


def test_the_log_keeps_its_keys(rig):
    server = rig.server("--set", "log.format=json")
    with Connection(server.port) as link:
        link.join("CLUB", "Hal")
        server.says("Hal")
    line = next(line for line in json_lines(server.err) if "Hal" in line["message"])
    assert (line["level"], line["room"]) == ("info", "CLUB")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", line["time"])


LATER_FILES = {
    "data/bans.txt": (
        "version 99\nname bo\n",
        ("pacbattle-server", "--data", "data", "--listen", "127.0.0.1", "--port", 0),
        "reads only version 1",
    ),
    "later.maze": (
        "pacbattle maze 99\n",
        ("pacbattle-tool", "maze", "check", "later.maze"),
        "format 99",
    ),
    "cup/journal.jsonl": (
        '{"version":99}\n',
        (
            "pacbattle-tool",
            "tournament",
            "--player",
            "a=easy",
            "--player",
            "b=easy",
            "--out",
            "cup",
        ),
        "newer",
    ),
    "homes/someone/data/pacbattle/certificates": (
        "pacbattle certificates, version 99\n",
        ("pacbattle-tool", "trust", "localhost", "--forget"),
        "newer",
    ),
}


@pytest.mark.parametrize("name", LATER_FILES)
def test_a_file_from_a_later_release_is_refused_and_left_alone(rig, name):
    text, command, reason = LATER_FILES[name]
    path = rig.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    rig.start(*command).fails(reason)
    assert path.read_text() == text


def test_a_tournament_from_a_later_release_is_skipped_and_kept(rig):
    shutil.copytree(RELEASE / "server", rig.folder / "data")
    later = msgpack.packb([99, "its terms"])
    with closing(sqlite3.connect(rig.folder / "data/scores.sqlite", isolation_level=None)) as file:
        file.execute("UPDATE tournaments SET record = ? WHERE id = 2", [later])
        server = rig.server()
        server.says("from a later release")
        run(rig, "tournament", "--server", server.address, "--open", "--detach")
        listed = fetch_json(server.port, "/api/v1/tournaments")["tournaments"]
        assert [it["id"] for it in listed] == [3, 1]
        assert file.execute("SELECT record FROM tournaments WHERE id = 2").fetchone() == (later,)
