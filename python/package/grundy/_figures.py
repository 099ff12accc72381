"""Figures of a solution or a sum, laid out by Graphviz if it is installed."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypedDict

from . import _native
from ._errors import GrundyError, warn_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class FigureOptions(TypedDict, total=False):
    """The keywords of `to_dot`, `to_svg`, `to_tikz` and `to_html`."""

    style: str
    """How strongly it is marked: "color", "mono" for print, or "attributes"."""
    mark: str | None
    """What stands at each position: its "value", or only its "outcome"."""
    lang: str
    """The language of the caption and the legend: "en", "zh-Hans" or "zh-Hant"."""
    fill: str | None
    """What a node's fill tells: "value" or "outcome"."""
    values: str
    """Where a value goes: "auto", "inside", "beside" or "only"."""
    layout: str
    """How positions are arranged: "auto", "levels", "line", "grid" or "tree"."""
    engine: str | None
    """The Graphviz layout engine."""
    show: Sequence[str]
    """Further facts for each position, such as "remoteness"."""
    depth: int | None
    """Draw only what lies within this many moves of the start."""
    strategy: bool
    """Draw only the winner's one move, and all the loser's replies."""
    blank: bool
    """Make an exercise, with room for the values and no answer."""
    legend: bool
    caption: bool
    move_labels: bool
    force: bool
    """Lay out a picture however large it is."""


DEFAULTS: FigureOptions = {
    "style": "color",
    "mark": None,
    "lang": "en",
    "fill": None,
    "values": "auto",
    "layout": "auto",
    "engine": None,
    "show": (),
    "depth": None,
    "strategy": False,
    "blank": False,
    "legend": True,
    "caption": True,
    "move_labels": True,
    "force": False,
}


def _graphviz(dot: bytes, arguments: list[str]) -> bytes:
    done = subprocess.run(["dot", *arguments], input=dot, capture_output=True, check=False)
    if done.returncode != 0 or not done.stdout:
        raise GrundyError(f"Graphviz failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


class Figures:
    """The methods that draw."""

    def _drawable(self) -> _native.Solved | _native.SolvedSum:
        raise NotImplementedError

    def _figure(self, kind: str, options: FigureOptions) -> str:
        for keyword in options.keys() - DEFAULTS.keys():
            raise TypeError(f"unexpected keyword argument {keyword!r}; a figure takes {', '.join(DEFAULTS)}")
        graphviz = _graphviz if shutil.which("dot") else None
        keywords = {**DEFAULTS, **options}
        if isinstance(keywords["show"], str):
            keywords["show"] = [keywords["show"]]
        content, notes = self._drawable().figure(kind, keywords, graphviz)
        warn_of(notes)
        # A drawing that declares Latin-1 stays in it, and its other bytes are kept as they are in Python's file names.
        return content.decode(errors="surrogateescape")

    def to_dot(self, **options: Unpack[FigureOptions]) -> str:
        """The figure as DOT. A DOT file keeps all its text. `FigureOptions` has the keywords."""
        return self._figure("dot", options)

    def to_svg(self, **options: Unpack[FigureOptions]) -> str:
        """The figure as SVG. Without Graphviz its layout is simpler. `FigureOptions` has the keywords."""
        return self._figure("svg", options)

    def to_tikz(self, **options: Unpack[FigureOptions]) -> str:
        """The figure as a `tikzpicture` for LaTeX. `FigureOptions` has the keywords."""
        return self._figure("tikz", options)

    def to_html(self, **options: Unpack[FigureOptions]) -> str:
        """A self-contained page on which to explore and play the game. `FigureOptions` has the keywords."""
        return self._figure("html", options)
