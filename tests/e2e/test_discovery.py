"""The search of the local network, which only ever runs inside the test's own namespaces."""

import json
import sys

import pytest
from lan import GUEST, HOST, Lan
from rig import json_lines

QUERY = b"\x89PB?Q\x01".ljust(96, b"\0")

ASK = """
import socket, sys
source, target, packet, times = sys.argv[1:]
asker = socket.socket(type=socket.SOCK_DGRAM)
asker.bind((source, 0))
asker.settimeout(1.5)
for _ in range(int(times)):
    asker.sendto(bytes.fromhex(packet), (target, 1980))
sizes = []
try:
    while True:
        sizes.append(len(asker.recv(2048)))
except socket.timeout:
    print(sizes)
"""


@pytest.fixture
def lan(rig):
    return Lan(rig)


def find(lan, *words):
    search = lan.tool("find", *words)
    assert search.status() == 0
    return json_lines(search.out)


def answers(lan, packet, times=1, source=GUEST):
    asked = lan.guest.run(sys.executable, "-c", ASK, source, HOST, packet.hex(), str(times))
    return json.loads(asked.stdout)


@pytest.mark.parametrize("listen", [(), ("--listen", "0.0.0.0"), ("--listen", HOST)])
def test_a_server_is_found_once_with_its_name(lan, listen):
    lan.server("--set", 'discovery.name=Café "7"', listen=listen)
    assert find(lan) == [{"name": 'Café "7"', "address": f"{HOST}:1980"}]


def test_a_server_is_found_on_its_own_port(lan):
    server = lan.server(listen=("--port", 0))
    assert find(lan) == []
    assert [found["address"] for found in find(lan, "--port", server.port)] == [
        f"{HOST}:{server.port}"
    ]


@pytest.mark.parametrize("words", [("--set", "discovery.enabled=0"), ("--listen", "127.0.0.1")])
def test_a_hidden_server_opens_no_udp_socket(lan, words):
    lan.server(*words)
    assert len(lan.host.run("cat", "/proc/net/udp").stdout.splitlines()) == 1
    assert find(lan) == []


def test_answers_are_few_small_and_only_for_neighbours(lan):
    lan.host.add_address("198.51.100.1")
    lan.guest.add_address("198.51.100.2")
    lan.server()
    assert answers(lan, QUERY) == [len(QUERY)]
    assert answers(lan, QUERY[:-1]) == []
    assert answers(lan, QUERY.replace(b"Q", b"A")) == []
    assert answers(lan, QUERY, source="198.51.100.2") == []
    assert 5 <= len(answers(lan, QUERY, times=100)) <= 15


def test_a_search_without_a_network_says_so(lan):
    lan.guest.ip("link delete cable")
    lan.tool("find").fails("on no private IPv4 network")
