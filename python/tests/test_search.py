"""Searches of games with cycles, against the solver for graphs with cycles."""

import contextlib
import random
import subprocess
import sys

import pytest

import grundy


def random_game(seed):
    """The options of eight positions, which are lower numbers but for two."""
    chance = random.Random(seed)
    options = [chance.sample(range(number), min(number, chance.randint(1, 4))) for number in range(8)]
    for _ in range(2):
        source = chance.randint(1, 7)
        options[source].append(chance.randint(source, 7))
    return options


def test_a_cycle_that_bears_on_the_value_is_an_error_whose_remedy_works():
    moves = {6: [0, 3, 5], 3: [0], 5: [1], 1: [5], 0: []}.__getitem__
    with pytest.raises(grundy.CycleError, match="loopy=True") as caught:
        grundy.search(6, moves)
    assert set(caught.value.cycle) == {1, 5}
    assert grundy.explore(6, moves).solve(loopy=True).outcome(6) == "N"


@pytest.mark.parametrize("misere", [False, True])
def test_what_a_search_gives_beside_a_cycle_is_right(misere):
    answered = 0
    for seed in range(500):
        moves = random_game(seed).__getitem__
        solution = grundy.explore(7, moves).solve(loopy=True, misere=misere)
        rounds = []
        for position in solution:
            with contextlib.suppress(grundy.CycleError):
                found = grundy.search(position, moves, difficulty=int, misere=misere)
                assert found.outcome == solution.outcome(position)
                assert found.value == solution[position]
                assert set(found.winning_moves) == {to for to in moves(position) if solution.outcome(to) == "P"}
                rounds += [(position, reply) for to in found.winning_moves for reply in moves(to)]
                answered += 1
        # This raises if following the winning moves can come back to a position.
        grundy.from_edges([(-1, -2), *rounds]).solve()
    assert answered > 500


def test_a_large_game_gives_its_winning_moves_once_it_is_known_to_end():
    def moves(number):
        return [1, number - 1] if number > 1 else range(number)

    def winning_moves(**hooks):
        return grundy.search(10**6, moves, misere=True, max_positions=1000, **hooks).winning_moves

    with pytest.raises(grundy.TooLargeError, match="always_ends"):
        winning_moves()
    assert winning_moves(always_ends=True) == [1]
    assert winning_moves(difficulty=int) == [1]


def test_a_misere_sum_with_a_search_is_decided_by_its_quotient_without_a_deadlock():
    script = """
import grundy
found = grundy.sum([grundy.search(2, range), "kayles@40"], misere=True)
assert found.outcome == grundy.sum(["nim@2", "kayles@40"], misere=True).outcome
print(found)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=True)
    assert "Decided by the misère quotient" in done.stdout
