"""The ways to make a game."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import IO, TYPE_CHECKING, Any, TypeVar

from . import _native
from ._collections import is_table
from ._errors import InputError, warn_of
from ._game import Game, Solution
from ._positions import Names, Objects, as_text, distinct_names

if TYPE_CHECKING:
    import networkx

P = TypeVar("P", bound=Hashable)

# The attributes of a node that mean something, beside the one that `result_from` names.
KNOWN_ATTRIBUTES = ("start", "sum", "terminal", "nimber", "label", "player", "turn")


def _optional_text(value: object) -> str | None:
    return None if value is None else as_text(value)


def _result_keywords(
    result_from: str | None, results: Mapping[Any, str] | None, start: str | None
) -> dict[str, object]:
    meanings = [("" if value is None else as_text(value), meaning) for value, meaning in (results or {}).items()]
    return {"result_from": result_from, "results": meanings, "start": start}


def read(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    start: Hashable | None = None,
    format: str | None = None,
    direction: str | None = None,
    literal: bool = False,
    graph: int | None = None,
    result_from: str | None = None,
    results: Mapping[Any, str] | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: bool | None = None,
    skip_lines: int = 0,
    source_column: str | int | None = None,
    target_column: str | int | None = None,
    label_column: str | int | None = None,
    first_index: int | None = None,
    max_unpacked: int | None = None,
    max_expanded: int | None = None,
) -> Game:
    """Reads a game from DOT, an edge list, JSON, GraphML or any other supported format. Its positions are strings.

    What the reader is unsure of is issued as a `GrundyWarning`.

    Args:
        file: A path, or an open file.
        start: The name or the label of the position that play starts from.
        format: The format, such as "dot" or "edges", instead of detection.
        direction: Which way an edge is a move: "written", "drawn", "reversed" or "both".
        literal: Count every node and edge, decoration included.
        graph: Which graph, from 1, of a file that holds several.
        result_from: The attribute that holds the result at each end, such as "winner".
        results: What each of its values means: "win", "loss", "draw", "first" or "second".
        encoding: The text encoding, instead of detection.
        delimiter: The character between the columns of a table.
        header: Whether the first row of a table names its columns.
        skip_lines: Lines to skip at the top of a table.
        source_column: The column or JSON key that moves start from, by name or by number from 1.
        target_column: The one that they lead to.
        label_column: The one that names them.
        first_index: The number of the first position, 0 or 1, in a format that only counts them.
        max_unpacked: The most bytes that a packed file may unpack to.
        max_expanded: The most edges that groups such as `{a b} -> {c d}` may stand for.
    """
    if isinstance(file, (str, os.PathLike)):
        path = os.fspath(file)
        content = None
    else:
        path = str(getattr(file, "name", "<file>"))
        data = file.read()
        content, encoding = (data.encode(), "utf-8") if isinstance(data, str) else (data, encoding)
    keywords = {
        "format": format,
        "direction": direction,
        "literal": literal,
        "graph": graph,
        "encoding": encoding,
        "delimiter": delimiter,
        "header": header,
        "skip_lines": skip_lines,
        "source_column": _optional_text(source_column),
        "target_column": _optional_text(target_column),
        "label_column": _optional_text(label_column),
        "first_index": first_index,
        "max_unpacked": max_unpacked,
        "max_expanded": max_expanded,
    }
    native = _native.Graph.read(path, content, _result_keywords(result_from, results, _optional_text(start)), keywords)
    warn_of(native.notes())
    game = Game(native, Names(native), as_text(path))
    return game if start is None else game.with_start(start)


def rule(text: str, *, splits: bool = False, max_positions: int = _native.MAX_POSITIONS) -> Game:
    """Builds a classic game, such as "nim@3,4", "octal:0.77@12" or "node-kayles:g.dot". Its positions are strings.

    With `splits`, several heaps are a split of single heaps, which makes the graph far smaller.
    `sum` takes the same texts, and needs no graph.
    """
    native = _native.Graph.of_rule(text, splits, max_positions)
    return Game(native, Names(native), text.partition("@")[0])


def explore(
    start: P,
    moves: Callable[[P], Iterable[P]],
    *,
    parts: Callable[[P], Iterable[P] | None] | None = None,
    ending: Callable[[P], str | None] | None = None,
    label: Callable[[P], object] | None = None,
    max_positions: int = _native.MAX_POSITIONS,
) -> Game:
    """Builds the game that is reached from `start`. Positions are any hashable objects.

    Each function takes a position, and an exception that it raises comes through unchanged.

    Args:
        start: The position that play starts from.
        moves: Gives the positions that one move reaches, as a list or by `yield`. It is called once for each position.
        parts: Gives the independent games that a position is the sum of, or None.
        ending: Gives "win", "loss" or "draw" for the player to move if the game is over, or None.
        label: Gives the text that a figure shows, instead of `str(position)`.
        max_positions: Past this many positions, or 100 moves for each, it raises `TooLargeError`.
    """
    functions = {"moves": moves, "parts": parts, "ending": ending, "canonical": None, "difficulty": None}
    native, objects = _native.Graph.explore(start, {**functions, "max_positions": max_positions})
    return Game(native, Objects(objects, is_named=False, label=label))


def _require_move(edge: Any) -> None:
    """Raises unless the items of `edge` are a source, a target and perhaps a label, in that order."""
    is_sequence = isinstance(edge, (tuple, list)) or (
        hasattr(edge, "__len__") and not isinstance(edge, (str, bytes, bytearray, Mapping, AbstractSet))
    )
    if not is_sequence or not 2 <= len(edge) <= 3:
        raise InputError(f"{edge!r} is not a move (write (source, target) or (source, target, label))")
    if getattr(edge, "_fields", ())[:1] == ("Index",):
        raise InputError(
            f"{edge!r} starts with its row's index (call itertuples(index=False), or name=None if that is the source)"
        )


def _from_options(options: Mapping[Any, Any], start: Hashable | None) -> Game:
    """The game in which each key of `options` moves to the positions that it lists."""
    for position, targets in options.items():
        # A tuple, a frozenset or a string could as well be one position, or the label of an edge.
        if not isinstance(targets, (list, set, range)):
            raise InputError(
                f"{position!r} maps to {reprlib.repr(targets)}, which is not a list of positions "
                "(write {position: [option, ...]}, or if the keys are moves, pass a list of them)"
            )
    edges = ((position, target) for position, targets in options.items() for target in targets)
    return _build(((position, {}) for position in options), edges, start)


def _build(
    nodes: Iterable[tuple[Hashable, Mapping[str, object]]],
    edges: Iterable[Sequence[Any]],
    start: Hashable | None,
    result_from: str | None = None,
    results: Mapping[Any, str] | None = None,
    source: networkx.Graph[Any] | None = None,
) -> Game:
    """The game with these nodes and their attributes. An edge is its two ends, and perhaps a label or attributes."""
    indices: dict[Hashable, int] = {}
    attributes: list[tuple[int, str, str]] = []
    for node, own in nodes:
        index = indices.setdefault(node, len(indices))
        wanted = ((key, value) for key, value in own.items() if key in KNOWN_ATTRIBUTES or key == result_from)
        attributes += ((index, key, as_text(value)) for key, value in wanted if value is not None)
    ends: list[int] = []
    labels: list[tuple[int, str]] = []
    for edge in edges:
        # Nearly every edge is a plain pair, which needs no closer look.
        if type(edge) is not tuple or len(edge) != 2:
            _require_move(edge)
        if len(edge) == 3 and (label := edge[2].get("label") if isinstance(edge[2], dict) else edge[2]) is not None:
            labels.append((len(ends) // 2, as_text(label)))
        ends += (indices.setdefault(edge[0], len(indices)), indices.setdefault(edge[1], len(indices)))
    positions = Objects(list(indices), is_named=True)
    names = distinct_names(indices)
    keywords = _result_keywords(result_from, results, None if start is None else names[positions.index(start)])
    native = _native.Graph.of_lists(names, ends, labels, attributes, keywords)
    warn_of(native.notes())
    game = Game(native, positions, source=source)
    return game if start is None else game.with_start(start)


def from_edges(pairs: Iterable[Sequence[Any]] | Mapping[Any, Iterable[Any]], *, start: Hashable | None = None) -> Game:
    """Builds a game from its moves. Positions are any hashable objects.

    Args:
        pairs: Each move as `(source, target)` or `(source, target, label)`, or a dictionary from each position to the
            list or set of its options.
        start: The position that play starts from.
    """
    if isinstance(pairs, (str, bytes, os.PathLike)):
        raise InputError(f"{reprlib.repr(pairs)} is not a list of moves (for a file, call grundy.read)")
    if isinstance(pairs, (Game, Solution)):
        raise InputError("this is a game already, and not a list of moves (use it as it is)")
    if hasattr(pairs, "is_directed"):
        raise InputError("this is a graph, and not a list of moves (call grundy.from_networkx)")
    if is_table(pairs):
        raise InputError('this is a table, and not a list of moves (pass zip(table["source"], table["target"]))')
    if hasattr(type(pairs), "to_dict") and hasattr(type(pairs), "shape"):
        raise InputError("this is a series (pass its .to_dict() if it lists options, or its .tolist() if it has moves)")
    if isinstance(pairs, Mapping):
        # The `edges` of a networkx graph and the result of `dict.fromkeys` are mappings that stand for sets of moves.
        is_set = isinstance(pairs, AbstractSet) or all(value is None for value in pairs.values())
        if not is_set:
            return _from_options(pairs, start)
    return _build((), pairs, start)


def from_networkx(
    digraph: networkx.Graph[Any],
    *,
    start: Hashable | None = None,
    direction: str | None = None,
    result_from: str | None = None,
    results: Mapping[Any, str] | None = None,
) -> Game:
    """Builds a game whose positions are the nodes of a networkx graph.

    The attributes `start`, `sum`, `terminal`, `nimber` and `label` of a node, and `label` of an edge, mean what they do
    in a file. The graph's own attribute `start` may name the start too. The keywords are those of `read`, and an
    undirected graph needs `direction="both"`.
    """
    if direction != "both" and not digraph.is_directed():
        raise InputError('this graph is undirected, but a move has a direction (pass direction="both" for both ways)')
    if direction not in (None, "written", "reversed", "both"):
        raise InputError(f'direction={direction!r} is not known (write one of "written", "reversed", "both")')
    edges = list(digraph.edges(data=True))
    if direction in ("reversed", "both"):
        edges = (edges if direction == "both" else []) + [(target, source, own) for source, target, own in edges]
    start = digraph.graph.get("start") if start is None else start
    return _build(digraph.nodes(data=True), edges, start, result_from, results, digraph)
