"""What `meson install` puts in place needs nothing of the sources or the build."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from namespaces import isolate
from needs import need_programs
from rig import SHORT
from wire import free_port

SOURCES = Path(__file__).resolve().parents[2]
WINDOW_FOLDERS = ("client/app", "client/render", "client/native/sdl")
UNIT = "pacbattle-server.service"


def run(*command, **how):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(rig):
    """Returns the prefix, as the files name it and as it is staged."""
    stage = rig.folder / "stage"
    run("meson", "install", "-C", rig.build, "--no-rebuild", "--destdir", stage)
    options = json.loads((rig.build / "meson-info/intro-buildoptions.json").read_text())
    prefix = next(option["value"] for option in options if option["name"] == "prefix")
    return prefix, stage / prefix.lstrip("/")


@pytest.mark.parametrize("hidden", [False, True], ids=["sources-in-sight", "sources-hidden"])
def test_the_installed_programs_play_a_match(rig, desk, hidden):
    _, staged = install(rig)
    installed = {path.name: path for path in staged.glob("bin/*")}
    assert set(installed) == set(rig.programs)
    rig.programs = installed
    if hidden:
        isolate(rig, hidden=[rig.build, SOURCES])
        assert subprocess.run([*rig.prefix, "test", "-e", __file__]).returncode == 1

    port = free_port()
    hosting = ("--host", "--listen", "127.0.0.1", "--port", port)
    ada = desk.open("Ada", *hosting, "--maze", "orbit", *SHORT)
    ada.shows("waiting")
    result = rig.bot(f"127.0.0.1:{port}", "Bo").result()
    assert ada.result() == result
    assert result["players"] == ["Ada", "Bo"]
    assert result["scores"][1] > 0


def test_the_units_are_sound_and_outwait_a_drain(rig):
    need_programs("systemd-analyze")
    prefix, staged = install(rig)
    defaults = (staged / "share/pacbattle-server/pacbattle.ini").read_text()
    drain = int(re.search(r"drain_seconds = (\d+)", defaults)[1])

    for scope, folder in (("--system", "lib/systemd/system"), ("--user", "share/systemd/user")):
        unit = staged / folder / UNIT
        unit.write_text(unit.read_text().replace(prefix + "/", f"{staged}/"))
        assert int(re.search(r"TimeoutStopSec=(\d+)", unit.read_text())[1]) > drain
        verify = ("verify", scope, "--man=no", "--recursive-errors=no", unit)
        run("systemd-analyze", *verify, env=rig.environment("host"))
    system_unit = staged / "lib/systemd/system" / UNIT
    run("systemd-analyze", "security", "--offline=true", "--threshold=20", system_unit)


def test_the_man_pages_have_every_flag_command_and_setting(rig):
    need_programs("mandoc")
    pages = rig.build / "deploy/man"
    run("mandoc", "-Tlint", "-Wwarning", *pages.glob("*.[1-8]"))

    def shown(page):
        return " ".join(re.sub(".\b", "", run("mandoc", "-Tascii", pages / page)).split())

    def check(program, *words):
        text = run(rig.programs[program], *words, "--help")
        names = re.findall(r"--[a-z-]+|(?<=^  )[a-z_.]+(?: [a-z]+)?", text, re.MULTILINE)
        page = shown(f"{program}.6")
        assert names
        assert [name for name in names if name not in page] == []

    for program in rig.programs:
        check(program)
    check("pacbattle-server", "admin")
    check("pacbattle-tool", "tournament")
    settings = re.findall(r"^\w+ =.*", (SOURCES / "server/pacbattle.ini").read_text(), re.MULTILINE)
    page = shown("pacbattle.ini.5")
    assert [line for line in settings if line not in page] == []


def test_the_desktop_entry_claims_links_and_real_replays(rig):
    need_programs("desktop-file-validate")
    entry = rig.build / "deploy/pacbattle.desktop"
    assert run("desktop-file-validate", entry) == ""
    types = (SOURCES / "deploy/desktop/pacbattle.xml").read_text()
    claimed = re.search(r"MimeType=(.*);", entry.read_text())[1].split(";")
    assert claimed == ["x-scheme-handler/pacbattle", re.search('-type type="(.*)"', types)[1]]

    replay = rig.folder / "saved"
    rig.simulate("easy,easy", *SHORT, "--replay", replay)
    magic = re.search('offset="0" value="(.*)"', types)[1]
    assert replay.read_bytes().startswith(magic.encode().decode("unicode_escape").encode("latin-1"))


def test_the_packages_have_the_programs_version(rig):
    version = run(rig.programs["pacbattle-server"], "--version").split()[-1]
    assert (SOURCES / "deploy/debian/changelog").read_text().startswith(f"pacbattle ({version}) ")


def libraries_in_meson_files():
    """Each one's name, and whether only the window needs it."""
    folders = ("common", "protocol", "server", "client")
    files = [SOURCES / "meson.build"]
    files += [path for folder in folders for path in (SOURCES / folder).rglob("meson.build")]
    for path in files:
        for name in re.findall(r"\b(?:dependency|find_library)\(\s*'([^']+)'", path.read_text()):
            if name not in ("m", "threads"):
                yield name, any(path.is_relative_to(SOURCES / it) for it in WINDOW_FOLDERS)


def test_what_the_module_needs_is_in_the_packages_and_the_container():
    rows = [line.split() for line in (SOURCES / "deploy/packages.txt").read_text().splitlines()]
    needed = {row[2] for row in rows if row and row[0] == "web"}
    assert "wasi-libc" in needed
    for listing, build in [("debian/control", "debian/rules"), ("container/Containerfile",) * 2]:
        assert needed <= set(re.findall(r"[\w.+-]+", (SOURCES / "deploy" / listing).read_text()))
        assert "-Dbrowser=enabled" in (SOURCES / "deploy" / build).read_text()


def test_every_library_is_in_the_packages_the_container_and_the_notices():
    def words(path):
        return set(re.findall(r"[\w.+-]+", (SOURCES / "deploy" / path).read_text()))

    rows = [line.split() for line in (SOURCES / "deploy/packages.txt").read_text().splitlines()]
    debian_names = {
        probed.removesuffix(".h"): set(row[2].split("|"))
        for row in rows
        if row and row[0] == "play"
        for probed in re.split("[:|/]", row[1])
    }
    notices = (SOURCES / "deploy/NOTICES.md").read_text().lower()
    container = (SOURCES / "deploy/container/Containerfile").read_text()
    running = container.rpartition("FROM ")[2]
    libraries = dict(libraries_in_meson_files())
    assert {"libuv", "wslay", "sdl2"} <= set(libraries)
    for name, is_for_window in libraries.items():
        assert name.lower().removeprefix("lib").rstrip("3") in notices, name
        assert debian_names[name] & words("debian/control"), name
        if not is_for_window:
            (built_with,) = debian_names[name] & words("container/Containerfile")
            is_compiled_in = not built_with.endswith("-dev")
            assert is_compiled_in or built_with.removesuffix("-dev") in running, name
