"""Real headless Chromium, and a reverse proxy that puts the server under a path prefix."""

import base64
import contextlib
import json
import os
import re
import socket
import socketserver
import threading

from needs import find_program, missing
from rig import wait_for

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=500,520"""

PREFIX = "/club/"

# Chromium finds this name at 127.0.0.1. Such a page has no secure context, and the server gives
# its requests none of loopback's rights, so both act as on plain HTTP from another computer.
LAN_NAME = "lan.test"

UPRIGHT, SIDEWAYS, DESKTOP = (390, 844), (844, 390), (1280, 800)

# A standard pad, which the browser's tools cannot emulate.
PLUG_PAD = """window.pads ??= [];
    pads.push({ buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] });
    navigator.getGamepads = () => pads;
    dispatchEvent(new Event("gamepadconnected"))"""


class Browser:
    def __init__(self, *more_flags):
        try:
            from selenium import webdriver
            from selenium.webdriver.chrome.service import Service
        except ImportError:
            missing("selenium")
        chromium = find_program("chromium", "chromium-browser")
        driver = find_program("chromedriver")
        options = webdriver.ChromeOptions()
        options.binary_location = chromium
        for flag in [*FLAGS.split(), *more_flags] + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.add_argument(f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(driver), options=options)

    def close(self):
        self.driver.quit()

    def open(self, address):
        self.driver.get(address)

    def emulate(self, size, touch=True, pixel_ratio=None):
        """A phone of that size in CSS pixels, or without touch a laptop."""
        metrics = {"width": size[0], "height": size[1], "mobile": touch}
        metrics["deviceScaleFactor"] = pixel_ratio or (2 if touch else 1)
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        touches = {"enabled": touch, "maxTouchPoints": 5}
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", touches)

    def touch(self, kind, *points):
        """Start, Move or End, with every finger that is down afterwards."""
        fingers = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": fingers}
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def swipe(self, start, *path):
        """One finger lands, goes through the points, and lifts."""
        self.touch("Start", start)
        for point in path:
            self.touch("Move", point)
        self.touch("End")

    def tap(self, selector, text=""):
        """With a finger, so it reaches whatever lies on top there."""
        self.shows(selector, text)
        script = """const found = [...document.querySelectorAll(arguments[0])]
                .find((it) => it.checkVisibility() && it.textContent.includes(arguments[1]));
            found.scrollIntoView({ block: "nearest" });
            const box = found.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2]"""
        self.swipe(self.driver.execute_script(script, selector, text))

    def screenshot(self, path):
        shot = self.driver.execute_cdp_cmd("Page.captureScreenshot", {})
        with open(path, "wb") as file:
            file.write(base64.b64decode(shot["data"]))

    def texts(self, selector):
        """Of the matching elements that are on show."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((it) => it.checkVisibility()).map((it) => it.textContent)"""
        return self.driver.execute_script(script, selector)

    def shows(self, selector, text):
        wait_for(lambda: any(text in it for it in self.texts(selector)), f'"{text}"', within=30)

    def click(self, selector, text=""):
        self.shows(selector, text)
        found = self.driver.find_elements("css selector", selector)
        next(it for it in found if text in it.text).click()

    def choose(self, text):
        from selenium.webdriver.support.select import Select

        self.shows("select", text)
        Select(self.driver.find_element("css selector", "select")).select_by_visible_text(text)

    def press(self, *keys):
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.driver).send_keys(*(getattr(Keys, key, key) for key in keys)).perform()

    def match(self, path):
        """Something of the session or the replay that is on show, such as `state.result`."""
        source = 'document.querySelector(".match-view")?.source'
        return self.driver.execute_script(f"return {source}?.{path}")

    def picture(self):
        """The canvas, once it has been drawn again."""
        # One frame may be under way, and the page gets a frame only after the worker painted it.
        shown = self.match("wasm.painter.painted") + 5
        wait_for(lambda: self.match("wasm.painter.painted") >= shown, "new frames", within=30)
        return self.driver.execute_script('return document.querySelector("canvas").toDataURL()')

    def centre_of(self, colour):
        """Of the canvas's pixels of that colour, as shares of its width and height."""
        script = """const [red, green, blue] = arguments[0];
            const canvas = document.querySelector("canvas"), { width, height } = canvas;
            const copy = new OffscreenCanvas(width, height).getContext("2d");
            copy.drawImage(canvas, 0, 0);
            const { data } = copy.getImageData(0, 0, width, height);
            let x = 0, y = 0, count = 0;
            for (let i = 0; i < width * height; i++) {
                if (data[4 * i] === red && data[4 * i + 1] === green && data[4 * i + 2] === blue) {
                    [x, y, count] = [x + (i % width), y + i / width, count + 1];
                }
            }
            return count ? [x / count / width, y / count / height] : null"""
        return self.driver.execute_script(script, colour)

    def complaints(self):
        """Errors and warnings in the console, where breaches of the page's policy go too."""
        return [line["message"] for line in self.driver.get_log("browser")]

    def requests(self):
        """Every address that has been asked for since the last call."""
        found = set()
        for line in self.driver.get_log("performance"):
            event = json.loads(line["message"])["message"]
            if event["method"] == "Network.requestWillBeSent":
                found.add(event["params"]["request"]["url"])
            elif event["method"] == "Network.webSocketCreated":
                found.add(event["params"]["url"])
        return found - {"data:,"}  # the empty tab that Chromium starts with


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        self.server.is_open.wait()
        with socket.create_connection(("127.0.0.1", self.server.target)) as server:
            self.server.links.append(server)
            answers = threading.Thread(target=self.pump, args=(server, self.request))
            answers.start()
            self.pump(self.request, server)
            answers.join()

    def pump(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(re.sub(rb"\A(GET|HEAD) " + PREFIX.encode(), rb"\1 /", data))
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 32

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target = target
        self.links = []
        self.is_open = threading.Event()
        self.is_open.set()
        self.base = f"127.0.0.1:{self.server_address[1]}{PREFIX}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def cut(self):
        """Ends every connection, and holds new ones until `is_open` is set again."""
        self.is_open.clear()
        for link in self.links:
            with contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.shutdown()
        self.cut()
        self.server_close()
