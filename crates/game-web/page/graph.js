// The graph of a finished game: each player's prospects move by move, with the mistakes marked.

import { ORDINALS, SYMBOLS, byId, fill, html, seatClass, svg } from './dom.js';

const [WIDTH, HEIGHT, LEFT, RIGHT, MARGIN] = [320, 130, 34, 14, 10];
/** So that lines differ in more than colour. */
const DASHES = [null, '7 3', '2 3', '9 3 2 3'];

/** `review` is `false` if there is none, and `'pending'` while it is made. */
export function drawReview(review, at, goTo) {
  byId('review').hidden = !review;
  if (!review.points) return fill(byId('graph'), html('p', { class: 'faint' }, 'Looking through the game…'));

  const { points, mistakes, loss, ticks } = review;
  const last = points.length - 1;
  const x = (ply) => LEFT + ((WIDTH - LEFT - RIGHT) * ply) / last;
  const y = (payoff) => HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * payoff;
  const end = points.findLast(Boolean)?.payoffs ?? [];
  // Where one's gain is the other's loss, one line tells all.
  const isDuel = end.length === 2 && points.every((it) => !it || Math.abs(it.payoffs[0] + it.payoffs[1] - 1) < 0.01);
  const seats = isDuel ? [0] : [...end.keys()];

  const rule = (payoff) => [
    svg('line', { class: 'rule', x1: LEFT, x2: WIDTH - RIGHT, y1: y(payoff), y2: y(payoff) }),
    svg('text', { class: 'tick', x: LEFT - 5, y: y(payoff) }, ticks[2 * payoff]),
  ];
  // A guess is never joined to a proof: the step between them is no event of the game.
  const stretches = [];
  points.forEach((it, ply) => {
    if (it && it.proven !== points[ply - 1]?.proven) stretches.push({ proven: it.proven, plies: [] });
    if (it) stretches.at(-1).plies.push(ply);
  });
  const curve = (seat) => svg('g', { class: isDuel ? 'duel' : seatClass(seat) },
    stretches.map(({ proven, plies }) => svg('polyline', {
      class: proven ? 'proof' : 'guess',
      'stroke-dasharray': DASHES[seat % DASHES.length],
      // The first point is doubled, so that a lone one shows as a dot.
      points: [plies[0], ...plies].map((ply) => `${x(ply)},${y(points[ply].payoffs[seat])}`).join(' '),
    })),
    !isDuel && svg('text', { class: 'end', x: WIDTH - RIGHT + 3, y: y(end[seat]) + 9 * seats.filter((it) => it < seat && end[it] === end[seat]).length * Math.sign(end[seat] - 0.5) }, SYMBOLS[seat]));
  const flag = ({ ply, seat, proven, text }) =>
    svg('g', { class: proven ? 'mistake' : 'mistake guess', transform: `translate(${x(ply + 1)} ${y(points[ply + 1].payoffs[isDuel ? 0 : seat])})` },
      svg('title', {}, text), svg('circle', { r: 6.5 }), svg('text', {}, '?'));
  const click = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    goTo(Math.round(((((clientX - left) * WIDTH) / width - LEFT) * last) / (WIDTH - LEFT - RIGHT)));
  };

  const caption = `${isDuel ? `The ${ORDINALS[0]} player’s` : 'Each player’s'} prospects`
    + (points.every((it) => it?.proven) ? ', all proven.' : '. A thin line is a guess, and a thick one is proven.');
  fill(byId('graph'),
    svg('svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': caption, click },
      [0, 0.5, 1].map(rule),
      svg('line', { class: 'cursor', x1: x(at), x2: x(at), y1: y(0), y2: y(1) }),
      seats.map(curve), mistakes.map(flag)),
    html('p', { class: 'faint' }, caption, mistakes.length === 0 && !loss && ' No clear mistake was found.'),
    html('ul', {}, [...mistakes, loss ?? []].flat().sort((a, b) => a.ply - b.ply).map((it) => html('li', {}, html('button', { click: () => goTo(it.ply) }, it.text)))));
}
