"""The online screens, tried as a new user would: by keys alone, from an empty home."""

import json
import select
import signal
import socket
import ssl

import msgpack
import pytest
from lan import HOST, Lan
from rig import SHORT
from wire import PREAMBLE, Listener

VERDICT = 16
UNHURRIED = ("--rounds", 1, "--turn-seconds", 6)


class Tap(Listener):
    """Stands in for the server with its certificate, and keeps what the server says."""

    def __init__(self, port, key):
        self.port = port
        self.streams = []
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(key)
        super().__init__()

    def serve(self, connection):
        stream = bytearray()
        with (
            self.tls.wrap_socket(connection, server_side=True) as client,
            socket.create_connection(("127.0.0.1", self.port)) as server,
        ):
            self.streams.append(stream)
            while True:
                for source in select.select([client, server], [], [])[0]:
                    if not (chunk := source.recv(1 << 16)):
                        return
                    if source is server:
                        stream += chunk
                    (client if source is server else server).sendall(chunk)

    def said(self, kind):
        """The fields of each such message on the latest connection."""
        rest = bytes(self.streams[-1][len(PREAMBLE) :])
        found = []
        while len(rest) > 2:
            start = 1 if rest[0] < 0x80 else 2
            end = start + (rest[0] if start == 1 else rest[0] & 0x7F | rest[1] << 7)
            if end <= len(rest) and (message := msgpack.unpackb(rest[start:end]))[0] == kind:
                found.append(message[1:])
            rest = rest[end:]
        return found


def guests(scores):
    """For each name that the tool lists, whether it is a guest's."""
    assert scores.status() == 0
    return {player["name"]: player["guest"] for player in json.loads(scores.out)}


def stop(process):
    process.signal(signal.SIGTERM)
    process.status()


def start_again(rig, server):
    return rig.server(listen=("--listen", "127.0.0.1", "--port", server.port))


@pytest.mark.slow
def test_from_a_first_start_to_a_replay(rig, desk, server):
    with Tap(server.port, rig.folder / "data/server-key.pem") as tap:
        ada = desk.start("Ada", *UNHURRIED, size="800x400")  # with room for the quiz
        ada.shows("menu")
        ada.go("Down", "Return", to="name")
        ada.type("ada")
        ada.go("Return", to="servers")
        ada.type(tap.address)
        ada.go("Return", to="lobby")
        ada.go("Return", to="searching")
        bo = rig.bot(server.address, "Bo", "--quick", *UNHURRIED)

        ada.offers("Answer")
        ada.tap("3")
        _, _, chosen, *_ = ada.process.until(lambda: tap.said(VERDICT), "a verdict")[0]
        assert chosen == 2
        result = ada.result()
        assert result == bo.result()
        assert result["players"] == ["ada", "Bo"]
        assert guests(rig.tool("scores", server.address)) == {"ada": False, "Bo": False}

        ada.go("l", to="scores")
        ada.accepts("Player's page")
        ada.accepts("Replay")
        ada.shows("replay")
        ada.go("Escape", to="scores")
        ada.go("Escape", "Escape", to="result")
        ada.go("Escape", to="lobby")
        stop(ada.process)

        again = desk.start("Ada")
        again.shows("menu")
        again.go("Down", "Return", to="servers")
        again.go("Return", to="lobby")
        again.go("Return", to="searching")
        server.says("ada joins", times=2)


def test_a_taken_name_leads_to_another(rig, desk, server):
    stop(rig.first_bot(server.address))
    other = desk.start("Other", server.address, "--name", "ADA", "--quick")
    other.shows("name")
    other.go("Return", to="searching")
    server.says("ADA 2 joins")
    other.close()
    assert other.process.status() == 0


def test_a_changed_certificate_is_accepted_only_on_purpose(rig, desk, server):
    ada = desk.open("Ada", server.address, "--tls", "--lobby")
    ada.shows("lobby")
    ada.go("Escape", to="menu")
    stop(server)
    (rig.folder / "data/server-key.pem").unlink()
    start_again(rig, server)
    for keys in (["Return"], ["Down", "Return", "Escape", "Escape"]):
        ada.go("Down", "Return", to="servers")
        ada.go("Return", to="certificate")
        ada.go(*keys, to="menu")
        ada.tap("Up")
    ada.go("Down", "Return", to="servers")
    ada.go("Return", to="certificate")
    ada.go("Down", "Return", "Return", to="lobby")


@pytest.mark.slow
def test_a_tv_outlasts_its_server_without_a_key(rig, desk, server):
    tv = desk.start("Corridor", server.address, "--tv")
    tv.shows("tv")
    for number in (1, 2):
        ada = rig.first_bot(server.address, *SHORT)
        rig.bot(server.address, "Bo")
        tv.shows("watching")
        assert tv.result(number) == ada.result()
        stop(server)
        tv.shows("tv")
        server = start_again(rig, server)


def test_a_server_is_found_on_the_local_network_and_a_plain_link_makes_a_guest(rig, desk):
    lan = Lan(rig)
    lan.server()
    ada = desk.start("Ada", "--name", "Ada", "--plain", *SHORT, through=lan.guest.enter)
    ada.shows("menu")
    ada.go("Down", "Return", to="servers")
    ada.tap("Down")
    ada.accepts("Search")
    ada.accepts("Connect")
    ada.shows("lobby")
    ada.go("Return", to="searching")
    bo = lan.tool("bot", HOST, "--name", "Bo", "--quick", *SHORT, user="Bo")
    assert ada.result() == bo.result()
    assert guests(lan.tool("scores", HOST)) == {"Ada": True, "Bo": False}


def test_the_menu_leads_straight_to_joining_and_watching_a_room(rig, desk, server):
    ada = desk.start("Ada", "--name", "Ada", *UNHURRIED)
    ada.shows("menu")
    ada.go("Right", "Return", to="friends")
    ada.go("Up", "Up", "Return", to="set-up")
    ada.go("Escape", to="friends")
    bo = rig.bot(server.address, "Bo", *UNHURRIED)
    bo.says("waiting for more players")
    ada.go("Up", "Return", to="set-up")
    ada.type(server.address)
    ada.tap("Return")
    server.says("Ada joins")

    cy = desk.start("Cy")
    cy.shows("menu")
    cy.go("Right", "Return", "Up", "Up", "Return", to="set-up")
    cy.type(server.address)
    cy.go("Return", to="watching")
    assert cy.result() == ada.result() == bo.result()
