"""A game: its positions and its moves."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import CycleError, GrundyError, PositionError
from ._positions import Names, Objects
from ._solution import Solution

if TYPE_CHECKING:
    import networkx


class Game:
    """An impartial game. Make one with `read`, `rule`, `explore`, `from_edges` or `from_networkx`.

    It is a collection of its positions, in the order of first mention, and it never changes.
    """

    def __init__(
        self,
        graph: _native.Graph,
        positions: Names | Objects,
        name: str = "game",
        source: networkx.Graph[Any] | None = None,
    ) -> None:
        self._graph, self._positions, self._name, self._source = graph, positions, name, source

    @cached_property
    def _named(self) -> _native.Graph:
        """The same graph, with the names that figures and messages show."""
        return self._positions.named(self._graph)

    def __len__(self) -> int:
        return self._graph.position_count()

    def __iter__(self) -> Iterator[Any]:
        return iter(self._positions.all())

    def __contains__(self, position: Hashable) -> bool:
        return self._positions.get(position) is not None

    def __repr__(self) -> str:
        return f"<grundy.Game with {len(self)} positions and {self.move_count} moves>"

    @property
    def move_count(self) -> int:
        """The number of moves. Repeated edges are one move, except from a split."""
        return self._graph.move_count()

    @property
    def notes(self) -> list[str]:
        """What the reader left out or was unsure of."""
        return [text for _, text in self._graph.notes()]

    @property
    def start(self) -> Any:
        """The marked start, else the only position that no move leads to, else None."""
        try:
            return self._positions.at(self._graph.start())
        except PositionError:
            return None

    def with_start(self, position: Hashable) -> Game:
        """The same game with the token on `position`."""
        graph = self._graph.with_start(self._positions.index(position))
        return Game(graph, self._positions, self._name, self._source)

    def options(self, position: Hashable) -> list[Any]:
        """The positions that one move from `position` reaches, or the parts of a split."""
        return [self._positions.at(to) for to, _ in self._graph.options(self._positions.index(position))]

    def solve(
        self,
        misere: bool = False,
        loopy: bool = False,
        *,
        expand_splits: bool = False,
        max_positions: int = _native.MAX_POSITIONS,
    ) -> Solution:
        """Solves every position.

        Args:
            misere: The player who cannot move wins.
            loopy: Cycles are allowed, and with them draws. Otherwise a cycle raises `CycleError`.
            expand_splits: Multiply out the splits, which remoteness and genus need. Misère play implies it.
            max_positions: The cap on that expansion.
        """
        settings = (bool(misere), bool(loopy), bool(expand_splits), max_positions)
        try:
            try:
                return Solution(self, _native.Solved(self._graph, *settings), settings)
            except GrundyError:
                if self._named is self._graph:
                    raise
            # This fails in the same way, but its message has the positions' names.
            return Solution(self, _native.Solved(self._named, *settings), settings)
        except CycleError as error:
            error.cycle = [self._positions.at(index) for index in self._graph.cycle()]
            raise
