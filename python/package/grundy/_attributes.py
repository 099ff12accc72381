"""The attributes of the networkx graph that a game came from, which `to_networkx` gives back."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import networkx


class Attributes(NamedTuple):
    """The attributes as plain dictionaries, so that a pickle of the game loads without networkx."""

    graph: dict[Any, Any]
    nodes: dict[Hashable, dict[Any, Any]]
    edges: dict[tuple[Hashable, Hashable], dict[Any, Any]]


def attributes_of(source: networkx.Graph[Any] | Attributes | None) -> Attributes:
    """Those of `source`. The edges of a multigraph have none, since several of them may be one move."""
    if source is None:
        return Attributes({}, {}, {})
    if isinstance(source, Attributes):
        return source
    nodes = {node: dict(own) for node, own in source.nodes(data=True) if own}
    rows = () if source.is_multigraph() else source.adjacency()
    edges = {(tail, head): dict(own) for tail, row in rows for head, own in row.items() if own}
    return Attributes(dict(source.graph), nodes, edges)
