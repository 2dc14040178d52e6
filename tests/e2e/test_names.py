"""A name belongs to its owner on one server, however that is reached and whatever it renews."""

import json
import re
import shutil
import socket
import ssl
from pathlib import Path

import pytest
from lan import HOST, Lan
from rig import json_lines, wait_for
from test_tls import JOINED, fingerprint, issue, kept, restart, secrets, stop, visit
from wire import Listener, Relay

RELEASED = Path(__file__).parents[1] / "released/1-names"
SECOND = "192.168.77.9"
TAKEN = "belongs to someone"


class Eavesdropper(Listener):
    """A classmate's server, with a certificate of its own, that keeps what it is told."""

    def __init__(self, rig):
        issue(rig, "classmate")
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(rig.folder / "classmate.pem", rig.folder / "classmate.key")
        self.heard = b""
        super().__init__()

    def serve(self, connection):
        if connection.recv(1, socket.MSG_PEEK) == b"\x16":
            connection = self.tls.wrap_socket(connection, server_side=True)
        with connection:
            while chunk := connection.recv(4096):
                self.heard += chunk


class Wiretap(Relay):
    """A classmate's port that leads to the real server, and so shows the real certificate."""

    DELAY = STALL = 0
    heard = b""

    def deliver(self, line, sink):
        for _, chunk in iter(line.get, None):
            self.heard += chunk
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)


def succeeds(process):
    assert process.status() == 0
    return process.out


def admin(rig, *words):
    words = ("--data", rig.folder / "data", "admin", *words)
    return succeeds(rig.start("pacbattle-server", *words, user="host"))


def free(rig, name):
    return re.search(r"\w{4}-\w{4}-\w{4}", admin(rig, "free", name))[0]


def beside_server(lan, *words, user="Ada"):
    return lan.rig.start("pacbattle-tool", *words, user=user, through=lan.host.enter)


def with_new_certificate(rig, server, start):
    stop(server)
    (rig.folder / "data/server-key.pem").unlink()
    return start()


def take_released_files(rig):
    shutil.copytree(RELEASED / "server", rig.folder / "data")
    for user in ("Ada", "Bo"):
        shutil.copytree(RELEASED / user, kept(rig, user, ""))


def ratings(text):
    return {row["name"]: (row["rating"], row["matches"], row["guest"]) for row in json.loads(text)}


@pytest.mark.parametrize("words", [(), ("--tls",), ("--plain",)], ids=["automatic", "tls", "plain"])
def test_another_server_on_this_computer_learns_no_secret(rig, words):
    take_released_files(rig)
    visit(rig.bot(rig.server().address, "Ada"))
    owning = secrets(rig, "Ada")
    with Eavesdropper(rig) as other:
        rig.bot(other.address, "Ada", "--room", "CLUB", *words)
        wait_for(lambda: b"Ada" in other.heard, "the request to join")
        assert not [secret for secret in owning if secret.encode() in other.heard]


def test_without_tls_a_name_is_proved_to_ones_own_server_but_not_through_a_relay(rig, server):
    visit(rig.bot(server.address, "Ada"))
    visit(rig.bot(server.address, "Ada", "--plain"))
    with Wiretap(server.port) as relay:
        visit(rig.bot(relay.address, "Ada"))
        rig.bot(relay.address, "Ada", "--plain").fails("playing as a guest")
        assert b"Ada" in relay.heard
        assert not [secret for secret in secrets(rig, "Ada") if secret.encode() in relay.heard]


def test_on_loopback_a_new_certificate_matters_only_to_a_password_for_anothers_server(rig, server):
    with Wiretap(server.port) as relay:
        for address in (server.address, relay.address):
            visit(rig.bot(address, "Ada", "--password", "sesame"))
        with_new_certificate(
            rig, server, lambda: rig.server(listen=("--listen", "127.0.0.1", "--port", server.port))
        )
        visit(rig.bot(server.address, "Ada", "--password", "sesame"))
        visit(rig.bot(relay.address, "Ada"))
        rig.bot(relay.address, "Ada", "--password", "sesame").fails("certificate changed")


def test_a_name_from_localhost_works_at_the_other_address_and_on_another_computer(rig):
    lan = Lan(rig)
    server = lan.server()
    visit(beside_server(lan, "bot", "localhost", "--name", "Ada"))
    visit(beside_server(lan, "bot", HOST, "--name", "Ada"))
    lan.tool("bot", HOST, "--name", "Ada", user="laptop").fails(TAKEN)
    succeeds(rig.tool("names", "export", "--server", HOST, "-o", "names.txt", user="Ada"))
    succeeds(rig.tool("names", "import", "names.txt", user="laptop"))
    visit(lan.tool("bot", HOST, "--name", "Ada", user="laptop"))
    assert json_lines(succeeds(rig.tool("names", "list", user="Ada"))) == [
        {"name": "Ada", "server": "this-computer", "fingerprint": fingerprint(server)}
    ]


@pytest.mark.parametrize("vouched_at", [HOST, SECOND])
def test_one_word_for_the_same_server_opens_all_of_its_addresses(rig, vouched_at):
    lan = Lan(rig)
    lan.host.add_address(SECOND)
    server = lan.server()
    for address in (HOST, SECOND):
        visit(lan.tool("bot", address, "--name", "Ada"))
    with_new_certificate(rig, server, lan.server)
    lan.tool("bot", vouched_at, "--name", "Ada").fails("certificate changed")
    succeeds(lan.tool("trust", vouched_at, "--same-server"))
    for address in (SECOND, HOST):
        visit(lan.tool("bot", address, "--name", "Ada"))


def test_joining_by_ip_address_outlasts_renewals_for_the_same_name(rig):
    def ada():
        words = ("bot", server.address, "--name", "Ada", "--tls")
        return rig.start("pacbattle-tool", *words, user="Ada", SSL_CERT_FILE="root.pem")

    issue(rig, "root")
    server = rig.server(*issue(rig, "first", "root", "DNS:club.example"))
    visit(ada())
    for name, valid_for in (
        ("wild", "DNS:club.example,DNS:*.club.example"),
        ("third", "DNS:club.example"),
    ):
        server = restart(rig, server, *issue(rig, name, "root", valid_for))
        visit(ada())
    misnamed = issue(rig, "misnamed", "root", "DNS:other.example")
    for words in (misnamed, issue(rig, "alone", valid_for="DNS:club.example")):
        server = restart(rig, server, *words)
        ada().fails("certificate changed")


def test_a_proof_is_made_for_the_certificate_that_a_reload_brought(rig):
    words = issue(rig, "own")
    server = rig.server(*words)
    visit(rig.bot(server.address, "Ada"))
    issue(rig, "own")
    admin(rig, "reload")
    visit(rig.bot(server.address, "Ada"))
    assert len(set(secrets(rig, "Ada"))) == 2


@pytest.mark.parametrize("first", ["localhost", HOST, "export"])
def test_names_of_the_last_release_keep_their_owners_and_ratings(rig, first):
    """Ada claimed hers at localhost, and Bo his from another computer."""
    take_released_files(rig)
    lan = Lan(rig)
    lan.server()
    if first == "export":
        succeeds(rig.tool("names", "export", "-o", "names.txt", user="Ada"))
        succeeds(rig.tool("names", "import", "names.txt", user="laptop"))
        visit(lan.tool("bot", HOST, "--name", "Ada", user="laptop"))
    else:
        visit(beside_server(lan, "bot", first, "--name", "Ada"))
    for address in (HOST, "localhost"):
        for name in ("Ada", "Bo"):
            visit(beside_server(lan, "bot", address, "--name", name, user=name))
    lan.tool("bot", HOST, "--name", "Ada", user="Bo").fails(TAKEN)
    before = ratings((RELEASED / "scores.json").read_text())
    assert ratings(succeeds(lan.tool("scores", HOST))) == before


def test_the_window_keeps_the_names_of_the_last_release_on_its_own_server(rig, desk):
    take_released_files(rig)
    shutil.copytree(RELEASED / "server", kept(rig, "Ada", ""), dirs_exist_ok=True)
    ada = desk.open("Ada", "--host", "--listen", "127.0.0.1", "--port", 0)
    ada.shows("waiting")
    certificate = (RELEASED / "Bo/certificates").read_text().split()[-2]
    assert certificate in kept(rig, "Ada", "names").read_text()


def test_the_owner_follows_a_rename_by_either_name_and_across_a_lost_link(rig, server):
    visit(rig.bot(server.address, "Ada"))
    admin(rig, "rename", "Ada", "Ann")
    rig.bot(server.address, "Ann").fails(TAKEN)
    with Wiretap(server.port) as relay:
        ada = rig.first_bot(relay.address)
        ada.says('to "Ann"')
        bo = rig.bot(server.address, "Bo")
        ada.says("round 1")
        relay.cut()
        server.says("Ann is back")  # which can be too quick for the tool to report
        stop(bo)
        assert ada.result()["players"] == ["Ann", "Bo"]
    visit(rig.tool("bot", server.address, "--name", "Ann", "--room", "NEXT", user="Ada"))


def test_a_freed_name_goes_to_whoever_has_its_code(rig, server):
    def ada(user, *words):
        return rig.tool("bot", server.address, "--name", "Ada", *words, user=user)

    visit(ada("lost"))
    code = free(rig, "Ada")
    ada("thief").fails("is reserved")
    ada("thief", "--code", "AAAA-BBBB-CCCC").fails("not the code")
    ada("thief", "--code", "x" * 33).fails("at most 32 bytes", status=2)
    visit(ada("owner", "--code", code))
    ada("thief", "--code", code).fails(TAKEN)
    ada("owner").says(JOINED)


def test_the_window_asks_for_a_reserved_names_code(rig, desk, server):
    visit(rig.tool("bot", server.address, "--name", "Ada", user="lost"))
    code = free(rig, "Ada")
    ada = desk.open("Ada", server.address, "--code", "AAAA-BBBB-CCCC")
    ada.shows("code")
    assert "not the code" in ada.process.err
    ada.type(code.replace("-", "").lower())
    ada.go("Return", to="waiting")
