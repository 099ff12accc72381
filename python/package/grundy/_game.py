"""A game and its solution. They share a module because each gives the other: `game.solve().game`."""

from __future__ import annotations

import html
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Optional

from . import _native
from ._attributes import Attributes, attributes_of
from ._errors import CycleError, GrundyError, PositionError, TooLargeError
from ._figures import FigureOptions, Figures
from ._origins import completed, graph_of, without_graph
from ._pickles import Copyable, require_known_version, versioned
from ._play import as_number, is_stated
from ._positions import Names, Objects

if TYPE_CHECKING:
    import networkx
    import pandas

# A notebook shows a game as a figure if it has no more positions and moves than this, and otherwise this many rows.
FIGURE_POSITIONS = 150
FIGURE_MOVES = 1500
TABLE_ROWS = 20
MOVE_COLUMNS = ("moves", "winning_moves", "drawing_moves", "best_moves", "best_move")
SCORE_COLUMNS = ("score", "score_if_second_moves")
NUMBER_COLUMNS = ("grundy", "level", "remoteness", "misere_grundy")
# The arguments of `Game.solve`, in order.
SETTINGS = ("misere", "loopy", "expand_splits", "max_positions")


class Game(Copyable):
    """A game for two players. Make one with `read`, `rule`, `explore`, `from_edges` or `from_networkx`.

    It is a collection of its positions, in the order of first mention, and it never changes.
    """

    def __init__(
        self,
        graph: _native.Graph,
        positions: Names | Objects,
        origin: Mapping[str, Any],
        name: str = "game",
        source: networkx.Graph[Any] | Attributes | None = None,
        players: Mapping[str, Any] | None = None,
        moved_start: int | None = None,
    ) -> None:
        self._graph = graph
        self._positions = positions
        self._origin = origin
        self._name = name
        self._source = source
        # The user's own object for the name of a player.
        self._players = players or {}
        # The index of the position that `with_start` has put the token on.
        self._moved_start = moved_start

    def __getstate__(self) -> dict[str, Any]:
        return versioned(
            origin=completed(self._origin, self._graph),
            positions=self._positions.state() if isinstance(self._positions, Objects) else None,
            name=self._name,
            attributes=None if self._source is None else attributes_of(self._source)._asdict(),
            players=self._players,
            start=[] if self._moved_start is None else [self._positions.at(self._moved_start)],
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_version(state)
        graph = graph_of(state["origin"])
        positions = Names(graph) if state["positions"] is None else Objects.of_state(state["positions"])
        source = None if state["attributes"] is None else Attributes(**state["attributes"])
        start = positions.index(state["start"][0]) if state["start"] else None
        graph = graph if start is None else graph.with_start(start)
        origin = without_graph(state["origin"])
        Game.__init__(self, graph, positions, origin, state["name"], source, state["players"], start)

    @cached_property
    def _named(self) -> _native.Graph:
        """The same graph, with the names that figures and messages show."""
        return self._positions.named(self._graph)

    def __len__(self) -> int:
        return self._graph.position_count()

    def __iter__(self) -> Iterator[Any]:
        return iter(self._positions.all())

    def __contains__(self, position: Hashable) -> bool:
        return self._positions.get(position) is not None

    def __repr__(self) -> str:
        return f"<grundy.Game with {len(self)} positions and {self.move_count} moves>"

    @property
    def move_count(self) -> int:
        """The number of moves. Repeated edges are one move, except from a split."""
        return self._graph.move_count()

    @property
    def notes(self) -> list[str]:
        """What the reader left out or was unsure of."""
        return [text for _, text in self._graph.notes()]

    @property
    def start(self) -> Any:
        """The marked start, else the only position that no move leads to, else None."""
        start = self._graph.start()
        return None if start is None else self._positions.at(start)

    def _require_start(self, remedy: str) -> None:
        """Raises if the game has no start, with an error that lists the candidates."""
        if self._graph.start() is None:
            try:
                self._named.require_start(remedy)
            except PositionError as error:
                # Any error that is being handled has the same cause, with a remedy that does not apply.
                raise error from None

    def with_start(self, position: Hashable) -> Game:
        """The same game with the token on `position`."""
        start = self._positions.index(position)
        graph = self._graph.with_start(start)
        return Game(graph, self._positions, self._origin, self._name, self._source, self._players, start)

    def options(self, position: Hashable) -> list[Any]:
        """The positions that one move from `position` reaches, or the parts of a split."""
        return [self._positions.at(to) for to, _ in self._graph.options(self._positions.index(position))]

    def solve(
        self,
        misere: bool = False,
        loopy: bool = False,
        *,
        expand_splits: bool = False,
        max_positions: int = _native.MAX_POSITIONS,
    ) -> Solution:
        """Solves every position.

        Args:
            misere: The player who cannot move wins. A game that states misère play is solved for it anyway.
            loopy: Cycles are allowed, and with them draws. Otherwise a cycle raises `CycleError`.
            expand_splits: Multiply out the splits, which remoteness and genus need. Misère play implies it.
            max_positions: The cap on that expansion.
        """
        settings = (bool(misere), bool(loopy), bool(expand_splits), max_positions)
        try:
            try:
                return Solution(self, _native.Solved(self._graph, *settings), settings)
            except GrundyError:
                if self._named is self._graph:
                    raise
            # This fails in the same way, but its message has the positions' names.
            return Solution(self, _native.Solved(self._named, *settings), settings)
        except CycleError as error:
            error.cycle = [self._positions.at(index) for index in self._graph.cycle()]
            raise


class Solution(Mapping[Any, Optional[int]], Figures, Copyable):
    """A solved game: a mapping from each position to its Grundy value under normal play.

    The value is None where it is infinite, in a game with cycles, and where a marked win or draw can be reached. It is
    None throughout a scored game, and one in which a player moves twice running.
    A move is the position that it reaches. From a split it is a pair: the part that moves, and what that becomes.
    """

    def __init__(self, game: Game, solved: _native.Solved, settings: tuple[bool, bool, bool, int]) -> None:
        self.game = game
        """The game that was solved."""
        self.play = solved.play()
        """How the game is won: "normal", "misere" or "scored"."""
        self.misere = self.play == "misere"
        """Whether outcomes and moves follow misère play."""
        self._solved = solved
        self._settings = settings
        self._positions = game._positions

    def __getstate__(self) -> dict[str, Any]:
        # Solving again takes less time than loading the game.
        return versioned(game=self.game, **dict(zip(SETTINGS, self._settings)))

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_version(state)
        vars(self).update(vars(state["game"].solve(**{name: state[name] for name in SETTINGS})))

    @cached_property
    def _named(self) -> _native.Solved:
        """The same solution, with the names that figures and reports show."""
        if self.game._named is self.game._graph:
            return self._solved
        return _native.Solved(self.game._named, *self._settings)

    def _drawable(self) -> _native.Solved:
        return self._named

    def _figure(self, kind: str, options: FigureOptions) -> str:
        try:
            return super()._figure(kind, options)
        except PositionError:
            self.game._require_start("choose one with game.with_start(position), and solve that")
            raise

    def _fact(self, column: str, position: Hashable) -> Any:
        index = self._positions.index(position)
        return self._converted(column, index, self._solved.fact(column, index))

    def _converted(self, column: str, index: int, fact: Any) -> Any:
        """A fact about the position with this index, in the user's own objects."""
        if column in MOVE_COLUMNS:
            return self._moves(index, fact)
        if column in SCORE_COLUMNS:
            return as_number(fact)
        return self.game._players.get(fact, fact) if column == "player" else fact

    @property
    def _main_columns(self) -> tuple[str, ...]:
        """The facts that say most about a position."""
        return ("score", "player") if self.play == "scored" else ("grundy", "outcome", "remoteness")

    def _moves(self, index: int, moves: list[tuple[int, int]]) -> list[Any]:
        at = self._positions.at
        return [at(target) if source == index else (at(source), at(target)) for source, target in moves]

    def __getitem__(self, position: Hashable) -> int | None:
        value: int | None = self._solved.fact("grundy", self._positions.index(position))
        return value

    def __len__(self) -> int:
        return len(self.game)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.game)

    def __contains__(self, position: Any) -> bool:
        return position in self.game

    def __repr__(self) -> str:
        return f"<grundy.Solution: {self._summary()}>"

    def _summary(self) -> str:
        size = f"{len(self)} positions, {self.game.move_count} moves"
        start = self.game._graph.start()
        if start is None:
            return size
        column = "score" if self.play == "scored" else "outcome"
        return f"{size}; the start {self._positions.at(start)!r} has {column} {self._solved.fact(column, start)}"

    def outcome(self, position: Hashable) -> str | None:
        """Who wins: "N" for the player to move, "P" for the other, or "D" for a draw. It is None in a scored game."""
        outcome: str | None = self._fact("outcome", position)
        return outcome

    def score(self, position: Hashable) -> int | float | None:
        """The first player's score with best play, as an int if it is whole; None unless the game is scored.

        Where either player can be to move, it is the score if the first does. The column "score_if_second_moves" has the other.
        """
        score: int | float | None = self._fact("score", position)
        return score

    def player(self, position: Hashable) -> Any:
        """Who is to move, or "first" or "second" for a player who has no name.

        It is None in a game that does not tell its players apart, and where either can be to move.
        """
        return self._fact("player", position)

    def best_moves(self, position: Hashable) -> list[Any]:
        """The moves that keep the score, or in any other game those that keep the win or the draw."""
        return list(self._fact("best_moves", position))

    def p_positions(self) -> list[Any]:
        """The positions that the player to move loses, in order, under the play that the game was solved for."""
        if self.play == "scored":
            raise GrundyError('a scored game has no P-positions (call column("score") for its scores)')
        outcomes = zip(self.column("position"), self.column("outcome"))
        return [position for position, outcome in outcomes if outcome == "P"]

    def winning_moves(self, position: Hashable) -> list[Any]:
        """The moves that win, fastest first. With cycles, following any of these is certain to end the game."""
        return list(self._fact("winning_moves", position))

    def drawing_moves(self, position: Hashable) -> list[Any]:
        """The moves that keep a draw, if `position` is drawn."""
        return list(self._fact("drawing_moves", position))

    def best_move(self, position: Hashable) -> Any:
        """The fastest win, else a move that keeps a draw, else the longest defence; None if the game is over.

        In a scored game, it keeps the score.
        """
        return next(iter(self._fact("best_move", position)), None)

    def remoteness(self, position: Hashable) -> int | None:
        """The length of the game when the winner hurries and the loser delays.

        It is None for a draw, and in a game with splits unless that was solved with `expand_splits=True`.
        """
        length: int | None = self._fact("remoteness", position)
        return length

    def exits(self, position: Hashable) -> list[int] | None:
        """The finite values among the options of a position whose own value is infinite; None for any other."""
        exits: list[int] | None = self._fact("exits", position)
        return exits

    def genus(self, position: Hashable) -> str | None:
        """The genus, by which misère sums of tame games are decided; None with cycles, splits or marked results."""
        genus: str | None = self._fact("genus", position)
        return genus

    def column(self, name: str) -> list[Any]:
        """One fact about every position, in order, far faster than asking for each.

        The names are "position", "label", "grundy", "exits", "outcome", "remoteness", "level", "moves",
        "winning_moves", "drawing_moves", "best_moves", "best_move", "misere_grundy", "genus", "tame", "score",
        "score_if_second_moves" and "player".
        """
        if name == "position":
            return self._positions.all()
        if name == "label":
            graph = self.game._named
            return [graph.marks(index)[0] or graph.name(index) for index in range(len(self))]
        facts = self._solved.column(name)
        if name in (*MOVE_COLUMNS, *SCORE_COLUMNS, "player"):
            facts = [self._converted(name, index, fact) for index, fact in enumerate(facts)]
        return [next(iter(moves), None) for moves in facts] if name == "best_move" else facts

    def to_dict(self) -> dict[Any, int | None]:
        """The value of every position. It is `dict(solution)`, but faster."""
        return dict(zip(self.column("position"), self.column("grundy")))

    def to_pandas(self, columns: Sequence[str] | None = None) -> pandas.DataFrame:
        """A table with a row for each position. `column` lists the names of the columns. It needs pandas.

        By default they are "position", "grundy", "outcome", "remoteness" and "winning_moves", and in a scored game
        "position", "score", "player" and "best_moves".
        """
        import pandas

        if columns is None:
            columns = ("position", *self._main_columns, "best_moves" if self.play == "scored" else "winning_moves")

        def series(name: str) -> pandas.Series[Any]:
            facts = self.column(name)
            if name in NUMBER_COLUMNS:
                return pandas.Series(facts, dtype="Int64" if None in facts else "int64")
            # pandas would turn the positions 1 and 2.5 into floats.
            is_mixed = name in ("position", "best_move", "player") and len(set(map(type, facts))) > 1
            return pandas.Series(facts, dtype=object if is_mixed else None)

        names = [columns] if isinstance(columns, str) else columns
        return pandas.DataFrame({name: series(name) for name in names})

    def to_networkx(self) -> networkx.DiGraph[Any]:
        """The game as a graph, with `grundy`, `outcome` and `remoteness` on each node, and `winning` on each edge.

        In a scored game they are `grundy_score` and `grundy_best` instead. The name of a move is its `label`.
        `from_networkx` reads the graph back, with its play, scores and players. A game that came from networkx keeps
        its other attributes. If a split has a part twice, the graph is a `MultiDiGraph`. It needs networkx.
        """
        import networkx

        graph = self.game._named
        positions = self._positions.all()
        source = attributes_of(self.game._source)
        is_scored = self.play == "scored"
        options = [graph.options(index) for index in range(len(self))]
        has_repeats = any(len(dict(row)) < len(row) for row in options)
        result: networkx.DiGraph[Any] = networkx.MultiDiGraph() if has_repeats else networkx.DiGraph()
        facts = {name: self._solved.column(name) for name in ("grundy", "outcome", "remoteness") if not is_scored}
        if is_scored:
            facts.update(zip(("grundy_score", "grundy_score_second"), map(self.column, SCORE_COLUMNS)))
        edge_key, good_moves = ("grundy_best", "best_moves") if is_scored else ("winning", "winning_moves")
        for index, position in enumerate(positions):
            label, is_split, terminal, nimber = graph.marks(index)
            own = {"label": label, "sum": is_split or None, "terminal": terminal, "nimber": nimber}
            own.update((name, column[index]) for name, column in facts.items())
            result.add_node(position)
            result.nodes[position].update((key, value) for key, value in own.items() if value is not None)
            result.nodes[position].update((k, v) for k, v in source.nodes.get(position, {}).items() if k not in facts)
        for index, (row, moves) in enumerate(zip(options, self._solved.column(good_moves))):
            good = set(moves)
            for to, label in row:
                ends = positions[index], positions[to]
                given = source.edges.get(ends, {})
                named = {"label": label} if label else {}
                result.add_edges_from([(*ends, {**named, **given, edge_key: (index, to) in good})])
        result.graph.update(source.graph)
        result.graph.update({} if self.game.start is None else {"start": self.game.start})
        self._state_play(result)
        return result

    def _state_play(self, result: networkx.DiGraph[Any]) -> None:
        """Gives `result`, which has the positions as its nodes, the attributes that say how the game is played."""
        of_graph, scores, players = self._named.stored_play()
        if of_graph:
            for key in list(filter(is_stated, result.graph)):
                del result.graph[key]
        result.graph.update(of_graph)
        for index, key, score in scores:
            result.nodes[self._positions.at(index)][key] = as_number(score)
        for index, key, name in players:
            result.nodes[self._positions.at(index)][key] = self.game._players.get(name, name)

    @cached_property
    def _small_figure(self) -> str | None:
        try:
            return self.to_svg() if len(self) <= FIGURE_POSITIONS and self.game.move_count <= FIGURE_MOVES else None
        except TooLargeError:
            return None

    def _repr_svg_(self) -> str | None:
        return self._small_figure

    def _repr_html_(self) -> str | None:
        if self._small_figure is not None:
            return None
        names = self._main_columns
        rows = ["".join(f"<th>{name}</th>" for name in ("position", *names))]
        for index in range(min(len(self), TABLE_ROWS)):
            cells = [self._positions.at(index), *(self._solved.fact(name, index) for name in names)]
            rows.append("".join(f"<td>{html.escape('' if cell is None else str(cell))}</td>" for cell in cells))
        table = "".join(f"<tr>{row}</tr>" for row in rows)
        return f"<table>{table}</table><p>{html.escape(self._summary())}. <code>to_pandas()</code> has every row.</p>"
