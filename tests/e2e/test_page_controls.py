"""Steering the page by touch, keys and pads, on plain HTTP under a name that is not localhost."""

import contextlib

import pytest
from browser import DESKTOP, LAN_NAME, PLUG_PAD, PREFIX, SIDEWAYS, UPRIGHT, Browser, Proxy
from rig import wait_for

NAME = "Wolfgang-Amadeu"
UP, LEFT, DOWN, RIGHT = range(4)
BATTLE = "--rules battle --rounds 1 --turn-seconds 12"

PAD_A, PAD_B, PAD_DOWN = 0, 1, 13


class Player(Browser):
    def run(self, script, *values):
        return self.driver.execute_script(script, *values)

    def ask(self, question):
        """Of the session behind the canvas."""
        return self.run(f'return document.querySelector(".match-view")?.source.{question}')

    def sit_down(self, address, press):
        self.open(address)
        press("label", "Your name")
        self.run("document.activeElement.select()")
        self.press(NAME)

    def steers(self):
        wait_for(lambda: self.ask("state.match?.isSteering"), "the player's turn", within=60)

    def hero(self):
        seat = self.ask("state.localSeats[0]")
        return next(it for it in self.ask("snapshot().actors") if it["seat"] == seat)

    def goes(self, start, across=0, down=0):
        """Waits until the hero is at least that far from the start, in maze pixels."""

        def has_gone():
            now = self.hero()
            ways = (now["x"] - start["x"], across), (now["y"] - start["y"], down)
            return all(gone / wanted >= 1 for gone, wanted in ways if wanted)

        wait_for(has_gone, f"the hero to go {across}, {down}")

    def note_keys(self):
        self.run("""const { source } = document.querySelector(".match-view");
            const key = source.key.bind(source);
            window.held = [[], []];
            source.key = (player, direction, isDown) => {
                held[player] = held[player].filter((it) => it !== direction);
                if (isDown) held[player].push(direction);
                key(player, direction, isDown);
            }""")

    def holds(self, first, second=()):
        wanted = [sorted(first), sorted(second)]
        wait_for(lambda: list(map(sorted, self.run("return held"))) == wanted, f"keys {wanted}")

    def key(self, kind, code, key):
        event = {"type": f"key{kind}", "code": code, "key": key}
        self.driver.execute_cdp_cmd("Input.dispatchKeyEvent", event)

    def press_pad(self, number):
        """A page reads its pads once in each frame."""
        script = """const [number, done] = arguments;
            const afterFrame = (act) => requestAnimationFrame(() => requestAnimationFrame(act));
            pads[0].buttons[number].pressed = true;
            afterFrame(() => ((pads[0].buttons[number].pressed = false), afterFrame(done)))"""
        self.driver.execute_async_script(script, number)

    def set_life(self, state):
        self.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": state})

    def come_back(self):
        self.driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})
        wait_for(lambda: not self.run("return document.hidden"), "the tab to show")

    def board(self):
        """Its width and height, in CSS pixels."""
        script = """const { style } = document.querySelector(".match-view");
            return [..."wh"].map((it) => parseFloat(style.getPropertyValue(`--board-${it}`)))"""
        return self.run(script)


@pytest.fixture
def player():
    with contextlib.closing(Player()) as player:
        yield player


def steer_round_a_corner(phone):
    """One finger turns twice. A wall stops the hero at a corner, so no swipe can be too late."""
    start = phone.hero()
    phone.touch("Start", (150, 620))
    phone.touch("Move", (200, 620))
    phone.goes(start, across=16)
    phone.touch("Move", (200, 570))
    phone.touch("End")
    phone.goes(start, down=-16)


def pinch_and_drag(phone):
    phone.touch("Start", (180, 300), (210, 330))
    for step in range(20, 160, 20):
        phone.touch("Move", (180 - step, 300 - step), (210 + step, 330 + step))
    phone.touch("End")
    phone.swipe((200, 700), (200, 500), (200, 300), (200, 100))


@pytest.mark.slow
def test_a_phone_plays_a_rated_battle_by_touch_against_the_window(rig, desk, player):
    server = rig.server("--set", f"ratings.standard={BATTLE}")
    window = desk.open("Cy", server.address, "--room", "club", "--maze", "classic")
    window.shows("waiting")
    with contextlib.closing(Proxy(server.port)) as proxy:
        player.emulate(UPRIGHT, pixel_ratio=1)
        link = f"http://{LAN_NAME}:{proxy.server_address[1]}{PREFIX}play/club"
        player.sit_down(link, player.tap)
        assert player.run("return isSecureContext") is False
        player.tap("button", "Play")
        wait_for(lambda: player.ask("state.match"), "the match", within=60)
        window.shows("your turn", "their turn")
        window.hold("Down")  # to dots that the phone leaves, whoever moves first

        # A phone freezes a hidden tab, and drops its connections. The match waits meanwhile.
        player.set_life("frozen")
        proxy.cut()
        server.says(f"{NAME} dropped")
        player.set_life("active")
        player.come_back()
        assert player.board()[0] == UPRIGHT[0]
        pinch_and_drag(player)
        place = "return [scrollY, visualViewport.scale, visualViewport.pageTop]"
        assert player.run(place) == [0, 1, 0]
        proxy.is_open.set()
        server.says(f"{NAME} is back")

        player.steers()
        steer_round_a_corner(player)
        wait_for(lambda: player.ask("snapshot().scores[0]") != 0, "the window's points", within=60)
        window.release("Down")
        result = window.result()
        assert result["players"] == ["Cy", NAME] and min(result["scores"]) > 0
        player.shows(".play-result .name", NAME)
        assert player.texts(".play-result .name") == result["players"]
        assert list(map(int, player.texts(".play-score"))) == result["scores"]
        assert [int(it.split()[1]) for it in player.texts(".play-rating")] == result["ratings"]
        assert player.texts(".winner .name") == [result["winner"]] * bool(result["winner"])
        assert result["ending"] != "forfeit"


def drag_the_stick(rig, server, phone):
    rig.first_bot(server.address, "--room", "open", "--mode", "arena", "--seats", 2)
    phone.emulate(SIDEWAYS, pixel_ratio=1)
    phone.sit_down(f"http://{LAN_NAME}:{server.port}/play/open", phone.tap)
    phone.tap("button", "Play")
    phone.steers()
    phone.note_keys()
    phone.run('window.taps = []; addEventListener("tap", ({ detail }) => taps.push(detail))')
    phone.touch("Start", (300, 200))
    phone.touch("Move", (340, 160))
    phone.holds([UP, RIGHT])
    assert len(phone.texts(".floating-stick")) == 1
    phone.touch("Move", (260, 190))
    phone.holds([LEFT])
    phone.touch("End")
    phone.holds([])
    assert phone.texts(".floating-stick") == []

    phone.swipe((120, 90))
    assert wait_for(lambda: phone.run("return taps"), "a tap") == [{"x": 120, "y": 90}]


def share_a_keyboard_and_pads(rig, server, laptop):
    rig.first_bot(server.address, "--room", "trio", "--mode", "versus", "--seats", 3)
    laptop.emulate(DESKTOP, touch=False)
    laptop.sit_down(f"http://{LAN_NAME}:{server.port}/play/trio", laptop.click)
    laptop.click("button", "second player")
    laptop.press("Bo", "ENTER")
    laptop.steers()
    laptop.note_keys()
    laptop.key("Down", "KeyW", "z")  # as on a French keyboard
    laptop.key("Down", "ArrowLeft", "ArrowLeft")
    laptop.key("Down", "Numpad2", "2")
    laptop.holds([UP], [LEFT, DOWN])
    laptop.key("Up", "ArrowLeft", "ArrowLeft")
    laptop.holds([UP], [DOWN])
    laptop.run('dispatchEvent(new Event("blur"))')
    laptop.holds([])

    laptop.run(PLUG_PAD)
    laptop.run(PLUG_PAD)
    laptop.run("pads[0].axes = [0.9, 0.1]; pads[1].buttons[arguments[0]].pressed = true", PAD_DOWN)
    laptop.holds([RIGHT], [DOWN])
    laptop.run("pads[0].axes = [0.1, 0]; pads.pop()")
    laptop.holds([])


def change_a_setting_in_play(laptop):
    colours = laptop.ask("state.colours")
    laptop.click("button", "Settings")
    laptop.run('document.querySelector("[name=music]").focus()')
    laptop.press_pad(PAD_DOWN)
    laptop.press_pad(PAD_A)
    wait_for(lambda: laptop.ask("state.colours") != colours, "the colour-blind palette")
    laptop.press_pad(PAD_B)
    wait_for(lambda: not laptop.texts("dialog"), "the dialog to close")

    laptop.run('location.hash = "#/settings"')
    laptop.shows("h1", "Settings")
    laptop.driver.refresh()
    laptop.shows("h1", "Settings")
    assert laptop.run('return document.querySelector("[name=colourBlind]").checked')


def test_a_stick_two_on_a_keyboard_and_pads(rig, server, player):
    drag_the_stick(rig, server, player)
    share_a_keyboard_and_pads(rig, server, player)
    change_a_setting_in_play(player)
    assert player.complaints() == []
