// How each of `game_core::BoardStyle` is laid out and drawn.
//
// A style is made from the board: its `cells`, its `width` and `height` in cells, and its `columns` and `rows`,
// each a coordinate with its label. It gives:
//   box           the picture's left, top, width and height
//   place(cell)   a cell's centre
//   under, over   what lies below and above the pieces
//   ground(cell)  what a cell looks like when it is empty
//   piece(cell)   what stands on it
//   outline(cell) its shape, for marks
//   reach(cell)   the area that takes a click

import { SYMBOLS, classes, seatClass, svg } from './dom.js';
import { chessman, cube, disc, emblem, hexagon, seeds, square, text } from './pieces.js';

const range = (count) => [...Array(count).keys()];
const letter = (x) => (x < 26 ? String.fromCharCode(97 + x) : '');
const label = (content, x, y, size = 22) => text(content, size, { class: 'coordinate', x, y });
const line = ([x1, y1], [x2, y2], name) => svg('line', { x1, y1, x2, y2, class: name });
const rect = (x, y, width, height, attributes) => svg('rect', { x, y, width, height, ...attributes });

/** Labels grow with the picture, so that they can be read on a phone. */
const labelSize = (width) => Math.max(16, width / 27);

function Squares({ columns, rows }, scale = 100) {
  const [[left, right], [top, bottom]] = [columns, rows].map((all) => [scale * all[0].at - 50, scale * all.at(-1).at + 50]);
  const size = labelSize(right - left);
  const rim = 1.5 * size;
  const box = [left - rim, top - rim, right - left + 2 * rim, bottom - top + 2 * rim];
  return {
    box,
    place: ({ x, y }) => [scale * x, scale * y],
    under: [
      rect(...box, { class: 'frame', rx: size }),
      columns.map(({ at, name }) => label(name, scale * at, top - rim / 2, size)),
      rows.map(({ at, name }) => label(name, left - rim / 2, scale * at, size)),
    ],
    ground: ({ x, y }) => square(100, { class: classes('square', (x + y) % 2 && 'dark') }),
    piece: disc,
    outline: () => square(91, { rx: 8 }),
    reach: () => square(100),
  };
}

function Paper(board) {
  const [right, bottom] = [100 * board.width - 56, 100 * board.height - 56];
  const base = Squares(board);
  return {
    ...base,
    under: [
      base.under,
      range(board.width - 1).map((x) => line([100 * x + 50, -44], [100 * x + 50, bottom], 'ruling')),
      range(board.height - 1).map((y) => line([-44, 100 * y + 50], [right, 100 * y + 50], 'ruling')),
    ],
    ground: () => null,
    piece: ({ symbol }) => emblem(symbol, 26),
    outline: () => square(84, { rx: 10 }),
  };
}

function Drop({ width, height, cells, labels }) {
  const [right, bottom] = [100 * width + 24, 100 * height + 50];
  const hole = ({ x, y }) => `M${100 * x - 40} ${100 * y}a40 40 0 1 0 80 0a40 40 0 1 0 -80 0`;
  const frame = `M-42 -62h${right - 40}q20 0 20 20v${bottom - 40}q0 20 -20 20h${40 - right}q-20 0 -20 -20v${40 - bottom}q0 -20 20 -20z`;
  return {
    box: [-62, -62, right, bottom],
    place: ({ x, y }) => [100 * x, 100 * y],
    over: [
      svg('path', { class: 'frame', 'fill-rule': 'evenodd', d: frame + cells.map(hole).join('') }),
      range(width).map((x) => label(labels[0][x] ?? x + 1, 100 * x, 100 * height - 35, 26)),
    ],
    ground: () => svg('circle', { class: 'hole', r: 42 }),
    piece: (cell) => disc(cell, 42),
    outline: () => svg('circle', { r: 42 }),
    reach: ({ y }) => rect(-50, -62 - 100 * y, 100, bottom),
    drops: true,
  };
}

function Hexagons({ width, height, cells, columns, rows }) {
  const radius = 100 / Math.sqrt(3);
  const place = ({ x, y }) => [100 * x + 50 * y, 1.5 * radius * y];
  const spans = [0, 1].map((axis) => cells.map((cell) => place(cell)[axis]));
  const [[left, right], [top, bottom]] = spans.map((all) => [Math.min(...all), Math.max(...all)]);
  const edge = (seat, from, to) => line(place(from), place(to), `edge ${seatClass(seat)}`);
  const [near, farX, farY] = [-0.62, width - 0.38, height - 0.38];
  const size = labelSize(right - left + 300);
  const [out, rim] = [1 + size / 160, 100 + 1.3 * size];
  const isFull = cells.length === width * height;
  // On a board of another shape, a label stands before the first cell of its row or column.
  const before = (axis, at, along) => ({ [axis]: at, [along]: cells.find((it) => it[axis] === at)[along] - (isFull ? out : 0.68) });
  return {
    box: [left - rim - 30, top - rim, right - left + 2 * rim + 30, bottom - top + 2 * rim],
    place,
    under: [
      isFull && [
        [near, farY].map((y) => edge(0, { x: near + 0.2, y }, { x: farX - 0.2, y })),
        [near, farX].map((x) => edge(1, { x, y: near + 0.2 }, { x, y: farY - 0.2 })),
        label('X', ...place({ x: (width - 1) / 2, y: height - 1 + out }), size),
        label('O', ...place({ x: width - 1 + out, y: (height - 1) / 2 }), size),
      ],
      columns.map(({ at, name }) => label(name, ...place(before('x', at, 'y')), size)),
      rows.map(({ at, name }) => label(name, ...place(before('y', at, 'x')), size)),
    ],
    ground: () => hexagon(radius, { class: 'square' }),
    piece: disc,
    outline: () => hexagon(radius - 6),
    reach: () => hexagon(radius),
  };
}

/** The nearest two places are a cell's width apart. */
function Lines(board) {
  let nearest = Infinity;
  board.cells.forEach((one, place) => {
    for (const other of board.cells.slice(0, place)) nearest = Math.min(nearest, Math.hypot(one.x - other.x, one.y - other.y) || nearest);
  });
  return {
    ...Squares(board, nearest < Infinity ? 100 / nearest : 100),
    ground: () => svg('circle', { class: 'point', r: 9 }),
    piece: (cell) => disc(cell, 36),
    outline: () => svg('circle', { r: 42 }),
    reach: () => svg('circle', { r: 50 }),
  };
}

function Points(board) {
  const base = Squares(board);
  const isAlquerque = board.cells.length === board.width * board.height && board.lines.length === 0;
  const joins = ({ x, y }) => [[1, 0], [0, 1], ...((x + y) % 2 ? [] : [[1, 1], [-1, 1]])]
    .map(([dx, dy]) => ({ x: x + dx, y: y + dy }))
    .filter((to) => to.x >= 0 && to.x < board.width && to.y < board.height)
    .map((to) => line(base.place({ x, y }), base.place(to), 'ruling'));
  return {
    ...base,
    under: [base.under, isAlquerque && board.cells.map(joins)],
    ground: () => svg('circle', { class: 'point', r: 6 }),
    piece: (cell) => disc(cell, 29),
    outline: () => svg('circle', { r: 35 }),
  };
}

function Pits({ width, height, cells }) {
  const isStore = ({ x }) => cells.filter((cell) => cell.x === x).length === 1;
  const shape = (cell, attributes) => {
    const tall = isStore(cell) ? 110 * height - 20 : 90;
    return rect(-45, -tall / 2, 90, tall, { rx: 45, ...attributes });
  };
  const box = [-66, -100, 100 * width + 32, 110 * height + 90];
  // A count stands outside its pit, on its owner's side.
  const outwards = (cell) => (cell.y === 0 ? -1 : 1) * (isStore(cell) ? 55 * height + 16 : 71);
  return {
    box,
    place: (cell) => [100 * cell.x, isStore(cell) ? 55 * (height - 1) : 110 * cell.y],
    under: rect(...box, { class: 'frame', rx: 50 }),
    ground: (cell) => shape(cell, { class: `pit ${seatClass(cell.seat)}` }),
    piece: (cell) => [
      seeds(Number(cell.symbol) || 0, isStore(cell) ? 2 : 1),
      text(cell.symbol, isStore(cell) ? 36 : 28, { class: 'count', y: outwards(cell) }),
    ],
    outline: shape,
    reach: shape,
    describe: ({ symbol }) => `${symbol} seeds`,
    namesMoves: true,
    labelAt: [0, -29],
    hidesTargets: true,
  };
}

function Counters(board) {
  const width = Math.max(board.width, 5);
  const box = [-130, -70, 100 * width + 100, 100 * board.height + 40];
  return {
    ...Squares(board),
    box,
    under: [rect(...box, { class: 'frame', rx: 24 }), range(board.height).map((y) => label(y + 1, -88, 100 * y, 30))],
    ground: () => null,
    piece: ({ mark }) => (mark === 'last' ? svg('circle', { class: 'taken', r: 32 }) : disc({ symbol: '' }, 34)),
    outline: () => svg('circle', { r: 41 }),
    // A click takes the counters to its right too.
    sweeps: true,
    hint: 'A tap takes as many as it shows.',
    hidesTargets: true,
    hidesLast: true,
  };
}

function DotsAndLines({ width, height, clickable }) {
  const isLine = ({ x, y }) => (x + y) % 2 === 1;
  const hasBoxesToClick = clickable.some((cell) => !isLine(cell));
  const along = ({ x }, length, thickness, attributes) => (x % 2
    ? rect(-length / 2, -thickness / 2, length, thickness, attributes)
    : rect(-thickness / 2, -length / 2, thickness, length, attributes));
  const box = [-62, -62, 80 * (width - 1) + 116, 80 * (height - 1) + 116];
  const columns = range((width + 1) / 2);
  const rows = range((height + 1) / 2);
  return {
    box,
    place: ({ x, y }) => [80 * x, 80 * y],
    under: [
      rect(...box, { class: 'frame', rx: 20 }),
      columns.map((x) => label(letter(x), 160 * x, -40, 20)),
      rows.map((y) => label(y + 1, -40, 160 * y, 20)),
    ],
    over: columns.map((x) => rows.map((y) => svg('circle', { class: 'point', cx: 160 * x, cy: 160 * y, r: 12 }))),
    ground: (cell) => isLine(cell) && along(cell, 160, 4, { class: 'guide' }),
    piece: (cell) => (isLine(cell)
      ? along(cell, 160, 12, { class: 'drawn' })
      : [square(128, { class: 'body', rx: 14 }), emblem(cell.symbol, 24)]),
    outline: (cell) => (isLine(cell) ? along(cell, 124, 26, { rx: 13 }) : square(112, { rx: 14 })),
    reach(cell) {
      if (!hasBoxesToClick) return svg('polygon', { points: '-80,0 0,-80 80,0 0,80' });
      return isLine(cell) ? along(cell, 112, 48) : square(112);
    },
    describe: (cell) => (cell.symbol ? 'drawn' : 'open'),
  };
}

function Race({ width, height, cells }) {
  const goal = cells.find((cell) => cell.seat === null)?.x || width;
  const along = (x) => (560 * Math.min(x, goal)) / goal;
  const box = [-86, -76, 702, 110 * height + 26];
  const own = (cell) => cells.find((it) => it.y === cell.y && it.seat !== null && it.mark !== 'last') ?? cell;
  const bar = (from, to, name) => rect(from, -13, to - from, 26, { class: name, rx: 4 });
  const piece = (cell) => {
    if (cell.seat === null) return [line([0, -26], [0, 26], 'ruling'), label(cell.symbol, 0, 50, 20)];
    const gain = along(cell.x) - along(own(cell).x);
    if (cell.mark === 'last') return cell.x > own(cell).x && [bar(-gain, 0, 'gain'), text(cell.symbol, 24, { class: 'count', x: Math.max(0, 46 - gain), y: -36 })];
    return [bar(-along(cell.x), 0, 'body'), svg('circle', { class: 'body', r: 28 }), text(cell.symbol, 24, { class: 'number' })];
  };
  return {
    box,
    place: ({ x, y }) => [along(x), 110 * y],
    under: [rect(...box, { class: 'frame', rx: 20 }), range(height).map((y) => [label(SYMBOLS[y], -56, 110 * y, 26), rect(0, 110 * y - 13, 560, 26, { class: 'hole', rx: 4 })])],
    ground: () => null,
    piece,
    outline: () => svg('circle', { r: 34 }),
    reach: () => svg('circle', { r: 34 }),
    // What is banked lies above what is not.
    order: (cell) => Number(cell.seat !== null) + Number(cell.seat !== null && cell.mark !== 'last'),
    hidesLast: true,
  };
}

const Flip = (board) => ({ ...Squares(board), flips: true });
const Cubes = (board) => ({ ...Squares(board), piece: cube });
const Chessmen = (board) => ({ ...Squares(board), piece: chessman });
const Walls = (board) => ({
  ...Squares(board),
  ground: () => square(80, { class: 'square', rx: 6 }),
  piece: (cell) => disc(cell, 32),
  outline: () => square(74, { rx: 6 }),
});

const STYLES = { Squares, Paper, Drop, Flip, Cubes, Chessmen, Walls, Hexagons, Lines, Points, Pits, Counters, DotsAndLines, Race };

/** A bar along a gap, whose `x` or `y` lies half way between two places. */
const bar = ({ x }, length, thickness, attributes) => {
  const [width, height] = x % 1 ? [thickness, length] : [length, thickness];
  return rect(-width / 2, -height / 2, width, height, attributes);
};

/** Each coordinate that has a cell, with its label. A board without labels of its own gets letters and numbers. */
function axis(board, name, labels, usual) {
  const hasOwn = board.style === 'Lines' || board.labels.flat().length > 0;
  const all = [...new Set(board.cells.map((cell) => cell[name]))].sort((a, b) => a - b);
  return all.map((at, place) => ({ at, name: hasOwn ? labels[place] : usual(at) }));
}

/** The board's style, with what any style may have: lines, walls, stacks, and rows of pieces in hand below it. */
export function styleOf(board, clickable) {
  const [columns, rows] = [axis(board, 'x', board.labels[0], letter), axis(board, 'y', board.labels[1], (y) => y + 1)];
  const base = (STYLES[board.style] ?? Squares)({ ...board, clickable, columns, rows, width: columns.at(-1).at + 1, height: rows.at(-1).at + 1 });
  const [left, top, width, height] = base.box;
  const inRow = Math.max(1, Math.floor(width / 120));
  const inHand = (place) => {
    const count = Math.min(inRow, board.hands.length - (place - (place % inRow)));
    return [left + width / 2 + 120 * ((place % inRow) - (count - 1) / 2), top + height + 60 + 110 * Math.floor(place / inRow)];
  };
  const isInHand = (cell) => cell.count !== undefined;
  const place = (cell) => (isInHand(cell) ? inHand(board.hands.indexOf(cell)) : base.place(cell));
  const ends = (points) => points.map(([x, y]) => place({ x, y }));
  const lower = ([symbol, seat], depth) => svg('g', { class: seatClass(seat), transform: `translate(0 ${8 * depth})` }, base.piece({ symbol, seat }));
  return {
    ...base,
    box: [left, top, width, height + 110 * Math.ceil(board.hands.length / inRow)],
    place,
    lines: board.lines.map((points) => line(...ends(points), 'ruling')),
    wall: (gap) => bar(gap, 100, 16, { class: 'wall', rx: 3 }),
    piece(cell) {
      if (isInHand(cell)) return svg('g', { opacity: cell.count ? 1 : 0.3 }, base.piece(cell));
      if (cell.under.length === 0) return base.piece(cell);
      const shown = cell.under.slice(-3);
      const stack = [shown.map((piece, level) => lower(piece, shown.length - level)), base.piece(cell)];
      return svg('g', { transform: `scale(0.9) translate(0 ${-4 * shown.length})` }, stack);
    },
    tally: (cell) => (isInHand(cell) || cell.under.length > 0)
      && svg('g', { class: 'tally', transform: 'translate(32 -28)' }, svg('circle', { r: 21 }), text(String(cell.count ?? cell.under.length + 1), 28)),
    outline: (cell) => (cell.isGap ? bar(cell, 80, 18, { rx: 6 }) : isInHand(cell) ? svg('circle', { r: 46 }) : base.outline(cell)),
    reach: (cell) => (cell.isGap ? bar(cell, 64, 38) : isInHand(cell) ? square(104) : base.reach(cell)),
  };
}
