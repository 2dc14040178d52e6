"""What a server keeps: names, results, ratings and replays."""

import contextlib
import csv
import http.client
import io
import json
import random
import re
import resource
import shutil
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import thin_client as thin
from costly import NOTICE
from rig import PATIENCE, SHORT, agreed_result


def output_of(rig, *words):
    run = rig.tool(*words)
    assert run.status() == 0, run.err
    return run.out


def verified(rig, address, match):
    output_of(rig, "replay", "get", address, match, "-o", "kept.replay")
    return json.loads(output_of(rig, "replay", "verify", "kept.replay"))


def stop(server):
    server.signal(signal.SIGINT)
    assert server.status() == 0


def test_a_rated_battle_is_kept_across_a_restart_and_its_names_stay_text(rig):
    server = rig.server("--set", "ratings.standard=--rounds 1 --turn-seconds 3")
    names = ["=1+2", "Zoë'; --\"李"]
    first = rig.bot(server.address, names[0], *SHORT)
    first.says("waiting for more players")
    result = agreed_result(first, rig.bot(server.address, names[1]))
    assert result["players"] == names
    assert sum(result["ratings"]) in range(2999, 3002)
    stop(server)

    again = rig.server()
    rows = json.loads(output_of(rig, "scores", again.address))
    assert {row["name"]: row["rating"] for row in rows} == dict(
        zip(names, result["ratings"], strict=True)
    )
    assert result["winner"] in (rows[0]["name"], None)
    table = csv.DictReader(io.StringIO(output_of(rig, "scores", again.address, "--csv")))
    assert {row["name"] for row in table} == {"'=1+2", "Zoë';' --\"李"}
    assert verified(rig, again.address, result["match"])["scores"] == result["scores"]
    rig.tool("replay", "get", again.address, "0" * 16, "-o", "none").fails("match")
    assert not (rig.folder / "none").exists()


def test_a_name_needs_its_secret_which_the_server_never_writes_down(rig, server):
    ada = rig.first_bot(server.address, *SHORT)
    rig.tool("bot", server.address, "--name", "ADA", user="thief").fails("belongs to someone")
    agreed_result(ada, rig.bot(server.address, "Bo"))
    rig.first_bot(server.address, *SHORT)

    own_files = [path for path in (rig.folder / "homes/Ada/data").rglob("*") if path.is_file()]
    secrets = {s for path in own_files for s in re.findall(rb"[0-9a-f]{64}", path.read_bytes())}
    secrets.remove(re.search(r"\(SHA-256\): (\w+)", server.err)[1].encode())  # the certificate's
    assert secrets
    kept = b"".join(path.read_bytes() for path in (rig.folder / "data").glob("scores.sqlite*"))
    assert b"Ada" in kept
    for secret in secrets:
        assert secret not in kept + server.err.encode()
        assert bytes.fromhex(secret.decode()) not in kept


@pytest.mark.parametrize("mode", ["battle", "arcade", "coop", "versus", "ghosts"])
def test_replay_verify_gives_the_recorded_scores(rig, server, mode):
    (rig.folder / "small.lay").write_text("%%%%%%%%%\n%P.....o%\n%.%%%%%.%\n%......G%\n%%%%%%%%%\n")
    seats = () if mode == "arcade" else ("--bots", 1)
    words = ("--mode", mode, "--maze", "small.lay", *seats, *SHORT)
    result = rig.bot(server.address, "Ada", *words).result()
    assert max(result["scores"]) > 0
    assert verified(rig, server.address, result["match"]) == result


BRIEFEST = [3, 0, 0, 1, 1]  # versus, with one round of one second
SERVERS, KILLS_EACH, ROOMS = 10, 10, 6


def note_result(link, told):
    with contextlib.suppress(OSError), link:
        while (message := link.receive())[0] != thin.RESULT:
            link.send(thin.PING)
        told.append(message[1][0])


def kill_while_results_are_saved(server, chance, told):
    """The matches end one after another, and the server dies soon after the first result."""
    before = len(told)
    readers = []
    for room in range(ROOMS):
        link = thin.Connection(server.port)
        secrets = ["Ada" * 16, "Bo" * 16]
        link.send(thin.JOIN, f"ROOM{room}", ["Ada", "Bo"], BRIEFEST, b"", 0, "", "", 0, secrets)
        readers.append(threading.Thread(target=note_result, args=(link, told)))
        readers[-1].start()
    deadline = time.monotonic() + PATIENCE
    while len(told) == before and time.monotonic() < deadline:
        time.sleep(0.002)
    time.sleep(chance.random() / 50)
    server.signal(signal.SIGKILL)
    for reader in readers:
        reader.join()
    assert len(told) > before
    server.status()


@pytest.mark.slow
def test_every_result_that_was_told_survives_a_hundred_kills(rig):
    """A match takes seconds, so ten servers, each with its own folder, are killed side by side."""
    folders = {rig.folder / f"data{number}": [] for number in range(SERVERS)}
    with ThreadPoolExecutor(SERVERS) as pool:
        for turn in range(KILLS_EACH):
            servers = [rig.server("--data", folder) for folder in folders]
            chances = [random.Random(turn * SERVERS + number) for number in range(SERVERS)]
            list(pool.map(kill_while_results_are_saved, servers, chances, folders.values()))

    for folder, told in folders.items():
        server = rig.server("--data", folder)
        rows = json.loads(output_of(rig, "scores", server.address))
        assert verified(rig, server.address, told[-1])["match"] == told[-1]
        stop(server)
        with contextlib.closing(sqlite3.connect(folder / "scores.sqlite")) as database:
            query = "SELECT code, length(data) FROM matches LEFT JOIN replays USING (id)"
            kept = database.execute(query).fetchall()
        assert len(dict(kept)) == len(kept)
        assert set(told) <= set(dict(kept))
        assert all(size for _, size in kept)
        assert {row["name"]: row["matches"] for row in rows} == {"Ada": len(kept), "Bo": len(kept)}


def test_a_damaged_or_newer_database_is_refused_and_left_alone(rig, server):
    stop(server)
    path = rig.folder / "data/scores.sqlite"
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    for content, words in (
        (path.read_bytes(), "newer"),
        (b"not a database" * 100, "scores.sqlite"),
    ):
        path.write_bytes(content)
        rig.start_server().fails(words)
        assert path.read_bytes() == content


def health(server):
    link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    with contextlib.closing(link):
        link.request("GET", "/healthz")
        answer = link.getresponse()
        return answer.status, answer.read().decode().strip()


def test_a_result_that_meets_a_full_disk_outlives_a_crash_and_is_saved(rig, server):
    ada = rig.first_bot(server.address, *SHORT)
    bo = rig.bot(server.address, "Bo")
    server.says("begins")
    resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (8192, 8192))
    result = agreed_result(ada, bo)
    assert "NOT saved yet, and waits on the disk" in server.err
    assert health(server) == (200, "results unsaved")
    status = rig.start(
        "pacbattle-server", "--data", rig.folder / "data", "admin", "status", user="host"
    )
    assert (status.status(), status.out.splitlines()[-1]) == (0, "unsaved\t1")
    server.signal(signal.SIGKILL)
    server.status()

    again = rig.server()
    assert verified(rig, again.address, result["match"])["scores"] == result["scores"]
    assert [row["matches"] for row in json.loads(output_of(rig, "scores", again.address))] == [1, 1]
    assert health(again) == (200, "ok")


def test_a_deleted_data_folder_is_reported_to_the_host_and_the_players(rig, server):
    shutil.rmtree(rig.folder / "data")
    server.says("error: the score file has been deleted")
    server.says("all that it held has been copied to")
    assert health(server) == (503, "score file lost")
    with thin.Connection(server.port) as link:
        link.send(thin.JOIN, "ROOM", ["Ada", "Bo"], BRIEFEST, b"", 0, "", "", 0, ["a" * 32] * 2)
        notices = []
        while not any("put it aside" in notice for notice in notices):
            kind, fields = link.receive()
            link.send(thin.PING)
            notices += fields if kind == NOTICE else []
            assert kind != thin.RESULT or not any(fields[8:9]), "the result is not marked as kept"
    assert "cannot keep names" in notices[0]


def test_a_bad_quiz_file_is_named_by_its_line(rig):
    quiz = rig.folder / "quiz.csv"
    quiz.write_text("question,a,b,c,d,answer\nOne?,w,x,y,z,a\nTwo?,w,x,y,z,q\n")
    rig.start_server("--quiz", quiz).fails("line 3")
    quiz.write_text("question,a,b,c,d,answer\nŁódź?,w,x,y,z,a\n", encoding="cp1250")
    rig.start_server("--quiz", quiz).fails("line 2, column 1: this is not UTF-8")
    quiz.write_text("Question;A;B;C;D;Answer\r\nOne?;w;x;y;z;a\r\n", encoding="utf-8-sig")
    assert rig.server("--quiz", quiz).running


def test_quick_match_brings_two_bots_together(rig, server):
    bots = [rig.bot(server.address, name, "--quick", *SHORT) for name in ("Ada", "Bo")]
    assert sorted(agreed_result(*bots)["players"]) == ["Ada", "Bo"]
