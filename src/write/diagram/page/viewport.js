// Pans and zooms the picture by its viewBox: with a mouse, fingers or keys.

/** At a smaller scale than this, the text of a picture cannot be read. */
const LEGIBLE_SCALE = 0.6;
/** The room, in pixels, that is kept between what must be seen and the edge of the frame. */
const MARGIN = 12;
/** How much a key or a button zooms. */
const ZOOM_STEP = 1.3;

class Viewport {
  /**
   * @param {HTMLElement} frame
   * @param {() => Element[]} watched Gives the nodes that zooming by a key or a button keeps in view.
   */
  constructor(frame, watched) {
    this.frame = frame;
    this.watched = watched;
    this.svg = /** @type {SVGSVGElement} */ (frame.querySelector("svg"));
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    /** The whole picture, in its own units. */
    this.whole = new DOMRect(x, y, width, height);
    /** The point of the picture that is in the middle of the frame. */
    this.center = { x: 0, y: 0 };
    /** The pixels for each unit of the picture. */
    this.scale = 1;
    /**
     * How the view was chosen, so that it can be chosen again for a frame of another size; null once it has been moved.
     * @type {(() => void) | null}
     */
    this.choice = null;
    /** How far the pointers have moved since one went down. */
    this.travelled = 0;
    this.listenToPointers();
    new ResizeObserver(() => (this.choice ? this.choice() : this.show())).observe(frame);
    this.fit();
  }

  /** @returns {void} */
  show() {
    const [width, height] = [this.frame.clientWidth / this.scale, this.frame.clientHeight / this.scale];
    this.svg.setAttribute("viewBox", `${this.center.x - width / 2} ${this.center.y - height / 2} ${width} ${height}`);
  }

  /**
   * The largest scale at which a part of the picture fits the frame.
   * @param {DOMRect} part
   * @param {number} margin
   * @returns {number}
   */
  scaleFor(part, margin) {
    const room = (/** @type {number} */ pixels) => Math.max(1, pixels - 2 * margin);
    return Math.min(room(this.frame.clientWidth) / part.width, room(this.frame.clientHeight) / part.height, 1.8);
  }

  /** @returns {void} */
  fit() {
    const { x, y, width, height } = this.whole;
    this.center = { x: x + width / 2, y: y + height / 2 };
    this.scale = this.scaleFor(this.whole, MARGIN);
    this.choice = () => this.fit();
    this.show();
  }

  /**
   * Shows the whole picture if it can then be read, and otherwise the part around some nodes.
   * @param {Element[]} nodes
   * @returns {void}
   */
  goHome(nodes) {
    this.fit();
    this.reveal(nodes);
    this.choice = () => this.goHome(nodes);
  }

  /**
   * Brings some nodes into view with as little movement as will do, and large enough to read if they then all fit.
   * @param {Element[]} nodes
   * @returns {void}
   */
  reveal(nodes) {
    if (nodes.length === 0) return;
    const part = this.partHolding(nodes);
    const scale = Math.min(Math.max(this.scale, LEGIBLE_SCALE), this.scaleFor(part, MARGIN));
    if (scale > this.scale) this.center = { x: part.x + part.width / 2, y: part.y + part.height / 2 };
    this.moveTo(part, scale);
  }

  /**
   * Takes a scale, and moves as little as will bring a part of the picture into view.
   * @param {DOMRect} part
   * @param {number} scale
   * @returns {void}
   */
  moveTo(part, scale) {
    /** @type {(value: number, one: number, other: number) => number} */
    const between = (value, one, other) => Math.max(Math.min(one, other), Math.min(value, Math.max(one, other)));
    const [halfWidth, halfHeight] = [this.frame.clientWidth / scale / 2, this.frame.clientHeight / scale / 2];
    let { x, y } = this.center;
    if (scale !== this.scale) {
      // No room is spent on what lies beyond the picture.
      x = between(x, this.whole.left + halfWidth, this.whole.right - halfWidth);
      y = between(y, this.whole.top + halfHeight, this.whole.bottom - halfHeight);
    }
    const margin = MARGIN / scale;
    x = between(x, part.right + margin - halfWidth, part.left - margin + halfWidth);
    y = between(y, part.bottom + margin - halfHeight, part.top - margin + halfHeight);
    if (x !== this.center.x || y !== this.center.y || scale !== this.scale) this.choice = null;
    [this.center, this.scale] = [{ x, y }, scale];
    this.show();
  }

  /**
   * The smallest part of the picture that holds some nodes.
   * @param {Element[]} nodes
   * @returns {DOMRect}
   */
  partHolding(nodes) {
    const boxes = nodes.map((node) => node.getBoundingClientRect());
    const [left, top] = this.offset(
      Math.min(...boxes.map((box) => box.left)),
      Math.min(...boxes.map((box) => box.top)),
    );
    const [right, bottom] = this.offset(
      Math.max(...boxes.map((box) => box.right)),
      Math.max(...boxes.map((box) => box.bottom)),
    );
    const { center, scale } = this;
    return new DOMRect(center.x + left / scale, center.y + top / scale, (right - left) / scale, (bottom - top) / scale);
  }

  /**
   * How far a point of the screen is from the middle of the frame.
   * @param {number} clientX
   * @param {number} clientY
   * @returns {[number, number]}
   */
  offset(clientX, clientY) {
    const box = this.frame.getBoundingClientRect();
    return [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
  }

  /**
   * Moves the view by some pixels.
   * @param {number} right
   * @param {number} down
   * @returns {void}
   */
  pan(right, down) {
    this.choice = null;
    this.center = { x: this.center.x + right / this.scale, y: this.center.y + down / this.scale };
    this.show();
  }

  /**
   * Zooms about the point at an offset from the middle of the frame.
   * @param {number} factor
   * @param {[number, number]} offset
   * @returns {void}
   */
  zoom(factor, [right, down]) {
    this.pan(right, down);
    this.scale = Math.max(this.scaleFor(this.whole, 0) / 2, Math.min(this.scale * factor, 8));
    this.pan(-right, -down);
  }

  /**
   * Zooms about the first of the watched nodes that is in view, and otherwise about the middle of the frame.
   * @param {number} factor
   * @returns {void}
   */
  zoomOnWatched(factor) {
    for (const node of this.watched()) {
      const box = node.getBoundingClientRect();
      const [right, down] = this.offset(box.x + box.width / 2, box.y + box.height / 2);
      if (Math.abs(right) > this.frame.clientWidth / 2 || Math.abs(down) > this.frame.clientHeight / 2) continue;
      this.zoom(factor, [right, down]);
      return this.moveTo(this.partHolding([node]), this.scale);
    }
    this.zoom(factor, [0, 0]);
  }

  /**
   * What a key does to the view, if anything.
   * @param {string} key
   * @returns {(() => void) | undefined}
   */
  actionOf(key) {
    return new Map([
      ["ArrowLeft", () => this.pan(-60, 0)],
      ["ArrowRight", () => this.pan(60, 0)],
      ["ArrowUp", () => this.pan(0, -60)],
      ["ArrowDown", () => this.pan(0, 60)],
      ["+", () => this.zoomOnWatched(ZOOM_STEP)],
      ["=", () => this.zoomOnWatched(ZOOM_STEP)],
      ["-", () => this.zoomOnWatched(1 / ZOOM_STEP)],
      ["0", () => this.fit()],
    ]).get(key);
  }

  /** @returns {void} */
  listenToPointers() {
    /** @type {Map<number, PointerEvent>} */
    const fingers = new Map();
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.frame.addEventListener("pointerdown", (event) => {
      if (event.button === 0) fingers.set(event.pointerId, event);
      this.travelled = 0;
    });
    addEventListener("pointermove", (event) => {
      const before = fingers.get(event.pointerId);
      if (!before) return;
      const other = [...fingers.values()].find((finger) => finger !== before);
      if (other)
        this.zoom(apart(event, other) / Math.max(1, apart(before, other)), this.offset(other.clientX, other.clientY));
      else this.pan(before.clientX - event.clientX, before.clientY - event.clientY);
      this.travelled += apart(event, before);
      fingers.set(event.pointerId, event);
    });
    addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
    // The click that ends a drag selects nothing.
    this.frame.addEventListener("click", (event) => this.travelled > 8 && event.stopImmediatePropagation(), true);
    const onWheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      if (event.deltaY !== 0) this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, this.offset(event.clientX, event.clientY));
    };
    this.frame.addEventListener("wheel", onWheel, { passive: false });
  }
}
