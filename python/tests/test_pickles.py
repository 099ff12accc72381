"""Pickles, which must hold all of a result, load without its file, and keep their form."""

import copy
import gzip
import io
import multiprocessing
import pickle
import pickletools
import shutil
import sys
from pathlib import Path

import networkx
import pytest
from conftest import split_heap

import grundy

DRAWING = 'digraph { rankdir=LR; a [shape=box, label="café"]; a -> b [label=go]; b -> c; a -> c }'
COLUMNS = ["position", "label", "grundy", "outcome", "remoteness", "moves", "best_moves", "score", "player", "exits"]


def reloaded(result):
    """`result` after two round trips, since a loaded result must pickle too."""
    return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))


def facts(solution):
    graph = solution.to_networkx()
    return (
        [solution.column(name) for name in COLUMNS],
        (solution.play, solution.game.start, solution.game.notes, solution.to_dot()),
        (graph.graph, list(graph.nodes(data=True)), list(graph.edges(data=True))),
    )


def takes(heap):
    return {f"take {count}": heap - count for count in (1, 2) if count <= heap}


def attributed():
    graph = networkx.DiGraph([(2, (1,), {"label": "go", "weight": 3}), ((1,), "0")], play="misere", title="mine")
    graph.nodes[2]["colour"] = "red"
    return graph.subgraph(graph)


GAMES = {
    "rule": lambda: grundy.rule("chomp@2x3").solve(misere=True),
    "rule with splits": lambda: grundy.rule("kayles@5", splits=True).solve(expand_splits=True),
    "named moves": lambda: grundy.explore(5, lambda n: takes(n), label=lambda n: f"heap {n}").solve(),
    "another start": lambda: grundy.explore(5, takes).with_start(3).solve(),
    "several starts": lambda: grundy.explore(starts=["a", "b"], moves=lambda at: [0] if at else []).solve(),
    "splits": lambda: grundy.explore(8, split_heap, parts=tuple).solve(),
    "endings": lambda: grundy.explore(5, takes, ending=lambda n: {0: "draw", 1: "win"}.get(n)).solve(),
    "cycles": lambda: grundy.explore(0, lambda n: [(n + 1) % 3, 9] if n < 3 else []).solve(loopy=True),
    "scores": lambda: grundy.explore(4, lambda n: takes(n) if n > 1 else [], score=lambda n: n - 0.5).solve(),
    "players": lambda: grundy.explore(5, takes, player=lambda n: n % 3 == 0, score=lambda _: 2).solve(),
    "edges": lambda: grundy.from_edges([(1, "1", "go"), ("1", ()), (2, 1)], start=1, play="misere").solve(),
    "scored edges": lambda: grundy.from_edges({"top": ["left", 2], "left": [3, -1]}, play="scored").solve(),
    "networkx": lambda: grundy.from_networkx(attributed()).solve(),
    "open file": lambda: grundy.read(io.StringIO(DRAWING), start="b").solve(),
}


@pytest.mark.parametrize("make", GAMES.values(), ids=GAMES)
def test_a_solution_pickles_whole(make):
    solution = make()
    assert facts(reloaded(solution)) == facts(copy.deepcopy(solution)) == facts(solution)


@pytest.mark.parametrize(
    ("name", "content", "keywords"),
    [
        ("g.dot", DRAWING.encode(), {}),
        ("g.dot", DRAWING.encode("utf-8-sig"), {"direction": "reversed"}),
        ("g.dot", DRAWING.encode("utf-16"), {"start": "café"}),
        ("g.dot", DRAWING.encode("gbk"), {"encoding": "gbk"}),
        ("g.dot.gz", gzip.compress(DRAWING.encode()), {"play": "misere"}),
        ("large.txt", b"a b\nb c\n" * 300_000, {}),
    ],
    ids=["plain", "marked", "wide", "chinese", "packed", "large"],
)
def test_a_game_outlives_its_file(tmp_path, name, content, keywords):
    path = tmp_path / name
    path.write_bytes(content)
    game = grundy.read(path, **keywords)
    expected = facts(game.solve())
    stored = pickle.dumps(game)
    path.unlink()
    assert facts(reloaded(pickle.loads(stored)).solve()) == expected


def test_every_sample_file_pickles_whole(root):
    paths = [path for path in sorted(root.glob("graphs/*")) if path.suffix in (".dot", ".txt", ".json", ".csv")]
    assert len(paths) > 3
    for path in paths:
        solution = grundy.read(path).solve(loopy=True)
        assert facts(reloaded(solution)) == facts(solution)


def test_a_game_on_a_board_outlives_its_file(root, tmp_path):
    path = Path(shutil.copy(root / "graphs/river.dot", tmp_path))
    solution = grundy.rule(f"node-kayles:{path}").solve()
    stored = pickle.dumps(solution)
    path.unlink()
    assert facts(reloaded(pickle.loads(stored)))[::2] == facts(solution)[::2]


def test_canonical_is_kept_if_it_pickles_and_otherwise_missed_aloud():
    kept, lost = (reloaded(grundy.explore(5, takes, canonical=form).solve()) for form in (abs, lambda n: abs(n)))
    assert kept[-4] == lost[4] == 1 and 6 not in kept
    with pytest.raises(grundy.InputError, match="`canonical`.*def"):
        lost.get(-4)
    with pytest.raises(grundy.InputError, match=r"set\(game\) or solution\.to_dict\(\)"):
        lost.get(9)
    assert 9 not in set(lost.game) and lost.to_dict().get(9) is None


def test_a_pickle_loads_where_its_functions_are_missing(monkeypatch):
    stored = pickle.dumps(grundy.search(4, takes))
    monkeypatch.delattr(sys.modules[__name__], "takes")
    found = pickle.loads(stored)
    assert (found.value, found.outcome) == (1, "N")
    with pytest.raises(grundy.InputError, match="this program lacks"):
        _ = found.winning_moves


def test_a_search_goes_on_or_brings_its_answers():
    for moves in (takes, lambda heap: takes(heap)):
        found = reloaded(grundy.search(5, moves, misere=True))
        assert (found.value, found.outcome, found.winning_moves, found.misere) == (2, "N", [4], True)
    with pytest.raises(grundy.InputError, match="could not be pickled"):
        grundy.sum([found, "nim@1"])


def results():
    solution = grundy.explore(7, lambda n: takes(n)).solve()
    board = grundy.geography(networkx.path_graph("abcd"), "a")
    total = grundy.sum([(solution, 5), board, grundy.search(4, takes), "nim@1"])
    return solution, board, total, grundy.sequence("kayles", 200), grundy.quotient(solution)


def answers(solution, board, total, sequence, quotient):
    return (
        solution.to_dict(),
        (board.value, board.outcome, board.winning_moves),
        (total.value, total.outcome, total.winning_moves, total.is_complete, total.to_dot()),
        (sequence.values, sequence.period, sequence.misere),
        (quotient.elements, quotient.p_portion, quotient.period, quotient.outcome([5, 7]), str(quotient)),
    )


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()}))
def test_results_and_errors_come_back_from_a_worker(method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert answers(*pool.apply_async(results).get(timeout=60)) == answers(*results())
        with pytest.raises(grundy.MissingFileError, match="no such file.dot") as caught:
            pool.apply_async(grundy.read, ["no such file.dot"]).get(timeout=60)
        assert caught.value.file == "no such file.dot"


def large_results():
    solution = grundy.explore(1100, split_heap, parts=tuple).solve()
    return solution[1100], grundy.sequence(moves=split_heap, up_to=45, misere=True).values


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_builds_large_games_after_its_parent_has():
    expected = large_results()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(large_results).get(timeout=60) == expected


def test_a_sum_keeps_its_report_without_the_functions_of_its_search():
    total = grundy.sum([grundy.search(4, lambda heap: takes(heap)), "nim@2"])
    loaded = reloaded(total)
    assert (str(loaded), loaded.winning_moves) == (str(total), total.winning_moves)
    with pytest.raises(grundy.InputError, match="could not be pickled"):
        loaded.to_svg()


def test_a_pickle_names_no_private_module():
    stored = pickle.dumps((results(), GAMES["networkx"]()), protocol=2)
    modules = {argument.split()[0] for code, argument, _ in pickletools.genops(stored) if code.name == "GLOBAL"}
    assert modules <= {"grundy", "_codecs", "__builtin__"}


def test_a_later_version_and_damaged_tables_are_refused():
    state = grundy.explore(5, takes).__getstate__()
    with pytest.raises(grundy.InputError, match="upgrade"):
        grundy.Game.__new__(grundy.Game).__setstate__({**state, "version": 2})
    state["origin"]["tables"]["options"] = b"\xff" * 4
    with pytest.raises(grundy.InputError, match="damaged"):
        grundy.Game.__new__(grundy.Game).__setstate__(state)


def test_the_pickles_of_version_1_load():
    solutions, others = pickle.loads((Path(__file__).parent / "version-1.pickle").read_bytes())
    assert len(solutions) >= 14
    for name, solution in solutions.items():
        assert facts(solution) == facts(GAMES[name]())
    assert answers(*others) == answers(*results())


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        (DRAWING, {"start": "café"}),
        ("digraph { a -> c; b -> c }", {"play": "misere"}),
        ("digraph { a -> s; s -> b; s -> b; s -> c; s [sum=true]; b [nimber=3]; c -> d }", {}),
        ("digraph { a -> b; a -> c -> a; b [terminal=draw] }", {}),
        ("digraph { a -> b -> c; a -> c; b -> d; c -> e; d [score=1.5]; e [score=-2] }", {"start": "a"}),
        ("digraph { a -> b -> 1; c -> b; c -> 2; a [start=true] }", {"play": "scored"}),
        ("digraph { a -> b -> c -> d; a [player=X]; b [player=X]; c [player=O] }", {"player_from": "player"}),
    ],
    ids=["labels", "misere", "splits", "endings", "scores", "unreached", "players"],
)
def test_a_game_pickles_after_its_large_file_has_changed(tmp_path, text, keywords):
    def whole(game):
        solution = game.solve(loopy="draw" in text)
        return [solution.column(name) for name in (*COLUMNS, "score_if_second_moves")], solution.play, game.start

    path = tmp_path / "g.dot"
    path.write_text(text + "\n" * 2**21, encoding="utf-8")
    game = grundy.read(path, **keywords)
    games = [game, game.with_start("b")]
    expected = [whole(own) for own in games]
    path.write_text("digraph { x -> y }")
    assert [whole(own) for own in reloaded(games)] == expected


def test_a_loaded_sum_or_quotient_never_reads_its_board_again(tmp_path):
    path = tmp_path / "b.dot"
    path.write_text("graph { a -- b -- c }")
    text = f"node-kayles:{path}"
    total = grundy.sum([text, "nim@1"])
    quotient = grundy.quotient(text)
    kept = grundy.sum([grundy.rule(text).solve(), "nim@1"]), grundy.quotient(grundy.rule(text))
    drawing = total.to_dot()
    stored = pickle.dumps((total, quotient, kept))
    path.write_text("graph { x -- y }")
    loaded_total, loaded_quotient, loaded_kept = pickle.loads(stored)
    assert (loaded_total.value, str(loaded_total), loaded_quotient.order) == (3, str(total), quotient.order)
    for call in (loaded_total.to_dot, loaded_quotient.__str__):
        with pytest.raises(grundy.InputError, match=r"b\.dot.*grundy\.rule\(text\)"):
            call()
    assert (str(loaded_kept[0]), str(loaded_kept[1])) == (str(kept[0]), str(kept[1]))
    assert "digraph" in loaded_kept[0].to_dot()
    assert copy.copy(total).to_dot() == drawing


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_keeps_functions_that_do_not_pickle(duplicate):
    found = grundy.search(4, lambda heap: takes(heap))
    total = grundy.sum([duplicate(found), "nim@2"])
    assert total.value == 3
    assert duplicate(total).to_dot() == total.to_dot()
    game = grundy.explore(5, takes, canonical=lambda heap: abs(heap))
    assert duplicate(game).solve()[-4] == duplicate(game.solve())[-4] == 1


def test_a_deep_copy_has_lists_of_its_own():
    total = grundy.sum(["nim@1"])
    copy.deepcopy(total).winning_moves.clear()
    assert len(total.winning_moves) == 1
