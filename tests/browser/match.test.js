// A match by pointer and by keyboard, its hints, and what the panel says about who wins.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DESKTOP, PHONE, grundy, solved, visit, visitTwice, write } = require("./browser.js");

const NIM = "sum nim@7 @9 @12 @15";
const heaps = (user) => user.page.$$eval("legend", (all) => all.map((it) => it.textContent));

for (const [screen, size] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`Undo stays under the pointer, on a ${screen}`, () =>
    visitTwice(NIM, {
      screen: size,
      steps: (user) => user.press("I move first"),
      async check(user) {
        const start = await heaps(user);
        for (let moves = 0; moves < 3; moves++) await user.hit("button.move");
        const point = await user.middle("button", "Undo");
        await user.page.mouse.click(...point, { count: 2 });
        assert.notDeepEqual(await heaps(user), start);
        await user.page.mouse.click(...point);
        assert.deepEqual(await heaps(user), start);
        // One click too many does nothing.
        await user.page.mouse.click(...point);
        assert.deepEqual([await heaps(user), await user.middle("button", "Undo")], [start, point]);
      },
    }));

  test(`the focus stays with its heap, and ends on the result, on a ${screen}`, () =>
    visitTwice(NIM, {
      screen: size,
      async steps(user) {
        await user.press("I move first");
        await user.focus('[aria-label^="#4: 15 → 14"]');
        let movesInHeap = 0;
        for (let heap = "#4"; (await user.count("button.move")) > 0; heap = (await user.focused()).slice(0, 2)) {
          await user.page.keyboard.press("Enter");
          if (!(await heaps(user)).some((it) => it.startsWith(heap))) continue;
          assert.ok((await user.focused()).startsWith(heap), `${heap}: ${await user.focused()}`);
          assert.ok(await user.isInView(":focus", "#details"));
          movesInHeap++;
        }
        assert.ok(movesInHeap > 5);
      },
      async check(user) {
        assert.equal(await user.focused(), "status");
        await user.page.keyboard.press("Enter");
        await user.sees("The page wins.", "#status");
      },
    }));
}

test("the focus follows one of two tokens on a game", () =>
  visit("sum subtract-1-2-4-8.dot@3 @10", async (user) => {
    await user.press("I move first");
    for (const move of ["10 → 9", "Undo", "3 → 2"]) {
      await user.press(move === "Undo" ? move : await user.page.$eval(`[aria-label^="${move}"]`, (it) => it.ariaLabel));
      if (move !== "Undo") assert.equal(parseInt(await user.focused()) > 3, move === "10 → 9");
    }
  }));

test("all the heaps of a sum are worded alike", () =>
  visit(NIM, async (user) => {
    await user.press("I move first");
    const texts = await user.page.$$eval("button.move", (all) => all.map((it) => it.textContent));
    assert.equal(texts.filter((text) => /^→ \d+ \(take \d+\)$/.test(text)).length, 7 + 9 + 12 + 15);
  }));

test("Hint marks the command's winning moves, for one turn", () => {
  const { winning_moves: moves } = JSON.parse(grundy(`${NIM} --format json`).stdout);
  const names = moves.map(({ component, from, to, label }) => `#${component + 1}: ${from} → ${to} (${label})`);
  return visitTwice(NIM, {
    screen: PHONE,
    async steps(user) {
      await user.press("I move first");
      await user.sees("Red arrows win the sum. Press Hint to see them.");
      await user.press("Hint");
      await user.hit(".move.winning");
      assert.equal(await user.count(".edge.wins, .move.winning"), 0);
      await user.press("Undo");
      await user.press("Hint");
    },
    async check(user) {
      assert.deepEqual(await user.page.$$eval(".move.winning", (all) => all.map((it) => it.ariaLabel)), names);
      assert.equal((await user.winningArrows()).length, names.length);
      await user.sees(`Winning moves: ${names.join("; ")}`, "#status");
      assert.ok(await user.isInView(`[aria-label="${names[0]}"]`, "#details"));
    },
  });
});

test("Hint lists a heap whose moves would otherwise be folded away", () =>
  visit("sum nim@401 @600", async (user) => {
    await user.press("I move first");
    assert.equal(await user.count("button.move"), 401);
    await user.press("Hint");
    assert.equal(await user.text(".move.winning"), "→ 401 (take 199)");
  }));

test("Hint says when every move loses, and gives nothing in the quiz", () =>
  visit("annotate river.dot", async (user) => {
    await user.goTo("turn=you&token=lake");
    await user.press("Hint");
    await user.sees("Every move loses against best play.");
    await user.goTo("turn=you&token=spring&quiz=1");
    await user.press("Hint");
    assert.equal(await user.count(".edge.wins, .move.winning"), 0);
    assert.equal((await user.text("#status")).trim(), "Your move.");
  }));

test("hints win a game in which a player moves twice", () => {
  write(
    "twice.dot",
    "digraph { a [player=Ann]; b [player=Ann]; c [player=Bo]; d [player=Bo]; a -> {d b}; b -> c; d -> e }",
  );
  return visit("annotate twice.dot", async (user) => {
    await user.press("I move first");
    for (let turn = 0; turn < 2; turn++) {
      await user.press("Hint");
      await user.hit(".move.winning");
    }
    await user.sees("You (Ann) win!");
  });
});

test("a drawn position names its drawing moves, and they hold the draw", () => {
  const rows = solved("tic-tac-toe.dot");
  const shown = (name) => rows.get(name).label.replaceAll("\n", "/");
  const drawing = rows.get("n1").moves.filter((to) => rows.get(to).outcome === "D");
  const listed = drawing.map((to) => `${shown("n1")} → ${shown(to)}`).join("; ");
  return visit("annotate tic-tac-toe.dot", async (user) => {
    await user.search("n1");
    assert.equal(await user.text("#about p:last-child"), `Drawing: ${listed}`);
    await user.press("Start from here");
    await user.sees(`Drawing moves: ${listed}`, "#play");
    await user.press("I move first");
    while ((await user.count("button.move")) > 0) {
      await user.press("Hint");
      await user.hit(".move.drawing");
    }
    await user.sees("It is a draw.");
  });
});

for (const fields of ["", "turn=you&token=spring"]) {
  test(`a look at lake gives one verdict, ${fields ? "in" : "before"} a match`, () =>
    visitTwice("annotate river.dot", {
      async steps(user) {
        if (fields) await user.goTo(fields);
        await user.sees("the player to move wins", "#status");
        await user.pick("lake");
      },
      async check(user) {
        assert.deepEqual((await user.text()).match(/the player to move \w+|Winning/g), ["the player to move loses"]);
        await user.sees("The token is on spring.", "#status");
      },
    }));
}
