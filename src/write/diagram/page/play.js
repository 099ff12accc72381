// A match against the page, and the panel in which its tokens are set up and its moves are chosen.

/** Once the panel has this many moves, further tokens show theirs only when they are selected. */
const MOST_LISTED_MOVES = 400;

/** @type {(sum: Sum) => boolean} */
const isOver = (sum) => sum.every((pile) => positionOf(pile).moves.length === 0);

/**
 * @param {Match} match
 * @param {Step} step
 * @returns {void}
 */
function makeMove(match, step) {
  match.news += `${match.isUsersTurn ? "You" : "The page"} played ${stepText(step)}. `;
  match.tokens = after(match.tokens, step);
  match.isUsersTurn = !match.isUsersTurn;
}

/**
 * Lets the page move, if it is its turn and it can.
 * @param {Match} match
 * @returns {void}
 */
function reply(match) {
  if (!match.isUsersTurn && !isOver(match.tokens)) makeMove(match, bestStep(match.tokens));
  // Nothing stays selected, so that no click can move a token that the user did not pick.
  state.selected = null;
  viewport.reveal(nodesOf(match.tokens));
}

/**
 * @param {boolean} isUsersTurn
 * @returns {void}
 */
function startMatch(isUsersTurn) {
  state.match = { tokens: state.start, earlier: [], isUsersTurn, news: "" };
  reply(state.match);
}

/**
 * @param {Match} match
 * @param {Step} step
 * @returns {void}
 */
function userMoves(match, step) {
  match.earlier.push(match.tokens);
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
  if (match && step) userMoves(match, step);
  else state.selected = place;
}

/**
 * Who wins from the tokens, and why where that is an XOR. It is empty in the quiz.
 * @param {Sum} sum
 * @returns {string}
 */
function verdictText(sum) {
  if (isUndefined(sum)) return "No sum with a marked result ahead is defined, so keep just one token.";
  const verdict = verdictOn(sum);
  if (!verdict) return "This misère sum is too large for the page to decide. Take some tokens away, or ask grundy sum.";
  if (state.isQuiz) return "";
  if (DATA.misere) return `Under misère play, ${VERDICTS[verdict.outcome]}.`;
  if (tokenCount(sum) === 1n || infinitePiles(sum).length > 0) return `Here ${VERDICTS[verdict.outcome]}.`;
  const values = () => sum.flatMap((pile) => Array(Number(pile.count)).fill(positionOf(pile).value)).join(" XOR ");
  const working = tokenCount(sum) > 8n ? `The XOR of the ${tokenCount(sum)} values is` : `${values()} =`;
  return `${working} ${finiteXor(sum)}, so ${VERDICTS[verdict.outcome]}.`;
}

/**
 * How a match has ended.
 * @param {Match} match
 * @returns {string}
 */
function resultText({ tokens, isUsersTurn }) {
  const outcome = verdictOn(tokens)?.outcome;
  const winner = isUsersTurn === (outcome === "N") ? "You win!" : "The page wins.";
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
  return notice + match.news + (isOver(tokens) ? resultText(match) : `Your move. ${verdictText(tokens)}`) + whereabouts;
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
  return match.tokens.filter((pile) => positionOf(pile).moves.length > 0).map(group);
}

/**
 * @param {Match} match
 * @returns {HTMLElement[]}
 */
function matchControls(match) {
  const undo = () => {
    Object.assign(match, { tokens: match.earlier.pop(), isUsersTurn: true, news: "" });
    showTokens();
  };
  const stop = () => {
    state.match = null;
    showTokens();
  };
  return [...(match.earlier.length > 0 ? [button("Undo", undo)] : []), button("New game", stop)];
}

/** @returns {HTMLElement[]} */
function describeStart() {
  const { start, isQuiz } = state;
  const exception = start.some((pile) => positionOf(pile).playsAlone) ? ", unless the ending is marked otherwise" : "";
  const parts = [
    element("p", `Each turn moves one token. Whoever cannot move ${DATA.misere ? "wins" : "loses"}${exception}.`),
  ];
  const winning = isQuiz ? [] : (verdictOn(start)?.winning ?? []);
  if (winning.length > 0) parts.push(element("p", `Winning moves: ${listed(winning.map(stepText))}`, "hints"));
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
