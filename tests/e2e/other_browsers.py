"""Firefox and WebKit, each with the few WebDriver commands that a match needs."""

import base64
import contextlib
import http.client
import json
import socket
from pathlib import Path

from needs import find_program, missing
from rig import PATIENCE, wait_for
from windows import start_display
from wire import free_port

# Loopback, in a form that neither browser takes for a secure context. So the page lacks what it
# lacks on plain HTTP from another computer, and no name has to be looked up.
INSECURE_LOOPBACK = "[::ffff:127.0.0.1]"

KEYS = {"ENTER": "\ue007", "LEFT": "\ue012", "UP": "\ue013", "RIGHT": "\ue014", "DOWN": "\ue015"}


class Driver:
    """A subclass has call(), which takes a command by both of its names."""

    def open(self, address):
        self.call("Navigate", "POST", "url", url=address)

    def run(self, script):
        return self.call("ExecuteScript", "POST", "execute/sync", script=script, args=[])

    def press(self, *words):
        """Types each word, or presses the key of that name."""
        keys = "".join(KEYS.get(word, word) for word in words)
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self.call("PerformActions", "POST", "actions", actions=[keyboard])

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.call("TakeScreenshot", "GET", "screenshot")))


class Firefox(Driver):
    """Through Marionette, which is built in: Debian has no geckodriver."""

    PREFERENCES = {
        "marionette.port": 0,
        "network.dns.disabled": True,  # so that it can call nobody
        "fission.autostart": False,  # fewer processes
        "dom.ipc.processPrelaunch.enabled": False,
    }

    def __init__(self, rig):
        program = find_program("firefox-esr", "firefox")
        profile = rig.folder / "firefox"
        profile.mkdir()
        lines = (f"user_pref({json.dumps(it)[1:-1]});\n" for it in self.PREFERENCES.items())
        (profile / "user.js").write_text("".join(lines))
        small = ("env", "MOZ_HEADLESS_WIDTH=640", "MOZ_HEADLESS_HEIGHT=600")
        words = ("--headless", "--marionette", "--no-remote", "--profile", profile)
        process = rig.helper("firefox", *small, program, *words)
        port_file = profile / "MarionetteActivePort"
        port = process.until(lambda: port_file.exists() and port_file.read_text(), "its port")
        self.link = socket.create_connection(("127.0.0.1", int(port)), PATIENCE)
        self.stream = self.link.makefile("rb")
        self.receive()
        self.call("NewSession", "POST", "")

    def receive(self):
        size = int(b"".join(iter(lambda: self.stream.read(1) or b":", b":")))
        return json.loads(self.stream.read(size))

    def call(self, command, _method, _path, **parameters):
        text = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.link.sendall(b"%d:%s" % (len(text), text))
        _, _, error, result = self.receive()
        assert not error, error
        return (result or {}).get("value")

    def close(self):
        self.stream.close()
        self.link.close()


class WebKit(Driver):
    """WebKitGTK, which shares its engine with Safari. It cannot run without a display."""

    # Its emulated GPU would take a tenth of a second for each frame.
    VARIABLES = ("WEBKIT_SKIA_ENABLE_CPU_RENDERING=1", "WEBKIT_DISABLE_COMPOSITING_MODE=1")

    def __init__(self, rig):
        program = find_program("WebKitWebDriver")
        places = ("lib/*/webkit2gtk-*", "lib*/webkit2gtk-*")
        found = [it for place in places for it in Path("/usr").glob(f"{place}/MiniBrowser")]
        browser = {"binary": str(found[0] if found else missing("MiniBrowser"))}
        self.port = free_port()
        self.session = "/session"
        display = f"DISPLAY={start_display(rig, '800x700')}"
        rig.helper("webkit", "env", display, *self.VARIABLES, program, f"--port={self.port}")
        wait_for(self.listens, "WebKit's driver")
        wanted = {"webkitgtk:browserOptions": browser | {"args": ["--automation"]}}
        answer = self.call("NewSession", "POST", "", capabilities={"alwaysMatch": wanted})
        self.session += f"/{answer['sessionId']}"

    def listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def call(self, _command, method, path, **parameters):
        link = http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)
        with contextlib.closing(link):
            body = json.dumps(parameters) if method == "POST" else None
            link.request(method, f"{self.session}/{path}".rstrip("/"), body)
            response = link.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def close(self):
        self.call("DeleteSession", "DELETE", "")
