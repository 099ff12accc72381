"""Games on networkx graphs, and searches as parts of sums, against the definitions and published values."""

import collections
import functools
import random
import threading

import networkx
import pytest
from conftest import mex, split_heap

import grundy

KINDS = [networkx.Graph, networkx.DiGraph, networkx.MultiGraph, networkx.MultiDiGraph]
NODES = [1, "1", "", (0, 1), frozenset("a"), "a -- b", 2.5]


def random_graph(seed):
    chance = random.Random(seed)
    nodes = chance.sample(NODES, chance.randint(1, len(NODES)))
    graph = KINDS[seed % 4]()
    graph.add_nodes_from(nodes)
    graph.add_edges_from((chance.choice(nodes), chance.choice(nodes)) for _ in range(chance.randint(0, 8)))
    return graph


def definition(game, graph):
    """The start of `game`, and a function from a position to pairs of a move and what it leaves."""
    nodes = list(graph)
    edges = list(graph.edges())
    arcs = [(i, a, b) for i, edge in enumerate(edges) for a, b in (edge, edge[::-1])[: 2 - graph.is_directed()]]

    def moves(position):
        token, gone = position
        if game is grundy.node_kayles:
            return [(v, (token, gone | {v, *networkx.all_neighbors(graph, v)})) for v in nodes if v not in gone]
        if game is grundy.arc_kayles:
            free = [edge for edge in edges if gone.isdisjoint(edge)]
            return [(tuple(sorted(edge, key=nodes.index)), (token, gone | {*edge})) for edge in free]
        if game is grundy.geography:
            return [(b, (b, gone | {a})) for _, a, b in arcs if a == token != b and b not in gone]
        return [(b, (b, gone | {i})) for i, a, b in arcs if a == token and i not in gone]

    return (nodes[0], frozenset()), moves


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("game", [grundy.node_kayles, grundy.arc_kayles, grundy.geography, grundy.edge_geography])
def test_boards_agree_with_the_definitions_alone_and_beside_a_heap(game, misere):
    for seed in range(120):
        graph = random_graph(seed)
        start, moves = definition(game, graph)

        @functools.cache
        def value(position, heap, misere, moves=moves):
            options = [(to, heap) for _, to in moves(position)] + [(position, left) for left in range(heap)]
            return mex(value(*option, misere) for option in options) if options else int(misere)

        token = [start[0]] if game in (grundy.geography, grundy.edge_geography) else []
        found = game(graph, *token, misere=misere)
        assert (found.value, found.outcome) == (value(start, 0, False), "N" if value(start, 0, misere) else "P")
        winning = {move for move, to in moves(start) if not value(to, 0, misere)}
        assert collections.Counter(found.winning_moves) == collections.Counter(winning)
        total = grundy.sum(["nim@2", found])
        expected = {(1, next(iter(token), None), move) for move, to in moves(start) if not value(to, 2, misere)}
        expected |= {(0, "2", str(left)) for left in range(2) if not value(start, left, misere)}
        assert {move[:3] for move in total.winning_moves} == expected
        assert total.outcome == ("N" if expected else "P")


def test_node_kayles_has_its_published_values():
    # OEIS A002187 and A316632. The values of Dawson's chess have the period 34 from 52 on.
    paths = [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2, 3, 3, 0]
    assert [grundy.node_kayles(networkx.path_graph(n)).value for n in range(21)] == paths
    assert grundy.node_kayles(networkx.path_graph(5 + 3 * 34)).value == paths[5]
    grids = [grundy.node_kayles(networkx.grid_2d_graph(3, n)).value for n in range(1, 11)]
    assert grids == [2, 1, 1, 0, 3, 3, 2, 2, 2, 3]


def test_the_empty_graph_has_no_moves():
    for game in (grundy.node_kayles, grundy.arc_kayles):
        for misere, outcome in ((False, "P"), (True, "N")):
            found = game(networkx.Graph(), misere=misere)
            assert (found.value, found.outcome, found.winning_moves) == (0, outcome, [])
            assert grundy.sum([found, "nim@2"]).outcome == "N"


def test_what_is_no_board_is_refused():
    with pytest.raises(grundy.InputError, match="networkx.Graph"):
        grundy.node_kayles([(1, 2)])
    with pytest.raises(grundy.PositionError, match="no node '1'"):
        grundy.geography(networkx.path_graph(3), "1")
    with pytest.raises(grundy.TooLargeError, match="max_positions="):
        grundy.node_kayles(networkx.grid_2d_graph(9, 9), max_positions=100)


def test_the_report_and_the_figure_of_a_sum_show_the_users_names():
    board = grundy.node_kayles(networkx.path_graph(["left", "middle", "right"]))
    total = grundy.sum([board, grundy.search(4, lambda n: {"halve": n // 2} if n else {})])
    assert [move.target for move in total.winning_moves] == ["left", "right"]
    assert "(left)" in str(total)
    for figure in (total.to_svg(), total.to_html()):
        assert "middle" in figure and "halve" in figure


@pytest.mark.parametrize("misere", [False, True])
def test_a_search_is_a_part_of_a_sum(games, misere):
    for game in games:
        tokens = (game.start, game.positions[len(game.positions) // 2], game.positions[-2:][0])
        searches = [grundy.search(token, game.moves, misere=misere) for token in tokens[:2]]
        total = grundy.sum([*searches, grundy.explore(tokens[2], game.moves).solve(misere)])
        expected = {(i, tokens[i], to) for i, to, after in game.sum_moves(tokens) if game.is_lost(after, misere)}
        assert {move[:3] for move in total.winning_moves} == expected
        assert total.outcome == game.outcome(tokens, misere)
        assert total.value == game.value(tokens[0]) ^ game.value(tokens[1]) ^ game.value(tokens[2])


@pytest.mark.parametrize("misere", [False, True])
def test_a_search_that_splits_heaps_adds_as_the_rule_does(misere):
    for heap in range(3, 16):
        total = grundy.sum([grundy.search(heap, split_heap, tuple), "cram@2x3"], misere=misere)
        expected = grundy.sum([f"grundy@{heap}", "cram@2x3"], misere=misere)
        assert (total.outcome, len(total.winning_moves)) == (expected.outcome, len(expected.winning_moves))


def test_positions_that_print_alike_stay_apart_in_a_sum():
    moves = {"top": [1, "1"], "1": [1], 1: []}.__getitem__
    assert [grundy.sum([grundy.search("top", moves), f"nim@{n}"]).winning_moves[0].target for n in (0, 1)] == [1, "1"]


def test_a_sum_calls_the_users_functions_on_its_own_thread_and_passes_their_exceptions_on():
    threads = set()
    raised = []

    def moves(heap):
        threads.add(threading.get_ident())
        if raised:
            raise raised[0]
        return range(heap)

    found = grundy.search(9, moves)
    total = grundy.sum([found, "cram@3x6"])
    assert [move.target for move in total.winning_moves if move.component == 0] == [4]
    assert threads == {threading.get_ident()}
    raised.append(ZeroDivisionError())
    for call in (lambda: grundy.sum([found, "nim@1"]), total.to_svg):
        with pytest.raises(ZeroDivisionError):
            call()


def test_searches_for_different_plays_need_the_play_of_their_sum():
    searches = [grundy.search(1, range, misere=misere) for misere in (False, True)]
    with pytest.raises(grundy.InputError, match="misere=True"):
        grundy.sum(searches)
    assert [grundy.sum(searches, misere=misere).outcome for misere in (False, True)] == ["P", "N"]
