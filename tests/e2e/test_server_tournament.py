"""Tournaments that a server holds, made and played with the tool."""

import json
import re
import shutil
import signal
import sqlite3
import stat
import urllib.request
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"
QUICK = ("--rounds", 1, "--turn-seconds", 1)


def get(server, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://{server.address}/api/v1/tournaments{path}") as answer:
        return answer.read().decode()


def output_of(process):
    assert process.status() == 0
    return json.loads(process.out)


def unpacked(file):
    """The file, followed by the content of each zlib stream in it."""
    for start in re.finditer(b"\x78", file):
        with suppress(zlib.error):
            file += zlib.decompressobj().decompress(file[start.start() :])
    return file


def admin(rig, *words):
    process = rig.start(
        "pacbattle-server", "admin", "--data", rig.folder / "data", *words, user="host"
    )
    assert process.status() == 0


def test_a_knockout_finishes_across_a_kill_9(rig):
    server = rig.server()
    cy = """tee -a states | while read x; do echo '{"move":"up","note":"onward"}'; done"""
    players = ("Ada=hard", "Bo=echo oops >&2; exit 3", f"Cy={cy}")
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
    assert forfeit["match"] is None  # it was abandoned at once, so it has no replay
    assert forfeit["winner"] == before[1]["winner"] == "Cy"
    assert "oops" in forfeit["reasons"][0]
    assert final["status"] == "won"
    folder = rig.folder / "cup"
    assert json.loads(get(server, "/1"))["standings"] == printed["standings"]
    assert get(server, "/1/standings.csv") == (folder / "standings.csv").read_text()
    assert len(list((folder / "replays").iterdir())) == 1
    replay = folder / "replays" / f"{final['match']}.replay"
    assert rig.tool("replay", "verify", replay).result()["scores"] == final["scores"]
    assert b"onward" in unpacked(replay.read_bytes())
    last_state = json.loads((rig.folder / "states").read_text().splitlines()[-1])
    assert last_state["result"]["match"] == final["match"]


def test_ids_reach_the_hosts_tables_and_nothing_public(rig):
    server = rig.server()
    roster = rig.folder / "class.csv"
    roster.write_text(
        "Full name,ID number,Email address,bot\n"
        "Sam Sample (secret-1),secret-1,secret@example.edu,easy\n"
        "Sam Sample,secret-2,secret-too@example.edu,while read x; do echo up; done # secret-2\n"
        "Kim Nothing,secret-3,,\n"
    )
    create = ("tournament", "--server", server.address, "--format", "knockout", "--seed", 1)
    printed = output_of(rig.tool(*create, "--roster", roster, "--out", "cup", *QUICK))
    ids = {"Sam Sample": "secret-1", "Sam Sample 2": "secret-2", "Kim Nothing": "secret-3"}
    assert {row["name"]: row["id"] for row in printed["standings"]} == ids
    assert printed["matches"][1]["reasons"] == [None, "nothing was handed in"]
    export = ("tournament", "export", server.address, 1, "--roster", roster, "--out", "later")
    assert output_of(rig.tool(*export))["standings"] == printed["standings"]
    for table in ("cup/standings.csv", "cup/matches.csv", "later/standings.csv"):
        assert all(id in (rig.folder / table).read_text() for id in ids.values())

    public = [get(server, path) for path in ("", "/1", "/1/standings.csv", "/1/matches.csv")]
    assert "Sam Sample 2" in public[1]
    assert "secret" not in "".join(public)
    replays = list((rig.folder / "cup/replays").iterdir())
    assert replays
    for replay in replays:
        content = unpacked(replay.read_bytes())
        assert b"Sam Sample" in content
        assert b"secret" not in content
    for path in (rig.folder / "data").rglob("*"):
        assert not path.is_file() or not re.search(rb"secret[-@]", path.read_bytes())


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
    assert list(made.pop("codes")) == ["Zoë"]
    assert json.loads(get(server, ""))["tournaments"] == [made]

    student = rig.bot(server.address, "Ada", "--tournament", 1)
    student.says("2 of at most 64")
    assert output_of(rig.tool("tournament", "start", f"localhost:{server.port}", 1))["rounds"] == 1
    printed = output_of(student)
    assert (printed["matches"][0]["winner"], printed["matches"][0]["status"]) == ("Ada", "no-show")
    assert printed["winner"] is None  # Ada has played no match
    assert output_of(rig.tool("tournament", "export", server.address, 1)) == printed
    assert output_of(rig.tool("tournament", "list", server.address))["title"] == "<b>Club</b>"
    rig.tool("tournament", "cancel", server.address, 1).fails("is finished")
    rig.tool("tournament", "resume", server.address, 2).fails("no tournament 2")


def test_a_kicked_bot_does_not_take_the_others_with_it(rig):
    server = rig.server()
    players = ("--player", "Ada=easy", "--player", "Bo=easy")
    tool = rig.tool("tournament", "--server", server.address, *players)
    server.says("begins")
    admin(rig, "kick", "name", "Ada")
    printed = output_of(tool)
    assert (printed["winner"], printed["matches"][0]["status"]) == ("Bo", "forfeit")
    assert "Ada plays no more" in tool.err

    def public():
        pages = [get(server, path) for path in ("", "/1", "/1/standings.csv", "/1/matches.csv")]
        return [*pages, json.dumps(output_of(rig.tool("tournament", "export", server.address, 1)))]

    before = public()
    assert all('"Bo"' in text for text in before)
    admin(rig, "ban", "name", "bo")
    assert public() == [text.replace('"Bo"', '"(banned)"') for text in before]
    admin(rig, "unban", "name", "bo")
    assert public() == before


def test_the_tools_bots_play_out_their_match_after_a_cancel(rig):
    server = rig.server()
    players = ("--player", "Ada=hard", "--player", "Bo=while read x; do echo up; done")
    words = ("--server", server.address, *players, "--rounds", 1, "--turn-seconds", 3)
    tool = rig.tool("tournament", *words)
    server.says("begins")
    cancelled = output_of(rig.tool("tournament", "cancel", server.address, 1))
    assert (cancelled["state"], cancelled["decided"]) == ("cancelled", 0)
    assert tool.status() == 1
    assert "was cancelled" in tool.err
    assert json.loads(tool.out)["matches"][0]["conduct"] == ["played", "played"]


def test_an_invited_name_takes_its_code_and_the_tool_uses_those_of_its_bots(rig):
    server = rig.server()
    create = ("tournament", "--server", server.address, *QUICK)
    invite = ("--invite", "Ada", "--invite", "Bo")
    earlier = rig.tool(*create, *invite, "--start-by-hand", "--detach")
    codes = output_of(earlier)["codes"]
    assert f"the code for Ada is {codes['Ada']}" in earlier.err
    rig.tool("tournament", "cancel", server.address, 1).status()

    host = rig.tool(*create, "--player", "Ada=easy", "--invite", "Cy")
    host.says("--code")
    assert "code for Ada" not in host.err
    code = host.err.split("the code for Cy is ")[1].split()[0]
    enter = ("bot", server.address, "--name", "Cy", "--tournament", 2)
    rig.tool(*enter, user="stranger").fails("code")
    printed = output_of(rig.tool(*enter, "--code", code, user="cy"))
    assert printed["matches"][0]["conduct"] == ["played", "played"]
    assert output_of(host) == printed
    assert code not in server.err + get(server, "") + get(server, "/2")


def test_an_export_pairs_a_swiss_with_absent_players_as_the_server_did(rig):
    server = rig.server()
    invites = [word for name in ("Cy", "Di", "Ed") for word in ("--invite", name)]
    players = ("--player", "Ada=hard", "--player", "Bo=easy", *invites)
    words = ("--format", "swiss", *players, "--no-show-seconds", 1, *QUICK)
    printed = output_of(rig.tool("tournament", "--server", server.address, *words))
    served = json.loads(get(server, "/1"))
    assert printed["standings"] == served["standings"]
    assert len([match for match in printed["matches"] if match["round"] == 3]) < 3


@pytest.mark.parametrize("version", [1, 2, "2-drop-in"])
def test_stored_tournaments_keep_their_pairings_and_winners(rig, version):
    """Each sample has a score file's rows of tournaments, and what its server answered."""
    sample = json.loads((SAMPLES / f"server-tournaments-version-{version}.json").read_text())
    shutil.copytree(SAMPLES.parents[1] / "released/1/server", rig.folder / "data")
    with closing(sqlite3.connect(rig.folder / "data/scores.sqlite")) as file:
        file.executescript("DELETE FROM tournaments; DELETE FROM rulings;" + sample["rows"])
    server = rig.server()
    for old in sample["answers"]:
        served = json.loads(get(server, f"/{old['id']}"))
        exported = output_of(rig.tool("tournament", "export", server.address, old["id"]))
        assert served["state"] == old["state"]
        for now in (served, exported):
            assert (now["winner"], now["standings"]) == (old["winner"], old["standings"])
            for key in ("fixture", "players", "winner", "status"):
                assert [it[key] for it in now["matches"]] == [it[key] for it in old["matches"]]


def test_the_host_withdraws_a_player_and_corrects_a_swiss_that_has_moved_on(rig, server):
    invited = [word for name in ("Ada", "Bo", "Cy", "Di") for word in ("--invite", name)]
    swiss = ("--format", "swiss", "--no-show-seconds", 1, "--detach")
    output_of(rig.tool("tournament", "--server", server.address, *swiss, *invited))
    server.says("tournament 1 is over")
    before = output_of(rig.tool("tournament", "export", server.address, 1))
    assert before["matches"][0]["players"] == ["Ada", "Cy"]

    correct = ("tournament", "correct", server.address, 1, 0)
    rig.tool(*correct).fails("either the winner's name or --draw", status=2)
    rig.tool(*correct, "Bo").fails("was between Ada and Cy")
    assert output_of(rig.tool(*correct, "Cy"))["winner"] == "Cy"
    after = output_of(rig.tool("tournament", "export", server.address, 1))
    assert after["matches"][0]["corrected"] and after["matches"][1:] == before["matches"][1:]
    assert after["standings"] == json.loads(get(server, "/1"))["standings"]

    make = ("tournament", "--server", server.address, "--detach", "--format", "drop-in")
    rig.tool(*make).fails("--minutes N go together", status=2)
    rig.tool(*make, "--minutes", "soon").fails("--minutes takes a number", status=2)
    rig.tool("tournament", "--format", "drop-in").fails("needs --server", status=2)
    assert output_of(rig.tool(*make, "--minutes", 1.5, *invited))["seconds"] == 90
    output_of(rig.tool("tournament", "withdraw", server.address, 2, "Bo"))
    players = json.loads(get(server, "/2"))["players"]
    assert [player["name"] for player in players if player["withdrawn"]] == ["Bo"]
