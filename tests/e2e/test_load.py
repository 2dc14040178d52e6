"""The tool's `load`, at a small size."""

import json
import signal

BRIEF = ("--rounds", 1, "--turn-seconds", 1)  # 11 s


def report(load):
    assert load.status() == 0
    return json.loads(load.out)


def test_players_and_watchers_get_ten_snapshots_a_second(rig, server):
    words = ("--matches", 3, "--watchers", 2, "--seconds", 12, "--tls")
    figures = report(rig.tool("load", server.address, *words))
    assert (figures["matches"], figures["dropped"]) == (3, 0)
    assert 0.95 < figures["snapshots"] / (8 * 10 * figures["seconds"]) < 1.05


def test_matches_keep_going_after_they_end(rig, server):
    words = ("--matches", 3, "--watchers", 2, "--seconds", 16, *BRIEF)
    figures = report(rig.tool("load", server.address, *words))
    assert (figures["matches"], figures["dropped"], figures["finished"]) == (3, 0, 3)
    assert server.err.count(" begins ") == 6


def test_connections_that_the_server_ends_are_counted(rig, server):
    load = rig.tool("load", server.address, "--matches", 2, "--seconds", 3)
    load.says("measuring")
    for name in ("Load A", "Load B"):
        kick = ("--data", "data", "admin", "kick", "name", name)
        assert rig.start("pacbattle-server", *kick, user="host").status() == 0
    assert report(load)["dropped"] == 4
    server.signal(signal.SIGINT)
    server.status()
    rig.tool("load", server.address, "--matches", 2, "--seconds", 3).fails("no match got going")
    rig.tool("load", server.address, "--matches", 2).fails("--seconds is missing", status=2)


def test_a_load_leaves_no_trace_in_the_scores_unless_it_is_asked_to(rig, server):
    words = ("load", server.address, "--matches", 1, "--seconds", 14, *BRIEF)
    loads = [rig.tool(*words), rig.tool(*words, "--keep-results")]
    assert [report(load)["finished"] for load in loads] == [1, 1]
    scores = rig.tool("scores", server.address)
    assert scores.status() == 0
    assert [player["matches"] for player in json.loads(scores.out)] == [1, 1]
