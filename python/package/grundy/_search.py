"""Solves one position of a game that is too large to build."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from . import _native
from ._errors import CycleError

P = TypeVar("P", bound=Hashable)
T = TypeVar("T")


class Search:
    """What `search` has found. Asking for more may search further, and raise what `search` does."""

    def __init__(self, native: _native.Search, misere: bool) -> None:
        self._native = native
        if not misere:
            self._ask(native.value)
        self.outcome = self._ask(native.outcome)
        """Who wins: "N" for the player to move, or "P" for the other."""

    def _ask(self, question: Callable[[], T]) -> T:
        try:
            return question()
        except CycleError as error:
            # One that the user's own function has raised keeps its cycle.
            error.cycle = error.cycle or self._native.cycle()
            raise

    @cached_property
    def value(self) -> int:
        """The Grundy value under normal play."""
        return self._ask(self._native.value)

    @cached_property
    def winning_moves(self) -> list[Any]:
        """The positions that a winning move reaches. Finding them all can take far longer than the value.

        Following them is certain to end the game. Showing that takes a visit to every position, where a cycle raises
        `CycleError`, unless `always_ends` was passed or the moves lower the `difficulty`.
        """
        return list(dict.fromkeys(self._ask(self._native.winning_moves)))

    @property
    def positions_stored(self) -> int:
        """How many positions the search has stored so far."""
        return self._native.positions_stored()

    def __repr__(self) -> str:
        return f"<grundy.Search: outcome {self.outcome}, {self.positions_stored} positions stored>"


def search(
    start: P,
    moves: Callable[[P], Iterable[P]],
    parts: Callable[[P], Iterable[P] | None] | None = None,
    *,
    canonical: Callable[[P], P] | None = None,
    difficulty: Callable[[P], float] | None = None,
    ending: Callable[[P], str | None] | None = None,
    misere: bool = False,
    always_ends: bool = False,
    max_positions: int = _native.MAX_POSITIONS,
) -> Search:
    """Solves `start` by a pruned search, which builds no graph and passes over most positions.

    Each function takes a position, and an exception that it raises comes through unchanged. A cycle that the search
    meets raises `CycleError`, and one that it does not meet makes no answer wrong.

    Args:
        start: The position to solve. Positions are any hashable objects.
        moves: Gives the positions that one move reaches. It may be called several times for one position.
        parts: Gives the independent games that a position is the sum of, or None.
        canonical: Gives one position for all that are the same game, such as the least of a board's mirror images.
        difficulty: Gives a whole number, such as a size, by which the easiest moves are tried first.
        ending: Gives "loss", or under misère play also "win", for the player to move if the game is over, or None.
        misere: The player who cannot move wins. Positions are then not taken apart.
        always_ends: True promises that the game has no cycle and no draw, which makes the search faster. If the
            promise is false, the answers may be wrong.
        max_positions: Past this many stored positions, it raises `TooLargeError`.
    """
    functions = {"moves": moves, "parts": parts, "ending": ending, "canonical": canonical, "difficulty": difficulty}
    native = _native.Search(start, {**functions, "max_positions": max_positions}, bool(misere), bool(always_ends))
    return Search(native, misere)
