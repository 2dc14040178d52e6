"""Real windows, each on an X server of its own so that keys cannot go astray."""

import time

from needs import need_built, need_programs
from rig import PATIENCE
from Xlib import XK, X, display, error
from Xlib.ext import xtest
from Xlib.protocol.event import ClientMessage

TITLE = "Pacbattle - "


def start_display(rig, size):
    """Returns its name."""
    need_programs("Xvfb")
    options = f"-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset -extension GLX"
    xvfb = rig.helper("xvfb", "Xvfb", *options.split())
    xvfb.until(lambda: "\n" in xvfb.out, "a display's number")
    return f":{int(xvfb.out)}"


class Window:
    def __init__(self, process, connection):
        self.process = process
        self.connection = connection

    def find(self):
        """The X window, and what its title says after the game's name."""
        for window in self.connection.screen().root.query_tree().children:
            try:
                title = window.get_full_property(
                    self.connection.get_atom("_NET_WM_NAME"), X.AnyPropertyType
                )
                shown = window.get_attributes().map_state == X.IsViewable
            except error.BadWindow:
                continue
            if shown and title and title.value.decode().startswith(TITLE):
                return window, title.value.decode().removeprefix(TITLE)
        return None, None

    def title(self):
        """The screen, and what Enter does there if it says so."""
        screen, _, action = (self.find()[1] or "").partition(": ")
        return screen, action

    def shows(self, *states, within=PATIENCE):
        self.process.until(lambda: self.title()[0] in states, f"the screen {states}", within)

    def result(self, number=1):
        self.process.until(lambda: len(self.process.results()) >= number, f"result {number}")
        self.shows("result")
        return self.process.results()[number - 1]

    def send(self, key, *kinds):
        code = self.connection.keysym_to_keycode(XK.string_to_keysym(key))
        assert code, f"there is no key {key}"
        for kind in kinds:
            xtest.fake_input(self.connection, kind, code)
        self.connection.sync()

    def hold(self, key):
        self.send(key, X.KeyPress)

    def release(self, key):
        self.send(key, X.KeyRelease)

    def tap(self, key):
        self.send(key, X.KeyPress, X.KeyRelease)
        time.sleep(0.02)  # SDL takes a press straight after a release for a held key repeating

    def click(self, across, down):
        """At those shares of the window's width and height."""
        window, _ = self.find()
        box = window.get_geometry()
        x, y = box.x + int(across * box.width), box.y + int(down * box.height)
        xtest.fake_input(self.connection, X.MotionNotify, x=x, y=y)
        xtest.fake_input(self.connection, X.ButtonPress, 1)
        xtest.fake_input(self.connection, X.ButtonRelease, 1)
        self.connection.sync()

    def type(self, text):
        """Small letters, digits, and the marks of an address, on the US layout that Xvfb has."""
        for character in text:
            if character == ":":
                self.hold("Shift_L")
            self.tap({".": "period", ":": "semicolon"}.get(character, character))
            self.release("Shift_L")

    def go(self, *keys, to):
        for key in keys:
            self.tap(key)
        self.shows(to)

    def offers(self, action):
        self.process.until(lambda: self.title()[1] == action, f"the action {action}")

    def accepts(self, action):
        """Presses Enter, once the title says that it would do this."""
        self.offers(action)
        self.tap("Return")

    def close(self):
        """What a window manager sends when the close button is pressed."""
        window, _ = self.find()
        protocols, delete = map(self.connection.get_atom, ("WM_PROTOCOLS", "WM_DELETE_WINDOW"))
        words = [delete, X.CurrentTime, 0, 0, 0]
        window.send_event(ClientMessage(window=window, client_type=protocols, data=(32, words)))
        self.connection.sync()

    def screenshot(self, path):
        """As a PPM file."""
        window, _ = self.find()
        size = window.get_geometry()
        data = window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFF).data
        pixels = bytearray(len(data) // 4 * 3)
        pixels[0::3], pixels[1::3], pixels[2::3] = data[2::4], data[1::4], data[0::4]
        path.write_bytes(b"P6 %d %d 255\n" % (size.width, size.height) + pixels)

    def colours(self):
        """How many different colours the window shows."""
        window, _ = self.find()
        size = window.get_geometry()
        image = window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFF)
        return len(set(memoryview(image.data).cast("I")))


class Desk:
    def __init__(self, rig):
        need_built(rig, "pacbattle")
        self.rig = rig
        self.connections = []

    def open(self, name, *words):
        return self.start(name, "--name", name, *words)

    def start(self, user, *words, size="400x360", through=()):
        screen = start_display(self.rig, size)
        self.connections.append(display.Display(screen))
        words = ("--size", size, *words)
        process = self.rig.start("pacbattle", *words, user=user, through=through, DISPLAY=screen)
        return Window(process, self.connections[-1])

    def close(self):
        for connection in self.connections:
            connection.close()
