// The panel about the selected position, or about what a search has found. Screen readers announce its text, but not
// its buttons.

/** The most options or search results that get a button each. */
const MOST_BUTTONS = 200;

/**
 * @param {Place} place
 * @returns {HTMLElement[]}
 */
function describePosition(place) {
  const { ending, moves } = positionOf(place);
  /** @type {Words[]} */
  const paragraphs = nodeOf(place) ? [] : ["It is outside the picture."];
  if (!isHidden(place)) paragraphs.push(reasonFor(place), ...adviceOn(place));
  else if (optionsOf(place).some(isHidden))
    paragraphs.push("Work from the bottom up: some values below it are still open.");
  else if (moves.length === 0) paragraphs.push(ending ? `It is marked as a ${ending}.` : "No move leaves it.");
  return [element("h2", placeWords(place)), ...paragraphs.map((words) => element("p", words))];
}

/**
 * A button for each option of a position, which selects it.
 * @param {Place} place
 * @returns {HTMLElement[]}
 */
function optionButtons(place) {
  const steps = stepsFrom(place);
  if (steps.length === 0) return [];
  const hinted = new Set(hintsFrom(place).map((step) => step.to.at));
  const optionButton = (/** @type {Step} */ step) => {
    const value = hasBoard(step.to) ? [spoken(": "), visibleValue(step.to)] : `: ${visibleValue(step.to)}`;
    const words = [targetOf(step), element("span", value, "label")];
    return button(words, () => select(step.to), hinted.has(step.to.at) ? "winning" : "");
  };
  const parts = [
    element("p", `Its ${positionOf(place).split ? "parts" : "options"}, to look at:`),
    element("div", steps.slice(0, MOST_BUTTONS).map(optionButton), "buttons"),
  ];
  if (steps.length > MOST_BUTTONS) parts.push(element("p", `${steps.length - MOST_BUTTONS} more are not listed.`));
  return parts;
}

/**
 * The buttons that bring tokens to a position, or the picture back to the tokens.
 * @param {Place} place
 * @returns {HTMLElement}
 */
function tokenButtons(place) {
  const buttons = [];
  if (!state.match && !PLAYERS)
    buttons.push(button("Put a token here", () => (state.start = withTokens(state.start, place, 1n))));
  if (!state.match) buttons.push(button("Start from here", () => (state.start = withTokens([], place, 1n))));
  if (showsSurroundings() && currentTokens().length > 0 && !holdsToken(place))
    buttons.push(button(isSum() ? "Back to the tokens" : "Back to the token", showTokens));
  return element("div", buttons, "buttons");
}

/**
 * What can be done while nothing is selected.
 * @returns {string}
 */
function invitation() {
  if (state.match) return "To move in the picture, select a token and then where it goes.";
  if (IS_SCORED) return "Select a position to see how its score comes about, and its best moves.";
  return "Select a position to see its mex and its winning moves.";
}

/** @returns {void} */
function drawPosition() {
  const { selected } = state;
  if (searchResult) {
    const { typed, found, isExact } = searchResult;
    const heading = isExact ? `Several positions are called “${typed}”:` : `No position is called “${typed}”.`;
    const hint = !isExact && found.length > 0 ? " These have it in their names:" : "";
    const buttons = found.slice(0, MOST_BUTTONS).map((place) => button(placeWords(place), () => select(place)));
    say("about", element("p", heading + hint));
    byId("options").replaceChildren(element("div", buttons, "buttons"));
  } else {
    say("about", selected ? describePosition(selected) : element("p", invitation()));
    byId("options").replaceChildren(...(selected ? [...optionButtons(selected), tokenButtons(selected)] : []));
  }
}
