"""How the tool hands over a server's password."""

import sys

from lan import HOST, Lan
from rig import wait_for

RECORDER = """
import socket
listener = socket.create_server(("{host}", 1980))
print("ready", flush=True)
connection, _ = listener.accept()
while data := connection.recv(4096):
    print(data, flush=True)
"""


def first_words(rig, enter, host, start):
    """What a plain listener hears, up to the request to join."""
    script = RECORDER.format(host=host)
    recorder = rig.helper("recorder", *enter, sys.executable, "-c", script)
    wait_for(lambda: "ready" in recorder.out, "the listener")
    tool = start(host)
    wait_for(lambda: "CLUB" in recorder.out, "the request to join")
    return tool, recorder.out


def test_a_password_crosses_loopback_but_no_plain_network(rig):
    lan = Lan(rig)

    def watch(host):
        return lan.tool("watch", host, "--room", "CLUB", "--plain", "--password", "sesame")

    assert "sesame" in first_words(rig, lan.guest.enter, "127.0.0.1", watch)[1]
    tool, heard = first_words(rig, lan.host.enter, HOST, watch)
    assert "sesame" not in heard
    tool.says("the password was not sent")


def test_the_option_or_the_variable_opens_a_private_server(rig):
    server = rig.server("--set", "server.password=sesame", "--set", "server.password_to_watch=yes")

    def scores(*words, **variables):
        return rig.start("pacbattle-tool", "scores", server.address, *words, **variables)

    scores().fails("needs a password")
    scores("--password", "x" * 65).fails("at most 64 bytes", status=2)
    assert scores(PACBATTLE_PASSWORD="sesame").status() == 0
    assert scores("--tls", "--password", "sesame", PACBATTLE_PASSWORD="stale").status() == 0
