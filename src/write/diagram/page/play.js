// A match against the page, and the panel in which its tokens are set up and its moves are chosen.

/** Once the panel has this many moves, further tokens show theirs only when they are selected. */
const MOST_LISTED_MOVES = 400;

/** @type {(sum: Sum) => boolean} */
const isOver = (sum) => sum.every((pile) => positionOf(pile).moves.length === 0);

/**
 * The user or the page at the start of a sentence, with the name of the player whom they play if the game has names.
 * @param {Match} match
 * @param {boolean} isUser
 * @returns {string}
 */
function sideName({ mover, isUsersTurn }, isUser) {
  const player = isUser === isUsersTurn ? mover : opponentOf(mover);
  return (isUser ? "You" : "The page") + (PLAYERS ? ` (${playerName(player)})` : "");
}

/**
 * @param {Match} match
 * @param {Step} step
 * @returns {void}
 */
function makeMove(match, step) {
  match.news += `${sideName(match, match.isUsersTurn)} played ${stepText(step)}. `;
  match.tokens = after(match.tokens, step);
  const next = playerAfter(match.mover, step.to);
  if (next !== match.mover) match.isUsersTurn = !match.isUsersTurn;
  match.mover = next;
}

/**
 * Lets the page move for as long as it has the turn and a move. It stops if it has come round in a circle.
 * @param {Match} match
 * @returns {void}
 */
function reply(match) {
  const passed = new Set();
  while (!match.isUsersTurn && !isOver(match.tokens) && !passed.has(keyOfSum(match.tokens))) {
    passed.add(keyOfSum(match.tokens));
    makeMove(match, bestStep(match.tokens, match.mover));
  }
  // Nothing stays selected, so that no click can move a token that the user did not pick.
  state.selected = null;
  viewport.reveal(nodesOf(match.tokens));
}

/**
 * @param {boolean} isUsersTurn
 * @returns {void}
 */
function startMatch(isUsersTurn) {
  state.match = { tokens: state.start, mover: openerOf(state.start), earlier: [], isUsersTurn, news: "" };
  reply(state.match);
}

/**
 * @param {Match} match
 * @param {Step} step
 * @returns {void}
 */
function userMoves(match, step) {
  match.earlier.push({ tokens: match.tokens, mover: match.mover });
  match.news = "";
  makeMove(match, step);
  reply(match);
}

/**
 * What choosing a node does. In a match it moves the selected token there, unless the node holds a token to be looked at.
 * @param {Place} place
 * @returns {void}
 */
function choose(place) {
  const { match, selected } = state;
  const holdsToken = (/** @type {Place | null} */ at) => currentTokens().some((pile) => isSame(pile, at));
  const steps = selected && holdsToken(selected) && !holdsToken(place) ? stepsFrom(selected) : [];
  const step = steps.find(({ to }) => isSame(to, place));
  if (match?.isUsersTurn && step) userMoves(match, step);
  else state.selected = place;
}

/**
 * The score, or who wins from the tokens and why where that is an XOR. It is empty in the quiz.
 * @param {Sum} sum
 * @returns {string}
 */
function verdictText(sum) {
  const obstacle = PLAYERS ? "of games with two different players" : "with a marked result ahead";
  if (isUndefined(sum)) return `No sum ${obstacle} is defined, so keep just one token.`;
  const verdict = verdictOn(sum);
  if (!verdict) return "This misère sum is too large for the page to decide. Take some tokens away, or ask grundy sum.";
  if (state.isQuiz) return "";
  const mover = state.match?.mover ?? openerOf(sum);
  if (IS_SCORED)
    return `With ${playerName(mover)} to move, best play gives the score ${scoreWith(positionOf(sum[0]), mover)}.`;
  const words = verdictWords(verdict.outcome, PLAYERS ? currentMovers(sum[0]) : BOTH_PLAYERS);
  if (DATA.misere) return `Under misère play, ${words}.`;
  if (tokenCount(sum) === 1n || infinitePiles(sum).length > 0) return `Here ${words}.`;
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
  if (IS_SCORED) {
    const wish = (match.mover === 0) === isUsersTurn ? "high" : "low";
    return `The final score is ${valueOf(positionOf(tokens[0]))}. ${sideName(match, true)} wanted it ${wish}.`;
  }
  const outcome = verdictOn(tokens)?.outcome;
  const winner =
    isUsersTurn === (outcome === "N") ? `${sideName(match, true)} win!` : `${sideName(match, false)} wins.`;
  return `${isUsersTurn ? "You have" : "The page has"} no move. ${outcome === "D" ? "It is a draw." : winner}`;
}

/** @returns {string} */
function statusText() {
  const [{ match, notice }, tokens] = [state, currentTokens()];
  const outside = tokens.filter((pile) => !nodeOf(pile)).map(nameOf);
  const whereabouts = outside.length > 0 ? ` Outside the picture, a token is on ${listed(outside)}.` : "";
  if (!match)
    return (
      notice + (tokens.length > 0 ? verdictText(tokens) : "Select a position and put a token on it.") + whereabouts
    );
  const hasEnded = isOver(tokens) || !match.isUsersTurn;
  const turn = PLAYERS ? `Your move, as ${playerName(match.mover)}.` : "Your move.";
  return notice + match.news + (hasEnded ? resultText(match) : `${turn} ${verdictText(tokens)}`) + whereabouts;
}

/**
 * The moves of a match, in a group for each place that has tokens.
 * @param {Match} match
 * @returns {HTMLElement[]}
 */
function moveGroups(match) {
  const moveButton = (/** @type {Step} */ step) => {
    // In a dense game the names tell the moves, and short buttons save room.
    const label = DATA.boards[step.from.board].isDense ? "" : labelOf(step);
    const made = button(`→ ${positionOf(step.to).name}${label}`, () => userMoves(match, step), "move");
    made.setAttribute("aria-label", stepText(step));
    return made;
  };
  let listedMoves = 0;
  const group = (/** @type {Pile} */ pile) => {
    const isListed = listedMoves < MOST_LISTED_MOVES || isSame(pile, state.selected);
    listedMoves += positionOf(pile).moves.length;
    const buttons = isListed ? stepsFrom(pile).map(moveButton) : [button("Show its moves", () => select(pile))];
    const heading = element("legend", `${nameOf(pile)}${pile.count > 1n ? `, ${pile.count} tokens` : ""}`);
    return element("fieldset", [heading, element("div", buttons, "buttons")]);
  };
  return match.tokens.filter((pile) => match.isUsersTurn && positionOf(pile).moves.length > 0).map(group);
}

/**
 * @param {Match} match
 * @returns {HTMLElement[]}
 */
function matchControls(match) {
  const undo = () => {
    Object.assign(match, match.earlier.pop(), { isUsersTurn: true, news: "" });
    showTokens();
  };
  const stop = () => {
    state.match = null;
    showTokens();
  };
  return [...(match.earlier.length > 0 ? [button("Undo", undo)] : []), button("New game", stop)];
}

/**
 * How a match from these tokens is played and won.
 * @param {Sum} start
 * @returns {string}
 */
function rulesText(start) {
  const turns = PLAYERS ? `The first move is for ${playerName(openerOf(start))}.` : "Each turn moves one token.";
  if (IS_SCORED) return `${turns} A high score is good for ${playerName(0)}, and a low one for ${playerName(1)}.`;
  const hasMarks = PLAYERS
    ? EVERY_PLACE.some((place) => positionOf(place).ending)
    : start.some((pile) => positionOf(pile).playsAlone);
  const exception = hasMarks ? ", unless the ending is marked otherwise" : "";
  return `${turns} Whoever cannot move ${DATA.misere ? "wins" : "loses"}${exception}.`;
}

/** @returns {HTMLElement[]} */
function describeStart() {
  const { start, isQuiz } = state;
  const parts = [element("p", rulesText(start))];
  const verdict = isQuiz ? null : verdictOn(start);
  const hints = verdict && IS_SCORED ? bestSteps(start[0], [openerOf(start)]) : (verdict?.winning ?? []);
  if (hints.length > 0) parts.push(element("p", `${HINT_NAME} moves: ${listed(hints.map(stepText))}`, "hints"));
  const remove = (/** @type {Pile} */ pile) =>
    button(`Remove ${nameOf(pile)}`, () => (state.start = withTokens(start, pile, -1n)));
  return [...parts, element("div", start.slice(0, MOST_BUTTONS).map(remove), "buttons")];
}

/** @returns {void} */
function drawPlay() {
  const { match, start } = state;
  const starters = [
    button("I move first", () => startMatch(true), "primary"),
    button("The page moves first", () => startMatch(false)),
  ];
  byId("status").textContent = statusText();
  byId("controls").replaceChildren(
    ...(match ? matchControls(match) : start.length > 0 && verdictOn(start) ? starters : []),
  );
  byId("play").replaceChildren(...(match ? moveGroups(match) : describeStart()));
}
