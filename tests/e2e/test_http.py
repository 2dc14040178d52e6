"""The web side over real sockets, plain, in TLS and through nginx."""

import re
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest
from needs import find_program
from rig import PROMPTLY, SHORT, agreed_result, wait_for
from thin_client import JOIN, REFUSAL, RESULT, WELCOME
from web_client import CLOSE, WebSocket, assets_folder, connect, fetch, fetch_json, read_head
from wire import PREAMBLE, free_port

ROOT = Path(__file__).parents[2]
JOIN_BROWSE, REFUSED_SHUTDOWN = 3, 8
STALL_TIME_MAX = 15  # seconds


def metric(server, name):
    text = fetch(server.port, "/metrics")[1].decode()
    return float(re.search(rf"^{re.escape(name)} (\S+)$", text, re.MULTILINE)[1])


def browse(page, *names, secrets=()):
    page.send(JOIN, "", names, [], b"", 0, "", "", JOIN_BROWSE, secrets)
    return page.until(WELCOME)


@pytest.mark.slow
def test_a_match_is_watched_listed_and_downloaded(rig, server):
    ada = rig.first_bot(server.address, *SHORT)
    with WebSocket(server.port, tls=True) as page:
        page.send(JOIN, "MAIN", [])
        page.until(WELCOME)
        (room,) = fetch_json(server.port, "/api/v1/rooms")["rooms"]
        assert (room["name"], room["watchers"], room["free_seats"]) == ("MAIN", 1, 1)
        other = rig.tool("bot", server.address, "--name", "<b>x</b>", user="other")
        watched = page.until(RESULT)
    result = agreed_result(ada, other)
    assert watched[0] == result["match"]
    assert fetch_json(server.port, f"/api/v1/matches/{result['match']}", tls=True) == result
    (listed,) = fetch_json(server.port, "/api/v1/player?name=%3Cb%3Ex%3C%2Fb%3E")["matches"]
    assert result.items() <= listed.items()
    file = rig.folder / "got.replay"
    file.write_bytes(fetch(server.port, f"/api/v1/matches/{result['match']}/replay")[1])
    assert rig.tool("replay", "verify", file).result()["scores"] == result["scores"]
    assert metric(server, "pacbattle_matches_finished_total") == 1


def test_a_large_tournament_comes_in_pages_or_by_the_round(rig, server):
    secret = "s" * 32
    with WebSocket(server.port) as owner:
        owner.join("CLUB", "P0", secret)
        owner.until(WELCOME)
    invited = [word for number in range(22) for word in ("--invite", f"P{number}")]
    assert rig.tool("tournament", "--server", server.address, "--detach", *invited).status() == 0
    path = "/api/v1/tournaments/1"
    first = wait_for(lambda: (it := fetch_json(server.port, path))["called"] and it, "a call")
    rest = fetch_json(server.port, f"{path}?cursor={first['next']}")
    matches = first["matches"] + rest["matches"]
    assert (len(matches), rest["next"]) == (22 * 21 // 2, None)
    assert first["called"] == [match for match in matches if "room" in match]
    last = fetch_json(server.port, f"{path}?round=21")
    assert (last["matches"], last["called"]) == (matches[-11:], first["called"])
    assert fetch(server.port, f"{path}?round=last")[0] == 400

    with WebSocket(server.port) as entrant:
        entrant.join(first["called"][0]["room"], "P0", secret)
        entrant.until(WELCOME)
        rooms = wait_for(lambda: fetch_json(server.port, "/api/v1/rooms")["rooms"], "a seat")
    assert {(room["free_seats"], room["tournament"]) for room in rooms} == {(0, 1)}


def test_promtool_accepts_the_metrics(rig):
    promtool = find_program("promtool")
    server = rig.server("--set", 'server.name=<b>"x\\n</b>')
    status, text = fetch(server.port, "/metrics")
    assert status == 200
    assert b'name="<b>\\"x\\\\n</b>"' in text
    subprocess.run([promtool, "check", "metrics"], input=text, check=True, timeout=60)


def test_loopback_is_granted_nothing_under_another_name(rig):
    server = rig.server("--set", "server.password=sésame", "--set", "server.password_to_watch=yes")
    key = {"Authorization": "Bearer sésame".encode()}
    for name, status in (("localhost", 200), ("site.example", 403)):
        host = {"Host": f"{name}:{server.port}"}
        assert fetch(server.port, "/metrics", headers=host)[0] == status
        assert fetch(server.port, "/api/v1/scores", headers=host | key)[0] == status
        assert fetch(server.port, "/api/v1/scores", tls=True, headers=host | key)[0] == 200
        assert fetch(server.port, "/api/v1/scores", tls=True, headers=host)[0] == 401


def test_a_client_that_ends_its_half_still_gets_what_the_store_says(server):
    with connect(server.port) as client, client.makefile("rb") as stream:
        client.sendall(b"GET /api/v1/scores HTTP/1.0\r\n\r\n")
        client.shutdown(socket.SHUT_WR)
        assert stream.read().endswith(b'\r\n\r\n{"scores":[],"next":null}\n')


@pytest.mark.slow
def test_over_tls_a_slow_reader_gets_everything_and_a_stalled_one_is_cut(server):
    large = assets_folder(server.port) + "game.js"
    content = fetch(server.port, large)[1]
    ask = f"GET {large} HTTP/1.1\r\nHost: h\r\n\r\n".encode()
    with (
        connect(server.port, tls=True, receive_buffer=4096) as slow,
        connect(server.port, tls=True, receive_buffer=4096) as stalled,
        slow.makefile("rb") as stream,
    ):
        began = time.monotonic()
        stalled.sendall(ask * 300)
        slow.sendall(ask * 7 + ask.replace(b"1.1", b"1.0"))
        for _ in range(8):
            time.sleep(0.8)  # this is what makes it a slow reader
            status, headers = read_head(stream)
            assert status == 200
            assert stream.read(int(headers["Content-Length"])) == content
        assert stream.read() == b""
        # The stalled one's answers are made no faster than the kernel takes them.
        assert metric(server, 'pacbattle_http_responses_total{class="2xx"}') < 8 + 20
        wait_for(lambda: metric(server, "pacbattle_http_connections") == 1, "the cut", 20)
        assert time.monotonic() - began >= STALL_TIME_MAX


def test_a_shutdown_tells_pages_and_waits_for_no_idle_connection(server):
    with WebSocket(server.port) as page, connect(server.port) as idle:
        browse(page)
        idle.sendall(b"GET /healthz HTTP/1.1\r\nHost: h\r\n\r\n")
        assert idle.recv(4096).endswith(b"ok\n")
        server.signal(signal.SIGINT)
        assert page.until(REFUSAL)[0] == REFUSED_SHUTDOWN
        assert page.read_frame()[0] == CLOSE
        assert server.status(PROMPTLY) == 0


def start_nginx(rig, server):
    """With the very lines that the manual gives. Returns its plain port and its TLS port."""
    nginx = find_program("nginx")
    manual = (ROOT / "docs/reference/proxy.md").read_text(encoding="utf-8")
    lines = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    plain, secure = free_port(), free_port()
    key = rig.folder / "data/server-key.pem"
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (rig.folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path nginx-temp;" for kind in kinds)}
            server {{
                listen 127.0.0.1:{plain}; listen 127.0.0.1:{secure} ssl;
                ssl_certificate {key}; ssl_certificate_key {key};
                {lines.replace("127.0.0.1:1980", server.address)}
            }}
        }}"""
    )
    proxy = rig.helper("nginx", nginx, "-p", rig.folder, "-c", "nginx.conf", "-e", "stderr")
    proxy.until((rig.folder / "nginx.pid").exists, "its ports")
    return plain, secure


def test_everything_works_behind_nginx_under_a_prefix(rig):
    server = rig.server("--set", "http.trusted_proxies=loopback")
    plain, secure = start_nginx(rig, server)
    status, page = fetch(secure, "/pacbattle/", tls=True)
    links = re.findall(r'(?:src|href)="([^"#]+)"', page.decode())
    assert status == 200
    assert links
    for link in links:
        assert not link.startswith("/")
        assert fetch(plain, f"/pacbattle/{link}") == (200, fetch(server.port, f"/{link}")[1])
    assert fetch(plain, "/pacbattle")[0] == 301
    assert fetch_json(plain, "/pacbattle/api/v1/matches") == {"matches": [], "next": None}
    assert fetch(plain, "/pacbattle/metrics")[0] == 403
    with WebSocket(secure, tls=True, path="/pacbattle/ws") as page:
        browse(page, "A/B", secrets=["s" * 32])
    assert not fetch_json(plain, "/pacbattle/api/v1/player?name=A%2FB")["player"]["guest"]


def test_a_spare_connection_of_a_browser_is_closed_without_a_word(rig):
    server = rig.server("--set", "limits.handshake_seconds=2")
    with socket.create_connection(("127.0.0.1", server.port), timeout=STALL_TIME_MAX) as spare:
        assert spare.recv(100) == b""
    assert "refused" not in server.err
    with connect(server.port) as late:
        late.sendall(PREAMBLE)
        server.says("refused a client: handshake")
