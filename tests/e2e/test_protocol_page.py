"""docs/reference/protocol.md is enough to write a client from."""

import subprocess

import msgpack
import thin_client as thin
from needs import need_programs
from rig import agreed_result


def test_a_client_written_from_the_page_plays_a_match(rig, server):
    ada = rig.first_bot(server.address, "--rules", "battle", "--rounds", 1, "--turn-seconds", 4)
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


class Key:
    def __init__(self, folder, seed):
        self.file = folder / f"{seed.hex()}.der"
        self.file.write_bytes(bytes.fromhex("302e020100300506032b657004220420") + seed)
        self.public = self.openssl("pkey -inform DER -pubout -outform DER -in", self.file)[-32:]

    def openssl(self, words, *paths):
        return subprocess.check_output(["openssl", *words.split(), *paths])

    def sign(self, statement):
        text = self.file.with_suffix(".statement")
        text.write_bytes(statement)
        words = "pkeyutl -sign -rawin -keyform DER -inkey"
        return self.public + self.openssl(words, self.file, "-in", text)


def test_a_client_written_from_the_page_signs_and_moves_a_name(rig, server):
    need_programs("openssl")
    seeds = (b"a" * 32, b"b" * 32, b"pacbattle code ABCDEFGHJKMN" + bytes(5))
    first, second, code = (Key(rig.folder, seed) for seed in seeds)

    def answer(key, purpose, *codes, offer=b""):
        join = [thin.JOIN, "", ["Py"], [], b"", 0, "", "", purpose, [], 0, 0, "", [], b"", 0, offer]
        with thin.Connection(server.port) as link:
            link.send(86)
            (challenge,) = link.until(24)
            statement = b"pacbattle join " + challenge + key.public + msgpack.packb(join)
            link.send(87, key.sign(statement), [one.sign(statement) for one in codes])
            link.send(*join)
            kind, fields = link.receive()
        return fields[3][0][:2] if kind == thin.WELCOME else fields[0]

    assert answer(first, 4) == 3, "this purpose claims no free name"
    assert answer(first, 3) == ["Py", 1]
    assert answer(second, 3) == 9
    assert answer(first, 4, offer=code.public) == ["Py", 1]
    assert answer(second, 4, code) == ["Py", 1]
    assert answer(first, 3) == answer(second, 3) == ["Py", 1]
