// The moves that the page advises, and how it words them.

/**
 * Whether hints are about a sum. A position's own outcome and winning moves would then mislead.
 * @returns {boolean}
 */
function isSum() {
  return tokenCount(currentTokens()) > 1n;
}

/**
 * The moves from a place that the page shows as winning or best. In a sum only a token has any, and they win the sum.
 *
 * A split has none. The moves that win it are those of its parts, and may well lose a part that is played alone.
 * @param {Place} place
 * @returns {Step[]}
 */
function hintsFrom(place) {
  if (positionOf(place).split || !isWorkedOut(place)) return [];
  if (IS_SCORED) return bestSteps(place, currentMovers(place));
  if (!isSum()) return winningAlone(place);
  return state.isQuiz ? [] : (verdictOn(currentTokens())?.winning.filter((step) => isSame(step.from, place)) ?? []);
}

/**
 * The moves to make in a sum: those that keep the score, or that win, or else that keep a draw.
 * @param {Sum} sum
 * @param {Player} mover
 * @returns {{kind: "Best" | "Winning" | "Drawing", steps: Step[]}}
 */
function adviceFor(sum, mover) {
  const verdict = verdictOn(sum);
  if (verdict && IS_SCORED) return { kind: "Best", steps: bestSteps(sum[0], [mover]) };
  if (verdict?.outcome === "D") return { kind: "Drawing", steps: verdict.drawing };
  return { kind: "Winning", steps: verdict?.winning ?? [] };
}

/**
 * A list of moves after its heading, as a paragraph; none if there are no moves.
 * @param {string} heading
 * @param {Step[]} steps
 * @param {number} [most]
 * @returns {Words[]}
 */
function stepList(heading, steps, most) {
  return steps.length > 0 ? [[`${heading}: `, listed(steps, stepWords, most)]] : [];
}

/**
 * Who wins from a place and by which moves, or the moves that keep its score, in paragraphs.
 * @param {Place} place
 * @returns {Words[]}
 */
function adviceOn(place) {
  const movers = currentMovers(place);
  if (IS_SCORED && !isWorkedOut(place)) return [];
  if (IS_SCORED) return movers.flatMap((mover) => stepList(`Best for ${playerName(mover)}`, bestSteps(place, [mover])));
  if (isSum()) return adviceInSum(place);
  const { outcome, split } = positionOf(place);
  const verdict = `${outcome}: ${verdictWords(outcome, movers)}.`;
  const parts = withTokens([], place, 1n);
  if (![place, ...parts].every(isWorkedOut)) return [verdict];
  const scope = split ? " in the sum of its parts" : "";
  const drawing = outcome === "D" ? (verdictOn(parts)?.drawing ?? []) : [];
  return [verdict, ...stepList(`Winning${scope}`, winningAlone(place)), ...stepList(`Drawing${scope}`, drawing)];
}

/**
 * What the moves from a place do for the sum of all the tokens.
 * @param {Place} place
 * @returns {Words[]}
 */
function adviceInSum(place) {
  const tokens = currentTokens();
  if (state.isQuiz || !verdictOn(tokens)) return [];
  if (!holdsToken(place)) {
    const parts = withTokens([], place, 1n);
    const isHeld = (/** @type {Pile} */ part) => tokens.some((pile) => isSame(pile, part) && pile.count >= part.count);
    return [parts.length > 0 && parts.every(isHeld) ? "The tokens are on its parts." : "No token stands here."];
  }
  const { kind, steps } = adviceFor(tokens, openerOf(tokens));
  const own = steps.filter((step) => isSame(step.from, place));
  if (own.length > 0) return stepList(`${kind} in the sum`, own);
  return [kind === "Drawing" ? "No move from here keeps the draw." : "No move from here wins the sum."];
}
