"""Builds a game from the user's functions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from . import _native
from ._collections import require_collection
from ._errors import InputError
from ._game import Game
from ._origins import with_play
from ._play import scores_of_ends, turns
from ._positions import Objects, as_text
from ._rules import Options, native_rules


class _NotGiven:
    """The default of an argument for which None is a value like any other."""

    def __repr__(self) -> str:
        return "..."


_NOT_GIVEN: Any = _NotGiven()


def explore(
    start: Hashable = _NOT_GIVEN,
    moves: Callable[[Any], Options] = _NOT_GIVEN,
    *,
    starts: Iterable[Hashable] | None = None,
    canonical: Callable[[Any], Hashable] | None = None,
    parts: Callable[[Any], Iterable[Any] | None] | None = None,
    ending: Callable[[Any], str | None] | None = None,
    score: Callable[[Any], object] | None = None,
    player: Callable[[Any], object] | None = None,
    players: Sequence[Any] | None = None,
    label: Callable[[Any], object] | None = None,
    max_positions: int = _native.MAX_POSITIONS,
) -> Game:
    """Builds the game that is reached from `start`, or from all of `starts`. Positions are any hashable objects.

    Each function takes a position, and an exception that it raises comes through unchanged.

    Args:
        start: The position that play starts from.
        moves: Gives the positions that one move reaches, as a list or by `yield`, or as a dictionary from the name of
            each move to its position. It is called once for each position that has no parts.
        starts: Several positions, instead of `start`. They come first in the game.
        canonical: Gives one position for all that are the same game, such as the least of a board's mirror images. The
            game has only those, and any of the others can be looked up in it.
        parts: Gives the independent games that a position is the sum of, or None. The type `tuple` says that a tuple
            is the sum of its items and that nothing else is a sum. It is faster than any function, and `moves` and
            `canonical` then get no tuples.
        ending: Gives "win", "loss" or "draw" for the player to move if the game is over, or None.
        score: Gives the number that a position with no moves is worth to the first player. The second wants it low.
        player: Gives the player to move, who may move twice running, or None for the opponent of the last to move.
        players: The first player and the second. By default they are "MAX" and "MIN", or else as they begin.
        label: Gives the text that a figure shows, instead of `str(position)`.
        max_positions: Past this many positions, or 100 moves for each, it raises `TooLargeError`. Positions that have
            parts count only once there are four times as many positions in all.
    """
    if moves is _NOT_GIVEN or (start is _NOT_GIVEN) == (starts is None):
        raise TypeError("write explore(start, moves), or for several starts explore(starts=positions, moves=moves)")
    if score is not None and ending is not None:
        raise InputError("a game has scores or endings, and not both (return no moves where the game is over)")
    require_collection(starts, "`starts`")
    functions = {"moves": moves, "parts": parts, "ending": ending, "canonical": canonical}
    rules = native_rules(functions, as_text, False, max_positions)
    graph, objects = _native.Graph.explore([start] if starts is None else starts, rules)
    start_count = objects.start_count()
    if start_count == 0:
        raise InputError("`starts` is empty (give at least one position)")
    origin: dict[str, Any] = {"kind": "tables", "start": 0 if start_count == 1 else None}
    named: dict[str, Any] = {}
    if player is not None or players is not None:
        origin["players"], named = turns(graph, objects.copy(), player, players)
    if score is not None:
        origin["scores"] = scores_of_ends(graph, objects, score)
    graph = with_play(graph, origin)
    if score is not None and player is None:
        _require_first_turn(graph, objects, start_count)
    positions = Objects(objects, is_named=False, label=label, canonical=canonical, has_tuple_sums=parts is tuple)
    return Game(graph, positions, origin, players=named)


def _require_first_turn(graph: _native.Graph, objects: _native.Explored, start_count: int) -> None:
    """Raises if the score of a start would be the one with the second player to move."""
    for index in range(start_count):
        if graph.is_turn_of_second(index):
            raise InputError(
                f"{objects[index]!r} is a start, but play from another start has the second player move there "
                "(put the player to move into each position and pass player=function, or explore each start by itself)"
            )
