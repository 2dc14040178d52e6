"""A backup comes back as the server that it was, and a host can always reach a running server."""

import configparser
import shutil
import signal
import ssl
from pathlib import Path

import pytest
from rig import PROMPTLY
from test_hosting import admin, output_of, server_on_pipes
from web_client import fetch, fetch_json

RELEASED = Path(__file__).parents[1] / "released/1/server"
PASSWORD = '"open" #sesame'  # which no quotes in a file can hold
QUIZ = "question,a,b,c,d,answer\nWhich planet is red?,Mars,Venus,Earth,Pluto,a\n"
PRIVATE = ("--set", f"server.password={PASSWORD}", "--set", "server.password_to_watch=yes")


def run(rig, *words, status=0, user="host"):
    process = rig.start("pacbattle-server", *words, user=user)
    assert process.status() == status, process.err
    return process.out if status == 0 else process.err


def serve(rig, *words):
    """With no flags but these."""
    server = rig.start("pacbattle-server", *words, user="host")
    server.until(lambda: "\n" in server.out, "a first line")
    server.address = server.out.split()[2]
    server.port = int(server.address.rpartition(":")[2])
    return server


def stop(server):
    server.signal(signal.SIGINT)
    assert server.status() == 0


def is_closed(port):
    return fetch(port, "/api/v1/scores")[0] == 401


def certificate_of(server):
    return ssl.get_server_certificate(("127.0.0.1", server.port), timeout=PROMPTLY)


def settings_in_use(rig, data):
    settings = configparser.ConfigParser(interpolation=None)
    settings.read_string("[file]\n" + admin(rig, "settings", data=data))
    return settings


def make_certificate(rig, path):
    stop(rig.server("--data", "other"))
    (rig.folder / "other/server-key.pem").rename(path)


@pytest.mark.parametrize("state", ["running", "stopped"])
def test_a_backup_of_a_backup_is_still_the_server_that_it_was(rig, state):
    etc = rig.folder / "etc"
    etc.mkdir()
    (etc / "ours.csv").write_text(QUIZ)
    make_certificate(rig, etc / "site.pem")
    (etc / "s.ini").write_text(
        '[server]\nname = "Room #3"\n[quiz]\nfile = ours.csv\n[tls]\ncertificate = site.pem\n'
    )
    flags = ("--set", "limits.rooms=1", "--set", "ratings.standard=--rounds 2", *PRIVATE)
    server = rig.server("--config", "etc/s.ini", *flags)
    certificate = certificate_of(server)
    data = "data"
    for place in ("moved", "moved again"):
        if state == "stopped":
            stop(server)
        admin(rig, "backup", "fresh", data=data)
        if state == "running":
            stop(server)
        shutil.rmtree(etc, ignore_errors=True)
        shutil.rmtree(rig.folder / data)
        data = place
        (rig.folder / "fresh").rename(rig.folder / data)
        server = serve(rig, "--data", data)
        assert server.address.startswith("127.0.0.1:")
        assert is_closed(server.port)
        assert certificate_of(server) == certificate

    rig.bot(server.address, "Ada").fails("needs a password")
    rig.bot(server.address, "Ada", "--password", PASSWORD).says("waiting")
    rig.bot(server.address, "Bo", "--password", PASSWORD, "--room", "TWO").fails("limit of 1 room")
    settings = settings_in_use(rig, data)
    assert settings["server"]["name"] == '"Room #3"'
    assert settings["ratings"]["standard"] == '"--rounds 2"'
    assert "with 1 question," in run(rig, "--data", data, "--check-config")
    kept = f"{data}/settings/pacbattle.ini"
    assert "with 1 question," in run(rig, "--config", kept, "--check-config")


def test_what_the_host_gives_goes_over_a_backup_and_a_default_does_not(rig):
    live = rig.server("--set", "admin.socket=live.sock", "--set", "server.name=Old", *PRIVATE)
    run(rig, "--set", "admin.socket=live.sock", "admin", "backup", "copy")
    assert "no server answers" in admin(rig, "drain", status=1, data="copy")
    assert live.running

    shipped = (Path(__file__).parents[2] / "server/pacbattle.ini").read_text()
    (rig.folder / "s.ini").write_text(shipped.replace("\nname =", "\nname = New", 1))
    server = rig.server("--data", "copy", "--config", "s.ini")
    assert is_closed(server.port)
    assert settings_in_use(rig, "copy")["server"]["name"] == "New"
    assert "in the data folder: server.password, " in admin(rig, "reload", data="copy")
    stop(server)

    server = serve(rig, "--data", "copy", "--set", "server.password_to_watch=no")
    assert fetch_json(server.port, "/api/v1/server")["name"] == "Old"
    rig.bot(server.address, "Ada").fails("needs a password")
    stop(server)

    (rig.folder / "copy/settings/version").write_text("3\n")
    assert "from a newer" in run(rig, "--data", "copy", status=1)
    (rig.folder / "copy/settings/version").write_text("2\n")
    (rig.folder / "copy/settings/pacbattle.ini").unlink()
    assert "cannot open" in run(rig, "--data", "copy", status=1)


def test_a_backup_by_release_1_comes_back_with_its_password_and_questions(rig):
    """It has the host's file as it was, and the questions under another name."""
    old = rig.folder / "old"
    (old / "settings").mkdir(parents=True)
    shutil.copy(RELEASED / "scores.sqlite", old)
    (old / "settings/quiz.csv").write_text(QUIZ)
    (old / "settings/pacbattle.ini").write_text(
        "[server]\nlisten = 127.0.0.1\nport = 0\ndata = elsewhere\npassword = sesame\n"
        "password_to_watch = yes\n[quiz]\nfile = gone.csv\n[admin]\nsocket = none/admin.sock\n"
    )
    server = rig.server("--data", "old")
    assert is_closed(server.port)
    assert "with 1 question," in run(rig, "--data", "old", "--check-config")
    assert "state\trunning" in admin(rig, "status", data="old")
    assert '"name"' in output_of(rig, "scores", server.address, "--password", "sesame")


def test_the_sample_of_version_2_of_a_backups_settings_still_serves(rig):
    shutil.copytree(RELEASED.parents[1] / "2-backup", rig.folder / "old")
    server = serve(rig, "--data", "old")
    assert is_closed(server.port)
    assert settings_in_use(rig, "old")["ratings"]["standard"] == '"--rounds 2"'
    assert "with 1 question," in run(rig, "--data", "old", "--check-config")


def test_the_sample_of_a_last_run_still_gives_a_backup_its_settings(rig):
    shutil.copytree(RELEASED.parents[1] / "2/server", rig.folder / "old")
    shutil.copy(RELEASED / "scores.sqlite", rig.folder / "old")
    admin(rig, "backup", "copy", data="old")
    server = serve(rig, "--data", "copy")
    assert is_closed(server.port)
    rig.bot(server.address, "Newcomer", "--password", PASSWORD).says("waiting")
    settings = settings_in_use(rig, "copy")
    assert settings["server"]["name"] == '"Room #3"'
    assert settings["limits"]["rooms"] == "1"


def test_a_windows_own_server_neither_takes_nor_leaves_settings(rig):
    stop(rig.server(*PRIVATE))
    home = Path(rig.environment("host")["XDG_DATA_HOME"]) / "pacbattle"
    admin(rig, "backup", home)
    with server_on_pipes(rig, "--exit-with-stdin") as (_, port):
        assert not is_closed(port)
    run(rig, "admin", "backup", "copy")
    assert is_closed(rig.server("--data", "copy").port)


def test_a_reload_reports_each_maze_that_it_left_out(rig, server):
    mazes = rig.folder / "data/mazes"
    mazes.mkdir()
    good = output_of(rig, "maze", "generate", "--seed", 1)
    for name, text in [("good", good), ("random", good), ("walls", "###\n###\n"), ("empty", "")]:
        (mazes / f"{name}.maze").write_text(text)
    (mazes / "link.maze").symlink_to("nowhere")
    first, *lines = admin(rig, "reload").splitlines()
    assert first == "reloaded without 4 mazes"
    names = ["empty.maze: ", "link.maze: ", "walls.maze: ", '"random": ']
    for line, name in zip(lines, names, strict=True):
        assert line.startswith("left out: ")
        assert line.partition(name)[2]
    rig.bot(server.address, "Ada", "--maze", "good").says("waiting")


def test_a_typo_in_the_settings_does_not_cut_the_host_off(rig):
    file = rig.folder / "s.ini"
    good = "[server]\nlisten = 127.0.0.1\nport = 0\npassword = sesame\ndata = kept\n"
    file.write_text(good)
    server = serve(rig, "--config", "s.ini")
    bystander = serve(rig, "--listen", "127.0.0.1", "--port", 0)

    def command(*words, **how):
        return run(rig, "--config", file, "admin", *words, **how)

    for right, wrong, cause in [
        ("port", "prot", 's.ini:3: there is no setting "server.prot"'),
        ("data", "dta", 's.ini:5: there is no setting "server.dta"'),
        ("[server]", "[server", "s.ini:1: this is no [section]"),
    ]:
        file.write_text(good.replace(right, wrong))
        assert f"nothing was reloaded: {cause}" in command("reload", status=1)
        assert "kept" in command("files")
    command("backup", "copy")
    restored = rig.server("--data", "copy")
    rig.bot(restored.address, "Ada").fails("needs a password")

    file.write_text(good.replace("port", "prot"))
    assert "kept" in command("files", user="another home")
    file.write_text(good.replace("kept", "kpet"))
    assert "it takes a restart to change server.data" in command("reload")
    file.unlink()
    command("drain")
    assert server.status() == 0
    assert "found no server" in command("drain", status=1)
    assert bystander.running
