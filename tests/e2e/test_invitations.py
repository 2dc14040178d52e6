"""Invitations, read as a phone reads them: by scanning what the window, the page or the terminal
shows, and following the link."""

import base64
import contextlib
import hashlib
import http.client
import os
import pty
import re
import select
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import pytest
from browser import DESKTOP, LAN_NAME, SIDEWAYS, UPRIGHT, Browser, Proxy
from lan import HOST, Lan
from needs import find_program
from rig import PATIENCE, wait_for
from web_client import connect, fetch, fetch_json, read_head
from wire import free_port

ROOT = Path(__file__).parents[2]
MOVED = "192.168.77.9"
PASSWORD = "open sesame"
NEEDS_HTTPS = "cannot give the password"

GET = "import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).read().decode())"

# Accepts on a socket from outside a namespace, and connects to the server inside it.
RELAY = """
import asyncio, socket, sys
async def pump(source, sink):
    while data := await source.read(1 << 16):
        sink.write(data)
    sink.close()
async def relay(reader, writer):
    try:
        answers, server = await asyncio.open_connection("127.0.0.1", 1980)
    except ConnectionError:
        return writer.close()
    await asyncio.gather(pump(reader, server), pump(answers, writer), return_exceptions=True)
async def main():
    async with await asyncio.start_server(relay, sock=socket.socket(fileno=int(sys.argv[1]))):
        await asyncio.sleep(600)
asyncio.run(main())
"""


def scan(picture):
    command = [find_program("zbarimg"), "-q", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable"]
    return subprocess.run([*command, picture], capture_output=True, text=True).stdout.strip()


def scans_as(screen, picture, link):
    """The link, or for an empty one no code at all."""

    def is_shown():
        screen.screenshot(picture)
        return scan(picture) == link

    wait_for(is_shown, f"a QR code of {link or 'nothing'}", within=30)


def settings(*lines):
    return [word for line in lines for word in ("--set", line)]


def move_host(lan):
    lan.host.ip(f"address del {HOST}/24 dev cable")
    lan.host.add_address(MOVED)


def test_each_section_without_the_hash_leads_to_the_page_under_any_prefix(server):
    def target(path):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as link:
            link.request("GET", path)
            response = link.getresponse()
        assert response.status == 302, path
        whole = urljoin(f"https://site/a/b{path}", response.getheader("Location"))
        return whole.removeprefix("https://site/a/b/")

    main = (ROOT / "client/web/page/main.js").read_text(encoding="utf-8")
    sections = re.findall(r"^  (\w+): \{", main, re.MULTILINE)
    assert {"play", "tv", "room"} < set(sections)
    for section in sections:
        assert target(f"/{section}") == target(f"/{section.upper()}/") == f"#/{section}"
    assert target("/Play/club/") == "#/play/CLUB"
    assert target("/play/CLUB?game=[::1]:7") == "#/play/CLUB?game=[::1]:7"
    assert target("/SCORES/Bots") == "#/scores/bots"
    assert target("/player/Zo%C3%AB%2F%3F%22") == "#/player/Zo%C3%AB%2F%3F%22"
    assert target("/room/a/b") == "#/room/A%2FB"
    assert fetch(server.port, "/playground")[0] == 404
    assert fetch(server.port, "/play/A%0D%0AB")[0] == 400


def test_only_a_link_of_bounded_length_is_drawn(server):
    longest = "http://" + "a" * 392
    assert fetch(server.port, f"/qr.svg?link={longest}")[0] == 200
    for query in ("", "link=", "link=words", f"link={longest}a", "link=http://a%00"):
        status, body = fetch(server.port, f"/qr.svg?{query}")
        assert status == 400
        assert b"link" in body


def test_long_links_use_up_the_allowance_sooner(rig):
    server = rig.server(*settings("limits.include_loopback=yes"))
    request = f"GET /qr.svg?link=http://{'a' * 392} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    statuses = []
    with connect(server.port) as link, link.makefile("rb") as stream:
        while len(statuses) < 400 and 429 not in statuses:  # the API allows 500 at once
            link.sendall(request * 10)
            for _ in range(10):
                status, headers = read_head(stream)
                stream.read(int(headers["Content-Length"]))
                statuses.append(status)
    assert statuses.index(429) >= 500 // 7


def in_terminal(rig, *words, through=()):
    """All that a server prints there, from its start to Ctrl+C."""
    screen, terminal = pty.openpty()
    command = [*through, rig.programs["pacbattle-server"], "--data", rig.folder / "data", *words]
    environment = rig.environment("host")
    server = subprocess.Popen(command, stdout=terminal, stderr=terminal, env=environment)
    os.close(terminal)
    text = b""
    try:
        while not re.search(rb"Play .*\n", text):
            assert select.select([screen], [], [], PATIENCE)[0], text
            text += os.read(screen, 1 << 16)
    finally:
        server.send_signal(signal.SIGINT)
        server.wait(PATIENCE)
        os.close(screen)
    return text.decode()


def paint_terminal(text, ink, paper, picture):
    """With cells of 6 by 12 pixels, in a theme of those two greys. Letters are left out."""
    rows = []
    for line in text.splitlines():
        upper, lower = bytearray(), bytearray()
        front, back = ink, paper
        for colours, character in re.findall(r"\033\[([\d;]*)m|(.)", line):
            if colours:
                front, back = {"0": (ink, paper), "38;5;16;48;5;231": (0, 255)}[colours]
            else:
                upper += bytes([front if character in "▀█" else back]) * 6
                lower += bytes([front if character in "▄█" else back]) * 6
        rows += [half.ljust(480, bytes([paper]))[:480] for half in [upper] * 6 + [lower] * 6]
    picture.write_bytes(b"P5 480 %d 255\n" % len(rows) + b"".join(rows))


def test_the_terminal_shows_a_code_in_any_theme_and_a_pipe_gets_none(rig):
    lan = Lan(rig)
    picture = rig.folder / "terminal.pgm"
    proxied = settings("http.public_url=https://club.example/games")
    for words, link in (
        ((), f"http://{HOST}:1980/play"),
        (settings("server.public_address=club.example"), "http://club.example:1980/play"),
        ((*proxied, "--port", "7000"), "https://club.example/games/play?game=club.example:7000"),
    ):
        text = in_terminal(rig, *words, through=lan.host.enter)
        assert f" {link}\r\n" in text
        for ink, paper in ((220, 20), (20, 250)):
            paint_terminal(text, ink, paper, picture)
            assert scan(picture) == link
    text = in_terminal(rig, "--listen", "127.0.0.1", through=lan.host.enter)
    assert "Only this computer can reach the server. Play at http://127.0.0.1:1980/play" in text
    assert "█" not in text

    server = lan.server()
    server.signal(signal.SIGINT)
    assert server.status() == 0
    assert server.out == f"listening on {server.address}\n"
    assert "/play" not in server.err


def test_a_hosting_window_invites_the_network_and_follows_it(rig, desk):
    lan = Lan(rig)
    picture = rig.folder / "window.ppm"
    words = ("--name", "Ada", "--host", "--room", "CLUB", "--mode", "coop", "--seats", 3)
    window = desk.start("Ada", *words, size="960x720", through=lan.host.enter)
    window.shows("waiting")
    scans_as(window, picture, f"http://{HOST}:1980/play/CLUB")
    move_host(lan)
    link = f"http://{MOVED}:1980/play/CLUB"
    scans_as(window, picture, link)
    assert "<title>Pacbattle</title>" in lan.guest.run(sys.executable, "-c", GET, link).stdout
    lan.tool("bot", link, "--name", "Bo", user="Bo").says("waiting for more players")
    rooms = lan.guest.run(sys.executable, "-c", GET, urljoin(link, "/api/v1/rooms")).stdout
    assert re.search(r'"CLUB".*"Ada".*"Bo"', rooms)
    lan.host.ip("link set cable down")
    scans_as(window, rig.folder / "alone.ppm", "")


def test_the_windows_tv_invites_to_where_the_host_says(rig, desk):
    server = rig.server(*settings("http.public_url=https://club.example/games/"))
    window = desk.start("Ada", "--name", "Ada", server.address, "--tv", size="960x720")
    wait_for(lambda: window.title()[0], "the window")
    link = f"https://club.example/games/play?game=club.example:{server.port}"
    scans_as(window, rig.folder / "tv.ppm", link)


def test_the_page_invites_to_an_address_that_others_can_reach(rig):
    picture = rig.folder / "page.png"
    server = rig.server()
    with contextlib.closing(Browser()) as browser, contextlib.closing(Proxy(server.port)) as proxy:
        browser.open(f"http://localhost:{server.port}/tv")
        browser.shows(".invite", "no address to invite others to")

        browser.open(f"http://{LAN_NAME}:{server.port}/TV")
        for size in (UPRIGHT, SIDEWAYS, DESKTOP):
            browser.emulate(size, touch=size != DESKTOP)
            scans_as(
                browser, rig.folder / f"{size[0]}.png", f"http://{LAN_NAME}:{server.port}/play"
            )

        base = proxy.base.replace("127.0.0.1", LAN_NAME)
        browser.open(f"http://{base}tv")
        link = f"http://{base}play?game={LAN_NAME}:{server.port}"
        scans_as(browser, picture, link)
        rig.first_bot(link.replace(f"={LAN_NAME}", "=127.0.0.1"))
        rig.bot(f"http://{server.address}/#/room/MAIN", "Bo")
        browser.shows(".corner", "Scan to play")
        scans_as(browser, rig.folder / "live.png", link)
        assert browser.complaints() == []


@contextlib.contextmanager
def port_into(computer):
    with socket.create_server(("127.0.0.1", 0)) as door:
        command = [*computer.enter, sys.executable, "-c", RELAY, str(door.fileno())]
        with subprocess.Popen(command, pass_fds=[door.fileno()]) as relay:
            try:
                yield door.getsockname()[1]
            finally:
                relay.terminate()


def test_a_page_at_localhost_follows_the_hosts_network(rig):
    lan = Lan(rig)
    lan.server()
    picture = rig.folder / "page.png"
    with port_into(lan.host) as port, contextlib.closing(Browser()) as browser:
        browser.emulate(DESKTOP, touch=False)
        browser.open(f"http://localhost:{port}/tv")
        scans_as(browser, picture, f"http://{HOST}:1980/play")
        move_host(lan)
        scans_as(browser, picture, f"http://{MOVED}:1980/play")
        assert fetch_json(port, "/reach.json")["local"] == f"{MOVED}:1980"
        assert MOVED.encode() not in fetch(port, "/reach.json", headers={"Via": "proxy"})[1]
        lan.host.ip("link set cable down")
        browser.shows(".invite", "no address to invite others to")


def make_certificate(folder):
    """Its file, its key's, and the flag with which Chromium trusts that key alone."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    words = f"""req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2
        -subj /CN={LAN_NAME} -addext subjectAltName=DNS:{LAN_NAME}"""
    openssl = find_program("openssl")
    subprocess.run([openssl, *words.split(), "-out", certificate, "-keyout", key], check=True)
    public = subprocess.check_output([openssl, "pkey", "-in", key, "-pubout", "-outform", "der"])
    pin = base64.b64encode(hashlib.sha256(public).digest()).decode()
    return certificate, key, f"--ignore-certificate-errors-spki-list={pin}"


def test_the_guides_lines_give_browsers_https_for_the_password(rig):
    guide = (ROOT / "docs/guides/host.md").read_text(encoding="utf-8")
    port = free_port()
    site = f"{LAN_NAME}:{port}"
    blocks = re.search(r"```caddyfile\n(.*?)```.*?```ini\n(.*?)```", guide, re.DOTALL).groups()
    caddyfile, ini = (block.replace("club.example", site) for block in blocks)
    (rig.folder / "server.ini").write_text(f"version = 1\n[server]\npassword = {PASSWORD}\n{ini}")
    server = rig.server("--config", "server.ini")

    # The guide's line for a certificate of one's own. The rest keeps Caddy to this test's port.
    certificate, key, trust = make_certificate(rig.folder)
    caddyfile = caddyfile.replace("{", f"{{\ntls {certificate} {key}\nbind 127.0.0.1")
    caddyfile = caddyfile.replace("127.0.0.1:1980", server.address)
    alone = "{\nadmin off\nauto_https off\nocsp_stapling off\n}\n"
    (rig.folder / "Caddyfile").write_text(alone + caddyfile)
    rig.helper("caddy", find_program("caddy"), "run").says("serving initial configuration")

    with contextlib.closing(Browser(trust)) as browser:
        browser.emulate(UPRIGHT)
        browser.open(f"http://{LAN_NAME}:{server.port}/play/club")
        browser.click("a", "HTTPS")
        wait_for(lambda: site in browser.driver.current_url, "the secure page")
        assert browser.driver.current_url == f"https://{site}/#/play/CLUB"
        browser.shows("button", "Play")
        browser.tap("input")
        browser.press("Ada", "ENTER")
        browser.tap("input[type=password]")
        browser.press(PASSWORD, "ENTER")
        link = f"https://{site}/play/CLUB?game={LAN_NAME}:{server.port}"
        scans_as(browser, rig.folder / "room.png", link)
        (room,) = fetch_json(server.port, "/api/v1/rooms")["rooms"]
        assert [player["name"] for player in room["players"]] == ["Ada"]
    assert NEEDS_HTTPS not in server.err


@pytest.mark.parametrize(
    ("lines", "warns"),
    [
        ((), True),
        (("http.public_url=http://club.example/",), True),
        (("http.trusted_proxies=loopback",), False),
        (("http.enabled=no",), False),
    ],
)
def test_a_server_with_a_password_says_whether_it_lacks_https(rig, lines, warns):
    server = rig.server(*settings(f"server.password={PASSWORD}", *lines))
    assert fetch(server.port, "/healthz")[0] == 200
    assert (NEEDS_HTTPS in server.err) == warns


def test_a_page_address_that_is_no_link_is_refused(rig):
    for url in ("club.example", "https://", "https://club.example/?a", "https://a b/"):
        rig.start_server(*settings(f"http.public_url={url}")).fails("takes an address such", 2)
