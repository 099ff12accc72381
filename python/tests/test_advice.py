"""The keywords that errors and warnings suggest, which must be valid Python and must work."""

import ast
import inspect
import io
import re
import warnings

import networkx
import pytest

import grundy

KEYWORDS = set(inspect.signature(grundy.read).parameters)
STRING = r'"(?:[^"\\]|\\.)*"'
VALUE = rf"(?:{STRING}|\((?:{STRING}|, )*\)|\{{(?:{STRING}|[:,] )*\}}|\.\.\.|\w+)"
ARGUMENT = rf"\b(?:{'|'.join(KEYWORDS)})={VALUE}"
# A keyword must not be followed by a value or another keyword, as the words of a command line would be.
LEFT_OVER = r" (?:\w+=|\d|or \d)|, (?:reversed|both)\b"

# Each has a reading that takes two keywords, or one with several values.
TEXTS = [
    ("g.json", '{"0": {"0": "a", "1": "b"}, "1": {"0": "b", "1": "c"}}'),
    ("g.txt", "x a b\ny b c\nx a c\ny c d\n"),
    ("g.csv", "alpha,beta,gamma\n1,2,3\n2,3,4\n"),
    ("g.mtx", "%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 3\n"),
    ("g.dot", "graph { a -- b }"),
    ("g.txt", "3 1\n1 2\n"),
    ("g.dot", "digraph { a -> b; a -> c -> d; b [winner=X]; d [winner=O] }"),
]


def messages(read, **keywords):
    """The error and the notes of one reading."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return read(**keywords).notes
        except grundy.GrundyError as error:
            return [str(error)]


def try_advice(read):
    """Tries every suggestion in the messages of `read`, and returns how many there were."""
    tried = 0
    for message in messages(read):
        assert not re.search(r"\s--[a-z]", message)
        # `start=true` is an attribute to write into a file.
        for match in re.finditer(rf"{ARGUMENT}(?:, {ARGUMENT})*", message.replace("start=true", "")):
            assert not re.match(LEFT_OVER, match.string[match.end() :]), message
            arguments = ast.parse(f"read({match[0]})", mode="eval").body.keywords
            is_choice = len({argument.arg for argument in arguments}) < len(arguments)
            for group in [[argument] for argument in arguments] if is_choice else [arguments]:
                values = {argument.arg: ast.unparse(argument.value) for argument in group}
                if not {"...", "N"} & {*values.values()}:
                    after = messages(read, **{name: ast.literal_eval(value) for name, value in values.items()})
                    assert not any("is not known" in text for text in after), message
                    assert after != messages(read), message
                    tried += 1
    return tried


@pytest.mark.parametrize(("name", "text"), TEXTS)
def test_advice_with_several_keywords_can_be_pasted(name, text):
    def read(**keywords):
        file = io.StringIO(text)
        file.name = name
        return grundy.read(file, **keywords)

    assert try_advice(read) >= 1


def test_the_advice_on_every_sample_file_can_be_pasted(root):
    paths = [path for path in sorted(root.glob("tests/data/**/*")) if path.is_file()]
    assert sum(try_advice(lambda path=path, **keywords: grundy.read(path, **keywords)) for path in paths) > 10


def test_a_search_suggests_only_keywords_that_it_takes():
    def moves(number):
        return [1, number - 1] if number > 1 else range(number)

    with pytest.raises(grundy.TooLargeError, match="always_ends=True"):
        _ = grundy.search(10**6, moves, misere=True, max_positions=1000).winning_moves
    found = grundy.search(
        "top", lambda at: [1, 10**6] if at == "top" else range(at)[-1:], misere=True, max_positions=99
    )
    with pytest.raises(grundy.TooLargeError, match=r"only \.value or \.outcome"):
        _ = found.winning_moves


def test_a_game_with_no_start_is_told_how_to_get_one():
    game = grundy.explore(starts=[10, 20], moves=lambda _: [])
    solution = game.solve()
    with pytest.raises(grundy.PositionError, match=r"10.*20.* \(add the pair \(solution, position\)"):
        grundy.sum([solution])
    assert grundy.sum([(solution, 10)]).value == 0
    for options in ({"depth": 1}, {"strategy": True}):
        with pytest.raises(grundy.PositionError, match=r"10.*20.* \(choose one with game\.with_start"):
            solution.to_dot(**options)
        assert "10" in game.with_start(10).solve().to_dot(**options)


def test_the_graphs_of_one_file_are_not_taken_for_several_files(tmp_path):
    one = tmp_path / "one.g6"
    several = tmp_path / "several.g6"
    one.write_text("Bg\n")
    several.write_text("Bg\nBw\n")
    for call, words in [
        (lambda: grundy.read(one), "networkx.read_graph6"),
        (lambda: grundy.read(several, graph=2), "networkx.read_graph6"),
        (lambda: grundy.rule(f"node-kayles:{several}"), "networkx.read_graph6"),
        (lambda: grundy.read(several), "a loop over N"),
    ]:
        with pytest.raises(grundy.InputError, match=words) as caught:
            call()
        assert not re.search("the files|game=|FILE", str(caught.value))
    assert [grundy.node_kayles(graph).value for graph in networkx.read_graph6(several)] == [2, 1]
