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
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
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

# What a step can come to, as the extension module numbers it.
_WON, _LOST, _TRUNCATED, _OVER = 1, 2, 3, 5
_CELL_PIXELS = 32


class _Games:
    """What both environments are made of."""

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
        """Sets of actions, given as bits, with a 0 or a 1 for each action."""
        words = np.array(sets, "<i4", ndmin=1)
        bits = np.unpackbits(words.view(np.uint8), bitorder="little").view(np.int8)
        return bits.reshape(*np.shape(sets), 32)[..., : self.actions].copy()

    def render(self, index: int) -> str | NDArray[np.uint8] | None:
        if self.render_mode != "rgb_array":
            return self.render_mode and self.core.text(index)
        height, width, pixels = self.core.image(index, _CELL_PIXELS)
        # All frames have one size, as a video needs.
        frame = np.zeros((*(side * _CELL_PIXELS for side in self.core.shape), 3), np.uint8)
        frame[:height, :width] = np.frombuffer(pixels, np.uint8).reshape(height, width, 3)
        return frame


_HIGHS = {"motion": 3, "goal": 4}


class TalchulEnv(gymnasium.Env[Planes, np.int64], EzPickle):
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
        if unknown := (options or {}).keys() - {"level"}:
            warnings.warn(f"the only option is 'level', not {min(unknown)!r}", stacklevel=2)
        super().reset(seed=seed)
        games, level = self._games, (options or {}).get("level")
        level = Level(level) if isinstance(level, str) else level
        planes, labels = games.core.reset(1, int(self.np_random.integers(1 << 63)), level)
        _, *outlook = memoryview(labels).cast("i")
        return np.ndarray(games.shape, np.int16, planes), self._info(*outlook)

    def step(self, action: np.int64 | int) -> tuple[Planes, float, bool, bool, Info]:
        games = self._games
        planes, (event, to_win, legal, best) = games.core.step(int(action))
        return (
            np.ndarray(games.shape, np.int16, planes),
            games.rewards[event],
            event in (_WON, _LOST, _OVER),
            event == _TRUNCATED,
            self._info(to_win, legal, best),
        )

    def __deepcopy__(self, memo: dict[int, Any]) -> TalchulEnv:
        """Unlike a pickle, a copy goes on with the episode, as a tree search needs."""
        new = object.__new__(type(self))
        vars(new).update(copy.deepcopy(vars(self), memo))
        return new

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


class TalchulVectorEnv(VectorEnv[Planes, NDArray[np.int64], NDArray[Any]]):
    """Many games, stepped in one call. A game that has ended begins anew in its next step."""

    metadata = TalchulEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        if num_envs < 1:
            raise InputError(f"num_envs must be at least 1, not {num_envs}")
        options.setdefault("max_steps", options.pop("max_episode_steps", None))
        self._games = games = _Games(**options)
        self._rewards = np.array(games.rewards)
        self._everyone = np.ones(num_envs, np.bool_)
        self.num_envs, self.render_mode = num_envs, games.render_mode
        self.planes, self.moves = games.core.planes, games.core.moves
        self.single_observation_space, self.single_action_space = games.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def levels(self) -> list[Level]:
        """The levels that are being played."""
        return [self._games.core.level(index) for index in range(self.num_envs)]

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Planes, Info]:
        if seed is not None:
            self.np_random = np.random.default_rng(seed)
        seed = int(self.np_random.integers(1 << 63))
        planes, _, info = self._unpack(*self._games.core.reset(self.num_envs, seed, None))
        return planes, info

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Planes, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        stepped = self._games.core.step_all(np.asarray(actions, np.int64).tobytes())
        planes, events, info = self._unpack(*stepped)
        terminated = (events == _WON) | (events == _LOST)
        return planes, self._rewards[events], terminated, events == _TRUNCATED, info

    def render(self) -> tuple[Any, ...] | None:
        frames = tuple(map(self._games.render, range(self.num_envs)))
        return frames if self.render_mode else None

    def _unpack(self, planes: bytearray, labels: bytearray) -> tuple[Planes, NDArray[Any], Info]:
        games = self._games
        events, to_win, legal, best = np.frombuffer(labels, np.int32).reshape(-1, 4).T
        info: Info = {
            "moves_to_win": to_win.astype(np.int64),
            "best_actions": games.masks(best),
            "doomed": to_win < 0,
            "action_mask": games.masks(legal),
        }
        # Gymnasium says in `_name` which of the games have each entry.
        info |= {f"_{name}": self._everyone.copy() for name in info}
        return np.ndarray((self.num_envs, *games.shape), np.int16, planes), events, info
