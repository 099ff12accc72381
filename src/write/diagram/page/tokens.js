// The discs that stand for tokens. Each stands at a corner of its node, where it covers no text.

const TOKEN_RADIUS = 8;

/**
 * Where the token stands on each node that has had one.
 * @type {WeakMap<Element, Point>}
 */
const tokenPoints = new WeakMap();

/**
 * The points at which a token could stand, the best first: at each corner from the top right on, and further out.
 * Where nodes touch, as the cells of a grid do, a corner belongs to several, so the points are inside the outline.
 * @param {SVGGraphicsElement} outline
 * @param {DOMRect[]} neighbors
 * @returns {Point[]}
 */
function pointsAround(outline, neighbors) {
  const { x, y, width, height } = outline.getBBox();
  const ofBox = [y, y + height].flatMap((level) => [x, x + width].map((side) => ({ x: side, y: level })));
  // The corners of the box around a triangle are far from the triangle.
  const corners = outline instanceof SVGPolygonElement ? [...outline.points] : ofBox;
  corners.sort((a, b) => a.y - b.y || b.x - a.x);
  const isCell = corners.some((corner) => neighbors.some((box) => distanceToBox(corner, box) < TOKEN_RADIUS / 2));
  return corners.flatMap((corner) =>
    (isCell ? [-8, -6] : [-1, 2, 4, 6]).map((out) => ({
      x: corner.x + out * Math.sign(corner.x - x - width / 2),
      y: corner.y + out * Math.sign(corner.y - y - height / 2),
    })),
  );
}

/**
 * The first point by an outline at which a token covers none of some boxes, or else where it covers the least.
 * @param {SVGGraphicsElement} outline
 * @param {DOMRect[]} boxes
 * @param {DOMRect[]} neighbors The boxes of the other nodes.
 * @returns {Point}
 */
function freePoint(outline, boxes, neighbors) {
  /** @type {(point: Point, box: DOMRect) => number} */
  const depthIn = (point, box) => Math.max(0, TOKEN_RADIUS - distanceToBox(point, box));
  let best = { point: { x: 0, y: 0 }, covered: Infinity };
  for (const point of pointsAround(outline, neighbors)) {
    const covered = boxes.reduce((total, box) => total + depthIn(point, box), 0);
    if (covered < best.covered) best = { point, covered };
    if (covered === 0) break;
  }
  return best.point;
}

/**
 * A disc with the number of tokens.
 * @param {Point} point
 * @param {bigint} count
 * @returns {SVGElement}
 */
function tokenMark({ x, y }, count) {
  const number = count > 99n ? "…" : count > 1n ? String(count) : "";
  const shapes = [svgElement("circle", { r: TOKEN_RADIUS }), svgElement("text", { y: 3.5 }, [number])];
  return svgElement("g", { class: "token", transform: `translate(${x} ${y})` }, shapes);
}

/**
 * Puts the tokens of a sum on their nodes in a picture, and takes all others away.
 * @param {SVGSVGElement} svg
 * @param {DrawnNode[]} nodes
 * @param {Sum} sum
 * @returns {void}
 */
function drawTokens(svg, nodes, sum) {
  for (const mark of svg.querySelectorAll(".token")) mark.remove();
  const counts = new Map(sum.map((pile) => [keyOf(pile), pile.count]));
  const held = nodes.filter(({ place, node }) => counts.has(keyOf(place)) && node.id !== "");
  const unplaced = held.filter(({ node }) => !tokenPoints.has(node));
  const texts = unplaced.length > 0 ? [...svg.querySelectorAll("text")].map((text) => text.getBBox()) : [];
  const outlines = unplaced.length > 0 ? nodes.map(({ outline }) => outline.getBBox()) : [];
  for (const { node, outline } of unplaced) {
    const neighbors = outlines.filter((_, index) => nodes[index].node !== node);
    const squares = /** @type {NodeListOf<SVGGraphicsElement>} */ (node.querySelectorAll("polygon, rect"));
    const ofBoard = [...squares].filter((square) => square !== outline).map((square) => square.getBBox());
    tokenPoints.set(node, freePoint(outline, [...texts, ...ofBoard], neighbors));
  }
  for (const { place, node } of held)
    node.append(tokenMark(/** @type {Point} */ (tokenPoints.get(node)), counts.get(keyOf(place)) ?? 0n));
}
