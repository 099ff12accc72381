// Finds a position by what is typed into the search box. It takes the spellings that `GAME@X` does, and looser ones.

/**
 * What a search found, if that was not one position. It stands in the panel until the next change.
 * @type {{typed: string, found: Place[], isExact: boolean} | null}
 */
let searchResult = null;

/** For each game, whether it names positions as heaps that are added, such as 1+3. A search may write that as 3,1. */
const ADDS_HEAPS = DATA.boards.map((game) => game.positions.some(({ name }) => /^\d+\+\d/.test(name)));

/**
 * A name without what a searcher cannot be asked to type exactly: capitals, and the spaces and breaks between words.
 * @param {string} text
 * @returns {string}
 */
function loosely(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("\\n", "\n")
    .replace(/\s*([,+])\s*/g, "$1")
    .replace(/[\s/]+/g, " ")
    .trim();
}

/**
 * One spelling for a position that is written in numbers; null if it is not.
 *
 * Heaps that are added may come in any order, and empty ones count for nothing. Where the numbers are the lengths
 * of rows, neither do empty rows at the end, and 2x3 is two rows of three.
 * @param {string} text
 * @param {boolean} areRows
 * @returns {string | null}
 */
function inNumbers(text, areRows) {
  const plain = loosely(text).replace(/\b0+(?=\d)/g, "");
  const [, height, width] = /^(\d{1,3}) ?[x×] ?(\d+)$/.exec(plain) ?? [];
  if (areRows && width) return Array(Number(height)).fill(width).join();
  if (/^\d+(,\d+)+$/.test(plain)) return areRows ? plain.replace(/(,0)+$/, "") : plain;
  if (!/^\d+(\+\d+)*$/.test(plain)) return null;
  const heaps = plain.split("+").filter((heap) => heap !== "0");
  return heaps.sort().join("+") || "0";
}

/**
 * The positions that have a name or a label which passes a test.
 * @param {(name: string, place: Place) => boolean} test
 * @returns {Place[]}
 */
function placesCalled(test) {
  return EVERY_PLACE.filter((place) => {
    const position = positionOf(place);
    const names = new Set([nameOf(place), position.name, position.id, position.label]);
    return [...names].some((name) => name !== undefined && test(name, place));
  });
}

/**
 * The positions that a text spells in full. Those that it spells to the letter win over all others.
 * @param {string} typed
 * @returns {Place[]}
 */
function placesSpelled(typed) {
  const loose = loosely(typed);
  const [asHeaps, asRows] = [inNumbers(typed, false), inNumbers(typed, true)];
  const asAdded = inNumbers(typed.replaceAll(",", "+"), false);
  /** @type {((name: string, place: Place) => boolean)[]} */
  const tests = [
    (name) => name === typed || name === typed.replaceAll("\\n", "\n"),
    (_, place) => `name=${idOf(positionOf(place))}` === typed,
    (name) => loosely(name) === loose,
    (name, { board }) => {
      const { isNamedByRows } = DATA.boards[board];
      const wanted = isNamedByRows ? asRows : asHeaps;
      return wanted !== null && inNumbers(name, isNamedByRows) === wanted;
    },
    (name, { board }) => ADDS_HEAPS[board] && asAdded !== null && inNumbers(name, false) === asAdded,
  ];
  for (const test of tests) {
    const found = placesCalled(test);
    if (found.length > 0) return found;
  }
  return [];
}

/**
 * Selects the position with a name or a label. A part of a word will do if only one has it, but a part of a number never.
 * @param {string} text
 * @returns {void}
 */
function search(text) {
  const typed = text.trim();
  if (typed === "") return;
  const spelled = placesSpelled(typed);
  const isExact = spelled.length > 0;
  const part = loosely(typed);
  const found = isExact ? spelled : placesCalled((name) => loosely(name).includes(part));
  // Where several games have the name, it is the one with a token that is meant.
  const withToken = found.filter(holdsToken);
  if (found.length === 1 && (isExact || !/\d/.test(typed))) select(found[0]);
  else if (isExact && DATA.boards.length > 1 && withToken.length === 1) select(withToken[0]);
  else [state.selected, searchResult] = [null, { typed, found, isExact }];
}
