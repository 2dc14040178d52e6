"""docs/reference/protocol.md is enough to write a client from."""

import thin_client as thin
from rig import agreed_result


def test_a_client_written_from_the_page_plays_a_match(rig, server):
    ada = rig.first_bot(server.address, "--rounds", 1, "--turn-seconds", 4)
    watcher = rig.watcher(server.address)
    eaten = []
    with thin.Connection(server.port) as link:
        link.send(thin.JOIN, "main", ["Py"])
        (seat,), epoch = link.until(thin.WELCOME)[:2]
        maze = link.until(thin.MAZE)
        kind, fields = link.receive()
        while kind != thin.RESULT:
            if kind == thin.KEYFRAME:
                view = thin.View(maze, *fields)
                link.send(thin.INPUT, epoch, view.values[thin.TURN, 0], 0, [thin.RIGHT])
            elif kind == thin.DELTA:
                eaten += view.play(*fields)
                link.send(thin.PING)
            kind, fields = link.receive()

    result = agreed_result(ada, watcher)
    assert fields[0] == result["match"]
    assert [view.values[thin.SCORE, place] for place in (0, 1)] == result["scores"]
    seen = watcher.events("dot") + watcher.events("pellet")
    assert eaten == sorted((dot["turn"], dot["frame"], dot["x"], dot["y"]) for dot in seen)
    assert result["players"][seat] == "Py"
    assert all(dot["x"] > 13 for dot in watcher.events("dot", player="Py")), "he went right"
