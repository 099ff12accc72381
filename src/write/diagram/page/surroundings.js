// Draws the surroundings of a few positions, for a game that has no picture: each with its options below it, and a
// single one also with the positions that lead to it. A position may be drawn more than once.

/** The most positions whose surroundings are drawn, and the most options that are drawn of each. */
const MOST_CENTERS = 12;
const MOST_DRAWN_OPTIONS = 1000;
/** The most characters of a name that a node shows. */
const LONGEST_NAME = 40;
const NODE_FONT = "13px Helvetica, Arial, sans-serif";
/** The room inside the outline of a node, between the nodes of a row, and between two rows. */
const NODE_PADDING = 7;
const COLUMN_GAP = 12;
const ROW_GAP = 30;

/**
 * @typedef {object} Surroundings One position with its neighbours, and the rows that they are drawn in.
 * @property {Place} center
 * @property {Place[]} above Some of the positions that lead to it.
 * @property {Place[]} below Its options.
 * @property {string} heading
 * @property {Size} cell The room for each node, with the gaps around it.
 * @property {number} columns
 * @property {Size} size The room for all of it.
 */

/**
 * For each game, the positions that lead to each position. They are found when they are first needed.
 * @type {Map<number, Set<number>>[]}
 */
const parentsByGame = [];

/**
 * @param {Place} place
 * @returns {Place[]}
 */
function parentsOf({ board, at }) {
  if (!parentsByGame[board]) {
    const parents = new Map();
    for (const [from, { moves }] of DATA.boards[board].positions.entries())
      for (const { to } of moves) parents.set(to, (parents.get(to) ?? new Set()).add(from));
    parentsByGame[board] = parents;
  }
  return [...(parentsByGame[board].get(at) ?? [])].map((from) => ({ board, at: from }));
}

/**
 * The lines of a node, under its board if it has one. Each comes with its class.
 * @param {Place} place
 * @returns {{text: string, role: string}[]}
 */
function nodeLines(place) {
  const position = positionOf(place);
  const letters = [...position.name];
  const name = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME).join("")}…` : position.name;
  const lines = hasBoard(place) ? [] : [{ text: name, role: "name" }];
  lines.push({ text: valueOf(position), role: "value" });
  if (position.ending) lines.push({ text: `(${position.ending})`, role: "remark" });
  if (position.split) lines.push({ text: "(sum)", role: "remark" });
  if (!IS_SCORED && PLAYERS && position.player !== undefined)
    lines.push({ text: `${playerName(position.player)} to move`, role: "remark" });
  return lines;
}

/**
 * @param {Place} place
 * @returns {Size}
 */
function nodeSize(place) {
  const board = hasBoard(place) ? boardSize(place) : { width: 0, height: 0 };
  const lines = nodeLines(place);
  const width = Math.max(24, board.width, ...lines.map(({ text }) => widthOf(text, NODE_FONT)));
  return { width: width + 2 * NODE_PADDING, height: board.height + lines.length * LINE_HEIGHT + NODE_PADDING };
}

/**
 * The node of a place, with the middle of its top at a point.
 * @param {Place} place
 * @param {Place | undefined} before The place that it is an option of.
 * @param {Point} top
 * @returns {DrawnNode}
 */
function newNode(place, before, top) {
  const { width, height } = nodeSize(place);
  const frame = { x: top.x - width / 2, y: top.y, width, height };
  const outline = svgElement("rect", { class: "outline filled", ...frame, rx: 6, fill: "white", stroke: "black" });
  const node = svgElement("g", { class: "node" }, [outline]);
  let y = top.y + NODE_PADDING / 2;
  if (hasBoard(place)) {
    const board = boardSize(place);
    node.append(boardShapes(place, before, { x: top.x - board.width / 2, y }));
    y += board.height;
  }
  for (const { text, role } of nodeLines(place)) {
    node.append(svgElement("text", { class: role, x: top.x, y: y + 0.8 * LINE_HEIGHT }, [text]));
    y += LINE_HEIGHT;
  }
  return { place, node, outline };
}

/**
 * The arrow of a move. It follows a path, and then goes down to its tip.
 * @param {Place} from
 * @param {Place} to
 * @param {string} path
 * @param {Point} tip
 * @returns {DrawnEdge}
 */
function newEdge(from, to, path, { x, y }) {
  const dashes = positionOf(from).split ? "2 3" : "none";
  const line = svgElement("path", { d: `${path} H${x} V${y - 7}`, "stroke-dasharray": dashes });
  const head = svgElement("polygon", { points: `${x - 3},${y - 8} ${x + 3},${y - 8} ${x},${y - 1}` });
  return { group: svgElement("g", { class: "edge" }, [line, head]), from, to };
}

/**
 * The number of columns in which some options can be drawn largest, with two further rows above them. Where they are
 * too many to be read at once, they run off the bottom of the screen and not off its sides.
 * @param {number} count
 * @param {Size} cell
 * @param {Size} room
 * @returns {number}
 */
function bestColumns(count, cell, room) {
  /** @type {(columns: number) => number} */
  const scale = (columns) =>
    Math.min(room.width / (columns * cell.width), room.height / ((Math.ceil(count / columns) + 2) * cell.height), 1);
  const most = Math.min(count, Math.max(3, ((room.width - 2 * MARGIN) / LEGIBLE_SCALE - 2 * COLUMN_GAP) / cell.width));
  let best = 1;
  for (let columns = 2; columns <= most; columns++) if (scale(columns) >= scale(best)) best = columns;
  return best;
}

/**
 * @param {Place} center
 * @param {Place[]} parents
 * @param {Size} room
 * @returns {Surroundings}
 */
function planAround(center, parents, room) {
  const options = optionsOf(center);
  const below = options.slice(0, MOST_DRAWN_OPTIONS);
  const sizes = [center, ...below, ...parents.slice(0, MOST_DRAWN_OPTIONS)].map(nodeSize);
  const cell = {
    width: Math.max(...sizes.map((size) => size.width)) + COLUMN_GAP,
    height: Math.max(...sizes.map((size) => size.height)) + ROW_GAP,
  };
  const columns = bestColumns(below.length, cell, room);
  const above = parents.slice(0, Math.max(columns, 5));
  const remarks = [
    DATA.boards.length > 1 ? `#${center.board + 1} ${DATA.boards[center.board].name}` : "",
    parents.length > above.length ? `${above.length} of ${parents.length} positions that lead here` : "",
    options.length > below.length ? `${below.length} of ${options.length} options` : "",
  ];
  const heading = remarks.filter(Boolean).join(", ");
  const rows = (above.length > 0 ? 2 : 1) + Math.ceil(below.length / columns);
  const width = Math.max(Math.max(columns, above.length) * cell.width, widthOf(heading, NODE_FONT)) + 2 * COLUMN_GAP;
  return { center, above, below, heading, cell, columns, size: { width, height: rows * cell.height + LINE_HEIGHT } };
}

/**
 * Adds the nodes and the arrows of one plan to a drawing, with their top left corner at a point.
 * @param {Drawing} drawing
 * @param {Surroundings} plan
 * @param {Point} corner
 * @returns {void}
 */
function drawAround({ nodes, edges, content }, { center, above, below, heading, cell, columns, size }, corner) {
  const middle = corner.x + size.width / 2;
  /** @type {(row: number, column: number, length: number) => Point} */
  const topOf = (row, column, length) => ({
    x: middle + (column - (length - 1) / 2) * cell.width,
    y: corner.y + 1.5 * LINE_HEIGHT + row * cell.height,
  });
  // The arrows into a row run along a line just above it.
  const laneAbove = (/** @type {number} */ row) => topOf(row, 0, 1).y - 0.6 * ROW_GAP;
  /** @type {(place: Place, top: Point, row: number) => string} */
  const leaving = (place, top, row) => `M${top.x} ${top.y + nodeSize(place).height} V${laneAbove(row + 1)}`;

  const centerRow = above.length > 0 ? 1 : 0;
  const centerTop = topOf(centerRow, 0, 1);
  content.push(svgElement("text", { class: "remark", x: middle, y: corner.y + LINE_HEIGHT }, [heading]));
  for (const [column, parent] of above.entries()) {
    const top = topOf(0, column, above.length);
    nodes.push(newNode(parent, undefined, top));
    edges.push(newEdge(parent, center, leaving(parent, top, 0), centerTop));
  }
  nodes.push({ ...newNode(center, undefined, centerTop), isCenter: true });
  const trunk = leaving(center, centerTop, centerRow);
  const leftSide = middle - (columns * cell.width + COLUMN_GAP) / 2;
  for (const [index, option] of below.entries()) {
    const column = index % columns;
    const row = centerRow + 1 + Math.floor(index / columns);
    const top = topOf(row, column, Math.min(columns, below.length - (index - column)));
    nodes.push(newNode(option, center, top));
    // The arrows to later rows go round the left of the earlier ones.
    edges.push(newEdge(center, option, index < columns ? trunk : `${trunk} H${leftSide} V${laneAbove(row)}`, top));
  }
}

/**
 * A drawing of the surroundings of some places, side by side, in a shape that suits the room on the screen.
 * @param {Place[]} centers
 * @param {Size} room
 * @returns {Drawing}
 */
function surroundingsOf(centers, room) {
  const perRow = Math.ceil(Math.sqrt(centers.length));
  const share = { width: room.width / perRow, height: room.height / Math.ceil(centers.length / perRow) };
  const plans = centers.map((center) => planAround(center, centers.length === 1 ? parentsOf(center) : [], share));
  /** @type {Drawing} */
  const drawing = { content: [], frame: new DOMRect(), nodes: [], edges: [] };
  const { frame } = drawing;
  let corner = { x: 0, y: 0 };
  for (const [index, plan] of plans.entries()) {
    if (index % perRow === 0) corner = { x: 0, y: frame.height };
    drawAround(drawing, plan, corner);
    corner = { x: corner.x + plan.size.width, y: corner.y };
    frame.width = Math.max(frame.width, corner.x);
    frame.height = Math.max(frame.height, corner.y + plan.size.height);
  }
  // Of the nodes of one place, a center is the one that is meant, and otherwise the first.
  const named = new Set();
  for (const { place, node } of [...drawing.nodes.filter((it) => it.isCenter), ...drawing.nodes]) {
    if (!named.has(keyOf(place))) node.id = handleOf(place);
    named.add(keyOf(place));
  }
  for (const { group, from, to } of drawing.edges)
    Object.assign(group.dataset, { board: from.board, from: from.at, to: to.at });
  const shapes = [...drawing.content, ...drawing.edges.map((it) => it.group), ...drawing.nodes.map((it) => it.node)];
  return { ...drawing, content: [svgElement("g", { class: "surroundings", style: `font: ${NODE_FONT}` }, shapes)] };
}
