"""Times the package beside what people write without it, in alternating runs, and prints a Markdown table.

The times are those of the processor, summed over all threads.

usage: python python/benchmark.py      (it needs networkx)
"""

from __future__ import annotations

import functools
import gc
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from pathlib import Path
from typing import Any

import networkx

import grundy

RUNS = 9


def mex(values: set[int]) -> int:
    value = 0
    while value in values:
        value += 1
    return value


def with_networkx(path: Path) -> dict[str, int]:
    graph: Any = networkx.read_edgelist(path, create_using=networkx.DiGraph)
    values: dict[str, int] = {}
    for position in reversed(list(networkx.topological_sort(graph))):
        values[position] = mex({values[option] for option in graph.successors(position)})
    return values


def memoised(start: Hashable, moves: Callable[[Any], Iterable[Any]]) -> int:
    @functools.cache
    def value(position: Hashable) -> int:
        return mex({value(option) for option in moves(position)})

    return value(start)


def wythoff(heaps: tuple[int, int]) -> Iterator[tuple[int, int]]:
    a, b = heaps
    yield from ((k, b) for k in range(a))
    yield from ((a, k) for k in range(b))
    yield from ((a - k, b - k) for k in range(min(a, b), 0, -1))


def chomp(rows: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for row, length in enumerate(rows):
        for column in range(row == 0, length):
            yield rows[:row] + tuple(min(other, column) for other in rows[row:])


def divide(number: int) -> list[int]:
    return [number // 3, number // 2, number - 1000, number - 1001] if number > 1000 else []


def split_heap(heap: int) -> list[tuple[int, int]]:
    return [(small, heap - small) for small in range(1, (heap + 1) // 2)]


def heaps_of(position: Any) -> Any:
    return position if isinstance(position, tuple) else None


def memoised_splits(start: int) -> int:
    """Grundy's game as it is written for that game alone, with no list of moves."""

    @functools.cache
    def value(heap: int) -> int:
        return mex({value(small) ^ value(heap - small) for small in range(1, (heap + 1) // 2)})

    return value(start)


def memoised_parts(start: int) -> int:
    """Grundy's game from the same `moves` and `parts` that the package is given."""

    @functools.cache
    def value(heap: int) -> int:
        reached = set()
        for option in split_heap(heap):
            total = 0
            for part in heaps_of(option):
                total ^= value(part)
            reached.add(total)
        return mex(reached)

    return value(start)


def memoised_node_kayles(graph: Any) -> int:
    """Node Kayles on bit masks, for a graph whose nodes are the numbers from 0."""
    closed = [(1 << node, sum(1 << other for other in others) | 1 << node) for node, others in graph.adjacency()]

    @functools.cache
    def value(left: int) -> int:
        return mex({value(left & ~removed) for bit, removed in closed if left & bit})

    return value((1 << len(graph)) - 1)


def race(name: str, ours: Callable[[], object], peer: Callable[[], object]) -> None:
    def seconds(work: Callable[[], object]) -> float:
        gc.collect()
        start = time.process_time()
        work()
        return time.process_time() - start

    if ours() != peer():
        sys.exit(f"the values differ for {name}")
    runs = [(seconds(ours), seconds(peer)) for _ in range(RUNS)]
    speed = statistics.median(theirs / own for own, theirs in runs)
    print(f"| {name} | {statistics.median(own for own, _ in runs):.2f} | {speed:.2f} |", flush=True)


def race_explore(name: str, start: Hashable, moves: Callable[[Any], Iterable[Any]]) -> None:
    name = f"`explore`, {name}, beside a memoised mex"
    race(name, lambda: grundy.explore(start, moves).solve()[start], lambda: memoised(start, moves))


def race_splits(heap: int) -> None:
    ours: dict[str, Callable[[], object]] = {
        "`search(parts=tuple)`": lambda: grundy.search(heap, split_heap, tuple).value,
        "`search(parts=function)`": lambda: grundy.search(heap, split_heap, heaps_of).value,
        "`sequence(moves=)`": lambda: grundy.sequence(moves=split_heap, up_to=heap).values[heap],
        "`explore(parts=tuple)`": lambda: grundy.explore(heap, split_heap, parts=tuple).solve()[heap],
    }
    game = f"Grundy's game to heap {heap:,}"
    for call, work in ours.items():
        race(f"{call}, {game}, beside a memoised mex written for that game", work, lambda: memoised_splits(heap))
    call = "`search(parts=function)`"
    race(f"{call}, {game}, beside a memoised mex on the same functions", ours[call], lambda: memoised_parts(heap))


def race_node_kayles(count: int) -> None:
    graphs = [networkx.gnp_random_graph(8, 0.5, seed=seed) for seed in range(count)]
    race(
        f"`node_kayles`, {count:,} random graphs of eight vertices, beside a memoised mex on bit masks",
        lambda: [grundy.node_kayles(graph).value for graph in graphs],
        lambda: [memoised_node_kayles(graph) for graph in graphs],
    )


def main() -> None:
    sys.setrecursionlimit(10_000)
    print("| task | seconds | times the peer's speed |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path, chance = Path(folder, "wide.txt"), random.Random(1)
        sources = chance.sample(range(1000, 101_000), 100_000)
        moves = ((at, to) for at in sources for to in chance.sample(range(max(0, at - 8000), at - 990), 10))
        path.write_text("".join(f"p{at} p{to}\n" for at, to in moves))
        name = "a file of a million moves to a dictionary of values, beside networkx"
        race(name, lambda: grundy.read(path).solve().to_dict(), lambda: with_networkx(path))
    race_explore("Wythoff's game from 100, 100", (100, 100), wythoff)
    race_explore("Chomp on 7×8", (8,) * 7, chomp)
    race_explore("four moves from each of many integers", 400_000, divide)
    race_splits(3000)
    race_node_kayles(3000)


if __name__ == "__main__":
    main()
