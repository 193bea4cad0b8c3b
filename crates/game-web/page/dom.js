// Makes elements. Children that are strings become text, so nothing from a game is read as markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

/** Replaces the children of `element`. Lists are flattened, and `null` and `false` left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

export const html = (name, attributes = {}, ...children) =>
  build(document.createElement(name), attributes, children);

export const svg = (name, attributes = {}, ...children) =>
  build(document.createElementNS('http://www.w3.org/2000/svg', name), attributes, children);

export const byId = (id) => document.getElementById(id);

export const classes = (...names) => names.filter(Boolean).join(' ');

export const seatClass = (seat) => `seat-${seat ?? 'none'}`;

export const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'];
export const SYMBOLS = ['X', 'O', 'Z', '4', '5', '6', '7', '8'];

/** A seat's symbol in its colour. Without a `name` it is only decoration. */
export const badge = (seat, name) =>
  html('span', { class: `badge ${seatClass(seat)}`, ...(name ? { role: 'img', 'aria-label': name } : { 'aria-hidden': true }) }, SYMBOLS[seat]);

export function animate(element, frames, duration, options = {}) {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  element.animate(frames, { duration, easing: 'ease-out', fill: 'backwards', ...options });
}
