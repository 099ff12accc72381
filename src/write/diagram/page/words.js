// The elements and the phrases that the panels are made of. Names only ever go in as text.

const VERDICTS = { P: "the player to move loses", N: "the player to move wins", D: "neither player can force a win" };
/** What the numbers of the page are. */
const VALUE_NAME = IS_SCORED ? "score" : DATA.misere ? "misère value" : "Grundy value";
/** What the moves that the page advises are called. */
const HINT_NAME = IS_SCORED ? "Best" : "Winning";

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {string | Node[]} content
 * @param {string} className
 * @returns {HTMLElement}
 */
function element(tag, content, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...(typeof content === "string" ? [content] : content));
  return made;
}

/**
 * A button that makes a change. The second click of a double click does nothing, since it meets a panel that has changed.
 * @param {string} text
 * @param {() => void} change
 * @param {string} className
 * @returns {HTMLElement}
 */
function button(text, change, className = "") {
  const made = element("button", text, className);
  made.addEventListener("click", (event) => event.detail <= 1 && act(change));
  return made;
}

/** @type {(place: Place) => string} */
const nameOf = (place) => (DATA.boards.length > 1 ? `#${place.board + 1}: ` : "") + positionOf(place).name;

/** @type {(step: Step) => string} */
const labelOf = (step) => (step.label === null ? "" : ` (${step.label})`);

/** @type {(step: Step) => string} */
const stepText = (step) => `${nameOf(step.from)} → ${positionOf(step.to).name}${labelOf(step)}`;

/**
 * The first few of some phrases, and how many more there are.
 * @param {string[]} phrases
 * @returns {string}
 */
function listed(phrases) {
  const most = 30;
  return phrases.slice(0, most).join("; ") + (phrases.length > most ? `; and ${phrases.length - most} more` : "");
}

/**
 * What the picture shows at a position: its score or its value, or its outcome if it has neither.
 * @param {Position} position
 * @returns {string}
 */
function valueOf(position) {
  if (IS_SCORED) return scoresAt(position).join(" / ");
  const value = DATA.misere ? position.misereValue : position.value;
  return String(value ?? (DATA.misere || position.lacksValue ? position.outcome : "∞"));
}

/**
 * Who wins from a position with an outcome, by name if the game has names and it is known who is to move.
 * @param {Outcome} outcome
 * @param {Player[]} movers
 * @returns {string}
 */
function verdictWords(outcome, movers) {
  if (!PLAYERS || movers.length > 1) return VERDICTS[outcome];
  const results = { P: `${playerName(opponentOf(movers[0]))} wins`, N: "wins", D: VERDICTS.D };
  return `${playerName(movers[0])} is to move, and ${results[outcome]}`;
}

/**
 * Why a position of a scored game has its score.
 * @param {Place} place
 * @returns {string}
 */
function scoreReason(place) {
  const position = positionOf(place);
  if (position.moves.length === 0) return `The game ends here, with the score ${valueOf(position)}.`;
  const movers = moversAt(position);
  const reason = (/** @type {Player} */ mover) => {
    const scores = new Set(optionsOf(place).map((to) => scoreWith(positionOf(to), playerAfter(mover, to))));
    const choice = `${mover === 0 ? "max" : "min"}{${[...scores].join(", ")}} = ${scoreWith(position, mover)}`;
    return `${movers.length > 1 ? "If" : "Since"} ${playerName(mover)} is to move, its score is ${choice}.`;
  };
  return movers.map(reason).join(" ");
}

/**
 * Why a position has its value.
 * @param {Place} place
 * @returns {string}
 */
function reasonFor(place) {
  if (IS_SCORED) return scoreReason(place);
  const [position, options] = [positionOf(place), optionsOf(place).map(positionOf)];
  const value = valueOf(position);
  const finite = [...new Set(options.map(valueOf).map(Number).filter(Number.isFinite))].sort((a, b) => a - b);
  const set = finite.join(", ");
  if (position.split && DATA.misere)
    return `It is a sum of parts, whose misère values do not add. Its own is ${value}.`;
  if (position.split && options.length > 30)
    return `It is the sum of ${options.length} parts. The XOR of their values is ${value}.`;
  if (position.split) return `It is the sum of its parts: ${options.map(valueOf).join(" XOR ") || 0} = ${value}.`;
  if (position.ending === "draw") return "It is marked as a draw.";
  if (position.ending === "Nim heap")
    return `It stands for a Nim heap of ${position.value}. Its ${VALUE_NAME} is ${value}.`;
  if (position.ending) return `It is marked as a ${position.ending} for the player to move.`;
  if (position.lacksValue && PLAYERS && options.length === 0)
    return `It has no moves, so the player to move ${DATA.misere ? "wins" : "loses"}.`;
  if (position.lacksValue && PLAYERS)
    return "It is won if a move leads to a P-position of the opponent's, or to an N-position with the same player to move.";
  if (position.lacksValue)
    return "Play can reach a marked win or draw, so it has no Grundy value. The outcomes of its options decide.";
  if (value === "∞") return `Play can go round for ever: its value is ∞(${set}).`;
  if (value === position.outcome)
    return "It has no misère value. It is won if a move leads to a P-position, or if there is no move.";
  if (options.length === 0) return `It has no moves, so its ${VALUE_NAME} is ${value}.`;
  return `Its ${VALUE_NAME} is mex{${set}} = ${value}.`;
}
