"""Sprague-Grundy values, sums and figures for impartial games.

Make a game with `read`, `rule`, `explore`, `from_edges` or `from_networkx`, and solve it:

>>> import grundy
>>> solution = grundy.explore(10, lambda n: [n - k for k in (1, 3, 4) if k <= n]).solve()
>>> solution[10], solution.outcome(10), solution.winning_moves(10)
(1, 'N', [7, 9])

`sum` adds games up, `search` solves one that is too large to build, and `quotient` decides all misère sums at once.
`sequence` lists the values of a heap game, and `node_kayles`, `arc_kayles` and `geography` play on a networkx graph.
"""

import os as _os

from . import _native
from ._boards import arc_kayles, edge_geography, geography, node_kayles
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
from ._explore import explore
from ._figures import FigureOptions
from ._game import Game, Solution
from ._quotient import Quotient, quotient
from ._search import Search, search
from ._sequence import Period, Sequence, sequence
from ._sources import from_edges, from_networkx, read, rule
from ._sums import Sum, SumMove
from ._sums import sum as sum

__version__ = _native.VERSION

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_native.after_fork)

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
    "Sequence",
    "Solution",
    "Sum",
    "SumMove",
    "TooLargeError",
    "arc_kayles",
    "edge_geography",
    "explore",
    "from_edges",
    "from_networkx",
    "geography",
    "node_kayles",
    "quotient",
    "read",
    "rule",
    "search",
    "sequence",
]

# A pickle names a class by its module, and only this one is sure to stay.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
