"""What the programs ask of the disk, and how they wait for a name server."""

import signal
from pathlib import Path

import pytest
from rig import PROMPTLY


@pytest.fixture
def preload(rig):
    """The words that run a program with system_calls.c."""
    library = rig.build / "tests/e2e/system-calls.so"
    if not library.exists():
        pytest.skip("it is built only on Linux")
    options = rig.environment("someone")["ASAN_OPTIONS"] + ":verify_asan_link_order=0"
    log = rig.folder / "calls"
    log.touch()
    return ("env", f"LD_PRELOAD={library}", f"CALLS_LOG={log}", f"ASAN_OPTIONS={options}")


def calls(rig):
    return [tuple(line.split("\t")) for line in (rig.folder / "calls").read_text().splitlines()]


def test_files_are_synced_before_they_are_renamed_and_their_folders_after(rig, preload):
    server = rig.server(through=preload)
    ada = rig.start("pacbattle-tool", "bot", server.address, "--name", "Ada", through=preload)
    ada.says("waiting for more players")
    for words in (("ban", "name", "Mallory"), ("backup", rig.folder / "copies/first")):
        command = ("--data", rig.folder / "data", "admin", *words)
        assert rig.start("pacbattle-server", *command, user="host", through=preload).status() == 0

    made = calls(rig)
    renamed = set()
    for place, (call, old, new) in enumerate(made):
        if call == "rename":
            assert ("sync", old, "") in made[:place]
            assert ("sync", str(Path(new).parent), "") in made[place:]
            renamed.add(Path(new).name)
    assert {"names", "bans.txt", "server-key.pem", "first"} <= renamed

    synced = [path for call, path, _ in made if call == "sync"]
    key = synced.index(str(rig.folder / "data/host.key"))
    assert synced[key + 1] == str(rig.folder / "data")
    assert any(path.endswith("/scores.sqlite") and "first.partial" in path for path in synced)
    assert str(rig.folder) in synced  # which has the new folders


@pytest.mark.slow
def test_a_name_lookup_has_its_own_time_and_its_own_message(rig, server, preload):
    def scores(host):
        return rig.start("pacbattle-tool", "scores", f"{host}:{server.port}", through=preload)

    slow, silent, stopped = scores("slow.test"), scores("silent.test"), scores("silent.test")
    stopped.until(lambda: calls(rig).count(("lookup", "silent.test", "")) == 2, "the lookups")
    stopped.signal(signal.SIGTERM)
    stopped.status(PROMPTLY)
    assert "name server" not in stopped.err
    assert slow.status() == 0, slow.err
    silent.fails("no name server answered", within=12 + PROMPTLY)
