"""Random costly requests from one address, beside the matches of another.

COSTLY_SEED=N repeats the requests of a run, and COSTLY_STEPS=N makes it longer.
"""

import os
import random
import signal
import subprocess

import costly
from costly import ARENA, GHOSTS, HARD, HUNTER, SWARM, WELCOME, Crowd, settings
from rig import PATIENCE

SEED = int(os.environ.get("COSTLY_SEED", "1"))
STEPS = int(os.environ.get("COSTLY_STEPS", "150"))
CLIENTS_MAX = 60
TICKS_TO_COUNT = 85  # the countdown, and the five seconds in which a match can be abandoned
KEPT = 8  # the field of a result
MAZES = [b"", b"", costly.SWITCHES, costly.TIMERS, costly.TIMERS, costly.pillars(256)]


def any_settings(chance):
    mode = chance.choice([*range(ARENA + 1), GHOSTS, SWARM, ARENA])
    seats = {costly.BATTLE: 2, costly.ARCADE: 1}.get(mode, 4)
    wanted = {"mode": mode, "seats": seats, "bots": seats - 1, "bot_level": HARD}
    if mode == SWARM:
        return settings(**wanted, side=chance.choice([32, 256]), throng=1000)
    if mode == ARENA:
        return settings(**wanted, throng=200)
    return settings(**wanted, ghosts=HUNTER, turn_seconds=chance.choice([0, 1]) * (seats > 1))


def open_any_room(crowd, chance, room):
    wanted = any_settings(chance)
    is_huge = wanted[0] == ARENA and chance.random() < 0.5
    maze = costly.pillars(1024) if is_huge else chance.choice(MAZES)
    crowd.join(room, wanted, maze, by_hand=chance.random() < 0.3)


def any_request(chance):
    return chance.choice(
        [
            (costly.CHOOSE_MAZE, "random", chance.choice(MAZES)),
            (costly.SET_UP, *any_settings(chance)),
            (costly.ASK_MINDS, 1, chance.randrange(4)),
            (costly.ASK_PAUSE, chance.randrange(2)),
            (costly.ASK_PREDICTION, 1),
            (costly.ASK_ROOM_LIST,),
            (costly.START,),
            (costly.UNREADY,),
            (costly.LEAVE,),
        ]
    )


def meddle(crowd, chance):
    """What it draws does not depend on the server, so a seed gives the same requests."""
    deed, room = chance.random(), f"ROOM{chance.randrange(CLIENTS_MAX)}"
    client = chance.choice(crowd.clients[-CLIENTS_MAX:] or [None])
    if deed < 0.35 or not client:
        open_any_room(crowd, chance, room)
    elif deed < 0.4:
        crowd.join(room, watches=True).send(costly.ASK_MINDS, 1, 0)
    elif deed < 0.45:
        if client.is_open:
            crowd.drop(client)
    else:
        for _ in range(chance.choice([1, 1, 10])):
            client.send(*any_request(chance))
    for old in crowd.clients[:-CLIENTS_MAX]:
        if old.is_open:
            crowd.drop(old)


def memory_cap(rig):
    """A sanitizer's own addresses do not fit under a cap."""
    symbols = subprocess.check_output(["nm", "-D", rig.programs["pacbattle-server"]], text=True)
    is_sanitized = "__asan_" in symbols or "__tsan_" in symbols
    return () if is_sanitized else ("prlimit", f"--as={256 << 20}")


def test_costly_requests_end_neither_the_server_nor_the_matches_of_another_address(rig):
    server = rig.server(*costly.AS_IF_REMOTE, through=memory_cap(rig))
    chance = random.Random(SEED)
    with Crowd(server.port, "127.0.0.2") as crowd, Crowd(server.port, "127.0.0.3") as others:
        endless = settings(rounds=99)
        stayer, leaver = others.join("BATTLE", endless), others.join("BATTLE", endless)
        on_workers = others.join("OWN", settings(rounds=99, bots=1), costly.TIMERS)
        assert others.run(PATIENCE, lambda: all(one.times[costly.DELTA] for one in others.clients))

        for _ in range(STEPS):
            meddle(crowd, chance)
            crowd.run(0.03)
            others.run(0.001)
        assert sum(bool(client.times[WELCOME]) for client in crowd.clients) > STEPS // 20

        def settle(condition):
            return others.run(PATIENCE, lambda: crowd.run(0.01) or condition())

        newcomer = others.join("NEW")
        assert settle(lambda: newcomer.times[WELCOME])
        assert settle(lambda: len(stayer.times[costly.DELTA]) > TICKS_TO_COUNT)
        for client in (stayer, leaver, on_workers):
            assert client.is_open, client.words
            assert not client.result
        leaver.send(costly.LEAVE)
        assert settle(lambda: stayer.result)
        assert stayer.result[KEPT]
        assert costly.metrics(server.port)["worker_cpu_seconds_total"] > 0

        server.signal(signal.SIGINT)  # while the workers are busy
        assert server.status() == 0
