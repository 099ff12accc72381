"""Scores, players, and graphs that state their play."""

import functools
import io
import random
from decimal import Decimal
from fractions import Fraction

import networkx
import pytest

import grundy

TREE = {"r": ["a", "b"], "a": ["p", "q"]}
SCORES = {"p": 3, "q": -1, "b": 2.5}


def tree(**attributes):
    digraph = networkx.DiGraph(TREE)
    for key, values in attributes.items():
        networkx.set_node_attributes(digraph, values, key)
    return digraph


def tree_moves(position):
    return TREE.get(position, [])


@pytest.mark.parametrize("seed", range(60))
def test_scores_and_extra_turns_agree_with_the_definitions(seed):
    chance = random.Random(seed)
    options = {at: chance.sample(range(at), chance.randint(min(at, 1) * (at > 2), min(at, 3))) for at in range(9)}
    scores = {at: chance.choice([-2, 0, 0.5, 7]) for at in options}
    players = {at: chance.choice([1, -1]) for at in options}

    @functools.cache
    def minimax(at):
        return (max if players[at] == 1 else min)(map(minimax, options[at]), default=scores[at])

    @functools.cache
    def wins(at):
        return any(wins(to) == (players[to] == players[at]) for to in options[at])

    scored = grundy.explore(8, options.get, score=scores.get, player=players.get, players=(1, -1)).solve()
    plain = grundy.explore(8, options.get, player=players.get, players=(1, -1)).solve()
    for solution in (scored, grundy.from_networkx(scored.to_networkx()).solve()):
        assert solution.play == "scored"
        for at in solution:
            assert (solution.score(at), solution.player(at)) == (minimax(at), players[at])
            assert set(solution.best_moves(at)) == {to for to in options[at] if minimax(to) == minimax(at)}
            assert (solution[at], solution.outcome(at)) == (None, None)
    for solution in (plain, grundy.from_networkx(plain.to_networkx()).solve()):
        assert all(solution.outcome(at) == "PN"[wins(at)] and solution.score(at) is None for at in solution)


@pytest.mark.parametrize(
    ("given", "expected"), [(2.0, 2), (10**30, 10**30), (0.1, 0.1), (Fraction(1, 4), 0.25), (Decimal("-1.50"), -1.5)]
)
def test_a_whole_score_is_an_int_and_any_other_a_float(given, expected):
    score = grundy.explore("r", tree_moves, score=lambda _: given).solve().score("r")
    assert (score, type(score)) == (expected, type(expected))


def test_the_player_at_the_start_wants_a_high_score_unless_called_min():
    for names, expected in [(("Ann", "Bo"), 2.5), (("MIN", "MAX"), 2.5), (("Ann", "Ann"), 3), (("MIN", "MIN"), -1)]:
        movers = dict(zip("ra", names))
        assert grundy.explore("r", tree_moves, score=SCORES.get, player=movers.get).solve().score("r") == expected


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"score": lambda _: None}, "the score of 'b' is None"),
        ({"score": lambda _: float("nan")}, "finite number"),
        ({"score": lambda _: "3"}, "finite number"),
        ({"score": SCORES.get, "ending": lambda _: None}, "scores or endings"),
        ({"player": lambda at: at, "players": ("r", "b")}, "two players"),
        ({"player": lambda _: None}, "the start has no player"),
        ({"score": SCORES.get, "players": "XO"}, "does not name two players"),
    ],
)
def test_unclear_scores_and_players_are_refused(keywords, message):
    with pytest.raises(grundy.InputError, match=message):
        grundy.explore("r", tree_moves, **keywords)


def test_a_graph_is_read_as_a_file_would_be():
    assert grundy.from_networkx(tree(score=SCORES)).solve().score("r") == 2.5
    assert grundy.from_networkx(tree(score=SCORES), play="normal").solve().outcome("r") == "N"
    stating = tree(gain=SCORES, side={"r": "Ann", "a": "Ann"})
    stating.graph.update(play="scored", score_from="gain", player_from="side", players=["Bo", "Ann"])
    assert grundy.from_networkx(stating).solve().score("r") == -1
    assert grundy.from_networkx(stating, players=("Ann", "Bo")).solve().score("r") == 3
    moves = [("a", "b", {"player": 0}), ("b", "c", {"player": 0})]
    assert grundy.from_edges(moves).solve().outcome("a") == "N"
    assert grundy.from_edges(moves, player_from="none").solve().outcome("a") == "P"
    assert grundy.from_edges({"r": ["a", 2], "a": [3, -1]}, play="scored").solve().score("r") == 2


def test_misere_play_is_stated_and_obeyed():
    stated = grundy.read(io.StringIO("digraph { play=misere; a -> b }")).solve()
    assert (stated.play, stated.misere, stated.outcome("a")) == ("misere", True, "P")
    assert grundy.read(io.StringIO("digraph { play=misere; a -> b }"), play="normal").solve().outcome("a") == "N"
    assert grundy.sum([stated, "nim@1"]).outcome == "N"
    with pytest.raises(grundy.InputError, match='play="normal"'):
        grundy.sum([stated, "nim@1"], misere=False)
    asked = grundy.from_edges([("a", "b")]).solve(misere=True)
    assert grundy.from_networkx(asked.to_networkx()).solve().outcome("a") == "P"
    assert "play" not in grundy.from_edges([("a", "b")]).solve().to_networkx().graph


@pytest.mark.parametrize(
    "attributes",
    [
        {"winner": {"p": 'X "\\\u200b', "q": "O", "b": "O"}},
        {"color": {"p": "red", "q": "blue", "b": "red"}},
        {"label": {"p": "3", "q": "-1", "b": "8"}},
        {"score": SCORES, "shape": {"r": "invtriangle", "a": "triangle"}},
    ],
)
def test_each_line_of_advice_can_be_pasted(attributes):
    digraph = tree(**attributes)
    with pytest.raises(grundy.InputError) as refusal:
        grundy.from_networkx(digraph)
    lines = str(refusal.value).splitlines()[1:]
    assert len(lines) > 1
    for line in lines:
        keywords = eval(f"dict({line.partition(': ')[2]})")
        assert grundy.from_networkx(digraph, **keywords).solve().best_move("r") in TREE["r"]


def test_a_scored_game_is_shown_by_its_scores():
    solution = grundy.explore("r", tree_moves, score=SCORES.get).solve()
    assert "has score 2.5" in repr(solution)
    assert solution.to_pandas().iloc[0].to_list() == ["r", 2.5, "first", ["b"]]
    assert "outcome" not in solution.to_networkx().nodes["r"]
    assert "2.5" in solution.to_svg()
    assert grundy.read(io.StringIO(solution.to_dot())).solve().score("r") == 2.5
    with pytest.raises(grundy.GrundyError, match="scored"):
        solution.p_positions()


def test_games_with_scores_or_players_have_no_sums():
    for keywords in ({"score": SCORES.get}, {"player": {"r": "L", "a": "R"}.get}):
        with pytest.raises(grundy.GrundyError, match="sum"):
            grundy.sum([grundy.explore("r", tree_moves, **keywords).solve(), "nim@2"])
