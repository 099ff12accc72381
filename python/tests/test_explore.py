"""Several starts, canonical forms, named moves and splits, against the definitions."""

import collections
import functools
import itertools
import pickle

import networkx
import pytest
from conftest import GRUNDYS_GAME, mex, split_heap

import grundy


def nim(heaps):
    return [(*heaps[:i], left, *heaps[i + 1 :]) for i, heap in enumerate(heaps) for left in range(heap)]


def in_order(heaps):
    return tuple(sorted(heaps))


def named_takes(heap):
    return {f"take {count}": heap - count for count in (1, 3, 4) if count <= heap}


def test_every_start_is_solved_and_comes_first(games):
    for game in games:
        starts = game.positions[::2]
        solution = grundy.explore(starts=iter([*starts, *starts]), moves=game.moves).solve()
        reached = networkx.multi_source_dijkstra_path_length(networkx.DiGraph(game.options), starts)
        assert list(solution)[: len(starts)] == starts
        assert solution.to_dict() == {position: game.value(position) for position in reached}


def test_several_starts_mark_none():
    assert grundy.explore(starts=[2, 7], moves=lambda _: []).start is None
    assert grundy.explore(starts=[7, 7], moves=named_takes).start == 7
    assert grundy.explore(None, lambda _: []).solve()[None] == 0
    assert grundy.explore(starts=range(15), moves=named_takes).solve().p_positions() == [0, 2, 7, 9, 14]
    assert grundy.explore(starts=range(15), moves=named_takes).solve(misere=True).p_positions() == [1, 3, 8, 10]


@pytest.mark.parametrize(
    ("keywords", "kind", "words"),
    [
        ({}, TypeError, "starts=positions"),
        ({"start": 1, "starts": [1]}, TypeError, "starts=positions"),
        ({"starts": []}, grundy.InputError, "empty"),
        ({"starts": "ab"}, grundy.InputError, "in a list"),
        ({"starts": itertools.count(), "max_positions": 100}, grundy.TooLargeError, "max_positions="),
        ({"starts": itertools.repeat(1), "max_positions": 100}, grundy.TooLargeError, "max_positions="),
        ({"start": 1, "canonical": 3}, TypeError, "`canonical` must be a function"),
    ],
)
def test_unclear_starts_are_refused(keywords, kind, words):
    with pytest.raises(kind, match=words):
        grundy.explore(moves=named_takes, **keywords)


def test_each_start_has_the_score_that_it_has_alone():
    def moves(position):
        return [(heap, -position[1]) for heap in named_takes(position[0]).values()]

    keywords = {"moves": moves, "score": lambda at: at[1], "player": lambda at: at[1], "players": (1, -1)}
    starts = [(heap, 1) for heap in range(12)]
    together = grundy.explore(starts=starts, **keywords).solve()
    assert [together.score(at) for at in starts] == [grundy.explore(at, **keywords).solve().score(at) for at in starts]
    with pytest.raises(grundy.InputError, match="1 is a start.*player="):
        grundy.explore(starts=[2, 1], moves=named_takes, score=lambda _: 1)


def test_any_form_of_a_position_can_be_looked_up():
    solution = grundy.explore((3, 1, 2), nim, canonical=in_order).solve()
    assert solution.game.start == (1, 2, 3)
    assert set(solution) == set(map(in_order, itertools.product(range(4), range(2), range(3))))
    for a, b, c in itertools.product(range(4), range(2), range(3)):
        assert solution[c, a, b] == a ^ b ^ c
        assert set(solution.winning_moves((b, a, c))) == {
            in_order(to) for to in nim((a, b, c)) if to[0] ^ to[1] == to[2]
        }
    assert (3, 0, 1) in solution and (3, 3, 3) not in solution
    assert grundy.sum([(solution, (3, 0, 1)), "nim@2"]).outcome == "P"


def test_a_position_whose_only_part_is_a_form_of_itself_is_no_split():
    game = grundy.explore((1, 2), nim, canonical=in_order, parts=lambda heaps: [heaps[::-1]])
    assert game.solve()[2, 1] == 3


def test_positions_are_equal_just_if_they_are_one_key_of_a_dictionary():
    pair = collections.namedtuple("pair", "a b")
    edges = [2**bits + step for bits in (15, 20, 30, 31, 32, 61, 64) for step in (-2, -1, 0, 1)]
    numbers = [0, 1, 1.0, True, -1, -2, 0.5, *edges]
    tuples = [(), *((number,) * count for number in numbers for count in range(1, 6)), pair(1, 1), (0, 1), (1, 0)]
    for options in ([*numbers, *tuples], [*numbers, *tuples][::-1]):
        game = grundy.explore("top", lambda at, options=options: options if at == "top" else [])
        assert repr(list(game)) == repr(["top", *dict.fromkeys(options)])
        assert all(option in game for option in options)


def test_the_names_of_moves_reach_figures_networkx_and_sums():
    solution = grundy.explore(10, named_takes).solve()
    assert solution.to_dict() == grundy.explore(10, lambda heap: named_takes(heap).values()).solve().to_dict()
    for source, target, label in solution.to_networkx().edges(data="label"):
        assert label == f"take {source - target}"
    assert "take 3" in solution.to_dot() and "take 3" not in solution.to_dot(move_labels=False)
    for component in (solution, grundy.search(10, named_takes)):
        assert set(grundy.sum([component]).winning_moves) == {(0, 10, 9, "take 1"), (0, 10, 7, "take 3")}


def test_a_move_has_the_first_of_its_names_as_text():
    def moves(heap):
        return {(0, 1): 0, "other": 0} if heap else {}

    for component in (grundy.explore(1, moves).solve(), grundy.search(1, moves)):
        assert grundy.sum(component).winning_moves == [(0, 1, 0, "(0, 1)")]


@pytest.mark.parametrize("parts", [tuple, lambda at: at if isinstance(at, tuple) else None])
def test_grundys_game_has_its_published_values(parts):
    solution = grundy.explore(starts=range(len(GRUNDYS_GAME)), moves=split_heap, parts=parts).solve()
    for heap, value in enumerate(GRUNDYS_GAME):
        found = grundy.search(heap, split_heap, parts)
        winning = {(a, b) for a, b in split_heap(heap) if GRUNDYS_GAME[a] == GRUNDYS_GAME[b]}
        assert solution[heap] == found.value == value
        assert set(solution.winning_moves(heap)) == set(found.winning_moves) == winning


def test_splits_count_less_against_the_cap():
    game = grundy.explore(60, split_heap, parts=tuple, max_positions=250)
    assert len(game) > 900
    for heap, cap in ((70, 250), (60, 59)):
        with pytest.raises(grundy.TooLargeError):
            grundy.explore(heap, split_heap, parts=tuple, max_positions=cap)


@pytest.mark.parametrize("named", [False, True])
def test_a_search_of_a_game_that_splits_heaps_lists_the_moves_of_each_about_once(named):
    calls = collections.Counter()

    def moves(heap):
        calls[heap] += 1
        return dict(enumerate(split_heap(heap))) if named else split_heap(heap)

    @functools.cache
    def value(heap):
        return mex(value(a) ^ value(b) for a, b in split_heap(heap))

    expected = [value(heap) for heap in range(301)]
    assert grundy.search(300, moves, lambda at: at if isinstance(at, tuple) else None).value == expected[300]
    assert sum(calls.values()) <= 301


@pytest.mark.parametrize("raised", [StopIteration(), KeyboardInterrupt()])
def test_an_exception_deep_in_a_game_that_splits_heaps_comes_through(raised):
    def parts(position):
        if position == (2, 5):
            raise raised
        return position if isinstance(position, tuple) else None

    with pytest.raises(type(raised)) as caught:
        grundy.search(40, split_heap, parts)
    assert caught.value is raised


def explored_value(start, moves, parts=None):
    return grundy.explore(start, moves, parts=parts).solve()[start]


def searched_value(start, moves, parts=None):
    return grundy.search(start, moves, parts).value


@pytest.mark.parametrize("value", [explored_value, searched_value])
@pytest.mark.parametrize(
    ("start", "table", "by_keys", "by_values"),
    [
        ("a", {"a": {"b": 1, "c": 2}, "b": {"c": 1}}, 2, 1),
        (2, {2: {1: 0.5, 0: 0.5}, 1: {0: 0.5}}, 2, 1),
        ((0, 0), {(0, 0): {(0, 1): 7}, (0, 1): {(1, 1): 7}}, 0, 1),
        (2, {2: {"take": 1, "resign": None}, 1: {"take": 0}}, 1, 2),
        (2, {2: {"resign": None}}, 1, 1),
        ("a", {"a": {"go": "b"}, "b": {"resign": None}}, 1, 0),
        ("a", {"a": {"b": None}, "b": {"go": "c"}}, 0, 1),
    ],
)
def test_a_dictionary_with_two_readings_is_refused_with_a_remedy_for_each(value, start, table, by_keys, by_values):
    with pytest.raises(grundy.InputError, match=r"two readings\n.*\.keys\(\)\n.*\.values\(\)"):
        value(start, lambda at: table.get(at, {}))
    assert value(start, lambda at: table.get(at, {}).keys()) == by_keys
    assert value(start, lambda at: table.get(at, {}).values()) == by_values


@pytest.mark.parametrize("value", [explored_value, searched_value])
@pytest.mark.parametrize(
    ("start", "table"),
    [
        (2, {2: {"one": 1, "two": 0}, 1: {"one": 0}}),
        (2, {2: {1: 1, 2: 0}, 1: {1: 0}}),
        ("a", {"a": {"x": "b", "y": "c"}, "b": {"x": "c"}}),
        (2, {2: {"take": 1, "resign": "over"}, 1: {"resign": "over"}}),
        (2, {2: {1: None, 0: None}, 1: {0: None}}),
    ],
)
def test_an_ordinary_dictionary_is_not_refused(value, start, table):
    assert value(start, lambda at: table.get(at, {})) == 2


def test_a_dictionary_may_hold_sums():
    for wrap in (dict.fromkeys, lambda options: dict(enumerate(options))):

        def moves(heap, wrap=wrap):
            return wrap(split_heap(heap))

        assert explored_value(20, moves, tuple) == searched_value(20, moves, tuple) == GRUNDYS_GAME[20]
        assert grundy.sequence(moves=moves, up_to=20).values == GRUNDYS_GAME[:21]
    with pytest.raises(grundy.InputError, match="two readings"):
        grundy.sequence(moves=lambda heap: {heap - 1: 0.5} if heap else {})


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("hooks", [{}, {"canonical": abs, "difficulty": abs}])
def test_a_tuple_has_the_moves_of_its_items(misere, hooks):
    def moves(heaps):
        return [(*heaps[:i], *left, *heaps[i + 1 :]) for i, heap in enumerate(heaps) for left in split_heap(heap)]

    for heaps in [(), (7,), (3, 7), (7, 3), (5, 5), (8, 2, 6)]:
        solution = grundy.explore(heaps, moves).solve(misere)
        found = grundy.search(heaps, split_heap, tuple, misere=misere, **hooks)
        total = grundy.sum([found])
        assert found.value == total.value == solution[heaps]
        assert found.outcome == total.outcome == solution.outcome(heaps)
        assert set(found.winning_moves) == set(solution.winning_moves(heaps))
        assert {move[1:3] for move in total.winning_moves} == {(heaps, to) for to in found.winning_moves}
    for heap in range(3, 21):
        expected = grundy.sum(f"grundy@{heap}", misere=misere).outcome
        assert grundy.search(heap, split_heap, tuple, misere=misere, **hooks).outcome == expected


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("canonical", [None, abs])
def test_a_sum_is_drawn_with_a_search_that_starts_from_a_tuple(misere, canonical):
    for heaps in [(3, 7), (7, 3), (6, 4), 8]:
        total = grundy.sum([grundy.search(heaps, split_heap, tuple, canonical=canonical, misere=misere)])
        drawing = total.to_dot()
        assert all(str(move.target) in drawing for move in total.winning_moves)


def test_the_items_of_a_tuple_keep_their_names_and_endings():
    moves = grundy.sum([grundy.search((1, 1, 1), named_takes, tuple)]).winning_moves
    assert [move[2:] for move in moves] == [((0, 1, 1), "take 1"), ((1, 0, 1), "take 1"), ((1, 1, 0), "take 1")]
    ending = {3: "loss"}.get
    assert grundy.search((3, 1), named_takes, tuple, ending=ending).winning_moves == [(3, 0)]
    with pytest.raises(grundy.InputError, match="leave out parts=tuple"):
        grundy.search((3, 1), named_takes, tuple, ending=ending, misere=True)


@pytest.mark.parametrize("value", [explored_value, searched_value])
def test_only_tuples_are_sums(value):
    assert value("aa", lambda word: [""] if word else [], tuple) == 1
    assert value(frozenset({1, 2}), lambda left: [frozenset()] if left else [], tuple) == 1
    assert value(("aa", "b", "cc"), lambda word: [""] if word else [], tuple) == 1


def test_any_form_of_a_sum_can_be_looked_up():
    solution = grundy.explore(8, split_heap, parts=tuple, canonical=abs).solve()
    for own in (solution, pickle.loads(pickle.dumps(solution))):
        assert own[5, -3] == GRUNDYS_GAME[3] ^ GRUNDYS_GAME[5]


def test_a_key_that_canonical_refuses_is_no_position():
    solution = grundy.explore((1, 2), nim, canonical=in_order).solve()
    for own in (solution, pickle.loads(pickle.dumps(solution))):
        assert 5 not in own and (1, "a") not in own.game
        assert own.get(5, "missing") == "missing"
        with pytest.raises(grundy.PositionError, match="`canonical` raises TypeError") as caught:
            own.outcome(5)
        assert isinstance(caught.value.__cause__, TypeError)
