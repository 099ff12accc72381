// Joins the parts of the page: each event changes the state, and then everything is drawn from that.

/**
 * What the fills and the arrows of a scored game mean.
 * @returns {string}
 */
function scoredLegend() {
  const { positions, colorsMoves } = DATA.boards[0];
  const inner = positions.filter((position) => position.moves.length > 0);
  const colors = DATA.monochrome ? ["White", "Grey"] : ["Blue", "Pink"];
  const filled = BOTH_PLAYERS.filter((player) => inner.some((it) => it.player === player && it.fill !== null));
  const sentences = filled.map((player) => `${colors[player]}: ${playerName(player)} is to move.`);
  if (inner.some((position) => position.player === undefined))
    sentences.push(`a / b: the score is a if ${playerName(0)} is to move, and b if ${playerName(1)} is.`);
  sentences.push("Heavy arrows are the best line, or the best moves from the selected position.");
  if (!DATA.monochrome && !colorsMoves) sentences.push("Thin red ones are the other best moves.");
  return sentences.join(" ");
}

/** @returns {void} */
function draw() {
  document.body.classList.toggle("playing", state.match !== null);
  document.body.classList.toggle("quiz", state.isQuiz);
  drawPicture();
  drawQuiz();
  drawPosition();
  drawPlay();
  const arrows = DATA.monochrome || DATA.boards.some((game) => game.colorsMoves) ? "Heavy" : "Red";
  const dense = DATA.boards.some((game) => game.isDense) ? " Select a position to see its moves." : "";
  const marks = isSum() ? `${arrows} arrows win the sum.` : `A heavy outline marks a P-position. ${arrows} arrows win.`;
  byId("legend").textContent = `A disc is a token. ${IS_SCORED ? scoredLegend() : marks}${dense}`;
}

/**
 * Makes a change and draws its result. If the button that had the focus is gone, the keyboard gets the next best.
 * @param {() => void} change
 * @returns {void}
 */
function act(change) {
  const [focused, wasPlaying, tokens] = [document.activeElement, state.match !== null, state.match?.tokens];
  const panel = focused?.closest("#position, #play, #controls, #exercise");
  [state.notice, searchResult] = ["", null];
  change();
  draw();
  writeAddress();
  if (tokens !== state.match?.tokens) byId("details").scrollTop = 0;
  if (!panel || (focused?.isConnected && !focused.closest("[hidden]"))) return;
  const startsMatch = state.match !== null && !wasPlaying;
  const usable = (/** @type {Element} */ parent) =>
    [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("input, button"))].find(
      (it) => !it.closest("[hidden]"),
    );
  const sameButton = [...panel.querySelectorAll("button")].find(
    (it) => it.textContent === focused?.textContent && !it.closest("[hidden]"),
  );
  const next = sameButton ?? usable(startsMatch ? byId("play") : panel) ?? usable(byId("controls"));
  next?.focus({ preventScroll: !focused?.matches(":focus-visible") });
}

/**
 * Chooses the node of a position. In the quiz, the student can type its value at once.
 * @param {Place} place
 * @returns {void}
 */
function activate(place) {
  act(() => choose(place));
  if (state.match || !isHidden(place)) return;
  inputById("answer").value = "";
  inputById("answer").focus();
}

/**
 * Handles the page's own keys, and leaves every other to the browser.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Escape") act(() => (state.selected = null));
  if (target instanceof HTMLInputElement && target.type !== "checkbox") return;
  const place = DRAWN.find(({ node }) => node === target)?.place;
  const isPress = key === "Enter" || key === " ";
  if (place && !state.match && isHidden(place) && /^[\dpnd]$/i.test(key)) {
    // The focus moves to the answer, where the browser then puts the character.
    activate(place);
    return;
  }
  /** @type {(() => void) | undefined} */
  let action = viewport.actionOf(key);
  // A key that is held down would play one move after another.
  if (isPress && event.repeat && (place || target instanceof HTMLButtonElement)) action = () => {};
  else if (isPress && place) action = () => activate(place);
  else if (key === "/") action = () => inputById("search").focus();
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * @param {string} id
 * @param {() => void} change
 * @returns {void}
 */
function onSubmit(id, change) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act(change);
  });
}

/** @returns {void} */
function openAddress() {
  readAddress();
  feedback = "";
  draw();
  showTokens();
  if (state.match) reply(state.match);
  else if (state.isQuiz) askNext();
  draw();
}

preparePicture();
document.body.classList.toggle("monochrome", DATA.monochrome);
byId("numbers").textContent = IS_SCORED
  ? `Numbers are scores for ${playerName(0)}`
  : EVERY_PLACE.every(asksOutcome)
    ? "P: the player to move loses"
    : `Numbers are ${VALUE_NAME}s`;
byId("names").append(...EVERY_PLACE.slice(0, 2000).map((place) => new Option("", nameOf(place))));
byId("picture").addEventListener("click", (event) => {
  const place = event.detail <= 1 && placeClicked(event);
  if (place) activate(place);
});
onSubmit("search-form", () => search(inputById("search").value));
onSubmit("answer-form", checkAnswer);
byId("search").addEventListener("focus", () => inputById("search").select());
byId("quiz").addEventListener("change", () => act(() => switchQuiz(inputById("quiz").checked)));
byId("show-answer").addEventListener("click", (event) => event.detail <= 1 && act(showAnswer));
byId("next-question").addEventListener("click", () => act(askNext));
byId("skip").addEventListener("click", () => byId("panel").focus());
byId("zoom-in").addEventListener("click", () => viewport.zoom(1.3));
byId("zoom-out").addEventListener("click", () => viewport.zoom(1 / 1.3));
byId("zoom-fit").addEventListener("click", () => viewport.fit());
addEventListener("keydown", onKey);
addEventListener("hashchange", openAddress);
openAddress();
document.body.classList.add("ready");
