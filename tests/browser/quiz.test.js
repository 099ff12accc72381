// The quiz keeps the student's progress, and its own secrets.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PHONE, solved, visit, visitTwice, write } = require("./browser.js");

/** Answers the open question as the command does, and returns the name of its position. */
async function answerRight(user, rows) {
  const name = (await user.text("#question")).split(" of ")[1];
  await user.type(String(rows.get(name).grundy));
  return name;
}

test("what has been found outlasts a look at the values, until the quiz is started again", () =>
  visitTwice("annotate river.dot", {
    async steps(user) {
      await user.hit("#quiz");
      await answerRight(user, solved("river.dot"));
      await user.press("Start again");
      await user.sees("0 right, 0 shown, 6 to go.");
      for (let count = 0; count < 4; count++) await answerRight(user, solved("river.dot"));
    },
    async check(user) {
      await user.hit("#quiz");
      assert.equal((await user.values()).length, 6);
      await user.hit("#quiz");
      await user.sees("4 right, 0 shown, 2 to go.");
      assert.equal((await user.values()).length, 4);
    },
  }));

test("showing one value tells nothing of its open options", () =>
  visitTwice("annotate river.dot", {
    async steps(user) {
      await user.hit("#quiz");
      await user.pick("falls");
      await user.press("Show the mex");
      await user.sees("falls: Its Grundy value is mex{?} = 1.", "#feedback");
      await user.pick("falls");
    },
    async check(user) {
      assert.deepEqual(await user.values(), ["1"]);
      assert.equal(await user.count(".edge.wins, button.winning, .lost:not(.hidden)"), 0);
      await user.sees("lake: ?");
      assert.doesNotMatch(await user.text(), /Winning|mex\{\d/);
    },
  }));

test("the winning moves appear once all the options are known", () =>
  visit("annotate river.dot", async (user) => {
    await user.goTo("quiz=1&shown=falls&solved=mill");
    await user.pick("falls");
    await user.sees("mex{2, ?} = 1");
    assert.deepEqual(await user.winningArrows(), []);
    await user.goTo("quiz=1&shown=falls&solved=mill&solved=lake");
    assert.deepEqual(await user.winningArrows(), ["falls>lake"]);
  }));

for (const [game, name, reason] of [
  ["minimax.dot", "root", "max{?} = 5"],
  ["kayles.dot", "1+2", "? XOR ? = 3"],
  ["roundabout.dot --loopy", "gate", "∞(?)"],
  ["tic-tac-toe.dot", "n4", "The outcomes of its options make it N."],
]) {
  test(`${name} in ${game} tells nothing of its open options`, () =>
    visit(`annotate ${game}`, async (user) => {
      await user.goTo(`quiz=1&shown=${encodeURIComponent(name)}`);
      await user.search(name);
      await user.sees(reason, "#position");
      assert.equal(await user.count(".edge.wins, .edge.best, button.winning"), 0);
      assert.doesNotMatch(await user.text(), /Winning|Best|Drawing/);
      assert.match((await user.values()).join(), /^[\dN∞]$/);
    }));
}

test("the quiz on a strategy shows every move, and asks for every position", () => {
  const rows = solved("river.dot");
  return visitTwice("annotate river.dot --strategy", {
    async steps(user) {
      const strategy = await user.names();
      await user.hit("#quiz");
      await user.search("spring");
      return strategy;
    },
    async check(user, strategy) {
      await user.sees(`${rows.size} to go.`);
      assert.deepEqual(await user.names(), ["spring", ...rows.get("spring").moves]);
      assert.deepEqual([await user.values(), await user.winningArrows()], [[], []]);
      await user.hit("#quiz");
      assert.deepEqual(await user.names(), strategy);
      await user.hit("#quiz");
    },
  });
});

for (const [engine, PATH] of Object.entries({ Graphviz: process.env.PATH, "our own layout": "" })) {
  for (const place of ["inside", "only", "beside", "auto"]) {
    test(`no shape of node shows a result in the quiz under --values ${place}, with ${engine}`, () => {
      write(
        "shapes.dot",
        `digraph { a [shape=record, label="a|a"] b [shape=Mrecord] c [label=<<table><tr><td>c</td></tr></table>>]
        d [shape=point] e [fixedsize=true] f [label=<f>] g [shape=record, terminal=draw] h [shape=record, terminal=win]
        a -> b -> c -> d -> e -> f -> {g h}; {a c} -> i }`,
      );
      const isGiven = (text) => /^([a-i]|\(draw\)|\(win\))$/.test(text.replace(/^a\W*a$/, "a"));
      return visitTwice(`annotate shapes.dot --values ${place}`, {
        PATH,
        async steps(user) {
          assert.equal((await user.values()).length, 9);
          await user.hit("#quiz");
        },
        check: async (user) =>
          assert.deepEqual(
            (await user.pictureText()).filter((text) => !isGiven(text)),
            [],
          ),
      });
    });
  }
}

test("a double tap on Check leaves the reply to the answer", () =>
  visitTwice("annotate river.dot", {
    screen: PHONE,
    async steps(user) {
      await user.hit("#quiz");
      await user.page.keyboard.type("0");
      const [x, y] = await user.middle("button", "Check");
      if (!user.hasTouch) return user.page.mouse.click(x, y, { count: 2 });
      for (let taps = 0; taps < 2; taps++) await user.page.touchscreen.tap(x, y);
    },
    async check(user) {
      assert.equal(await user.text("#feedback"), "Right: sea is 0.");
      await user.sees("1 right, 0 shown, 5 to go.");
    },
  }));

test("the field takes the focus with every question, and no key starts a finished quiz anew", () =>
  visit("annotate first.dot", async (user) => {
    const next = async () => {
      await user.page.keyboard.press("Escape");
      await user.press("Next position");
    };
    for (const step of [() => user.hit("#quiz"), () => user.press("Show the mex"), () => user.press("Check"), next]) {
      await step();
      assert.equal(await user.focused(), "answer");
    }
    await user.reload();
    for (let count = 0; count < 4; count++) await answerRight(user, solved("first.dot"));
    await user.page.keyboard.press("Enter");
    await user.sees("4 right, 1 shown, and that is all.");
  }));

test("where play can go round, the hint speaks of inf", () =>
  visit("annotate roundabout.dot --loopy", async (user) => {
    await user.goTo("quiz=1");
    await user.pick("north");
    await user.type("x");
    await user.sees("Type a whole number, such as 2, or inf.");
    await user.type("inf");
    await user.sees("Right: north is ∞.");
  }));

test("Show why gives the outcome in a game with results", () => {
  write(
    "results.dot",
    "digraph { w [terminal=win] d [terminal=draw] l [terminal=loss] a -> w; b -> {w d}; c -> {d l} }",
  );
  const rows = solved("results.dot");
  return visit("annotate results.dot", async (user) => {
    await user.goTo("quiz=1&shown=l");
    for (let count = 1; count < rows.size; count++) {
      const name = (await user.text("#question")).split(" of ")[1];
      await user.press("Show why");
      assert.match(await user.text("#feedback"), new RegExp(`^${name}: .*, so it is ${rows.get(name).outcome}\\.$`));
    }
  });
});

test("in a game with results, a position with a value takes that or its outcome", () => {
  write("either.dot", "digraph { w [terminal=win] l [terminal=loss] a -> {w l} }");
  return visit("annotate either.dot", async (user) => {
    const ask = async () => {
      await user.goTo("quiz=1&shown=w");
      await user.sees("Value or outcome of l", "#question");
      await user.focus("#answer");
    };
    for (const answer of ["p", "0"]) {
      await ask();
      await user.type("N");
      await user.sees("No, l is not N.", "#feedback");
      await user.type(answer);
      await user.sees("Right: l is 0. Its outcome is P.", "#feedback");
    }
    await ask();
    await user.press("Show why");
    await user.sees("so its Grundy value is 0. Its outcome is P.", "#feedback");
  });
});
