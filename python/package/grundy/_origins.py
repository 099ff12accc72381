"""How a game's graph was made, in the plain form in which a pickle holds it.

An origin is a dictionary, whose "kind" says what else it has. These keys and their meanings must stay.

- "file": the `name` and the `content` of a file, with the `play` and the other `keywords` that it was read with.
  It may have the index of the `start` that it was read with too.
- "rule": the `text` of a built-in game, with `splits` and `max_positions`.
- "lists": the `names`, the `ends` of the moves, the three kinds of attributes, and `play`.
- "tables": the `tables` of the moves, with its `start` and any `names`, `labels`, `misere`, `players` and `scores`.

The `content` and the `tables` are left out until a game is pickled, since its graph has them.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import _native
from ._errors import FileError


def completed(origin: Mapping[str, Any], graph: _native.Graph) -> dict[str, Any]:
    """`origin`, with all that it takes to make `graph` again."""
    if origin["kind"] == "file":
        try:
            return {**origin, "content": graph.content()}
        except FileError:
            # The text of a large file stays on the disk, where it may have changed.
            return _as_tables(graph, origin.get("start"))
    if origin["kind"] == "tables":
        return {**origin, "tables": graph.tables()}
    if origin["kind"] == "rule" and _native.Graph.names_board(origin["text"]):
        # The file of the board may be gone by the time that the game is loaded.
        return _as_tables(graph, graph.start())
    return dict(origin)


def _as_tables(graph: _native.Graph, first_start: int | None) -> dict[str, Any]:
    """The origin of the kind "tables" that has all of the game of `graph`, but not its drawing or its notes.

    `first_start` is the start that it had before any other was chosen.
    """
    origin: dict[str, Any] = {
        "kind": "tables",
        "tables": graph.tables(),
        "names": graph.names(),
        "labels": graph.labels(),
        "start": graph.start(),
    }
    if graph.states_misere():
        origin["misere"] = True
    scores = graph.scores()
    if scores is not None:
        origin["scores"] = scores
    players = graph.players()
    if players is None:
        return origin
    # Players who only take turns must not be named, since a position that no play reaches would then get one too.
    for start in dict.fromkeys([graph.start(), first_start]):
        in_turns = {**origin, "start": start, "players": (players[0], [])}
        if graph_of(in_turns).players() == players:
            return in_turns
    return {**origin, "players": players}


def without_graph(origin: Mapping[str, Any]) -> dict[str, Any]:
    """`origin`, less what `completed` takes from the graph."""
    return {key: value for key, value in origin.items() if key not in ("content", "tables")}


def graph_of(origin: Mapping[str, Any]) -> _native.Graph:
    """Makes the graph. A file with no content is read from the disk."""
    if origin["kind"] == "file":
        return _native.Graph.read(origin["name"], origin["content"], origin["play"], origin["keywords"])
    if origin["kind"] == "rule":
        return _native.Graph.of_rule(origin["text"], origin["splits"], origin["max_positions"])
    if origin["kind"] == "lists":
        keys = ("names", "ends", "move_attributes", "attributes", "graph_attributes", "play")
        return _native.Graph.of_lists(*(origin[key] for key in keys))
    graph = _native.Graph.of_tables(origin["tables"], origin.get("names"), origin.get("labels", []))
    return with_play(graph if origin["start"] is None else graph.with_start(origin["start"]), origin)


def with_play(graph: _native.Graph, origin: Mapping[str, Any]) -> _native.Graph:
    """`graph`, with the play, the players and the scores of an origin of the kind "tables"."""
    if "misere" in origin:
        graph = graph.with_misere_play()
    if "players" in origin:
        graph = graph.with_players(*origin["players"])
    if "scores" in origin:
        graph = graph.with_scores(origin["scores"])
    return graph
