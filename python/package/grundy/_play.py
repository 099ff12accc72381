"""Passes what is said about a game's play, its scores and its players to the native part."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from decimal import Decimal
from numbers import Integral
from typing import Any, NamedTuple, SupportsFloat

from . import _native
from ._errors import InputError
from ._positions import as_text, distinct_names

# The attributes by which a graph states its play.
STATED_KEYS = ("play", "score_from", "result_from", "results", "player_from", "players", "first_moves_at")


class PlayKeywords(NamedTuple):
    """The keywords that say how a game is played, and what becomes of a doubt. `read` describes them."""

    play: str | None = None
    score_from: str | None = None
    result_from: str | None = None
    results: Mapping[Any, str] | None = None
    player_from: str | None = None
    players: Sequence[Any] | None = None
    as_written: bool = False

    def native(self, start: str | None) -> dict[str, object]:
        """The same as text. `start` names the position where play begins."""
        if not isinstance(self.results, (Mapping, type(None))):
            raise InputError(
                f'results={self.results!r} is no dictionary (write results={{"X": "first", "O": "second"}})'
            )
        results = [(_text_or_empty(value), meaning) for value, meaning in (self.results or {}).items()]
        names = None if self.players is None else [_text_or_empty(player) for player in two_players(self.players)]
        return {**self._asdict(), "results": results, "players": names, "start": start}


def _text_or_empty(value: object) -> str:
    return "" if value is None else as_text(value)


def two_players(players: Sequence[Any]) -> list[Any]:
    """`players` as a list. It raises unless they are two."""
    if not isinstance(players, (list, tuple)) or len(players) != 2 or players[0] == players[1]:
        raise InputError(f'players={players!r} does not name two players (write players=("X", "O"))')
    return list(players)


def is_stated(key: object) -> bool:
    """Whether the attribute `key` of a graph is part of a statement of its play."""
    return as_text(key).lower().removeprefix("grundy_") in STATED_KEYS


def stated_attributes(attributes: Mapping[Any, Any]) -> list[tuple[str, str]]:
    """Those of the attributes of a graph that state its play, as a file would have them."""

    def text(value: object) -> str:
        if isinstance(value, Mapping):
            return json.dumps([[_text_or_empty(key), as_text(meaning)] for key, meaning in value.items()])
        if isinstance(value, (list, tuple)):
            return json.dumps([_text_or_empty(item) for item in value])
        return _text_or_empty(value)

    return [(key, text(value)) for key, value in attributes.items() if isinstance(key, str) and is_stated(key)]


def as_number(score: str | None) -> int | float | None:
    """The score that the native part has written as text: an int if it is whole, and otherwise a float."""
    if score is None:
        return None
    exact = Decimal(score)
    return int(exact) if exact == exact.to_integral_value() else float(exact)


def _score_text(score: object, end: Hashable) -> str:
    """The digits of `score`, which is that of `end`."""
    if isinstance(score, Integral):
        return str(int(score))
    if isinstance(score, SupportsFloat):
        exact = score if isinstance(score, Decimal) else Decimal(repr(float(score)))
        if exact.is_finite():
            return str(exact)
    raise InputError(f"the score of {end!r} is {reprlib.repr(score)} (return a finite number for every end)")


def scores_of_ends(
    graph: _native.Graph, positions: _native.Explored, score: Callable[[Any], object]
) -> list[tuple[int, str]]:
    """The index of each end of `graph`, with the score that the function gives to it."""
    return [(end, _score_text(score(positions[end]), positions[end])) for end in graph.ends()]


def turns(
    graph: _native.Graph, positions: list[Any], player: Callable[[Any], object] | None, players: Sequence[Any] | None
) -> tuple[tuple[Sequence[str], list[tuple[int, int]]], dict[str, Any]]:
    """The arguments of `graph.with_players` that the function gives, and the player that each name stands for."""
    known = [] if players is None else two_players(players)
    ends = set(graph.ends())
    movers = [None] * len(positions) if player is None else [player(position) for position in positions]
    if not known and movers[0] is None:
        raise InputError('the start has no player (return one for it, or name both, as in players=("X", "O"))')
    for index, mover in enumerate(movers):
        # An end may have a player such as -4, who is nobody.
        if mover is None or mover in known or (index in ends and index > 0):
            continue
        if len(known) == 2:
            raise InputError(
                f"{mover!r} is to move at {positions[index]!r}, but the players are {known[0]!r} and {known[1]!r} "
                "(a game here has two players)"
            )
        known.append(mover)
    if len(known) == 1:
        # The other player never moves, but may be the one who cannot.
        known += [mover for mover in movers if mover is not None and mover not in known][:1]
    names = (*distinct_names(known), "")[:2]
    sides = [(index, known.index(mover)) for index, mover in enumerate(movers) if mover is not None and mover in known]
    if players is None and (names[0].upper() == "MIN" or names[1].upper() == "MAX"):
        return (names[::-1], [(index, 1 - side) for index, side in sides]), dict(zip(names, known))
    return (names, sides), dict(zip(names, known))
