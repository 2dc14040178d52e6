"""What a host can do about a result, a room or a name, with the real programs."""

import json
import re
import signal

from rig import agreed_result
from web_client import fetch, fetch_json

BRIEF = ("--set", "ratings.standard=--rounds 1 --turn-seconds 2")


def admin(rig, *words, status=0):
    run = rig.start("pacbattle-server", "--data", rig.folder / "data", "admin", *words, user="host")
    assert run.status() == status, run.err
    return run.out if status == 0 else run.err


def ratings(server):
    rows = fetch_json(server.port, "/api/v1/scores")["scores"]
    return {row["name"]: row["rating"] for row in rows}


def rated_battle(rig, server):
    result = agreed_result(rig.first_bot(server.address), rig.bot(server.address, "Bo"))
    assert ratings(server) == dict(zip(["Ada", "Bo"], result["ratings"], strict=True))
    return result


def test_a_ban_hides_a_name_across_a_restart_and_a_void_takes_the_match_out(rig):
    server = rig.server(*BRIEF)
    result = rated_battle(rig, server)
    admin(rig, "ban", "name", "ADA")
    assert list(ratings(server)) == ["Bo"]
    server.signal(signal.SIGINT)
    assert server.status() == 0

    server = rig.server()
    assert list(ratings(server)) == ["Bo"]
    assert b"Ada" not in fetch(server.port, "/api/v1/matches")[1]
    admin(rig, "unban", "name", "Ada")
    assert sorted(ratings(server)) == ["Ada", "Bo"]

    assert "is not" in admin(rig, "void", "last", status=1)
    assert "no finished match" in admin(rig, "void", "0" * 16, status=1)
    assert admin(rig, "void", result["match"]).startswith("voided")
    assert ratings(server) == {}
    assert fetch_json(server.port, "/api/v1/matches")["matches"] == []


def test_a_name_follows_its_owner_through_a_rename_and_a_code_hands_it_over(rig):
    server = rig.server(*BRIEF)
    rating = rated_battle(rig, server)["ratings"][0]

    def join(user, room, *words):
        return rig.tool("bot", server.address, "--name", "Eve", "--room", room, *words, user=user)

    admin(rig, "rename", "Ada", "Eve")
    join("thief", "ONE").fails("belongs to someone")
    join("Ada", "TWO").says("waiting for more players")

    code = re.search(r"^code\t(\S+)$", admin(rig, "free", "Eve"), re.MULTILINE)[1]
    join("thief", "THREE").fails("reserved")
    join("laptop", "FOUR", "--code", code).says("waiting for more players")
    join("thief", "FIVE", "--code", code).fails("belongs to someone")
    assert ratings(server)["Eve"] == rating
    assert code not in server.err


def test_a_closed_room_has_no_result(rig, server):
    players = [rig.first_bot(server.address), rig.bot(server.address, "Bo")]
    server.says("begins")
    assert admin(rig, "close", "main") == "closed\n"
    for player in players:
        player.fails("the host has closed this room")
    assert "no room MAIN" in admin(rig, "close", "main", status=1)


def test_a_program_that_fails_at_once_gives_its_opponent_nothing(rig, server):
    ada = rig.first_bot(server.address)
    at_the_start = f"until grep -q begins '{server.err_path}'; do sleep 0.1; done; exit 1"
    rig.bot(server.address, "Bo", "--program", at_the_start)
    result = ada.result()
    assert (result["winner"], result["abandoned"]) == ("Ada", True)
    assert "ratings" not in result
    scores = rig.tool("scores", server.address)
    assert scores.status() == 0
    assert json.loads(scores.out) == []
