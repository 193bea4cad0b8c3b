// @ts-check
// The lines of play that the page keeps: the game, and the side lines that were tried from it.

/**
 * @typedef {object} Line
 * @property {string[]} moves
 * @property {string | null} paused Why the AIs wait, if they do: `study`, or `seats` while no person has one.
 * @property {string[] | null} playedBy The seats, once it is finished. A later choice does not change who won.
 */

/**
 * The line that is shown, `at` how many of its moves, and the others. `main` is the game, unless that is shown.
 * @typedef {Line & { at: number, main: Line | null, sides: Line[] }} Lines
 */

/** Beyond this many, the oldest is dropped. */
const MAX_SIDES = 20;

/**
 * How many moves two lines have in common.
 * @param {string[]} moves
 * @param {string[]} others
 * @returns {number}
 */
export function shared(moves, others) {
  const place = moves.findIndex((move, ply) => move !== others[ply]);
  return place < 0 ? moves.length : place;
}

/** @type {(line: Line, moves: string[]) => boolean} */
const beginsWith = (line, moves) => shared(moves, line.moves) === moves.length;

/** @type {(line: Line) => Line} */
const only = ({ moves, paused, playedBy }) => ({ moves, paused, playedBy });

/**
 * Drops each side line that is all part of another line.
 * @param {Lines} lines
 * @returns {Lines}
 */
function tidied(lines) {
  const { main, sides } = lines;
  const own = sides.filter((side, place) =>
    ![lines, main, ...sides.slice(place + 1)].some((other) => other && beginsWith(other, side.moves)));
  return { ...lines, sides: own.slice(-MAX_SIDES) };
}

/**
 * Begins a line with `moves`. It takes the game's place only if that is still being played.
 * @param {Lines} lines
 * @param {string[]} moves
 * @param {number} at
 * @param {string | null} paused
 * @returns {Lines}
 */
export function fork(lines, moves, at, paused) {
  const left = only(lines);
  const staysMain = !lines.main && (left.playedBy || left.paused || paused);
  const others = staysMain ? { main: left } : { sides: [...lines.sides, left] };
  return tidied({ ...lines, ...others, moves, at, paused, playedBy: null });
}

/**
 * Shows `line`, which is the game or a side line.
 * @param {Lines} lines
 * @param {Line} line
 * @param {number} at
 * @returns {Lines}
 */
export function turnTo(lines, line, at) {
  const sides = lines.sides.filter((side) => side !== line);
  if (!lines.main) return tidied({ ...lines, ...line, at, main: only(lines), sides });
  return tidied({ ...lines, ...line, at, main: line === lines.main ? null : lines.main, sides: [...sides, only(lines)] });
}

/**
 * Plays `move`. If a line goes on with it, the rest of that line is kept.
 * @param {Lines} lines
 * @param {string} move
 * @returns {Lines}
 */
export function after(lines, move) {
  const moves = [...lines.moves.slice(0, lines.at), move];
  const at = moves.length;
  if (lines.at === lines.moves.length) return { ...lines, moves, at };
  if (beginsWith(lines, moves)) return { ...lines, at };
  const known = [lines.main, ...lines.sides].find((line) => line && beginsWith(line, moves));
  return known ? turnTo(lines, known, at) : fork(lines, moves, at, lines.paused);
}

/**
 * Shows the position `steps` moves into a `suggested` line, which then waits to be stepped through.
 * @param {Lines} lines
 * @param {string[]} suggested
 * @param {number} steps
 * @returns {Lines}
 */
export function tryLine(lines, suggested, steps) {
  const moves = [...lines.moves.slice(0, lines.at), ...suggested];
  const at = lines.at + steps;
  return beginsWith(lines, moves) ? { ...lines, at } : fork(lines, moves, at, 'study');
}
