// The page as a screen reader gives it: names, roles, and what is announced.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DESKTOP, PHONE, visit } = require("./browser.js");

for (const [command, screen] of [
  ["annotate river.dot", DESKTOP],
  ["annotate boards.dot --style mono", PHONE],
  ["annotate minimax.dot", PHONE],
  ["annotate tic-tac-toe.dot", DESKTOP],
  ["sum chomp@2x3 nim@3", DESKTOP],
]) {
  test(`axe-core finds nothing wrong at any stage of ${command}`, () =>
    visit(
      command,
      async (user) => {
        const stages = {
          start: () => {},
          selection: () => user.hit(".position:has(.token)"),
          "failed search": () => user.search("zzz"),
          question: () => user.hit("#quiz"),
          answer: () => user.hit("#show-answer"),
          match: () => user.hit("#quiz").then(() => user.press("I move first")),
          hint: () => user.press("Hint"),
          async end() {
            while ((await user.count("button.move")) > 0) await user.hit("button.move");
          },
        };
        for (const [stage, reach] of Object.entries(stages)) {
          await reach();
          assert.deepEqual(await user.barriers(), [], stage);
        }
      },
      { screen },
    ));
}

test("the browser knows a position by its name, value and tokens, and in the quiz by no value", () =>
  visit("annotate river.dot", async (user) => {
    const buttonsCalled = async (name) => (await user.page.$$(`::-p-aria([name="${name}"][role="button"])`)).length;
    assert.deepEqual([await buttonsCalled("spring: 2, 1 token"), await buttonsCalled("lake: 0")], [1, 1]);
    await user.goTo("quiz=1&solved=sea");
    assert.equal(await buttonsCalled("spring: ?, 1 token"), 1);
    assert.deepEqual(await user.names("[aria-current=true]"), ["bridge"]);
  }));

/** The new text of each live region that an action changes. A region must have been displayed before, or it is not heard. */
async function announcements(user, action) {
  await user.page.$$eval("[aria-live], [role=status], [role=alert]", (regions) => {
    const heard = (window.heard = {});
    for (const region of regions.filter((it) => it.checkVisibility())) {
      const observer = new MutationObserver(() => (heard[region.id] = region.textContent));
      observer.observe(region, { childList: true, characterData: true, subtree: true });
    }
  });
  await action();
  return user.page.evaluate(() => window.heard);
}

test("moves, hints, replies and questions are announced, and nothing that is unchanged", () =>
  visit("annotate river.dot", async (user) => {
    await user.press("I move first");
    assert.deepEqual(await announcements(user, () => user.press("Hint")), {
      status: "Your move. Winning moves: spring → lake (drift)",
    });
    assert.deepEqual(await announcements(user, () => user.press("Hint")), {});
    assert.deepEqual(await announcements(user, () => user.hit(".move.winning")), {
      status:
        "You played spring → lake (drift). The page played lake → bridge (sail). Your move. Here the player to move wins.",
    });
    assert.match((await announcements(user, () => user.goTo("quiz=1&start=nowhere"))).notice, /“nowhere”/);
    const heard = await announcements(user, () => user.type("0"));
    assert.deepEqual([heard.feedback, heard.question], ["Right: sea is 0.", "Value of bridge"]);
    assert.deepEqual(await announcements(user, () => user.type("7")), { feedback: "No, bridge is not 7. Try again." });
  }));
