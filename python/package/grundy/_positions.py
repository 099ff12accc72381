"""Turns the user's positions into the indices that the native part works with, and back."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any

from . import _native
from ._errors import PositionError
from ._pickles import loaded_functions, stored_functions
from ._tuples import canonical_of_sums

# These are what a function raises for an argument of another shape than those that it was written for.
MISFITS = (TypeError, ValueError, AttributeError, LookupError, ArithmeticError, AssertionError)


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
    """Positions that are the user's own objects. With `canonical`, each stands for all that the function turns into it."""

    def __init__(
        self,
        objects: list[Any] | _native.Explored,
        *,
        is_named: bool,
        label: Callable[[Any], object] | None = None,
        canonical: Callable[[Any], Hashable] | None = None,
        has_tuple_sums: bool = False,
    ) -> None:
        self._objects = objects
        self._is_named = is_named
        self._label = label
        self._canonical: Callable[[Any], Hashable] | _StoredCanonical | None = canonical
        self._has_tuple_sums = has_tuple_sums

    @cached_property
    def _find(self) -> Callable[[Hashable], int | None]:
        if isinstance(self._objects, list):
            return dict(zip(self._objects, range(len(self._objects)))).get
        return self._objects.find

    @cached_property
    def _labels(self) -> list[str]:
        return [] if self._label is None else [as_text(self._label(position)) for position in self.all()]

    def _look_up(self, position: Hashable) -> tuple[int | None, Exception | None]:
        """The index of `position` if the game has it, and the exception by which `canonical` has refused it, if any."""
        # Often only the start is asked about, which needs no dictionary.
        if self._objects and position is self._objects[0]:
            return 0, None
        index = self._find(position)
        canonical = self._canonical
        if index is not None or canonical is None:
            return index, None
        function = canonical.loaded(position) if isinstance(canonical, _StoredCanonical) else canonical
        try:
            form = (canonical_of_sums(function) if self._has_tuple_sums else function)(position)
        except MISFITS as error:
            return None, error
        return self._find(form), None

    def get(self, position: Hashable) -> int | None:
        return self._look_up(position)[0]

    def index(self, position: Hashable) -> int:
        index, refusal = self._look_up(position)
        if index is None:
            cause = "" if refusal is None else f", for which `canonical` raises {refusal!r}"
            example = f" (the first one is {self._objects[0]!r})" if self._objects else ""
            raise PositionError(f"there is no position {position!r}{cause}{example}") from refusal
        return index

    def at(self, index: int) -> Any:
        return self._objects[index]

    def all(self) -> list[Any]:
        return self._objects.copy()

    def named(self, graph: _native.Graph) -> _native.Graph:
        """`graph` under the names that people know. Printing every position can take longer than solving the game."""
        return graph if self._is_named else graph.renamed(distinct_names(self.all()), self._labels)

    def state(self) -> dict[str, Any]:
        """The plain form that a pickle holds. It has "canonical" and "has_tuple_sums" only where they apply."""
        state = {"objects": self.all(), "is_named": self._is_named, "labels": self._labels}
        if isinstance(self._canonical, _StoredCanonical):
            state["canonical"] = self._canonical.data
        elif self._canonical is not None:
            state["canonical"] = stored_functions(self._canonical)
        if self._has_tuple_sums:
            state["has_tuple_sums"] = True
        return state

    @classmethod
    def of_state(cls, state: Mapping[str, Any]) -> Objects:
        positions = cls(state["objects"], is_named=state["is_named"], has_tuple_sums="has_tuple_sums" in state)
        positions._canonical = _StoredCanonical(state["canonical"]) if "canonical" in state else None
        positions._labels = state["labels"]
        return positions


class _StoredCanonical:
    """The `canonical` of a game that has been pickled. Without it, nothing can tell that a position is missing."""

    def __init__(self, data: bytes | None) -> None:
        self.data = data

    def loaded(self, position: Hashable) -> Any:
        """The function. If it is lost, the error says that `position` needs it."""
        need = f"this game has been pickled, and telling whether {position!r} is a form of one of its positions"
        remedy = "look up canonical forms in set(game) or solution.to_dict(), which need no function"
        return loaded_functions(self.data, f"{need} needs its `canonical`", remedy)
