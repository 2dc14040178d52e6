"""The game's own client in a browser: its prediction, its timers, its sound and its text."""

import contextlib

from browser import DESKTOP, UPRIGHT, Browser
from rig import SHORT, wait_for
from wire import Relay

SOURCE = 'document.querySelector(".match-view")?.source'
LEFT, RIGHT = 1, 3
FIRST_WALL_X = 56  # left of the classic maze's start, in maze pixels

# Samples of what a tab stores, in version 1.
STORE = "sessionStorage[`pacbattle.${arguments[0]}`] = arguments[1]"
SEAT_KEY = '{"version":1,"value":"000102030405060708090a0b0c0d0e0f"}'
ENDINGS = """{"version":1,"value":[{"room":"GONE",
"verdict":{"title":"Bo wins","detail":"","seat":1},
"result":{"match":"0123456789abcdef","kept":1,"abandoned":0,
"standings":[{"name":"Ada","score":10},{"name":"Bo","score":20}]}}]}"""

# Nothing from the network can arrive while a script runs, so what this sees is the prediction.
WATCH_KEYS = f"""window.source = {SOURCE};
    const look = () => {{
        source.refresh();
        const {{ frame, actors }} = source.snapshot();
        return {{ frame: Math.floor(frame), dir: actors[0].dir }};
    }};
    window.turns = [];
    const follow = () => {{
        const pressed = look();
        let next = pressed;
        for (let tries = 0; next.frame === pressed.frame && tries < 1e5; tries++) next = look();
        turns.push(next.dir);
        // Each press has the stick for three frames, and a sooner one would wait for that.
        for (let tries = 0; next.frame < pressed.frame + 5 && tries < 1e5; tries++) next = look();
    }};
    addEventListener("keydown", follow, {{ capture: true }});"""

# As in a tab that has been hidden for long: no frames, and no timers to speak of.
HIDE = """Object.defineProperty(document, "hidden", { value: true });
    window.setTimeout = window.requestAnimationFrame = () => 0;
    document.dispatchEvent(new Event("visibilitychange"));"""

COUNT_SOUNDS = """window.sounds = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        sounds += this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
        start.call(this, when);
    };
    window.words = new Set();
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        words.add(text);
        fillText.call(this, text, ...place);
    };"""


def test_a_key_shows_on_the_next_frame_through_a_slow_link(rig, server):
    words = ("--room", "SLOW", "--rounds", 1, "--turn-seconds", 8, "--seed", 1, "--no-quiz")
    bot = rig.bot(server.address, "Bo", "--maze", "classic", "--rules", "battle", *words)
    bot.says("waiting")
    with Relay(server.port) as relay, contextlib.closing(Browser()) as browser:
        run = browser.driver.execute_script
        relay.DELAY = relay.STALL = 0  # while the page loads
        browser.open(f"http://{relay.address}/#/play/SLOW")
        browser.click("form input")
        run(STORE, "seat-key", SEAT_KEY)
        del relay.DELAY, relay.STALL
        browser.press("Ada", "ENTER")
        playing = "state.match?.isSteering && " + SOURCE + ".state.match.phase === 1"
        wait_for(lambda: browser.match(playing), "the player's turn", within=60)
        run(WATCH_KEYS)
        # A hero who eats a dot stands still for a frame, so turn where the dots are gone.
        wait_for(lambda: browser.match("snapshot().actors[0].x") < FIRST_WALL_X, "the first wall")
        browser.press("RIGHT", "LEFT", "RIGHT")
        assert run("return turns") == [RIGHT, LEFT, RIGHT]

        result = wait_for(lambda: run("return source.state.result"), "the result", within=60)
        assert [it["score"] for it in result["standings"]] == bot.result()["scores"]
        assert result["standings"][1]["score"] > 0
        net = run("return source.snapshot().net")
        assert net["roundTripMs"] >= 2000 * Relay.DELAY - 10
        assert (net["corrections"], net["repairs"]) == (0, 0)
        assert run('return sessionStorage["pacbattle.seat-key"]') == SEAT_KEY
        assert browser.complaints() == []


def test_a_watcher_hears_and_follows_a_swarm_and_a_hidden_tab_stays(rig, server):
    words = ("--room", "BIG", "--mode", "swarm", "--seats", 2, "--seed", 1)
    rig.bot(server.address, "Ada", *words).says("waiting")
    with contextlib.closing(Browser()) as browser:
        run = browser.driver.execute_script
        browser.emulate(UPRIGHT, pixel_ratio=2.5)
        browser.open(f"http://{server.address}/")
        run(STORE, "endings", ENDINGS)
        browser.open(f"http://{server.address}/#/room/GONE")
        browser.shows(".result", "Bo winsAda10Bo20Watch the replay")
        browser.open(f"http://{server.address}/#/room/BIG")
        browser.shows(".plate", "Waiting for 1 player")
        run(COUNT_SOUNDS)
        rig.tool("bot", server.address, "--name", "דן כהן", "--room", "BIG", user="dan")
        browser.shows(".follow", "דן כהן")
        wait_for(lambda: "דן כהן" in run("return [...words]"), "the name, as one piece of text")
        width = 'return document.querySelector("canvas").width'
        wait_for(lambda: run(width) == 2.5 * UPRIGHT[0], "a pixel for each of the screen's")
        assert run("return sounds") == 0

        browser.tap(".follow button", "דן כהן")
        wait_for(lambda: run("return sounds") > 0, "a sound, after that tap")
        wait_for(lambda: browser.driver.current_url.endswith("?follow=2"), "the address to say so")
        browser.tap("footer button", "Minds")
        wait_for(lambda: browser.match("snapshot().hasMinds"), "the minds")
        browser.emulate(DESKTOP, touch=False)
        browser.driver.refresh()
        browser.shows(".follow [aria-pressed=true]", "דן כהן")
        browser.press("1")
        browser.shows(".follow [aria-pressed=true]", "Ada")
        browser.press("m")
        browser.shows("footer [aria-pressed=true]", "Minds")
        browser.shows("footer [aria-pressed=true]", "Sound")
        browser.press("s")
        browser.shows("footer [aria-pressed=false]", "Sound")

        # With no room to watch, no message wakes the page, and only its own timer sends a ping.
        run(f"""const {{ constructor: Session, wasm }} = {SOURCE};
            window.idle = new Session(wasm, {{ purpose: 3 }}); {HIDE}""")
        sent = "idle.snapshot().net.bytesOut"
        wait_for(lambda: run("return idle.state.status") == 1, "the welcome")
        for _ in range(2):
            before = run(f"return {sent}")
            wait_for(lambda before=before: run(f"return {sent}") > before, "a ping")
        assert browser.complaints() == []


def test_a_browser_without_webassembly_is_told_so(server):
    with contextlib.closing(Browser()) as browser:
        script = {"source": "delete window.WebAssembly"}
        browser.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", script)
        browser.open(f"http://{server.address}/#/tv")
        browser.shows(".note", "This browser has no WebAssembly")


def test_a_replay_opens_from_a_file_and_fills_the_screen(rig, server):
    whole, cut = rig.folder / "whole.replay", rig.folder / "cut.replay"
    scores, _ = rig.simulate("easy,hard", *SHORT, "--replay", whole)
    cut.write_bytes(whole.read_bytes()[:-20])
    with contextlib.closing(Browser()) as browser:
        run = browser.driver.execute_script
        browser.open(f"http://{server.address}/#/replays")
        browser.shows("button", "Open a file")
        chooser = browser.driver.find_element("css selector", "input[type=file]")
        chooser.send_keys(str(cut))
        browser.shows("#toast", "replay")
        chooser.send_keys(str(whole))
        browser.shows(".toggle", "Pause")
        browser.press("END")
        standings = wait_for(lambda: browser.match("state.result?.standings"), "the result")
        assert [it["score"] for it in standings] == scores

        def canvas():
            return run('return document.querySelector("canvas").height')

        browser.picture()
        windowed = canvas()
        browser.click("button", "Full screen")
        wait_for(lambda: run("return !!document.fullscreenElement"), "the full screen")
        wait_for(lambda: canvas() > windowed, "a larger picture")
        browser.press("f")
        wait_for(lambda: not run("return !!document.fullscreenElement"), "the window")
        browser.click("button", "Close")
        browser.shows("h1", "Replays")
        assert browser.complaints() == []
