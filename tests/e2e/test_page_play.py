"""Playing from the web page. A browser is dear, so each test walks through much of it."""

import contextlib
import json
from pathlib import Path

import pytest
from browser import DESKTOP, LAN_NAME, UPRIGHT, Browser
from rig import wait_for
from web_client import fetch_json

SOURCE = 'document.querySelector(".match-view")?.source'
MAZES = Path(__file__).parents[2] / "common/data/mazes"
BRIEF_STANDARD = ("--set", "ratings.standard=--rounds 1 --turn-seconds 1")
MARKUP = "<b>Ada</b>"
ARROWS = ("UP", "LEFT", "DOWN", "RIGHT")
TITLES = ["Battle", "Arcade", "Co-op", "Versus", "Ghosts", "Swarm", "Arena"]

# Without a graphics card, painting is most of what these tests would cost.
FEW_FRAMES = "requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 500)"

NO_STORAGE = """for (const area of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });
}"""

MAZE_SAMPLES = MAZES.parents[2] / "tests/unit/map/samples"
DROP = """const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([arguments[1]], arguments[0]));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));"""

IS_STACKED = """const { style } = document.querySelector(".match-view");
    return parseFloat(style.getPropertyValue("--free-x")) < 50"""

COVERS_BOARD = """const style = document.querySelector(".match-view").style;
    const [x, y, w, h] = [..."xywh"]
        .map((side) => parseFloat(style.getPropertyValue(`--board-${side}`)));
    return [...document.querySelectorAll(".quiz, .play-tools button, #toast")].filter((it) => {
        const box = it.getBoundingClientRect();
        return box.width && box.left < x + w && x < box.right && box.top < y + h && y < box.bottom;
    }).map((it) => it.textContent)"""

QUIZ_IS_IN_SIGHT = """const quiz = document.querySelector(".quiz");
    const { top, bottom } = quiz.getBoundingClientRect();
    return quiz.scrollHeight <= quiz.clientHeight && top >= 0 && bottom <= innerHeight"""

# A toast may be gone again before a busy test looks.
JUDGE_TOASTS = """const toast = document.querySelector("#toast");
    new MutationObserver(() => (window.seen ??= [covering()]))
        .observe(toast, { childList: true })"""


def run_on_each_page(browser, script):
    browser.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})


@pytest.fixture
def browser():
    with contextlib.closing(Browser("--force-prefers-reduced-motion")) as browser:
        run_on_each_page(browser, FEW_FRAMES)
        yield browser
        assert browser.complaints() == []


def page(server, path="", host=LAN_NAME):
    return f"http://{host}:{server.port}/{path}"


def ask(browser, path):
    return browser.driver.execute_script(f"return {SOURCE}?.{path}")


def named(browser, selector, name):
    """As a screen reader finds it."""
    browser.shows(selector, "")
    found = browser.driver.find_elements("css selector", selector)
    return next(it for it in found if it.accessible_name == name)


def give_name(browser, name):
    browser.shows(".play-form", "Your name")
    field = browser.driver.find_element("css selector", ".play-form input")
    field.clear()
    field.send_keys(name + "\n")


def focused(browser):
    return browser.driver.execute_script("return document.activeElement.textContent")


def shown_scores(browser):
    browser.shows(".play-result", "")
    scores = map(int, browser.texts(".play-score"))
    return dict(zip(browser.texts(".play-person .name"), scores, strict=True))


def turns_back(browser, keys, seat=0):
    """Holds the key that is opposite to where a hero faces. The keys are up, left, down, right."""
    from selenium.webdriver import ActionChains, Keys

    def facing():
        return next(it["dir"] for it in ask(browser, "snapshot().actors") if it["seat"] == seat)

    wait_for(lambda: ask(browser, "state.match?.isSteering"), "the turn")
    back = (facing() + 2) % 4
    key = getattr(Keys, keys[back], keys[back])
    ActionChains(browser.driver).key_down(key).perform()
    wait_for(lambda: facing() == back, "the hero to turn", within=30)
    ActionChains(browser.driver).key_up(key).perform()


def leave_match(browser):
    browser.press("ESCAPE")
    browser.shows("dialog", "You forfeit")
    browser.click("dialog button", "Leave")
    browser.shows(".play-card", "Play")


@pytest.mark.slow
def test_a_link_leads_to_a_rated_battle_a_reload_and_a_rematch(rig, browser):
    server = rig.server(*BRIEF_STANDARD)
    browser.emulate(UPRIGHT, pixel_ratio=1)
    browser.open(page(server, "play/club"))
    browser.shows("form", "not encrypted")
    named(browser, "form input", "Your name").send_keys("x" * 40)
    named(browser, "form button", "Play").click()
    browser.shows("[role=alert]", "printable characters")
    give_name(browser, MARKUP)
    browser.shows(".play-person.ready", MARKUP)
    assert "1500" not in browser.texts(".play-people")[0]
    browser.shows(".play-invite", "/play/CLUB")

    ada = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("window")
    bo = browser.driver.current_window_handle
    run_on_each_page(browser, FEW_FRAMES)
    browser.open(page(server, "#/play/CLUB", host="localhost"))
    give_name(browser, "Bo")
    scores = shown_scores(browser)
    browser.driver.refresh()
    server.says("Bo is back")
    assert shown_scores(browser) == scores
    (first,) = fetch_json(server.port, "/api/v1/matches")["matches"]
    assert scores == dict(zip(first["players"], first["scores"], strict=True))
    browser.shows(".play-moment", "in round 1")  # it has outlasted the reload
    changes = [text.replace("−", "-") for text in browser.texts(".play-rating b")]
    assert list(map(int, changes)) == first["rating_changes"]
    wait_for(lambda: focused(browser) == "Rematch", "the focus")
    browser.click("a", "Replay")
    browser.shows("canvas", "")
    browser.driver.back()
    assert shown_scores(browser) == scores
    wait_for(lambda: focused(browser) == "Rematch", "the focus")
    browser.press("ARROW_RIGHT", "ARROW_DOWN", "d", "ENTER")

    browser.driver.switch_to.window(ada)
    assert shown_scores(browser) == scores
    browser.shows(".play-prompt", "Bo wants a rematch")
    assert browser.driver.find_element("css selector", "select").get_property("value") == "random"
    browser.tap("button", "Rematch")
    server.says("begins", times=2)
    wait_for(lambda: not browser.texts(".play-result"), "the rematch")
    browser.shows(".play-result", "")
    winners = [it["winner"] for it in fetch_json(server.port, "/api/v1/matches")["matches"]]
    assert len(winners) == 2
    browser.shows(".play-series", f"{MARKUP} {winners.count(MARKUP)} – {winners.count('Bo')} Bo")

    browser.driver.switch_to.window(bo)
    wait_for(lambda: focused(browser) == "Rematch", "the focus")
    browser.click("button", "Leave")
    browser.driver.switch_to.window(ada)
    browser.shows(".play-prompt", "Bo has left")
    assert browser.texts(".play-actions .main") == ["Play with bots"]


def test_without_storage_a_guest_gets_a_quick_match_and_then_a_bot(rig, server, browser):
    rig.first_bot(server.address, "--room", "open", "--mode", "versus")
    run_on_each_page(browser, NO_STORAGE)
    browser.emulate(UPRIGHT, pixel_ratio=1)
    browser.open(page(server))
    browser.shows(".play-card", "you play as a guest")
    give_name(browser, "Cy")
    browser.shows(".play-offers", "Join Ada for Versus")
    browser.shows(".play-person", "Guest")
    browser.shows(".play-tools", "Pause")
    assert [seat["kind"] for seat in ask(browser, "state.room.seats")] == [0, 2]
    browser.press("p", "t", "3")
    browser.shows(".play-tools", "Resume")
    wait_for(lambda: ask(browser, "state.emotes[0].kind") == 3, "the emote")
    leave_match(browser)


@pytest.mark.slow
@pytest.mark.parametrize("titles", [TITLES[1:4], TITLES[4:]], ids=["boards", "worlds"])
def test_a_keyboard_plays_every_mode(server, browser, titles):
    browser.open(page(server))
    for title in titles:
        browser.click(".play-card a", "Make a room")
        browser.shows(".play-mode", title)
        assert browser.texts(".play-mode b") == TITLES
        browser.driver.find_element("xpath", f"//label[b='{title}']").click()
        give_name(browser, "Ada")
        if title != "Arcade":
            browser.click(".play-actions .play-ways button", "Start with bots")
        turns_back(browser, ARROWS)
        assert ask(browser, "state.about.mode") == title
        leave_match(browser)


def test_two_on_one_keyboard_set_up_a_private_room_with_their_own_maze(server, browser, tmp_path):
    browser.emulate(DESKTOP, touch=False)
    browser.open(page(server, "#/join"))
    named(browser, "form input", "Room code").send_keys("typo")
    give_name(browser, "Ada")
    browser.shows("h2", "Nobody is in room TYPO")

    browser.open(page(server, "#/new"))
    named(browser, ".play-options select", "Private").send_keys("y")
    browser.click("button", "Add a second player")
    browser.press("Bo", "ENTER")
    browser.shows(".play-person", "Bo")
    assert fetch_json(server.port, "/api/v1/rooms")["rooms"] == []

    browser.driver.execute_script(DROP, "notes.txt", "pacbattle maze 1\nstart: here\n")
    browser.shows("[role=alert]", "Cannot play notes.txt: line 2")
    browser.driver.execute_script(DROP, "numbers.js", (MAZE_SAMPLES / "numbers.js.txt").read_text())
    browser.shows("dialog [role=status]", "7 × 5 · dots: 11 · pellets: 1")
    named(browser, "dialog select", "3 × 1").send_keys("dot")
    browser.shows("dialog [role=status]", "dots: 12 · pellets: 0")
    browser.click("button", "Use this maze")
    wait_for(lambda: ask(browser, "state.room.settings.maze") != "random", "the maze of numbers")
    maze = (MAZES / "pocket.maze").read_text().replace("name: pocket", "name: mine")
    browser.driver.execute_script(DROP, "mine.maze", maze)
    wait_for(lambda: ask(browser, "state.room.settings.maze") == "mine", "the maze")

    browser.click("button", "Change the game")
    assert "Arcade" not in browser.texts(".play-mode b")
    browser.click(".play-mode", "Versus")
    browser.click("button", "More options")
    browser.driver.find_element("xpath", "//label[starts-with(., 'Rounds')]/input").send_keys("7\n")
    browser.click("button", "Apply")
    browser.shows("header", "Versus · 7 rounds")
    browser.click("button", "Ready")
    turns_back(browser, "wasd", seat=0)
    turns_back(browser, ARROWS, seat=1)
    settings = ask(browser, "state.room.settings")
    assert (settings["maze"], settings["isPrivate"]) == ("mine", 1)

    match = ask(browser, "state.room.match")
    browser.driver.refresh()
    browser.shows(".play-tools", "Leave")
    assert (ask(browser, "state.room.match"), ask(browser, "state.localSeats")) == (match, [0, 1])


@pytest.mark.parametrize("by_touch", [True, False], ids=["tap", "key"])
def test_the_quiz_is_answered_beside_the_board(rig, server, browser, by_touch):
    """Of two at one keyboard, one waits from the first turn on."""
    browser.emulate(DESKTOP, touch=False)
    browser.open(page(server, "#/play/quiz"))
    browser.click("button", "Add a second player")
    browser.press("Bo")
    give_name(browser, "Ada")
    browser.shows(".quiz", "For ")
    browser.press("p")
    if by_touch:
        browser.emulate(UPRIGHT, pixel_ratio=1)
        wait_for(lambda: browser.driver.execute_script(IS_STACKED), "the phone's layout")
        browser.tap(".quiz button:nth-child(2)")
    else:
        browser.press("2")
    browser.shows(".quiz .right", "✓")
    verdict = ask(browser, "state.quiz.verdict")
    assert verdict["chosen"] == 1
    browser.shows(".play-verdict", verdict["explanation"])
    assert browser.driver.execute_script(COVERS_BOARD) == []
    browser.driver.execute_script(f"const covering = () => {{ {COVERS_BOARD} }}; {JUDGE_TOASTS}")
    rig.start("pacbattle-server", "--data", rig.folder / "data", "admin", "announce", "Lunch")
    assert wait_for(lambda: browser.driver.execute_script("return window.seen"), "a toast") == [[]]


def test_a_phone_shows_every_long_choice_without_scrolling(rig, browser):
    sheet = rig.folder / "long.csv"
    choices = [(f"{word} of all the long words " * 4)[:74] + "." for word in ("One", "Two", "Six")]
    sheet.write_text(
        f"question,a,b,c,answer\n{'Which of these is it? ' * 6},{','.join(choices)},a\n"
    )
    server = rig.server("--quiz", sheet)
    words = ("--name", "Bo", "--room", "long", "--rules", "battle", "--turn-seconds", 120)
    words += ("--seed", 2)  # with which Bo moves first
    rig.tool("bot", server.address, *words).says("waiting")
    browser.emulate((360, 640), pixel_ratio=1)
    browser.open(page(server, "#/play/long"))
    give_name(browser, "Ada")
    browser.shows(".quiz", "Which of these")
    assert sorted(
        text.split("\n")[-1].lstrip("123") for text in browser.texts(".play-choices button")
    ) == sorted(choices)
    wait_for(lambda: browser.driver.execute_script(QUIZ_IS_IN_SIGHT), "the whole question")
    browser.tap(".quiz button:nth-child(3)")
    browser.shows(".quiz .right", "One of all")
    assert ask(browser, "state.quiz.verdict")["chosen"] == 2


def test_a_password_and_a_taken_name_are_asked_about(rig, browser):
    server = rig.server("--set", "server.password=open sesame")
    words = ("bot", server.address, "--name", "Ada")
    rig.start("pacbattle-tool", *words, PACBATTLE_PASSWORD="open sesame").says("waiting")
    browser.open(page(server, "#/play/club"))
    browser.shows("a", "HTTPS")
    assert browser.texts("input") == []

    browser.open(page(server, "#/play/club", host="localhost"))
    give_name(browser, "Ada")
    named(browser, "input[type=password]", "Password").send_keys("open sesame\n")
    browser.shows("[role=alert]", '"Ada" belongs to someone')
    browser.shows("a", "I have a code")
    give_name(browser, "Bo")
    browser.shows(".play-person.ready", "Bo")


def next_fixture(browser, played):
    room = ask(browser, "state.room?.name")
    return room not in played and browser.texts("h1") == ["Your match is ready"] and room


@pytest.mark.slow
def test_an_entrant_is_called_from_any_page_and_moved_through_the_matches(rig, server, browser):
    host = f"localhost:{server.port}"
    key = ("--host-key-file", rig.folder / "data" / "host.key")
    brief = ("--rounds", 1, "--turn-seconds", 1, "--mode", "versus")
    assert (
        rig.tool("tournament", "--server", host, "--open", "--detach", *key, *brief).status() == 0
    )

    browser.open(page(server, "#/tournament/1"))
    browser.click("a", "Enter")
    give_name(browser, "Ada")
    browser.click(".play-entry button", "Withdraw")
    browser.click("a", "Enter")
    give_name(browser, "Ada")
    browser.shows(".play-entry", "You are in, Ada")
    stored = browser.driver.execute_script('return sessionStorage["pacbattle.entry"]')
    assert json.loads(stored) == {"version": 1, "value": {"id": 1, "name": "Ada"}}
    browser.click("nav a", "Scores")
    browser.driver.refresh()

    for count, name in enumerate(("Bo", "Cy"), start=2):
        rig.bot(server.address, name, "--tournament", 1).says(f"{count} of at most")
    assert rig.tool("tournament", "start", host, 1, *key).status() == 0
    rooms = []
    for _ in range(2):
        rooms.append(wait_for(lambda: next_fixture(browser, rooms), "the call"))
        browser.click("button.main", "Ready")
        server.says(f"room {rooms[-1]}: match", times=2)  # it begins, and it ends
    browser.shows(".play-result", "")
    wait_for(lambda: focused(browser) == "The table", "the focus")
    browser.press("ENTER")
    browser.shows("table", "Ada")
    matches = fetch_json(server.port, "/api/v1/tournaments/1")["matches"]
    played = [it for it in matches if "Ada" in it["players"] and it["match"]]
    assert len(played) == 2
