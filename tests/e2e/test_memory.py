"""A server with little memory, or none left."""

import re
import resource
from pathlib import Path

import costly
import pytest
from costly import ARENA, DELTA, Crowd, settings
from rig import PATIENCE
from test_costly import memory_cap

ONE_ARENA = settings(mode=ARENA, seats=1)
ENDLESS = settings(rounds=99, bots=1)


def goes_on(crowd, client):
    before = len(client.times[DELTA])
    return crowd.run(PATIENCE, lambda: len(client.times[DELTA]) > before) and client.is_open


def open_arena(crowd, room):
    return crowd.play(room, ONE_ARENA, costly.pillars(1024))


def test_an_address_gets_its_share_of_the_memory_and_its_class_still_plays(rig):
    cap = memory_cap(rig)
    half = () if cap else ("--set", "limits.room_memory_mib=128")
    server = rig.server(*costly.AS_IF_REMOTE, *half, through=cap)
    with Crowd(server.port, "127.0.0.2") as school:
        arenas = [open_arena(school, f"ARENA{number}") for number in range(3)]
        assert arenas[0].is_open
        assert not arenas[2].is_open
        assert "your address's share of the server's memory" in arenas[2].words[-1]
        assert "room ARENA2: out of memory" in server.err
        assert 40 << 20 < costly.metrics(server.port)["room_bytes"] < 100 << 20

        pupils = [school.join(f"DESK{number}", ENDLESS) for number in range(30)]
        assert all(school.plays_or_is_refused(pupil) for pupil in pupils)
        with Crowd(server.port, "127.0.0.3") as others:
            assert others.plays_or_is_refused(others.join("OTHER", ONE_ARENA))
        assert goes_on(school, arenas[0])


def leave_only(server, mib):
    status = Path(f"/proc/{server.popen.pid}/status").read_text()
    size = (int(re.search(r"VmSize:\s+(\d+)", status)[1]) << 10) + (mib << 20)
    resource.prlimit(server.popen.pid, resource.RLIMIT_AS, (size, 4 << 30))


def test_when_an_allocation_really_fails_only_that_room_ends(rig):
    if not memory_cap(rig):
        pytest.skip("a sanitizer cannot run under a cap")
    server = rig.server(through=("prlimit", f"--as={4 << 30}"))
    with Crowd(server.port, "127.0.0.1") as crowd:
        battle = crowd.join("BATTLE", ENDLESS)
        assert crowd.plays_or_is_refused(battle)
        for mib in (2, 30):  # too little for the maze, and then for the match
            leave_only(server, mib)
            refused = open_arena(crowd, f"ARENA{mib}")
            assert not refused.is_open
            assert "the server has too little memory left" in refused.words[-1]
        assert "room ARENA30: out of memory" in server.err

        # A bot takes over from a player who drops, and there is no memory left to make it.
        leave_only(server, 200)
        two = settings(mode=ARENA, seats=2)
        stayer = crowd.join("RUNNING", two, costly.pillars(1024))
        assert crowd.run(PATIENCE, lambda: stayer.times[costly.WELCOME])
        dropper = crowd.join("RUNNING")
        assert crowd.plays_or_is_refused(stayer)
        leave_only(server, 1)
        crowd.drop(dropper)
        assert crowd.run(PATIENCE, lambda: not stayer.is_open)
        assert "the match is called off" in stayer.words[-1]
        assert re.search(r"room RUNNING: out of memory, so match \w+ is called off", server.err)
        assert goes_on(crowd, battle)
        assert crowd.plays_or_is_refused(crowd.join("NEW", ENDLESS))
