"""The ways to make a game."""

from __future__ import annotations

import functools
import os
import reprlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import IO, TYPE_CHECKING, Any

from . import _native
from ._collections import is_table
from ._errors import InputError, warn_of
from ._game import Game, Solution
from ._origins import graph_of, without_graph
from ._play import PlayKeywords, stated_attributes
from ._positions import Names, Objects, as_text, distinct_names

if TYPE_CHECKING:
    import networkx


def _optional_text(value: object) -> str | None:
    return None if value is None else as_text(value)


def read(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    start: Hashable | None = None,
    format: str | None = None,
    direction: str | None = None,
    literal: bool = False,
    as_written: bool = False,
    graph: int | None = None,
    play: str | None = None,
    score_from: str | None = None,
    result_from: str | None = None,
    results: Mapping[Any, str] | None = None,
    player_from: str | None = None,
    players: Sequence[Any] | None = None,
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
        as_written: Where the file could mean two things, take its literal text, with a warning.
        graph: Which graph, from 1, of a file that holds several.
        play: How the game is won, whatever the file states: "normal", "misere" or "scored".
        score_from: The attribute that holds the score of each end, or "label" for the number in its text.
        result_from: The attribute that holds the result at each end, such as "winner".
        results: What each of its values means: "win", "loss", "draw", "first" or "second".
        player_from: The attribute that holds the player to move, or "none" if the players take turns.
        players: Its two values: for the player whom scores and "first" speak of, and for the other.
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
    played = PlayKeywords(play, score_from, result_from, results, player_from, players, as_written)
    how = {"play": played.native(_optional_text(start)), "keywords": keywords}
    origin = {"kind": "file", "name": path, "content": content, **how}
    native = graph_of(origin)
    warn_of(native.notes())
    game = Game(native, Names(native), {**without_graph(origin), "start": native.start()}, as_text(path))
    return game if start is None else game.with_start(start)


def rule(text: str, *, splits: bool = False, max_positions: int = _native.MAX_POSITIONS) -> Game:
    """Builds a classic game, such as "nim@3,4", "octal:0.77@12" or "node-kayles:g.dot". Its positions are strings.

    With `splits`, several heaps are a split of single heaps, which makes the graph far smaller.
    `sum` takes the same texts, and needs no graph.
    """
    origin = {"kind": "rule", "text": text, "splits": splits, "max_positions": max_positions}
    native = graph_of(origin)
    return Game(native, Names(native), origin, text.partition("@")[0])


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


def _from_options(options: Mapping[Any, Any], start: Hashable | None, played: PlayKeywords) -> Game:
    """The game in which each key of `options` moves to the positions that it lists."""
    for position, targets in options.items():
        # A tuple, a frozenset or a string could as well be one position, or the label of an edge.
        if not isinstance(targets, (list, set, range)):
            raise InputError(
                f"{position!r} maps to {reprlib.repr(targets)}, which is not a list of positions "
                "(write {position: [option, ...]}, or if the keys are moves, pass a list of them)"
            )
    edges = ((position, target) for position, targets in options.items() for target in targets)
    return _build(((position, {}) for position in options), edges, start, played)


def _build(
    nodes: Iterable[tuple[Hashable, Mapping[str, object]]],
    edges: Iterable[Sequence[Any]],
    start: Hashable | None,
    played: PlayKeywords,
    source: networkx.Graph[Any] | None = None,
) -> Game:
    """The game with these nodes and their attributes. An edge is its two ends, and perhaps a label or attributes."""
    stated = stated_attributes({} if source is None else source.graph)
    sources = [played.score_from, played.result_from, played.player_from, *(value for _, value in stated)]
    named_keys = {key.lower() for key in sources if isinstance(key, str)}
    # Any of these values may turn out to be a player.
    objects: dict[str, Any] = {}

    @functools.cache
    def is_read(key: object) -> bool:
        return isinstance(key, str) and (key.lower() in named_keys or _native.Graph.reads_attribute(as_text(key)))

    def describe(index: int, own: Mapping[str, object], described: list[tuple[int, str, str]]) -> None:
        for key, value in own.items():
            if value is not None and is_read(key):
                text = as_text(value)
                described.append((index, as_text(key), text))
                if key != "label" and not isinstance(value, (str, float)):
                    objects.setdefault(text, value)

    indices: dict[Hashable, int] = {}
    attributes: list[tuple[int, str, str]] = []
    for node, own in nodes:
        describe(indices.setdefault(node, len(indices)), own, attributes)
    ends: list[int] = []
    move_attributes: list[tuple[int, str, str]] = []
    for edge in edges:
        # Nearly every edge is a plain pair, which needs no closer look.
        if type(edge) is not tuple or len(edge) != 2:
            _require_move(edge)
        if len(edge) == 3 and edge[2] is not None:
            describe(len(ends) // 2, edge[2] if isinstance(edge[2], dict) else {"label": edge[2]}, move_attributes)
        ends += (indices.setdefault(edge[0], len(indices)), indices.setdefault(edge[1], len(indices)))
    positions = Objects(list(indices), is_named=True)
    names = distinct_names(indices)
    origin = {
        "kind": "lists",
        "names": names,
        "ends": ends,
        "move_attributes": move_attributes,
        "attributes": attributes,
        "graph_attributes": stated,
        "play": played.native(None if start is None else names[positions.index(start)]),
    }
    native = graph_of(origin)
    warn_of(native.notes())
    game = Game(native, positions, origin, source=source, players=objects)
    return game if start is None else game.with_start(start)


def from_edges(
    pairs: Iterable[Sequence[Any]] | Mapping[Any, Iterable[Any]],
    *,
    start: Hashable | None = None,
    play: str | None = None,
    score_from: str | None = None,
    result_from: str | None = None,
    results: Mapping[Any, str] | None = None,
    player_from: str | None = None,
    players: Sequence[Any] | None = None,
    as_written: bool = False,
) -> Game:
    """Builds a game from its moves. Positions are any hashable objects.

    The names of the positions and the attributes of the moves mean what they do in a file, and the keywords are those
    of `read`.

    Args:
        pairs: Each move as `(source, target)`, `(source, target, label)` or `(source, target, attributes)`, or a
            dictionary from each position to the list or set of its options.
    """
    played = PlayKeywords(play, score_from, result_from, results, player_from, players, as_written)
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
            return _from_options(pairs, start, played)
    return _build((), pairs, start, played)


def from_networkx(
    digraph: networkx.Graph[Any],
    *,
    start: Hashable | None = None,
    direction: str | None = None,
    play: str | None = None,
    score_from: str | None = None,
    result_from: str | None = None,
    results: Mapping[Any, str] | None = None,
    player_from: str | None = None,
    players: Sequence[Any] | None = None,
    as_written: bool = False,
) -> Game:
    """Builds a game whose positions are the nodes of a networkx graph.

    The attributes of its nodes and edges, such as `label`, `terminal`, `score` and `player`, mean what they do in a
    file. The graph's own attributes may name the `start`, and state the `play`. The keywords are those of `read`, and
    an undirected graph needs `direction="both"`.
    """
    if direction != "both" and not digraph.is_directed():
        raise InputError('this graph is undirected, but a move has a direction (pass direction="both" for both ways)')
    if direction not in (None, "written", "reversed", "both"):
        raise InputError(f'direction={direction!r} is not known (write one of "written", "reversed", "both")')
    edges = list(digraph.edges(data=True))
    if direction in ("reversed", "both"):
        edges = (edges if direction == "both" else []) + [(target, source, own) for source, target, own in edges]
    start = digraph.graph.get("start") if start is None else start
    played = PlayKeywords(play, score_from, result_from, results, player_from, players, as_written)
    return _build(digraph.nodes(data=True), edges, start, played, digraph)
