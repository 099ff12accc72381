"""What all pickles of the package share. Users store them, so every later release must load them.

A state is a dictionary of plain values, the user's own objects and other pickled results. It never holds a native object.
"""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Self

# This rises whenever a release writes a state that the one before it would misread.
VERSION = 1


class Copyable:
    """A result whose copies keep all that a pickle would lose. They share its game, which never changes."""

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        other = self.__copy__()
        # The lists of answers are all that a user can change.
        vars(other).update((name, value.copy()) for name, value in vars(self).items() if isinstance(value, list))
        return other


def versioned(**fields: object) -> dict[str, Any]:
    """The state with these fields."""
    return {"version": VERSION, **fields}


def require_known_version(state: Mapping[str, Any]) -> None:
    """Raises if a later release has written `state`."""
    if state["version"] > VERSION:
        raise InputError(
            f"this pickle has version {state['version']}, but only {VERSION} or less can be loaded (upgrade grundy)"
        )


def require_no_board_file(games: Iterable[object], need: str, remedy: str) -> None:
    """Raises if a game of a loaded pickle is a rule that names a file, which may now hold another board."""
    for game in games:
        if isinstance(game, str) and _native.Graph.names_board(game):
            raise InputError(f"{need} the board of {game!r}, which a pickle does not hold ({remedy})")


def stored_functions(functions: object) -> bytes | None:
    """The pickle of the user's functions, or None if they have none, as a lambda has not.

    It is kept as bytes, so that the rest still loads in a program that lacks those functions.
    """
    try:
        return pickle.dumps(functions)
    except (pickle.PicklingError, AttributeError, TypeError):
        return None


def loaded_functions(data: bytes | None, need: str, other_remedy: str) -> Any:
    """The functions that `stored_functions` has made `data` of. If they are lost, the error starts with the `need` for them."""
    if data is None:
        raise InputError(f"{need}, which could not be pickled (use def at the top of a module, or {other_remedy})")
    try:
        return pickle.loads(data)
    except (ImportError, AttributeError) as error:
        raise InputError(f"{need}, which this program lacks: {error} (define it here too, or {other_remedy})") from None
