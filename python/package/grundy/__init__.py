"""Sprague-Grundy values, sums and figures for impartial games.

Make a game with `read`, `rule`, `explore`, `from_edges` or `from_networkx`, and solve it:

>>> import grundy
>>> solution = grundy.explore(10, lambda n: [n - k for k in (1, 3, 4) if k <= n]).solve()
>>> solution[10], solution.outcome(10), solution.winning_moves(10)
(1, 'N', [7, 9])

`sum` adds games up, `search` solves one that is too large to build, and `quotient` decides all misère sums at once.
"""

from . import _native
from ._errors import (
    CycleError,
    FileError,
    GrundyError,
    GrundyWarning,
    InputError,
    MissingFileError,
    PositionError,
    TooLargeError,
)
from ._figures import FigureOptions
from ._game import Game, Solution
from ._quotient import Period, Quotient, quotient
from ._search import Search, search
from ._sources import explore, from_edges, from_networkx, read, rule
from ._sums import Sum, SumMove
from ._sums import sum as sum

__version__ = _native.VERSION

# `sum` is left out, so that `from grundy import *` does not hide Python's own.
__all__ = [
    "CycleError",
    "FigureOptions",
    "FileError",
    "Game",
    "GrundyError",
    "GrundyWarning",
    "InputError",
    "MissingFileError",
    "Period",
    "PositionError",
    "Quotient",
    "Search",
    "Solution",
    "Sum",
    "SumMove",
    "TooLargeError",
    "explore",
    "from_edges",
    "from_networkx",
    "quotient",
    "read",
    "rule",
    "search",
]
