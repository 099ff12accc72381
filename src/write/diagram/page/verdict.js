// Who wins a sum and by which moves, and the move that the page makes when it plays.

/**
 * @typedef {object} Verdict
 * @property {Outcome} outcome
 * @property {Step[]} winning The moves that win. With cycles, following any of these is certain to end the game.
 * @property {Step[]} drawing The moves that keep a draw, if that is the outcome.
 */

/**
 * The winning moves of a game that is played alone. From a split, they are moves of its parts.
 * @param {Place} place
 * @returns {Step[]}
 */
function winningAlone(place) {
  const stepOf = (/** @type {[number, number]} */ [at, to]) =>
    stepsFrom({ board: place.board, at }).find((step) => step.to.at === to) ?? [];
  return positionOf(place).winning.flatMap(stepOf);
}

/**
 * @param {Place} place
 * @returns {Verdict}
 */
function verdictAlone(place) {
  const { outcome } = positionOf(place);
  const drawing = outcome === "D" ? stepsFrom(place).filter((step) => positionOf(step.to).outcome === "D") : [];
  return { outcome, winning: winningAlone(place), drawing };
}

/** @type {(sum: Sum) => Sum} */
const infinitePiles = (sum) => sum.filter((pile) => positionOf(pile).value === null);

/**
 * The moves that leave a sum of value 0: each gives its token the value of all the others together.
 * @param {Sum} sum
 * @returns {Step[]}
 */
function stepsToZero(sum) {
  const [xor, infinite] = [finiteXor(sum), infinitePiles(sum)];
  if (tokenCount(infinite) > 1n) return [];
  const steps = (infinite.length > 0 ? infinite : sum).flatMap(stepsFrom);
  return steps.filter(({ from, to }) => positionOf(to).value === (xor ^ (positionOf(from).value ?? 0)));
}

/**
 * @param {Sum} sum
 * @returns {Verdict}
 */
function normalVerdict(sum) {
  const isFinite = infinitePiles(sum).length === 0;
  if (isFinite && finiteXor(sum) === 0) return { outcome: "P", winning: [], drawing: [] };
  const steps = stepsToZero(sum);
  if (steps.length === 0) {
    const keepsDraw = (/** @type {Sum} */ next) => infinitePiles(next).length > 0 && stepsToZero(next).length === 0;
    const drawing = infinitePiles(sum)
      .flatMap(stepsFrom)
      .filter((step) => keepsDraw(after(sum, step)));
    return { outcome: "D", winning: [], drawing };
  }
  // Of the moves that can be undone, only those that leave the least total of ranks are sure to end the game.
  const change = (/** @type {Step} */ { from, to }) =>
    positionOf(to).cycle === undefined ? -1 : positionOf(to).rank - positionOf(from).rank;
  steps.sort((a, b) => change(a) - change(b));
  const winning = steps.filter((step) => change(step) === change(steps[0]) || !canReturn(step));
  return { outcome: "N", winning, drawing: [] };
}

/**
 * @param {Sum} sum
 * @returns {Verdict}
 */
function misereVerdict(sum) {
  const { outcome, remoteness } = decideMisere(sum);
  const steps = outcome === "P" ? [] : sum.flatMap(stepsFrom);
  const tried = steps.map((step) => ({ step, ...decideMisere(after(sum, step)) }));
  const winning = tried.filter((it) => it.outcome === "P" && (!canReturn(it.step) || it.remoteness < remoteness));
  const drawing = tried.filter((it) => outcome === "D" && it.outcome === "D");
  return { outcome, winning: winning.map((it) => it.step), drawing: drawing.map((it) => it.step) };
}

/**
 * The sums that have been asked about. A search that passed the cap is here too, so that it is never repeated.
 * @type {Map<string, Verdict | null>}
 */
const verdicts = new Map();

/**
 * The verdict on a sum; null if the sum is not defined, or is a misère sum that is too large to decide.
 * @param {Sum} sum
 * @returns {Verdict | null}
 */
function verdictOn(sum) {
  if (tokenCount(sum) === 1n) return verdictAlone(sum[0]);
  if (isUndefined(sum)) return null;
  const key = keyOfSum(sum);
  if (!verdicts.has(key)) verdicts.set(key, DATA.misere ? withinCap(() => misereVerdict(sum)) : normalVerdict(sum));
  return verdicts.get(key) ?? null;
}

/**
 * A move that keeps the score or wins, else one that keeps a draw, else one that makes the game last. There must be a move.
 * @param {Sum} sum
 * @param {Player} mover
 * @returns {Step}
 */
function bestStep(sum, mover) {
  if (IS_SCORED) return bestSteps(sum[0], [mover])[0];
  const [verdict, isAlone] = [verdictOn(sum), tokenCount(sum) === 1n];
  const length = (/** @type {Step} */ { from, to }) =>
    isAlone ? (positionOf(to).remoteness ?? positionOf(to).rank) : positionOf(to).rank - positionOf(from).rank;
  const longest = () => sum.flatMap(stepsFrom).reduce((best, step) => (length(step) > length(best) ? step : best));
  return verdict?.winning[0] ?? verdict?.drawing[0] ?? longest();
}
