"""Learns the weights for bot.py by the cross-entropy method: try many at random, and draw the next
ones from around the best. Usage: python3 train.py [SEED]"""

import sys
from typing import Any

import gymnasium
import numpy as np
from bot import FEATURES, WEIGHTS, choose
from numpy.typing import NDArray

GENERATIONS = 12
CANDIDATES = 48
ELITE = 10
MATCHES = 2  # for each candidate


def mean_leads(envs: Any, candidates: NDArray[Any], seed: int) -> NDArray[Any]:  # noqa: ANN401
    """All play the same seeds, so that luck with the maze does not choose among them."""
    weights = np.repeat(candidates, MATCHES, axis=0)
    distances, _ = envs.reset(seed=list(range(seed, seed + MATCHES)) * len(candidates))
    leads = np.full(envs.num_envs, np.nan)
    while np.isnan(leads).any():
        distances, _, ended, _, info = envs.step(choose(weights, distances))
        leads = np.where(ended & np.isnan(leads), info["lead"], leads)
    return np.asarray(leads.reshape(-1, MATCHES).mean(axis=1))


def train(seed: int) -> NDArray[Any]:
    random = np.random.default_rng(seed)
    envs = gymnasium.make_vec(
        "Pacbattle/Battle-v0", CANDIDATES * MATCHES, against="easy", observation="distances"
    )
    mean, spread = np.zeros(FEATURES), np.ones(FEATURES)
    for generation in range(1, GENERATIONS + 1):
        candidates = random.normal(mean, spread, (CANDIDATES, FEATURES))
        leads = mean_leads(envs, candidates, int(random.integers(2**32)))
        elite = candidates[np.argsort(leads)[-ELITE:]]
        # Some noise is added, or the spread would vanish before the search has settled.
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.3 / generation
        print(f"generation {generation} of {GENERATIONS}: a mean lead of {leads.mean():.0f} points")
    return mean


if __name__ == "__main__":
    np.savetxt(WEIGHTS, train(int(sys.argv[1]) if sys.argv[1:] else 0), fmt="%.3f")
