"""What the units and the Debian packages rely on."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

SOURCES = Path(__file__).resolve().parents[2]


def copy_manual(sources, folder):
    command = [sys.executable, SOURCES / "deploy/copy_manual.py", sources, folder]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_packaged_manual_has_every_page_and_every_link_in_it_works(tmp_path):
    done = copy_manual(SOURCES, tmp_path)
    assert done.returncode == 0, done.stderr
    pages = {file.relative_to(SOURCES) for file in (SOURCES / "docs").rglob("*") if file.is_file()}
    assert {page for page in pages if not (tmp_path / page).is_file()} == set()
    links = [
        (page, (page.parent / (name or page.name)).resolve(), anchor)
        for page in tmp_path.rglob("*.md")
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    ]
    assert len(links) > 100
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page, target, anchor in links
        if not target.is_file() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_other_packages_have_no_page_that_links_to_a_file():
    lists = (SOURCES / "deploy/debian").glob("*.docs")
    assert {Path(line).name for each in lists for line in each.read_text().split()} == {
        "NOTICES.md"
    }
    pages = [SOURCES / "deploy/NOTICES.md", *(SOURCES / "examples").rglob("*.md")]
    assert [page for page in pages if re.search(r"\]\((?!https?:|#)", prose(page))] == []


@pytest.mark.parametrize("link", ["gone.md", "../outside.md"])
def test_a_link_to_a_file_that_the_sources_lack_stops_the_packaging(tmp_path, link):
    (tmp_path / "outside.md").touch()
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/README.md").write_text(f"`a[1](2)` and [this]({link}#top)")
    done = copy_manual(tmp_path / "sources", tmp_path / "copy")
    assert done.returncode == 1
    assert f"README.md links to {link}," in done.stderr


@pytest.mark.parametrize("maintainer", ["nobody", "<a@b.invalid>", "A <a@b.invalid>\nDepends: c"])
def test_a_maintainer_needs_a_name_and_an_address(tmp_path, maintainer):
    (tmp_path / "deploy").mkdir()
    alone = shutil.copy(SOURCES / "deploy/build-debs", tmp_path / "deploy")  # so it builds nothing
    environment = os.environ | {"DEB_MAINTAINER": maintainer}
    done = subprocess.run(alone, capture_output=True, timeout=60, env=environment)
    assert done.returncode == 2
    assert b"NAME <ADDRESS>" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is for Linux")
@pytest.mark.parametrize("abstract", [False, True], ids=["file", "abstract"])
def test_systemd_hears_of_the_start_once_admin_commands_work(rig, abstract):
    name = f"@pacbattle-test-{os.getpid()}" if abstract else str(rig.folder / "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(re.sub("^@", "\0", name))
        systemd.settimeout(20)
        rig.start_server(through=("env", f"NOTIFY_SOCKET={name}"))
        assert systemd.recv(100) == b"READY=1"
    assert (rig.folder / "data/admin.sock").is_socket()


def test_the_server_runs_on_when_it_cannot_report_its_start(rig):
    server = rig.server(through=("env", f"NOTIFY_SOCKET=/{'long' * 100}"))
    server.says("cannot report the start")
    socket.create_connection(("127.0.0.1", server.port)).close()
