// Draws a position, and turns clicks and keys into moves.

import { candidates, choices } from './clicks.js';
import { ORDINALS, animate, classes, fill, html, seatClass, svg } from './dom.js';
import { text } from './pieces.js';
import { styleOf } from './styles.js';

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const keyOf = ({ key, x, y }) => key ?? `${x},${y}`;

/** The gap that `key` names, if it names one. */
function gapAt(key) {
  const [x, y] = key.split(',').map(Number);
  return (x + y) % 1 === 0.5 ? { x, y, symbol: '', seat: null, isGap: true } : null;
}

/** The second click of a double click, or a key that is held down, must not play a second move. */
const once = (act) => (event) => event.detail > 1 || act();

/** How a move's result is coloured, beside its label. */
function toneOf({ proven, payoff }, seats) {
  const lead = payoff === null ? 0 : payoff - 1 / Math.max(seats, 2);
  return classes(lead > 0.05 ? 'good' : lead < -0.05 ? 'bad' : 'even', !proven && 'guess');
}

export class Board {
  cells = new Map();
  /** The cells that have been clicked so far, of a move that needs several. */
  clicked = [];
  /** Where in the picture a person who plays by keyboard was last, and the `move` of their last button. */
  focus = null;

  constructor(place, buttons, onMove) {
    Object.assign(this, { place, buttons, onMove });
    place.tabIndex = -1;
    place.addEventListener('keydown', (event) => this.onKey(event));
    buttons.addEventListener('keydown', (event) => this.onButtonKey(event));
    addEventListener('pointerdown', () => (this.focus = null));
  }

  /** Moves can be made only if it `isOpen`. What has changed is animated if it `isNextPly`. `marked` has the latest moves' clicks. */
  draw(view, { isNextPly, isOpen, marked }) {
    Object.assign(this, { isOpen, clicked: [], results: new Map(), mover: view.mover, seats: view.seats, targets: null, hint: '' });
    this.moves = (view.moves ?? []).map((it) => ({ text: it.text, clicks: view.board ? it.clicks : [] }));
    this.clickable = new Set(this.moves.flatMap((move) => move.clicks));
    const before = isNextPly && this.cells;
    const gaps = [...this.clickable, ...marked.flat()].flatMap((key) => gapAt(key) ?? []);
    this.cells = new Map(view.board && [...view.board.cells, ...view.board.hands, ...gaps].map((cell) => [keyOf(cell), cell]));
    if (view.board) this.drawBoard(view, before, marked);
    else {
      const span = ([content, seat, mark]) => html('span', { class: classes(seat !== null && seatClass(seat), mark) }, content);
      fill(this.place, html('pre', {}, view.spans.map(span)));
    }
    this.drawChoices();
  }

  showAnalysis(moves) {
    this.results = new Map(moves.map((it) => [it.text, it]));
    this.drawChoices();
  }

  at(cell, attributes, ...children) {
    return svg('g', { transform: `translate(${this.style.place(cell).join(' ')})`, ...attributes }, children);
  }

  drawBoard({ board, spans }, before, marked) {
    const style = (this.style = styleOf(board, [...this.clickable].flatMap((key) => this.cells.get(key) ?? [])));
    if (this.isOpen && this.clickable.size > 0) this.hint = style.hint ?? '';
    const last = marked.at(-1) ?? [];
    const occupied = [...board.cells, ...board.hands].filter((cell) => cell.symbol);
    if (style.order) occupied.sort((a, b) => style.order(a) - style.order(b));
    const piece = (cell) => {
      const drawn = svg('g', {}, style.piece(cell));
      if (before && !style.order) this.bringIn(drawn, cell, before, last);
      return this.at(cell, { class: `piece ${seatClass(cell.seat)}` }, drawn);
    };
    const markOf = (cell) => {
      const isLast = !style.hidesLast && (cell.mark === 'last' || (!cell.key && marked.flat().includes(keyOf(cell))));
      return cell.mark === 'winning' ? 'winning' : isLast && 'last';
    };
    const marks = svg('g', {}, [...this.cells.values()].filter(markOf).map((cell) => this.at(cell, { class: `mark ${markOf(cell)}` }, style.outline(cell))));
    if (before) animate(marks, { opacity: [0, 0, 1] }, 450);
    this.targets = svg('g');
    const wall = ({ key, seat }) => gapAt(key) && this.at(gapAt(key), { class: seatClass(seat) }, style.wall(gapAt(key)));
    const [x, y] = style.labelAt ?? [-32, -34];
    const label = (cell) => cell.label && this.at(cell, {}, text(cell.label, 24, { class: 'label', x, y }));

    const picture = svg('svg', { viewBox: style.box.join(' '), role: 'group', 'aria-label': 'The board', class: board.style },
      svg('g', { role: 'img', 'aria-label': spans.map(([content]) => content).join('') },
        style.under, board.cells.map((cell) => this.at(cell, {}, style.ground(cell))), style.lines,
        board.walls.map(wall), occupied.map(piece), board.cells.map(label), style.over, marks),
      this.targets,
      occupied.filter(style.tally).map((cell) => this.at(cell, {}, style.tally(cell))));
    picture.style.setProperty('--ratio', style.box[2] / style.box[3]);
    picture.style.setProperty('--units', style.box[2]);
    fill(this.place, picture);
  }

  /** Animates a piece that has come, moved or changed hands since `before`. */
  bringIn(drawn, cell, before, last) {
    const { style } = this;
    const old = before.get(keyOf(cell));
    if (old?.symbol === cell.symbol && old.seat === cell.seat) return;
    const [x, y] = style.place(cell);
    const source = last.length > 1 && last.at(-1) === keyOf(cell) && this.cells.get(last[0]);
    if (source) {
      const [fromX, fromY] = style.place(source);
      animate(drawn, { transform: [`translate(${fromX - x}px, ${fromY - y}px)`, 'none'] }, 260);
    } else if (style.drops) {
      animate(drawn, { transform: [`translateY(${-y - 110}px)`, 'none'] }, 140 + 11 * Math.sqrt(y + 100), { easing: 'ease-in' });
    } else if (style.flips && old?.symbol) {
      const leaving = svg('g', { class: seatClass(old.seat), opacity: 0 }, style.piece(old));
      drawn.append(leaving);
      animate(leaving, { opacity: [1, 1] }, 200);
      animate(drawn, { transform: ['none', 'scaleX(0)', 'none'] }, 400, { easing: 'ease-in-out' });
    } else {
      animate(drawn, { transform: [old?.symbol ? 'scale(1.2)' : 'scale(0.3)', 'none'] }, 220);
    }
  }

  drawChoices() {
    const { complete, next } = choices(this.moves, this.clicked, (key) => Boolean(this.cells.get(key)?.symbol));
    // A move may be begun anew, or from its other end.
    const others = [...this.clickable].filter((key) => !next.has(key));
    const known = (key) => this.cells.has(key);
    const isShown = this.isOpen || this.results.size > 0;
    if (this.targets) {
      const targets = [...others.map((key) => [key, [], 'other']), ...[...next].map((it) => [...it, 'next'])].filter(([key]) => known(key));
      // Gaps lie on top of the cells beside them.
      targets.sort(([one], [other]) => Boolean(gapAt(one)) - Boolean(gapAt(other)));
      fill(this.targets, isShown && [
        this.clicked.filter(known).map((key) => this.at(this.cells.get(key), { class: 'mark picked' }, this.style.outline(this.cells.get(key)))),
        targets.map((it) => this.target(...it)),
      ]);
    }
    fill(this.buttons, isShown && complete.map((move) => this.button(move)));
    this.restoreFocus();
  }

  /** The result of the best of `moves`, once they have been analysed. */
  resultOf(moves) {
    const results = moves.flatMap((move) => this.results.get(move.text) ?? []);
    return results.toSorted((a, b) => b.best - a.best || b.payoff - a.payoff)[0];
  }

  target(key, moves, kind) {
    const { style } = this;
    const cell = this.cells.get(key);
    const result = this.resultOf(moves);
    const isLastClick = moves.length === 1 && moves[0].clicks.length === this.clicked.length + 1;
    const owner = cell.seat === null ? '' : `, of the ${ORDINALS[cell.seat]} player`;
    const content = style.describe?.(cell) ?? (cell.symbol ? cell.symbol + owner : 'empty');
    const where = cell.key ? 'In hand' : `${cell.isGap ? 'Gap at column' : 'Column'} ${cell.x + 1}, row ${cell.y + 1}`;
    const name = isLastClick ? `Play ${moves[0].text}` : where;
    const swept = style.sweeps ? [...this.cells.values()].filter((it) => it.y === cell.y && it.x > cell.x && it.mark !== 'last') : [];
    // A label leaves a piece in sight, and does not grow with the cells of a small board.
    const transform = `translate(0 ${cell.symbol ? 32 : 0}) scale(${Math.min(1, 0.35 + style.box[2] / 1200)})`;
    const badge = result && svg('g', { class: `result ${toneOf(result, this.seats)}`, transform },
      svg('rect', { x: -40, y: -17, width: 80, height: 34, rx: 17 }), text(`${result.best ? '★' : ''}${result.label}`, 22));
    return this.at(cell, {
      class: classes('target', kind, seatClass(this.mover), cell.isGap && 'gap', !this.isOpen && 'closed'),
      role: 'button',
      tabindex: -1,
      'data-cell': key,
      'data-move': isLastClick ? moves[0].text : null,
      'aria-label': [name, style.sweeps ? `takes ${swept.length + 1}` : content, result?.result, result?.best && 'best'].filter(Boolean).join(', '),
      click: once(() => this.click(key, kind)),
    },
    svg('g', { class: 'reach' }, style.reach(cell)),
    svg('g', { class: classes('outline', (cell.symbol || style.hidesTargets || (cell.isGap && this.clicked.length > 0)) && 'movable') },
      style.outline(cell), swept.map((it) => svg('g', { class: 'swept', transform: `translate(${100 * (it.x - cell.x)})` }, style.outline(it)))),
    isLastClick && style.namesMoves && !cell.label && text(moves[0].text, 24, { class: 'label', y: -29 }),
    style.sweeps && text(String(swept.length + 1), 30, { class: 'takes' }),
    badge ?? (kind === 'next' && !cell.symbol && !cell.isGap && svg('circle', { class: 'dot', r: 9 })));
  }

  button(move) {
    const result = this.results.get(move.text);
    const attributes = { 'data-move': move.text, disabled: this.isOpen ? null : '', click: once(() => this.onMove(move.text)) };
    const label = result && html('span', { class: `result ${toneOf(result, this.seats)}`, title: result.result }, result.best && '★', result.label);
    return html('button', attributes, move.text, label);
  }

  click(key, kind) {
    if (kind === 'other') this.clicked = key === this.clicked[0] ? [] : [key];
    else this.clicked.push(key);
    const [only, another] = candidates(this.moves, this.clicked).meant;
    if (!another && only?.clicks.length === this.clicked.length) {
      this.clicked = [];
      if (this.isOpen) return this.onMove(only.text);
    }
    this.drawChoices();
  }

  /** The board is one stop for Tab, and the arrow keys go from one legal cell to the next. */
  onKey(event) {
    const target = event.target.closest('.target');
    if (!target) return;
    const [x, y] = this.style.place(this.cells.get(target.dataset.cell));
    this.focus = { x, y };
    if (event.key === 'Enter' || event.key === ' ') {
      if (!event.repeat) target.dispatchEvent(new Event('click'));
    } else if (event.key === 'Escape') {
      this.clicked = [];
      this.drawChoices();
    } else if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key];
      const ahead = this.nearest((x, y) => (x * dx + y * dy > 0 ? x * dx + y * dy + 3 * Math.abs(x * dy + y * dx) : Infinity));
      if (ahead) this.moveFocus(ahead, true);
    } else return;
    event.preventDefault();
  }

  /** The arrow keys go from button to button. */
  onButtonKey(event) {
    const buttons = [...this.buttons.children];
    const [dx, dy] = ARROWS[event.key] ?? [0, 0];
    const button = buttons.at((buttons.indexOf(event.target) + dx + dy) % buttons.length);
    this.focus = { x: 0, y: 0, ...this.focus, move: button?.dataset.move };
    if (event.key in ARROWS) button?.focus();
    if (event.key in ARROWS || (event.repeat && event.key === 'Enter')) event.preventDefault();
  }

  /** The legal cell with the least `distance`, which is given its offset from the focus. */
  nearest(distance) {
    let best = { distance: Infinity };
    for (const target of this.place.querySelectorAll('.target.next')) {
      const [x, y] = this.style.place(this.cells.get(target.dataset.cell));
      const found = distance(x - (this.focus?.x ?? 0), this.style.drops ? 0 : y - (this.focus?.y ?? 0));
      if (found < best.distance) best = { target, distance: found };
    }
    return best.target;
  }

  moveFocus(target, takesFocus) {
    this.place.querySelector('[tabindex="0"]')?.setAttribute('tabindex', -1);
    target.setAttribute('tabindex', 0);
    if (takesFocus) target.focus({ preventScroll: true });
  }

  /** Drawing has removed whatever had the focus. */
  restoreFocus() {
    const isLost = [document.body, this.place].includes(document.activeElement);
    const target = this.nearest(Math.hypot);
    if (target) this.moveFocus(target, isLost && this.focus !== null);
    // While others move, the board itself holds the focus, so that the arrow keys do not step back.
    else if (isLost && this.focus !== null) {
      const buttons = [...this.buttons.querySelectorAll(':enabled')];
      (buttons.find((it) => it.dataset.move === this.focus.move) ?? buttons[0] ?? this.place).focus({ preventScroll: true });
    }
  }
}
