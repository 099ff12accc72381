// The page as a student uses it.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DESKTOP, PHONE, visit, write } = require("./browser.js");

const NIM = "sum nim@7 @9 @12 @15";

/** Makes a test for a desktop with Graphviz's picture, and one for a phone with ours. */
function onBothScreens(name, command, use) {
  test(`${name}, on a desktop`, () => visit(command, use, { screen: DESKTOP }));
  test(`${name}, on a phone`, () => visit(command, use, { screen: PHONE, PATH: "" }));
}

onBothScreens("hints win the sum", NIM, async (user) => {
  assert.deepEqual(await user.winningArrows(), ["#2: 9>#2: 4", "#3: 12>#3: 1", "#4: 15>#4: 2"]);
  await user.pick("#1: 7");
  await user.sees("No move from here wins the sum.");
  assert.equal(await user.count("button.winning"), 0);
  await user.pick("#2: 9");
  await user.sees("Winning in the sum: #2: 9 → 4 (take 5)", "#position");
  assert.equal(await user.text("button.winning"), "4: 4");
});

test("hints win the sum of two tokens on one graph", () =>
  visit("annotate river.dot", async (user) => {
    await user.pick("spring");
    await user.sees("mex{0, 1} = 2");
    await user.sees("Winning: spring → lake (drift)");
    await user.pick("falls");
    await user.press("Put a token here");
    await user.sees("2 XOR 1 = 3");
    assert.deepEqual(await user.winningArrows(), ["falls>mill", "spring>falls"]);
  }));

test("Tab goes through the positions to the panel, and other keys are the browser's", () =>
  visit("annotate first.dot", async (user) => {
    const stops = [];
    while (stops.length < 20 && stops.at(-1) !== "I move first") {
      await user.page.keyboard.press("Tab");
      stops.push(await user.focused());
    }
    assert.deepEqual(stops.slice(-6), ["4", "3", "2", "1", "0", "I move first"]);
    await user.focus(await user.node("3"));
    await user.page.evaluate(() =>
      addEventListener(
        "keydown",
        (event) => ((window.wasCancelled ||= event.defaultPrevented), event.preventDefault()),
      ),
    );
    await user.page.keyboard.press("F5");
    await user.page.keyboard.down("Control");
    for (const key of ["f", "0", "-"]) await user.page.keyboard.press(key);
    await user.page.keyboard.up("Control");
    assert.equal(await user.page.evaluate(() => window.wasCancelled), false);
    await user.page.keyboard.press("Enter");
    await user.sees("P: the player to move loses.");
  }));

test("a whole match is played by keyboard", () =>
  visit("annotate first.dot", async (user) => {
    await user.focus("#controls button");
    for (const move of ["4 → 3", "2 → 1"]) {
      await user.page.keyboard.press("Enter");
      assert.match(await user.focused(), /→/);
      await user.focus(`[aria-label="${move}"]`);
    }
    await user.page.keyboard.press("Tab");
    await user.page.keyboard.press(" ");
    await user.sees("You win!");
    assert.equal(await user.focused(), "status");
  }));

test("the picture's keys work before it has the focus, but not in a field", () =>
  visit("annotate river.dot", async (user) => {
    for (const key of ["+", "ArrowLeft", "ArrowDown", "-", "0"]) {
      const before = await user.view();
      await user.page.keyboard.press(key);
      assert.notEqual(await user.view(), before, key);
    }
    const before = await user.view();
    await user.page.type("#search", "-+");
    assert.equal(await user.view(), before);
  }));

onBothScreens("a match stays in view", NIM, async (user) => {
  await user.press("I move first");
  assert.deepEqual(await user.page.$$eval("legend", (all) => all.map((it) => it.textContent)), [
    "#1: 7",
    "#2: 9",
    "#3: 12",
    "#4: 15",
  ]);
  await user.press("#4: 15 → 0 (take 15)");
  await user.sees("You played #4: 15 → 0 (take 15). The page played #1: 7 → 5 (take 2). Your move.", "#status");
  assert.ok((await user.isInView("#status, #controls button", "aside")) && (await user.isInView(".token", "#picture")));
  const smallest = (selector) =>
    user.page.$$eval(selector, (all) =>
      Math.min(
        ...all
          .map((it) => it.getBoundingClientRect())
          .flatMap((box) => [box.width, box.height])
          .filter(Boolean),
      ),
    );
  assert.ok((await smallest(".outline")) >= 14);
  assert.ok((await smallest("button")) >= (user.page.viewport().width < 500 ? 44 : 36));
  assert.ok(
    await user.page.evaluate(
      () => document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight,
    ),
  );
});

test("a double click is one move, and a look at a second token is none", () =>
  visit("sum subtract-1-2-4-8.dot@9 @8", async (user) => {
    await user.press("I move first");
    await user.pick("9");
    await user.pick("8");
    assert.ok(!(await user.text()).includes("played"));
    await user.page.mouse.click(...(await user.middle(await user.node("7"))), { count: 2 });
    await user.sees("You played 8 → 7");
    await user.page.mouse.click(...(await user.middle("button.move")), { count: 2 });
    assert.equal(await user.page.evaluate("state.match.earlier.length"), 2);
  }));

test("Undo and New game bring the tokens into view", () =>
  visit("annotate subtract:1,2@300", async (user) => {
    await user.press("I move first");
    for (const button of ["Undo", "New game"]) {
      await user.hit("button.move");
      await user.search("3");
      for (let times = 0; times < 4; times++) await user.press("Zoom in");
      assert.ok(!(await user.isInView(".token", "#picture")));
      await user.press(button);
      assert.ok((await user.isInView(".token", "#picture")) && (await user.count(".selected")) === 0, button);
    }
  }));

test("hidden values stay hidden after a reload, and after Back", () =>
  visit("annotate river.dot", async (user) => {
    await user.hit("#quiz");
    const isHidden = async () => (await user.values()).length === 0 && (await user.count("#quiz:checked")) === 1;
    await user.reload();
    assert.ok(await isHidden());
    await user.page.goto("about:blank");
    await user.page.evaluate(() => void setTimeout(() => history.back()));
    await user.page.waitForSelector("body.ready");
    assert.ok(await isHidden());
    assert.ok(!/mex\{|wins\.|Winning/.test(await user.text()) && (await user.count(".edge.wins")) === 0);
  }));

onBothScreens("the quiz is an exercise from the bottom up", "annotate first.dot", async (user) => {
  await user.hit("#quiz");
  await user.sees("Value of 0");
  await user.hit("#answer");
  for (const [typed, reply] of [
    ["1", "No, 0 is not 1."],
    ["x", "Type a whole number"],
    ["0", "Right: 0 is 0."],
    [" *1", "Right: 1 is 1."],
  ]) {
    await user.type(typed);
    await user.sees(reply, "#feedback");
  }
  assert.ok(await user.isInView("#answer, #feedback", "aside"));
  await user.press("Show the mex");
  await user.sees("2: Its Grundy value is mex{0, 1} = 2.");
  await user.reload();
  await user.sees("2 right, 1 shown, 2 to go.");
  assert.deepEqual((await user.values()).sort(), ["0", "1", "2"]);
  await user.pick("4");
  await user.sees("Work from the bottom up");
  await user.type("1");
  await user.type("0");
  await user.sees("4 right, 1 shown, and that is all.");
});

test("a value can be typed at a position that has the focus", () =>
  visit("annotate first.dot", async (user) => {
    await user.goTo("quiz=1");
    await user.focus(await user.node("3"));
    await user.type("0");
    await user.sees("Right: 3 is 0.");
  }));

test("a link holds the start and the tokens of a match", () =>
  visit("annotate river.dot", async (user) => {
    await user.goTo("start=mill&start=2x1:falls&start=nowhere");
    await user.sees("The link names “nowhere”");
    await user.sees("1 XOR 1 XOR 2 = 2");
    await user.press("The page moves first");
    const moves = await user.text("#play");
    await user.reload();
    assert.equal(await user.text("#play"), moves);
    await user.press("New game");
    await user.sees("1 XOR 1 XOR 2 = 2");
    assert.match(await user.page.evaluate(() => location.hash), /^#start=2x1:falls&start=mill$/);
  }));

test("a misère page has one set of numbers, and names it", async () => {
  await visit("annotate first.dot --misere", async (user) => {
    await user.sees("Numbers are misère values", "header");
    await user.pick("0");
    await user.sees("its misère value is 1");
    assert.deepEqual(await user.values(), ["0", "1", "2", "0", "1"]);
  });
  await visit("sum --misere kayles.dot nim@1", async (user) => {
    await user.pick("#1: 1");
    await user.sees("misère value is mex{1} = 0");
    assert.equal(await user.page.$eval(".selected .value", (text) => text.textContent), "0");
  });
});

test("search takes labels and spaces, but no part of a number", () => {
  write("search.dot", 'digraph { 36 -> 38 -> n; n [label="Old\\nMill"] }');
  return visit("annotate search.dot", async (user) => {
    for (const [typed, found] of [
      ["old mill", "Old / Mill"],
      [" 38", "38"],
      ["n", "Old / Mill"],
      ["36", "36"],
      ["MIL", "Old / Mill"],
    ]) {
      await user.search(typed);
      assert.equal(await user.text("#position h2"), found);
    }
    await user.search("3");
    await user.sees("No position is called “3”.");
    assert.equal(await user.count(".selected"), 0);
  });
});

test("a misère sum is answered, or refused once and with a warning", async () => {
  await visit("sum --misere octal:0.77@10 @9 @8 @7", async (user, warnings) => {
    assert.ok(!warnings.includes("warning"));
    await user.press("The page moves first");
    await user.sees("Under misère play, the player to move");
  });
  await visit("sum --misere octal:0.77@13 @12 @11 @10 @9", async (user, warnings) => {
    assert.match(warnings, /too large for the page/);
    await user.sees("too large for the page to decide");
    const searched = await user.page.evaluate("isLostByForms.size");
    await user.search("13");
    await user.sees("mex{");
    assert.equal(await user.page.evaluate("isLostByForms.size"), searched);
  });
});

test("a split has all its parts, however many", async () => {
  const parts = Array.from({ length: 1001 }, (_, index) => `p${index}`).join(" ");
  write("wide.dot", `digraph { s [sum=true]; s -> {${parts}}; {${parts}} -> end }`);
  await visit("annotate wide.dot --force", (user) =>
    user.sees("The XOR of the 1001 values is 1, so the player to move wins."),
  );
  const doubling = Array.from(
    { length: 70 },
    (_, at) => `d${at} [sum=true]; d${at} -> d${at + 1}; d${at} -> d${at + 1};`,
  ).join(" ");
  write("deep.dot", `digraph { s [sum=true]; s -> {d0 d70}; ${doubling} d70 -> end }`);
  await visit("annotate deep.dot", (user) => user.sees(`The XOR of the ${2n ** 70n + 1n} values is 1`));
});

test("a monochrome page has no colour", () =>
  visit("annotate first.dot --style mono", async (user) => {
    const paints = await user.page.$$eval("svg :is(path, polygon, ellipse, circle, text)", (all) =>
      all.flatMap((it) => [getComputedStyle(it).fill, getComputedStyle(it).stroke]),
    );
    assert.deepEqual(
      paints.filter((paint) => new Set(paint.match(/\d+/g)?.slice(0, 3)).size > 1),
      [],
    );
    assert.ok(paints.includes("rgb(217, 217, 217)"));
    await user.sees("Heavy arrows win.");
  }));

test("a token that leaves the picture is spoken of", () =>
  visit("annotate subtract:1,2@30 --depth 1", async (user) => {
    await user.press("I move first");
    await user.hit("button.move");
    await user.sees("Outside the picture, a token is on 27.", "#status");
  }));

write(
  "odd.dot",
  `digraph { "a->b" -> "c:d", "c:d", x; x:s -> "c:d":n
  x [label="g = 9", xlabel=mine, style=filled, fillcolor=white] }`,
);
onBothScreens("nothing is read off the look of the picture", "annotate odd.dot", async (user) => {
  assert.deepEqual(await user.winningArrows(), ["a->b>c:d", "g = 9>c:d"]);
  assert.deepEqual(
    [await user.count(`${await user.node("a->b")} .filled`), await user.count(`${await user.node("g = 9")} .filled`)],
    [1, 0],
  );
  await user.hit("#quiz");
  assert.deepEqual((await user.pictureText()).sort(), ["a->b", "c:d", "g = 9", "mine"]);
});

test("names stay text, in the panel and in the address", () => {
  write("names.txt", '"<img src=x onerror=window.bad=1>" "%%data%%&amp;#1+"\n');
  return visit("annotate names.txt", async (user) => {
    await user.sees("<img src=x onerror=window.bad=1> → %%data%%&amp;#1+");
    await user.pick("%%data%%&amp;#1+");
    await user.press("Start from here");
    await user.reload();
    await user.sees("Remove %%data%%&amp;#1+");
    assert.ok(await user.page.evaluate(() => !window.bad && !document.querySelector("img")));
  });
});

test("labels and marked endings", () => {
  write(
    "ends.dot",
    String.raw`digraph { n0 [label="X.\n.."] n1 [label=end, terminal=draw] n2 [label=end, terminal=win]
    n3 [label=Pile, nimber=3] n0 -> {n1 n2 n3} }`,
  );
  return visit("annotate ends.dot", async (user) => {
    await user.pick("X./..");
    for (const words of ["no Grundy value", "end [n1]: D", "Pile: 3"]) await user.sees(words);
    assert.deepEqual(await user.boards("h2"), [["X.", ".."]]);
    await user.search("n3");
    await user.sees("Winning: Pile → *0 (take 3)");
    await user.press("Put a token here");
    await user.sees("keep just one token");
    await user.press("Remove Pile");
    await user.press("The page moves first");
    await user.sees("The page played X./.. → end [n1]. You have no move. It is a draw.");
    for (const move of ["X./.. → end [n2]", "X./.. → Pile"]) {
      for (const button of ["New game", "I move first", move]) await user.press(button);
      await user.sees("The page wins.");
    }
  });
});
