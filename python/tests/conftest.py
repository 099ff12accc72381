import functools
import itertools
import random
from pathlib import Path

import pytest

# The values of Grundy's game, from OEIS A002188.
GRUNDYS_GAME = [int(digit) for digit in "00010210210213213243043043041231241241241"]


def mex(values):
    seen = set(values)
    return next(value for value in itertools.count() if value not in seen)


def split_heap(heap):
    """The moves of Grundy's game."""
    return [(small, heap - small) for small in range(1, (heap + 1) // 2)]


@pytest.fixture
def root(monkeypatch):
    """The root of the repository, which becomes the current folder."""
    folder = Path(__file__).resolve().parents[2]
    monkeypatch.chdir(folder)
    return folder


class BruteForce:
    """A random game on frozen sets, and its values and outcomes from the definitions."""

    def __init__(self, seed):
        chance = random.Random(seed)
        self.positions = [frozenset({"at", number}) for number in range(chance.randint(1, 9))]
        self.options = {
            position: chance.sample(self.positions[:index], chance.randint(0, min(index, 4)))
            for index, position in enumerate(self.positions)
        }
        self.start = self.positions[-1]
        self.value = functools.cache(self._value)
        self.is_lost = functools.cache(self._is_lost)

    def moves(self, position):
        return self.options[position]

    def _value(self, position):
        return mex(map(self.value, self.moves(position)))

    def sum_moves(self, tokens):
        return [(i, to, (*tokens[:i], to, *tokens[i + 1 :])) for i, at in enumerate(tokens) for to in self.moves(at)]

    def _is_lost(self, tokens, misere):
        moves = self.sum_moves(tokens)
        return not any(self.is_lost(after, misere) for _, _, after in moves) if moves else not misere

    def outcome(self, tokens, misere):
        return "P" if self.is_lost(tuple(tokens), misere) else "N"


@pytest.fixture
def games():
    return [BruteForce(seed) for seed in range(80)]
