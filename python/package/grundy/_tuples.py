"""The rules of a tuple that is the sum of its items, from the user's functions, which know only those items."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ._collections import MoveReader

# A move's name or None, and the position that it reaches.
_Move = tuple[Any, Any]


def _items(position: Hashable) -> tuple[Any, ...]:
    """The games that `position` is the sum of, of which none is a tuple."""
    if not isinstance(position, tuple):
        return (position,)
    return tuple(item for part in position for item in _items(part))


def _in_place(moves: Iterable[_Move], before: tuple[Any, ...], after: tuple[Any, ...]) -> Iterator[_Move]:
    """The moves of one item, as moves of the sum that has these items around it."""
    return ((name, before + _items(option) + after) for name, option in moves)


def canonical_of_sums(canonical: Callable[[Any], Hashable] | None) -> Callable[[Any], Hashable]:
    """The function that gives the canonical form of any position, from the one that gives that of an item."""

    def form(position: Hashable) -> Hashable:
        if not isinstance(position, tuple):
            return position if canonical is None else canonical(position)
        items = _items(position)
        forms: Sequence[Any] = items if canonical is None else [canonical(item) for item in items]
        # Not all positions can be compared, but their texts can.
        are_numbers = all(isinstance(item, int) for item in forms)
        return tuple(sorted(forms) if are_numbers else sorted(forms, key=repr))

    return form


def rules_of_sums(functions: Mapping[str, Any], reader: MoveReader, misere: bool) -> dict[str, object]:
    """The `moves`, the `canonical` and the `difficulty` of a tuple, as the native part takes them."""
    moves: Callable[[Any], Any] = functions["moves"]
    ending = functions["ending"]
    canonical = functions["canonical"]
    difficulty = functions.get("difficulty")

    def moves_of_item(item: Hashable) -> Iterable[_Move]:
        if ending is not None and ending(item) is not None:
            return ()
        returned = moves(item)
        return returned.items() if reader.names_moves(returned, item) else zip(itertools.repeat(None), returned)

    def moves_of_sum(position: Hashable) -> Iterator[_Move]:
        items = _items(position)
        each = [_in_place(moves_of_item(item), items[:at], items[at + 1 :]) for at, item in enumerate(items)]
        return itertools.chain.from_iterable(each)

    return {
        "moves": moves_of_sum,
        # A misère search stores whole sums, of which there are far fewer once they are sorted.
        "canonical": None if canonical is None and not misere else canonical_of_sums(canonical),
        "difficulty": None if difficulty is None else lambda position: sum(map(difficulty, _items(position))),
    }
