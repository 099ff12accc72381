"""The exceptions, and the warning."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterable, Sequence
from typing import Any


class GrundyError(Exception):
    """A game could not be read, solved or drawn. The message gives the cause and a remedy."""

    file: str | None = None
    """The file concerned."""
    line: int | None = None
    """The line in that file, from 1."""


class InputError(GrundyError, ValueError):
    """A file or an argument is malformed or ambiguous."""


class FileError(GrundyError, OSError):
    """A file could not be read."""


class MissingFileError(FileError, FileNotFoundError):
    """A file does not exist."""


class CycleError(GrundyError):
    """The game has a cycle, and cycles were not allowed."""

    cycle: Sequence[Any] = ()
    """Positions of which each moves to the next, and the last to the first."""


class PositionError(GrundyError, KeyError):
    """A position does not exist, or no start is known."""

    # KeyError would put the message in quotes.
    __str__ = Exception.__str__


class TooLargeError(GrundyError):
    """The work would pass a cap, such as `max_positions`."""


class GrundyWarning(UserWarning):
    """The result may not be what was meant."""


def warn_of(notes: Iterable[tuple[bool, str]]) -> None:
    """Issues the notes that are warnings, at the line of the user's code that has called this package."""
    level = 1
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level += 1
        frame = frame.f_back
    for is_warning, text in notes:
        if is_warning:
            warnings.warn(text, GrundyWarning, stacklevel=level)
