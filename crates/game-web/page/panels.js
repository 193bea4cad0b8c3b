// Draws all but the board and the graph: the choice of game, the seats, the status and the analysis.

import { drawDice } from './dice.js';
import { ORDINALS, badge, byId, classes, fill, html } from './dom.js';
import { describe } from './moves.js';

const LEVEL_NOTES = { 1: ', easy', 8: ', hard' };
const PLAYERS = [
  ['human', 'A person'],
  ...[1, 2, 3, 4, 5, 6, 7, 8].map((level) => [`level-${level}`, `AI level ${level}${LEVEL_NOTES[level] ?? ''}`]),
  ['perfect', 'Perfect AI'],
];
/** Of more moves than this, the analysis lists only the best. */
const LISTED_MOVES = 8;

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The first entry of the menu that has all that is given. */
export function choiceOf(games, { game, size, players }) {
  const fits = (it) =>
    it.game.toLowerCase() === game?.toLowerCase() && (!size || it.size === size) && (!players || it.players === players);
  const found = games.find(fits);
  return found && { game: found.game, size: found.size, players: found.players };
}

export function drawMessage(text) {
  byId('message').textContent = capitalised(text);
  byId('message').hidden = !text;
}

export function draw(page) {
  drawChoice(page);
  drawSeats(page);
  drawStatus(page);
  drawControls(page);
  const { view, state, isNextPly } = page;
  drawDice(view.dice, isNextPly && view.dice && view.log[state.at - 1].seat === null);
  byId('about').hidden = !view.rules;
  byId('rules').textContent = view.rules;
  byId('paste').hidden = view.isHidden;
  drawPosition(view.position ?? (state.from ? '' : state.moves.slice(0, state.at).join(' ')));
}

/** Where people share the screen, one's view is covered until they ask for it. */
export function drawCover(state, { viewer }) {
  const isShared = viewer !== null && state.seats.filter((player) => player === 'human').length > 1;
  const cover = byId('cover');
  const key = `${state.seed} ${viewer}`;
  const setCovered = (isCovered) => {
    cover.hidden = !isCovered;
    document.body.classList.toggle('covered', isCovered);
  };
  setCovered(isShared && cover.dataset.opened !== key);
  if (cover.hidden) return;
  cover.dataset.opened = '';
  cover.textContent = `Show the ${ORDINALS[viewer]} player’s view`;
  cover.onclick = () => {
    cover.dataset.opened = key;
    setCovered(false);
  };
}

/** What a person has typed stays until they clear it, or the position becomes that. */
function drawPosition(text) {
  const field = byId('position');
  const isEdited = field.value !== '' && field.value !== field.dataset.shown;
  if (isEdited && (document.activeElement === field || !byId('message').hidden)) return;
  field.value = field.dataset.shown = text;
}

/** An open list would close if its options were made anew. */
function setOptions(select, options, value) {
  const key = JSON.stringify(options);
  if (select.dataset.key !== key) {
    select.dataset.key = key;
    fill(select, options.map(([value, text]) => html('option', { value }, text)));
  }
  if (select.value !== String(value)) select.value = value;
}

export function drawChoice({ games, state }) {
  const sizes = games.filter((it) => it.game === state.game);
  const counts = sizes.filter((it) => it.size === state.size);
  for (const [id, entries, label] of [
    ['game', games, (it) => it.title],
    ['size', sizes, (it) => it.size?.replace('x', ' × ')],
    ['players', counts, (it) => `${it.players} players`],
  ]) {
    const firsts = entries.filter((it, place) => entries.findIndex((other) => other[id] === it[id]) === place);
    setOptions(byId(id), firsts.map((it) => [it[id], label(it)]), state[id]);
    byId(id).parentElement.hidden = firsts.length < 2;
  }
  document.title = byId('title').textContent = sizes[0].title;
}

function drawSeats({ state, view, seat }) {
  document.body.dataset.style = view.board?.style ?? 'Text';
  document.body.dataset.seats = view.seats;
  const rows = byId('seats');
  if (rows.children.length !== view.seats) {
    fill(rows, state.seats.map((_, number) =>
      html('label', {},
        badge(number),
        html('span', { class: 'name' }, capitalised(ORDINALS[number])),
        html('strong', { class: 'score', title: 'Points' }),
        html('select', { 'aria-label': `The ${ORDINALS[number]} player`, change: ({ target }) => seat(number, target.value) }))));
  }
  state.seats.forEach((player, number) => {
    const row = rows.children[number];
    row.className = classes('seat', view.mover === number && 'to-move');
    row.querySelector('.score').textContent = view.scores[number] ?? '';
    setOptions(row.querySelector('select'), PLAYERS, player);
  });
}

function drawStatus({ state, seats, view, outlook, goesOn }) {
  const isHuman = seats[view.mover] === 'human';
  const name = `The ${ORDINALS[view.mover]} player`;
  const isAlone = isHuman && !state.paused && seats.filter((player) => player === 'human').length === 1;
  const isAgain = view.log[state.at - 1]?.seat === view.mover;
  let text = `${name} is to move${isAgain ? ' again' : ''}.`;
  if (view.result) text = view.result;
  else if (view.roll) text = goesOn ? 'Rolling…' : 'Chance is next.';
  else if (goesOn) text = `${name} is thinking…`;
  else if (isHuman && view.board && !view.isHidden && view.moves.length === 1 && !view.moves[0].clicks.length) text = `The only move is ${view.moves[0].text}.`;
  else if (isAlone) text = isAgain ? 'Your move again.' : 'Your move.';

  fill(byId('status'), view.moves && badge(view.mover), html('span', {}, text));
  byId('status').dataset.stage = view.result ? 'over' : goesOn ? 'thinking' : 'waiting';
  byId('outlook').textContent = state.paused && !view.result ? 'Paused. You may move for any side.' : outlook;
}

function drawControls({ state, seats, view, goesOn }) {
  const isAtEnd = state.at === state.moves.length;
  const isFree = { undo: view.undo !== null || (!seats.includes('human') && state.at > 0), first: state.at > 0, back: state.at > 0 };
  for (const id of ['undo', 'first', 'back', 'redo', 'forward', 'last']) {
    byId(id).disabled = !(isFree[id] ?? !isAtEnd);
  }
  byId('resume').hidden = Boolean(view.result) || goesOn || (!state.paused && seats[view.mover] === 'human');
  byId('return').hidden = !state.main;
  byId('rematch').hidden = !view.result || new Set(seats).size === 1;
}

/** `analysis` is `null` where the position gets none, and `'pending'` while it is made. `tryLine` gets a number of steps. */
export function drawAnalysis(isOn, analysis, tryLine) {
  byId('analyse').setAttribute('aria-pressed', isOn);
  byId('analysis').hidden = !isOn;
  if (!analysis?.moves) {
    const text = analysis ? 'Analysing…' : 'Step to a move, or wait for your turn.';
    return fill(byId('findings'), html('p', { class: 'faint' }, text));
  }
  const ranked = analysis.moves.toSorted((a, b) => b.best - a.best || b.payoff - a.payoff);
  const hidden = ranked.length - LISTED_MOVES;
  const row = (it) => html('tr', {}, html('th', {}, it.text), html('td', {}, it.result), html('td', {}, it.best && '★ best'));
  fill(byId('findings'),
    html('p', { class: 'faint' }, 'Best line. Pick a move to see it on the board.'),
    html('ol', { id: 'line' }, analysis.line.map((ply, place) => html('li', {}, html('button', { click: () => tryLine(place + 1) }, describe(ply))))),
    html('table', {}, ranked.slice(0, LISTED_MOVES).map(row)),
    hidden > 0 && html('p', { class: 'faint' }, `and ${hidden} more`),
    html('p', { class: 'faint key' }, 'W3 wins in 3 moves, L3 loses, = draws, +4 wins by 4. A dashed edge marks a guess.'));
}
