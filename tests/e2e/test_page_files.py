"""How the page's files reach a browser: how large they are, and what happens at an upgrade."""

import collections
import contextlib
import gzip
import http.client
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import pytest
from browser import Browser
from needs import find_program
from rig import wait_for
from web_client import assets_folder

SOURCES = Path(__file__).parents[2]
PAGE = "client/web/embedded_page.c"
FIRST_LOAD_MAX = 100_000
MATCH_MAX = 350_000
AT_ONCE = r'(?:src=|href=|from|import)"([\w./-]+\.(?:js|css|svg))"'
LATER = r'(?:import|new URL)\("([\w./-]+\.(?:js|css|svg|wasm))"'
FOR_A_MATCH = r'(?:import|new URL)\("([./]*game\.js|\w+_worker\.js|\w+\.wasm)"'
MAIN = 'return document.querySelector("[type=module]")?.getAttribute("src")'


def download(server, reference):
    """The page, and all that it refers to in that way. Returns the sizes, with headers."""
    wanted, sizes = ["/"], {}
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as link:
        for path in wanted:
            link.request("GET", path, headers={"Accept-Encoding": "gzip"})
            response = link.getresponse()
            assert response.status == 200, f"{path} is not in client/web/page/meson.build"
            body = response.read()
            sizes[path.rpartition("/")[2]] = len(body) + len(str(response.headers))
            text = gzip.decompress(body) if response.getheader("Content-Encoding") else body
            names = (it[it.lastindex] for it in re.finditer(reference, text.decode("latin-1")))
            wanted += {urljoin(path, name) for name in names} - set(wanted)
    return sizes


def fetched(browser):
    """The bytes that each of the page's files took on the wire, which is none from the cache."""
    script = """return performance.getEntriesByType("resource")
        .filter((it) => it.name.includes("/assets/") && it.encodedBodySize > 0)
        .map((it) => [it.name.split("/").pop(), it.transferSize])"""
    sizes = collections.Counter()
    for name, size in browser.driver.execute_script(script):
        sizes[name] += size
    return dict(sizes)


def test_the_first_load_is_small(server):
    sizes = download(server, AT_ONCE)
    print(f"{len(sizes)} files, {sum(sizes.values())} bytes with their headers")
    assert {"style.css", "main.js", "site.js"} < set(sizes)
    assert sum(sizes.values()) <= FIRST_LOAD_MAX


def test_every_file_that_is_loaded_later_is_there(server):
    sizes = download(server, f"{AT_ONCE}|{LATER}")
    assert any(name.startswith("scores_page") for name in sizes)


def test_all_that_a_match_needs_is_small(server):
    sizes = download(server, f"{AT_ONCE}|{FOR_A_MATCH}")
    print(f"{len(sizes)} files, {sum(sizes.values())} bytes with their headers")
    assert {"game.js", "pacbattle.wasm"} < set(sizes)
    assert sum(sizes.values()) <= MATCH_MAX


def test_a_page_follows_an_upgrade_and_says_what_a_server_was_built_without(rig):
    """The server with no module has other files, so it serves as the release before."""
    usual = rig.programs["pacbattle-server"]
    rig.programs["pacbattle-server"] = rig.build / "tests/e2e/server-without-module"
    old = rig.server()
    rig.programs["pacbattle-server"] = usual
    with contextlib.closing(Browser()) as browser:
        browser.open(f"http://{old.address}/#/play/CLUB")
        browser.click("form input")
        browser.press("Ada", "ENTER")
        browser.shows("[role=alert]", "This server was built without clang")

        old.signal(signal.SIGINT)
        assert old.status() == 0
        new = rig.server(listen=("--listen", "127.0.0.1", "--port", old.port))
        browser.driver.execute_script('document.dispatchEvent(new Event("visibilitychange"))')
        main = assets_folder(new.port)[1:] + "main.js"
        wait_for(lambda: browser.driver.execute_script(MAIN) == main, "the new edition")
        browser.click("form input")
        browser.press("Ada", "ENTER")
        browser.shows(".play-people", "Ada")
        assert sum(fetched(browser).values()) <= MATCH_MAX

        browser.driver.refresh()
        browser.shows(".play-people", "Ada")
        again = fetched(browser)
        assert again["pacbattle.wasm"] == 0
        assert {name for name, size in again.items() if size} == {"site.js"}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["stopped", "crashed"])
def test_a_waiting_player_gets_the_match_after_an_upgrade(rig, ending):
    """After a crash the old page joins by itself, so the match may begin before it reloads."""
    old = rig.server()
    with contextlib.closing(Browser()) as browser:
        browser.open(f"http://{old.address}/#/play/CLUB")
        browser.click("form input")
        browser.press("Ada", "ENTER")
        browser.shows(".play-people", "Ada")

        old.signal(ending)
        old.status()
        rig.programs["pacbattle-server"] = rig.build / "tests/e2e/server-of-another-edition"
        new = rig.server(listen=("--listen", "127.0.0.1", "--port", old.port))
        rig.bot(new.address, "Bo", "--room", "CLUB")
        if ending == signal.SIGINT:
            browser.click("button", "Try again")
        main = assets_folder(new.port)[1:] + "main.js"
        wait_for(lambda: browser.driver.execute_script(MAIN) == main, "the new edition")
        wait_for(lambda: browser.match("state.match"), "the match", within=30)
        assert len(browser.match("state.localSeats")) == 1
        assert browser.match("state.error") == ""


def test_without_clang_the_build_goes_on_unless_it_was_told_to_have_the_module(tmp_path):
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in "cc", "as", "ld", "ar", "ninja", "pkg-config":
        (programs / name).symlink_to(find_program(name))
    (programs / "python3").symlink_to(sys.executable)

    def set_up(*options):
        command = [find_program("meson"), "setup", tmp_path / "build", SOURCES, *options]
        command += ["-Dclient=disabled", "-Dtests=disabled"]
        return subprocess.run(command, env={"PATH": programs}, capture_output=True, text=True)

    refused = set_up("-Dbrowser=enabled")
    assert refused.returncode != 0
    assert "install clang" in refused.stdout
    assert "Play in a browser: no, without clang" in set_up("-Dbrowser=auto").stdout
    subprocess.run([programs / "ninja", PAGE], cwd=tmp_path / "build", check=True)
    assert "pacbattle.wasm" not in (tmp_path / "build" / PAGE).read_text()
