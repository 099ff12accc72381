"""The values of a heap game, heap by heap, and their period."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple

from . import _native
from ._collections import MoveReader
from ._errors import InputError
from ._pickles import require_known_version, versioned
from ._rules import Options


class Period(NamedTuple):
    """A repetition in the values of a game's heaps, or in their elements of a quotient."""

    length: int
    """The number of heaps after which they repeat."""
    start: int
    """The first heap from which they do."""
    is_proved: bool
    """Whether a theorem shows that they do for ever. If not, the period is only observed."""


class Sequence:
    """The values of the heaps of one game, which `sequence` returns."""

    def __init__(self, values: list[int], period: tuple[int, int, bool] | None, misere: bool) -> None:
        self.values = values
        """The value of each heap, from 0."""
        self.period = None if period is None else Period(*period)
        """The period, proved or only observed; None if none is seen."""
        self.misere = misere
        """Whether these are misère values."""

    def p_positions(self) -> list[int]:
        """The heaps that the player to move loses, under the play that the values are for."""
        return [heap for heap, value in enumerate(self.values) if value == 0]

    def __repr__(self) -> str:
        period = "no period seen"
        if self.period is not None:
            certainty = "proved" if self.period.is_proved else "only observed"
            period = f"period {self.period.length} from heap {self.period.start}, {certainty}"
        values = "misère values" if self.misere else "values"
        return f"<grundy.Sequence: {values} of heaps 0 to {len(self.values) - 1}; {period}>"

    def __getstate__(self) -> dict[str, Any]:
        return versioned(values=self.values, period=self.period and tuple(self.period), misere=self.misere)

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_version(state)
        Sequence.__init__(self, state["values"], state["period"], state["misere"])


def sequence(
    rule: str | None = None,
    up_to: int = 100,
    *,
    moves: Callable[[int], Options] | None = None,
    misere: bool = False,
    max_positions: int = _native.MAX_POSITIONS,
) -> Sequence:
    """Lists the values of the heaps from 0 to `up_to`, and looks for their period.

    Args:
        rule: A built-in heap game, such as "kayles", "subtract:2,4,8" or "octal:0.77".
        up_to: The largest heap.
        moves: Instead of a rule, a function that gives what each move leaves of a heap: a smaller heap, or a tuple of
            those if it splits. It is called once for each heap. No theorem applies to it, so a period is only observed.
        misere: Give the misère values. If moves split heaps, that solves every sum that play can reach.
        max_positions: The cap on those sums, and on the heaps of `moves`. A rule may have 100 times as many heaps.
    """
    if not 0 <= operator.index(up_to) < 2**64:
        raise InputError(f"up_to={up_to} is not a heap (write a whole number from 0, as in up_to=100)")
    misere = bool(misere)
    if isinstance(rule, str) and moves is None:
        if "@" in rule:
            raise InputError(f"{rule!r} has a position (leave it out, and name the largest heap with up_to=N)")
        return Sequence(*_native.sequence_of_rule(rule, up_to, misere, max_positions), misere)
    if rule is None and callable(moves):
        reader = MoveReader(has_sums=True)
        return Sequence(*_native.sequence_of_moves(moves, reader.names_moves, up_to, misere, max_positions), misere)
    given = "both" if rule is not None and moves is not None else reprlib.repr(moves if rule is None else rule)
    raise TypeError(f'write sequence("kayles", up_to=N) or sequence(moves=function, up_to=N), not {given}')
