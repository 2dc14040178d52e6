"""Tournaments that a server holds, made and played with the tool."""

import json
import signal
import stat
import urllib.request

QUICK = ("--rounds", 1, "--turn-seconds", 1)


def get(server, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://{server.address}/api/v1/tournaments{path}") as answer:
        return answer.read().decode()


def output_of(process):
    assert process.status() == 0
    return json.loads(process.out)


def test_a_knockout_finishes_across_a_kill_9(rig):
    server = rig.server()
    players = ("Ada=hard", "Bo=echo oops >&2; exit 3", "Cy=while read x; do echo up; done")
    tool = rig.tool(
        *("tournament", "--server", server.address, "--format", "knockout", "--out", "cup"),
        *(word for player in players for word in ("--player", player)),
        *("--rounds", 1, "--turn-seconds", 2, "--seed", 1),
    )
    server.says("begins", times=2)
    before = json.loads(get(server, "/1"))["matches"]
    assert before[-1]["live"]
    server.signal(signal.SIGKILL)
    server.status()
    tool.says("waiting for it to come back")
    server = rig.server(listen=("--listen", "127.0.0.1", "--port", server.port))

    printed = output_of(tool)
    assert [row["name"] for row in printed["standings"]] == ["Ada", "Cy", "Bo"]
    _, forfeit, final = printed["matches"]
    assert forfeit["match"] == before[1]["match"]
    assert "oops" in forfeit["reasons"][0]
    assert final["status"] == "won"
    folder = rig.folder / "cup"
    assert json.loads(get(server, "/1"))["standings"] == printed["standings"]
    assert get(server, "/1/standings.csv") == (folder / "standings.csv").read_text()
    assert len(list((folder / "replays").iterdir())) == 2
    replay = folder / "replays" / f"{final['match']}.replay"
    assert rig.tool("replay", "verify", replay).result()["scores"] == final["scores"]


def test_a_student_enters_a_bot_and_the_host_gives_the_word(rig):
    server = rig.server()
    key = rig.folder / "data" / "host.key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    create = ("tournament", "--server", server.address, "--open", "--detach", *QUICK)
    guess = rig.start("pacbattle-tool", *create, PACBATTLE_HOST_KEY="a-guess")
    guess.fails("not the host's key")
    made = output_of(
        rig.tool(
            *create,
            *("--title", "<b>Club</b>", "--invite", "Zoë", "--no-show-seconds", 2),
            *("--host-key-file", key),
        )
    )
    assert (made["id"], made["state"], made["open"]) == (1, "waiting", True)
    assert json.loads(get(server, ""))["tournaments"] == [made]

    student = rig.bot(server.address, "Ada", "--tournament", 1)
    student.says("2 of at most 64")
    assert output_of(rig.tool("tournament", "start", f"localhost:{server.port}", 1))["rounds"] == 1
    printed = output_of(student)
    assert (printed["winner"], printed["matches"][0]["status"]) == ("Ada", "no-show")
    assert output_of(rig.tool("tournament", "export", server.address, 1)) == printed
    assert output_of(rig.tool("tournament", "list", server.address))["title"] == "<b>Club</b>"
    rig.tool("tournament", "cancel", server.address, 1).fails("is finished")
    rig.tool("tournament", "resume", server.address, 2).fails("no tournament 2")


def test_a_kicked_bot_does_not_take_the_others_with_it(rig):
    server = rig.server()
    players = ("--player", "Ada=easy", "--player", "Bo=easy")
    tool = rig.tool("tournament", "--server", server.address, *players)
    server.says("begins")
    kick = ("admin", "--data", rig.folder / "data", "kick", "name", "Ada")
    assert rig.start("pacbattle-server", *kick, user="host").status() == 0
    printed = output_of(tool)
    assert (printed["winner"], printed["matches"][0]["status"]) == ("Bo", "forfeit")
    assert "Ada plays no more" in tool.err
