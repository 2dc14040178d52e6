"""A browser on plain HTTP owns its name, and a listener gets nothing that it can use."""

import contextlib
import io
import json
import socket
import threading
from pathlib import Path

import msgpack
import pytest
import thin_client as thin
from browser import LAN_NAME, UPRIGHT, Browser
from rig import PATIENCE, json_lines, wait_for
from test_names import TAKEN, Wiretap, free, succeeds
from test_tls import visit
from web_client import BINARY, WebSocket, read_head
from wire import PREAMBLE, in_background

ASK_CHALLENGE, SIGNATURES = 86, 87
BAD_REQUEST, NAME_TAKEN = 3, 9
SEAT_KEY, MATCH, PURPOSE = 6, 7, 8
SAMPLE = Path(__file__).parent / "samples/browser-identity-1.json"

NOTE_SOCKETS = """window.sockets = [];
    WebSocket = class extends WebSocket {
        constructor(address) { sockets.push(super(address)); }
    };"""


class Recorder(Wiretap):
    """Keeps what is sent each way on each connection."""

    def __init__(self, port):
        self.tapes = {}
        super().__init__(port)

    def deliver(self, line, sink):
        tape = self.tapes[sink] = bytearray()
        for _, chunk in iter(line.get, None):
            tape += chunk
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)

    @property
    def page(self):
        return f"http://{LAN_NAME}:{self.socket.getsockname()[1]}/"

    def conversations(self):
        """All that the browser has sent on each of its WebSockets."""
        return [bytes(tape) for tape in list(self.tapes.values()) if tape.startswith(b"GET /ws ")]


def unmasked(conversation):
    stream, payload = io.BytesIO(conversation.partition(b"\r\n\r\n")[2]), b""
    while len(head := stream.read(2)) == 2:
        size = head[1] & 0x7F
        size = int.from_bytes(stream.read(2), "big") if size == 126 else size
        mask, data = stream.read(4), stream.read(size)
        if head[0] == BINARY:
            payload += bytes(byte ^ mask[i % 4] for i, byte in enumerate(data))
    return payload


def messages_in(conversation):
    """The last one of each type."""
    rest, found = unmasked(conversation)[len(PREAMBLE) :], {}
    while rest:
        start, size = (1, rest[0]) if rest[0] < 0x80 else (2, rest[0] & 0x7F | rest[1] << 7)
        message, rest = msgpack.unpackb(rest[start : start + size]), rest[start + size :]
        found[message[0]] = message
    return found


def refusal_on(link):
    while (message := link.receive())[0] != thin.REFUSAL:
        assert message[0] != thin.WELCOME
    return message[1][:2]


class Replay(WebSocket):
    def __init__(self, port, conversation):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.stream = self.socket.makefile("rb")
        self.unread = b""
        self.socket.sendall(conversation)
        assert read_head(self.stream)[0] == 101
        assert self.take(len(PREAMBLE)) == PREAMBLE


def refusal_of(port, *messages):
    """Loopback counts as private, so this is the most that any link could get."""
    with thin.Connection(port) as link:
        for message in messages:
            link.send(*message)
        return refusal_on(link)


@contextlib.contextmanager
def pinging(link):
    done = threading.Event()

    def ping():
        while not done.wait(0.5):
            link.send(thin.PING)

    in_background(ping)
    try:
        yield
    finally:
        done.set()


def changed(join, place, value):
    return [*join[:place], value, *join[place + 1 :]]


@pytest.fixture
def phone():
    with contextlib.closing(Browser()) as browser:
        browser.emulate(UPRIGHT)
        yield browser


def page_of(server):
    return f"http://{LAN_NAME}:{server.port}/"


def play_as(browser, page, name, room="CLUB"):
    browser.open(f"{page}#/play/{room}")
    browser.click("form input")
    browser.press(name, "ENTER")


def type_code(browser, code):
    browser.shows("button", "Use the code")
    field = browser.driver.find_element("name", "code")
    field.clear()
    field.send_keys(code, "\n")


def ask_for_code(browser, page):
    browser.open(f"{page}#/name")
    browser.click("button", "Get a code")
    browser.shows(".name-code", "-")
    return browser.texts(".name-code")[0]


def test_replaying_a_rated_players_conversation_gains_nothing(rig, phone):
    server = rig.server("--set", "ratings.standard=--rounds 1 --turn-seconds 2")
    with Recorder(server.port) as recorder:
        play_as(phone, recorder.page, "Ada")
        server.says("Ada joins")
        with thin.Connection(server.port) as bo, pinging(bo):
            bo.join("CLUB", "Bo", "b" * 32)
            while not (match := [*bo.until(thin.ROOM), *[""] * 6][5]):
                pass
            conversation = next(
                it for it in recorder.conversations() if thin.JOIN in messages_in(it)
            )
            heard = messages_in(conversation)
            join, signatures = heard[thin.JOIN], heard[SIGNATURES]
            assert join[SEAT_KEY]

            with Replay(server.port, conversation) as whole:
                assert "signature" in refusal_on(whole)[1]
            returning = changed(join, MATCH, match)
            for parts in (join, returning, changed(join, PURPOSE, 3)):
                code, text = refusal_of(server.port, [ASK_CHALLENGE], signatures, parts)
                assert code == BAD_REQUEST and "signature" in text
                assert refusal_of(server.port, signatures, parts)[0] == BAD_REQUEST
            assert refusal_of(server.port, join)[0] == NAME_TAKEN
            assert refusal_of(server.port, changed(join, PURPOSE, 3))[0] == NAME_TAKEN
            assert "given up" in refusal_of(server.port, returning)[1]

            recorder.cut()
            server.says("Ada is back")
            result = bo.until(thin.RESULT)
    standings = result[1]
    assert [standing[0] for standing in standings] == ["Ada", "Bo"]
    assert not any(standing[3] for standing in standings), "nobody forfeited"
    assert result[7], "it is rated"


def test_a_name_moves_between_browsers_and_the_tool_and_no_code_is_overheard(rig, server, phone):
    def tool(*words, user):
        return rig.tool("names", *words, server.address, "--name", "Ada", user=user)

    visit(rig.bot(server.address, "Ada"))
    tool("code", user="thief").fails(TAKEN)
    with Recorder(server.port) as recorder:
        play_as(phone, recorder.page, "Ada")
        phone.shows(".warning", TAKEN)
        phone.click("a", "I have a code")
        type_code(phone, "2222-2222-2222")
        phone.shows(".warning", "not the code")
        codes = [json_lines(succeeds(tool("code", user="Ada")))[0]["code"]]
        type_code(phone, codes[0].lower())
        phone.shows("h2", "The name is yours")

        codes.append(ask_for_code(phone, recorder.page))
        succeeds(tool("take", "--code", codes[1], user="laptop"))
        tool("take", "--code", codes[1], user="thief").fails("not the code")
        for user in ("laptop", "Ada"):
            visit(rig.tool("bot", server.address, "--name", "Ada", user=user))

        # Under another port, the same browser has other storage, as another browser would.
        phone.press("ESCAPE")
        codes.append(ask_for_code(phone, recorder.page))
        phone.open(f"{page_of(server)}#/name/Ada")
        type_code(phone, codes[2])
        phone.shows("h2", "The name is yours")

        codes.append(free(rig, "Ada"))
        phone.open(f"{recorder.page}#/name/Ada")
        type_code(phone, codes[3])
        phone.shows("h2", "The name is yours")
        tool("code", user="laptop").fails(TAKEN)

        heard = b"".join(map(unmasked, recorder.conversations()))
        heard += b"".join(list(recorder.tapes.values()))
        assert b"Ada" in heard
        for code in codes:
            assert code.encode() not in heard.upper()
            assert code.replace("-", "").encode() not in heard.upper()


def test_a_name_moves_between_a_browser_and_the_window(desk, server, phone):
    play_as(phone, page_of(server), "Ada")
    server.says("Ada joins")
    code = ask_for_code(phone, page_of(server))
    ada = desk.open("Ada", server.address)
    ada.shows("name")
    ada.go("Down", to="code")
    ada.type(code.replace("-", "").lower())
    ada.go("Return", to="waiting")

    again = desk.start("Ada")
    again.shows("menu")
    again.go("Up", "Return", "Up", "Return", to="settings")
    again.go("Up", "Return", to="names")
    again.go("Down", "Left", "Return", to="names")
    code = wait_for(lambda: again.title()[1], "a code")
    with Recorder(server.port) as elsewhere:
        phone.open(f"{elsewhere.page}#/name/Ada")
        type_code(phone, code)
        phone.shows("h2", "The name is yours")


def test_a_stored_key_of_version_1_still_signs_as_itself(server, phone):
    sample = json.loads(SAMPLE.read_text())
    with Recorder(server.port) as recorder:
        phone.open(recorder.page)
        phone.driver.execute_script("Object.assign(localStorage, arguments[0])", sample["storage"])
        phone.open(f"{recorder.page}#/name")
        phone.shows(".name", "Zoë")
        phone.open(f"{recorder.page}#/play/CLUB")
        phone.click("form button", "Play")
        server.says("Ada joins")
        signature = messages_in(recorder.conversations()[0])[SIGNATURES][1]
    assert signature[:32].hex() == sample["public_key"]


def test_without_storage_one_plays_as_a_guest_and_is_told(rig, server, phone):
    refuse = "Storage.prototype.setItem = () => { throw new Error('full') }"
    phone.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": refuse})
    phone.open(f"{page_of(server)}#/play/CLUB")
    phone.shows("form", "you play as a guest")
    play_as(phone, page_of(server), "Ada")
    server.says("Ada joins")
    visit(rig.bot(server.address, "Ada"))


def enter_tournament(rig, server, browser):
    """Gives a function that starts it against a bot."""
    host = f"localhost:{server.port}"
    key = ("--host-key-file", rig.folder / "data" / "host.key")
    succeeds(rig.tool("tournament", "--server", host, "--open", "--detach", *key))
    browser.open(f"{page_of(server)}#/play?tournament=1")
    browser.click("form input")
    browser.press("Ada", "ENTER")
    browser.shows(".play-entry", "You are in, Ada")

    def start():
        rig.bot(server.address, "Bo", "--tournament", 1).says("2 of at most")
        succeeds(rig.tool("tournament", "start", host, 1, *key))

    return start


def sockets_of(browser):
    """How many of this tab's WebSockets are open."""
    return browser.driver.execute_script("return sockets.filter((it) => it.readyState < 2).length")


def open_tab(browser):
    browser.driver.switch_to.new_window("tab")
    browser.driver.execute_cdp_cmd(
        "Page.addScriptToEvaluateOnNewDocument", {"source": NOTE_SOCKETS}
    )
    return browser.driver.current_window_handle


def test_of_two_tabs_the_one_in_sight_is_called_and_forgetting_ends_both(rig, server, phone):
    first = open_tab(phone)
    start = enter_tournament(rig, server, phone)
    phone.driver.execute_script('Object.defineProperty(document, "hidden", { value: true })')

    def open_second():
        tab = open_tab(phone)
        phone.open(f"{page_of(server)}#/tournament/1")
        wait_for(lambda: sockets_of(phone) == 1, "the second tab to wait")
        phone.driver.switch_to.window(first)
        wait_for(lambda: sockets_of(phone) == 0, "the first to give way")
        phone.driver.switch_to.window(tab)
        return tab

    open_second()
    phone.driver.close()
    phone.driver.switch_to.window(first)
    wait_for(lambda: sockets_of(phone) == 1, "the first to wait again")

    second = open_second()
    start()
    phone.shows("h1", "Your match is ready")

    phone.driver.switch_to.window(first)
    phone.open(f"{page_of(server)}#/name")
    phone.click("button", "Forget this")
    phone.click("button", "Forget them")
    phone.shows("p", "No name yet")
    phone.driver.switch_to.window(second)
    phone.shows("form", "Your name")
    for tab in (first, second):
        phone.driver.switch_to.window(tab)
        assert sockets_of(phone) == 0
        assert "Ada" not in phone.driver.execute_script("return JSON.stringify(sessionStorage)")
