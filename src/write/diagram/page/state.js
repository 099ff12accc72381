// What the user has done, and how that is kept in the address, so that a reload keeps it and a link passes it on.
//
// The address ends in fields such as `#start=spring&start=mill&quiz=1`. Positions go by their names there, so a link
// still works on a page that is written again from an edited game.

/**
 * @typedef {object} Match A game against the page.
 * @property {Sum} tokens
 * @property {Player} mover Who is to move.
 * @property {{tokens: Sum, mover: Player}[]} earlier How it stood before each of the user's moves.
 * @property {boolean} isUsersTurn It is false only when the page has no move, or can keep the turn for ever.
 * @property {{step: Step, mover: Player, isUsers: boolean}[]} news The user's last move, and the page's since then.
 * @property {boolean} showsHint Whether the user has asked for a hint on this turn.
 *
 * @typedef {object} State
 * @property {Sum} start Where the tokens stand before a match.
 * @property {Match | null} match
 * @property {Place | null} selected
 * @property {boolean} isQuiz
 * @property {Map<string, Place>} solved The positions whose value the student has found, by their keys.
 * @property {Map<string, Place>} shown Those whose value they asked to see.
 * @property {string} notice What is wrong with the address, until the next change.
 */

/** Where the tokens stand on the page as it was written. */
const FIRST_START = sumOf(DATA.boards.flatMap((game, board) => game.tokens.map((at) => ({ board, at, count: 1n }))));

/** @type {State} */
const state = {
  start: FIRST_START,
  match: null,
  selected: null,
  isQuiz: false,
  solved: new Map(),
  shown: new Map(),
  notice: "",
};

/** @type {() => Sum} */
const currentTokens = () => state.match?.tokens ?? state.start;

/** @type {(place: Place | null) => boolean} */
const holdsToken = (place) => currentTokens().some((pile) => isSame(pile, place));

/** @type {(tokens: Sum, mover: Player, isUsersTurn: boolean) => Match} */
const newMatch = (tokens, mover, isUsersTurn) => ({
  tokens,
  mover,
  isUsersTurn,
  earlier: [],
  news: [],
  showsHint: false,
});

/**
 * The players who may be to move at a place. In a match, it is known for the token's.
 * @param {Place} place
 * @returns {Player[]}
 */
function currentMovers(place) {
  const { match } = state;
  return match && isSame(match.tokens[0], place) ? [match.mover] : moversAt(positionOf(place));
}

/** A name in the address may be led by the number of its game, and that by a number of tokens, as in `3x2:mill`. */
const LED_NAME = /^(?:([1-9]\d*)x)?([1-9]\d*):(.*)$/s;

/** @type {(position: Position) => string} */
const idOf = (position) => position.id ?? position.name;

/** For each game, the index of each position by its name in the file. */
const INDEX_BY_ID = DATA.boards.map((game) => new Map(game.positions.map((position, at) => [idOf(position), at])));

/**
 * @param {Place & {count?: bigint}} pile
 * @returns {string}
 */
function toAddress({ board, at, count = 1n }) {
  const id = idOf(positionOf({ board, at }));
  const isBare = DATA.boards.length === 1 && count === 1n && id !== "" && !LED_NAME.test(id);
  return isBare ? id : `${count === 1n ? "" : `${count}x`}${board + 1}:${id}`;
}

/**
 * @param {string} text
 * @returns {Pile | null}
 */
function fromAddress(text) {
  const [, count = "1", number = "1", id = text] = LED_NAME.exec(text) ?? [];
  const at = INDEX_BY_ID[Number(number) - 1]?.get(id);
  return at === undefined ? null : { board: Number(number) - 1, at, count: BigInt(count) };
}

/** @returns {void} */
function writeAddress() {
  const fields = new URLSearchParams();
  /** @type {(name: string, places: Iterable<Place>) => void} */
  const add = (name, places) => [...places].forEach((place) => fields.append(name, toAddress(place)));
  if (state.start.length === 0 && FIRST_START.length > 0) fields.set("start", "");
  else if (keyOfSum(state.start) !== keyOfSum(FIRST_START)) add("start", state.start);
  if (state.match) {
    fields.set("turn", state.match.isUsersTurn ? "you" : "page");
    if (PLAYERS) fields.set("player", state.match.mover === 0 ? "first" : "second");
    add("token", state.match.tokens);
  }
  if (state.isQuiz) fields.set("quiz", "1");
  add("solved", state.solved.values());
  add("shown", state.shown.values());
  const text = fields.toString().replaceAll("%3A", ":").replaceAll("%2C", ",");
  if (text === location.hash.slice(1)) return;
  try {
    history.replaceState(null, "", location.href.split("#")[0] + (text && `#${text}`));
  } catch {
    // A page inside another, as in a notebook, may not change its address. It works all the same.
  }
}

/** @returns {void} */
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {string[]} */
  const unknown = [];
  const piles = (/** @type {string} */ name) =>
    fields
      .getAll(name)
      .filter(Boolean)
      .flatMap((text) => fromAddress(text) ?? (unknown.push(text), []));
  const places = (/** @type {string} */ name) =>
    new Map(piles(name).map(({ board, at }) => [keyOf({ board, at }), { board, at }]));
  state.start = fields.has("start") ? sumOf(piles("start")) : FIRST_START;
  const isUsersTurn = fields.get("turn") !== "page";
  const tokens = sumOf(piles("token"));
  const isMoverOpen = fields.has("player") && !tokens.some((pile) => positionOf(pile).namesPlayer);
  const mover = isMoverOpen ? (fields.get("player") === "second" ? 1 : 0) : openerOf(tokens);
  const isPlayable = !PLAYERS || tokenCount(tokens) === 1n;
  state.match = fields.has("turn") && isPlayable ? newMatch(tokens, mover, isUsersTurn) : null;
  state.selected = null;
  state.isQuiz = fields.get("quiz") === "1";
  [state.solved, state.shown] = [places("solved"), places("shown")];
  state.notice = unknown.length > 0 ? `The link names “${unknown[0]}”, which is no position of this game.` : "";
}
