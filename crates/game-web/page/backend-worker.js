// Sends requests to web workers: one that searches, and one that is always free to describe.

const MODULE = 'solvers_bg.wasm';

let compiled;

function refuse(cause) {
  compiled = null;
  throw new Error(`The page cannot play: the file with the games, ${MODULE}, ${cause}.`);
}

/** Both workers, and each that replaces one, share a single download. */
function module() {
  compiled ??= fetch(MODULE)
    .catch(() => refuse('could not be downloaded. Check the connection, and reload the page'))
    .then((response) => (response.ok ? response.arrayBuffer() : refuse('is missing from this site. It must be published with the page')))
    .then((bytes) => WebAssembly.compile(bytes).catch(() => refuse('is damaged, or this browser is from before 2023')));
  return compiled;
}

class Solvers {
  worker = null;
  queue = Promise.resolve();

  /** A search cannot be told anything while it runs, so `signal` ends its worker. */
  send(request, signal) {
    const answer = this.queue.then(module).then((code) => this.run(code, request, signal));
    this.queue = answer.catch(() => {});
    return answer;
  }

  run(code, request, signal) {
    signal?.throwIfAborted();
    this.worker ??= new Worker('worker.js', { type: 'module' });
    return new Promise((resolve, reject) => {
      const abort = () => fail(signal.reason);
      const fail = (error) => {
        signal?.removeEventListener('abort', abort);
        this.worker.terminate();
        this.worker = null;
        reject(error);
      };
      signal?.addEventListener('abort', abort);
      this.worker.onerror = () => fail(new Error('The page cannot play: worker.js or solvers.js is missing from this site, or could not be downloaded.'));
      this.worker.onmessage = ({ data }) => {
        if (data.failure) return fail(new Error(data.failure));
        signal?.removeEventListener('abort', abort);
        resolve(JSON.parse(data.answer));
      };
      this.worker.postMessage({ code, request: JSON.stringify(request) });
    });
  }
}

const describer = new Solvers();
const searcher = new Solvers();

export function send(request, signal) {
  const isQuick = ['games', 'view', 'paste'].includes(request.work);
  return isQuick ? describer.send(request) : searcher.send(request, signal);
}

/** There is no server to lose. */
export function watch() {}
