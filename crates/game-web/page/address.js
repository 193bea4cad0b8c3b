// The game in the page's address, as in #game=nim&seats=human,level-4&seed=7&moves=1-2,3-1
// `moves` is the line that is shown. If that is a side line, `main` is the game, and `by` its seats once it is over.

const freshSeed = () => Math.floor(Math.random() * 1e9);

export function readAddress(url) {
  const fields = new URLSearchParams(new URL(url).hash.slice(1));
  const text = (name) => fields.get(name) || null;
  const list = (name) => text(name)?.split(',');
  // What is no number is passed on, and refused with a message.
  const number = (name) => (/^\d{1,15}$/.test(text(name)) ? Number(text(name)) : text(name));
  const moves = list('moves') ?? [];
  const paused = text('paused');
  const line = (joined, playedBy = null) => ({ moves: joined ? joined.split(',') : [], paused, playedBy });
  return {
    game: text('game'),
    size: text('size'),
    players: number('players'),
    seats: list('seats') ?? ['human', 'level-4'],
    seed: number('seed') ?? freshSeed(),
    from: text('from'),
    moves,
    at: number('at') ?? moves.length,
    paused,
    playedBy: null,
    main: fields.has('main') ? line(text('main'), list('by')) : null,
    sides: fields.getAll('side').map((joined) => line(joined)),
  };
}

export function writeAddress({ game, size, players, seats, seed, from, moves, at, paused, playedBy, main, sides }, isNewEntry = false) {
  const fields = { game, size, players: players !== 2 && players, seats: playedBy ?? seats, seed, from, moves, at: at < moves.length && at, paused, by: main?.playedBy };
  const parts = Object.entries(fields)
    .filter(([, value]) => value === 0 || (value && value.length !== 0))
    .concat(main ? [['main', main.moves]] : [], sides.map((side) => ['side', side.moves]))
    .map(([name, value]) => `${name}=${[value].flat().map(encodeURIComponent).join(',')}`);
  try {
    history[isNewEntry ? 'pushState' : 'replaceState'](null, '', `#${parts.join('&')}`);
  } catch {
    // Some browsers ration these. The next move brings the address up to date.
  }
}
