"""What a server costs under the tool's `load`, back to back with the floor. Linux only.

Usage: capacity.py BUILD [--seconds S] [--rounds N] [CASE]...
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
SOAK_MINUTES = 20
TICKS_PER_SECOND = 10


def cpu_seconds(process):
    """Of all its threads, to the nanosecond."""
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def memory_mib(process, field="VmRSS"):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def descriptors(process):
    return len(list(Path(f"/proc/{process.pid}/fd").iterdir()))


def core_share(process, seconds):
    began, used = time.monotonic(), cpu_seconds(process)
    time.sleep(seconds)
    return (cpu_seconds(process) - used) / (time.monotonic() - began)


@contextmanager
def running(*command, **how):
    process = subprocess.Popen([str(word) for word in command], **(PIPES | how))
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(60)
        finally:
            process.kill()


def wait_until_measuring(clients):
    line = clients.stderr.readline()
    assert line == "measuring\n", line + clients.stderr.read()


class Bench:
    def __init__(self, build, seconds, rounds):
        self.build = build
        self.seconds = seconds
        self.rounds = rounds

    @contextmanager
    def server(self, **how):
        with tempfile.TemporaryDirectory() as home:
            self.environment = {"HOME": home, "PATH": os.environ["PATH"]}
            program = self.build / "server/pacbattle-server"
            words = ("--listen", "127.0.0.1", "--port", 0, "--data", home)
            words += ("--set", "limits.results_per_minute=1000000")  # as from many addresses
            quiet = {"stderr": subprocess.DEVNULL, "env": self.environment}
            with running(program, *words, **quiet, **how) as server:
                server.address = server.stdout.readline().split()[-1]
                yield server

    @contextmanager
    def load(self, server, seconds, *words):
        tool = self.build / "client/tool/pacbattle-tool"
        # Saving results is a part of the server's cost, and this server's scores are thrown away.
        command = (tool, "load", server.address, "--seconds", seconds, "--keep-results", *words)
        with running(*command, stderr=subprocess.PIPE, env=self.environment) as load:
            wait_until_measuring(load)
            yield load

    def floor(self, clients, senders):
        program = self.build / "tests/bench/floor"
        with running(program, "serve") as server:
            words = ("clients", server.stdout.readline().strip(), clients, senders)
            with running(program, *words, stderr=subprocess.PIPE) as others:
                wait_until_measuring(others)
                return core_share(server, min(self.seconds, 30))

    def measure(self, *words, seconds=None):
        seconds = seconds or self.seconds
        with self.server() as server:
            idle = memory_mib(server)
            with self.load(server, seconds, *words) as load:
                share = core_share(server, seconds - 0.5)
                peak = memory_mib(server, "VmHWM")
                report = json.loads(load.stdout.readline())
        return report | {"core": share, "mib": peak, "grown_mib": peak - idle}

    def against_floor(self, title, clients, senders, *words, seconds=None, rounds=None):
        ratios = []
        for _ in range(rounds or self.rounds):
            floor = self.floor(clients, senders)
            run = self.measure(*words, seconds=seconds)
            ratios.append(run["core"] / floor)
            delivered = run["snapshots"] / (clients * TICKS_PER_SECOND * run["seconds"])
            print(
                f"{title}: {run['core']:.1%} of a core, the floor {floor:.1%}, {ratios[-1]:.2f} "
                f"times; {run['mib']:.1f} MiB; {run['dropped']} dropped; 99% within "
                f"{run['late_p99_ms']} ms, the players' {run['players_late_p99_ms']} ms; "
                f"{delivered:.1%} of the snapshots; {run['finished']} matches finished"
            )
        print(f"{title}: median {statistics.median(ratios):.2f} times the floor")

    def plain(self):
        self.against_floor("2,000 duels", 4000, 2000, "--matches", 2000)

    def endings(self):
        """Long enough for every match to end, be saved with its replay, and start again."""
        words = ("--matches", 2000, "--rounds", 1)
        self.against_floor("2,000 short duels", 4000, 2000, *words, seconds=60, rounds=1)

    def tls(self):
        self.against_floor("2,000 duels over TLS", 4000, 2000, "--matches", 2000, "--tls")

    def watchers(self):
        self.against_floor("5,000 watchers", 5002, 1, "--matches", 1, "--watchers", 5000)

    def growth(self):
        for matches in (200, 500, 1000, 2000):
            run = self.measure("--matches", matches)
            print(
                f"{matches} duels, each: {run['core'] / matches * 1e6:.0f} us of CPU a second, "
                f"{run['grown_mib'] / matches * 1024:.1f} KiB"
            )

    def idle(self):
        with self.server(stdin=subprocess.DEVNULL) as server:
            time.sleep(1)
            share = core_share(server, self.seconds)
            print(f"idle: {share:.4%} of a core, {memory_mib(server):.1f} MiB")

    def soak(self):
        words = ("--matches", 300, "--watchers", 100, "--churn", 2, "--rounds", 1)
        with self.server() as server, self.load(server, SOAK_MINUTES * 60 + 2, *words) as load:
            for minute in range(1, SOAK_MINUTES + 1):
                time.sleep(60)
                print(f"minute {minute}: {memory_mib(server):.1f} MiB, {descriptors(server)} files")
            print(load.stdout.readline(), end="")


def main():
    usual = ["plain", "endings", "tls", "watchers", "growth", "idle"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("build", type=Path)
    parser.add_argument("cases", nargs="*", help=f"of {', '.join(usual)} and soak")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_intermixed_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    bench = Bench(options.build.resolve(), options.seconds, options.rounds)
    for case in options.cases or usual:
        getattr(bench, case)()


if __name__ == "__main__":
    main()
