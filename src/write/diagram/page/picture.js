// The marks on the picture: hidden values, the selection, the moves that win, and the tokens.

const viewport = new Viewport(byId("picture"));

/**
 * The node of a position; null if the picture leaves it out.
 * @param {Place} place
 * @returns {SVGGElement | null}
 */
function nodeOf(place) {
  return /** @type {SVGGElement | null} */ (
    /** @type {Element | null} */ (document.getElementById(`g${place.board}p${place.at}`))
  );
}

/** @type {(places: Place[]) => SVGGElement[]} */
const nodesOf = (places) => places.flatMap((place) => nodeOf(place) ?? []);

/** Every drawn position, with its node, and the shape that is its outline. */
const DRAWN = EVERY_PLACE.flatMap((place) => {
  const node = nodeOf(place);
  return node
    ? [{ place, node, outline: /** @type {SVGGraphicsElement} */ (node.querySelector(".outline") ?? node) }]
    : [];
});

/** Every drawn move. */
const EDGES = [.../** @type {NodeListOf<SVGGElement>} */ (document.querySelectorAll("[data-from]"))].map((group) => {
  const end = (/** @type {string | undefined} */ at) => ({ board: Number(group.dataset.board), at: Number(at) });
  return { group, from: end(group.dataset.from), to: end(group.dataset.to) };
});

/** @returns {void} */
function preparePicture() {
  for (const { place, node, outline } of DRAWN) {
    const { fill } = positionOf(place);
    if (fill !== null) {
      outline.classList.add("filled");
      node.style.setProperty("--fill", fill);
    }
    node.classList.add("position");
    node.setAttribute("tabindex", "0");
    node.setAttribute("role", "button");
    node.addEventListener("focus", () => node.matches(":focus-visible") && viewport.reveal([node]));
  }
  for (const { group, from } of EDGES) {
    group.classList.toggle("spare", DATA.boards[from.board].isDense);
    group.classList.toggle("own-color", DATA.boards[from.board].colorsMoves);
  }
}

/**
 * The position that a click means. A finger need only come near a node.
 * @param {MouseEvent} event
 * @returns {Place | undefined}
 */
function placeClicked({ target, clientX, clientY }) {
  const hit = DRAWN.find(({ node }) => target instanceof Node && node.contains(target));
  if (hit) return hit.place;
  const distances = DRAWN.map(({ place, outline }) => {
    const { left, right, top, bottom } = outline.getBoundingClientRect();
    return {
      place,
      distance: Math.hypot(Math.max(left - clientX, 0, clientX - right), Math.max(top - clientY, 0, clientY - bottom)),
    };
  });
  return distances.filter(({ distance }) => distance < 18).sort((a, b) => a.distance - b.distance)[0]?.place;
}

/**
 * Whether hints are about a sum. A position's own outcome and winning moves would then mislead.
 * @returns {boolean}
 */
function isSum() {
  return tokenCount(currentTokens()) > 1n;
}

/**
 * The moves that the page shows as winning or best from a place. In a sum only a token has any, and they win the sum.
 * @param {Place} place
 * @returns {Step[]}
 */
function hintsFrom(place) {
  if (IS_SCORED) return isHidden(place) ? [] : bestSteps(place, currentMovers(place));
  if (!isSum()) return isHidden(place) ? [] : winningAlone(place);
  return state.isQuiz ? [] : (verdictOn(currentTokens())?.winning.filter((step) => isSame(step.from, place)) ?? []);
}

/** @returns {void} */
function drawEdges() {
  const { selected, match } = state;
  // In a match a hint comes only for the position that is selected. A dense game has too many to show them all.
  const isCrowded = (/** @type {Place} */ place) => DATA.boards[place.board].isDense;
  const everywhere = isSum() ? [] : DRAWN.map(({ place }) => place).filter((place) => !isCrowded(place));
  const hinted = [...(match ? [] : [...everywhere, ...currentTokens()]), ...(selected ? [selected] : [])];
  const keysOf = (/** @type {Step[]} */ steps) => new Set(steps.map(({ from, to }) => `${keyOf(from)}>${to.at}`));
  const hints = keysOf(hinted.flatMap(hintsFrom));
  // In a scored game every position has a best move, so only the best line is heavy, or the moves from the selection.
  const line = () => (match || state.isQuiz ? [] : currentTokens().flatMap(bestLine));
  const heavy = IS_SCORED ? keysOf(selected ? hintsFrom(selected) : line()) : hints;
  for (const { group, from, to } of EDGES) {
    group.classList.toggle("wins", heavy.has(`${keyOf(from)}>${to.at}`));
    group.classList.toggle("best", IS_SCORED && !DATA.monochrome && hints.has(`${keyOf(from)}>${to.at}`));
    group.classList.toggle("leaves", isSame(from, selected));
    group.classList.toggle("faded", selected !== null && !isSame(from, selected));
  }
}

/**
 * Where a token stands on an outline: at the top right, which for a polygon such as a triangle is one of its own corners.
 * @param {SVGGraphicsElement} outline
 * @returns {{x: number, y: number}}
 */
function tokenPlace(outline) {
  if (outline instanceof SVGPolygonElement) return [...outline.points].sort((a, b) => a.y - b.y || b.x - a.x)[0];
  const box = outline.getBBox();
  return { x: box.x + box.width, y: box.y };
}

/**
 * A disc with the number of tokens, at the corner of an outline.
 * @param {SVGGraphicsElement} outline
 * @param {bigint} count
 * @returns {SVGElement}
 */
function tokenMark(outline, count) {
  const { x, y } = tokenPlace(outline);
  const [mark, disc, text] = ["g", "circle", "text"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  mark.setAttribute("class", "token");
  mark.setAttribute("transform", `translate(${x - 1} ${y + 1})`);
  disc.setAttribute("r", "8");
  text.setAttribute("y", "3.5");
  text.textContent = count > 99n ? "…" : count > 1n ? String(count) : "";
  mark.append(disc, text);
  return mark;
}

/** @returns {void} */
function drawPicture() {
  const counts = new Map(currentTokens().map((pile) => [keyOf(pile), pile.count]));
  const showsOutcomes = !isSum() && !IS_SCORED;
  for (const mark of document.querySelectorAll(".token")) mark.remove();
  for (const { place, node, outline } of DRAWN) {
    node.classList.toggle("hidden", isHidden(place));
    node.classList.toggle("selected", isSame(place, state.selected));
    node.classList.toggle("lost", showsOutcomes && positionOf(place).outcome === "P");
    node.setAttribute("aria-label", nameOf(place));
    const count = counts.get(keyOf(place));
    if (count) node.append(tokenMark(outline, count));
  }
  drawEdges();
}

/**
 * Selects a position, and brings it into view.
 * @param {Place} place
 * @returns {void}
 */
function select({ board, at }) {
  state.selected = { board, at };
  viewport.reveal(nodesOf([{ board, at }]));
}

/** @returns {void} */
function showTokens() {
  state.selected = null;
  viewport.goHome(nodesOf(currentTokens()));
}
