// The elements and the phrases that the panels are made of. Names only ever go in as text.

const VERDICTS = { P: "the player to move loses", N: "the player to move wins", D: "neither player can force a win" };
/** What the numbers of the page are. */
const VALUE_NAME = IS_SCORED ? "score" : DATA.misere ? "misère value" : "Grundy value";

/**
 * @typedef {string | Node | (Place & {before?: Place}) | WordList} Words Some of what the page says. A place stands for
 * its name, or for its board if it has one, on which the changes since the place `before` are marked.
 * @typedef {Words[]} WordList
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Text that only a screen reader gives.
 * @param {string} text
 * @returns {HTMLElement}
 */
function spoken(text) {
  return element("span", text, "spoken");
}

/**
 * @param {Words} words
 * @returns {(string | Node)[]}
 */
function nodesFor(words) {
  if (Array.isArray(words)) return words.flatMap(nodesFor);
  if (typeof words === "string" || words instanceof Node) return [words];
  const { name, squares, board } = positionOf(words);
  if (!hasBoard(words)) return [name];
  // The name of a board of squares, such as 3,1,0 in Chomp, is worth showing unless it only spells the board out.
  const caption = squares && !board ? element("span", name, "caption") : spoken(name);
  return [element("span", [inlineBoard(words, words.before), caption], "figure")];
}

/**
 * @param {string} tag
 * @param {Words} content
 * @param {string} className
 * @returns {HTMLElement}
 */
function element(tag, content, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  for (const node of nodesFor(content)) made.append(node);
  return made;
}

/**
 * Puts words into an element that screen readers announce. If it has them already it is left alone, or they would be
 * announced again.
 * @param {string} id
 * @param {Words} words
 * @returns {void}
 */
function say(id, words) {
  const fresh = element("div", words);
  if (fresh.innerHTML !== byId(id).innerHTML) byId(id).replaceChildren(...fresh.childNodes);
}

/**
 * A button that makes a change. The second click of a double click does nothing, since it meets a panel that has changed.
 * @param {Words} words
 * @param {() => void} change
 * @param {string} className
 * @returns {HTMLElement}
 */
function button(words, change, className = "") {
  const made = element("button", words, className);
  made.addEventListener("click", (event) => event.detail <= 1 && act(change));
  return made;
}

/** @type {(place: Place) => string} */
const gameNumberOf = (place) => (DATA.boards.length > 1 ? `#${place.board + 1}: ` : "");

/** @type {(place: Place) => string} */
const nameOf = (place) => gameNumberOf(place) + positionOf(place).name;

/** @type {(place: Place) => Words} */
const placeWords = (place) => [gameNumberOf(place), place];

/** @type {(step: Step) => string} */
const labelOf = (step) => (step.label === null ? "" : ` (${step.label})`);

/** @type {(step: Step) => string} */
const stepText = (step) => `${nameOf(step.from)} → ${positionOf(step.to).name}${labelOf(step)}`;

/** @type {(step: Step) => Words} */
const targetOf = (step) => ({ ...step.to, before: step.from });

/**
 * A move as it is shown. From one board to another, the second shows it well enough.
 * @param {Step} step
 * @returns {Words}
 */
function stepWords(step) {
  const { from, to } = step;
  const start = hasBoard(from) && hasBoard(to) ? spoken(`${positionOf(from).name} → `) : [from, " → "];
  return [gameNumberOf(from), start, targetOf(step), labelOf(step)];
}

/**
 * The words for the first few of some things, and how many more there are.
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => Words} wordsFor
 * @param {number} most
 * @returns {Words}
 */
function listed(things, wordsFor, most = 30) {
  const shown = things.slice(0, most).map((thing, index) => [index > 0 ? "; " : "", wordsFor(thing)]);
  return [shown, things.length > most ? `; and ${things.length - most} more` : ""];
}

/**
 * What the picture shows at a position: its score or its value, or its outcome if it has neither.
 * @param {Position} position
 * @returns {string}
 */
function valueOf(position) {
  if (IS_SCORED) return scoresAt(position).join(" / ");
  const value = DATA.misere ? position.misereValue : position.value;
  return String(value ?? (DATA.misere || position.lacksValue ? position.outcome : "∞"));
}

/**
 * Who wins from a position with an outcome, by name if the game has names and it is known who is to move.
 * @param {Outcome} outcome
 * @param {Player[]} movers
 * @returns {string}
 */
function verdictWords(outcome, movers) {
  if (!PLAYERS || movers.length > 1) return VERDICTS[outcome];
  const results = { P: `${playerName(opponentOf(movers[0]))} wins`, N: "wins", D: VERDICTS.D };
  return `${playerName(movers[0])} is to move, and ${results[outcome]}`;
}
