"""The Gymnasium environments, and the observations that they give."""

import copy
import pickle
import subprocess
import sys
import warnings
from collections import deque
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from pacbattle import FAR, MODES, Action, Column, Game, PacbattleVectorEnv, Plane, Status

SHORT = {"maze": "pocket", "rounds": 1, "turn_seconds": 3}
STEPS = [(0, -1), (-1, 0), (0, 1), (1, 0)]


def wander(game, steps, seed=0):
    """Yields before each step of a walk that keeps going, and so eats."""
    random = np.random.default_rng(seed)
    way = Action.LEFT
    for _ in range(steps):
        yield game
        ways = game.open_ways()
        way = random.choice([one for one in ways if one != (way + 2) % 4] or ways)
        game.step(way)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("observation", ["grid", "distances"])
def test_gymnasium_finds_no_fault(mode, observation):
    env = gymnasium.make(f"Pacbattle/{mode.title()}-v0", observation=observation)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped, skip_render_check=observation != "grid")


@pytest.mark.parametrize("mode", MODES)
def test_a_whole_episode_keeps_to_its_space_and_its_rewards_are_the_score(mode):
    has_clock = mode in ("battle", "versus", "ghosts")
    options = {"rounds": 1, "turn_seconds": 5} if has_clock else {"rounds": 1}
    env = gymnasium.make(f"Pacbattle/{mode.title()}-v0", **options)
    env.reset(seed=3)
    env.action_space.seed(3)
    total, ended = 0, False
    while not ended:
        observation, reward, ended, truncated, info = env.step(env.action_space.sample())
        assert observation in env.observation_space and not truncated
        total += reward
    assert total == info["score"] > 0
    assert info["outcome"] == (np.sign(info["lead"]) if has_clock else 0)
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_step_is_six_frames_and_skips_the_rivals_turn():
    env = gymnasium.make("Pacbattle/Battle-v0", rules="battle", rounds=2, turn_seconds=2)
    _, info = env.reset(seed=1)
    seen, ended = [], False
    while not ended:
        seen.append((info["turn"], info["frame"]))
        _, _, ended, _, info = env.step(Action.NONE)
    own_turns = (1, 4) if seen[0][0] == 1 else (2, 3)
    assert seen == [(turn, frame) for turn in own_turns for frame in range(180, 300, 6)]


@pytest.mark.parametrize(
    "name, options",
    [
        ("Battle", {"rounds": 3, "turn_seconds": 1}),
        ("Ghosts", SHORT | {"observation": "distances"}),
        ("Arcade", {"max_episode_steps": 25}),
        ("Arena", {"max_episode_steps": 25}),
    ],
)
def test_the_native_vector_environment_gives_what_single_ones_do(name, options):
    native = gymnasium.make_vec(f"Pacbattle/{name}-v0", 2, **options)
    plain = gymnasium.make_vec(f"Pacbattle/{name}-v0", 2, "sync", **options)
    assert isinstance(native, PacbattleVectorEnv)
    assert native.observation_space == plain.observation_space
    assert native.action_space == plain.action_space
    results = [(native.reset(seed=5), plain.reset(seed=5))]
    native.action_space.seed(0)
    for _ in range(130):
        actions = native.action_space.sample()
        results.append((native.step(actions), plain.step(actions)))
    # Compared only now, so that a later step must not have written over an earlier one's arrays.
    for ours, theirs in results:
        np.testing.assert_equal(ours, theirs)
    assert sum((ours[2] | ours[3]).sum() for ours, _ in results[1:]) >= 4


@pytest.mark.parametrize("mode", ["arcade", "swarm"])
def test_a_reset_gives_the_game_that_its_seed_does(mode):
    env = gymnasium.make(f"Pacbattle/{mode.title()}-v0", maze="classic").unwrapped
    env.reset(seed=1)
    earlier = list(wander(env.game, 100))[-1]
    env.reset(seed=2)
    fresh = Game(mode, seed=2, maze="classic")
    for ours, theirs in zip(wander(env.game, 100), wander(fresh, 100), strict=True):
        assert data_equivalence(ours.grid(), theirs.grid(), exact=True)
    assert earlier.seed == 1 and earlier.score > 0


def test_a_deep_copy_goes_its_own_way():
    envs = gymnasium.make_vec("Pacbattle/Arcade-v0", 2)
    envs.reset(seed=0)
    twin = copy.deepcopy(envs)
    expected = envs.step([1, 3])
    del envs
    np.testing.assert_equal(twin.step([1, 3]), expected)


@pytest.mark.parametrize("name", ["Battle", "Arcade", "Arena"])
def test_a_pickle_goes_on_as_its_original_does(name):
    options = {"rounds": 3, "turn_seconds": 1} if name == "Battle" else {}
    envs = gymnasium.make_vec(f"Pacbattle/{name}-v0", 2, max_episode_steps=25, **options)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(40):
        envs.step(envs.action_space.sample())
    twin = pickle.loads(pickle.dumps(envs))
    for _ in range(40):
        actions = envs.action_space.sample()
        np.testing.assert_equal(twin.step(actions), envs.step(actions))


def test_a_pickle_holds_its_maze_and_names_its_rules(tmp_path):
    maze = tmp_path / "corridor.lay"
    maze.write_text("%" * 21 + "\n%....P.............G%\n" + "%" * 21 + "\n")
    game = list(wander(Game(maze=maze), 5))[-1]
    pickled = pickle.dumps(game)
    maze.unlink()
    assert str(pickle.loads(pickled)) == str(game)
    load, (version, rules, *rest) = game.__reduce__()
    for other in ((version + 1, rules), (version, rules + 1)):
        with pytest.raises(ValueError, match="pickled by a release with other rules"):
            load(*other, *rest)
    sample = pickle.loads((Path(__file__).parent / "samples/version1.pickle").read_bytes())
    assert (sample.seed, sample.frame, sample.score) == (3, 216, 30)


def test_a_vector_takes_gymnasiums_seeds_and_its_reset_mask():
    results = []
    for how in (None, "sync"):
        envs = gymnasium.make_vec("Pacbattle/Arcade-v0", 3, how, max_episode_steps=-1)
        seen = [envs.reset(seed=(4, 5, 6)), envs.step([1, 1, 3])]
        mask = np.array([True, False, True])
        seen.append(envs.reset(seed=[None, None, 9], options={"reset_mask": mask})[0])
        games = [env.unwrapped.game for env in envs.envs] if how else envs.games
        results.append([*seen, envs.step([1, 1, 3]), [game.seed for game in games]])
    np.testing.assert_equal(*results)
    assert list(results[0][-2][4]["frame"]) == [186, 192, 186]


def test_one_vectors_autoreset_mode_is_not_anothers():
    first = gymnasium.make_vec("Pacbattle/Arcade-v0", 1, "sync")
    gymnasium.make_vec("Pacbattle/Arcade-v0", 1, "sync", {"autoreset_mode": "SameStep"})
    assert first.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP


FILL_MEMORY = """
import os, resource, pacbattle
game = pacbattle.Game("arcade", seed=0)
for make in (game.clone, lambda: pacbattle.Game("swarm"), lambda: pacbattle.Game("arena")):
    if os.fork():  # each starts with a heap that has no holes
        assert os.wait()[1] == 0
        continue
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (53 << 20),) * 2)
    kept = []
    try:
        while True:
            kept.append(make())
            kept[-1].step(1)
            kept[-1].distances()
    except MemoryError:
        count = len(kept)
        kept.clear()
        print(count, game.clone().step(1), flush=True)
        os._exit(0)
"""


def test_games_that_fill_the_memory_raise_and_python_goes_on():
    run = subprocess.run([sys.executable, "-c", FILL_MEMORY], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert [int(line.split()[0]) > 1 for line in run.stdout.splitlines()] == [True] * 3


def test_the_window_is_the_maze_around_the_player():
    for game in wander(Game("versus", seed=2, maze="sluice"), 150):
        x, y = game.position
        # Outside the maze, 2 matches anything: tunnels run on there.
        around = np.pad(game.maze(), ((0, 0), (10, 10), (10, 10)), constant_values=2)
        around = around[:, y : y + 21, x : x + 21]
        grid = game.grid()
        assert ((grid["window"] == around) | (around == 2)).all()
        assert game.maze()[[Plane.DOT, Plane.PELLET]].sum() == grid["status"][Status.DOTS_LEFT]


def steps_from(maze, start, here):
    _, height, width = maze.shape
    steps, queue = {here: FAR, start: 1}, deque([start])
    while queue:
        x, y = queue.popleft()
        for dx, dy in STEPS:
            near = (x + dx) % width, (y + dy) % height
            if near not in steps and not maze[Plane.WALL, near[1], near[0]]:
                steps[near] = steps[x, y] + 1
                queue.append(near)
    return steps


@pytest.mark.parametrize("mode, maze", [("battle", "pocket"), ("arcade", "sluice")])
def test_distances_agree_with_a_search_of_the_maze(mode, maze):
    found = set()
    for game in wander(Game(mode, seed=4, maze=maze), 250):
        planes, (x, y), distances = game.maze(), game.position, game.distances()
        assert list(np.flatnonzero(distances[:, Column.OPEN])) == game.open_ways()
        for way in game.open_ways() if game.frame % 30 == 0 else []:
            start = (x + STEPS[way][0]) % planes.shape[2], (y + STEPS[way][1]) % planes.shape[1]
            steps = steps_from(planes, start, (x, y))
            for column in list(Column)[Column.DOT :]:
                places = np.argwhere(planes[Plane[column.name]])
                nearest = min([FAR, *(steps.get((px, py), FAR) for py, px in places)])
                assert distances[way, column] == nearest
                found |= {column} if nearest < FAR else set()
    assert found >= {Column.DOT, Column.PELLET, Column.THREAT}


def test_room_is_what_the_player_reaches_before_a_ghost(tmp_path):
    corridor = tmp_path / "corridor.lay"
    corridor.write_text("%" * 21 + "\n%....P.............G%\n" + "%" * 21 + "\n")
    game = Game("arcade", seed=0, maze=corridor)
    while game.distances()[Action.RIGHT, Column.THREAT] > 10:
        game.step(Action.NONE)
    threat = int(game.distances()[Action.RIGHT, Column.THREAT])
    assert game.distances()[Action.RIGHT, Column.ROOM] == (threat - 1) // 2


def test_a_maze_of_numbers_is_read_by_its_legend(tmp_path):
    rows = [[7] * 9, [7, *[3] * 7, 7], [7, 3, *[7] * 5, 3, 7], [7, *[3] * 7, 7], [7] * 9]
    (tmp_path / "maze.py").write_text(f"maze = {rows}")
    game = Game(maze=tmp_path / "maze.py", legend="7=wall,3=dot")
    assert (game.maze()[Plane.WALL] == (np.array(rows) == 7)).all()
    with pytest.raises(ValueError, match="lava"):
        Game(maze=tmp_path / "maze.py", legend="7=lava")


def test_the_picture_shows_the_player_where_they_are():
    env = gymnasium.make("Pacbattle/Arcade-v0", render_mode="rgb_array")
    env.reset(seed=0)
    for _ in range(3):
        env.step(Action.LEFT)
    picture = env.render()
    assert picture.shape == (31 * 8, 28 * 8, 3)
    y, x = np.argwhere((picture == (255, 220, 40)).all(axis=2)).mean(axis=0) / 8
    assert np.allclose((x - 0.5, y - 0.5), env.unwrapped.game.position, atol=0.75)


@pytest.mark.parametrize(
    "options, error, words",
    [
        ({"colour": 1}, TypeError, "no option 'colour', only .*maze"),
        ({"turn_seconds": 5}, TypeError, "arcade mode has no option 'turn_seconds'"),
        ({"rounds": 0}, ValueError, "rounds takes a whole number from 1 to 99"),
        ({"start_level": 2**70}, ValueError, "start_level takes a whole number"),
        ({"rounds": 1.5}, ValueError, "rounds takes a whole number"),
        ({"ghosts": "shy"}, ValueError, "ghosts takes arcade, random or hunter"),
        ({"no_tunnels": "no"}, TypeError, "True or False"),
        ({"maze": "nowhere"}, ValueError, 'no file or maze named "nowhere"'),
        ({"maze": "classic\0x"}, ValueError, "NUL"),
        ({"maze": __file__}, ValueError, "."),
        ({"mode": "chess"}, ValueError, "mode takes"),
        ({"mode": "versus", "seats": 1}, ValueError, "versus mode seats 2 to 4"),
        ({"mode": "battle", "against": "me"}, ValueError, "against takes easy"),
        ({"seed": 1}, TypeError, "give it to reset"),
        ({"observation": "pixels"}, ValueError, "observation takes"),
    ],
)
def test_a_wrong_option_is_named(options, error, words):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(error, match=words):
            make("Pacbattle/Arcade-v0", **options)


@pytest.mark.parametrize("action", [-1, 5, 2**32, 2**64 + 1, 1.0, "up", None, [1]])
def test_a_wrong_action_raises_and_changes_nothing(action):
    env = gymnasium.make("Pacbattle/Arcade-v0").unwrapped
    envs = gymnasium.make_vec("Pacbattle/Arcade-v0", 2)
    env.reset(seed=0)
    envs.reset(seed=0)
    with pytest.raises((TypeError, ValueError), match="an action is a whole number from 0 to 4"):
        env.step(action)
    with pytest.raises((TypeError, ValueError)):
        envs.step([1, action])
    assert [game.frame for game in (env.game, *envs.games)] == [180] * 3


def test_other_misuse_raises():
    envs = gymnasium.make_vec("Pacbattle/Arcade-v0", 2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    for seed in (-1, 2**63, [1]):
        with pytest.raises(ValueError, match="seed"):
            envs.reset(seed=seed)
    for mask, error in (([True, False], ResetNeeded), ([1, 1], ValueError), ([True], ValueError)):
        with pytest.raises(error):
            envs.reset(options={"reset_mask": mask})
    envs.reset()
    with pytest.raises(ValueError, match="shape"):
        envs.step([0, 0, 0])
    for name, count in (("Arcade", 0), ("Arcade", 10**9), ("Swarm", 257)):
        with pytest.raises(ValueError, match="num_envs"):
            gymnasium.make_vec(f"Pacbattle/{name}-v0", count)
