"""Turns the user's positions into the indices that the native part works with, and back."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any

from . import _native
from ._errors import PositionError


def as_text(value: object) -> str:
    """`str(value)`, with an escape for any character that UTF-8 cannot hold."""
    text = str(value)
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def distinct_names(objects: Iterable[object]) -> list[str]:
    """A name for each object. Of those that print alike, such as 1 and "1", the later ones get a number."""
    names = [as_text(position) for position in objects]
    taken = set(names)
    uses = dict.fromkeys(names, 0)
    for index, name in enumerate(names if len(taken) < len(names) else ()):
        uses[name] += 1
        if uses[name] > 1:
            while f"{name} ({uses[name]})" in taken:
                uses[name] += 1
            names[index] = f"{name} ({uses[name]})"
    return names


class Names:
    """The positions of a file or a rule, which are strings."""

    def __init__(self, graph: _native.Graph) -> None:
        self._graph = graph

    def get(self, position: Hashable) -> int | None:
        """The index of the position with this name. A number or a tuple will do for its text."""
        names = [as_text(position)]
        if isinstance(position, tuple):
            names.append(",".join(map(as_text, position)))
        return next((index for index in map(self._graph.get, names) if index is not None), None)

    def index(self, position: Hashable) -> int:
        """Like `get`, but a label will do too, and it raises if there is no such position."""
        index = self.get(position)
        return self._graph.find(as_text(position)) if index is None else index

    def at(self, index: int) -> Any:
        return self._graph.name(index)

    def all(self) -> list[Any]:
        return self._graph.names()

    def named(self, graph: _native.Graph) -> _native.Graph:
        """`graph` under the names that people know."""
        return graph


class Objects:
    """Positions that are the user's own objects."""

    def __init__(self, objects: list[Any], *, is_named: bool, label: Callable[[Any], object] | None = None) -> None:
        self._objects = objects
        self._is_named = is_named
        self._label = label

    @cached_property
    def _indices(self) -> dict[Hashable, int]:
        return dict(zip(self._objects, range(len(self._objects))))

    def get(self, position: Hashable) -> int | None:
        # Often only the start is asked about, which needs no dictionary.
        return 0 if self._objects and position is self._objects[0] else self._indices.get(position)

    def index(self, position: Hashable) -> int:
        index = self.get(position)
        if index is None:
            example = f" (the first one is {self._objects[0]!r})" if self._objects else ""
            raise PositionError(f"there is no position {position!r}{example}")
        return index

    def at(self, index: int) -> Any:
        return self._objects[index]

    def all(self) -> list[Any]:
        return list(self._objects)

    def named(self, graph: _native.Graph) -> _native.Graph:
        """`graph` under the names that people know. Printing every position can take longer than solving the game."""
        if self._is_named:
            return graph
        labels = [as_text(self._label(position)) for position in self._objects] if self._label else []
        return graph.renamed(distinct_names(self._objects), labels)
