"""Solves one position of a game that is too large to build."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from . import _native
from ._errors import GrundyError, InputError
from ._pickles import Copyable, require_known_version, versioned
from ._rules import Options
from ._searchers import BoardGame, Functions

P = TypeVar("P", bound=Hashable)

# The answers that a search keeps once they have been asked for.
LATER_ANSWERS = ("value", "winning_moves")


class Search(Copyable):
    """What `search` has found, or `node_kayles` and its like. Asking for more may search further, and raise as they do.

    It can be a component of a `sum`.
    """

    def __init__(self, game: Functions | BoardGame) -> None:
        self._game = game
        self._stored_before = 0
        self.misere = game.misere
        """Whether the outcome and the winning moves follow misère play."""
        if game.misere:
            outcome = game.misere_outcome()
        else:
            self.value = game.value()
            outcome = "N" if self.value else "P"
        self.outcome = outcome
        """Who wins: "N" for the player to move, or "P" for the other."""

    @cached_property
    def value(self) -> int:
        """The Grundy value under normal play."""
        return self._game.value()

    @cached_property
    def winning_moves(self) -> list[Any]:
        """The positions that a winning move reaches, or on a board its nodes or edges.

        Finding them all can take far longer than the value. Following them is certain to end the game. For your own
        functions, showing that takes a visit to every position, where a cycle raises `CycleError`, unless `always_ends`
        was passed or the moves lower the `difficulty`.
        """
        return list(dict.fromkeys(self._game.winning_moves()))

    @property
    def positions_stored(self) -> int | None:
        """How many positions the search has stored so far. It is None on a board, where they are not kept."""
        return None if isinstance(self._game, BoardGame) else self._stored_before + self._game.positions_stored()

    def __repr__(self) -> str:
        stored = "" if self.positions_stored is None else f", {self.positions_stored} positions stored"
        return f"<grundy.Search: outcome {self.outcome}{stored}>"

    def __getstate__(self) -> dict[str, Any]:
        game = self._game.state()
        if isinstance(self._game, Functions) and game["functions"] is None:
            # The copy cannot search on, so it gets all the answers that can be found now.
            for name in LATER_ANSWERS:
                with contextlib.suppress(GrundyError):
                    getattr(self, name)
        answers = {name: vars(self)[name] for name in ("outcome", *LATER_ANSWERS) if name in vars(self)}
        kind = "board" if isinstance(self._game, BoardGame) else "functions"
        return versioned(kind=kind, game=game, answers=answers, positions_stored=self.positions_stored or 0)

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_version(state)
        self._game = BoardGame(**state["game"]) if state["kind"] == "board" else Functions(**state["game"])
        self._stored_before = state["positions_stored"]
        self.misere = self._game.misere
        vars(self).update(state["answers"])


def search(
    start: P,
    moves: Callable[[P], Options],
    parts: Callable[[Any], Iterable[P] | None] | None = None,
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
        moves: Gives the positions that one move reaches, or a dictionary from the name of each move to its position.
            It may be called several times for one position.
        parts: Gives the independent games that a position is the sum of, or None. The type `tuple` says that a tuple
            is the sum of its items and that nothing else is a sum. It is faster than any function, and only
            `ending` then gets tuples.
        canonical: Gives one position for all that are the same game, such as the least of a board's mirror images.
        difficulty: Gives a whole number, such as a size, by which the easiest moves are tried first.
        ending: Gives "loss", or under misère play also "win", for the player to move if the game is over, or None.
        misere: The player who cannot move wins. Positions are then not taken apart.
        always_ends: True promises that the game has no cycle and no draw, which makes the search faster. If the
            promise is false, the answers may be wrong.
        max_positions: Past this many stored positions, it raises `TooLargeError`.
    """
    if misere and parts is tuple and ending is not None:
        raise InputError(
            "under misère play, the `ending` of one item does not say how a sum ends "
            "(return no moves there, or leave out parts=tuple and let your functions take whole positions)"
        )
    functions = {"moves": moves, "parts": parts, "ending": ending, "canonical": canonical, "difficulty": difficulty}
    return Search(Functions(start, functions, bool(always_ends), max_positions, bool(misere)))
