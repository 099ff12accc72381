// A match against the page, and the panel in which its tokens are set up and its moves are chosen.

/** Once the panel has this many moves, further tokens show theirs only when they are selected or advised. */
const MOST_LISTED_MOVES = 400;

/** @type {(sum: Sum) => boolean} */
const isOver = (sum) => sum.every((pile) => positionOf(pile).moves.length === 0);

/**
 * The piles from which the user can move. There are none once the match has ended.
 * @param {Match} match
 * @returns {Sum}
 */
function movablePiles(match) {
  return match.tokens.filter((pile) => match.isUsersTurn && positionOf(pile).moves.length > 0);
}

/**
 * @param {Match} match
 * @param {Step} step
 * @returns {void}
 */
function makeMove(match, step) {
  match.news.push({ step, mover: match.mover, isUsers: match.isUsersTurn });
  match.showsHint = false;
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
  state.match = newMatch(state.start, openerOf(state.start), isUsersTurn);
  reply(state.match);
}

/**
 * @param {Match} match
 * @param {Step} step
 * @returns {void}
 */
function userMoves(match, step) {
  match.earlier.push({ tokens: match.tokens, mover: match.mover });
  match.news = [];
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
  const steps = selected && holdsToken(selected) && !holdsToken(place) ? stepsFrom(selected) : [];
  const step = steps.find(({ to }) => isSame(to, place));
  if (match?.isUsersTurn && step) userMoves(match, step);
  else state.selected = place;
}

/**
 * The moves of a match, in a group for each of its movable piles.
 * @param {Match} match
 * @returns {HTMLElement[]}
 */
function moveGroups(match) {
  const advice = match.showsHint ? adviceFor(match.tokens, match.mover) : null;
  const advised = new Set(advice?.steps.map(stepText));
  const moveButton = (/** @type {Step} */ step) => {
    const start = hasBoard(step.to) ? spoken(`${nameOf(step.from)} → `) : "→ ";
    const words = [start, targetOf(step), element("span", labelOf(step), "label")];
    const made = button(words, () => userMoves(match, step), "move");
    if (!hasBoard(step.to)) made.setAttribute("aria-label", stepText(step));
    if (advised.has(stepText(step))) made.classList.add(advice?.kind === "Drawing" ? "drawing" : "winning");
    return made;
  };
  let listedMoves = 0;
  const group = (/** @type {Pile} */ pile) => {
    const isAdvised = isSame(pile, advice?.steps[0]?.from ?? null);
    const isListed = listedMoves < MOST_LISTED_MOVES || isAdvised || isSame(pile, state.selected);
    listedMoves += positionOf(pile).moves.length;
    const buttons = isListed ? stepsFrom(pile).map(moveButton) : [button("Show its moves", () => select(pile))];
    const heading = element("legend", [placeWords(pile), pile.count > 1n ? `, ${pile.count} tokens` : ""]);
    return element("fieldset", [heading, element("div", buttons, "buttons")]);
  };
  return movablePiles(match).map(group);
}

/**
 * Takes back the user's last move, and the page's replies to it.
 * @param {Match} match
 * @returns {void}
 */
function undo(match) {
  const earlier = match.earlier.pop();
  if (!earlier) return;
  state.match = { ...newMatch(earlier.tokens, earlier.mover, true), earlier: match.earlier };
  showTokens();
}

/**
 * Marks the moves to make, and brings the first of them into view.
 * @param {Match} match
 * @returns {void}
 */
function showHint(match) {
  act(() => {
    match.showsHint = true;
    showTokens();
  });
  byId("play").querySelector(".winning, .drawing")?.scrollIntoView({ block: "nearest" });
}

/**
 * The buttons of a match. They keep their places from its start to its end, even while they can do nothing.
 * @param {Match} match
 * @returns {HTMLElement[]}
 */
function matchControls(match) {
  // Since Undo stays where it is, it can count both clicks of a double click.
  const undoButton = element("button", "Undo");
  undoButton.addEventListener("click", () => act(() => undo(match)));
  undoButton.setAttribute("aria-disabled", String(match.earlier.length === 0));
  const hasHint = !state.isQuiz && movablePiles(match).length > 0 && verdictOn(match.tokens) !== null;
  const hintButton = element("button", "Hint");
  hintButton.addEventListener("click", (event) => hasHint && event.detail <= 1 && showHint(match));
  hintButton.setAttribute("aria-disabled", String(!hasHint));
  const stop = () => {
    state.match = null;
    showTokens();
  };
  return [undoButton, hintButton, button("New game", stop)];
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
  const { start, isQuiz, selected } = state;
  const parts = [element("p", rulesText(start))];
  // While another position is being looked at, the moves of a single token would be taken for its.
  if (!isQuiz && (isSum() || !selected || holdsToken(selected))) {
    const { kind, steps } = adviceFor(start, openerOf(start));
    parts.push(...stepList(`${kind} moves`, steps).map((words) => element("p", words)));
  }
  const remove = (/** @type {Pile} */ pile) =>
    button(["Remove ", placeWords(pile)], () => (state.start = withTokens(start, pile, -1n)));
  return [...parts, element("div", start.slice(0, MOST_BUTTONS).map(remove), "buttons")];
}

/** @returns {void} */
function drawPlay() {
  const { match, start } = state;
  const starters = [
    button("I move first", () => startMatch(true), "primary"),
    button("The page moves first", () => startMatch(false)),
  ];
  say("status", statusWords());
  byId("controls").replaceChildren(
    ...(match ? matchControls(match) : start.length > 0 && verdictOn(start) ? starters : []),
  );
  byId("play").replaceChildren(...(match ? moveGroups(match) : describeStart()));
}
