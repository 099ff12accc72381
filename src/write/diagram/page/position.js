// The panel about the selected position, and the search that selects one by its name.

/** The most options or search results that get a button each. */
const MOST_BUTTONS = 200;

/**
 * What a search found, if that was not one position. It stands in the panel until the next change.
 * @type {{typed: string, found: Place[], isExact: boolean} | null}
 */
let searchResult = null;

/**
 * Who wins from a place and by which moves, or the moves that keep its score.
 * @param {Place} place
 * @returns {string[]}
 */
function adviceOn(place) {
  const [{ outcome }, tokens, hints] = [positionOf(place), currentTokens(), hintsFrom(place).map(stepText)];
  const bestFor = (/** @type {Player} */ mover) => {
    const steps = bestSteps(place, [mover]);
    return steps.length > 0 ? [`Best for ${playerName(mover)}: ${listed(steps.map(stepText))}`] : [];
  };
  if (IS_SCORED) return currentMovers(place).flatMap(bestFor);
  const verdict = `${outcome}: ${verdictWords(outcome, currentMovers(place))}.`;
  if (!isSum()) return [verdict, ...(hints.length > 0 ? [`Winning: ${listed(hints)}`] : [])];
  if (state.isQuiz || !verdictOn(tokens)) return [];
  if (!tokens.some((pile) => isSame(pile, place))) return ["No token stands here."];
  return [hints.length > 0 ? `Winning in the sum: ${listed(hints)}` : "No move from here wins the sum."];
}

/**
 * @param {Place} place
 * @returns {HTMLElement[]}
 */
function describePosition(place) {
  const [position, steps, hints] = [positionOf(place), stepsFrom(place), hintsFrom(place)];
  const parts = [element("h2", nameOf(place))];
  if (position.board) parts.push(element("pre", position.board));
  if (!nodeOf(place)) parts.push(element("p", "It is outside the picture."));
  if (!isHidden(place)) parts.push(...[reasonFor(place), ...adviceOn(place)].map((text) => element("p", text)));
  else if (optionsOf(place).some(isHidden))
    parts.push(element("p", "Work from the bottom up: some values below it are still open."));
  const optionButton = (/** @type {Step} */ { from, to }) => {
    const wins = hints.some((hint) => isSame(hint.from, from) && isSame(hint.to, to));
    return button(
      `${positionOf(to).name}: ${isHidden(to) ? "?" : valueOf(positionOf(to))}`,
      () => select(to),
      wins ? "winning" : "",
    );
  };
  const heading =
    steps.length === 0 ? "No move leaves it." : `Its ${position.split ? "parts" : "options"}, to look at:`;
  if (steps.length > 0 || isHidden(place)) parts.push(element("p", heading));
  parts.push(element("div", steps.slice(0, MOST_BUTTONS).map(optionButton), "buttons"));
  if (steps.length > MOST_BUTTONS) parts.push(element("p", `${steps.length - MOST_BUTTONS} more are not listed.`));
  if (state.match) return parts;
  const put = button("Put a token here", () => (state.start = withTokens(state.start, place, 1n)));
  const restart = button("Start from here", () => (state.start = withTokens([], place, 1n)));
  return [...parts, element("div", PLAYERS ? [restart] : [put, restart], "buttons")];
}

/** @returns {void} */
function drawPosition() {
  const panel = byId("position");
  if (searchResult) {
    const { typed, found, isExact } = searchResult;
    const heading = isExact ? `Several positions are called “${typed}”:` : `No position is called “${typed}”.`;
    const hint = !isExact && found.length > 0 ? " These have it in their names:" : "";
    const buttons = found.slice(0, MOST_BUTTONS).map((place) => button(nameOf(place), () => select(place)));
    panel.replaceChildren(element("p", heading + hint), element("div", buttons, "buttons"));
  } else if (state.selected) {
    panel.replaceChildren(...describePosition(state.selected));
  } else {
    panel.replaceChildren(
      element(
        "p",
        state.match
          ? "To move in the picture, select a token and then where it goes."
          : IS_SCORED
            ? "Select a position to see how its score comes about, and its best moves."
            : "Select a position to see its mex and its winning moves.",
      ),
    );
  }
}

/**
 * A name without what a searcher cannot be asked to type exactly: capitals, and the spaces and breaks between words.
 * @param {string} text
 * @returns {string}
 */
function loosely(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .trim()
    .replace(/\s*([,/\n])\s*/g, "$1")
    .replace(/[\s/]+/g, " ");
}

/**
 * Selects the position with a name or a label. A part of a word will do if only one has it, but a part of a number never.
 * @param {string} text
 * @returns {void}
 */
function search(text) {
  const [typed, wanted] = [text.trim(), loosely(text)];
  if (typed === "") return;
  const names = (/** @type {Place} */ place) => {
    const position = positionOf(place);
    return [nameOf(place), position.name, position.id ?? "", position.label ?? ""];
  };
  const having = (/** @type {(name: string) => boolean} */ test) =>
    EVERY_PLACE.filter((place) => names(place).some(test));
  const tests = [() => having((name) => name === typed), () => having((name) => loosely(name) === wanted)];
  const exact = tests.map((test) => test()).find((found) => found.length > 0);
  const found = exact ?? having((name) => loosely(name).includes(wanted));
  // Where several games have the name, it is the one with a token that is meant.
  const withToken = found.filter((place) => currentTokens().some((pile) => isSame(pile, place)));
  if (found.length === 1 && (exact || !/\d/.test(typed))) select(found[0]);
  else if (exact && DATA.boards.length > 1 && withToken.length === 1) select(withToken[0]);
  else [state.selected, searchResult] = [null, { typed, found, isExact: exact !== undefined }];
}
