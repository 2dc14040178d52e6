"""The pages that are not a match, on a phone. Each test walks through several."""

import contextlib
import csv
import io
import json
import urllib.parse

import pytest
from browser import LAN_NAME, SIDEWAYS, UPRIGHT, Browser, Proxy
from rig import wait_for
from season import BOT, GUEST, LONG_NAMES, NAMES, Season
from test_hosting import admin
from web_client import fetch, fetch_json

PASSWORD = "sésame ouvre-toi"
BRIEF = ("--rounds", 1, "--turn-seconds", 2)


@pytest.fixture
def season(rig, server):
    season = Season(rig.folder / "data")
    with season.writing() as file:
        season.add_player(file, "Robo", BOT)
        season.add_player(file, "Visitor", GUEST)
        season.add_player(file, "Hermit", matches=2)
        season.add_player(file, "Newcomer", matches=0)
        season.add_match(file, (NAMES[0], "Visitor"), (90000, 90), has_replay=False)
        season.add_match(file, (NAMES[0], "Robo"), (500, 500))
        for number, name in enumerate(LONG_NAMES[1:]):
            ratings = (1870 + 10 * number, 1880 + 10 * number)
            season.add_match(file, (NAMES[0], name), (12340, 11000), ratings)
    return season


@pytest.fixture
def phone():
    with contextlib.closing(Browser()) as browser:
        browser.emulate(UPRIGHT, pixel_ratio=1)
        yield browser


def run(browser, script, *values):
    return browser.driver.execute_script(script, *values)


def refreshes_until(browser, condition, what):
    """A tab that comes into sight refreshes at once, which spares the wait."""

    def check():
        run(browser, 'document.dispatchEvent(new Event("visibilitychange"))')
        return condition()

    wait_for(check, what)


def lists(browser, names):
    wait_for(lambda: browser.texts("td .name") == names, f"the list of {len(names)} names")


def search(server, prefix):
    page = fetch_json(server.port, f"/api/v1/players?prefix={urllib.parse.quote(prefix)}")
    return [player["name"] for player in page["players"]], page["more"]


def test_the_api_finds_names_by_their_start(rig, server, season):
    assert search(server, "ZOË") == ([LONG_NAMES[3]], False)
    assert search(server, "player1") == (NAMES[9:19], False)
    assert search(server, "p") == (NAMES[4:24], True)
    assert search(server, "vis") == (["Visitor"], False)
    for nobody in "%", "_", "Robo", "Newcomer", "layer", " ":
        assert search(server, nobody) == ([], False), nobody
    with season.writing() as file:
        season.add_player(file, "VISITOR")
    assert search(server, "vis") == (["VISITOR"], False), "only the owner of a name has its page"
    admin(rig, "ban", "name", "Hermit")
    assert search(server, "her") == ([], False)
    for query in "players", f"players?prefix={'a' * 200}", "rooms?open=perhaps":
        assert fetch(server.port, f"/api/v1/{query}")[0] == 400


def keep_the_place(browser, season):
    lists(browser, NAMES[:20])
    season.rate(NAMES[24], 2000)
    season.rate(NAMES[1], 1605)
    order = [NAMES[24], NAMES[0], *NAMES[2:24], *NAMES[25:30], NAMES[1], *NAMES[30:40]]
    browser.tap("button", "Show more")
    lists(browser, order)

    run(browser, "scrollTo(0, 1100)")
    browser.tap("td a", NAMES[29])
    browser.shows("h1", NAMES[29])
    assert run(browser, "return scrollY") == 0
    for come_again in browser.driver.back, browser.driver.refresh:
        come_again()
        lists(browser, order)
        wait_for(lambda: run(browser, "return scrollY") == 1100, "the place")
    assert run(browser, "return history.state") == {
        "version": 1,
        "place": {"pages": 2, "scroll": 1100},
    }


def find_and_read_players(browser, site):
    browser.tap("input[type=search]")
    browser.press("maxi")
    lists(browser, NAMES[:1])
    browser.tap("td a", NAMES[0])
    browser.shows("figcaption", "3 rated matches")
    assert "Drawn3" in browser.texts(".figures div")
    assert browser.texts("td strong") == ["Won", "Won", "Won", "Drew", "Won"]
    assert browser.texts("td a.name") == [*LONG_NAMES[:0:-1], "Visitor"], "the bot has no page"
    assert ["Replay" in row for row in browser.texts("tbody tr")] == [True] * 4 + [False]
    browser.driver.back()
    lists(browser, NAMES[:1])

    browser.open(f"{site}#/scores/battle")
    browser.shows("td", "90000")
    assert browser.texts("td:last-child")[:2] == ["", "Replay"]
    for name, words in ("Hermit", "2 matches in private"), ("Newcomer", "has not finished"):
        browser.open(f"{site}#/player/{name}")
        browser.shows(".note", words)


def follow_rooms(rig, server, browser, site, season):
    first = rig.bot(server.address, "Ada", "--room", "first")
    first.says("waiting")
    rig.bot(server.address, "Bo", "--room", "second", "--mode", "coop", "--seats", 4).says(
        "waiting"
    )
    for page, name in ("", "Cy"), ("rooms", "Di"):
        browser.open(f"{site}#/{page}")
        browser.shows("h1", "All rooms" if page else "")
        browser.shows(".room", "Co-op")
        run(browser, "document.querySelector(\"a[href='#/play/SECOND']\").focus()")
        rig.bot(server.address, name, "--room", "second").says("waiting")
        refreshes_until(browser, lambda name=name: name in browser.texts(".room .name"), name)
        assert run(browser, "return document.activeElement.hash") == "#/play/SECOND"
    rig.bot(server.address, "Ed", "--room", "first")
    refreshes_until(browser, lambda: browser.texts(".badge.live"), "a live room")
    open_rooms = fetch_json(server.port, "/api/v1/rooms?open=true")["rooms"]
    assert [room["name"] for room in open_rooms] == ["SECOND"]

    browser.tap("nav a", "Play")
    browser.shows(".leaders", NAMES[0])
    season.rate(NAMES[40], 2100)
    refreshes_until(browser, lambda: NAMES[40] in browser.texts(".leaders .name"), "a new leader")


def rest_while_hidden(browser):
    """Time runs a hundred times as fast, so that several refreshes fall due."""
    script = """const done = arguments[0], [realFetch, realTimeout] = [fetch, setTimeout];
        let asked = 0;
        window.fetch = (...words) => (asked++, realFetch(...words));
        window.setTimeout = (act, ms) => realTimeout(act, ms / 100);
        const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
        const hide = (value) =>
            Object.defineProperty(document, "hidden", { value, configurable: true });
        (async () => {
            document.dispatchEvent(new Event("visibilitychange"));
            while (asked < 8) await after(1000);
            hide(true);
            await after(10000);
            asked = 0;
            await after(60000);
            [window.fetch, window.setTimeout] = [realFetch, realTimeout];
            hide(false);
            done(asked);
        })()"""
    assert browser.driver.execute_async_script(script) == 0


def test_lists_stay_fresh_and_keep_the_visitors_place(rig, server, season, phone):
    site = f"http://{LAN_NAME}:{server.port}/"
    phone.open(f"{site}#/scores")
    keep_the_place(phone, season)
    find_and_read_players(phone, site)
    follow_rooms(rig, server, phone, site, season)
    rest_while_hidden(phone)
    assert [it for it in phone.requests() if it.startswith("ws") or ".wasm" in it] == []
    assert phone.complaints() == []


def squeezed(browser):
    """Names that are cut or broken, and whatever sticks out at the side."""
    script = """const lines = (node) => {
            const range = new Range();
            range.selectNodeContents(node);
            return range.getClientRects().length;
        };
        const names = [...document.querySelectorAll(".name")].filter((it) =>
            it.scrollWidth > it.clientWidth + 1 || lines(it) > it.textContent.split(/[ -]/).length);
        const wide = [...document.querySelectorAll("body *:not(.bracket *)")].filter((it) =>
            it.getBoundingClientRect().right > arguments[0] + 1);
        return [...names, ...wide].map((it) => it.outerHTML.slice(0, 100))"""
    return run(browser, script, run(browser, "return screen.width"))


def download(browser, folder, label, name):
    browser.driver.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)}
    )
    browser.tap("button", label)
    wait_for((folder / name).exists, name)
    return (folder / name).read_bytes()


def copy_a_link(browser):
    listen = """document.addEventListener("copy", ({ target }) => (window.copied = target.value))"""
    run(browser, listen)
    browser.tap("button", "Copy link")
    browser.shows("#toast", "Copied")
    assert run(browser, "return window.copied") == browser.driver.current_url
    covered = """const toast = document.querySelector("#toast").getBoundingClientRect();
        return [...document.querySelectorAll("button, nav a")].filter((it) => {
            const box = it.getBoundingClientRect();
            return box.top < toast.bottom && toast.top < box.bottom
                && box.left < toast.right && toast.left < box.right;
        }).length"""
    assert run(browser, covered) == 0


def hold_tournaments(rig, server):
    """A knockout that a bot has won, and a round robin that waits for its players."""
    make = ("tournament", "--server", server.address)
    bots = [word for name in LONG_NAMES for word in ("--player", f"{name[:-1]}2=easy")]
    invited = [word for name in [*LONG_NAMES, "Comma, Inc"] for word in ("--invite", name)]
    first = rig.tool(*make, "--format", "knockout", *bots[:4], *BRIEF)
    wait_for(lambda: fetch(server.port, "/api/v1/tournaments/1")[0] == 200, "the knockout")
    assert rig.tool(*make, *invited, "--detach").status() == 0
    return first


def test_a_phone_shows_whole_names_and_gives_links_and_tables(rig, server, season, phone):
    knockout = hold_tournaments(rig, server)
    site = f"http://{LAN_NAME}:{server.port}/"
    phone.open(f"{site}#/tournament/2")
    copy_a_link(phone)
    for_scripts = fetch(server.port, "/api/v1/tournaments/2/standings.csv")[1].decode()
    assert for_scripts.startswith("name,rank,")
    for locale, separator in ("en-GB", ","), ("de-DE", ";"):
        phone.driver.execute_cdp_cmd("Emulation.setLocaleOverride", {"locale": locale})
        saved = download(phone, rig.folder / locale, "Standings", "tournament-2-standings.csv")
        assert saved.startswith(f"\ufeffname{separator}rank".encode())
        rows = list(csv.reader(io.StringIO(saved.decode("utf-8-sig")), delimiter=separator))
        assert rows == list(csv.reader(io.StringIO(for_scripts)))
    assert len(json.loads(download(phone, rig.folder, "JSON", "tournament-2.json"))["players"]) == 5

    assert knockout.status() == 0
    winner = fetch_json(server.port, "/api/v1/tournaments/1")["winner"]
    pages = dict.fromkeys(["", "scores", "scores/battle", "replays"], LONG_NAMES[2])
    pages |= {f"player/{NAMES[0]}": LONG_NAMES[2], "tournament/2": LONG_NAMES[2]}
    pages |= {"rooms": "WilhelminaMumma", "tournaments": winner, "tournament/1": winner}
    rig.bot(server.address, "WilhelminaMumma", "--room", "LONGESTROOMNAME").says("waiting")
    for page, name in pages.items():
        phone.open(f"{site}#/{page}")
        phone.shows(".name", name)
        for size in SIDEWAYS, UPRIGHT:
            phone.emulate(size, pixel_ratio=1)
            assert squeezed(phone) == [], (page, size)
            assert any("Copy" in label for label in phone.texts("button")), page
    assert phone.complaints() == []


def test_a_private_server_lists_all_and_errors_clear_by_themselves(rig, phone):
    words = ("--set", f"server.password={PASSWORD}", "--set", "server.password_to_watch=true")
    server = rig.server(*words)
    season = Season(rig.folder / "data")
    with season.writing() as file:
        season.add_match(file, NAMES[:2], (20, 10))
    phone.open(f"http://{LAN_NAME}:{server.port}/#/replays")
    phone.shows(".note", "only over an encrypted connection")
    assert [it for it in phone.requests() if "/api/" in it] == []

    with contextlib.closing(Proxy(server.port)) as proxy:
        phone.open(f"http://{proxy.base}")
        for shown, typed in ("Its host can tell you", "guess"), ("did not accept", PASSWORD):
            phone.shows(".note", shown)
            phone.tap("input")
            phone.press(typed, "ENTER")
        phone.shows(".leaders", NAMES[0])
        assert sum("401" in line for line in phone.complaints()) == 1, "a guess costs one try"
        phone.tap("nav a", "Replays")
        lists(phone, NAMES[:2])
        phone.tap("nav a", "Tournaments")
        phone.shows(".note", "No tournaments yet")

        def set_offline(is_offline):
            conditions = {"latency": 0, "throughput": 1 << 30}
            phone.driver.set_network_conditions(offline=is_offline, **conditions)

        set_offline(True)
        refreshes_until(phone, lambda: "out of date" in phone.texts("main")[0], "a warning")
        set_offline(False)
        refreshes_until(phone, lambda: "out of date" not in phone.texts("main")[0], "its end")
        for section, names in ("Replays", NAMES[:2]), ("Scores", NAMES[:20]):  # one is yet to load
            set_offline(True)
            phone.tap("nav a", section)
            phone.shows(".note", "cannot be reached")
            set_offline(False)
            refreshes_until(phone, lambda names=names: phone.texts("td .name") == names, section)
