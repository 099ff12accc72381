// The marks on the picture's arrows: which of them win or are best, and which leave the selected position.

/**
 * The places whose winning moves are marked. In a match, they are only those that the user has asked about.
 * @returns {Place[]}
 */
function hintedPlaces() {
  const { selected, match } = state;
  const places = selected ? [selected] : [];
  if (match) return match.showsHint ? [...places, ...match.tokens] : places;
  // A dense game has too many winning moves to show them all.
  const sources = drawing.edges.map(({ from }) => from).filter((from) => !DATA.boards[from.board].isDense);
  const distinct = new Map(sources.map((from) => [keyOf(from), from]));
  return [...places, ...currentTokens(), ...(isSum() ? [] : distinct.values())];
}

/** @returns {void} */
function drawEdges() {
  const { selected, match } = state;
  const keysOf = (/** @type {Step[]} */ steps) => new Set(steps.map(({ from, to }) => `${keyOf(from)}>${to.at}`));
  const hints = keysOf(hintedPlaces().flatMap(hintsFrom));
  // In a scored game every position has a best move, so only the best line is heavy, or the moves from the selection.
  const line = () => (state.isQuiz ? [] : currentTokens().flatMap(bestLine));
  const heavy = IS_SCORED && !match ? keysOf(selected ? hintsFrom(selected) : line()) : hints;
  for (const { group, from, to } of drawing.edges) {
    const key = `${keyOf(from)}>${to.at}`;
    group.classList.toggle("wins", heavy.has(key));
    group.classList.toggle("best", IS_SCORED && !DATA.monochrome && hints.has(key));
    group.classList.toggle("leaves", isSame(from, selected));
    group.classList.toggle("faded", selected !== null && !isSame(from, selected));
    // The arrows of surroundings share their lines, so one that is marked must lie on top.
    if (drawing !== LAYOUT && hints.has(key)) drawing.nodes[0].node.before(group);
  }
}
