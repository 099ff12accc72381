"""The two kinds of game that a `Search` asks: the user's functions, and a game on a board.

Each answers the same questions, can stand in a sum, and has a plain state for a pickle.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from . import _native
from ._errors import CycleError
from ._pickles import loaded_functions, stored_functions
from ._positions import distinct_names
from ._rules import Namer, native_rules

T = TypeVar("T")


class Functions:
    """A start, and the user's functions by their keywords. In a loaded pickle, those are bytes until needed."""

    def __init__(
        self,
        start: Hashable,
        functions: Mapping[str, Any] | bytes | None,
        always_ends: bool,
        max_positions: int,
        misere: bool,
    ) -> None:
        self._functions = functions
        self._start = start
        self._always_ends = always_ends
        self._max_positions = max_positions
        self._namer = Namer()
        self.misere = misere

    @cached_property
    def _search(self) -> _native.Search:
        functions = self._functions
        if not isinstance(functions, Mapping):
            need = "this search has been pickled, and going on with it needs one of its functions"
            functions = loaded_functions(functions, need, "search again")
        rules = native_rules(functions, self._namer, self._always_ends, self._max_positions, self.misere)
        return _native.Search(self._start, rules, self.misere)

    def _ask(self, question: Callable[[], T]) -> T:
        try:
            return question()
        except CycleError as error:
            # One that the user's own function has raised keeps its cycle.
            error.cycle = error.cycle or self.cycle()
            raise

    def cycle(self) -> list[Any]:
        """The cycle that the search has met, if it has met one."""
        return self._search.cycle()

    def value(self) -> int:
        return self._ask(self._search.value)

    def misere_outcome(self) -> str:
        return self._ask(self._search.outcome)

    def winning_moves(self) -> list[Any]:
        return self._ask(self._search.winning_moves)

    def positions_stored(self) -> int:
        """How many positions have been stored in this process."""
        return self._search.positions_stored() if "_search" in vars(self) else 0

    def component(self) -> tuple[str, _native.Search]:
        return "game", self._search

    def ends_of_move(self, source: str, target: str, place: list[int] | None) -> tuple[Any, Any]:
        """The source and the target of a move in a sum, which the native part has given by their names."""
        return self._namer.positions[source], self._namer.positions[target]

    def state(self) -> dict[str, Any]:
        functions = stored_functions(self._functions) if isinstance(self._functions, Mapping) else self._functions
        settings = {"always_ends": self._always_ends, "max_positions": self._max_positions, "misere": self.misere}
        return {"start": self._start, "functions": functions, **settings}


class BoardGame(NamedTuple):
    """A game on a graph. `ends` has the index in `nodes` of the first end of each edge, and then that of its second."""

    game: str
    nodes: list[Any]
    ends: list[int]
    is_directed: bool
    token: int | None
    max_positions: int
    misere: bool

    def _board(self) -> _native.NumberedBoard:
        token = self.token or 0
        return _native.NumberedBoard(self.game, len(self.nodes), self.ends, self.is_directed, token, self.max_positions)

    def _move(self, place: list[int]) -> Any:
        """The move that is made at these two vertices, as the user knows it."""
        tail, head = (self.nodes[vertex] for vertex in place)
        return (tail, head) if self.game == "arc-kayles" else head

    def value(self) -> int:
        return self._board().value()

    def misere_outcome(self) -> str:
        return self._board().misere_outcome()

    def winning_moves(self) -> list[Any]:
        return [self._move(place) for place in self._board().winning_moves(self.misere)]

    def component(self) -> tuple[_native.NumberedBoard, list[str]]:
        # An empty name would stand for no vertex at all.
        return self._board(), distinct_names(str(node) or '""' for node in self.nodes)

    def ends_of_move(self, source: str, target: str, place: list[int] | None) -> tuple[Any, Any]:
        """The token's node if there is one, and the move in a sum that the native part has given by its `place`."""
        return None if self.token is None else self.nodes[self.token], self._move(place or [])

    def state(self) -> dict[str, Any]:
        return self._asdict()
