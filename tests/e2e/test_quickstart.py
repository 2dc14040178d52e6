"""How deploy/quickstart installs and ends, in a copy of it whose apt and meson are mocks."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"
PACKAGES = """\
play command:sh           present            - - -
play command:absent-plain plain              - - -
play command:absent-pair  preferred|fallback - - -
test command:absent-test  only-for-tests     - - -
"""
MOCKS = {
    "id": "echo 0",
    "dpkg-query": "exit 1",
    # Like the real one, it goes on writing after the line that matters.
    "apt-cache": 'grep -qx "$2" offered && echo "  Candidate: 1.0" || echo "  Candidate: (none)"\n'
    "seq 100000",
    "apt-get": 'echo "apt-get $*" >>calls',
    "meson": "echo meson >>calls; exit 1",  # which ends the run before anything is built
}


def quickstart(folder, offered, *arguments, shell=(), mocks=MOCKS):
    """Runs it where apt offers those packages. Returns its outcome, and the calls that it made."""
    (folder / "deploy").mkdir()
    for script in "quickstart", "packages.sh":
        shutil.copy(DEPLOY / script, folder / "deploy")
    (folder / "deploy/packages.txt").write_text(PACKAGES)
    (folder / "offered").write_text("\n".join(offered) + "\n")
    programs = folder / "bin"
    programs.mkdir()
    for name, body in mocks.items():
        (programs / name).write_text(f"#!/bin/sh\n{body}\n")
        (programs / name).chmod(0o755)
    done = subprocess.run(
        [*shell, folder / "deploy/quickstart", *arguments],
        env={"PATH": f"{programs}:/usr/bin:/bin"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    return done, (folder / "calls").read_text().splitlines()


@pytest.mark.parametrize(
    ("offered", "arguments", "named"),
    [
        (["plain"], [], ["preferred or fallback"]),
        ([], [], ["plain", "preferred or fallback"]),
        (["plain", "fallback"], ["test"], ["only-for-tests"]),
    ],
)
def test_what_apt_cannot_supply_is_named_and_nothing_is_installed(
    tmp_path, offered, arguments, named
):
    done, calls = quickstart(tmp_path, offered, *arguments)
    assert done.returncode == 1
    assert "Nothing was installed" in done.stderr
    assert [line.strip() for line in done.stderr.splitlines() if line.startswith("  ")] == named
    assert [call.split()[-1] for call in calls] == ["update"]


@pytest.mark.parametrize(
    ("offered", "chosen"), [(["fallback"], "fallback"), (["fallback", "preferred"], "preferred")]
)
def test_only_what_is_missing_is_installed_and_then_the_build_begins(tmp_path, offered, chosen):
    _, (update, install, build) = quickstart(tmp_path, ["present", "plain", *offered])
    assert update.endswith(" update")
    assert install.endswith(f" install --no-install-recommends plain {chosen}")
    assert build == "meson"


def test_packages_are_found_under_pipefail_which_ci_sets(tmp_path):
    _, calls = quickstart(tmp_path, ["plain", "preferred"], shell=["bash", "-o", "pipefail"])
    assert calls[1].endswith(" plain preferred")


@pytest.mark.slow
def test_with_no_display_two_bots_play_and_it_says_how_to_play_in_a_browser(rig):
    folder = rig.folder / "clone"
    folder.mkdir()
    built = {"meson": f"ln -s {shlex.quote(str(rig.build))} build", "ninja": "true"}
    done, _ = quickstart(folder, ["plain", "preferred"], mocks=MOCKS | built)
    assert done.returncode == 0, done.stderr
    _, result = done.stdout.split("The result:")
    assert "Ada" in result and "Bo" in result
    assert result.endswith("and open http://HOST:1980/ or scan the QR code that it shows.\n")
