"""The Gymnasium environments: one game, or many that step together in a single call into C."""

from collections.abc import Collection
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from pacbattle import _native, observations, picture
from pacbattle.game import SEED_MAX, Game, Option, check_number, check_seed
from pacbattle.observations import Kind

Info = dict[str, Any]
Seeds = int | Collection[int | None] | None

INFO_NAMES = _native.FACT_NAMES[:6]
ENVS_MAX = 4096  # as BATCH_MAX in the library
WORLD_ENVS_MAX = 256  # a late level of a swarm takes about 15 MB
_METADATA: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 10}


def _check_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *_METADATA["render_modes"]):
        raise ValueError(f'render_mode takes "rgb_array" or "ansi", not {render_mode!r}')
    return render_mode


def _first_game(mode: str, options: dict[str, Option]) -> Game:
    if "seed" in options:
        raise TypeError("an environment has no option 'seed': give it to reset")
    return Game(mode, seed=0, **options)


def _render(game: Game, render_mode: str, size: tuple[int, int]) -> Any:  # noqa: ANN401
    return picture.draw(game, size) if render_mode == "rgb_array" else str(game)


class PacbattleEnv(gymnasium.Env[Any, SupportsIndex]):
    """An episode is a match, and the reward is the points that you gain.

    `game` is the match at hand, to clone or to save. The options are those of `Game`.
    """

    metadata = _METADATA

    def __init__(
        self,
        mode: str = "arcade",
        *,
        observation: Kind = "grid",
        render_mode: str | None = None,
        **options: Option,
    ) -> None:
        self.metadata = dict(self.metadata)  # Gymnasium's vector environments write to it
        self.game = _first_game(mode, options)
        self.observation_space = observations.space(observation)
        self.action_space = Discrete(self.game.action_count)
        self.render_mode = _check_render_mode(render_mode)
        self._kind = observation
        self._has_seed = False
        self._is_running = False
        self._picture_size = picture.size_for(self.game)

    def _info(self) -> Info:
        facts = self.game._facts()
        return {name: getattr(facts, name) for name in INFO_NAMES}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Without a seed, it plays one that follows from the last."""
        if options:
            raise ValueError("reset takes no options: give them to gymnasium.make")
        seed = None if seed is None else check_seed(seed)
        super().reset(seed=seed)
        if seed is None and not self._has_seed:
            seed = int(self.np_random.integers(SEED_MAX))
        self.game = self.game.clone()  # whoever kept the last game can still save it
        self.game._restart(seed)
        self._has_seed = self._is_running = True
        return self.game._observe(self._kind), self._info()

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, Info]:
        if not self._is_running:
            raise ResetNeeded("no episode is running: call reset")
        reward = float(self.game.step(action))
        self._is_running = not self.game.over
        return self.game._observe(self._kind), reward, not self._is_running, False, self._info()

    def render(self) -> Any:  # noqa: ANN401
        return (
            _render(self.game, self.render_mode, self._picture_size) if self.render_mode else None
        )


def _reset_mask(options: Info | None, count: int) -> NDArray[np.bool_]:
    if set(options or ()) - {"reset_mask"}:
        raise ValueError("reset takes only reset_mask: give other options to gymnasium.make_vec")
    mask = np.asarray((options or {}).get("reset_mask", [True] * count))
    if mask.dtype != np.bool_ or mask.shape != (count,):
        raise ValueError(f"reset_mask takes True or False for each of the {count} environments")
    return mask


class PacbattleVectorEnv(VectorEnv[Any, ArrayLike, NDArray[Any]]):
    """Gives what as many of `PacbattleEnv` would. A game that has ended begins anew in the next
    step, which ignores its action."""

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        mode: str = "arcade",
        *,
        observation: Kind = "grid",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: Option,
    ) -> None:
        first = _first_game(mode, options)
        is_world = first._facts().is_world
        most = WORLD_ENVS_MAX if is_world else ENVS_MAX
        self.num_envs = count = check_number("num_envs", num_envs, 1, most)
        self._steps_max = (
            0
            if max_episode_steps in (None, -1)  # as in gymnasium.make
            else check_number("max_episode_steps", max_episode_steps or 0, 1, 2**31 - 1)
        )
        self.single_observation_space = observations.space(observation)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.render_mode = _check_render_mode(render_mode)
        # Clones share a maze, which then stays in the processor's cache. But in a swarm or an arena
        # they would share its routes too, and each would undo the last one's work.
        another = first._anew if is_world else first.clone
        self._games = (first, *(another() for _ in range(count - 1)))
        self.single_action_space = Discrete(first.action_count)
        self.action_space = batch_space(self.single_action_space, count)
        self._kind = observation
        self._has_seed = False
        self._picture_size = picture.size_for(first)
        self._allocate(np.zeros((2, count), np.bool_))

    def _allocate(self, ended: NDArray[np.bool_]) -> None:
        count = len(self._games)
        self._pointers = np.array([game._pointer for game in self._games], np.uintp)
        self._actions = np.zeros(count, np.int64)
        self._rewards = np.zeros(count, np.float64)
        self._ended = ended  # terminated, and truncated
        self._facts = np.zeros((count, len(_native.FACT_NAMES)), np.int32)
        self._info_rows = self._facts.T[: len(INFO_NAMES)]
        self._everyone = np.ones(count, np.bool_)
        arrays = (self._actions, self._rewards, ended[0], ended[1], self._facts)
        self._batch = _native.Batch(
            self._pointers.ctypes.data, count, self._steps_max, *(a.ctypes.data for a in arrays)
        )

    # A copy must not keep the addresses of the original's games and arrays.
    def __getstate__(self) -> Info:
        return {**vars(self), "_batch": None}

    def __setstate__(self, state: Info) -> None:
        vars(self).update(state)
        self._allocate(self._ended)

    @property
    def games(self) -> tuple[Game, ...]:
        """To clone or to save. The step after a game has ended reuses it for the next match."""
        return self._games

    def _info(self, mask: NDArray[np.bool_]) -> Info:
        """Written out, because a loop over the rows is slow beside the steps of a few games."""
        rows, mask = self._info_rows.copy(), mask.copy()
        return {
            "score": rows[0], "_score": mask,
            "lead": rows[1], "_lead": mask,
            "deaths": rows[2], "_deaths": mask,
            "outcome": rows[3], "_outcome": mask,
            "turn": rows[4], "_turn": mask,
            "frame": rows[5], "_frame": mask,
        }  # fmt: skip

    def _seeds(self, seed: Seeds) -> list[int | None]:
        """None stands for the seed that follows from a game's last."""
        count = len(self._games)
        if seed is None:
            seed = [None] * count
        elif not isinstance(seed, Collection):
            seed = range(check_seed(seed), check_seed(seed) + count)
        seeds = [None if one is None else check_seed(one) for one in seed]
        if len(seeds) != count:
            raise ValueError(f"there are {count} environments, and {len(seeds)} seeds")
        super().reset(seed=seeds[0])
        if self._has_seed:
            return seeds
        return [int(self.np_random.integers(SEED_MAX)) if one is None else one for one in seeds]

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Any, Info]:
        """Takes a seed for each game, or one for the first, from which the others count up.

        With the option `reset_mask`, the games for which it is False go on.
        """
        mask = _reset_mask(options, len(self._games))
        if not self._has_seed and not mask.all():
            raise ResetNeeded("the first reset must be of all the environments")
        observation, addresses = observations.empty(self._kind, len(self._games))
        for index, (game, one) in enumerate(zip(self._games, self._seeds(seed), strict=True)):
            if mask[index]:
                game._restart(one)
            _native.observe(game._pointer, addresses, index)
            self._facts[index] = np.frombuffer(bytes(game._facts()), np.int32)
        self._ended[:, mask] = False
        self._has_seed = True
        return observation, self._info(mask)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Any, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if not self._has_seed:
            raise ResetNeeded("no episodes are running: call reset")
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions are whole numbers, not {given.dtype}")
        if given.shape != self._actions.shape:
            raise ValueError(f"the actions have shape {given.shape}, not {self._actions.shape}")
        self._actions[...] = given
        observation, addresses = observations.empty(self._kind, len(self._games))
        if not _native.step_batch(self._batch, addresses):
            last = self._games[0].action_count - 1
            wrong = given[(given < 0) | (given > last)]
            raise ValueError(f"an action is a whole number from 0 to {last}, not {wrong[0]}")
        ended = self._ended.copy()
        return observation, self._rewards.copy(), ended[0], ended[1], self._info(self._everyone)

    def render(self) -> tuple[Any, ...] | None:
        mode = self.render_mode
        return (
            tuple(_render(game, mode, self._picture_size) for game in self._games) if mode else None
        )
