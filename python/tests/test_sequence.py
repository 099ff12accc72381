"""Sequences, against published values and the definitions."""

import functools
import itertools
import random

import pytest
from conftest import GRUNDYS_GAME, mex, split_heap

import grundy

# OEIS A002186, and the misère values in the tests of Aaron Siegel's CGSuite.
KAYLES = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8, 5, 4, 7]
MISERE_KAYLES = [1, 0, 2, 3, 0, 1, 3, 2, 1, 0, 2, 4, 0, 1, 2, 5, 1, 6, 3, 2, 0]


def knock_down(row):
    return [(left, row - count - left) for count in (1, 2) for left in range(row - count + 1)]


def test_a_rule_has_a_proved_period_and_a_function_only_an_observed_one():
    of_rule = grundy.sequence("octal:0.77", up_to=200)
    of_function = grundy.sequence(moves=knock_down, up_to=200)
    assert of_rule.values[:31] == KAYLES and len(of_rule.values) == 201
    assert of_function.values == of_rule.values
    assert (of_rule.period, of_function.period) == ((12, 71, True), (12, 71, False))
    assert "proved" in repr(of_rule) and "only observed" in repr(of_function)


def test_grundys_game_has_no_period():
    for found in (grundy.sequence("grundy", 40), grundy.sequence(moves=split_heap, up_to=40)):
        assert (found.values, found.period) == (GRUNDYS_GAME, None)
        assert found.p_positions() == [0, 1, 2, 4, 7, 10, 20, 23, 26]


def test_misere_values_are_the_published_ones():
    assert grundy.sequence("kayles", 20, misere=True).values == MISERE_KAYLES
    assert grundy.sequence(moves=knock_down, up_to=20, misere=True).values == MISERE_KAYLES


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_random_heap_games_agree_with_playing_out_their_sums(seed, misere):
    chance = random.Random(seed)
    left = [
        [chance.choices(range(heap), k=chance.randint(0, 3) if heap else 0) for _ in range(chance.randint(0, 3))]
        for heap in range(6)
    ]

    @functools.cache
    def value(heaps):
        options = [(*heaps[:i], *option, *heaps[i + 1 :]) for i, heap in enumerate(heaps) for option in left[heap]]
        return mex(value(tuple(sorted(option))) for option in options) if options else int(misere)

    def moves(heap):
        options = [option[0] if len(option) == 1 else chance.choice([tuple, list])(option) for option in left[heap]]
        return dict(enumerate(options)) if seed % 2 else options

    assert grundy.sequence(moves=moves, up_to=5, misere=misere).values == [value((heap,)) for heap in range(6)]


@pytest.mark.parametrize(
    ("keywords", "kind", "words"),
    [
        ({}, TypeError, "moves=function"),
        ({"rule": knock_down}, TypeError, "moves=function"),
        ({"rule": "nim", "moves": knock_down}, TypeError, "not both"),
        ({"rule": "nim@3"}, grundy.InputError, "up_to=N"),
        ({"rule": "nim", "up_to": -1}, grundy.InputError, "from 0"),
        ({"rule": "wythoff"}, grundy.GrundyError, "one heap"),
        ({"rule": "kales"}, grundy.InputError, "kayles"),
        ({"moves": lambda heap: [heap - 1]}, grundy.InputError, "heap 0 leaves -1"),
        ({"moves": lambda heap: [heap / 2]}, grundy.InputError, "leaves 0.0"),
        ({"moves": lambda heap: [(0, heap)]}, grundy.GrundyError, "no smaller"),
        ({"moves": lambda _: itertools.repeat(()), "max_positions": 1000}, grundy.TooLargeError, "max_positions="),
        ({"moves": knock_down, "up_to": 10**12}, grundy.TooLargeError, "up_to=N"),
        ({"moves": knock_down, "misere": True, "max_positions": 10**4}, grundy.TooLargeError, "up_to=N"),
        ({"moves": lambda _: 1 / 0}, ZeroDivisionError, "zero"),
    ],
)
def test_what_has_no_sequence_is_refused(keywords, kind, words):
    with pytest.raises(kind, match=words):
        grundy.sequence(**keywords)
