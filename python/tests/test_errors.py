"""Errors, caps, signals and threads."""

import io
import itertools
import multiprocessing
import pickle
import subprocess
import sys
import threading

import pytest

import grundy


def countdown(number):
    return [number - 1] if number else []


REFUSALS = [
    (lambda: grundy.read("no such file.dot"), FileNotFoundError, "no such file.dot"),
    (lambda: grundy.read(io.StringIO("graph { a -- b }")), ValueError, 'direction="written"'),
    (lambda: grundy.read(io.StringIO("digraph {} digraph {}")), ValueError, "graph=N"),
    (lambda: grundy.read(io.StringIO("a b"), format="xls"), ValueError, '"edges"'),
    (lambda: grundy.rule("chomp@20x20"), grundy.TooLargeError, "grundy.sum()"),
    (lambda: grundy.rule("nim@3").solve()["4"], KeyError, "nearest names"),
    (lambda: grundy.explore(3, countdown).solve()["3"], KeyError, "no position '3'"),
    (lambda: grundy.explore(3, countdown, ending=lambda _: "won"), ValueError, '"win"'),
    (lambda: grundy.explore(5000, countdown).solve().to_svg(), grundy.TooLargeError, "force=True"),
    (lambda: grundy.explore(3, countdown).solve().to_pandas(["value"]), ValueError, '"grundy"'),
    (lambda: grundy.from_edges(["ab"]), ValueError, "not a move"),
    (lambda: grundy.sum([grundy.from_edges([(1, 2), (3, 2)]).solve()]), KeyError, "(solution, position)"),
    (lambda: grundy.sum(grundy.rule("nim@2").solve(misere) for misere in (True, False)), ValueError, "misere=True"),
]


@pytest.mark.parametrize(("call", "kind", "words"), REFUSALS)
def test_a_refusal_names_keywords_and_no_flags(call, kind, words):
    with pytest.raises(kind) as caught:
        call()
    assert isinstance(caught.value, grundy.GrundyError)
    assert words in str(caught.value)
    assert " --" not in str(caught.value)


def test_an_error_in_a_file_has_its_line(tmp_path):
    path = tmp_path / "g.txt"
    path.write_text("a b\nb c\nc b\n")
    with pytest.raises(grundy.CycleError, match="loopy=True") as caught:
        grundy.read(path).solve()
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.cycle) == (str(path), 3, ["b", "c"])


@pytest.mark.parametrize("first", [0, 3, 29])
def test_a_cycle_is_made_of_the_users_positions(first):
    def moves(position):
        return [("at", position[1] + 1 if position[1] < 29 else first)]

    for solve in (lambda: grundy.explore(("at", 0), moves).solve(), lambda: grundy.search(("at", 0), moves)):
        with pytest.raises(grundy.CycleError, match=f"'at', {first}") as caught:
            solve()
        assert caught.value.cycle == [("at", number) for number in range(first, 30)]


@pytest.mark.parametrize("solver", [grundy.explore, grundy.search])
def test_the_users_exception_comes_through_unchanged(solver, capfd):
    raised = ZeroDivisionError("mine")

    def fail(position):
        raise raised

    def fail_late(number):
        yield number + 1
        if number == 0:
            raise raised

    class Touchy(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            raise raised

    for call in (
        lambda: solver(0, fail),
        lambda: solver(0, fail_late),
        lambda: solver(3, countdown, parts=fail),
        lambda: solver(Touchy(1), lambda _: [Touchy(1)]),
    ):
        with pytest.raises(ZeroDivisionError) as caught:
            call()
        assert caught.value is raised
    with pytest.raises(TypeError, match="unhashable"):
        solver(0, lambda _: [[1]])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("raised", [KeyboardInterrupt(), ZeroDivisionError()])
def test_a_search_goes_on_after_an_exception_in_any_call(raised):
    calls_left = [-1]

    def count_call():
        assert calls_left[0] != 0, "no call follows the one that has raised"
        calls_left[0] -= 1
        if calls_left[0] == 0:
            raise raised

    class Heap(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            count_call()
            return int(self) == int(other)

    def moves(heap):
        for taken in (1, 3, 4):
            count_call()
            if taken <= heap:
                yield Heap(heap - taken)

    def canonical(heap):
        count_call()
        return Heap(heap)

    for failing_call in itertools.count(1):
        calls_left[0] = -1
        found = grundy.search(Heap(11), moves, canonical=canonical, misere=True)
        calls_left[0] = failing_call
        try:
            _ = found.value, found.winning_moves
        except type(raised) as caught:
            assert caught is raised
        else:
            assert calls_left[0] > 0
            break
        calls_left[0] = -1
        assert (found.value, found.winning_moves) == (2, [10, 8])
    assert failing_call > 50


def test_the_users_functions_may_call_the_package():
    def moves(number):
        with pytest.raises(ZeroDivisionError):
            grundy.search(0, lambda _: 1 / 0)
        return countdown(number)

    assert grundy.explore(3, moves).solve()[3] == grundy.search(3, moves).value == 1


@pytest.mark.parametrize("solver", [grundy.explore, grundy.search])
def test_endless_rules_stop_at_the_cap(solver):
    for moves in (lambda n: [n + 1], lambda n: itertools.count(n + 1), lambda n: itertools.repeat(1) if n == 0 else ()):
        with pytest.raises(grundy.TooLargeError, match="max_positions="):
            solver(0, moves, max_positions=1000)
    with pytest.raises(grundy.TooLargeError, match="max_positions="):
        solver(0, countdown, parts=lambda _: itertools.count(), max_positions=1000)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize(
    "endless",
    [
        "grundy.sum(['cram@9x11'], max_positions=10**8)",
        "grundy.quotient('octal:0.07', max_order=10**7, max_positions=10**9)",
        "grundy.explore(0, lambda _: itertools.repeat(1), max_positions=10**8)",
        "grundy.search(0, lambda n: range(n + 1, 10**9, 10**6), max_positions=10**8)",
    ],
)
def test_ctrl_c_stops_a_long_run(endless):
    # The alarm has the handler of Ctrl-C, and unlike a signal from outside it is sure to come during the call.
    script = f"""
import grundy, itertools, signal
try:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    {endless}
except KeyboardInterrupt:
    print("stopped, and then", grundy.sum(["nim@3"]).value)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=True)
    assert done.stdout == "stopped, and then 3\n"


def test_other_threads_run_while_rust_works():
    # With such an interval, this thread gets no turn unless the other gives up the GIL.
    interval, events = sys.getswitchinterval(), []
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=lambda: events.append(len(grundy.rule("wythoff@150,150"))))
        worker.start()
        events.append("meanwhile")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["meanwhile", 151 * 151]


def value_of_wythoff(side):
    return grundy.rule(f"wythoff@{side},{side}").solve()[side, side]


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_has_threads_of_its_own():
    expected = value_of_wythoff(60)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(value_of_wythoff, [60]).get(timeout=60) == expected
