"""Runs the real programs for one test, each user with a home of their own, and ends them all."""

import json
import os
import re
import signal
import subprocess
import time

PATIENCE = 90  # seconds, for whatever has no bound of its own
START_UP = 3  # what starting and ending a process may take on a busy machine
PROMPTLY = 5 + START_UP

SHORT = ("--rounds", 1, "--turn-seconds", 3)  # about 12 s, with the countdowns
ENDLESS = ("--rounds", 99)

ORDERLY_ENDS = (0, 1, 2, -signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT)
SANITIZER_REPORT = re.compile(r"(Address|Leak|Thread|UndefinedBehavior)Sanitizer|runtime error:")


def wait_for(condition, what, within=PATIENCE):
    deadline = time.monotonic() + within
    while True:
        overdue = time.monotonic() > deadline
        if value := condition():
            return value
        assert not overdue, f"waited {within} s for {what}"
        time.sleep(0.05)


def json_lines(text):
    return [json.loads(line) for line in text.split("\n")[:-1] if line.startswith("{")]


class Process:
    def __init__(self, label, command, folder, environment):
        self.label = label
        self.command = [str(word) for word in command]
        self.out_path = folder / f"{label}.out"
        self.err_path = folder / f"{label}.err"
        with self.out_path.open("wb") as out, self.err_path.open("wb") as err:
            self.popen = subprocess.Popen(
                self.command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
            )

    @property
    def out(self):
        return self.out_path.read_text(encoding="utf-8", errors="replace")

    @property
    def err(self):
        return self.err_path.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self.popen.poll() is None

    def signal(self, number):
        self.popen.send_signal(number)

    def until(self, condition, what, within=PATIENCE):
        """Like wait_for, but gives up as soon as the process has ended."""

        def check():
            running = self.running
            value = condition()
            assert value or running, f"{self.label} ended with {self.popen.poll()} before {what}"
            return value

        return wait_for(check, f"{what} from {self.label}", within)

    def says(self, text, times=1, within=PATIENCE):
        self.until(lambda: self.err.count(text) >= times, f'"{text}"', within)

    def status(self, within=PATIENCE):
        wait_for(lambda: not self.running, f"{self.label} to end", within)
        return self.popen.returncode

    def fails(self, text, status=1, within=PROMPTLY):
        assert self.status(within) == status
        assert text in self.err
        assert not self.results()

    def results(self):
        return [line for line in json_lines(self.out) if "match" in line]

    def result(self, within=PATIENCE):
        """The last line of a bot or a watcher, which must end well."""
        assert self.status(within) == 0
        last = json.loads(self.out.splitlines()[-1])
        assert {"match", "players", "scores", "winner"} <= set(last)
        return last

    def stats(self):
        return json_lines(self.err)[-1]

    def events(self, kind=None, **fields):
        """What a watcher has printed so far."""
        wanted = {**fields, "event": kind} if kind else fields
        lines = json_lines(self.out)
        return [line for line in lines if "event" in line and wanted.items() <= line.items()]

    def sees(self, kind, times=1, **fields):
        self.until(lambda: len(self.events(kind, **fields)) >= times, f"{kind} {fields}")


class Rig:
    def __init__(self, build, folder):
        self.build = build
        self.folder = folder
        self.programs = {
            "pacbattle": build / "client/app/pacbattle",
            "pacbattle-server": build / "server/pacbattle-server",
            "pacbattle-tool": build / "client/tool/pacbattle-tool",
        }
        self.prefix = []  # the words that put a program into this test's namespaces
        self.processes = []
        self.helpers = []

    def environment(self, user):
        home = self.folder / "homes" / user
        (home / "run").mkdir(mode=0o700, parents=True, exist_ok=True)
        kept = ("PATH", "LD_LIBRARY_PATH", "MALLOC_PERTURB_")
        environment = {name: os.environ[name] for name in kept if name in os.environ}
        # To a file, since a window keeps its server's standard error to itself.
        log = f"log_path={self.folder}/sanitizer"
        for name in ("ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"):
            environment[name] = f"{os.environ.get(name, '')}:{log}"
        return environment | {
            "HOME": str(home),
            "USER": "player",
            "LC_ALL": "C.UTF-8",
            "XDG_CONFIG_HOME": str(home / "config"),
            "XDG_DATA_HOME": str(home / "data"),
            "XDG_STATE_HOME": str(home / "state"),
            "XDG_CACHE_HOME": str(home / "cache"),
            "XDG_RUNTIME_DIR": str(home / "run"),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            "SDL_AUDIODRIVER": "dummy",
        }

    def helper(self, label, *command):
        """Starts something that is not the product, and must outlast it."""
        label = f"helper{len(self.helpers)}-{label}"
        self.helpers.append(Process(label, command, self.folder, self.environment("helper")))
        return self.helpers[-1]

    def start(self, program, *words, user="someone", through=(), **variables):
        command = [*self.prefix, *through, self.programs[program], *words]
        label = f"{len(self.processes)}-{user}"
        environment = self.environment(user) | variables
        self.processes.append(Process(label, command, self.folder, environment))
        return self.processes[-1]

    def tool(self, *words, user="someone"):
        return self.start("pacbattle-tool", *words, user=user)

    def start_server(self, *words, listen=("--listen", "127.0.0.1", "--port", 0), through=()):
        words = (*listen, "--data", self.folder / "data", *words)
        return self.start("pacbattle-server", *words, user="host", through=through)

    def server(self, *words, **how):
        """Returns once it listens, with its `address` and `port`."""
        server = self.start_server(*words, **how)
        server.until(lambda: "\n" in server.out, "a first line")
        server.address = re.match(r"listening on (\S+:\d+)\n", server.out)[1]
        server.port = int(server.address.rpartition(":")[2])
        return server

    def bot(self, address, name, *words):
        return self.tool("bot", address, "--name", name, *words, user=name)

    def watcher(self, address, *words):
        return self.tool("watch", address, *words, user="watcher")

    def first_bot(self, address, *words):
        """Ada, who makes the room and has its first seat."""
        ada = self.bot(address, "Ada", *words)
        ada.says("waiting for more players")
        return ada

    def battle(self, address, *words):
        """Ada, Bo and a watcher. Bo comes last, and the match begins with him."""
        ada = self.first_bot(address, *words)
        watcher = self.watcher(address)
        return ada, self.bot(address, "Bo", *words), watcher

    def simulate(self, players, *words):
        """The scores and deaths of one match that is played offline."""
        run = self.tool("simulate", "--matches", 1, "--players", players, *words)
        assert run.status() == 0
        tally = json.loads(run.out)
        assert max(tally["mean_scores"]) > 0
        return tally["mean_scores"], tally["mean_deaths"]

    def close(self):
        """Ends whatever still runs, as a user would, and returns what went wrong."""
        faults = []
        for process in [*reversed(self.processes), *reversed(self.helpers)]:
            process.signal(signal.SIGCONT)
            # On SIGTERM a server without a data folder would wait for its matches.
            is_server = str(self.programs["pacbattle-server"]) in process.command
            process.signal(signal.SIGINT if is_server else signal.SIGTERM)
            try:
                process.popen.wait(30)
            except subprocess.TimeoutExpired:
                process.popen.kill()
                process.popen.wait()
                faults.append(f"{process.label} did not end on a signal")
        for process in self.processes:
            if process.popen.returncode not in ORDERLY_ENDS:
                faults.append(f"{process.label} crashed with {process.popen.returncode}")
            if SANITIZER_REPORT.search(process.err):
                faults.append(process.err)
        return faults + [path.read_text() for path in self.folder.glob("sanitizer.*")]

    def transcript(self):
        def tail(text):
            return "".join(f"    {line}\n" for line in text.splitlines()[-12:])

        return "".join(
            f"{p.label}, status {p.popen.returncode}: {' '.join(p.command)}\n"
            f"{tail(p.out)}{tail(p.err)}"
            for p in self.processes + self.helpers
        )


def outcome(result):
    """In the form that Rig.simulate gives."""
    return result["scores"], result["deaths"]


def agreed_result(*processes):
    first, *others = [process.result() for process in processes]
    assert all(other == first for other in others)
    return first
