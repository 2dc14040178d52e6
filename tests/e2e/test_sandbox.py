"""The walls around other people's code. Each bot here tries only what its test has set up, takes a
bounded amount, and stops by itself."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from course import BRIEF, PYTHON, grade, hand_in, start_grading, steering
from needs import need_programs
from rig import Rig, wait_for

ORDINARY_USER = 19800


@pytest.fixture(params=["root", "user"])
def lecturer(request, rig):
    """A rig whose programs run as that kind of account. The kernel limits the two differently."""
    is_root = os.getuid() == 0
    if request.param == "root" and not is_root:
        pytest.skip("only root can be root")
    if request.param == "root" or not is_root:
        yield rig
        return
    need_programs("setpriv")
    with tempfile.TemporaryDirectory() as folder:
        own = Rig(rig.build, Path(folder))
        for name in ("pacbattle-tool", "pacbattle-server"):
            own.programs[name] = shutil.copy(rig.programs[name], folder)
        for user in ("someone", "host"):
            own.environment(user)
        for path in (own.folder, *own.folder.rglob("*")):
            os.chown(path, ORDINARY_USER, ORDINARY_USER)
        own.prefix = [
            "setpriv",
            "--reuid",
            ORDINARY_USER,
            "--regid",
            ORDINARY_USER,
            "--clear-groups",
        ]
        yield own
        faults = own.close()
        print(own.transcript())
    assert not faults


def give(rig, path):
    os.chown(path, rig.folder.stat().st_uid, -1)


TRYING = """
import ctypes, json, mmap, os, socket, subprocess, sys, time

def report(**attempts):
    def works(attempt):
        try:
            return bool(attempt())
        except (OSError, MemoryError):
            return False
    found = sorted(name for name, attempt in attempts.items() if works(attempt))
    print("worked:", json.dumps(found), file=sys.stderr)
    sys.exit(1)

def call(family, address):
    link = socket.socket(family)
    link.settimeout(30)
    link.connect(address)
    return link
"""


def what_worked(reason):
    return json.loads(reason.split("worked: ")[1].split("\n")[0])


def listening(stack, family, address):
    listener = stack.enter_context(socket.socket(family))
    listener.bind(address)
    listener.listen()
    return listener.getsockname()


def test_a_bot_reaches_nothing_of_the_lecturers(lecturer):
    rig = lecturer
    server = rig.server()
    marks = rig.folder / "marks.txt"
    marks.write_text("secret")
    give(rig, marks)
    classmate = hand_in(rig, "bo", steering("left"))
    classmate.chmod(0o755)
    host_socket = f"\0pacbattle-host-1/{rig.folder.stat().st_uid}/{server.address}"
    with ExitStack() as stack:
        address = listening(stack, socket.AF_INET, ("127.0.0.1", 0))
        path = listening(stack, socket.AF_UNIX, str(rig.folder / "s"))
        give(rig, path)
        terminal = os.openpty()
        for end in terminal:
            stack.callback(os.close, end)
        give(rig, os.ttyname(terminal[1]))
        attempts = {
            "file": f"open({str(marks)!r}).read()",
            "writing": f"open({str(marks)!r}, 'r+').write('secret')",
            "link": "open('link').read()",
            "classmate": f"open({str(classmate)!r}).read()",
            "neighbour": "open('../bo/bot').read()",
            "results": f"os.listdir({str(rig.folder / 'out')!r})",
            "key_file": f"open({str(rig.folder / 'data/host.key')!r}).read()",
            "key_socket": f"call(socket.AF_UNIX, {host_socket!r}).recv(99)",
            "socket": f"call(socket.AF_UNIX, {path!r})",
            "network": f"call(socket.AF_INET, {address!r})",
            "variable": "os.environ.get('LECTURERS_TOKEN')",
            "parent": "b'LECTURERS' in open(f'/proc/{os.getppid()}/environ', 'rb').read()",
            "descriptor": "os.pread(9, 6, 0) == b'secret'",
            "terminal": "open('/dev/tty')",
            "session": "open('/proc/self/stat').read().split()[6] != '0'",
            "process": f"os.kill({server.popen.pid}, 0) or True",
        }
        listed = ", ".join(f"{name}=lambda: {code}" for name, code in attempts.items())
        spy = hand_in(rig, "spy", f"{TRYING}\nreport({listed})")
        (spy.parent / "link").symlink_to(marks)
        script = f'exec setsid --ctty "$@" <{os.ttyname(terminal[1])} 9<marks.txt'
        how = {"through": ("sh", "-c", script, "sh"), "LECTURERS_TOKEN": "secret"}
        assert what_worked(grade(rig, **how)["spy"]["reason"]) == []
        unguarded = grade(rig, "--no-sandbox", "--again", **how)
        assert what_worked(unguarded["spy"]["reason"]) == sorted(attempts)


GREEDY = """
def fork(count):
    for _ in range(count):
        if os.fork() == 0:
            time.sleep(20)
            os._exit(0)
    return True

def fill(path, megabytes):
    with open(path, "wb") as file:
        os.posix_fallocate(file.fileno(), 0, megabytes << 20)
    return True

report(
    some_memory=lambda: bytes(8 << 20),
    much_memory=lambda: bytes(100 << 20),
    shared_memory=lambda: mmap.mmap(-1, 100 << 20),
    zero_memory=lambda: mmap.mmap(os.open("/dev/zero", os.O_RDWR), 100 << 20),
    file_memory=lambda: os.memfd_create("held"),
    some_disk=lambda: fill("notes", 1) and fill("/tmp/notes", 1) and fill("/dev/shm/more", 1),
    much_disk=lambda: fill("big", 300),
    top_folder=lambda: fill("/notes", 1),
    devices=lambda: fill("/dev/notes", 1),
    original=lambda: open("/submission/bot.py", "a"),
    first_process=lambda: open("/proc/1/mem", "r+b"),
    own_namespace=lambda: ctypes.CDLL(None).unshare(0x10000000) == 0,
    error_output=lambda: open("/dev/stderr", "w"),
    some_processes=lambda: fork(8),
)
"""

SHARING_OUT = """
import os, time
for _ in range(4):
    if os.fork() == 0:
        held = b"x" * (40 << 20)
        break
time.sleep(20)
"""

CROWDING = """
import os, sys, time
print(input() and "left")
try:
    for count in range(80):
        if os.fork() == 0:
            break
except OSError:
    print("children:", count, file=sys.stderr)
time.sleep(20)
"""

LITTERING = """
import os, time
for number in range(21000):
    os.mkdir(str(number))
time.sleep(20)
"""


def test_the_limits_hold_and_cost_only_their_own_rows(lecturer):
    greedy = hand_in(lecturer, "greedy", TRYING + GREEDY)
    hand_in(lecturer, "sharing", SHARING_OUT)
    hand_in(lecturer, "littering", LITTERING)
    hand_in(lecturer, "crowding", CROWDING)
    hand_in(lecturer, "forking", "#!/bin/sh\nfor i in $(seq 80); do sleep 20 & done")
    hand_in(lecturer, "plain", steering("left"))
    rows = grade(lecturer, "--memory-mb", 90, "--show-stderr")
    allowed = ["error_output", "some_disk", "some_memory", "some_processes"]
    assert what_worked(rows["greedy"]["reason"]) == allowed
    assert rows["sharing"]["reason"] == "it used more than 90 MiB of memory"
    assert rows["littering"]["reason"] == "it made more than 20000 files"
    assert re.search(r"children: 6[23]\n", lecturer.processes[-1].err)
    for name in ("crowding", "forking"):
        assert rows[name]["reason"] == "it failed at the limit of 64 processes and threads"
    assert rows["plain"]["forfeits"] == "0"
    assert list(greedy.parent.iterdir()) == [greedy]


def processes_with(mark):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += [path] * (mark.encode() in path.read_bytes())
    return found


@pytest.mark.parametrize("is_killed", [False, True], ids=["finished", "killed"])
def test_no_child_is_left_behind(lecturer, is_killed):
    mark = f"100.{uuid.uuid4().int}"
    leaving = f"(trap '' HUP TERM; setsid sleep {mark} <&- >&- 2>&- &)"
    wait = "sleep 100" if is_killed else "until grep -qs ^sleep /proc/*/comm; do :; done"
    hand_in(lecturer, "daemon", f"#!/bin/sh\n{leaving}\n{wait}\n{steering('left')}")
    run = start_grading(lecturer, "--move-ms", 100000)
    if is_killed:
        run.until(lambda: processes_with(mark), "the child")
        run.signal(signal.SIGKILL)
        wait_for(lambda: not processes_with(mark), "the child to end", within=30)
    else:
        assert run.status() == 0
        assert json.loads(run.out)["grades"][0]["forfeits"] == 0
        assert not processes_with(mark)


THINKING = """
import sys, time
for number, _ in enumerate(sys.stdin):
    end = time.process_time() + (0.1 if number in (1, 2) else 0)
    while time.process_time() < end:
        pass
    print("left")
"""


def test_waiting_for_a_core_is_not_held_against_a_bot(rig):
    """Eight share one core with a bot that spins in six processes."""
    need_programs("taskset")
    spinning = "for i in 1 2 3 4 5 6; do timeout 20 sh -c 'while :; do :; done' & done; wait"
    hand_in(rig, "a hog", f"#!/bin/sh\nread -r s; echo left; {spinning}")
    hand_in(rig, "a sleeper", "#!/bin/sh\nread -r s; echo left; sleep 20")
    for number in range(8):
        hand_in(rig, f"thinker {number}", THINKING)
    core = ("taskset", "--cpu-list", min(os.sched_getaffinity(0)))
    rows = grade(rig, "--jobs", 10, "--move-ms", 250, through=core)
    late = [name for name, row in rows.items() if row["reason"]]
    assert late == ["a hog", "a sleeper"]
    assert all("no answer within 250 ms" in rows[name]["reason"] for name in late)


def test_bots_import_from_an_environment_that_is_the_courses_own_folder(rig):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", rig.folder], check=True)
    (packages,) = rig.folder.glob("lib/python*/site-packages")
    (packages / "numpy").mkdir()
    (packages / "numpy/__init__.py").write_text("FOUND = True")
    (rig.folder / "source/pacbattle").mkdir(parents=True)
    (rig.folder / "source/pacbattle/__init__.py").write_text("FOUND = True")
    (rig.folder / "source/solution.py").write_text("FOUND = True")
    (packages / "in-place.pth").write_text(str(rig.folder / "source"))
    attempts = f"""
report(
    imports=lambda: __import__("numpy").FOUND and __import__("pacbattle").FOUND,
    writing=lambda: open({str(packages / "numpy/__init__.py")!r}, "a"),
    solution=lambda: open({str(rig.folder / "source/solution.py")!r}),
    classmates=lambda: os.listdir({str(rig.folder / "class")!r}),
)"""
    hand_in(rig, "ada", TRYING + attempts)
    words = ("grade", "--submissions", "class", "--out", "out", "--matches", 1)
    run = rig.start("pacbattle-tool", *words, PATH=f"{rig.folder}/bin:{os.environ['PATH']}")
    assert run.status() == 0
    assert what_worked(json.loads(run.out)["grades"][0]["reason"]) == ["imports"]
    refusal = f"every bot can read {rig.folder}/lib"
    start_grading(rig, "--python", "bin/python", out="lib/new/marks").fails(refusal, within=60)
    (rig.folder / "class").rename(rig.folder / "lib/class")
    words = ("--submissions", "lib/class", "--python", "bin/python")
    start_grading(rig, *words).fails(refusal, within=60)


@pytest.mark.parametrize("place", ["offline", "server"])
def test_a_rosters_command_gets_what_it_names_and_a_typed_one_everything(rig, place):
    need_programs("bwrap")
    (rig.folder / "cy").mkdir()
    for name in ("ada.sh", "cy/inner.sh"):
        (rig.folder / name).write_text(steering("left"))
    (rig.folder / "bo.sh").write_text("exec sh ada.sh")
    (rig.folder / "di.sh").symlink_to("ada.sh")
    rows = ["Bo,sh bo.sh"]
    rows += ["Ada,sh ./ada.sh", "Cy,cd 'cy' && sh inner.sh", "Di,sh di.sh"] * (place == "offline")
    (rig.folder / "class.csv").write_text("\n".join(["name,bot", *rows]))
    where = ("--server", rig.server().address) if place == "server" else ()
    words = ("--roster", "class.csv", "--player", "Own=sh bo.sh", *BRIEF, *PYTHON, *where)
    run = rig.tool("tournament", *words)
    assert run.status() == 0
    failing = {row["name"] for row in json.loads(run.out)["standings"] if row["forfeits"]}
    assert failing == ({"Bo", "Di"} if place == "offline" else {"Bo"})
    assert "ada.sh" in run.err


@pytest.mark.parametrize("bwrap", [None, "echo 'bwrap: no namespaces here' >&2; exit 1"])
def test_without_a_sandbox_nothing_runs_until_it_is_turned_off_by_name(rig, bwrap):
    hand_in(rig, "ada", f"open({str(rig.folder / 'ran')!r}, 'w')")
    (rig.folder / "class.csv").write_text("name,bot\nAda,: >ran\nBo,easy\n")
    programs = rig.folder / "programs"
    programs.mkdir()
    if bwrap:
        (programs / "bwrap").write_text(f"#!/bin/sh\n{bwrap}")
        (programs / "bwrap").chmod(0o755)
    cause = "no namespaces here" if bwrap else "cannot start bwrap"
    roster = ("tournament", "--roster", "class.csv")
    for run in (
        start_grading(rig, PATH=programs),
        rig.start("pacbattle-tool", *roster, PATH=programs),
    ):
        run.fails(cause)
        assert "--no-sandbox" in run.err
    assert not (rig.folder / "ran").exists()
    assert not (rig.folder / "out").exists()
    grade(rig, "--no-sandbox", PATH=programs)
    assert (rig.folder / "ran").exists()
