"""Refuses the collections whose items are not what their author meant. The native part calls this too."""

from __future__ import annotations

import reprlib
from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral, Number
from typing import Any

from ._errors import InputError


def is_table(value: object) -> bool:
    """Whether `value` is a data frame, over which a loop gives the columns and not the rows."""
    return hasattr(type(value), "columns") and hasattr(type(value), "shape")


def _has_values(value: object) -> bool:
    """Whether `value` is a dictionary that stands for more than its keys."""
    # Only the keys can be meant by `dict.fromkeys`, and by networkx's `graph[node]`, whose values are attributes.
    return isinstance(value, Mapping) and not all(item is None or isinstance(item, Mapping) for item in value.values())


def _kind(cls: type) -> type:
    """The class that stands for all whose objects look like those of `cls`, as a named tuple looks like a tuple."""
    return next((kind for kind in (bool, Integral, Number, str, tuple) if issubclass(cls, kind)), cls)


class MoveReader:
    """Tells what the dictionaries that one `moves` returns stand for, and refuses those that have two readings."""

    def __init__(self, has_sums: bool) -> None:
        self._has_sums = has_sums
        self._has_seen_names = False
        # This is the first dictionary whose values were all None, with its position.
        self._bare: tuple[Mapping[Any, Any], Hashable] | None = None
        self._likeness: dict[tuple[type, type], bool] = {}

    def names_moves(self, returned: object, position: Hashable) -> bool:
        """Whether what `moves` has returned for `position` maps names to positions. Otherwise it lists positions."""
        if not isinstance(returned, (dict, Mapping)):
            require_collection(returned, "the result of `moves`")
            return False
        classes = set(map(type, returned.values()))
        is_plain = type(position) in classes and type(None) not in classes
        if not is_plain and not self._are_positions(classes, returned, position):
            return False
        self._has_seen_names = True
        if self._bare is not None:
            raise _two_readings(*self._bare)
        return True

    def _are_positions(self, classes: set[type], returned: Mapping[Any, Any], position: Hashable) -> bool:
        """Whether the values of `returned`, which are of these classes, are its positions."""
        # The values of networkx's `graph[node]` are attributes.
        if classes <= {dict}:
            return False
        if classes == {type(None)}:
            has_names = not isinstance(position, str) and all(isinstance(key, str) for key in returned)
            if has_names or self._has_seen_names:
                raise _two_readings(returned, position)
            self._bare = self._bare or (returned, position)
            return False
        has_none = type(None) in classes
        if not has_none and self._any_looks_like(classes, position):
            return True
        if not _has_values(returned) and not isinstance(position, Mapping):
            return False
        if has_none or self._any_looks_like(set(map(type, returned)), position):
            raise _two_readings(returned, position)
        return True

    def _any_looks_like(self, classes: Iterable[type], position: Hashable) -> bool:
        """Whether an object of one of `classes` looks like `position`, or like a sum in a game that has those."""
        for cls in classes:
            pair = cls, type(position)
            if pair not in self._likeness:
                is_sum = self._has_sums and issubclass(cls, (tuple, list, frozenset))
                self._likeness[pair] = is_sum or _kind(cls) is _kind(type(position))
            if self._likeness[pair]:
                return True
        return False


def _two_readings(returned: Mapping[Any, Any], position: Hashable) -> InputError:
    """The error for a dictionary of which either the keys or the values could be the positions."""
    has_none = any(value is None for value in returned.values())
    keeping_names = "use another position than None" if has_none else "give all positions one type"
    return InputError(
        f"`moves` returns {reprlib.repr(returned)} for {reprlib.repr(position)}, which has two readings\n"
        "  if the keys are the positions: return its .keys()\n"
        f"  if the keys name moves to the values: return its .values(), or to keep the names {keeping_names}"
    )


def require_collection(value: object, what: str) -> None:
    """Raises unless a loop over `value` gives the items that its author meant. The message calls it `what`."""
    if isinstance(value, (str, bytes, bytearray)):
        raise InputError(f"{what} is {reprlib.repr(value)}, which would be split into letters (put it in a list)")
    if is_table(value):
        raise InputError(f"{what} is a table (give one column, or its rows by .itertuples(index=False, name=None))")
    if _has_values(value):
        raise InputError(f"{what} is a dictionary, whose values would be ignored (give its .keys() or its .values())")
