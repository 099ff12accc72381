// Pans and zooms the picture by its viewBox: with a mouse, fingers or keys.
function makeViewport(frame) {
  const svg = frame.querySelector("svg");
  const { x, y, width, height } = svg.viewBox.baseVal;
  const view = { x: 0, y: 0, scale: 1 };
  const fingers = new Map();
  let travelled = 0;

  function show() {
    const [w, h] = [frame.clientWidth / view.scale, frame.clientHeight / view.scale];
    svg.setAttribute("viewBox", `${view.x - w / 2} ${view.y - h / 2} ${w} ${h}`);
  }

  const fittingScale = () => Math.min(frame.clientWidth / (width + 16), frame.clientHeight / (height + 16), 1.8);

  function fit() {
    Object.assign(view, { x: x + width / 2, y: y + height / 2, scale: fittingScale(), isFitted: true });
    show();
  }

  function pan(right, down) {
    view.isFitted = false;
    view.x += right / view.scale;
    view.y += down / view.scale;
    show();
  }

  // How far a point of the screen is from the middle of the frame.
  function offset(clientX, clientY) {
    const box = frame.getBoundingClientRect();
    return [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
  }

  function zoom(factor, [right, down] = [0, 0]) {
    pan(right, down);
    view.scale = Math.max(fittingScale() / 2, Math.min(view.scale * factor, 8));
    pan(-right, -down);
  }

  // Brings a node into view, large enough to read.
  function reveal(node) {
    const middle = () => {
      const box = node.getBoundingClientRect();
      return offset(box.x + box.width / 2, box.y + box.height / 2);
    };
    const isInside = Math.abs(middle()[0]) < frame.clientWidth * 0.46 && Math.abs(middle()[1]) < frame.clientHeight * 0.46;
    if (isInside && view.scale >= 0.5) return;
    pan(...middle());
    zoom(Math.max(1, 1 / view.scale));
  }

  frame.addEventListener("pointerdown", (event) => {
    fingers.set(event.pointerId, event);
    travelled = 0;
  });
  addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const other = [...fingers.values()].find((finger) => finger !== before);
    const apart = (a, b) => Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
    if (other) zoom(apart(event, other) / apart(before, other), offset(other.clientX, other.clientY));
    else pan(before.clientX - event.clientX, before.clientY - event.clientY);
    travelled += apart(event, before);
    fingers.set(event.pointerId, event);
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => fingers.delete(event.pointerId));
  // The click that ends a drag selects nothing.
  frame.addEventListener("click", (event) => travelled > 8 && event.stopPropagation(), true);
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, offset(event.clientX, event.clientY));
  }, { passive: false });
  frame.addEventListener("keydown", (event) => {
    const action = {
      ArrowLeft: () => pan(-60, 0), ArrowRight: () => pan(60, 0), ArrowUp: () => pan(0, -60), ArrowDown: () => pan(0, 60),
      "+": () => zoom(1.3), "=": () => zoom(1.3), "-": () => zoom(1 / 1.3), 0: fit,
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  new ResizeObserver(() => (view.isFitted ? fit() : show())).observe(frame);
  fit();
  return { fit, zoom, reveal };
}

