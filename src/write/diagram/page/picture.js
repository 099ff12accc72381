// The picture, and the marks on it: hidden values, the selection and the tokens.

/**
 * @typedef {{place: Place, node: SVGGraphicsElement, outline: SVGGraphicsElement, isCenter?: boolean}} DrawnNode
 * @typedef {{group: SVGGraphicsElement, from: Place, to: Place}} DrawnEdge
 *
 * @typedef {object} Drawing What the picture can show: the layout that came with the page, or some surroundings.
 * @property {Element[]} content
 * @property {DOMRect} frame The room that it takes.
 * @property {DrawnNode[]} nodes
 * @property {DrawnEdge[]} edges
 */

const viewport = new Viewport(byId("picture"), () => nodesOf(state.selected ? [state.selected] : currentTokens()));

/** @type {(place: Place) => string} */
const handleOf = (place) => `g${place.board}p${place.at}`;

/**
 * The node of a position; null if the picture leaves it out.
 * @param {Place} place
 * @returns {SVGGElement | null}
 */
function nodeOf(place) {
  return /** @type {SVGGElement | null} */ (/** @type {Element | null} */ (document.getElementById(handleOf(place))));
}

/** @type {(places: Place[]) => SVGGElement[]} */
const nodesOf = (places) => places.flatMap((place) => nodeOf(place) ?? []);

/**
 * The drawing that came with the page. It is empty if the game was too large to lay out.
 * @returns {Drawing}
 */
function readLayout() {
  const { svg, whole } = viewport;
  // These tooltips hold the names by which the layout engine knew things.
  for (const title of svg.querySelectorAll("title")) title.remove();
  const nodes = EVERY_PLACE.flatMap((place) => {
    const node = nodeOf(place);
    if (!node) return [];
    const outline = /** @type {SVGGraphicsElement} */ (node.querySelector(".outline") ?? node);
    outline.classList.toggle("filled", !positionOf(place).keepsFill);
    return { place, node, outline };
  });
  const edges = [.../** @type {NodeListOf<SVGGElement>} */ (svg.querySelectorAll("[data-from]"))].map((group) => {
    const board = Number(group.dataset.board);
    group.classList.toggle("spare", DATA.boards[board].isDense);
    group.classList.toggle("own-color", DATA.boards[board].colorsMoves);
    return { group, from: { board, at: Number(group.dataset.from) }, to: { board, at: Number(group.dataset.to) } };
  });
  return { content: [...svg.children], frame: whole, nodes, edges };
}

/**
 * Makes the nodes of a drawing into buttons, and gives them and its edges tooltips.
 * @param {Drawing} fresh
 * @returns {Drawing}
 */
function prepared(fresh) {
  for (const { place, node } of fresh.nodes) {
    node.style.setProperty("--fill", positionOf(place).fill);
    node.classList.add("position");
    node.setAttribute("tabindex", "0");
    node.setAttribute("role", "button");
    node.prepend(svgElement("title"));
    node.addEventListener("focus", () => node.matches(":focus-visible") && viewport.reveal([node]));
  }
  for (const { group, from, to } of fresh.edges) {
    const label = positionOf(from).moves.find((move) => move.to === to.at)?.label ?? null;
    group.prepend(svgElement("title", {}, [stepText({ from, to, label })]));
    // The panel lists the moves, in an order that can be followed by ear.
    group.setAttribute("aria-hidden", "true");
  }
  return fresh;
}

const LAYOUT = prepared(readLayout());
/** What the picture shows. */
let drawing = LAYOUT;
/** The keys of the places whose surroundings it shows. It is empty for the layout. */
let drawnCenters = "";

/**
 * Whether the picture shows surroundings. It does in the quiz on a strategy, whose arrows would tell the answers.
 * @returns {boolean}
 */
function showsSurroundings() {
  return !DATA.hasLayout || (DATA.isStrategy && state.isQuiz);
}

/**
 * The places whose surroundings are to be drawn: those of the tokens, unless another place is selected.
 * @returns {Place[]}
 */
function wantedCenters() {
  const { selected } = state;
  const tokens = currentTokens().slice(0, MOST_CENTERS);
  if (selected && !tokens.some((pile) => isSame(pile, selected))) return [selected];
  return tokens.length > 0 ? tokens : EVERY_PLACE.slice(0, 1);
}

/**
 * Puts the drawing that the state calls for into the picture.
 * @returns {boolean} Whether that is another than before.
 */
function chooseDrawing() {
  const centers = showsSurroundings() ? wantedCenters() : [];
  const key = centers.map(keyOf).join();
  if (key === drawnCenters) return false;
  drawnCenters = key;
  drawing = centers.length > 0 ? prepared(surroundingsOf(centers, viewport.frame.getBoundingClientRect())) : LAYOUT;
  viewport.svg.replaceChildren(...drawing.content);
  viewport.whole = drawing.frame;
  return true;
}

/**
 * The position that a click means. A finger need only come near a node.
 * @param {MouseEvent} event
 * @returns {Place | undefined}
 */
function placeClicked({ target, clientX, clientY }) {
  const hit = drawing.nodes.find(({ node }) => target instanceof Node && node.contains(target));
  if (hit) return hit.place;
  const distances = drawing.nodes.map(({ place, outline }) => ({
    place,
    distance: distanceToBox({ x: clientX, y: clientY }, outline.getBoundingClientRect()),
  }));
  return distances.filter(({ distance }) => distance < 18).sort((a, b) => a.distance - b.distance)[0]?.place;
}

/**
 * Shows an infinite value without the values of its options, as in ∞(0), for as long as any of those is open.
 * @param {DrawnNode} drawn
 * @returns {void}
 */
function drawInfinity({ place, node }) {
  const text = /** @type {SVGElement | null} */ (node.querySelector(".value"));
  if (!text || valueOf(positionOf(place)) !== "∞") return;
  text.dataset.whole ??= text.textContent ?? "";
  text.textContent = isWorkedOut(place) ? text.dataset.whole : "∞";
}

/** @returns {void} */
function drawPicture() {
  const isNew = chooseDrawing();
  const tokens = currentTokens();
  const counts = new Map(tokens.map((pile) => [keyOf(pile), pile.count]));
  const showsOutcomes = !isSum() && !IS_SCORED;
  for (const drawn of drawing.nodes) {
    const { place, node } = drawn;
    const isSelected = isSame(place, state.selected);
    node.classList.toggle("hidden", isHidden(place));
    node.classList.toggle("selected", isSelected);
    node.classList.toggle("lost", showsOutcomes && positionOf(place).outcome === "P");
    node.setAttribute("aria-current", String(isSelected));
    const count = counts.get(keyOf(place));
    const held = count ? `, ${count} ${count > 1n ? "tokens" : "token"}` : "";
    // The tooltip is also the name that a screen reader gives.
    node.children[0].textContent = `${nameOf(place)}: ${visibleValue(place)}${held}`;
    drawInfinity(drawn);
  }
  drawTokens(viewport.svg, drawing.nodes, tokens);
  drawEdges();
  if (isNew) viewport.goHome(nodesOf(wantedCenters()));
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
