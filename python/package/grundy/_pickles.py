"""What all pickles of the package share. Users store them, so every later release must load them.

A state is a dictionary of plain values, the user's own objects and other pickled results. It never holds a native object.
"""

from __future__ import annotations

import pickle
from collections.abc import Mapping
from typing import Any

from ._errors import InputError

# This rises whenever a release writes a state that the one before it would misread.
VERSION = 1


def versioned(**fields: object) -> dict[str, Any]:
    """The state with these fields."""
    return {"version": VERSION, **fields}


def require_known_version(state: Mapping[str, Any]) -> None:
    """Raises if a later release has written `state`."""
    if state["version"] > VERSION:
        raise InputError(
            f"this pickle has version {state['version']}, but only {VERSION} or less can be loaded (upgrade grundy)"
        )


def packed(functions: object) -> bytes | None:
    """The pickle of the user's functions, or None if they have none, as a lambda has not.

    It is kept as bytes, so that the rest still loads in a program that lacks those functions.
    """
    try:
        return pickle.dumps(functions)
    except (pickle.PicklingError, AttributeError, TypeError):
        return None


def unpacked(data: bytes | None, need: str, other_remedy: str) -> Any:
    """The functions that `packed` has made `data` of. If they are lost, the error starts with the `need` for them."""
    if data is None:
        raise InputError(f"{need}, which could not be pickled (use def at the top of a module, or {other_remedy})")
    try:
        return pickle.loads(data)
    except (ImportError, AttributeError) as error:
        raise InputError(f"{need}, which this program lacks: {error} (define it here too, or {other_remedy})") from None
