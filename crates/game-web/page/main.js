// Keeps the game: asks the solvers what follows each change, and has it drawn.

import { readAddress, writeAddress } from './address.js';
import { send, watch } from './backend.js';
import { Board } from './board.js';
import { byId } from './dom.js';
import { drawReview } from './graph.js';
import { after, fork, shared, tryLine, turnTo } from './lines.js';
import { drawLatest, drawLog, drawSides, latest } from './moves.js';
import * as panels from './panels.js';
import { firstGame } from './settings.js';

/** The least time between moves that nobody has clicked, so that a person can follow them. */
const MOVE_PAUSE_MS = 450;
const ROLL_PAUSE_MS = 300;

let games = [];
/** The game as the address holds it, and the solvers' description of its position. */
let state, view;
/** What the page is on its way to, which the next step counts from. */
let wanted;
/** Ends the requests that serve the position shown, or wanted. */
let work = new AbortController();
let isAnalysing = false;
let isLost = false;
let review = { key: null };
/** The reviews that are done, by the key of their line. */
const reviews = new Map();
/** The games for which an AI's warning has been shown. */
const warnedOf = new Set();

const board = new Board(byId('board'), byId('buttons'), (text) => {
  if (wanted === state) show(after(state, text), { follows: true });
});

const seatsOf = ({ playedBy, seats }) => playedBy ?? seats;
const isHuman = (seat) => seatsOf(state)[seat] === 'human';
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

async function ask(kind, asked = {}, signal) {
  const { game, size, players, seed, from, moves, at } = asked;
  const answer = await send({ work: kind, game, size, players, seats: seatsOf(asked), seed, from, moves, at }, signal);
  signal?.throwIfAborted();
  if (answer.error) throw Object.assign(new Error(answer.error), { legal: answer.legal });
  return answer;
}

function complain(error) {
  if (error.name === 'AbortError') return;
  isLost = error.isLost;
  panels.drawMessage(error.message);
}

/**
 * Goes to `next`. If that is refused, says why and stays with the game that is shown.
 * If it `follows`, the AIs and chance repeat the moves that the line has for them.
 */
async function show(next, { outlook = '', keepsMessage = false, isNewGame = false, follows = false } = {}) {
  work.abort();
  const { signal } = (work = new AbortController());
  wanted = next;
  try {
    view = await ask('view', next, signal);
  } catch (error) {
    if (!signal.aborted) recover(error, next);
    return;
  }
  const isNextPly = next.seed === state?.seed && next.at === state.at + 1;
  // Each new game is a step in the browser's history, so that Back returns to the last one.
  const isNewEntry = isNewGame && Boolean(state?.moves.length || state?.main || state?.from);
  const filled = (seats) => Array.from({ length: view.seats }, (_, seat) => seats[seat] ?? seats.at(-1));
  state = wanted = {
    ...next,
    ...panels.choiceOf(games, next),
    isLastResort: undefined,
    seats: filled(next.seats),
    playedBy: view.isFinished ? filled(seatsOf(next)) : null,
    moves: view.log.map((it) => it.word ?? it.text),
  };
  if (!keepsMessage) panels.drawMessage('');
  writeAddress(state, isNewEntry);
  const isAutomatic = Boolean(view.roll || (view.moves && !isHuman(view.mover) && !state.paused));
  const goesOn = isAutomatic && (follows || state.at === state.moves.length);
  draw({ outlook, isNextPly, goesOn });
  keepReview().catch(complain);
  (goesOn ? goOn(signal) : analyse(signal)).catch(complain);
}

function draw({ outlook, isNextPly, goesOn }) {
  const seats = seatsOf(state);
  const plies = latest(view.log.slice(0, state.at), seats);
  const moved = plies.filter((ply) => ply.seat !== null);
  // One's own move is marked only until another follows it.
  const marked = moved.slice(Number(moved.length > 1 && isHuman(moved[0].seat))).map((ply) => ply.clicks ?? []);
  board.draw(view, { isNextPly, marked, isOpen: isHuman(view.mover) || Boolean(state.paused) });
  panels.drawCover(state, view);
  panels.draw({ games, state, seats, view, outlook: outlook || board.hint, isNextPly, goesOn, seat });
  panels.drawAnalysis(isAnalysing, null);
  drawLatest(plies, view.mover);
  drawLog(view.log, state.at, goTo);
  drawSides(state, view.log, (line, at) => show(turnTo(state, line, at)));
}

/** After `refused` has met an `error`, goes back to the game shown, or else to all that is good of it. */
function recover(error, refused) {
  complain(error);
  wanted = state;
  if (state) {
    writeAddress(state);
    panels.drawChoice({ games, state });
  }
  if (isLost || refused === state || refused.isLastResort) return;
  const legal = error.legal >= 0 && { ...refused, moves: refused.moves.slice(0, error.legal), at: error.legal };
  show(state ?? (legal || { ...beginning(refused), isLastResort: true }), { keepsMessage: true });
}

/** Has chance or an AI move. */
async function goOn(signal) {
  const wait = view.roll ? pause(view.isHidden ? 0 : ROLL_PAUSE_MS) : pause(MOVE_PAUSE_MS);
  const known = state.moves[state.at] ?? view.roll;
  const [{ move, outlook, warning }] = await Promise.all([known ? { move: known } : ask('think', state, signal), wait]);
  if (signal.aborted) return;
  if (warning && !warnedOf.has(state.game)) {
    warnedOf.add(state.game);
    panels.drawMessage(warning);
  }
  show(after(state, move), { outlook: outlook ?? '', keepsMessage: true, follows: true });
}

async function analyse(signal) {
  if (!isAnalysing || !view.moves?.length) return;
  panels.drawAnalysis(true, 'pending');
  const analysis = await ask('analyse', state, signal);
  board.showAnalysis(analysis.moves);
  panels.drawAnalysis(true, analysis, (steps) => show(tryLine(state, analysis.line.map((it) => it.text), steps)));
}

/** A finished game is reviewed once, and stepping through it does not disturb that. */
async function keepReview() {
  const isDue = view.isFinished && !view.isHidden && state.moves.length > 0;
  const key = isDue && JSON.stringify([state.game, state.size, state.from, state.playedBy, state.moves]);
  const isNew = key !== review.key;
  if (isNew) {
    review.work?.abort();
    review = { key, work: new AbortController(), found: isDue && (reviews.get(key) ?? 'pending') };
  }
  drawReview(review.found, state.at, goTo);
  if (isNew && review.found === 'pending') {
    const own = review;
    own.found = await ask('review', state, own.work.signal).catch((error) => {
      own.key = null;
      throw error;
    });
    reviews.set(key, own.found);
    drawReview(review.found, state.at, goTo);
  }
}

/** A new game of the kind that `choice` names, or of the first kind if there is none such. */
function beginning(choice) {
  const seats = state?.seats ?? ['human', 'level-4'];
  const kind = panels.choiceOf(games, choice) ?? panels.choiceOf(games, { game: firstGame });
  return { ...readAddress('about:blank'), ...kind, seats: seats.length > 1 ? seats : [...seats, 'level-4'] };
}

function goTo(at) {
  show({ ...wanted, at: Math.max(0, Math.min(at, wanted.moves.length)) });
}

const startGame = (next) => show(next, { isNewGame: true });

/** While sides are swapped no person may have a seat, and the AIs must not play the game out. */
function seat(number, player) {
  const seats = wanted.seats.with(number, player);
  const isLeftToAis = wanted.seats.includes('human') && !seats.includes('human');
  const isTakenOver = wanted.paused === 'seats' && seats.includes('human');
  const paused = isTakenOver ? null : wanted.paused ?? (isLeftToAis && !wanted.playedBy ? 'seats' : null);
  show({ ...wanted, seats, paused });
}

/** Opens a link of this page, or else has the solvers read the text. */
async function paste(text) {
  if (!text.trim()) return;
  const link = /^(?:\S+:\/\/[^#]*)?#((?:.*&)?(?:game|seats|moves|from)=.*)$/.exec(text.replace(/\s*\n\s*/g, '').trim());
  const asked = link ? readAddress(`about:blank#${link[1]}`) : { ...beginning(state), ...(await ask('paste', { ...state, from: text, moves: [], at: 0 })) };
  startGame({ ...asked, game: asked.game ?? firstGame, at: link ? asked.at : asked.moves.length, paused: 'study' });
}

/** Goes back or on to a person's turn, or in a game between AIs by one move. */
function goToTurn(direction) {
  const turns = [...view.log.keys()].filter((ply) => isHuman(view.log[ply].seat) && (ply - wanted.at) * direction > 0);
  if (!seatsOf(state).includes('human')) goTo(wanted.at + direction);
  else goTo(direction > 0 ? (turns[0] ?? Infinity) : (turns.at(-1) ?? wanted.at));
}

async function load(url = location.href) {
  const asked = readAddress(url);
  try {
    if (games.length === 0) ({ games } = await ask('games'));
    show({ ...asked, game: asked.game ?? firstGame });
  } catch (error) {
    complain(error);
  }
}

const actions = {
  new: () => startGame(beginning(state)),
  rematch: () => state.playedBy && startGame({ ...beginning(state), from: state.from, seats: [...state.playedBy.slice(1), state.playedBy[0]] }),
  undo: () => goToTurn(-1),
  redo: () => goToTurn(1),
  resume: () => show(state.at < state.moves.length ? fork(state, state.moves.slice(0, state.at), state.at, null) : { ...state, paused: null }),
  return: () => state.main && show(turnTo(state, state.main, shared(state.moves, state.main.moves))),
  first: () => goTo(0),
  back: () => goTo(wanted.at - 1),
  forward: () => goTo(wanted.at + 1),
  last: () => goTo(Infinity),
  load: () => paste(byId('position').value).catch(complain),
  analyse() {
    isAnalysing = !isAnalysing;
    show(wanted, { outlook: byId('outlook').textContent });
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => state && action();

byId('game').onchange = ({ target }) => startGame(beginning({ game: target.value }));
byId('size').onchange = ({ target }) => startGame(beginning({ game: state.game, size: target.value }));
byId('players').onchange = ({ target }) => startGame(beginning({ ...state, players: Number(target.value) }));

addEventListener('hashchange', (event) => load(event.newURL));
addEventListener('keydown', (event) => {
  const step = { ArrowLeft: actions.back, ArrowRight: actions.forward }[event.key];
  const isForPage = !event.target.closest('select, textarea, #board, #buttons') && !event.altKey && !event.metaKey;
  if (step && state && isForPage) step();
});

watch((error) => {
  if (error) complain(error);
  else if (isLost) {
    isLost = false;
    load();
  }
});
load();
