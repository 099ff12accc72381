"""Where games come from, and where results go."""

import io
import shutil
import xml.etree.ElementTree

import networkx
import pandas
import pytest

import grundy

RIVER = {"spring": 2, "falls": 1, "lake": 0, "mill": 2, "bridge": 1, "sea": 0}


def test_files_and_their_keywords(root):
    game = grundy.read(root / "graphs/river.dot")
    assert (game.solve().to_dict(), game.start, len(game)) == (RIVER, "spring", 6)
    assert grundy.read("graphs/river.dot", start="mill").start == "mill"
    assert grundy.read(io.StringIO("é b\n"), direction="reversed").options("b") == ["é"]
    table = io.BytesIO("junk\nx;y\né;b\n".encode("cp1252"))
    keywords = {"skip_lines": 1, "header": True, "delimiter": ";", "source_column": 2, "target_column": "x"}
    assert grundy.read(table, encoding="cp1252", **keywords).options("b") == ["é"]
    marked = io.StringIO("digraph { a -> b; b [winner=X] }")
    assert grundy.read(marked, result_from="winner", results={"X": "second"}).solve().outcome("a") == "P"


def test_a_doubt_is_an_error_or_as_written_a_warning_at_the_callers_line():
    text = "digraph { top -> heap-1 }"
    with pytest.raises(grundy.InputError, match="as_written=True"):
        grundy.read(io.StringIO(text))
    moves = [("Start", "Middle"), ("middle", "End")]
    with pytest.raises(grundy.InputError, match="as_written=True"):
        grundy.from_edges(moves)
    with pytest.warns(grundy.GrundyWarning, match="middle"):
        grundy.from_edges(moves, as_written=True)
    with pytest.warns(grundy.GrundyWarning, match="heap-1") as caught:
        game = grundy.read(io.StringIO(text), as_written=True)
    assert caught[0].filename == __file__
    assert game.notes == [str(caught[0].message)]


def test_positions_of_rules_are_found_by_numbers_and_tuples():
    solution = grundy.rule("nim@3,4").solve()
    assert solution["3,4"] == solution[3, 4] == 7
    assert solution.winning_moves((3, 4)) == ["3,3"]
    assert grundy.rule("subtract:1,2@9").solve()[8] == 2
    assert (9, 9) not in solution
    assert solution.get((9, 9), "none") == "none"


def test_objects_that_print_alike_stay_apart():
    positions = [1, "1", "1 (2)", None, (), "\ud800", '"a" <b> \\N', ""]
    pairs = list(zip(positions, positions[1:]))
    for game in (grundy.from_edges(pairs), grundy.explore(1, lambda at: [to for own, to in pairs if own == at])):
        solution = game.solve()
        assert list(solution.items()) == list(zip(positions, [1, 0] * 4))
        assert grundy.sum([(solution, 1)]).winning_moves[0].target == "1"
        assert list(grundy.read(io.StringIO(solution.to_dot())).solve().values()) == [1, 0] * 4
        assert solution.to_pandas().position.tolist() == positions
        xml.etree.ElementTree.fromstring(solution.to_svg())


def test_networkx_attributes_mean_what_they_do_in_a_file():
    graph = networkx.MultiDiGraph([("top", "both"), ("both", 3), ("both", 3), ("both", (1, 2)), ((1, 2), "end")])
    graph.add_edge("other", "tie", label="agree")
    networkx.set_node_attributes(graph, {"both": {"sum": True}, 3: {"nimber": 3}, "tie": {"terminal": "draw"}})
    graph.nodes["top"].update(start=True, label="The top", colour="red")
    game = grundy.from_networkx(graph)
    solution = game.solve()
    assert (game.start, solution["both"], solution[3], solution.outcome("other")) == ("top", 1, 3, "D")
    assert "The top" in solution.to_dot()
    back = solution.to_networkx()
    assert (back.nodes["top"]["colour"], back.nodes["both"]["grundy"]) == ("red", 1)
    assert back.edges["other", "tie", 0] == {"label": "agree", "winning": False}
    assert grundy.from_networkx(back).solve().to_dict() == solution.to_dict()
    assert "grundy" not in graph.nodes["top"]


def test_an_undirected_graph_needs_a_direction():
    with pytest.raises(grundy.InputError, match='direction="both"'):
        grundy.from_networkx(networkx.path_graph(3))
    assert grundy.from_networkx(networkx.path_graph(3), direction="both").move_count == 4


def test_results_go_to_networkx_and_pandas(root):
    solution = grundy.read("graphs/river.dot").solve()
    graph, table = solution.to_networkx(), solution.to_pandas()
    assert dict(graph.nodes(data="grundy")) == dict(zip(table.position, table.grundy)) == RIVER
    assert all(winning == (RIVER[to] == 0) for _, to, winning in graph.edges(data="winning"))
    assert graph.edges["spring", "lake"]["label"] == "drift"
    assert table.winning_moves[0] == ["lake"]
    assert str(grundy.from_edges([(1, 1), (2, 3)]).solve(loopy=True).to_pandas().grundy.dtype) == "Int64"


@pytest.mark.parametrize("has_graphviz", [True, False])
def test_figures(root, monkeypatch, has_graphviz):
    assert shutil.which("dot")
    if not has_graphviz:
        monkeypatch.setenv("PATH", "")
    solution = grundy.read("graphs/river.dot").solve()
    picture = solution.to_svg()
    assert {*RIVER} <= {text.strip() for text in xml.etree.ElementTree.fromstring(picture).itertext()}
    assert ("graphviz" in picture.lower()) == has_graphviz
    assert "bridge" not in solution.to_svg(depth=1, style="mono")
    assert "tikzpicture" in solution.to_tikz()
    assert "<script" in solution.to_html()
    assert "spring" in grundy.sum([solution, "nim@2"]).to_svg()


def test_a_notebook_gets_a_figure_or_a_table():
    small, large = (
        grundy.explore(f"<{n}", lambda at: [f"<{int(at[1:]) - 1}"] * (at != "<0")).solve() for n in (5, 5000)
    )
    assert ("<svg" in small._repr_svg_(), small._repr_html_()) == (True, None)
    assert large._repr_svg_() is None
    assert "<td>&lt;5000</td><td>0</td><td>P</td><td>5000</td>" in large._repr_html_()


def test_a_dictionary_lists_the_options_of_each_position():
    options = {(2, 1): [(1, 0), (0, 0)], (1, 0): {(0, 0)}, "alone": [], 2: range(2)}
    game, graph = grundy.from_edges(options, start=(2, 1)), networkx.DiGraph(options)
    assert {at: game.options(at) for at in game} == networkx.to_dict_of_lists(graph)
    assert game.solve()[game.start] == 2


def test_moves_come_in_any_ordered_form():
    pairs = [((2, 1), (1, 0)), ((1, 0), (0, 0))]
    table = pandas.DataFrame(pairs, columns=["source", "target"])
    graph = networkx.DiGraph(pairs)
    for given in (
        graph.edges,
        graph.edges(data=True),
        dict(pairs).items(),
        dict.fromkeys(pairs),
        map(list, pairs),
        table.to_numpy(),
        table.itertuples(index=False),
        zip(table["source"], table["target"]),
    ):
        assert grundy.from_edges(given).solve().to_dict() == {(2, 1): 0, (1, 0): 1, (0, 0): 0}


@pytest.mark.parametrize(
    ("given", "remedy"),
    [
        ({(2, 1): (1, 0)}, "pass a list of them"),
        ({("a", "b"): "a label"}, "pass a list of them"),
        ({"a": "bc"}, "[option, ...]"),
        ([b"ab"], "(source, target)"),
        ([{1, 2}], "(source, target)"),
        ([{0: "a", 1: "b"}], "(source, target)"),
        ((1, 2), "(source, target)"),
        ("game.dot", "grundy.read"),
        (networkx.DiGraph([((2, 1), (1, 0))]), "from_networkx"),
        (grundy.from_edges([((2, 1), (1, 0))]), "a game already"),
        (pandas.DataFrame({("move", "from"): [1], ("move", "to"): [0]}), "zip("),
        (pandas.Series({3: [2, 1], 2: [1, 0]}), ".to_dict()"),
        (pandas.DataFrame({"source": ["a"], "target": ["b"]}).itertuples(), "index=False"),
    ],
)
def test_what_could_be_misread_as_moves_is_refused(given, remedy):
    with pytest.raises(grundy.InputError) as caught:
        grundy.from_edges(given)
    assert remedy in str(caught.value)


@pytest.mark.parametrize("solver", [grundy.explore, grundy.search])
@pytest.mark.parametrize(
    ("returned", "remedy"),
    [("ab", "in a list"), (b"ab", "in a list"), ({"take": "end"}, "values"), (pandas.DataFrame({"to": [1]}), "column")],
)
def test_what_could_be_misread_as_positions_is_refused(solver, returned, remedy):
    if not isinstance(returned, dict):
        with pytest.raises(grundy.InputError, match=f"`moves`.*{remedy}"):
            solver("start", lambda at: returned if at == "start" else [])
    with pytest.raises(grundy.InputError, match=f"`parts`.*{remedy}"):
        solver("start", lambda _: [], parts=lambda at: returned if at == "start" else None)


def test_positions_come_in_any_collection():
    graph = networkx.DiGraph([("two", "one"), ("two", "none"), ("one", "none")])
    for moves in (graph.__getitem__, lambda at: dict.fromkeys(graph[at]), lambda at: frozenset(graph[at])):
        assert grundy.explore("two", moves).solve()["two"] == grundy.search("two", moves).value == 2


def test_one_item_is_not_taken_for_a_list_of_them():
    solution = grundy.rule("nim@3").solve()
    assert grundy.sum(solution).value == 3
    assert list(solution.to_pandas("grundy")) == ["grundy"]
    assert solution.to_dot(show="remoteness") == solution.to_dot(show=["remoteness"]) != solution.to_dot()
    for call, remedy in [
        (lambda: grundy.sum(solution.game), "solve"),
        (lambda: grundy.sum({"nim@3": 2}), "keys"),
        (lambda: grundy.quotient("kayles").outcome("12"), "in a list"),
        (lambda: grundy.quotient("kayles").product({1: 2}), "keys"),
    ]:
        with pytest.raises(grundy.InputError, match=remedy):
            call()


def test_a_drawing_puts_no_script_into_its_picture():
    drawing = r"""digraph {
        a [fontname="x\" onload=\"planted()", URL="javascript:planted()"]
        b [URL="https://example.org/"]
        a -> b
    }"""
    picture = xml.etree.ElementTree.fromstring(grundy.read(io.StringIO(drawing)).solve().to_svg())
    values = [value for element in picture.iter() for value in element.attrib.values()]
    assert "https://example.org/" in values
    assert not [value for value in values if "planted" in value]
