// Decides where the keyboard goes on after a change, which may well have removed the button that had the focus.

/**
 * @typedef {object} Before What mattered to the focus before a change.
 * @property {Element | null} focused
 * @property {Element | null} region The part of the page that held it.
 * @property {Place | null} asked The position that the quiz asked for.
 * @property {Sum | undefined} tokens The tokens of the match, if there was one.
 */

/** @returns {Before} */
function noteFocus() {
  const focused = document.activeElement;
  const region = focused?.closest("#picture, #options, #play, #controls, #exercise") ?? null;
  return { focused, region, asked: askedPlace(), tokens: state.match?.tokens };
}

/** @type {(parent: Element) => HTMLElement[]} */
const buttonsIn = (parent) => [...parent.querySelectorAll("button")].filter((it) => !it.closest("[hidden]"));

/**
 * The group of moves of the token that the user moved last, wherever it now stands. If it has no moves left, it is
 * the next group.
 * @param {Match} match
 * @returns {Element | undefined}
 */
function groupInPlay(match) {
  const groups = [...byId("play").querySelectorAll("fieldset")];
  const [first, ...replies] = match.news;
  if (!first?.isUsers) return groups[0];
  // The places that the token, or the parts that it has split into, have stood on.
  const trail = withTokens([], first.step.to, 1n);
  for (const { step } of replies)
    if (trail.some((place) => isSame(place, step.from))) trail.push(...withTokens([], step.to, 1n));
  const piles = movablePiles(match);
  const own = trail.map((place) => piles.findIndex((pile) => isSame(pile, place))).find((index) => index >= 0);
  return groups[own ?? piles.findIndex((pile) => pile.board >= first.step.from.board)] ?? groups.at(-1);
}

/**
 * What takes the focus from an element that is gone.
 * @param {Before} before
 * @param {Element} region
 * @returns {HTMLElement | SVGElement | undefined}
 */
function successorOf({ focused, tokens }, region) {
  const { match, selected } = state;
  if (region.id === "picture") return nodesOf(selected ? [selected] : currentTokens())[0];
  // At the end of a quiz or a match, one more Enter must not start anew or take a move back.
  if (region.id === "exercise") return byId("next-question").hidden ? byId("progress") : byId("next-question");
  if (match && match.tokens !== tokens && (region.id === "play" || !tokens)) {
    const group = groupInPlay(match);
    return group ? buttonsIn(group)[0] : byId("status");
  }
  const buttons = buttonsIn(region.id === "play" && match ? (selectedGroup(match) ?? region) : region);
  const same = buttons.find((it) => it.textContent === focused?.textContent);
  return same ?? buttons[0] ?? buttonsIn(byId("controls"))[0] ?? byId("status");
}

/**
 * The group of moves of the selected token.
 * @param {Match} match
 * @returns {Element | undefined}
 */
function selectedGroup(match) {
  const index = movablePiles(match).findIndex((pile) => isSame(pile, state.selected));
  return byId("play").querySelectorAll("fieldset")[index];
}

/**
 * Gives the focus to the quiz's field if there is a new question, and otherwise to what stands in for a lost element.
 * @param {Before} before
 * @returns {void}
 */
function moveFocus(before) {
  const { focused, region } = before;
  const asked = askedPlace();
  const isNewQuestion = asked !== null && !isSame(asked, before.asked);
  if (isNewQuestion) inputById("answer").value = "";
  if (isNewQuestion || (asked && region?.id === "exercise")) return inputById("answer").focus();
  if (!region || (focused?.isConnected && !focused.closest("[hidden]"))) return;
  const next = successorOf(before, region);
  next?.focus({ preventScroll: true });
  if (state.match && next?.closest("#play")) {
    // A group may be higher than the panel, and then the button matters more.
    next.closest("fieldset")?.scrollIntoView({ block: "nearest" });
    next.scrollIntoView({ block: "nearest" });
  } else if (next?.closest("aside") && next.matches(":focus-visible")) {
    next.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Gives the focus to the selected position, so that the picture's keys work. In the quiz, its value can be typed at once.
 * @returns {void}
 */
function focusSelection() {
  if (askedPlace()) inputById("answer").focus();
  else if (state.selected) (nodeOf(state.selected) ?? byId("panel")).focus({ preventScroll: true });
}
