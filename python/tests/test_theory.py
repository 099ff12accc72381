"""Values, sums, searches and quotients, against brute force and published tables."""

import random

import pytest

import grundy

KAYLES = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7]


def knock_down(rows):
    for index, row in enumerate(rows):
        for count in (1, 2):
            for left in range(row - count + 1):
                yield tuple(sorted(filter(None, (*rows[:index], left, row - count - left, *rows[index + 1 :]))))


def single_rows(rows):
    return [(row,) for row in rows]


@pytest.mark.parametrize("misere", [False, True])
def test_solutions_and_searches_follow_the_definitions(games, misere):
    for game in games:
        solution = grundy.explore(game.start, game.moves).solve(misere=misere)
        assert solution.to_dict() == dict(solution) == {position: game.value(position) for position in solution}
        for position in solution:
            assert any(position is own for own in game.positions)
            wins = {to for to in game.moves(position) if game.outcome([to], misere) == "P"}
            found = grundy.search(position, game.moves, misere=misere)
            assert solution.outcome(position) == found.outcome == game.outcome([position], misere)
            assert set(solution.winning_moves(position)) == set(found.winning_moves) == wins
            assert found.value == game.value(position)
            if wins:
                assert solution.remoteness(position) == 1 + min(map(solution.remoteness, wins))


@pytest.mark.parametrize("misere", [False, True])
def test_sums_have_every_winning_move(games, misere):
    chance = random.Random(1)
    for game in games:
        solution = grundy.explore(game.start, game.moves).solve(misere=misere)
        tokens = tuple(chance.choices(list(solution), k=3))
        total = grundy.sum((solution, token) for token in tokens)
        wins = {(i, tokens[i], to) for i, to, after in game.sum_moves(tokens) if game.is_lost(after, misere)}
        assert total.outcome == game.outcome(tokens, misere)
        assert total.value == game.value(tokens[0]) ^ game.value(tokens[1]) ^ game.value(tokens[2])
        assert {move[:3] for move in total.winning_moves} == wins


def test_quotients_decide_misere_sums(games):
    chance = random.Random(2)
    for game in games:
        built = grundy.explore(game.start, game.moves)
        alone, twice = grundy.quotient(built), grundy.quotient(built, built.solve())
        for _ in range(5):
            tokens = chance.choices(list(built), k=3)
            assert alone.outcome(tokens) == game.outcome(tokens, True)
            assert twice.outcome((index % 2, token) for index, token in enumerate(tokens)) == alone.outcome(tokens)
            assert (alone.product(tokens) in alone.p_portion) == (alone.outcome(tokens) == "P")


def test_quotients_of_rules():
    nim = grundy.quotient("nim", up_to=3)
    assert (nim.order, nim.generators, nim.relations) == (6, ["a", "b"], ["a^2=1", "b^3=b"])
    with pytest.raises(grundy.PositionError, match="up_to"):
        nim.element(4)
    kayles = grundy.quotient("kayles")
    assert (kayles.order, kayles.period) == (40, (12, 71, True))
    assert kayles.element(10**9) == kayles.element(10**9 - 12)
    assert grundy.quotient("nim", "kayles", up_to=2).outcome([(0, 2), (1, 2)]) == "P"
    with pytest.raises(grundy.TooLargeError, match="max_order="):
        grundy.quotient("kayles", max_order=10)


def test_parts_make_splits():
    whole, split = (grundy.explore((23,), knock_down, parts=parts) for parts in (None, single_rows))
    assert len(split) < len(whole) / 10
    for solution in (whole.solve(), split.solve()):
        assert [solution[(row,)] for row in range(1, 24)] == KAYLES[1:]
    assert [grundy.search((row,), knock_down, single_rows).value for row in range(24)] == KAYLES
    assert split.solve().winning_moves((1, 2)) == [((2,), (1,))]
    assert split.solve().remoteness((4,)) is None
    assert split.solve(expand_splits=True).remoteness((4,)) == whole.solve().remoteness((4,))


def test_a_canonical_form_saves_positions():
    def moves(heaps):
        return [(*heaps[:i], left, *heaps[i + 1 :]) for i, heap in enumerate(heaps) for left in range(heap)]

    plain = grundy.search((5, 6, 7), moves)
    helped = grundy.search((5, 6, 7), moves, canonical=lambda heaps: tuple(sorted(heaps)), difficulty=sum)
    assert plain.value == helped.value == 4
    assert helped.positions_stored < plain.positions_stored / 2
    assert helped.winning_moves == [(1, 6, 7), (5, 2, 7), (5, 6, 3)]


def test_cycles_give_draws_and_infinite_values():
    solution = grundy.from_edges([(1, 2), (2, 1), (2, 3), (3, 4), (5, 4), (5, 5)]).solve(loopy=True)
    assert [solution.outcome(position) for position in solution] == list("DDNPN")
    assert (solution[2], solution.exits(2), solution.drawing_moves(2), solution.remoteness(2)) == (None, [1], [1], None)
    total = grundy.sum([(solution, 2), "nim@1"])
    assert (total.value, total.outcome, total.winning_moves[0][:3]) == (None, "N", (0, 2, 3))


def test_tic_tac_toe_has_its_published_size():
    lines = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

    def moves(board):
        mark = "X" if board.count(".") % 2 else "O"
        return [board[:at] + mark + board[at + 1 :] for at in range(9) if board[at] == "."]

    def ending(board):
        if any(board[a] == board[b] == board[c] != "." for a, b, c in lines):
            return "loss"
        return None if "." in board else "draw"

    solution = grundy.explore("." * 9, moves, ending=ending).solve()
    assert (len(solution), solution.outcome("." * 9), solution["." * 9]) == (5478, "D", None)


def test_rules_in_sums_need_no_graph(root):
    total = grundy.sum(["nim@7", "nim@9", "nim@12", "nim@15"])
    assert (total.value, total.winning_moves[0]) == (13, (1, "9", "4", "take 5"))
    assert "XOR 13" in str(total)
    assert grundy.sum(["cram@4x5"], value_only=True).value == 2
    assert grundy.sum(["kayles@1000000"], misere=True).outcome == "N"
    assert grundy.sum(["node-kayles:docs/gallery/house.dot"]).value == 3
    assert grundy.sum([]).outcome == "P"


@pytest.mark.parametrize("misere", [False, True])
def test_p_positions_follow_the_play(games, misere):
    for game in games:
        solution = grundy.explore(game.start, game.moves).solve(misere)
        assert solution.p_positions() == [at for at in solution if game.outcome([at], misere) == "P"]


def test_p_positions_with_splits_and_draws():
    split = grundy.explore((1, 1), lambda at: range(at), parts=lambda at: at if at == (1, 1) else None)
    assert (split.solve().p_positions(), split.solve(misere=True).p_positions()) == ([(1, 1), 0], [1])
    assert grundy.from_edges([("loop", "loop"), (1, 0)]).solve(loopy=True).p_positions() == [0]
