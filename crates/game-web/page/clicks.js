// @ts-check
// Which moves a person may mean by their clicks so far. The game's own order comes first.

/** @typedef {{ text: string, clicks: string[] }} Move */

/**
 * The clicks of `move` that are left after `clicked` in any order, or `null` if it lacks one of those.
 * @param {Move} move
 * @param {string[]} clicked
 * @returns {string[] | null}
 */
function rest(move, clicked) {
  const left = [...move.clicks];
  for (const key of clicked) {
    if (!left.includes(key)) return null;
    left.splice(left.indexOf(key), 1);
  }
  return left;
}

/**
 * The moves that begin with `clicked`, or failing those, the moves that have them in another order.
 * @param {Move[]} moves
 * @param {string[]} clicked
 * @returns {{ meant: Move[], isInOrder: boolean }}
 */
export function candidates(moves, clicked) {
  const inOrder = moves.filter((move) => clicked.every((key, step) => move.clicks[step] === key));
  const isInOrder = inOrder.length > 0;
  return { meant: isInOrder ? inOrder : moves.filter((move) => rest(move, clicked)), isInOrder };
}

/**
 * The moves that are `complete`, and for each spot that may be clicked `next`, the moves that it leads to.
 * @param {Move[]} moves
 * @param {string[]} clicked
 * @param {(key: string) => boolean} isOccupied
 * @returns {{ complete: Move[], next: Map<string, Move[]> }}
 */
export function choices(moves, clicked, isOccupied) {
  const { meant, isInOrder } = candidates(moves, clicked);
  /** @type {Map<string, Move[]>} */
  const next = new Map();
  /** @type {(key: string, move: Move) => void} */
  const add = (key, move) => void (next.get(key)?.push(move) ?? next.set(key, [move]));
  for (const move of meant) {
    const left = rest(move, clicked) ?? [];
    for (const key of isInOrder ? left.slice(0, 1) : new Set(left)) add(key, move);
  }
  if (isInOrder && clicked.length === 1) {
    // A click on another piece that can move picks that up instead.
    const taken = new Set([...next.keys(), ...moves.map((move) => move.clicks[0]).filter(isOccupied)]);
    for (const move of moves) {
      const [first, second] = move.clicks;
      if (move.clicks.length === 2 && second === clicked[0] && !taken.has(first)) add(first, move);
    }
  }
  return { complete: meant.filter((move) => move.clicks.length === clicked.length), next };
}
