// Joins the parts of the page: each event changes the state, and then everything is drawn from that.

/**
 * What the fills and the arrows of a scored game mean.
 * @returns {string}
 */
function scoredLegend() {
  const { positions, colorsMoves } = DATA.boards[0];
  const inner = positions.filter((position) => position.moves.length > 0);
  const colors = DATA.monochrome ? ["White", "Grey"] : ["Blue", "Pink"];
  const filled = BOTH_PLAYERS.filter((player) =>
    inner.some((it) => it.player === player && (!it.keepsFill || showsSurroundings())),
  );
  const sentences = filled.map((player) => `${colors[player]}: ${playerName(player)} is to move.`);
  if (inner.some((position) => position.player === undefined))
    sentences.push(`a / b: the score is a if ${playerName(0)} is to move, and b if ${playerName(1)} is.`);
  if (state.match) return [...sentences, "Heavy arrows are best moves."].join(" ");
  sentences.push("Heavy arrows are the best line, or the best moves from the selected position.");
  if (!DATA.monochrome && !colorsMoves) sentences.push("Thin red ones are the other best moves.");
  return sentences.join(" ");
}

/**
 * What the marks of the picture mean.
 * @returns {string}
 */
function legendText() {
  const arrows = DATA.monochrome || DATA.boards.some((game) => game.colorsMoves) ? "Heavy" : "Red";
  const marks = isSum() ? `${arrows} arrows win the sum.` : `A heavy outline marks a P-position. ${arrows} arrows win.`;
  const sentences = ["A disc is a token.", IS_SCORED ? scoredLegend() : marks];
  if (state.isQuiz) sentences.push("In the quiz, moves are marked only once a position and all its options are known.");
  else if (state.match) sentences.push("Press Hint to see them.");
  if (showsSurroundings()) sentences.push("The picture follows the token, or the position that you select.");
  else if (DATA.boards.some((game) => game.isDense)) sentences.push("Select a position to see its moves.");
  return sentences.join(" ");
}

/**
 * What the nodes show.
 * @returns {string}
 */
function numbersText() {
  if (IS_SCORED) return `Numbers are scores for ${playerName(0)}`;
  const outcomes = EVERY_PLACE.filter(asksOutcome).length;
  if (outcomes === 0) return `Numbers are ${VALUE_NAME}s`;
  const letters = "N wins, P loses, D draws";
  return outcomes === EVERY_PLACE.length ? `To move: ${letters}` : `Numbers are ${VALUE_NAME}s; ${letters}`;
}

/** @returns {void} */
function draw() {
  document.body.classList.toggle("playing", state.match !== null);
  document.body.classList.toggle("quiz", state.isQuiz);
  say("notice", state.notice);
  drawPicture();
  drawQuiz();
  drawPosition();
  drawPlay();
  byId("legend").textContent = legendText();
}

/**
 * Makes a change and draws its result.
 * @param {() => void} change
 * @returns {void}
 */
function act(change) {
  const before = noteFocus();
  [state.notice, searchResult] = ["", null];
  change();
  draw();
  writeAddress();
  if (before.tokens !== state.match?.tokens) byId("details").scrollTop = 0;
  moveFocus(before);
}

/**
 * Chooses the node of a position. In the quiz, the student can type its value at once.
 * @param {Place} place
 * @returns {void}
 */
function activate(place) {
  act(() => choose(place));
  if (!askedPlace()) return;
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
  // The quiz's field has the focus most of the time, and no answer starts with a slash.
  const leavesQuiz = key === "/" && target === byId("answer") && inputById("answer").value === "";
  if (target instanceof HTMLInputElement && target.type !== "checkbox" && !leavesQuiz) return;
  const place = drawing.nodes.find(({ node }) => node === target)?.place;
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
 * @param {() => void} action
 * @returns {void}
 */
function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @returns {void} */
function openAddress() {
  const before = noteFocus();
  readAddress();
  feedback = "";
  draw();
  showTokens();
  if (state.match) reply(state.match);
  else if (state.isQuiz) askNext();
  draw();
  byId("panel").scrollTop = 0;
  moveFocus(before);
}

document.body.classList.toggle("monochrome", DATA.monochrome);
byId("numbers").textContent = numbersText();
byId("names").append(...EVERY_PLACE.slice(0, 2000).map((place) => new Option("", nameOf(place))));
byId("picture").addEventListener("click", (event) => {
  const place = event.detail <= 1 && placeClicked(event);
  if (place) activate(place);
});
onSubmit("search-form", () => {
  act(() => search(inputById("search").value));
  focusSelection();
});
onSubmit("answer-form", () => act(checkAnswer));
byId("search").addEventListener("focus", () => inputById("search").select());
byId("quiz").addEventListener("change", () => act(() => switchQuiz(inputById("quiz").checked)));
byId("show-answer").addEventListener("click", (event) => event.detail <= 1 && act(showAnswer));
byId("next-question").addEventListener("click", () => act(askNext));
byId("restart-quiz").addEventListener("click", (event) => event.detail <= 1 && act(restartQuiz));
byId("skip").addEventListener("click", () => byId("panel").focus());
byId("zoom-in").addEventListener("click", () => viewport.zoomOnWatched(ZOOM_STEP));
byId("zoom-out").addEventListener("click", () => viewport.zoomOnWatched(1 / ZOOM_STEP));
byId("zoom-fit").addEventListener("click", () => viewport.fit());
addEventListener("keydown", onKey);
addEventListener("hashchange", openAddress);
openAddress();
document.body.classList.add("ready");
