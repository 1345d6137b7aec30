"""An exact solver, level workbench and offline judge for grid escape puzzles.

>>> import talchul
>>> talchul.solve(talchul.Level("a.@A>")).route
['L', 'L', 'R', 'R', 'R', 'R']
"""

from talchul import _registration
from talchul._core import (
    VERSION,
    Game,
    Level,
    Problem,
    Solution,
    briefing,
    problems,
    solve,
    solve_many,
)
from talchul._errors import GaveUpError, IllegalMoveError, InputError
from talchul._files import draw, load
from talchul._generate import Order, generate
from talchul._reports import Analysis, Verdict, analyze, verify

__version__ = VERSION
__all__ = [
    "Analysis",
    "Game",
    "GaveUpError",
    "IllegalMoveError",
    "InputError",
    "Level",
    "Order",
    "Problem",
    "Solution",
    "Verdict",
    "analyze",
    "briefing",
    "draw",
    "generate",
    "load",
    "problems",
    "solve",
    "solve_many",
    "verify",
]

_registration.register_with_gymnasium()
