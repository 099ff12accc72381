"""Passes the user's functions to the native part, with the names that reports give to positions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Union

from ._collections import MoveReader
from ._positions import as_text
from ._tuples import rules_of_sums

# What `moves` returns: the positions that the moves reach, or a dictionary from the name of each move to its position.
Options = Union[Iterable[Any], Mapping[Any, Any]]


class Namer:
    """Gives each position a name of its own when it is first asked for one, and remembers which it was."""

    def __init__(self) -> None:
        self._names: dict[Hashable, str] = {}
        self.positions: dict[str, Any] = {}

    def __call__(self, position: Hashable) -> str:
        if position not in self._names:
            name = text = as_text(position)
            uses = 1
            while name in self.positions:
                uses += 1
                name = f"{text} ({uses})"
            self._names[position] = name
            self.positions[name] = position
        return self._names[position]


def native_rules(
    functions: Mapping[str, Callable[[Any], object] | None],
    position_name: Callable[[Any], str],
    always_ends: bool,
    max_positions: int,
    misere: bool = False,
) -> dict[str, object]:
    """The rules as the native part takes them. `functions` are known by their keywords."""
    for keyword, function in functions.items():
        if not callable(function) and (function is not None or keyword == "moves"):
            raise TypeError(f"`{keyword}` must be a function that takes a position, not {function!r}")
    reader = MoveReader(has_sums=functions["parts"] is not None)
    return {
        "difficulty": None,
        **functions,
        "position_name": position_name,
        "move_name": as_text,
        "names_moves": reader.names_moves,
        "tuple_sums": rules_of_sums(functions, reader, misere) if functions["parts"] is tuple else None,
        "always_ends": always_ends,
        "max_positions": max_positions,
    }
