// Scored games, and games in which a player moves twice running.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { visit, write } = require("./browser.js");

/** Plays of one and of two moves meet at m. */
const MEETING = "digraph { r -> {a m}; a -> {m z}; m -> {p q}; p [score=3.5]; q [score=-1]; z [score=-4] }";
/** Ann wins only by moving twice. */
const EXTRA_TURN =
  "digraph { a [player=Ann]; b [player=Ann]; c [player=Bo]; d [player=Bo]; a -> {b d}; b -> c; d -> e }";

function visitGame(text, use, flags = "") {
  write("game.dot", text);
  return visit(`annotate game.dot${flags}`, use);
}

test("a scored game shows its scores and its best line, and never a winner", () =>
  visitGame(MEETING, async (user) => {
    assert.deepEqual((await user.values()).sort(), ["-1", "-1", "-4", "-4", "3.5", "3.5 / -1"]);
    assert.deepEqual(await user.winningArrows(), ["m>q", "r>m"]);
    await user.sees("best play gives the score -1");
    await user.pick("m");
    await user.sees("If the first player is to move, its score is max{3.5, -1} = 3.5.");
    await user.sees("Best for the second player: m → q");
    assert.doesNotMatch(await user.text("body"), /win|lose|Grundy|mex|P-position|Put a token/i);
    assert.equal(await user.count(".lost"), 0);
  }));

test("a scored match knows who is to move where plays meet, even after a reload", () =>
  visitGame(MEETING, async (user) => {
    await user.press("The page moves first");
    await user.sees("played r → m. Your move, as the second player.");
    await user.reload();
    await user.sees("With the second player to move, best play gives the score -1.");
    await user.press("m → p");
    await user.sees("The final score is 3.5. You (the second player) wanted it low.");
    await user.press("Undo");
    await user.sees("Your move, as the second player.");
    await user.press("New game");
    await user.press("I move first");
    await user.press("r → m");
    await user.sees("The page (the second player) played m → q. The final score is -1.");
  }));

test("the quiz of a scored game gives the ends, and takes a number however it is spelled", () =>
  visitGame(MEETING, async (user) => {
    await user.goTo("quiz=1");
    assert.deepEqual((await user.values()).sort(), ["-1", "-4", "3.5"]);
    assert.equal(await user.count(".edge.wins, .edge.best"), 0);
    await user.sees("Score of m, with the first player / the second player to move");
    await user.focus("#answer");
    await user.type("3.5");
    await user.sees("Type two numbers");
    await user.type("-1 / 3.5");
    await user.sees("No, m is not -1 / 3.5.");
    for (const answer of ["+3.50 / -1", "-4.0", "-1"]) await user.type(answer);
    await user.sees("3 right, 0 shown, and that is all.");
  }));

test("either side moves again after a move that keeps the turn", () =>
  visitGame(EXTRA_TURN, async (user) => {
    await user.sees("At a, Ann is to move, and wins.");
    assert.deepEqual(await user.winningArrows(), ["a>b", "b>c", "d>e"]);
    await user.press("The page moves first");
    await user.sees("The page (Ann) played a → b. The page (Ann) played b → c. You have no move. The page (Ann) wins.");
    await user.press("New game");
    await user.press("I move first");
    await user.press("a → b");
    await user.sees("Your move, as Ann.");
    await user.press("b → c");
    await user.sees("The page has no move. You (Ann) win!");
    for (const button of ["Undo", "Undo", "a → d"]) await user.press(button);
    await user.sees("You have no move. The page (Bo) wins.");
  }));

test("the quiz of a game with extra turns asks for outcomes, and says whose they are", () =>
  visitGame(EXTRA_TURN, async (user) => {
    await user.goTo("quiz=1&solved=c&solved=e&solved=d");
    await user.sees("Outcome (P, N or D) of b, with Ann to move");
    await user.focus("#answer");
    for (const answer of ["n", "n"]) await user.type(answer);
    await user.sees("and that is all.");
  }));

test("a page that can keep the turn for ever stops, and calls it a draw", () =>
  visitGame(
    'digraph { node [player="<i>Ann</i>"]; a [start=true]; b; c [player=Bo]; a -> b -> a; a -> c -> d }',
    async (user) => {
      await user.press("The page moves first");
      await user.sees("The page (<i>Ann</i>) played b → a. The page can keep the turn for ever. It is a draw.");
      assert.equal(await user.count("button.move"), 0);
    },
    " --loopy",
  ));
