// Draws a position that is a board: the squares that its rules give it, or a label of several lines.

const BOARD_FONT = '14px "DejaVu Sans Mono", Menlo, Consolas, monospace';
/** The height of a line of text, and the side of a square. */
const LINE_HEIGHT = 16;
const SQUARE_SIDE = 13;
/** The most characters in a line of words that fits the panel without wrapping. */
const LONGEST_WORDED_ROW = 24;
/** Three different letters in a row, which most sentences have and a row such as XOOX has not. */
const WORD = /(\p{L})(?!\1)(\p{L})(?!\1|\2)\p{L}/u;

/**
 * Whether a place is shown as a board. A label with a long line of words is not, since a board cannot wrap.
 * @param {Place} place
 * @returns {boolean}
 */
function hasBoard(place) {
  const { squares, board } = positionOf(place);
  const isProse = (/** @type {string} */ line) => line.length > LONGEST_WORDED_ROW && WORD.test(line);
  return squares !== undefined || (board !== undefined && !board.split("\n").some(isProse));
}

/**
 * The rows of a board, each as its signs.
 * @param {Place} place
 * @returns {string[][]}
 */
function rowsOf(place) {
  const { squares, board } = positionOf(place);
  return (squares ?? board?.split("\n") ?? []).map((row) => [...row]);
}

/**
 * @param {Place} place
 * @returns {Size}
 */
function boardSize(place) {
  const rows = rowsOf(place);
  const isText = !positionOf(place).squares;
  const widths = rows.map((row) => (isText ? widthOf(row.join(""), BOARD_FONT) : row.length * SQUARE_SIDE));
  const width = widths.reduce((widest, it) => Math.max(widest, it), 1);
  return { width, height: rows.length * (isText ? LINE_HEIGHT : SQUARE_SIDE) };
}

/**
 * Tells which squares a move has changed.
 *
 * A game may store a board turned or mirrored, and then the differences mean nothing. So they count only if the
 * boards have one shape, and all the squares that differ held the same sign before.
 * @param {string[][]} before
 * @param {string[][]} rows
 * @returns {(row: number, column: number) => boolean}
 */
function changesBetween(before, rows) {
  const hasSameShape = before.length === rows.length && before.every((row, y) => row.length === rows[y].length);
  if (!hasSameShape) return () => false;
  const replaced = new Set(before.flatMap((row, y) => row.filter((sign, x) => sign !== rows[y][x])));
  return (y, x) => replaced.size === 1 && before[y][x] !== rows[y][x];
}

/**
 * The shapes of a board, with its top left corner at a point. What has changed since an earlier place stands out.
 * @param {Place} place
 * @param {Place | undefined} before
 * @param {Point} corner
 * @returns {SVGElement}
 */
function boardShapes(place, before, corner) {
  const rows = rowsOf(place);
  const isChanged = changesBetween(before ? rowsOf(before) : [], rows);
  /** @type {(sign: string, y: number, x: number) => SVGElement} */
  const square = (sign, y, x) =>
    svgElement("rect", {
      class: isChanged(y, x) ? "changed" : "",
      x: corner.x + x * SQUARE_SIDE + 1,
      y: corner.y + y * SQUARE_SIDE + 1,
      width: SQUARE_SIDE - 2,
      height: SQUARE_SIDE - 2,
      fill: DATA.squareFills[sign] ?? "white",
    });
  /** @type {(row: string[], y: number) => SVGElement} */
  const line = (row, y) => {
    const signs = row.map((sign, x) => (isChanged(y, x) ? svgElement("tspan", { class: "changed" }, [sign]) : sign));
    return svgElement("text", { x: corner.x, y: corner.y + (y + 0.8) * LINE_HEIGHT }, signs);
  };
  const squares = () => rows.flatMap((row, y) => row.map((sign, x) => square(sign, y, x)));
  const shapes = positionOf(place).squares ? squares() : rows.map(line);
  return svgElement("g", { class: "board", style: `font: ${BOARD_FONT}` }, shapes);
}

/**
 * A board to stand in a line of text, whose size it follows. Screen readers pass over it.
 * @param {Place} place
 * @param {Place | undefined} before
 * @returns {SVGElement}
 */
function inlineBoard(place, before) {
  const { width, height } = boardSize(place);
  const attributes = {
    class: "inline-board",
    viewBox: `0 0 ${width} ${height}`,
    style: `width: ${width / LINE_HEIGHT}em`,
    "aria-hidden": "true",
  };
  return svgElement("svg", attributes, [boardShapes(place, before, { x: 0, y: 0 })]);
}
