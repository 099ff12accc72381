// The games of the page, and the moves of a sum of them. Every value comes from the embedded data.

/**
 * @typedef {"P" | "N" | "D"} Outcome
 *
 * @typedef {object} Position One position, as `data.rs` writes it. That file says what each field means.
 * @property {string} name
 * @property {string} [id]
 * @property {string} [label]
 * @property {string} [board]
 * @property {string[]} [squares]
 * @property {boolean} [isLoose]
 * @property {number | null} value
 * @property {boolean} [lacksValue]
 * @property {boolean} [playsAlone]
 * @property {string} [ending]
 * @property {Outcome} outcome
 * @property {Player} [player]
 * @property {boolean} [namesPlayer]
 * @property {{score: string, best: number[]}[]} [turns]
 * @property {string} fill
 * @property {boolean} [keepsFill]
 * @property {{to: number, label: string | null}[]} moves
 * @property {boolean} split
 * @property {[number, number][]} winning
 * @property {number | null} remoteness
 * @property {number} rank
 * @property {number} [cycle]
 * @property {number | null} misereValue
 * @property {"fickle" | "firm" | null} temper
 *
 * @typedef {object} Board One game.
 * @property {string} name
 * @property {number[]} tokens
 * @property {boolean} hasCycle
 * @property {boolean} isDense
 * @property {boolean} colorsMoves
 * @property {boolean} isNamedByRows
 * @property {[string, string]} [players]
 * @property {Position[]} positions
 *
 * @typedef {object} Data All that the page knows.
 * @property {boolean} misere
 * @property {boolean} monochrome
 * @property {number} searchCap
 * @property {boolean} hasLayout
 * @property {boolean} isStrategy
 * @property {Record<string, string | null>} squareFills
 * @property {Board[]} boards
 *
 * @typedef {{board: number, at: number}} Place A position, by the index of its game and its index in that game.
 * @typedef {Place & {count: bigint}} Pile The tokens on one place. Splits of splits can make more than a number holds.
 * @typedef {Pile[]} Sum Piles on different places, in order. None is on a split.
 * @typedef {{from: Place, to: Place, label: string | null}} Step A move of one token.
 */

/** @type {Data} */
const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {Place[]} */
const EVERY_PLACE = DATA.boards.flatMap((game, board) => game.positions.map((_, at) => ({ board, at })));

/** @type {(place: Place) => Position} */
const positionOf = (place) => DATA.boards[place.board].positions[place.at];

/** @type {(a: Place | null, b: Place | null) => boolean} */
const isSame = (a, b) => a?.board === b?.board && a?.at === b?.at;

/** @type {(place: Place) => string} */
const keyOf = (place) => `${place.board}:${place.at}`;

/** @type {(sum: Sum) => string} */
const keyOfSum = (sum) => sum.map((pile) => `${keyOf(pile)}x${pile.count}`).join();

/** @type {(sum: Sum) => bigint} */
const tokenCount = (sum) => sum.reduce((total, pile) => total + pile.count, 0n);

/**
 * The moves from a place. Those of a split lead to its parts.
 * @param {Place} from
 * @returns {Step[]}
 */
function stepsFrom({ board, at }) {
  return positionOf({ board, at }).moves.map(({ to, label }) => ({
    from: { board, at },
    to: { board, at: to },
    label,
  }));
}

/** @type {(place: Place) => Place[]} */
const optionsOf = (place) => stepsFrom(place).map((step) => step.to);

/**
 * The sum of some piles: those on one place are joined, and one on a split gives way to its parts.
 * @param {Pile[]} piles
 * @returns {Sum}
 */
function sumOf(piles) {
  /** @type {Map<string, Pile>} */
  const reached = new Map();
  const pileOn = (/** @type {Place} */ { board, at }) => {
    const pile = reached.get(keyOf({ board, at })) ?? { board, at, count: 0n };
    reached.set(keyOf(pile), pile);
    return pile;
  };
  for (const pile of piles) pileOn(pile).count += pile.count;
  for (const pile of reached.values()) if (positionOf(pile).split) optionsOf(pile).forEach(pileOn);
  // From the top down, a split has all its tokens before it hands them on.
  const splits = [...reached.values()].filter((pile) => positionOf(pile).split);
  for (const split of splits.sort((a, b) => positionOf(b).rank - positionOf(a).rank)) {
    for (const part of optionsOf(split)) pileOn(part).count += split.count;
  }
  const parts = [...reached.values()].filter((pile) => pile.count > 0n && !positionOf(pile).split);
  return parts.sort((a, b) => a.board - b.board || a.at - b.at);
}

/** @type {(sum: Sum, place: Place, count: bigint) => Sum} */
const withTokens = (sum, place, count) => sumOf([...sum, { ...place, count }]);

/** @type {(sum: Sum, step: Step) => Sum} */
const after = (sum, step) => sumOf([...sum, { ...step.from, count: -1n }, { ...step.to, count: 1n }]);

/**
 * The XOR of the finite normal-play values of all the tokens.
 * @param {Sum} sum
 * @returns {number}
 */
function finiteXor(sum) {
  return sum.reduce((total, pile) => (pile.count % 2n === 0n ? total : total ^ (positionOf(pile).value ?? 0)), 0);
}

/**
 * Whether there are several tokens, and players or marked results leave their sum undefined.
 * @param {Sum} sum
 * @returns {boolean}
 */
function isUndefined(sum) {
  return tokenCount(sum) > 1n && sum.some((pile) => positionOf(pile).playsAlone);
}

/**
 * Whether play can come back after a move.
 * @param {Step} step
 * @returns {boolean}
 */
function canReturn({ from, to }) {
  return positionOf(from).cycle !== undefined && positionOf(from).cycle === positionOf(to).cycle;
}
