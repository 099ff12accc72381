// Finding a position: by a search, by zooming, and on a small screen.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PHONE, grundy, visit, visitTwice, write } = require("./browser.js");

test("on a phone the start can be tapped, and no position lies under a button", () =>
  visitTwice("annotate nim@15", {
    screen: PHONE,
    async check(user) {
      assert.ok(await user.isInView(".token", "#picture"));
      await user.pick("15");
      assert.equal(await user.text("#position h2"), "15");
      const [picture, zoom] = await user.page.$$eval("#picture, #zoom", (all) =>
        all.map((it) => it.getBoundingClientRect().toJSON()).sort((a, b) => a.left - b.left),
      );
      assert.ok(picture.right <= zoom.left);
      await user.page.keyboard.press("Escape");
    },
  }));

for (const fields of ["", "&quiz=1", "&turn=you&token=15"]) {
  test(`on a phone the warning about the link #start=nowhere${fields} is in view`, () =>
    visitTwice("annotate nim@15", {
      screen: PHONE,
      async steps(user) {
        await user.goTo(`start=nowhere${fields}`);
        await user.reload();
      },
      async check(user) {
        await user.sees("The link names “nowhere”", "[role=alert]");
        assert.ok(await user.isInView("[role=alert]", "aside"));
      },
    }));
}

test("what a search has found stays in view while zooming, and the keys pan", () =>
  visitTwice("annotate subtract:1,2@40", {
    steps: (user) => user.search("38"),
    async check(user) {
      for (const zoom of [() => user.page.keyboard.press("+"), () => user.press("Zoom in")]) {
        const width = async () => Number((await user.view()).split(" ")[2]);
        const before = await width();
        for (let times = 0; times < 2; times++) await zoom();
        assert.ok((await width()) < before && (await user.isInView(".selected", "#picture")));
      }
      for (const key of ["ArrowLeft", "ArrowRight"]) {
        const before = await user.view();
        await user.page.keyboard.press(key);
        assert.notEqual(await user.view(), before);
      }
      assert.equal(await user.page.$eval("#search", (box) => box.value), "38");
    },
  }));

write(
  "lines.dot",
  String.raw`digraph { a [label="Old\nMill"] b [label="X.\n.O"] c [label=a] d [label=" o\noo"] a -> b -> {c d}; c -> d }`,
);
/** For each game, some texts and the positions that they spell. */
const SPELLINGS = {
  "chomp@3x3": { "3,1": "3,1,0", "3, 1": "3,1,0", "2x2": "2,2,0", 2: "2,0,0", "03,2,1": "3,2,1" },
  "kayles@6": { "1 + 2": "1+2", "3+1": "1+3", "0+4": "4" },
  "octal:0.77@6": { "3,1": "1+3", "1, 2": "1+2", "0,4": "4" },
  "wythoff@4,4": { "3, 1": "3,1", "3,0": "3,0" },
  "lines.dot": {
    "Old\\nMill": "Old / Mill",
    "X.\\n.O": "X./.O",
    "X. .O": "X./.O",
    "name=a": "Old / Mill",
    "o\\noo": "o / oo",
  },
};
for (const [game, spellings] of Object.entries(SPELLINGS)) {
  test(`a search in ${game} finds what GAME@X does`, () =>
    visitTwice(`annotate ${game}`, {
      async check(user) {
        for (const [typed, name] of Object.entries(spellings)) {
          const answer = JSON.parse(grundy(["sum", `${game.split("@")[0]}@${typed}`, "--format=json"]).stdout);
          await user.search(typed);
          assert.deepEqual(
            (await user.names(".selected")).map((it) => it.trim()),
            [name],
            typed,
          );
          assert.equal(await user.page.$eval(".selected .value", (text) => text.textContent), String(answer.grundy));
        }
      },
    }));
}

test("rows may be left out in Chomp, in a sum and at any size, but no number in another game", async () => {
  await visit("sum chomp@2x3 wythoff@3,3", async (user) => {
    await user.search("2");
    assert.deepEqual(await user.names(".selected"), ["#1: 2,0"]);
  });
  await visit("annotate chomp@7x8", async (user) => {
    await user.search("3,1");
    assert.deepEqual(await user.names(".selected"), ["3,1,0,0,0,0,0"]);
  });
});
