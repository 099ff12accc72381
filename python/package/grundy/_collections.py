"""Refuses the collections whose items are not what their author meant. The native part calls this too."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping

from ._errors import InputError


def is_table(value: object) -> bool:
    """Whether `value` is a data frame, over which a loop gives the columns and not the rows."""
    return hasattr(type(value), "columns") and hasattr(type(value), "shape")


def _has_values(value: object) -> bool:
    """Whether `value` is a dictionary that stands for more than its keys."""
    # Only the keys can be meant by `dict.fromkeys`, and by networkx's `graph[node]`, whose values are attributes.
    return isinstance(value, Mapping) and not all(item is None or isinstance(item, Mapping) for item in value.values())


def names_moves(returned: object) -> bool:
    """Whether what `moves` has returned is a dictionary from names to positions. Otherwise it must list positions."""
    if _has_values(returned):
        return True
    require_collection(returned, "the result of `moves`")
    return False


def require_collection(value: object, what: str) -> None:
    """Raises unless a loop over `value` gives the items that its author meant. The message calls it `what`."""
    if isinstance(value, (str, bytes, bytearray)):
        raise InputError(f"{what} is {reprlib.repr(value)}, which would be split into letters (put it in a list)")
    if is_table(value):
        raise InputError(f"{what} is a table (give one column, or its rows by .itertuples(index=False, name=None))")
    if _has_values(value):
        raise InputError(f"{what} is a dictionary, whose values would be ignored (give its .keys() or its .values())")
