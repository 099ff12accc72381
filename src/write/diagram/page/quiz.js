// The quiz: the student types the value of each position, from the ends of the game up.

/**
 * The positions to be worked out, the lowest first. One whose options are not all drawn is given, and so are those that are
 * not drawn themselves, and the ends of a scored game.
 */
const QUESTIONS = DRAWN.map(({ place }) => place)
  .filter((place) => positionOf(place).ending === "Nim heap" || optionsOf(place).every(nodeOf))
  .filter((place) => !IS_SCORED || positionOf(place).moves.length > 0)
  .sort((a, b) => a.board - b.board || positionOf(a).rank - positionOf(b).rank);
const QUESTION_KEYS = new Set(QUESTIONS.map(keyOf));

/** What the page says to the last answer. */
let feedback = "";

/**
 * @param {Place} place
 * @returns {boolean}
 */
function isHidden(place) {
  const key = keyOf(place);
  return state.isQuiz && QUESTION_KEYS.has(key) && !state.solved.has(key) && !state.shown.has(key);
}

/**
 * Selects the lowest position whose options are all known, or on a cycle just the lowest.
 * @returns {void}
 */
function askNext() {
  const open = QUESTIONS.filter(isHidden);
  const next = open.find((place) => !optionsOf(place).some(isHidden)) ?? open[0];
  if (next) select(next);
  inputById("answer").value = "";
}

/**
 * @param {boolean} isOn
 * @returns {void}
 */
function switchQuiz(isOn) {
  state.isQuiz = isOn;
  state.solved.clear();
  state.shown.clear();
  feedback = "";
  if (isOn && !state.match && !(state.selected && isHidden(state.selected))) askNext();
}

/**
 * An answer as the page would write it; null if it is neither a value nor an outcome.
 * @param {string} typed
 * @returns {string | null}
 */
function answerIn(typed) {
  const text = typed.normalize("NFKC").replace(/\s/g, "").toUpperCase();
  if (/^(∞|INF)/.test(text)) return "∞";
  if (/^[PND]$/.test(text)) return text;
  return text === "*" ? "1" : (/^(?:\*|G=)?0*(\d+)$/.exec(text)?.[1] ?? null);
}

/** @type {(place: Place) => boolean} */
const asksOutcome = (place) => valueOf(positionOf(place)) === positionOf(place).outcome;

/**
 * What is wrong with a value or an outcome that was typed for a place; null if it is right.
 * @param {Place} place
 * @param {string} typed
 * @returns {string | null}
 */
function faultInValue(place, typed) {
  const answer = answerIn(typed);
  if (answer === valueOf(positionOf(place))) return null;
  const isOfOtherKind = answer === null || /^[PND]$/.test(answer) !== asksOutcome(place);
  if (isOfOtherKind) return asksOutcome(place) ? "Type P, N or D." : "Type a whole number, such as 2.";
  return `No, ${nameOf(place)} is not ${answer}. Try again.`;
}

/**
 * The same for a score, or for two.
 * @param {Place} place
 * @param {string} typed
 * @returns {string | null}
 */
function faultInScore(place, typed) {
  const answers = typed.normalize("NFKC").replace(/\s/g, "").split("/");
  const scores = scoresAt(positionOf(place));
  if (answers.length !== scores.length || answers.map(exactNumber).includes(null))
    return scores.length > 1 ? "Type two numbers, such as 3 / -1." : "Type a number, such as -1 or 2.5.";
  const isRight = scores.every((score, index) => exactNumber(score) === exactNumber(answers[index]));
  return isRight ? null : `No, ${nameOf(place)} is not ${answers.join(" / ")}. Try again.`;
}

/** @returns {void} */
function checkAnswer() {
  const place = state.selected;
  if (!place) return;
  const fault = (IS_SCORED ? faultInScore : faultInValue)(place, inputById("answer").value);
  feedback = fault ?? `Right: ${nameOf(place)} is ${valueOf(positionOf(place))}.`;
  if (fault) {
    inputById("answer").select();
    return;
  }
  state.solved.set(keyOf(place), place);
  askNext();
}

/** @returns {void} */
function showAnswer() {
  const place = state.selected;
  if (!place) return;
  state.shown.set(keyOf(place), place);
  feedback = `${nameOf(place)}: ${reasonFor(place)}`;
  askNext();
}

/**
 * The form is never made anew, so that it keeps the focus, and a phone its keyboard, from one question to the next.
 * @returns {void}
 */
function drawQuiz() {
  const { selected, isQuiz, solved, shown } = state;
  const isAsked = selected !== null && isHidden(selected);
  const left = QUESTIONS.filter(isHidden).length;
  inputById("quiz").checked = isQuiz;
  byId("exercise").hidden = !isQuiz || state.match !== null;
  byId("answer-form").hidden = !isAsked;
  byId("next-question").hidden = isAsked || left === 0;
  byId("feedback").textContent = feedback;
  byId("progress").textContent =
    `${solved.size} right, ${shown.size} shown, ${left > 0 ? `${left} to go.` : "and that is all."}`;
  if (!isAsked) return;
  // The keyboard for numbers has no minus sign.
  const isWord = IS_SCORED || asksOutcome(selected) || DATA.boards[selected.board].hasCycle;
  const movers = moversAt(positionOf(selected));
  const needsMover = IS_SCORED || (PLAYERS && asksOutcome(selected) && movers.length === 1);
  const turn = needsMover ? `, with ${movers.map(playerName).join(" / ")} to move` : "";
  const question = IS_SCORED
    ? "Score"
    : asksOutcome(selected)
      ? "Outcome (P, N or D)"
      : DATA.misere
        ? "Misère value"
        : isWord
          ? "Value (or inf)"
          : "Value";
  byId("question").textContent = `${question} of ${nameOf(selected)}${turn}`;
  byId("show-answer").textContent =
    IS_SCORED || asksOutcome(selected) || positionOf(selected).split ? "Show why" : "Show the mex";
  inputById("answer").inputMode = isWord ? "text" : "numeric";
}
