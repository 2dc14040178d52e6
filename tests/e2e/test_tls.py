"""TLS, certificates and the names that are bound to them."""

import contextlib
import json
import re
import signal
import socket
import ssl
import stat
import subprocess

import pytest
from lan import HOST, Lan
from needs import need_programs
from rig import PROMPTLY, SHORT, agreed_result, json_lines
from wire import MAGIC, PREAMBLE, Listener, Relay

JOINED = "waiting for more players"


def fingerprint(server):
    return re.search(r"fingerprint \(SHA-256\): ([0-9a-f]{64})\n", server.err)[1]


def stop(process):
    process.signal(signal.SIGINT if "--data" in process.command else signal.SIGTERM)
    process.status()


def visit(bot):
    bot.says(JOINED)
    stop(bot)


def kept(rig, user, name):
    return rig.folder / "homes" / user / "data/pacbattle" / name


def secrets(rig, user):
    lines = kept(rig, user, "names").read_text().splitlines()
    return [row.split()[2] for row in [line for line in lines if not line.startswith("#")][1:]]


def restart(rig, server, *words):
    stop(server)
    return rig.server(*words, listen=("--listen", "127.0.0.1", "--port", server.port))


def connect(port, newest=ssl.TLSVersion.TLSv1_3):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.maximum_version = newest
    return context.wrap_socket(socket.create_connection(("127.0.0.1", port), PROMPTLY))


def issue(rig, name, issuer=None, valid_for=None):
    """Makes NAME.pem and NAME.key: an authority's, or with `valid_for` a server's."""
    need_programs("openssl")
    words = "openssl req -config /dev/null -x509 -nodes -newkey ec -pkeyopt group:P-256"
    words += f" -subj /CN={name} -out {name}.pem -keyout {name}.key -addext "
    words += f"subjectAltName={valid_for}" if valid_for else "basicConstraints=critical,CA:TRUE"
    words += f" -CA {issuer}.pem -CAkey {issuer}.key" if issuer else ""
    subprocess.run(words.split(), cwd=rig.folder, check=True, capture_output=True)
    return "--set", f"tls.certificate={name}.pem", "--set", f"tls.key={name}.key"


def test_tls_and_plain_players_share_a_match(rig, server):
    ada = rig.first_bot(server.address, "--tls", *SHORT)
    watcher = rig.watcher(server.address, "--tls")
    agreed_result(ada, rig.bot(server.address, "Bo"), watcher)
    assert f"pinned {fingerprint(server)}" in kept(rig, "Ada", "certificates").read_text()
    assert not kept(rig, "Bo", "certificates").exists()


def test_a_tls_player_comes_back_over_a_bad_link(rig, server):
    with Relay(server.port) as relay:
        ada = rig.first_bot(relay.address, "--tls", *SHORT)
        bo = rig.bot(server.address, "Bo")
        ada.says("round 1")
        relay.cut()
        ada.says("reconnected")
        agreed_result(ada, bo)


def test_only_tls_13_is_spoken_and_no_ticket_is_given(server):
    with pytest.raises(ssl.SSLError, match="PROTOCOL_VERSION"):
        connect(server.port, ssl.TLSVersion.TLSv1_2)
    with connect(server.port) as client:
        client.sendall(PREAMBLE)
        assert client.recv(len(MAGIC)) == MAGIC
        assert client.version() == "TLSv1.3"
        assert not client.session.has_ticket


def test_a_slow_key_exchange_is_turned_to_x25519(server):
    need_programs("openssl")
    words = f"openssl s_client -brief -groups P-384:P-256:X25519 -connect {server.address}"
    client = subprocess.run(words.split(), input="", capture_output=True, text=True, timeout=60)
    assert "Temp Key: X25519" in client.stderr


def test_a_full_server_tells_a_tls_client_so(rig):
    server = rig.server("--set", "limits.connections=1")
    rig.first_bot(server.address)
    rig.bot(server.address, "Bo", "--tls").fails("limit of 1 connections")


def test_broken_handshakes_cost_the_server_nothing(rig, server):
    with contextlib.ExitStack() as stack:
        for start in (b"\x16", b"\x16\x03\x01\x02\x00half", b"\x16" + bytes(range(256)) * 99):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
            client.sendall(start)
            with contextlib.suppress(ConnectionError):
                while client.recv(4096):
                    pass
    rig.first_bot(server.address, "--tls")


@pytest.mark.parametrize("reply", [b"", PREAMBLE, b"HTTP/1.1 400 Bad Request\r\n\r\n"])
def test_a_failed_handshake_is_told_and_never_retried_in_plain(rig, reply):
    with Listener(reply) as listener:
        rig.bot(listener.address, "Ada", "--tls").fails("the TLS handshake failed")
        assert len(listener.connections) == 1


def test_servers_that_start_together_share_one_private_certificate(rig):
    servers = [rig.start_server() for _ in range(6)]
    for server in servers:
        server.until(lambda s=server: s.out, "a first line")
    assert len({fingerprint(server) for server in [*servers, rig.server()]}) == 1
    assert stat.S_IMODE((rig.folder / "data/server-key.pem").stat().st_mode) == 0o600


@pytest.mark.parametrize("share", [0, 0.3, 0.9])
def test_a_damaged_certificate_is_reported_and_left(rig, server, share):
    stop(server)
    path = rig.folder / "data/server-key.pem"
    damaged = path.read_bytes()[: int(path.stat().st_size * share)]
    path.write_bytes(damaged)
    rig.start_server().fails("restore it from a backup")
    assert path.read_bytes() == damaged


def test_a_certificate_that_cannot_be_kept_serves_for_one_run(rig):
    (rig.folder / "data/server-key.pem.lock").mkdir(parents=True)
    server = rig.server()
    assert "for this run only" in server.err
    rig.first_bot(server.address, "--tls")


def test_a_hosts_wrong_files_are_named(rig):
    one, other = issue(rig, "one"), issue(rig, "other")
    rig.start_server(*one[:2], *other[2:]).fails("other.key does not belong")
    rig.start_server(*one[:2]).fails("one.pem holds no private key")
    rig.start_server("--set", "tls.certificate=absent.pem").fails("cannot open absent.pem")
    rig.start_server(*one[2:]).fails("tls.key needs tls.certificate", status=2)


def test_a_changed_certificate_is_refused_until_it_is_accepted(rig, server):
    visit(rig.bot(server.address, "Ada", "--tls"))
    (rig.folder / "data/server-key.pem").unlink()
    changed = restart(rig, server)
    ada = rig.bot(server.address, "Ada", "--tls")
    ada.fails(f"changed from {fingerprint(server)} to {fingerprint(changed)}")
    assert "Ada" not in changed.err
    trust = rig.tool(*ada.err.split("run: pacbattle-tool ")[1].split(), user="Ada")
    assert trust.status() == 0
    assert json.loads(trust.out)["fingerprint"] == fingerprint(changed)
    visit(rig.bot(server.address, "Ada", "--tls"))


def test_a_public_certificate_may_be_renewed_but_not_given_up(rig):
    def ada():
        words = ("bot", server.address, "--name", "Ada", "--tls")
        return rig.start("pacbattle-tool", *words, user="Ada", SSL_CERT_FILE="root.pem")

    def chained(name, valid_for):
        words = issue(rig, name, "middle", valid_for)
        with (rig.folder / f"{name}.pem").open("a", newline="\r\n") as chain:
            chain.write((rig.folder / "middle.pem").read_text())
        return words

    issue(rig, "root")
    issue(rig, "middle", "root")
    server = rig.server()
    visit(ada())
    for name in ("first", "renewed"):
        server = restart(rig, server, *chained(name, "IP:127.0.0.1"))
        visit(ada())
        assert f"public {fingerprint(server)}" in kept(rig, "Ada", "certificates").read_text()
    self_signed = issue(rig, "alone", valid_for="IP:127.0.0.1")
    for words in (chained("misnamed", "DNS:other.example"), self_signed, ()):
        server = restart(rig, server, *words)
        ada().fails("no longer publicly valid")


def test_programs_that_start_together_lose_no_name(rig, server):
    names = ["Ada", "ADA", "Bo", "Cy", "Di", "bo"]
    bots = [
        rig.tool("bot", server.address, "--name", name, "--room", f"ROOM{i}")
        for i, name in enumerate(names)
    ]
    for bot in bots:
        bot.says(JOINED)
    assert len(set(secrets(rig, "someone"))) == len(secrets(rig, "someone")) == 4
    assert stat.S_IMODE(kept(rig, "someone", "names").stat().st_mode) == 0o600


def test_names_move_to_another_computer(rig, server):
    visit(rig.tool("bot", server.address, "--name", 'Zoë "Z"', user="old"))
    assert rig.tool("names", "export", "-o", "names.txt", user="old").status() == 0
    rig.tool("names", "export", "-o", "names.txt", user="old").fails("is there already")
    path = rig.folder / "names.txt"
    text = path.read_text("utf-8").replace("\n", "\r\n\r\n")
    path.write_bytes(text.encode("utf-16"))
    rig.tool("names", "import", path, user="new").fails("not UTF-8")
    path.write_bytes(text.encode("utf-8-sig"))
    assert rig.tool("names", "import", path, user="new").status() == 0
    visit(rig.tool("bot", server.address, "--name", 'Zoë "Z"', user="new"))
    assert secrets(rig, "new") == secrets(rig, "old")
    listing = rig.tool("names", "list", user="new")
    assert listing.status() == 0
    assert [line["name"] for line in json_lines(listing.out)] == ['Zoë "Z"']
    assert secrets(rig, "new")[0] not in listing.out + server.err


def test_with_damaged_names_one_plays_as_a_guest_and_is_told(rig, server):
    path = kept(rig, "Ada", "names")
    path.parent.mkdir(parents=True)
    path.write_text("scribbles")
    assert "playing as a guest" in rig.first_bot(server.address).err
    assert path.read_text() == "scribbles"


def test_another_computer_gets_tls_unless_it_asks_for_plain(rig):
    lan = Lan(rig)
    server = lan.server()
    ada = lan.tool("bot", HOST, "--name", "Ada", *SHORT)
    ada.says(JOINED)
    agreed_result(ada, lan.tool("bot", HOST, "--name", "Bo", "--plain", user="Bo"))
    assert fingerprint(server) in kept(rig, "Ada", "names").read_text()
    assert not kept(rig, "Bo", "names").exists()


def test_a_name_follows_its_server_to_a_new_address(rig):
    lan = Lan(rig)
    lan.host.add_address("192.168.77.9")
    lan.server()
    for address in (HOST, "192.168.77.9"):
        visit(lan.tool("bot", address, "--name", "Ada"))
    assert len(secrets(rig, "Ada")) == 1
