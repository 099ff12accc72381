"""The games that are played on a networkx graph."""

from __future__ import annotations

import reprlib
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError, PositionError
from ._search import Search
from ._searchers import BoardGame

if TYPE_CHECKING:
    import networkx

# This is the start of a game that has no token. None cannot be, since a user who passes it must get an error.
_NO_TOKEN = object()


def _search(game: str, graph: networkx.Graph[Any], start: Hashable, misere: bool, max_positions: int) -> Search:
    """Solves `game` on `graph`. `start` is the node of the token, or `_NO_TOKEN`."""
    if not hasattr(graph, "adjacency"):
        raise InputError(f"{reprlib.repr(graph)} is not a networkx graph (make one, as in networkx.Graph(edges))")
    if start is not _NO_TOKEN and start not in graph:
        raise PositionError(f"the graph has no node {start!r} (give the node that the token starts on)")
    indices = {node: index for index, node in enumerate(graph)}
    is_directed = graph.is_directed()
    ends: list[int] = []
    if graph.is_multigraph():
        for tail, head in graph.edges():
            ends += indices[tail], indices[head]
    else:
        # This takes half the time of `graph.edges`, which on a small graph is longer than solving the game.
        for node, neighbours in graph.adjacency():
            tail = indices[node]
            for neighbour in neighbours:
                head = indices[neighbour]
                if is_directed or tail <= head:
                    ends += tail, head
    token = None if start is _NO_TOKEN else indices[start]
    return Search(BoardGame(game, list(indices), ends, is_directed, token, max_positions, bool(misere)))


def node_kayles(
    graph: networkx.Graph[Any], *, misere: bool = False, max_positions: int = _native.MAX_POSITIONS
) -> Search:
    """Solves Node Kayles, in which a move removes a node and its neighbours. A winning move is given as that node.

    Directions, loops and repeated edges make no difference.

    Args:
        graph: Any networkx graph. Its nodes are any hashable objects.
        misere: The player who cannot move wins.
        max_positions: Past this many stored positions, it raises `TooLargeError`.
    """
    return _search("node-kayles", graph, _NO_TOKEN, misere, max_positions)


def arc_kayles(
    graph: networkx.Graph[Any], *, misere: bool = False, max_positions: int = _native.MAX_POSITIONS
) -> Search:
    """Solves Arc Kayles, in which a move removes the two ends of an edge. A winning move is given as that pair.

    Its ends are in the order of the graph's nodes. Directions and repeated edges make no difference, and a loop is a
    move that removes one node. The keywords are those of `node_kayles`.
    """
    return _search("arc-kayles", graph, _NO_TOKEN, misere, max_positions)


def geography(
    graph: networkx.Graph[Any], start: Hashable, *, misere: bool = False, max_positions: int = _native.MAX_POSITIONS
) -> Search:
    """Solves Geography, in which a token moves from `start` along the edges, but never to a node that it has been on.

    A winning move is given as the node that it reaches. An edge of a directed graph leads only one way. The keywords
    are those of `node_kayles`.
    """
    return _search("geography", graph, start, misere, max_positions)


def edge_geography(
    graph: networkx.Graph[Any], start: Hashable, *, misere: bool = False, max_positions: int = _native.MAX_POSITIONS
) -> Search:
    """Like `geography`, but the token may come back to a node, and never follows an edge that it has used.

    A loop is an edge, and so is each repeat in a multigraph.
    """
    return _search("edge-geography", graph, start, misere, max_positions)
