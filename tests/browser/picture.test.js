// What the picture shows: arrows that tell the truth, the surroundings in a large game, boards, tokens and tooltips.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DESKTOP, PHONE, grundy, solved, visit, visitTwice, write } = require("./browser.js");

/** The moves of a game that reach a P-position, as `from>to`. The parts of a split are no moves. */
function movesToP(rows) {
  const from = (row) => row.moves.filter((to) => rows.get(to).outcome === "P").map((to) => `${row.name}>${to}`);
  return [...new Set([...rows.values()].filter((row) => !row.sum).flatMap(from))].sort();
}

for (const game of ["kayles.dot", "octal:0.77@8 --splits", "kayles.dot --misere"]) {
  test(`with one token, the red arrows of ${game} are the moves to P-positions`, () => {
    const rows = solved(game);
    return visitTwice(`annotate ${game}`, {
      async check(user) {
        assert.deepEqual(await user.winningArrows(), movesToP(rows));
        for (const { name } of [...rows.values()].filter((row) => row.sum)) {
          await user.search(name);
          assert.deepEqual(await user.winningArrows(), movesToP(rows), name);
        }
        await user.page.keyboard.press("Escape");
      },
    });
  });
}

test("the move that wins a split is told as one in the sum of its parts", () =>
  visit("annotate kayles.dot", async (user) => {
    await user.pick("1+2");
    await user.sees("Winning in the sum of its parts: 2 → 1", "#position");
    await user.press("Start from here");
    assert.deepEqual(await user.winningArrows(), ["2>1"]);
  }));

for (const [screen, size] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`the page of tic-tac-toe draws the surroundings of the token and the selection, on a ${screen}`, () => {
    const rows = solved("tic-tac-toe.dot");
    const shown = (name) => rows.get(name).label.replaceAll("\n", "/");
    const leadsTo = (name) => [...rows.values()].filter((row) => row.moves.includes(name)).map((row) => row.name);
    const around = (name) => [name, ...leadsTo(name), ...rows.get(name).moves].map(shown).sort();
    return visitTwice("annotate tic-tac-toe.dot", {
      screen: size,
      async steps(user, warnings) {
        assert.match(warnings, /draws the positions around the token/);
        assert.deepEqual((await user.names()).sort(), around("n0"));
        await user.pick(shown("n1"));
        assert.deepEqual((await user.names()).sort(), around("n1"));
        await user.press("Back to the token");
        assert.deepEqual((await user.names()).sort(), around("n0"));
        await user.search("n4");
        await user.press("Start from here");
      },
      async check(user) {
        assert.deepEqual((await user.names()).sort(), around("n4"));
        const winning = rows.get("n4").winning_moves.map((to) => `${shown("n4")}>${shown(to)}`);
        assert.deepEqual(await user.winningArrows(), winning.sort());
        assert.ok(await user.isInView(".position", "#picture"));
      },
    });
  });
}

test("the picture of a large game follows a match that is played in it by keyboard", () =>
  visitTwice("annotate subtract:1,2@3001", {
    async steps(user) {
      await user.press("I move first");
      for (const name of ["3001", "2999", "2997", "2996"]) {
        await user.focus(await user.node(name));
        await user.page.keyboard.press("Enter");
      }
    },
    async check(user) {
      await user.sees("You played 2997 → 2996 (take 1). The page played 2996 → 2994 (take 2).");
      assert.deepEqual(await user.names(".position:has(.token)"), ["2994"]);
      assert.deepEqual((await user.names()).sort(), ["2992", "2993", "2994", "2995", "2996"]);
      assert.equal(await user.focused(), "2994");
    },
  }));

test("a sum with a large game draws each token with its options, and marks the moves that win it", () => {
  const games = "wythoff@32,32 nim@5 river.dot";
  const answer = JSON.parse(grundy(`sum ${games} --format json`).stdout);
  const arrow = ({ component, from, to }) => `#${component + 1}: ${from}>#${component + 1}: ${to}`;
  return visit(`sum ${games}`, async (user) => {
    assert.deepEqual(await user.names(".position:has(.token)"), ["#1: 32,32", "#2: 5", "#3: spring"]);
    assert.equal(await user.count(".position"), 3 + 96 + 5 + 2);
    assert.ok(answer.winning_moves.length > 0);
    assert.deepEqual(await user.winningArrows(), answer.winning_moves.map(arrow).sort());
  });
});

test("a large scored game is played to the command's score", () => {
  const lines = Array.from({ length: 2047 }, (_, at) =>
    at < 1023 ? `n${at} -> {n${2 * at + 1} n${2 * at + 2}}` : `n${at} [score=${(at * at * 7) % 101}]`,
  );
  write("tree.dot", `digraph { ${lines.join("; ")} }`);
  const root = solved("tree.dot").get("n0");
  return visit("annotate tree.dot", async (user) => {
    assert.ok(root.best_moves.includes((await user.winningArrows())[0].replace("n0>", "")));
    await user.press("I move first");
    for (let turn = 0; turn < 5; turn++)
      for (const step of [() => user.press("Hint"), () => user.hit(".move.winning")]) await step();
    await user.sees(`The final score is ${root.score}.`);
  });
});

const BOARD_GAMES = {
  "tic-tac-toe.dot": (row) => row.label.split("\n"),
  "cram@3x3": (row) => row.label.replace(/[.#]/g, "o").split("\n"),
  "chomp@2x3": (row) => row.name.split(",").map((length) => "o".repeat(length).padEnd(3, ".")),
};
for (const [game, boardOf] of Object.entries(BOARD_GAMES)) {
  test(`a match of ${game} shows the position and each move as a board`, () => {
    const rows = [...solved(game).values()];
    const shown = (row) => row.label?.replaceAll("\n", "/") ?? row.name;
    return visitTwice(`annotate ${game}`, {
      async steps(user) {
        await user.press("I move first");
        await user.hit("button.move:last-child");
      },
      async check(user) {
        const name = await user.text("legend");
        const row = rows.find((it) => shown(it) === name);
        const options = row.moves.map((to) => rows.find((it) => it.name === to));
        assert.deepEqual(await user.boards("legend"), [boardOf(row)]);
        assert.deepEqual(await user.boards("button.move"), options.map(boardOf));
        assert.deepEqual((await user.boards("#status")).slice(1), [boardOf(row)]);
        const seen = await user.page.$eval("aside", (panel) => {
          const copy = panel.cloneNode(true);
          for (const unseen of copy.querySelectorAll(".spoken")) unseen.remove();
          return copy.textContent;
        });
        assert.doesNotMatch(seen, /[.#XO]\/[.#XO]/);
      },
    });
  });
}

test("a board marks what a move changes, unless the board has been turned", () => {
  write("turned.dot", String.raw`digraph { a [label="X.\n.."] b [label="XO\n.."] c [label=".O\n.X"] a -> {b c} }`);
  return visit("annotate turned.dot", async (user) => {
    await user.press("I move first");
    const marked = (buttons) =>
      buttons.map((it) => [...it.querySelectorAll(".changed")].map((sign) => sign.textContent));
    assert.deepEqual(await user.page.$$eval("button.move", marked), [["O"], []]);
  });
});

for (const [engine, PATH] of Object.entries({ Graphviz: process.env.PATH, "our own layout": "" })) {
  test(`the rows of a board line up although they start or end with spaces, with ${engine}`, () => {
    write(
      "spaces.dot",
      String.raw`digraph { node [shape=box, fontname=Courier]; a [label="  X\nOOX\n OX\nO X"]; a -> b }`,
    );
    return visitTwice("annotate spaces.dot", {
      PATH,
      steps: (user) => user.hit(".position"),
      async check(user) {
        for (const region of ["#picture", "h2"]) {
          const columns = await user.page.$$eval(`${region} text`, (texts) =>
            texts
              .filter((it) => it.textContent.endsWith("X"))
              .map((it) => it.getStartPositionOfChar(it.getNumberOfChars() - 1).x),
          );
          assert.equal(columns.length, 4);
          assert.ok(Math.max(...columns) - Math.min(...columns) < 0.5, `${region}: ${columns}`);
        }
      },
    });
  });

  for (const game of ["nim@15", "river.dot", "minimax.dot", "wythoff@4,4", "subtract:1,2@3000"]) {
    test(`no token covers text in ${game}, with ${engine}`, () =>
      visit(
        `annotate ${game}`,
        async (user) => {
          const names = [...solved(game).keys()].slice(0, 12);
          await user.goTo(names.map((name) => `start=${name}`).join("&"));
          assert.equal(await user.count(".token"), names.length);
          const covered = await user.page.$$eval("#picture text:not(.token text)", (texts) => {
            const discs = [...document.querySelectorAll(".token")].map((it) => it.transform.baseVal[0].matrix);
            // The box of a text has some blank room at its edges.
            const isUnder = ({ x, y, width, height }, { e, f }) =>
              width > 0 && Math.hypot(Math.max(x - e, 0, e - x - width), Math.max(y - f, 0, f - y - height)) < 7;
            return texts
              .filter((text) => discs.some((disc) => isUnder(text.getBBox(), disc)))
              .map((it) => it.textContent);
          });
          assert.deepEqual(covered, []);
        },
        { PATH },
      ));
  }

  test(`tooltips name positions and moves, and nothing else, with ${engine}`, () => {
    write("inner.dot", 'digraph G { subgraph cluster_x { n1 [label=Top] } n2 [label=End] n1 -> n2 [label="go"] }');
    const tips = [
      "#1: End: 0",
      "#1: Top → End (go)",
      "#1: Top: 1, 1 token",
      "#2: 0: 0",
      "#2: 1 → 0 (take 1)",
      "#2: 1: 1, 1 token",
    ];
    const use = async (user) =>
      assert.deepEqual(
        await user.page.$$eval("svg title", (all) => all.map((it) => it.textContent).sort()),
        tips.sort(),
      );
    return visit("sum inner.dot nim@1", use, { PATH });
  });
}

test("on a phone, many options run off the bottom of the picture and not off its sides", () =>
  visit(
    "annotate wythoff@32,32",
    async (user) => {
      const frame = await user.page.$eval("#picture", (it) => it.getBoundingClientRect().toJSON());
      const boxes = await user.page.$$eval(".position", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
      assert.equal(
        boxes.filter((box) => box.left >= frame.left && box.right <= frame.right && box.width > 20).length,
        97,
      );
      assert.ok(await user.isInView(".token", "#picture"));
    },
    { screen: PHONE },
  ));

test("a long line of words wraps as text, and a wide board stays a board", () => {
  const [line, row] = ["Three stones are left on the table and it is late in the evening", "XO.".repeat(10)];
  write("prose.dot", `digraph { a [label="${line}\\nnobody has passed"] b [label="${row}\\n${row}"] a -> b }`);
  return visit("annotate prose.dot --play normal", async (user) => {
    await user.search("name=a");
    await user.sees(line, "#position h2");
    assert.deepEqual(await user.boards("h2"), []);
    assert.ok(await user.isInView("#position h2", "aside"));
    assert.deepEqual(await user.boards("#options"), [[row, row]]);
  });
});

test("a split that play starts from says where its tokens are", () =>
  visit("annotate octal:0.77@8 --splits", async (user) => {
    await user.search("1+2");
    await user.press("Start from here");
    await user.sees("The tokens are on its parts.", "#position");
    for (const name of ["1+1", "1+3", "3"]) {
      await user.search(name);
      await user.sees("No token stands here.", "#position");
    }
  }));

test("a token in a grid stands inside its own cell", () =>
  visit("annotate wythoff@7,7", async (user) => {
    for (const name of ["4,3", "0,3", "7,0", "7,6"]) {
      await user.goTo(`start=${name}`);
      const inset = await user.page.$eval(await user.node(name), (node) => {
        const { x, y, width, height } = node.querySelector(".outline").getBBox();
        const { e, f } = node.querySelector(".token").transform.baseVal[0].matrix;
        return Math.min(e - x, x + width - e, f - y, y + height - f);
      });
      assert.ok(inset > 5, `${name}: ${inset}`);
    }
  }));
