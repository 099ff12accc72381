// The line that says how things stand: who wins from the tokens, and in a match what was played and whose turn it is.

/**
 * The user or the page at the start of a sentence, with the name of the player whom they play if the game has names.
 * @param {boolean} isUser
 * @param {Player} player
 * @returns {string}
 */
function sideName(isUser, player) {
  return (isUser ? "You" : "The page") + (PLAYERS ? ` (${playerName(player)})` : "");
}

/**
 * The score, or who wins from the tokens and why where that is an XOR. It is empty in the quiz.
 * @param {Sum} sum
 * @returns {Words}
 */
function verdictOnTokens(sum) {
  const obstacle = PLAYERS ? "of games with two different players" : "with a marked result ahead";
  if (isUndefined(sum)) return `No sum ${obstacle} is defined, so keep just one token.`;
  const verdict = verdictOn(sum);
  if (!verdict) return "This misère sum is too large for the page to decide. Take some tokens away, or ask grundy sum.";
  if (state.isQuiz) return "";
  // The panel below has a verdict on the selected position, and a second one would seem to contradict it.
  if (!isSum() && state.selected && !holdsToken(state.selected)) return ["The token is on ", placeWords(sum[0]), "."];
  const mover = state.match?.mover ?? openerOf(sum);
  if (IS_SCORED)
    return `With ${playerName(mover)} to move, best play gives the score ${scoreWith(positionOf(sum[0]), mover)}.`;
  const words = verdictWords(verdict.outcome, PLAYERS ? currentMovers(sum[0]) : BOTH_PLAYERS);
  if (DATA.misere) return `Under misère play, ${words}.`;
  if (!isSum()) return state.match ? `Here ${words}.` : ["At ", placeWords(sum[0]), `, ${words}.`];
  if (infinitePiles(sum).length > 0) return `In this sum, ${words}.`;
  const values = () => sum.flatMap((pile) => Array(Number(pile.count)).fill(positionOf(pile).value)).join(" XOR ");
  const working = tokenCount(sum) > 8n ? `The XOR of the ${tokenCount(sum)} values is` : `${values()} =`;
  return `${working} ${finiteXor(sum)}, so ${VERDICTS[verdict.outcome]}.`;
}

/**
 * How a match has ended.
 * @param {Match} match
 * @returns {string}
 */
function resultText(match) {
  const { tokens, isUsersTurn } = match;
  if (!isOver(tokens)) return "The page can keep the turn for ever. It is a draw.";
  const usersPlayer = isUsersTurn ? match.mover : opponentOf(match.mover);
  const user = sideName(true, usersPlayer);
  if (IS_SCORED) {
    const wish = usersPlayer === 0 ? "high" : "low";
    return `The final score is ${valueOf(positionOf(tokens[0]))}. ${user} wanted it ${wish}.`;
  }
  const outcome = verdictOn(tokens)?.outcome;
  const winner =
    isUsersTurn === (outcome === "N") ? `${user} win!` : `${sideName(false, opponentOf(usersPlayer))} wins.`;
  return `${isUsersTurn ? "You have" : "The page has"} no move. ${outcome === "D" ? "It is a draw." : winner}`;
}

/**
 * Whose turn it is in a match that goes on, and then the verdict, or the hint if the user has asked for one.
 * @param {Match} match
 * @returns {Words}
 */
function turnWords(match) {
  const turn = PLAYERS ? `Your move, as ${playerName(match.mover)}. ` : "Your move. ";
  if (!match.showsHint) return [turn, verdictOnTokens(match.tokens)];
  const { kind, steps } = adviceFor(match.tokens, match.mover);
  // The buttons of all these moves are marked, so the status can stay short.
  return [turn, steps.length > 0 ? stepList(`${kind} moves`, steps, 4) : "Every move loses against best play."];
}

/**
 * The last moves of a match. Of a long run of moves that keep the turn, only the first and the last are told.
 * @param {Match} match
 * @returns {Words}
 */
function newsWords({ news }) {
  /** @type {(move: Match["news"][number]) => Words} */
  const told = ({ step, mover, isUsers }) => [`${sideName(isUsers, mover)} played `, stepWords(step), ". "];
  if (news.length <= 6) return news.map(told);
  return [news.slice(0, 2).map(told), `After ${news.length - 3} more moves: `, news.slice(-1).map(told)];
}

/** @returns {Words} */
function statusWords() {
  const { match, selected } = state;
  const tokens = currentTokens();
  const isLookingElsewhere = showsSurroundings() && selected !== null && !holdsToken(selected);
  const outside = isLookingElsewhere ? [] : tokens.filter((pile) => !nodeOf(pile));
  const whereabouts =
    outside.length > 0 ? [" Outside the picture, a token is on ", listed(outside, placeWords), "."] : "";
  if (!match && tokens.length === 0) return "Select a position and put a token on it.";
  if (!match) return [verdictOnTokens(tokens), whereabouts];
  return [newsWords(match), movablePiles(match).length > 0 ? turnWords(match) : resultText(match), whereabouts];
}
