// Decides misère sums, whose values do not add. The methods are those of `sum/search.rs` and `sum/decide.rs`.

/** @typedef {{outcome: Outcome, remoteness: number}} Finding */

/** Thrown when a search has done as much as may be done between a click and its answer. */
class OverCap extends Error {}

/** The steps that are left to the search that is running. */
let stepsLeft = 0;

/**
 * Counts work done by a search.
 * @param {number} steps
 * @returns {void}
 */
function spend(steps) {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw new OverCap();
}

/**
 * Runs searches that share one allowance of steps. Returns null if that was not enough.
 * @template T
 * @param {() => T} searches
 * @returns {T | null}
 */
function withinCap(searches) {
  stepsLeft = DATA.searchCap;
  try {
    return searches();
  } catch (error) {
    if (error instanceof OverCap) return null;
    throw error;
  }
}

/**
 * The rule of misère Nim: whether the player to move loses. It is null unless all the positions are tame.
 * @param {Position[]} positions
 * @param {number} xor
 * @returns {boolean | null}
 */
function isLostIfTame(positions, xor) {
  if (!positions.every((position) => position.temper)) return null;
  return xor === (positions.every((position) => position.temper === "fickle") ? 1 : 0);
}

/**
 * Positions with the same set of options are the same game, called a form. The search works on sorted lists of forms.
 * @type {{position: Position, options: number[][]}[]}
 */
const forms = [];
/** @type {Map<string, number>} */
const formByOptions = new Map();
/** @type {Map<string, number>} */
const formByPlace = new Map();
/** @type {Map<string, boolean>} */
const isLostByForms = new Map();

/**
 * The forms of a sum whose places all have theirs. Finished games add nothing, and are left out.
 * @param {Sum} sum
 * @returns {number[]}
 */
function formsOf(sum) {
  const playing = sum.filter((pile) => positionOf(pile).moves.length > 0);
  spend(Number(tokenCount(playing)));
  return playing.flatMap((pile) => Array(Number(pile.count)).fill(formByPlace.get(keyOf(pile)))).sort((a, b) => a - b);
}

/**
 * Finds the form of each place of a sum, and of all below them.
 * @param {Sum} sum
 * @returns {void}
 */
function findForms(sum) {
  /** @type {Place[]} */
  const pending = [...sum];
  for (let place; (place = pending.at(-1)); ) {
    if (formByPlace.has(keyOf(place))) {
      pending.pop();
      continue;
    }
    const options = optionsOf(place).map((option) => withTokens([], option, 1n));
    const missing = options.flat().filter((part) => !formByPlace.has(keyOf(part)));
    spend(options.length + missing.length);
    for (const part of missing) pending.push(part);
    if (missing.length > 0) continue;
    const distinct = new Map(options.map(formsOf).map((option) => [`(${option})`, option]));
    const key = [...distinct.keys()].sort().join();
    const form =
      formByOptions.get(key) ?? forms.push({ position: positionOf(place), options: [...distinct.values()] }) - 1;
    formByOptions.set(key, form);
    formByPlace.set(keyOf(place), form);
  }
}

/**
 * Whether a list of forms is lost, if the tame rule or an earlier search tells.
 * @param {number[]} list
 * @returns {boolean | undefined}
 */
function isKnownLost(list) {
  const positions = list.map((form) => forms[form].position);
  const xor = positions.reduce((total, position) => total ^ (position.value ?? 0), 0);
  return isLostIfTame(positions, xor) ?? isLostByForms.get(list.join());
}

/**
 * What each move leaves of a list of forms.
 * @param {number[]} list
 * @returns {Generator<number[], void>}
 */
function* listsAfter(list) {
  for (const [index, form] of list.entries()) {
    if (form === list[index - 1]) continue;
    for (const left of forms[form].options)
      yield list
        .toSpliced(index, 1)
        .concat(left)
        .sort((a, b) => a - b);
  }
}

/**
 * Decides a sum without cycles, depth first. A position is left as soon as one winning move is found there.
 * @param {Sum} sum
 * @returns {boolean}
 */
function isLostBySearch(sum) {
  findForms(sum);
  const root = formsOf(sum);
  let isLost = isKnownLost(root);
  const stack = isLost === undefined ? [{ list: root, rest: listsAfter(root) }] : [];
  for (let top; (top = stack.at(-1)); ) {
    // Here `isLost` is about the option of `top` that was tried last.
    const next = isLost ? undefined : top.rest.next().value;
    if (next) {
      spend(1 + (next.length >> 2));
      isLost = isKnownLost(next);
      if (isLost === undefined) stack.push({ list: next, rest: listsAfter(next) });
    } else {
      isLost = !isLost;
      isLostByForms.set(top.list.join(), isLost);
      stack.pop();
    }
  }
  return isLost === true;
}

/** @type {Map<string, Finding>} */
const findingBySum = new Map();

/**
 * Solves a sum with cycles, and all that it can become, backwards from the ends.
 * @param {Sum} start
 * @returns {void}
 */
function solveBackwards(start) {
  /** @typedef {{sum: Sum, parents: Visit[], open: number, finding?: Finding}} Visit */
  /** @type {Map<string, Visit>} */
  const visits = new Map([[keyOfSum(start), { sum: start, parents: [], open: 0 }]]);
  /** @type {[Visit, Finding][]} */
  const decided = [];
  for (const visit of visits.values()) {
    for (const step of visit.sum.flatMap(stepsFrom)) {
      // Building a sum takes far longer than a step of the other search.
      spend(4 + visit.sum.length);
      const sum = after(visit.sum, step);
      const next = visits.get(keyOfSum(sum)) ?? { sum, parents: [], open: 0 };
      visits.set(keyOfSum(sum), next);
      next.parents.push(visit);
      visit.open += 1;
    }
    if (visit.open === 0) decided.push([visit, (visit.finding = { outcome: "N", remoteness: 0 })]);
  }
  for (const [visit, { outcome, remoteness }] of decided) {
    for (const parent of visit.parents) {
      if (parent.finding || (outcome === "N" && --parent.open > 0)) continue;
      decided.push([parent, (parent.finding = { outcome: outcome === "P" ? "N" : "P", remoteness: remoteness + 1 })]);
    }
  }
  for (const [key, visit] of visits) findingBySum.set(key, visit.finding ?? { outcome: "D", remoteness: Infinity });
}

/**
 * Who wins a misère sum. The remoteness is found only with cycles, where the winner needs it to end the game.
 * @param {Sum} sum
 * @returns {Finding}
 */
function decideMisere(sum) {
  if (!sum.some((pile) => DATA.boards[pile.board].hasCycle)) {
    const isLost = isLostIfTame(sum.map(positionOf), finiteXor(sum)) ?? isLostBySearch(sum);
    return { outcome: isLost ? "P" : "N", remoteness: 0 };
  }
  if (!findingBySum.has(keyOfSum(sum))) solveBackwards(sum);
  return /** @type {Finding} */ (findingBySum.get(keyOfSum(sum)));
}
