// Why a position has its value. In the quiz, a question mark stands for the options that are still open.

/**
 * What stands between the braces of a mex: the distinct texts for the known options, and a question mark for the rest.
 * @param {Place} place
 * @param {(options: Place[]) => (string | number)[]} textsFor
 * @returns {string}
 */
function optionSet(place, textsFor) {
  const options = optionsOf(place);
  const known = options.filter((option) => !isHidden(option));
  return [...new Set(textsFor(known)), ...(known.length < options.length ? ["?"] : [])].join(", ");
}

/**
 * Why a position of a scored game has its score.
 * @param {Place} place
 * @returns {string}
 */
function scoreReason(place) {
  const position = positionOf(place);
  if (position.moves.length === 0) return `The game ends here, with the score ${valueOf(position)}.`;
  const movers = moversAt(position);
  const reason = (/** @type {Player} */ mover) => {
    const scores = optionSet(place, (known) => known.map((to) => scoreWith(positionOf(to), playerAfter(mover, to))));
    const choice = `${mover === 0 ? "max" : "min"}{${scores}} = ${scoreWith(position, mover)}`;
    return `${movers.length > 1 ? "If" : "Since"} ${playerName(mover)} is to move, its score is ${choice}.`;
  };
  return movers.map(reason).join(" ");
}

/**
 * Why a position that has no value has its outcome.
 * @param {Place} place
 * @returns {string}
 */
function outcomeReason(place) {
  const { outcome, ending, moves, split, lacksValue } = positionOf(place);
  const so = `so it is ${outcome}.`;
  if (ending === "draw") return `It is marked as a draw, ${so}`;
  if (ending) return `It is marked as a ${ending} for the player to move, ${so}`;
  if (split) return `It is the sum of its parts, and that is ${outcome}.`;
  if (moves.length === 0) return `It has no moves, and whoever cannot move ${DATA.misere ? "wins" : "loses"}, ${so}`;
  const cause = lacksValue ? "Play can reach a marked win or draw, so it" : "It";
  const lack = PLAYERS ? "" : `${cause} has no ${VALUE_NAME}. `;
  if (!isWorkedOut(place)) return `${lack}The outcomes of its options make it ${outcome}.`;
  const [won, lost] = PLAYERS
    ? ["a position that the same player wins", "a position that the opponent wins"]
    : ["a P-position", "an N-position"];
  const reasons = {
    N: `A move leads to ${won}`,
    P: `Every move leads to ${lost}`,
    D: `No move leads to ${won}, but one leads to a draw`,
  };
  return `${lack}${reasons[outcome]}, ${so}`;
}

/**
 * Why a split has its value.
 * @param {Place} place
 * @returns {string}
 */
function splitReason(place) {
  const value = valueOf(positionOf(place));
  const parts = optionsOf(place);
  if (DATA.misere) return `It is a sum of parts, whose misère values do not add. Its own is ${value}.`;
  if (parts.length > 30) return `It is the sum of ${parts.length} parts. The XOR of their values is ${value}.`;
  return `It is the sum of its parts: ${parts.map(visibleValue).join(" XOR ") || 0} = ${value}.`;
}

/**
 * Why a position has its value.
 * @param {Place} place
 * @returns {string}
 */
function reasonFor(place) {
  if (IS_SCORED) return scoreReason(place);
  const position = positionOf(place);
  const value = valueOf(position);
  if (position.ending === "Nim heap")
    return `It stands for a Nim heap of ${position.value}. Its ${VALUE_NAME} is ${value}.`;
  if (value === position.outcome) return outcomeReason(place);
  if (position.split) return splitReason(place);
  if (position.ending)
    return `It is marked as a ${position.ending} for the player to move, so its ${VALUE_NAME} is ${value}.`;
  if (position.moves.length === 0) return `It has no moves, so its ${VALUE_NAME} is ${value}.`;
  const set = optionSet(place, (known) =>
    known
      .map((option) => Number(valueOf(positionOf(option))))
      .filter(Number.isFinite)
      .sort((a, b) => a - b),
  );
  if (value === "∞") return `Play can go round for ever: its value is ∞(${set}).`;
  return `Its ${VALUE_NAME} is mex{${set}} = ${value}.`;
}
