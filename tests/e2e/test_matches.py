"""Bots and watchers on a real server."""

import json

import pytest
from namespaces import isolate, need_ipv6
from rig import SHORT, agreed_result, outcome

ONE_TURN = ("--mode", "versus", "--bots", 1, "--rounds", 1, "--turn-seconds", 2)

# A small loop in each format that has dots.
MAZES = {
    "own.maze": "#########\n#P......#\n#.#####.#\n#.......#\n#######G#\n#########\n",
    "layout.lay": "%%%%%%%%%\n%P.....o%\n%.%%%%%.%\n%.......%\n%%%%%%%G%\n%%%%%%%%%\n",
    "symbols.js": "const map = [\n"
    "  ['1','a','a','a','a','a','a','a','2'],\n"
    "  ['b','.','.','.','.','.','.','p','b'],\n"
    "  ['b','.','a','a','a','a','a','.','b'],\n"
    "  ['b','.','.','.','.','.','.','.','b'],\n"
    "  ['4','a','a','a','a','a','a','a','3']];\n",
}
MOVING_AI_MAP = "type octile\nheight 3\nwidth 5\nmap\n@@@@@\n@...@\n@@@@@\n"


def test_bots_and_a_watcher_agree_and_the_events_add_up(rig, server):
    ada, bo, watcher = rig.battle(server.address, "--rounds", 2, "--turn-seconds", 2)
    result = agreed_result(ada, bo, watcher)
    assert result["players"] == ["Ada", "Bo"]
    for name, score in zip(result["players"], result["scores"], strict=True):
        assert sum(event["points"] for event in watcher.events(player=name)) == score > 0
    first, second, third, fourth = (turn["heroes"] for turn in watcher.events("turn"))
    assert first == fourth != second == third


@pytest.mark.parametrize(
    "options",
    [
        SHORT,
        (*SHORT, "--rules", "original"),
        (*SHORT, "--ghosts", "random", "--start-level", 5, "--no-tunnels", "--maze", "pocket"),
        ("--rounds", 2, "--turn-seconds", 2, "--maze", "random"),
    ],
    ids=["battle", "original", "options", "random-maze"],
)
def test_a_seeded_match_equals_simulate(rig, server, options):
    options = (*options, "--seed", 11)
    ada = rig.first_bot(server.address, "--level", "hard", *options)
    bo = rig.bot(server.address, "Bo", "--level", "easy")
    assert outcome(agreed_result(ada, bo)) == rig.simulate("hard,easy", *options)


def test_many_rooms_at_once_keep_to_themselves(rig, server):
    rooms = {f"ROOM{seed}": (*SHORT, "--seed", seed) for seed in range(8)}
    adas = [rig.first_bot(server.address, "--room", room, *rooms[room]) for room in rooms]
    bos = [rig.bot(server.address, f"Bo{room}", "--room", room) for room in rooms]
    results = [agreed_result(ada, bo) for ada, bo in zip(adas, bos, strict=True)]
    for room, result in zip(rooms, results, strict=True):
        assert result["players"] == ["Ada", f"Bo{room}"]
        assert outcome(result) == rig.simulate("normal,normal", *rooms[room])
    assert len({result["match"] for result in results}) == len(rooms)
    assert server.err.rindex(" begins") < server.err.index(" ends")


def test_a_room_is_found_in_any_case_and_by_its_link(rig, server):
    ada = rig.first_bot(server.address, "--room", "Club7", *SHORT)
    watcher = rig.watcher(server.address, "--room", "cLUB7")
    bo = rig.bot(f"pacbattle://{server.address}/club7", "Bo")
    assert agreed_result(ada, bo, watcher)["players"] == ["Ada", "Bo"]


def test_names_stay_text(rig, server):
    name = 'Zoë "%s\\'
    assert rig.bot(server.address, name, *ONE_TURN).result()["players"][0] == name


def test_ipv6_loopback(rig):
    need_ipv6(rig)
    server = rig.server(listen=("--listen", "::1", "--port", 0))
    assert server.address == f"[::1]:{server.port}"
    assert rig.bot(f"pacbattle://{server.address}/SIX", "Ada", *ONE_TURN).result()["scores"][0] > 0


def test_the_default_is_port_1980_of_both_stacks(rig):
    isolate(rig)
    need_ipv6(rig)
    assert rig.server(listen=()).address == "[::]:1980"
    ada = rig.first_bot("127.0.0.1", *SHORT)
    assert agreed_result(ada, rig.bot("[::1]:1980", "Bo"))["players"] == ["Ada", "Bo"]


def test_the_default_serves_ipv4_with_ipv6_switched_off(rig):
    isolate(rig, ipv6=False)
    rig.server(listen=())
    rig.bot("[::1]:1980", "Bo").fails("cannot connect to [::1]:1980")
    assert rig.bot("127.0.0.1", "Ada", *ONE_TURN).result()["scores"][0] > 0


def test_the_default_falls_back_on_a_kernel_without_ipv6(rig):
    isolate(rig)
    server = rig.server(listen=(), through=[rig.build / "tests/e2e/without-ipv6"])
    assert server.address == "0.0.0.0:1980"
    assert rig.bot("127.0.0.1", "Ada", *ONE_TURN).result()["scores"][0] > 0


@pytest.mark.parametrize(
    "mode, players, options",
    [
        ("arcade", 1, ()),
        ("coop", 2, ()),
        ("versus", 4, ("--seats", 4, "--turn-seconds", 4)),
        ("ghosts", 2, ("--turn-seconds", 3)),
    ],
    ids=["arcade", "coop", "versus", "ghosts"],
)
def test_every_mode_is_played_to_its_end(rig, server, mode, players, options):
    (rig.folder / "small.maze").write_text(MAZES["own.maze"])
    maze = "small.maze" if mode in ("arcade", "coop") else "classic"
    options = ("--mode", mode, "--rounds", 1, "--maze", maze, *options)
    names = ["Ada", "Bo", "Cy", "Di"][:players]
    bots = [rig.bot(server.address, name, *options) for name in names]
    server.says("joins")
    result = agreed_result(*bots, rig.watcher(server.address))
    assert (result["mode"], sorted(result["players"])) == (mode, names)
    assert result["ending"] != "forfeit"
    assert sum(result["scores"]) > 0


def assert_played_on(rig, result, watcher, maze, options):
    check = rig.tool("maze", "check", maze)
    assert check.status() == 0
    size = json.loads(check.out)
    dots = watcher.events("dot")
    assert dots
    assert all(dot["x"] < size["width"] and dot["y"] < size["height"] for dot in dots)
    assert outcome(result) == rig.simulate("normal,normal", "--maze", maze, *options)


@pytest.mark.parametrize("name", MAZES)
def test_a_player_brings_a_maze(rig, server, name):
    (rig.folder / name).write_text(MAZES[name])
    options = (*SHORT, "--seed", 3)
    ada = rig.first_bot(server.address, "--maze", name, *options)
    watcher = rig.watcher(server.address)
    result = agreed_result(ada, rig.bot(server.address, "Bo"), watcher)
    assert_played_on(rig, result, watcher, name, options)


@pytest.mark.parametrize(
    "text, words",
    [(MOVING_AI_MAP, "the maze has no dots to eat"), ("###\n#?#\n", "line 2, column 2")],
    ids=["moving-ai", "broken"],
)
def test_a_maze_that_cannot_be_played_is_refused(rig, server, text, words):
    (rig.folder / "brought.txt").write_text(text)
    rig.bot(server.address, "Ada", "--maze", "brought.txt").fails(words)
    assert "joins" not in server.err


def test_the_host_offers_the_mazes_in_its_folder(rig):
    folder = rig.folder / "data/mazes"
    folder.mkdir(parents=True)
    (folder / "attic.lay").write_text(MAZES["layout.lay"])
    (folder / "broken.maze").write_text("###\n#?#\n")
    server = rig.server()
    assert "broken.maze: line 2, column 2" in server.err
    lost = rig.bot(server.address, "Cy", "--maze", "cellar")
    lost.fails('this server has no maze "cellar"')
    assert "attic" in lost.err
    options = (*SHORT, "--seed", 3)
    ada, bo, watcher = rig.battle(server.address, "--maze", "attic", *options)
    assert_played_on(rig, agreed_result(ada, bo, watcher), watcher, folder / "attic.lay", options)


def test_a_bot_in_a_world_waits_a_moment_for_a_partner_and_then_plays_alone(rig, server):
    rig.first_bot(server.address, "--mode", "swarm", "--room", "PAIR")
    rig.bot(server.address, "Bo", "--mode", "swarm", "--room", "PAIR")
    alone = rig.bot(server.address, "Cy", "--mode", "arena", "--room", "SOLO")
    pair, solo = [rig.watcher(server.address, "--room", room) for room in ("PAIR", "SOLO")]
    alone.says("playing alone")
    pair.sees("dot", player="Bo")
    solo.sees("dot", player="Cy")
