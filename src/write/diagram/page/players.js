// Whose turn it is in a game that tells its players apart, and what a position of a scored game is worth to each.
//
// Such a game has no sums, so it is the only game of its page, and is played with one token.

/** @typedef {0 | 1} Player The first player, who wants a high score, or the second. */

/** The names of the first and the second player; undefined in an impartial game. */
const PLAYERS = DATA.boards[0].players;
const IS_SCORED = DATA.boards[0].positions.some((position) => position.turns);
/** @type {Player[]} */
const BOTH_PLAYERS = [0, 1];

/** @type {(player: Player) => Player} */
const opponentOf = (player) => (player === 0 ? 1 : 0);

/** @type {(player: Player) => string} */
const playerName = (player) => PLAYERS?.[player] ?? "";

/**
 * Who is to move when play begins with these tokens.
 * @param {Place[]} tokens
 * @returns {Player}
 */
function openerOf(tokens) {
  return tokens.length === 1 ? (positionOf(tokens[0]).player ?? 0) : 0;
}

/**
 * Who is to move once a player has moved to a place: the one whom it names, and otherwise the opponent.
 * @param {Player} mover
 * @param {Place} to
 * @returns {Player}
 */
function playerAfter(mover, to) {
  return positionOf(to).namesPlayer ? openerOf([to]) : opponentOf(mover);
}

/**
 * The players who can be to move at a position.
 * @param {Position} position
 * @returns {Player[]}
 */
function moversAt({ player }) {
  return player === undefined ? BOTH_PLAYERS : [player];
}

/** @type {(position: Position, mover: Player) => string} */
const scoreWith = (position, mover) => position.turns?.[mover].score ?? "";

/**
 * The scores that the picture shows at a position: two if either player can be to move, and else one.
 * @param {Position} position
 * @returns {string[]}
 */
function scoresAt(position) {
  const movers = position.moves.length === 0 ? BOTH_PLAYERS.slice(0, 1) : moversAt(position);
  return movers.map((mover) => scoreWith(position, mover));
}

/**
 * The moves by which any of the players keeps the score of a place.
 * @param {Place} place
 * @param {Player[]} movers
 * @returns {Step[]}
 */
function bestSteps(place, movers) {
  const best = new Set(movers.flatMap((mover) => positionOf(place).turns?.[mover].best ?? []));
  return stepsFrom(place).filter((step) => best.has(step.to.at));
}

/**
 * A line of best play from a place to an end.
 * @param {Place} start
 * @returns {Step[]}
 */
function bestLine(start) {
  const line = [];
  let mover = openerOf([start]);
  let step = bestSteps(start, [mover])[0];
  while (step) {
    line.push(step);
    mover = playerAfter(mover, step.to);
    step = bestSteps(step.to, [mover])[0];
  }
  return line;
}

/**
 * One spelling for each number, so that scores are compared exactly; null if the text is no number.
 * @param {string} text
 * @returns {string | null}
 */
function exactNumber(text) {
  const [, sign, whole = "", fraction = "", power = "0"] =
    /^([-+−–]?)(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i.exec(text) ?? [];
  if (whole + fraction === "") return null;
  const digits = (whole + fraction).replace(/^0+/, "");
  const significant = digits.replace(/0+$/, "");
  const exponent = Number(power) - fraction.length + digits.length - significant.length;
  return significant === "" ? "0" : `${sign === "" || sign === "+" ? "" : "-"}${significant}e${exponent}`;
}
