// The quiz: the student types the value of each position, from the ends of the game up.

/**
 * The positions to be worked out, the lowest first. One whose options are not all drawn is given, and so are those that are
 * not drawn themselves.
 */
const QUESTIONS = DRAWN.map(({ place }) => place)
  .filter((place) => positionOf(place).ending === "Nim heap" || optionsOf(place).every(nodeOf))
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

/** @returns {void} */
function checkAnswer() {
  const [place, answer] = [state.selected, answerIn(inputById("answer").value)];
  if (!place) return;
  if (answer === valueOf(positionOf(place))) {
    state.solved.set(keyOf(place), place);
    feedback = `Right: ${nameOf(place)} is ${answer}.`;
    askNext();
    return;
  }
  const isOfOtherKind = answer === null || /^[PND]$/.test(answer) !== asksOutcome(place);
  if (isOfOtherKind) feedback = asksOutcome(place) ? "Type P, N or D." : "Type a whole number, such as 2.";
  else feedback = `No, ${nameOf(place)} is not ${answer}. Try again.`;
  inputById("answer").select();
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
  const isWord = asksOutcome(selected) || DATA.boards[selected.board].hasCycle;
  const question = asksOutcome(selected)
    ? "Outcome (P, N or D)"
    : DATA.misere
      ? "Misère value"
      : isWord
        ? "Value (or inf)"
        : "Value";
  byId("question").textContent = `${question} of ${nameOf(selected)}`;
  byId("show-answer").textContent = asksOutcome(selected) || positionOf(selected).split ? "Show why" : "Show the mex";
  inputById("answer").inputMode = isWord ? "text" : "numeric";
}
