"""Sums of games."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, Union

from . import _native
from ._collections import require_collection
from ._errors import CycleError, GrundyError, InputError
from ._figures import Figures
from ._game import Game, Solution
from ._pickles import Copyable, require_known_version, require_no_board_file, versioned
from ._search import Search
from ._searchers import Functions

# A rule, a search, or a tuple of a solution and perhaps a position.
_Component = Union[str, Search, tuple[Any, ...]]

# What a pickle holds beside the moves and the report, so that the sum need not be solved again until it is drawn.
ANSWERS = ("value", "exits", "outcome", "is_complete")


class SumMove(NamedTuple):
    """A move in one component of a sum."""

    component: int
    """The index of the component."""
    source: Any
    """The position that the token leaves; from a split, the part that moves. In Node or Arc Kayles it is None."""
    target: Any
    """The position that it reaches; on a networkx graph, the move as the search's `winning_moves` give it."""
    label: str | None
    """The name of the move, if it has one."""


class Sum(Figures, Copyable):
    """A solved sum, which `sum` returns. Printing it gives the whole report."""

    def __init__(self, components: list[_Component], keywords: dict[str, Any]) -> None:
        self._components = components
        self._keywords = keywords
        self._solved = self._solve()
        value, exits, outcome, is_complete = self._solved.verdict()
        self.value = value
        """The Grundy value under normal play; None if it is infinite or not defined."""
        self.exits = exits
        """The exits of an infinite value."""
        self.outcome = outcome
        """Who wins: "N" for the player to move, "P" for the other, or "D" for a draw."""
        self.winning_moves = self._winning_moves()
        """The moves that win."""
        self.is_complete = is_complete
        """False if there may be more winning moves: they were not asked for, or a huge heap has too many."""

    @cached_property
    def _solved(self) -> _native.SolvedSum:
        """The native sum, which only a loaded pickle has yet to solve."""
        remedy = "make the sum again, or add grundy.rule(text).solve() in place of the text, which keeps its game"
        require_no_board_file(self._components, "this sum has been pickled, and drawing it needs", remedy)
        return self._solve()

    def _solve(self) -> _native.SolvedSum:
        given = [_given(component) for component in self._components]
        try:
            return _native.SolvedSum(given, **self._keywords)
        except CycleError as error:
            for component in self._components:
                if isinstance(component, Search) and isinstance(component._game, Functions):
                    error.cycle = error.cycle or component._game.cycle()
            raise

    def _winning_moves(self) -> list[SumMove]:
        moves = []
        seen = set()
        for index, source, target, label, place in self._solved.winning_moves():
            component = self._components[index]
            if not isinstance(component, Search):
                moves.append(SumMove(index, _position(component, source), _position(component, target), label))
                continue
            ends = component._game.ends_of_move(source, target, place)
            # A search may list one option twice, and then it is one move with the first of its names.
            if (index, ends) not in seen:
                seen.add((index, ends))
                moves.append(SumMove(index, *ends, label))
        return moves

    @cached_property
    def _text(self) -> str:
        return self._solved.text().rstrip("\n")

    def __getstate__(self) -> dict[str, Any]:
        return versioned(
            components=self._components,
            keywords=self._keywords,
            answers={name: getattr(self, name) for name in ANSWERS},
            winning_moves=[tuple(move) for move in self.winning_moves],
            text=self._text,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_version(state)
        self._components = state["components"]
        self._keywords = state["keywords"]
        self._text = state["text"]
        self.winning_moves = [SumMove(*move) for move in state["winning_moves"]]
        vars(self).update(state["answers"])

    def _drawable(self) -> _native.SolvedSum:
        return self._solved

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<grundy.Sum: value {self.value}, outcome {self.outcome}, winning moves: {len(self.winning_moves)}>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except GrundyError:
            # The sum is too large to draw, or it has been pickled without a board or the functions of a search.
            return None


def _given(component: _Component) -> Any:
    """`component` as the native part takes it."""
    if isinstance(component, str):
        return component
    if isinstance(component, Search):
        return component._game.component()
    solution = component[0]
    index = solution._positions.index(component[1]) if len(component) == 2 else None
    return solution.game._name, solution._named, index


def _position(component: str | tuple[Any, ...], name: str) -> Any:
    """The user's object for the position of a rule or a solution that has this name."""
    if isinstance(component, str):
        return name
    game = component[0].game
    index = game._named.get(name)
    return name if index is None else game._positions.at(index)


def _checked(component: object) -> _Component:
    """`component` as a sum keeps it. A position is kept in its canonical form, which a pickle can always look up."""
    if isinstance(component, (str, Search)):
        return component
    if isinstance(component, Solution):
        component.game._require_start("add the pair (solution, position) in place of the solution")
        return (component,)
    if isinstance(component, (tuple, list)) and len(component) == 2 and isinstance(component[0], Solution):
        positions = component[0]._positions
        return component[0], positions.at(positions.index(component[1]))
    raise TypeError(f"a component is (solution, position), a solution, a search or a rule, not {component!r}")


def sum(
    components: Iterable[tuple[Solution, Hashable] | Solution | Search | str] | Solution | Search,
    *,
    misere: bool | None = None,
    value_only: bool = False,
    max_positions: int = _native.MAX_POSITIONS,
    max_order: int = _native.MAX_ORDER,
) -> Sum:
    """Solves several games played side by side, where a move is a move in any one of them.

    Args:
        components: Each is a pair `(solution, position)`, a solution alone for its start, what `search` or
            `node_kayles` and its like return, or a rule such as "nim@1000000" or "cram@4x7", which needs no graph.
        misere: Whether the player who cannot move wins. By default it is what the games were solved for.
        value_only: Leave out the winning moves, which in a searched game can take far longer than the value.
        max_positions: The cap on positions that are built or searched.
        max_order: The cap on the order of a misère quotient, if one is needed.
    """
    if isinstance(components, (str, Solution, Search)):
        components = [components]
    if isinstance(components, Game):
        raise InputError("a game must be solved before it is added (write [game.solve()])")
    require_collection(components, "the list of components")
    checked = [_checked(component) for component in components]
    solutions = [component[0] for component in checked if isinstance(component, tuple)]
    conventions = {game.misere for game in [*solutions, *checked] if isinstance(game, (Solution, Search))}
    if misere is None and len(conventions) > 1:
        raise InputError("some games were solved for misère play, and some not (pass misere=True or misere=False)")
    misere = True in conventions if misere is None else bool(misere)
    if not misere and any(solution.game._graph.states_misere() for solution in solutions):
        raise InputError('a game states misère play, which its sums have too (make it with play="normal")')
    caps = {"max_positions": max_positions, "max_order": max_order}
    return Sum(checked, {"misere": misere, "value_only": value_only, **caps})
