// What drawing in SVG takes: making its elements, and measuring text and distances.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */

const RULER = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * @param {string} text
 * @param {string} font
 * @returns {number}
 */
function widthOf(text, font) {
  RULER.font = font;
  return RULER.measureText(text).width;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(string | Node)[]} content
 * @returns {SVGGraphicsElement}
 */
function svgElement(tag, attributes = {}, content = []) {
  const made = /** @type {SVGGraphicsElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const part of content) made.append(part);
  return made;
}

/**
 * How far a point is from the nearest point in a box.
 * @param {Point} point
 * @param {DOMRect} box
 * @returns {number}
 */
function distanceToBox({ x, y }, box) {
  const across = Math.max(box.x - x, 0, x - box.x - box.width);
  const down = Math.max(box.y - y, 0, y - box.y - box.height);
  return Math.hypot(across, down);
}
