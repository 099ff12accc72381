"""Sums of games."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from . import _native
from ._collections import require_collection
from ._errors import InputError, TooLargeError
from ._figures import Figures
from ._game import Game, Solution


class SumMove(NamedTuple):
    """A move in one component of a sum."""

    component: int
    """The index of the component."""
    source: Any
    """The position that the token leaves; from a split, the part that moves."""
    target: Any
    """The position that it reaches."""
    label: str | None
    """The name of the move, if it has one."""


class Sum(Figures):
    """A solved sum, which `sum` returns. Printing it gives the whole report."""

    def __init__(self, solved: _native.SolvedSum, games: list[Game | None]) -> None:
        def position(component: int, name: str) -> Any:
            game = games[component]
            index = None if game is None else game._named.get(name)
            return name if game is None or index is None else game._positions.at(index)

        self._solved = solved
        value, exits, outcome, is_complete = solved.verdict()
        self.value = value
        """The Grundy value under normal play; None if it is infinite or not defined."""
        self.exits = exits
        """The exits of an infinite value."""
        self.outcome = outcome
        """Who wins: "N" for the player to move, "P" for the other, or "D" for a draw."""
        self.winning_moves = [
            SumMove(component, position(component, source), position(component, target), label)
            for component, source, target, label in solved.winning_moves()
        ]
        """The moves that win."""
        self.is_complete = is_complete
        """False if there may be more winning moves: they were not asked for, or a huge heap has too many."""

    def _drawable(self) -> _native.SolvedSum:
        return self._solved

    def __str__(self) -> str:
        return self._solved.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<grundy.Sum: value {self.value}, outcome {self.outcome}, winning moves: {len(self.winning_moves)}>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except TooLargeError:
            return None


def sum(
    components: Iterable[tuple[Solution, Hashable] | Solution | str] | Solution,
    *,
    misere: bool | None = None,
    value_only: bool = False,
    max_positions: int = _native.MAX_POSITIONS,
    max_order: int = _native.MAX_ORDER,
) -> Sum:
    """Solves several games played side by side, where a move is a move in any one of them.

    Args:
        components: Each is a pair `(solution, position)`, a solution alone for its start, or a rule such as
            "nim@1000000" or "cram@4x7", which needs no graph.
        misere: Whether the player who cannot move wins. By default it is what the games were solved for.
        value_only: Leave out the winning moves, which in a searched game can take far longer than the value.
        max_positions: The cap on positions that are built or searched.
        max_order: The cap on the order of a misère quotient, if one is needed.
    """
    if isinstance(components, (str, Solution)):
        components = [components]
    if isinstance(components, Game):
        raise InputError("a game must be solved before it is added (write [game.solve()])")
    require_collection(components, "the list of components")
    given: list[str | tuple[str, _native.Solved, int | None]] = []
    solutions: list[Solution | None] = []
    for component in components:
        if isinstance(component, str):
            given.append(component)
            solutions.append(None)
            continue
        solution = component[0] if isinstance(component, (tuple, list)) and len(component) == 2 else component
        if not isinstance(solution, Solution):
            raise TypeError(f"a component is (solution, position), a solution or a rule, not {component!r}")
        index = None if isinstance(component, Solution) else solution._positions.index(component[1])
        given.append((solution.game._name, solution._named, index))
        solutions.append(solution)
    conventions = {solution.misere for solution in solutions if solution is not None}
    if misere is None and len(conventions) > 1:
        raise InputError("some games were solved for misère play, and some not (pass misere=True or misere=False)")
    misere = True in conventions if misere is None else bool(misere)
    if not misere and any(solution is not None and solution.game._graph.states_misere() for solution in solutions):
        raise InputError('a game states misère play, which its sums have too (make it with play="normal")')
    solved = _native.SolvedSum(given, misere, value_only, max_positions, max_order)
    return Sum(solved, [None if solution is None else solution.game for solution in solutions])
