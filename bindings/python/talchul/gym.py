"""Gymnasium environments in which every step has exact labels. They need the extra `talchul[gym]`.

>>> import gymnasium
>>> env = gymnasium.make("talchul:Talchul-v0", levels=["a.@A>"])
>>> observation, info = env.reset()
>>> info["moves_to_win"]
6
"""

from __future__ import annotations

import copy
import functools
import inspect
import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle, seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers import TimeLimit
from numpy.typing import NDArray

from talchul import _core
from talchul._core import Level
from talchul._errors import InputError
from talchul._generate import Order, checked

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["TalchulEnv", "TalchulVectorEnv"]

Planes = NDArray[np.int16]
Info = dict[str, Any]
Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]
"""For each game: its last event, the moves to a win, and the legal and the best actions as bits."""
_T = TypeVar("_T")

# The results of a step, numbered as in the extension module's `Event`.
_WON, _LOST, _TRUNCATED, _OVER = 1, 2, 3, 5
_CELL_PIXELS = 32


class _Games:
    """The parts that the single and the vector environment share."""

    def __init__(
        self,
        levels: Iterable[Level | str] | None = None,
        *,
        order: Order | None = None,
        shape: tuple[int, int] | None = None,
        letters: int | None = None,
        max_steps: int | None = None,
        step_cost: float = 0.01,
        end_when_doomed: bool = False,
        render_mode: str | None = None,
        **fields: Unpack[Order],
    ) -> None:
        source: _core.Order | list[Level]
        if levels is None:
            source = checked((order or {}) | fields)
        elif order or fields:
            checked(fields)  # A mistyped keyword is the likelier cause.
            raise InputError(f"give levels or an order, not both: {min(order or fields)}")
        else:
            levels = [levels] if isinstance(levels, str | Level) else levels
            source = [level if isinstance(level, Level) else Level(level) for level in levels]
        if render_mode not in (None, "ansi", "rgb_array"):
            raise InputError(f"render_mode is 'ansi' or 'rgb_array', not {render_mode!r}")
        if max_steps is not None and max_steps < 1:
            raise InputError(f"max_steps must be at least 1, not {max_steps}")
        self.has_default_limit = max_steps is None
        self.core = _core.Envs(source, shape, letters, max_steps, end_when_doomed)
        self.render_mode = render_mode
        self.shape = (len(self.core.planes), *self.core.shape)
        self.rewards = (-step_cost, 1.0, -1.0, -step_cost, 0.0, 0.0)
        self.actions = len(self.core.moves)
        self.mask = functools.cache(self.masks)

    def spaces(self) -> tuple[gymnasium.Space[Planes], gymnasium.Space[np.int64]]:
        high = np.ones(self.shape, np.int16)
        for plane, name in zip(high, self.core.planes, strict=True):
            plane[:] = self.core.high if name.endswith("_left") else _HIGHS.get(name, 1)
        actions = gymnasium.spaces.Discrete(self.actions)
        return gymnasium.spaces.Box(np.zeros_like(high), high, dtype=np.int16), actions

    def masks(self, sets: int | NDArray[np.int32]) -> NDArray[np.int8]:
        """Converts sets of actions from bit masks to arrays with a 0 or a 1 for each action."""
        words = np.array(sets, "<i4", ndmin=1)
        bits = np.unpackbits(words.view(np.uint8), bitorder="little").view(np.int8)
        return bits.reshape(*np.shape(sets), 32)[..., : self.actions].copy()

    def render(self, index: int) -> str | NDArray[np.uint8] | None:
        if self.render_mode != "rgb_array":
            return self.render_mode and self.core.text(index)
        height, width, pixels = self.core.image(index, _CELL_PIXELS)
        # All frames have the same size, as a video requires.
        frame = np.zeros((*(side * _CELL_PIXELS for side in self.core.shape), 3), np.uint8)
        frame[:height, :width] = np.frombuffer(pixels, np.uint8).reshape(height, width, 3)
        return frame


_HIGHS = {"motion": 3, "goal": 4}


def _next_seed(generator: np.random.Generator) -> int:
    """The seed of a game's next episode: `integers(1 << 63)`, at a tenth of its cost."""
    return generator.bit_generator.random_raw() >> 1


def _chosen_level(options: Info) -> Level | None:
    """The level that the options of a reset ask for, if any."""
    for name in options:
        if name != "level":
            raise InputError(
                f"reset has no option {name!r}, but 'level', and 'reset_mask' for many games"
            )
    level = options.get("level")
    if isinstance(level, str):
        return Level(level)
    if level is None or isinstance(level, Level):
        return level
    raise TypeError(f"options['level'] is one Level or its text, not a {type(level).__name__}")


def _is_stepped_by_time_limit(env: TalchulEnv) -> bool:
    """Whether the step that `env` is making came through a `TimeLimit` wrapper.

    `gymnasium.make` keeps `max_episode_steps` from the environment, and puts that wrapper around
    it. A wrapper leaves no mark on what it wraps, so only the chain of calls shows it.
    """
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_code is TimeLimit.step.__code__ and frame.f_locals["self"].unwrapped is env:
            return True
    return False


class _Copyable(EzPickle):
    def __deepcopy__(self: _T, memo: dict[int, Any]) -> _T:
        """Unlike a pickle, a copy goes on with the episode, as a tree search needs."""
        new = object.__new__(type(self))
        vars(new).update(copy.deepcopy(vars(self), memo))
        return new


class TalchulEnv(gymnasium.Env[Planes, np.int64], _Copyable):
    """One game at a time, of one of `levels`, or of a fresh level made to an order.

    `docs/python.md` describes the keywords, the planes and `info`.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 6}  # noqa: RUF012

    def __init__(self, levels: Iterable[Level | str] | None = None, **options: Any) -> None:
        if isinstance(levels, Iterator):
            levels = list(levels)
        EzPickle.__init__(self, levels, **options)
        self._games = games = _Games(levels, **options)
        self.observation_space, self.action_space = games.spaces()
        self.render_mode = games.render_mode
        self.planes = games.core.planes
        """The name of each plane."""
        self.moves = games.core.moves
        """The move that each action makes."""

    @property
    def level(self) -> Level:
        """The level that is being played."""
        return self._games.core.level(0)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        """Begins a game, of `options["level"]` if that is given."""
        level = _chosen_level(options or {})
        super().reset(seed=seed)
        games = self._games
        planes, labels = games.core.reset({0: _next_seed(self.np_random)}, level)
        _, *outlook = memoryview(labels).cast("i")
        return np.ndarray(games.shape, np.int16, planes), self._info(*outlook)

    def step(self, action: np.int64 | int) -> tuple[Planes, float, bool, bool, Info]:
        games = self._games
        number = int(action)
        if number != action:
            raise InputError(f"an action is a whole number, not {action!r}")
        planes, (event, to_win, legal, best) = games.core.step(number)
        truncated = event == _TRUNCATED
        if truncated and games.has_default_limit:
            # A limit that the user has set replaces the default one.
            truncated = not _is_stepped_by_time_limit(self)
        return (
            np.ndarray(games.shape, np.int16, planes),
            games.rewards[event],
            event in (_WON, _LOST, _OVER),
            truncated,
            self._info(to_win, legal, best),
        )

    def render(self) -> Any:
        return self._games.render(0)

    def _info(self, to_win: int, legal: int, best: int) -> Info:
        mask = self._games.mask
        return {
            "moves_to_win": to_win,
            "best_actions": mask(best).copy(),
            "doomed": to_win < 0,
            "action_mask": mask(legal).copy(),
        }


class TalchulVectorEnv(VectorEnv[Planes, NDArray[np.int64], NDArray[Any]], _Copyable):
    """Many games, stepped in one call. Each step gives what Gymnasium's `SyncVectorEnv` would."""

    metadata = TalchulEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        levels: Iterable[Level | str] | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        if num_envs < 1:
            raise InputError(f"num_envs must be at least 1, not {num_envs}")
        if max_episode_steps == -1:  # This is how `gymnasium.make` is asked for no `TimeLimit`.
            max_episode_steps = None
        if max_episode_steps is not None and max_episode_steps < 1:
            raise InputError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        if isinstance(levels, Iterator):
            levels = list(levels)
        EzPickle.__init__(
            self,
            num_envs,
            levels=levels,
            max_episode_steps=max_episode_steps,
            autoreset_mode=autoreset_mode,
            **options,
        )
        if options.get("max_steps") is None:
            options["max_steps"] = max_episode_steps
        self._games = games = _Games(levels, **options)
        self._rewards = np.array(games.rewards)
        self._max_episode_steps = max_episode_steps
        self._everyone = np.ones(num_envs, np.bool_)
        self._has_begun = False
        # Each game has its own generator, paired with its seed, and its own count of steps.
        self._randomness = [seeding.np_random() for _ in range(num_envs)]
        self._steps = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)
        self.num_envs, self.render_mode = num_envs, games.render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.planes, self.moves = games.core.planes, games.core.moves
        self.single_observation_space, self.single_action_space = games.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def levels(self) -> list[Level]:
        """The levels that are being played."""
        return [self._games.core.level(index) for index in range(self.num_envs)]

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """The generator of each game."""
        return tuple(generator for generator, _ in self._randomness)

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """The seed of each game's generator."""
        return tuple(seed for _, seed in self._randomness)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Planes, Info]:
        """Begins all the games, or those of `options["reset_mask"]`.

        `seed` has one seed for each game, or is the first of seeds that count up.
        """
        options = dict(options or {})
        chosen = self._checked_mask(options.pop("reset_mask", self._everyone))
        level = _chosen_level(options)
        for index, own_seed in enumerate(self._seed_of_each(seed)):
            if chosen[index] and own_seed is not None:
                self._randomness[index] = seeding.np_random(operator.index(own_seed))
        planes, labels = self._begin(chosen, level)
        return planes, self._info_of(chosen, labels)

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Planes, NDArray[np.float64], Mask, Mask, Info]:
        beginning = self._ended
        if self.autoreset_mode == AutoresetMode.DISABLED and beginning.any():
            raise InputError(
                f"game {beginning.argmax()} has ended; reset it with options={{'reset_mask': ...}}"
            )
        stepped = self._games.core.step_all(_action_bytes(actions), self._next_seeds(beginning))
        planes, labels = self._arrays(*stepped)
        events = labels[:, 0]
        terminated = (events == _WON) | (events == _LOST)
        truncated = events == _TRUNCATED
        if self._max_episode_steps is not None:
            # `TimeLimit` also calls a game truncated that is won or lost on its last step.
            self._steps += 1
            self._steps[beginning] = 0
            truncated |= self._steps >= self._max_episode_steps
        self._ended = terminated | truncated
        if self.autoreset_mode == AutoresetMode.SAME_STEP and self._ended.any():
            planes, info = self._begin_in_same_step(planes, labels)
        else:
            info = self._info(labels)
        return planes, self._rewards[events], terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        return tuple(map(self._games.render, range(self.num_envs)))

    def _checked_mask(self, mask: object) -> Mask:
        if not isinstance(mask, np.ndarray) or mask.dtype != np.bool_:
            raise TypeError("options['reset_mask'] must be a NumPy array with dtype=bool")
        if mask.shape != (self.num_envs,):
            raise InputError(
                f"options['reset_mask'] must have shape ({self.num_envs},), not {mask.shape}"
            )
        if not mask.any():
            raise InputError("options['reset_mask'] must be True for at least one game")
        if not self._has_begun and not mask.all():
            raise InputError("the first reset must be of all the games; leave out 'reset_mask'")
        return mask

    def _seed_of_each(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise InputError(f"there are {self.num_envs} games, but {len(seed)} seeds")
        return seed

    def _next_seeds(self, chosen: Mask) -> dict[int, int]:
        indices = chosen.nonzero()[0].tolist()
        return {index: _next_seed(self._randomness[index][0]) for index in indices}

    def _begin(self, chosen: Mask, level: Level | None) -> tuple[Planes, Labels]:
        begun = self._games.core.reset(self._next_seeds(chosen), level)
        self._has_begun = True
        self._steps[chosen] = 0
        self._ended = self._ended & ~chosen
        return self._arrays(*begun)

    def _begin_in_same_step(self, planes: Planes, labels: Labels) -> tuple[Planes, Info]:
        """Begins the games that have just ended, and keeps in `info` how they ended."""
        ended = self._ended
        final_planes = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended):
            final_planes[index] = planes[index].copy()
        final = {
            "final_obs": final_planes,
            "_final_obs": ended.copy(),
            "final_info": self._info_of(ended, labels),
            "_final_info": ended.copy(),
        }
        planes, labels = self._begin(ended, None)
        return planes, self._info(labels) | final

    def _arrays(self, planes: bytearray, labels: bytearray) -> tuple[Planes, Labels]:
        shape = (self.num_envs, *self._games.shape)
        return np.ndarray(shape, np.int16, planes), np.ndarray((self.num_envs, 4), np.int32, labels)

    def _info(self, labels: Labels) -> Info:
        _, to_win, legal, best = labels.T
        info: Info = {
            "moves_to_win": to_win.astype(np.int64),
            "best_actions": self._games.masks(best),
            "doomed": to_win < 0,
            "action_mask": self._games.masks(legal),
        }
        # Gymnasium says in `_name` which of the games have each entry.
        return info | {f"_{name}": self._everyone.copy() for name in info}

    def _info_of(self, chosen: Mask, labels: Labels) -> Info:
        """The `info` of some games. As in Gymnasium, the entries of the others are zero."""
        info = self._info(labels)
        for entry in info.values():
            entry[~chosen] = 0
        return info


def _action_bytes(actions: NDArray[np.int64]) -> bytes:
    given = np.asarray(actions)
    numbers = given.astype(np.int64, copy=False)
    if numbers is not given and not np.array_equal(numbers, given):
        raise InputError(f"actions are whole numbers, not {actions!r}")
    return numbers.tobytes()
