"""A host's day: settings, reloads, admin commands, backups and shutting down."""

import contextlib
import fcntl
import json
import os
import re
import signal
import socket
import ssl
import stat
import subprocess
import urllib.request
from pathlib import Path

import costly
import pytest
from rig import ENDLESS, PROMPTLY, SHORT, agreed_result, json_lines
from wire import JOIN, PREAMBLE, exchange, message

SOLO = ("--mode", "arcade")


def admin(rig, *words, status=0, data="data"):
    run = rig.start("pacbattle-server", "--data", rig.folder / data, "admin", *words, user="host")
    assert run.status() == status, run.err
    return run.out if status == 0 else run.err


def output_of(rig, *words):
    run = rig.tool(*words)
    assert run.status() == 0, run.err
    return run.out


def play_until_it_counts(rig, server):
    """A match that is left in its first five seconds of play is not stored."""
    watcher = rig.watcher(server.address)
    watcher.until(
        lambda: any(event.get("frame", 0) > 540 for event in watcher.events()),
        "six seconds of play",
    )


def test_checking_settings_writes_nothing_and_flags_go_over_the_file(rig):
    (rig.folder / "s.ini").write_text("[server]\nport = 1\ndata = kept\n[limits]\nrooms = 1\n")
    check = rig.start("pacbattle-server", "--config", "s.ini", "--check-config")
    assert (check.status(), (rig.folder / "kept").exists()) == (0, False)
    server = rig.server("--set", "limits.rooms=2", "--config", "s.ini")
    assert server.port != 1
    for name in ("Ada", "Bob"):
        rig.bot(server.address, name, "--room", name).says("waiting")
    rig.bot(server.address, "Cy").fails("its limit of 2 rooms")

    (rig.folder / "s.ini").write_text("[quiz]\n\nfile = none.csv\nenabled = 7\n")
    rig.start("pacbattle-server", "--config", "s.ini", "--check-config").fails("s.ini:4: quiz.en")
    rig.start("pacbattle-server", "--quiz", "none.csv", "--check-config").fails("none.csv")
    rig.start("pacbattle-server", "--set", "limits.room=1").fails("limits.rooms?", status=2)


def test_checking_settings_finds_what_a_start_would_stumble_on(rig):
    def check(*words):
        return rig.start("pacbattle-server", "--check-config", "--listen", "127.0.0.1", *words)

    good = check("--data", "new/deep")
    assert (good.status(), good.err) == (0, "")
    assert "are good" in good.out
    check("--listen", "127.0.0.1:1980").fails("the port has a setting of its own")
    (rig.folder / "file").touch()
    for words, warning in [
        (("--data", "file"), "file is not a folder"),
        (("--data", "file/below"), "Not a directory"),
        (("--set", "admin.socket=none/admin.sock"), "no admin commands"),
    ]:
        doubtful = check(*words)
        assert doubtful.status() == 0
        assert warning in doubtful.err
        assert "are good" not in doubtful.out


def test_a_reload_takes_all_or_nothing_beside_a_running_match(rig):
    settings = rig.folder / "s.ini"
    settings.write_text("[log]\nformat = json\n")
    server = rig.server("--config", settings)
    players = rig.battle(server.address, *SHORT)
    server.says("begins")

    settings.write_text("[server]\npassword = sesame\n[tls]\ncertificate = new.pem\n")
    server.signal(signal.SIGHUP)
    server.says("nothing was reloaded")
    assert "new.pem" in admin(rig, "reload", status=1)
    rig.bot(server.address, "Cy", "--room", "OPEN").says("waiting")

    other = rig.server("--data", "other")
    (rig.folder / "other/server-key.pem").rename(rig.folder / "new.pem")
    other.signal(signal.SIGINT)
    (rig.folder / "data/mazes").mkdir()
    (rig.folder / "data/mazes/ours.maze").write_text(
        output_of(rig, "maze", "generate", "--seed", 1)
    )
    with settings.open("a") as file:
        file.write("[log]\nformat = json\n[discovery]\nenabled = no\n")
    server.signal(signal.SIGHUP)
    server.says("it takes a restart to change discovery.enabled")
    rig.bot(server.address, "Di", "--room", "SHUT").fails("needs a password")
    ed = rig.bot(server.address, "Ed", "--room", "NEW", "--maze", "ours", "--password", "sesame")
    ed.says("waiting")
    shown = ssl.get_server_certificate(("127.0.0.1", server.port), timeout=PROMPTLY)
    assert shown in (rig.folder / "new.pem").read_text()

    assert agreed_result(*players)["players"] == ["Ada", "Bo"]
    lines = [json.loads(line) for line in server.err.splitlines()]
    assert {"info", "warning", "error"} == {line["level"] for line in lines}
    assert any(line.get("room") == "NEW" for line in lines)
    assert "sesame" not in server.err


def test_bans_and_names_with_a_data_folder_too_deep_for_a_socket_address(rig):
    data = "d" * 120
    server = rig.server("--data", data)
    assert stat.S_IMODE((rig.folder / data / "admin.sock").stat().st_mode) == 0o600
    ada = rig.first_bot(server.address, *ENDLESS)
    assert admin(rig, "announce", "lunch", "at noon", data=data) == "told 1 connections\n"
    ada.says("lunch at noon")
    bo = rig.bot(server.address, "Bo")
    server.says("begins")
    assert "MAIN\tplaying\tplayer\t127.0.0.1\t" in admin(rig, "list", data=data)
    assert "is in a match in room MAIN" in admin(rig, "erase", "Bo", status=1, data=data)
    play_until_it_counts(rig, server)
    admin(rig, "ban", "name", "bo", data=data)
    bo.fails("has banned you")
    assert ada.result()["winner"] == "Ada"
    assert admin(rig, "erase", "Bo", data=data) == "erased, with 1 replay\n"
    admin(rig, "rename", "Ada", "Ann", data=data)
    assert [row["name"] for row in json.loads(output_of(rig, "scores", server.address))] == ["Ann"]
    admin(rig, "ban", "address", "127.0.0.0/8", data=data)
    server.signal(signal.SIGKILL)
    server.status()
    assert "no server answers" in admin(rig, "list", status=1, data=data)

    server = rig.server("--data", data)
    rig.bot(server.address, "Cy").fails("has banned your address")
    admin(rig, "unban", "address", "127.0.0.0/8", data=data)
    rig.bot(server.address, "Bo").fails("has banned the name")
    assert (rig.folder / data / "bans.txt").read_text() == "version 1\nname bo\n"
    assert "the command is: kick name" in admin(rig, "kick", "Bo", status=2, data=data)


def test_new_names_run_out_and_known_ones_cost_nothing(rig):
    limits = ("limits.new_names_per_hour=2", "limits.include_loopback=yes")
    server = rig.server(*(word for limit in limits for word in ("--set", limit)))
    for room, name in enumerate(["Ada", "Ada", "Ada", "Bo", "Cy", "Ada"]):
        bot = rig.bot(server.address, name, "--room", f"ROOM{room}")
        bot.says("waiting")
        if name == "Cy":
            bot.says("limit of 2 new names an hour, so you play as a guest")
        else:
            assert "guest" not in bot.err


def test_a_backup_taken_while_matches_are_saved_restores_whole(rig):
    # On a busy machine, the crowd below would otherwise make the server refuse the later rooms.
    server = rig.server("--set", "limits.late_ms=60000")
    (rig.folder / "data/mazes").mkdir()
    (rig.folder / "data/mazes/ours.maze").write_text(
        output_of(rig, "maze", "generate", "--seed", 1)
    )
    admin(rig, "ban", "name", "Troll")
    brief = ("--rounds", 1, "--turn-seconds", 1)
    first = [rig.bot(server.address, name, *brief) for name in ("Ada", "Bo")]
    # Under the sanitizers, making two mazes for each of these rooms would take most of a busy core.
    churning = ("--rules", "battle", "--matches", 40, "--churn", 20, "--seconds", 60)
    crowd = rig.tool("load", server.address, *churning)
    crowd.says("measuring")

    # Matches that start one after another also end so, before and after the backup.
    for number in range(12):
        for name in ("Cy", "Di"):
            rig.bot(server.address, name, "--room", f"ROOM{number}", *brief)
        server.says(f"room ROOM{number}: match")
    first = agreed_result(*first)
    server.until(lambda: re.search(r"ROOM3: match \w+ ends", server.err), "some results")
    said = admin(rig, "backup", "safe/monday")
    crowd.signal(signal.SIGINT)
    assert crowd.status() == 0
    assert json.loads(crowd.out).items() >= {"matches": 40, "dropped": 0}.items()
    assert "is there already" in admin(rig, "backup", "safe/monday", status=1)

    restored = rig.server("--data", "safe/monday")
    rows = {row["name"]: row for row in json.loads(output_of(rig, "scores", restored.address))}
    played = {name: row["matches"] for name, row in rows.items()}
    assert played["Cy"] == played["Di"]
    assert played["Ada"] + played["Cy"] == int(said.split()[2])
    kept_key = (rig.folder / "safe/monday/host.key").read_text()
    assert kept_key == (rig.folder / "data/host.key").read_text()
    output_of(rig, "replay", "get", restored.address, first["match"], "-o", "kept.replay")
    verified = json_lines(output_of(rig, "replay", "verify", "kept.replay"))[0]
    assert verified["scores"] == first["scores"]
    assert re.search(r"fingerprint \(SHA-256\): \w{64}", server.err)[0] in restored.err
    rig.bot(restored.address, "Troll").fails("banned")
    rig.tool("bot", restored.address, "--name", "Ada", user="other").fails("belongs to someone")
    rig.bot(restored.address, "Ada", "--maze", "ours").says("waiting")


def test_a_backup_has_the_results_that_wait_to_be_saved(rig, server):
    admin(rig, "backup", "before")
    assert not list(rig.folder.glob("before/*unsaved*"))
    sample = Path(__file__).parents[1] / "unit/store/samples/unsaved1"
    (rig.folder / "data/scores.sqlite-unsaved").write_bytes(sample.read_bytes())
    admin(rig, "backup", "during")
    rig.server("--data", "during").says("saved 2 results that had been put aside")


def test_a_drain_lets_a_match_finish_and_starts_no_other(rig, server):
    players = rig.battle(server.address, *SHORT, "--rules", "battle", "--seed", 5)  # no draw
    players[-1].sees("dot")
    admin(rig, "drain")
    players[0].says("running matches have 240 s to finish")
    rig.bot(server.address, "Cy", "--room", "OTHER").fails("starts no new matches")
    assert agreed_result(*players)["ending"] == "points"
    assert server.status(within=PROMPTLY) == 0
    assert not (rig.folder / "data/admin.sock").exists()


@pytest.mark.parametrize("how", ["the time is up", "a second signal"])
def test_a_drain_can_end_early(rig, server, how):
    ada = rig.bot(server.address, "Ada", *SOLO)
    server.says("begins")
    admin(rig, "drain", 1 if how == "the time is up" else 600)
    if how == "a second signal":
        server.signal(signal.SIGTERM)
    assert server.status(within=PROMPTLY) == 0
    ada.says("the server is restarting")


def test_a_deleted_file_of_rooms_is_noticed(rig, server):
    (rig.folder / "data/rooms.sqlite").unlink()
    rig.bot(server.address, "Ada", *SOLO)
    server.says("matches would not survive a restart: rooms.sqlite has been moved or deleted")


def test_sigterm_drains_a_server_that_cannot_store_its_matches(rig):
    (rig.folder / "data/rooms.sqlite").mkdir(parents=True)
    server = rig.server()
    server.says("matches will not survive a restart")
    ada = rig.bot(server.address, "Ada", *SOLO)
    server.says("begins")
    server.signal(signal.SIGTERM)
    ada.says("running matches have 240 s to finish")
    server.signal(signal.SIGTERM)
    ada.fails("the server has shut down")


def test_short_of_descriptors_it_raises_the_limit_and_then_refuses_in_words(rig):
    server = rig.server(through=("prlimit", "--nofile=50:80"))
    server.says("taking at most 35 connections, since only 80 files")
    with contextlib.ExitStack() as held:
        for _ in range(35):
            held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        rig.bot(server.address, "Ada").fails("its limit of 35 connections")
        assert "connections\t35" in admin(rig, "status")


@contextlib.contextmanager
def server_on_pipes(rig, *words):
    """As another program starts it. Gives the process and its port."""
    command = [rig.programs["pacbattle-server"], "--listen", "127.0.0.1", "--port", "0", *words]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=rig.environment("host"), text=True, **pipes) as server:
        try:
            yield server, int(server.stdout.readline().rpartition(":")[2])
        finally:
            server.kill()


@pytest.mark.parametrize("how", ["the pipe closes", "SIGTERM"])
def test_a_windows_own_server_stops_in_the_middle_of_a_match(rig, how):
    with server_on_pipes(rig, "--exit-with-stdin") as (server, port):
        ada = rig.bot(f"127.0.0.1:{port}", "Ada", *SOLO)
        assert any("begins" in line for line in server.stderr)
        if how == "SIGTERM":
            server.terminate()
        else:
            server.stdin.close()
        assert server.wait(PROMPTLY) == 0
        ada.fails("the server has shut down")


def test_a_log_that_nobody_reads_stops_nothing(rig):
    with server_on_pipes(rig) as (server, port):
        fcntl.fcntl(server.stderr, fcntl.F_SETPIPE_SZ, 4096)
        for number in range(100):
            with socket.create_connection(("127.0.0.1", port), PROMPTLY) as connection:
                connection.sendall(PREAMBLE + message(JOIN, f"ROOM{number}", ["Cy", "Di"]))
                while len(connection.recv(4096)) == len(PREAMBLE):
                    pass
        assert b" 200 " in exchange(port, b"GET /healthz HTTP/1.0\r\n\r\n")
        os.read(server.stderr.fileno(), 4096)
        server.send_signal(signal.SIGINT)
        assert "lines are lost" in server.communicate(timeout=PROMPTLY)[1]


def test_under_a_cap_threads_and_heavy_rooms_leave_memory_for_the_rest(rig):
    if b"__asan_init" in rig.programs["pacbattle-server"].read_bytes():
        pytest.skip("a sanitizer cannot run under the cap")
    server = rig.server(through=("prlimit", f"--as={256 << 20}", f"--stack={8 << 20}"))
    server.says("taking at most 4096 connections, since there are only 256 MiB")
    server.says("giving rooms at most 128 MiB")
    rig.bot(server.address, "Ada", "--mode", "swarm", "--seats", 1)
    server.says("begins")
    play_until_it_counts(rig, server)
    admin(rig, "kick", "name", "Ada")
    server.says("ends, won by")
    status = Path(f"/proc/{server.popen.pid}/status").read_text()
    assert int(re.search(r"Threads:\s+(\d+)", status)[1]) >= 6  # at least three are workers
    assert int(re.search(r"VmSize:\s+(\d+)", status)[1]) < 80 << 10

    # One address gets three quarters of the 128 MiB, and the largest swarm takes over 13.
    largest = costly.settings(mode=costly.SWARM, seats=1, side=256, throng=1000)
    with costly.Crowd(server.port, "127.0.0.1") as crowd:
        swarms = []
        for number in range(8):
            swarms.append(crowd.play(f"SWARM{number}", largest))
            swarms[-1].send(costly.ASK_PAUSE, 1)  # so that the CPU is not the limit
        playing = sum(swarm.is_open for swarm in swarms)
        assert playing in (6, 7)  # Ada's room may still have its result on show
        assert "your address's share of the server's memory" in swarms[-1].words[-1]
        for swarm in swarms:
            swarm.send(costly.LEAVE)
        server.says("ends, won by", times=1 + playing)


def test_a_name_that_only_a_tournament_has_can_be_erased(rig, server):
    invited = ("--invite", "Quillon", "--invite", "Bo", "--start-by-hand", "--detach")
    output_of(rig, "tournament", "--server", server.address, *invited)
    assert admin(rig, "erase", "quillon") == "erased, with 0 replays\n"
    server.signal(signal.SIGKILL)
    server.status()
    assert not any(b"uillon" in path.read_bytes() for path in rig.folder.glob("data/scores*"))


def test_a_windows_own_server_keeps_its_tournaments_apart_from_a_real_servers(rig):
    def titles(port):
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/api/v1/tournaments") as answer:
            return re.findall(r'"title":"(\w+)"', answer.read().decode())

    def create(port, title):
        invited = ("--invite", "Ada", "--invite", "Bo", "--start-by-hand", "--detach")
        output_of(rig, "tournament", "--server", f"127.0.0.1:{port}", "--title", title, *invited)

    window = ("--exit-with-stdin", "--data", rig.folder / "data")
    with server_on_pipes(rig, *window) as (_, port):
        create(port, "Club")
        real = rig.server()
        create(real.port, "School")
    real.signal(signal.SIGINT)
    real.status()
    with server_on_pipes(rig, *window, "--offline") as (_, port):
        assert titles(port) == []
        with server_on_pipes(rig, *window) as (_, port):
            assert titles(port) == ["Club"]
    assert titles(rig.server().port) == ["School"]
