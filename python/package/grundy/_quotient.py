"""Misère quotients."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

from . import _native
from ._collections import require_collection
from ._errors import InputError, PositionError
from ._game import Game, Solution
from ._native import Quotient as _NativeQuotient
from ._pickles import Copyable, require_known_version, require_no_board_file, versioned
from ._sequence import Period

# What a pickle holds, so that the quotient need not be found again until a position is looked up in it.
ANSWERS = ("elements", "order", "generators", "relations", "p_portion")


class Quotient(Copyable):
    """The misère quotient of some games, which `quotient` returns. It is proved for all sums of their positions.

    Its elements are words such as "1" and "ab^2". The player to move loses a sum exactly when the product of its
    positions' elements is in `p_portion`. With several games, a position is a pair: its game's index, and itself.
    """

    def __init__(self, games: list[Game | str], keywords: dict[str, Any]) -> None:
        self._games = games
        self._keywords = keywords
        native = self._native = self._find()
        self.elements = native.elements()
        """All elements. The first is the identity."""
        self.order = len(self.elements)
        """The number of elements."""
        self.generators = [self.elements[element] for element in native.generators()]
        """The elements that all others are products of."""
        self.relations = native.relations()
        """Relations such as "b^3=b", which with the generators are a presentation."""
        self.p_portion = [self.elements[element] for element in native.p_portion()]
        """The elements of the sums that the player to move loses."""
        period = native.period()
        self.period = None if period is None else Period(*period)
        """The period of the heaps' elements, in the quotient of one rule."""

    @cached_property
    def _native(self) -> _NativeQuotient:
        """The native quotient, which only a loaded pickle has yet to find."""
        remedy = "find the quotient again, or pass grundy.rule(text) in place of the text, which keeps its game"
        require_no_board_file(self._games, "this quotient has been pickled, and going on with it needs", remedy)
        return self._find()

    def _find(self) -> _NativeQuotient:
        given = [
            game if isinstance(game, str) else (_name(index, game), game.solve()._named, None)
            for index, game in enumerate(self._games)
        ]
        return _NativeQuotient(given, **self._keywords)

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return dict(self._native.positions())

    def __getstate__(self) -> dict[str, Any]:
        answers = {name: getattr(self, name) for name in ANSWERS}
        period = self.period and tuple(self.period)
        return versioned(games=self._games, keywords=self._keywords, answers=answers, period=period)

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_version(state)
        self._games = state["games"]
        self._keywords = state["keywords"]
        self.period = state["period"] and Period(*state["period"])
        vars(self).update(state["answers"])

    def _number(self, position: Hashable) -> int:
        index = 0
        own = position
        prefix = ""
        if len(self._games) > 1:
            if not (isinstance(position, tuple) and len(position) == 2 and position[0] in range(len(self._games))):
                raise PositionError(f"{position!r} is not a position (with several games, write (index, position))")
            index, own = position
            prefix = f"{_name(index, self._games[index])}@"
        game = self._games[index]
        name = str(own) if isinstance(game, str) else game._named.name(game._positions.index(own))
        number = self._by_name.get(prefix + name)
        if number is None and not prefix and name.isdecimal():
            number = self._native.element_of_heap(int(name))
        if number is None:
            raise PositionError(f"the quotient does not cover the heap {own!r} (raise up_to=N, or leave it out)")
        return number

    def _numbers(self, positions: Iterable[Hashable]) -> list[int]:
        require_collection(positions, "the list of positions")
        return [self._number(position) for position in positions]

    def element(self, position: Hashable) -> str:
        """The element of one position, or of a heap. If a period is proved, the heap may have any size."""
        return self.elements[self._number(position)]

    def product(self, positions: Iterable[Hashable]) -> str:
        """The element of the sum of `positions`."""
        return self.elements[self._native.product(self._numbers(positions))]

    def outcome(self, positions: Iterable[Hashable]) -> str:
        """Who wins the sum of `positions` under misère play: "N" for the player to move, or "P" for the other."""
        return self._native.outcome(self._numbers(positions))

    def __str__(self) -> str:
        return self._native.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<grundy.Quotient of order {self.order}>"


def _name(index: int, game: Game | str) -> str:
    """What the report calls a game. Several games may have one name, but not one index."""
    return game if isinstance(game, str) else f"{game._name}[{index}]"


def quotient(
    *games: Game | Solution | str,
    up_to: int | None = None,
    max_positions: int = _native.MAX_POSITIONS,
    max_order: int = _native.MAX_ORDER,
) -> Quotient:
    """Finds the misère quotient of all sums of the positions of `games`. It may be infinite, so it stops at a cap.

    Args:
        games: Each is a game, a solution, or the name of a heap game such as "kayles" or "octal:0.123".
        up_to: The largest heap. Without it, heaps are added until their period is proved.
        max_positions: The cap on the work. Past a cap, `TooLargeError` tells how far the quotient is finite.
        max_order: The cap on the number of elements.
    """
    if not games:
        raise InputError("a quotient needs a game")
    plain = [game.game if isinstance(game, Solution) else game for game in games]
    for game in plain:
        if not isinstance(game, (Game, str)):
            raise TypeError(f"a quotient takes games, solutions and rules, not {game!r} (make one with grundy.explore)")
    return Quotient(plain, {"up_to": up_to, "max_positions": max_positions, "max_order": max_order})
