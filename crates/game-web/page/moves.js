// @ts-check
// Lists moves: the whole line, the latest few with what they did, and the other lines.

import { ORDINALS, badge, byId, classes, fill, html } from './dom.js';
import { shared } from './lines.js';

/** @import { Line, Lines } from './lines.js' */

/**
 * A move, or with no `seat` an outcome of chance. A secret one has a `word` and no `text`.
 * @typedef {{ seat: number | null, text?: string, word?: string, note?: string | null, clicks?: string[] | null }} Ply
 */

/** How many moves name a side line. */
const NAMING_MOVES = 3;

/** @type {(ply: Ply) => boolean} */
const isListed = ({ seat, word }) => seat !== null || !word;

/** @type {(ply: Ply) => unknown[]} */
export const describe = ({ seat, text = '?' }) =>
  (seat === null ? [html('span', { class: 'chance' }, text)] : [badge(seat, `The ${ORDINALS[seat]} player:`), text]);

/**
 * A person's last move and all since, or between AIs the last player's turn.
 * @param {Ply[]} played
 * @param {string[]} seats
 * @returns {Ply[]}
 */
export function latest(played, seats) {
  if (seats.includes('human')) {
    return played.slice(Math.max(0, played.findLastIndex(({ seat }) => seat !== null && seats[seat] === 'human')));
  }
  const mover = played.findLast(({ seat }) => seat !== null)?.seat;
  return played.slice(1 + played.findLastIndex(({ seat }) => seat !== null && seat !== mover));
}

/**
 * @param {Ply[]} plies
 * @param {number | undefined} mover Whose turn it is after them.
 */
export function drawLatest(plies, mover) {
  const told = plies.map((ply, place) => {
    const goesAgain = ply.seat !== null && ply.seat === (plies[place + 1] ?? { seat: mover }).seat;
    const notes = [ply.note, goesAgain && 'goes again'].filter(Boolean).join(', ');
    return isListed(ply) && html('li', {}, describe(ply), notes && html('em', {}, notes));
  });
  fill(byId('latest'), told);
}

/**
 * @param {Ply[]} plies
 * @param {number} at
 * @param {(at: number) => void} goTo
 */
export function drawLog(plies, at, goTo) {
  const log = /** @type {HTMLElement} */ (byId('log'));
  const hadFocus = log.contains(document.activeElement);
  let number = 0;
  fill(log, plies.map((ply, place) => {
    const isCurrent = place + 1 === at;
    const attributes = {
      class: classes(place >= at && 'future'),
      'aria-current': isCurrent ? 'step' : null,
      title: ply.note,
      // The arrow keys step through them, so only one is a stop for Tab.
      tabindex: isCurrent ? 0 : -1,
      click: () => goTo(place + 1),
    };
    return isListed(ply) && html('li', {}, html('button', attributes, ply.seat !== null && html('small', {}, `${++number}.`), describe(ply)));
  }));
  const current = /** @type {HTMLElement | null} */ (log.querySelector('[aria-current]'));
  if (current) log.scrollTop = current.offsetTop - log.clientHeight / 2;
  if (hadFocus) current?.focus({ preventScroll: true });
}

/**
 * Names each side line by where it leaves the one that is shown, which has these `plies`.
 * @param {Lines} lines
 * @param {Ply[]} plies
 * @param {(line: Line, at: number) => void} turnTo
 */
export function drawSides({ moves, sides }, plies, turnTo) {
  fill(byId('sides'), sides.map((line) => {
    const at = shared(moves, line.moves);
    const number = 1 + plies.slice(0, at).filter(({ seat }) => seat !== null).length;
    const own = line.moves.slice(at, at + NAMING_MOVES).map((text) => (text.startsWith('~') ? '?' : text));
    const more = line.moves.length > at + NAMING_MOVES ? ' …' : '';
    const click = () => turnTo(line, Math.min(at + 1, line.moves.length));
    return html('li', {}, html('button', { click }, `Side line from move ${number}: ${own.join(' ')}${more}`));
  }));
}
