"""The Python package's speed, and how soon the example learner beats `easy`.

Usage: python3 tests/bench/python_bench.py BUILD [speed|learner], with the package installed and
the target tests/bench/step-bench built. All times are CPU time on one core.
"""

import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np
import pacbattle

ROOT = Path(__file__).resolve().parents[2]
FRAMES_PER_STEP = 6
PASSES = 5
COUNTS = (8, 64, 256)
RATIO_MIN = 0.5
TRAINING_SECONDS_MAX = 300
MATCHES = 400


def bare_frames_a_second(build):
    bench = build / "tests/bench/step-bench"
    output = subprocess.run([bench, "arcade"], capture_output=True, text=True, check=True).stdout
    return float(re.search(r"^arcade +([\d.]+)", output, re.MULTILINE)[1]) * 1e6


def vector_frames_a_second(count, steps, name="Arcade", **options):
    """Six for each step in which a game moved. Countdowns, deaths and rivals' turns take time and
    are not counted."""
    envs = gymnasium.make_vec(f"Pacbattle/{name}-v0", count, **options)
    actions = np.random.default_rng(0).integers(4, size=(steps // count, count))
    envs.reset(seed=0)
    moved = actions.size
    start = time.process_time()
    for row in actions:
        moved -= np.count_nonzero(envs.step(row)[2])
    return FRAMES_PER_STEP * moved / (time.process_time() - start)


def single_frames_a_second(steps=20000):
    env = gymnasium.make("Pacbattle/Arcade-v0")
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(4, size=steps)
    start = time.process_time()
    for action in actions:
        if env.step(action)[2]:
            env.reset()
    return FRAMES_PER_STEP * steps / (time.process_time() - start)


def clones_a_second(count=100000):
    game = pacbattle.Game("arcade", seed=0)
    start = time.process_time()
    for _ in range(count):
        game.clone().step(1)
    return count / (time.process_time() - start)


def speed(build):
    passes = [
        {"bare": bare_frames_a_second(build)}
        | {count: vector_frames_a_second(count, 200000) for count in COUNTS}
        for _ in range(PASSES)
    ]
    rows = {
        "bare step, arcade": statistics.median(one["bare"] for one in passes),
        **{
            f"{count} of arcade": statistics.median(one[count] for one in passes)
            for count in COUNTS
        },
        "one of arcade, from make": single_frames_a_second(),
        "64 of arcade, distances": vector_frames_a_second(64, 100000, observation="distances"),
        "64 of battle": vector_frames_a_second(64, 100000, "Battle"),
        "8 of swarm": vector_frames_a_second(8, 10000, "Swarm"),
        "8 of arena": vector_frames_a_second(8, 10000, "Arena"),
    }
    print("Millions of frames a second")
    for name, frames in rows.items():
        print(f"{name:26} {frames / 1e6:5.2f}")
    print(f"clone and step: {clones_a_second():.0f} a second")
    medians = []
    for count in COUNTS:
        ratios = sorted(one[count] / one["bare"] for one in passes)
        medians.append(statistics.median(ratios))
        spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
        print(f"{count} of arcade over the bare step: {medians[-1]:.2f} ({spread})")
    return min(medians) >= RATIO_MIN


def learner(_):
    sys.path.insert(0, str(ROOT / "examples/course/learning"))
    from bot import choose
    from train import train

    start = time.process_time()
    weights = train(seed=0)
    seconds = time.process_time() - start
    envs = gymnasium.make_vec("Pacbattle/Battle-v0", MATCHES, observation="distances")
    distances, _ = envs.reset(seed=2**40)  # training draws its seeds below 2**32
    outcomes = np.full(MATCHES, np.nan)
    while np.isnan(outcomes).any():
        distances, _, ended, _, info = envs.step(choose(weights, distances))
        outcomes = np.where(ended & np.isnan(outcomes), info["outcome"], outcomes)
    wins = np.count_nonzero(outcomes == 1)
    print(f"After {seconds:.0f} s of training, it won {wins} of {MATCHES} duels against easy")
    # By more than three standard errors, so not by luck.
    return seconds <= TRAINING_SECONDS_MAX and wins > MATCHES / 2 + 1.5 * MATCHES**0.5


if __name__ == "__main__":
    parts = [part for part in (speed, learner) if sys.argv[2:] in ([], [part.__name__])]
    if len(sys.argv) < 2 or not parts:
        sys.exit(__doc__)
    passed = [part(Path(sys.argv[1])) for part in parts]
    sys.exit(not all(passed))
