// The things that stand on a board. Each is drawn around the origin, for a cell 100 units wide.

import { svg } from './dom.js';

export const text = (content, size, attributes = {}) => svg('text', { 'font-size': size, ...attributes }, content);

export const square = (side, attributes = {}) =>
  svg('rect', { x: -side / 2, y: -side / 2, width: side, height: side, ...attributes });

export function hexagon(radius, attributes = {}) {
  const corner = (turn) => [Math.sin, Math.cos].map((of) => radius * of((turn * Math.PI) / 3));
  return svg('polygon', { points: [0, 1, 2, 3, 4, 5].map(corner).join(' '), ...attributes });
}

/** A piece's symbol, by which it is told apart without its colour. */
export function emblem(symbol, radius) {
  const attributes = { class: 'emblem', 'stroke-width': radius / 2.6 };
  const arm = 0.85 * radius;
  if (symbol === 'X') return svg('path', { d: `M${-arm} ${-arm}L${arm} ${arm}M${arm} ${-arm}L${-arm} ${arm}`, ...attributes });
  if (symbol === 'O') return svg('circle', { r: radius, ...attributes });
  return text(symbol, (3.2 * radius) / Math.max(1, 0.65 * [...symbol].length), { class: 'emblem' });
}

export const disc = ({ symbol }, radius = 40) => [
  svg('circle', { class: 'shadow', r: radius, cy: 3 }),
  svg('circle', { class: 'body', r: radius }),
  emblem(symbol, 0.32 * radius),
];

/** A symbol such as X3 is an owner's mark and a number. */
export function cube({ symbol }) {
  const [, mark, number] = /^(\D)(\d+)$/.exec(symbol) ?? [];
  return [
    square(78, { class: 'shadow', rx: 14, transform: 'translate(0 4)' }),
    square(78, { class: 'body', rx: 14 }),
    number ? [text(number, 48, { x: 4, y: 4, class: 'number' }), svg('g', { transform: 'translate(-24 -24)' }, emblem(mark, 6))] : emblem(symbol, 14),
  ];
}

/** The figures are asked for as text, or the pawn would be an emoji. */
export function chessman(cell) {
  const figure = '♚♛♜♝♞♟'['KQRBNP'.indexOf(cell.symbol.toUpperCase())];
  return figure ? text(`${figure}\uFE0E`, 88, { class: 'chessman' }) : disc(cell);
}

/** They lie as a sunflower's do, so a pit that gains one keeps the others where they are. */
export function seeds(count, stretch = 1) {
  const spacing = Math.min(11.5, 30 / Math.sqrt(count));
  return Array.from({ length: Math.min(count, 100) }, (_, seed) => {
    const [radius, angle] = [spacing * Math.sqrt(seed + 0.3), 2.4 * seed];
    return svg('circle', { class: `seed tint-${seed % 3}`, r: 8, cx: radius * Math.cos(angle), cy: stretch * radius * Math.sin(angle) });
  });
}
