// Sends requests to the server. Hanging up ends a search.

const LOST = 'The server does not answer: it has stopped, or it hangs. Start it again, and the game will go on.';
const HEARTBEAT_MS = 2000;
/** Searches have threads of their own, so a server that works answers a beat at once. */
const PATIENCE_MS = 5000;

export async function send(request, signal) {
  let response, text;
  try {
    response = await fetch('api', { method: 'POST', body: JSON.stringify(request), signal });
    text = await response.text();
  } catch (error) {
    throw error.name === 'AbortError' ? error : Object.assign(new Error(LOST), { isLost: true });
  }
  return response.ok ? JSON.parse(text) : { error: text.trim() };
}

/** Calls `onBeat` now and then, with the error while the server is lost. */
export function watch(onBeat) {
  const beat = () => send({ work: 'games' }, AbortSignal.timeout(PATIENCE_MS)).then(() => onBeat(null), onBeat);
  setInterval(() => document.hidden || beat(), HEARTBEAT_MS);
}
