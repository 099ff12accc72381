// The quiz: the student types the value of each position, from the ends of the game up.

/**
 * The positions to be worked out, the lowest first. The ends of a scored game are given. So is a position that the
 * quiz's picture cannot show with all its options.
 */
const QUESTIONS = EVERY_PLACE.filter((place) => !positionOf(place).isLoose)
  .filter((place) => !DATA.hasLayout || DATA.isStrategy || isLaidOutWithOptions(place))
  .filter((place) => !IS_SCORED || positionOf(place).moves.length > 0)
  .sort((a, b) => a.board - b.board || positionOf(a).rank - positionOf(b).rank);
const QUESTION_KEYS = new Set(QUESTIONS.map(keyOf));

/** For each game, whether some of its positions have only an outcome. */
const HAS_RESULTS = DATA.boards.map((game) => game.positions.some((position) => position.lacksValue));

/**
 * What the page says to the last answer.
 * @type {Words}
 */
let feedback = "";

/**
 * @param {Place} place
 * @returns {boolean}
 */
function isLaidOutWithOptions(place) {
  return nodeOf(place) !== null && (positionOf(place).ending === "Nim heap" || optionsOf(place).every(nodeOf));
}

/**
 * @param {Place} place
 * @returns {boolean}
 */
function isHidden(place) {
  if (!state.isQuiz) return false;
  const key = keyOf(place);
  return QUESTION_KEYS.has(key) && !state.solved.has(key) && !state.shown.has(key);
}

/**
 * Whether a position and all its options are known. Until then, its winning moves would tell about those options.
 * @param {Place} place
 * @returns {boolean}
 */
function isWorkedOut(place) {
  return !state.isQuiz || !(isHidden(place) || optionsOf(place).some(isHidden));
}

/** @type {(place: Place) => string} */
const visibleValue = (place) => (isHidden(place) ? "?" : valueOf(positionOf(place)));

/**
 * The position whose value the quiz is asking for.
 * @returns {Place | null}
 */
function askedPlace() {
  const { selected, match } = state;
  return !match && selected && isHidden(selected) ? selected : null;
}

/**
 * Selects the lowest position whose options are all known, or on a cycle just the lowest.
 * @returns {void}
 */
function askNext() {
  const open = QUESTIONS.filter(isHidden);
  const next = open.find((place) => !optionsOf(place).some(isHidden)) ?? open[0];
  if (next) select(next);
}

/**
 * Hides or shows the values. What the student has found is kept for when they are hidden again.
 * @param {boolean} isOn
 * @returns {void}
 */
function switchQuiz(isOn) {
  state.isQuiz = isOn;
  feedback = "";
  if (state.match) state.match.showsHint = false;
  if (isOn && !state.match && !askedPlace()) askNext();
}

/** @returns {void} */
function restartQuiz() {
  state.solved.clear();
  state.shown.clear();
  feedback = "";
  askNext();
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
 * Whether a position has a value among others that have only outcomes, so that either will do as its answer.
 * @param {Place} place
 * @returns {boolean}
 */
function asksEither(place) {
  return !IS_SCORED && HAS_RESULTS[place.board] && !asksOutcome(place);
}

/** @type {(place: Place) => string} */
const outcomeRemark = (place) => (asksEither(place) ? ` Its outcome is ${positionOf(place).outcome}.` : "");

/** @type {(place: Place) => boolean} */
const canBeInfinite = (place) => DATA.boards[place.board].hasCycle && !DATA.misere;

/**
 * What is wrong with a value or an outcome that was typed for a place; null if it is right.
 * @param {Place} place
 * @param {string} typed
 * @returns {Words | null}
 */
function faultInValue(place, typed) {
  const answer = answerIn(typed);
  if (answer === valueOf(positionOf(place))) return null;
  if (asksEither(place) && answer === positionOf(place).outcome) return null;
  const isOfOtherKind = answer === null || (!asksEither(place) && /^[PND]$/.test(answer) !== asksOutcome(place));
  if (!isOfOtherKind) return ["No, ", placeWords(place), ` is not ${answer}. Try again.`];
  if (asksOutcome(place)) return "Type P, N or D.";
  const number = `a whole number, such as 2${canBeInfinite(place) ? ", or inf" : ""}`;
  return asksEither(place) ? `Type P, N or D, or ${number}.` : `Type ${number}.`;
}

/**
 * The same for a score, or for two.
 * @param {Place} place
 * @param {string} typed
 * @returns {Words | null}
 */
function faultInScore(place, typed) {
  const answers = typed.normalize("NFKC").replace(/\s/g, "").split("/");
  const scores = scoresAt(positionOf(place));
  if (answers.length !== scores.length || answers.map(exactNumber).includes(null))
    return scores.length > 1 ? "Type two numbers, such as 3 / -1." : "Type a number, such as -1 or 2.5.";
  const isRight = scores.every((score, index) => exactNumber(score) === exactNumber(answers[index]));
  return isRight ? null : ["No, ", placeWords(place), ` is not ${answers.join(" / ")}. Try again.`];
}

/** @returns {void} */
function checkAnswer() {
  const place = state.selected;
  const typed = inputById("answer").value;
  // The second tap of a double tap finds the field empty, and must leave the reply to the first in place.
  if (!place || (typed === "" && feedback !== "")) return;
  const fault = (IS_SCORED ? faultInScore : faultInValue)(place, typed);
  feedback = fault ?? ["Right: ", placeWords(place), ` is ${valueOf(positionOf(place))}.`, outcomeRemark(place)];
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
  feedback = [placeWords(place), `: ${reasonFor(place)}`, outcomeRemark(place)];
  askNext();
}

/**
 * What the quiz asks for at a place.
 * @param {Place} place
 * @returns {string}
 */
function questionAbout(place) {
  if (IS_SCORED) return "Score";
  if (asksOutcome(place)) return "Outcome (P, N or D)";
  const value = DATA.misere ? "Misère value" : canBeInfinite(place) ? "Value (or inf)" : "Value";
  return asksEither(place) ? `${value} or outcome` : value;
}

/**
 * The form is never made anew, so that it keeps the focus, and a phone its keyboard, from one question to the next.
 * @returns {void}
 */
function drawQuiz() {
  const { isQuiz, solved, shown } = state;
  const asked = askedPlace();
  const left = QUESTIONS.filter(isHidden).length;
  inputById("quiz").checked = isQuiz;
  byId("exercise").hidden = !isQuiz || state.match !== null;
  byId("answer-form").hidden = !asked;
  byId("next-question").hidden = asked !== null || left === 0;
  byId("restart-quiz").hidden = solved.size + shown.size === 0;
  say("feedback", feedback);
  say("progress", `${solved.size} right, ${shown.size} shown, ${left > 0 ? `${left} to go.` : "and that is all."}`);
  if (!asked) return;
  // The keyboard for numbers has no minus sign.
  const isWord = IS_SCORED || asksOutcome(asked) || asksEither(asked) || canBeInfinite(asked);
  const movers = moversAt(positionOf(asked));
  const needsMover = IS_SCORED || (PLAYERS && (asksOutcome(asked) || asksEither(asked)) && movers.length === 1);
  const turn = needsMover ? `, with ${movers.map(playerName).join(" / ")} to move` : "";
  say("question", [`${questionAbout(asked)} of `, placeWords(asked), turn]);
  byId("show-answer").textContent =
    IS_SCORED || asksOutcome(asked) || asksEither(asked) || positionOf(asked).split ? "Show why" : "Show the mex";
  inputById("answer").inputMode = isWord ? "text" : "numeric";
}
