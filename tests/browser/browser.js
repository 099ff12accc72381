// Drives a page in a real browser, with real key, mouse and touch events.
//
// GRUNDY names the binary, and BROWSER is chromium or firefox. CHROMIUM and FIREFOX may name their programs.

const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { after, before } = require("node:test");
const { pathToFileURL } = require("node:url");
const axe = require("axe-core");
const puppeteer = require("puppeteer-core");

const DESKTOP = { width: 1200, height: 800 };
const PHONE = { width: 390, height: 720, hasTouch: true };
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "grundy-page-"));
/** Serves the folder, since browsers keep no page from a file in their page cache. */
const server = http.createServer((request, response) => {
  const file = path.join(folder, path.basename(request.url));
  response.setHeader("Content-Type", "text/html");
  response.end(fs.existsSync(file) ? fs.readFileSync(file) : "<title>Elsewhere</title>");
});
let browser;
let pages = 0;

const program = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")])
    .toString()
    .trim();

before(async () => {
  fs.cpSync(path.join(__dirname, "../../graphs"), folder, { recursive: true });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  // Chromium will not start as root with its sandbox on.
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const quiet =
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
  browser = await puppeteer.launch(
    process.env.BROWSER === "firefox"
      ? { browser: "firefox", executablePath: process.env.FIREFOX ?? program("firefox", "firefox-esr") }
      : { executablePath: process.env.CHROMIUM ?? program("chromium"), args: [...quiet.split(" "), ...asRoot] },
  );
});

after(async () => {
  await browser?.close();
  server.close();
  fs.rmSync(folder, { recursive: true });
});

const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);

/** Runs the command, whose words are a list or are split at spaces. With an empty PATH it has no Graphviz. */
function grundy(words, PATH = process.env.PATH) {
  const run = spawnSync(process.env.GRUNDY, Array.isArray(words) ? words : words.split(" "), {
    maxBuffer: 2 ** 28,
    cwd: folder,
    env: { PATH },
    encoding: "utf8",
  });
  assert.equal(run.status, 0, `${words}: ${run.stderr}`);
  return run;
}

class Visitor {
  constructor(page, hasTouch) {
    Object.assign(this, { page, hasTouch });
  }

  /** The text of an element as it is read out, with the name of each board in place of its picture. */
  text(selector = "aside") {
    return this.page.$eval(selector, (element) => {
      const figures = [...element.querySelectorAll(".figure")].map((figure) => [
        figure,
        new Text(figure.lastChild.textContent),
      ]);
      for (const [figure, name] of figures) figure.replaceWith(name);
      const text = element.innerText;
      for (const [figure, name] of figures) name.replaceWith(figure);
      return text;
    });
  }

  /** The boards that are drawn in some elements, each as its rows. A square that is there is an `o`. */
  boards(selector) {
    return this.page.$$eval(`:is(${selector}) .board`, (boards) =>
      boards.map((board) => {
        const rows = Map.groupBy(board.children, (shape) => shape.getAttribute("y"));
        const signs = (shape) => shape.textContent || (shape.getAttribute("fill") === "white" ? "." : "o");
        return [...rows.values()].map((row) => row.map(signs).join(""));
      }),
    );
  }

  /** The names of some positions in the picture. Each is in a tooltip, before the value. */
  names(selector = ".position") {
    return this.page.$$eval(selector, (nodes) =>
      nodes.map((node) => node.firstChild.textContent.replace(/: [^:]*$/, "")),
    );
  }

  /** A selector for the node of the position with a name. */
  async node(name) {
    const names = await this.names(".position[id]");
    assert.ok(names.includes(name), `“${name}” is not among ${names}`);
    return `#${await this.page.$$eval(".position[id]", (nodes, index) => nodes[index].id, names.indexOf(name))}`;
  }

  async sees(words, selector) {
    const text = await this.text(selector);
    assert.ok(text.includes(words), `“${words}” is not in: ${text}`);
  }

  count(selector) {
    return this.page.$$eval(selector, (elements) => elements.length);
  }

  /** The place on the screen of the middle of an element, which is scrolled to if it is in the panel. */
  async middle(selector, text) {
    const found = await this.page.$$eval(
      selector,
      (elements, wanted) => {
        const element = elements.find(
          (it) => !wanted || [it.getAttribute("aria-label"), it.textContent].includes(wanted),
        );
        if (element?.closest("aside")) element.scrollIntoView({ block: "nearest" });
        const box = (element?.querySelector(".outline") ?? element)?.getBoundingClientRect();
        return box && [box.x + box.width / 2, box.y + box.height / 2];
      },
      text ?? "",
    );
    assert.ok(found, `there is no ${selector} “${text}” in: ${await this.text()}`);
    return found;
  }

  /** Clicks or taps. The pause before a second tap keeps the two from being a double one. */
  async hit(selector, text) {
    const [x, y] = await this.middle(selector, text);
    if (!this.hasTouch) return this.page.mouse.click(x, y);
    await this.page.touchscreen.tap(x, y);
    return new Promise((resolve) => setTimeout(resolve, 450));
  }

  press(text) {
    return this.hit("button", text);
  }

  async pick(name) {
    return this.hit(await this.node(name));
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  async search(text) {
    await this.page.$eval("#search", (input) => input.blur());
    await this.page.keyboard.press("/");
    await this.type(text);
  }

  focus(selector) {
    return this.page.$eval(selector, (element) => element.focus());
  }

  /** The name of what has the focus. */
  async focused() {
    const [position] = await this.names(".position:focus");
    const named = (element) => element.getAttribute("aria-label") ?? (element.id || element.textContent);
    return position ?? this.page.evaluate(`(${named})(document.activeElement)`);
  }

  /** The values that can be seen in the picture. */
  values() {
    return this.page.$$eval("svg .value", (texts) =>
      texts.filter((it) => getComputedStyle(it).visibility === "visible").map((it) => it.textContent),
    );
  }

  /** The moves that are drawn as winning, as `from>to`. */
  async winningArrows() {
    const ids = await this.page.$$eval(".position[id]", (nodes) => nodes.map((node) => node.id));
    const names = await this.names(".position[id]");
    const edges = await this.page.$$eval(".edge.wins", (all) => all.map((edge) => ({ ...edge.dataset })));
    const arrow = ({ board, from, to }) => [from, to].map((at) => names[ids.indexOf(`g${board}p${at}`)]).join(">");
    return [...new Set(edges.map(arrow))].sort();
  }

  /** The text that can be seen in the picture. */
  pictureText() {
    return this.page.$$eval("#picture text", (texts) =>
      texts
        .filter((it) => getComputedStyle(it).visibility === "visible" && it.textContent !== "")
        .map((it) => it.textContent),
    );
  }

  /** Whether there are such elements, and all lie wholly inside the frame and the window. */
  isInView(selector, frame) {
    return this.page.$$eval(
      selector,
      (elements, frameSelector) => {
        const outer = document.querySelector(frameSelector).getBoundingClientRect();
        const isInside = ({ left, right, top, bottom }) =>
          left >= outer.left - 1 &&
          right <= outer.right + 1 &&
          top >= outer.top - 1 &&
          bottom <= Math.min(outer.bottom, innerHeight) + 1;
        return elements.length > 0 && elements.every((element) => isInside(element.getBoundingClientRect()));
      },
      frame,
    );
  }

  view() {
    return this.page.$eval("svg", (svg) => svg.getAttribute("viewBox"));
  }

  /** Has the page reload itself. The driver's own reload can overtake the page's last change of its address. */
  async reload() {
    await this.page.evaluate(() => {
      document.body.classList.remove("ready");
      setTimeout(() => location.reload());
    });
    await this.page.waitForFunction(() => document.body?.classList.contains("ready"), { polling: 50 });
  }

  /** Leaves the page and comes back to it, which must be from the browser's page cache. */
  async leaveAndReturn() {
    await this.page.evaluate(() => {
      window.hasReturned = false;
      addEventListener("pageshow", (event) => (window.hasReturned = event.persisted));
    });
    await Promise.all([
      this.page.waitForNavigation(),
      this.page.evaluate(() => void setTimeout(() => location.assign("elsewhere"))),
    ]);
    await this.page.evaluate(() => void setTimeout(() => history.back()));
    await this.page.waitForFunction(() => document.body?.classList.contains("ready"), { polling: 50 });
    assert.equal(await this.page.evaluate(() => window.hasReturned), true, "the page was loaded anew");
  }

  /** What axe-core finds wrong with the page as it stands. */
  async barriers() {
    await this.page.evaluate(`if (!window.axe) { ${axe.source} }; 0`);
    const found = () =>
      window.axe
        .run({ resultTypes: ["violations"] })
        .then(({ violations }) =>
          violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
        );
    return this.page.evaluate(found);
  }

  /** Follows a link to the same page. */
  goTo(fields) {
    return this.page.evaluate(
      (hash) =>
        new Promise(
          (resolve) => (addEventListener("hashchange", resolve, { once: true }), (location.hash = hash)),
        ).then(() => {}),
      fields,
    );
  }
}

/** Writes the page that a command makes, and lets `use` visit it. An error in its script fails the test. */
async function visit(command, use, { screen = DESKTOP, PATH, isServed = false } = {}) {
  const file = path.join(folder, `page-${++pages}.html`);
  const { stderr } = grundy(`${command} -o ${path.basename(file)}`, PATH);
  const [page, errors] = [await browser.newPage(), []];
  // Firefox asks a server for an icon, and reports that the page allows none.
  page.on("pageerror", (error) => error.message.includes("/favicon.ico") || errors.push(error));
  // Firefox's driver cannot make a screen into a touch screen, so there a phone has a mouse.
  const hasTouch = screen.hasTouch === true && process.env.BROWSER !== "firefox";
  await page.setViewport(hasTouch ? screen : { width: screen.width, height: screen.height });
  try {
    await page.goto(
      isServed ? `http://127.0.0.1:${server.address().port}/${path.basename(file)}` : pathToFileURL(file).href,
    );
    await use(new Visitor(page, hasTouch), stderr);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

/**
 * Visits a page, takes some `steps`, and then runs `check`: once at once, and once after Back from the page cache.
 * What `steps` returns is passed on to it. At the end axe-core must find nothing wrong.
 */
function visitTwice(command, { steps = () => {}, check, ...options }) {
  const use = async (user, warnings) => {
    const noted = await steps(user, warnings);
    await check(user, noted);
    await user.leaveAndReturn();
    await check(user, noted);
    assert.deepEqual(await user.barriers(), []);
  };
  return visit(command, use, { ...options, isServed: true });
}

/** The command's own answer: the row of each position of a game, by its name. */
function solved(game) {
  const { positions } = JSON.parse(grundy(`solve ${game} --format json`).stdout);
  return new Map(positions.map((row) => [row.name, row]));
}

module.exports = { DESKTOP, PHONE, grundy, solved, visit, visitTwice, write };
