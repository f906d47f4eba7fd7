// A Web Worker's end of the line to the page. `page/workers.js` has the other, and explains the bells.

/** While code runs on boa, the page hears of that so often. Silence afterwards means that one call is taking long. */
const BOA_MILLISECONDS = 500;

/** @type {Uint8Array[]} */
const requests = [];
/** @type {Bells} */
let bells;
/** In a page from a disk, Chromium lets a worker read no URL. Stop then ends the worker, as it does for endless code. */
let hearsBells = false;
let secondsInOneCall = 0;
/** When the page was told of boa, if that is the last it has heard. */
let toldOfBoa = -Infinity;
let timer = 0;

/**
 * @param {FromWorker} message
 * @param {Transferable[]} transfer
 */
function tell(message, transfer = []) {
  toldOfBoa = "secondsInBoa" in message ? performance.now() : -Infinity;
  postMessage(message, { transfer });
}

/** @param {string} url */
function isRevoked(url) {
  const listening = new XMLHttpRequest();
  listening.open("GET", url, false);
  try {
    listening.send();
    return listening.status !== 200;
  } catch {
    return true;
  }
}

const line = {
  receive: () => requests.shift(),

  /** @param {Uint8Array} bytes */
  send(bytes) {
    const reply = bytes.slice();
    tell({ reply }, [reply.buffer]);
  },

  /** @param {boolean} onlyUrgent */
  hasRung(onlyUrgent) {
    // The engine asks between events, so no call is under way.
    if (toldOfBoa > -Infinity) tell({ isIdle: true });
    return hearsBells && isRevoked(onlyUrgent ? bells.urgent : bells.any);
  },

  /** @param {number} milliseconds */
  serveAfter(milliseconds) {
    timer = setTimeout(serve, milliseconds + 1);
  },

  enterBoa() {
    if (performance.now() - toldOfBoa > BOA_MILLISECONDS) tell({ secondsInBoa: secondsInOneCall });
  },

  /** @type {(name: string, text: string) => void} */
  download: (name, text) => tell({ name, text }),
};

function serve() {
  clearTimeout(timer);
  try {
    wasm_bindgen.serve();
    if (toldOfBoa > -Infinity) tell({ isIdle: true });
  } catch (trap) {
    // A Rust abort is the instruction `unreachable`. All else is one of the two stacks.
    const hasOverflowed = !String(trap).toLowerCase().includes("unreachable");
    let lastWords = `Cause: ${trap}.`;
    try {
      lastWords = wasm_bindgen.explainTrap(hasOverflowed);
    } finally {
      tell({ lastWords, hasOverflowed });
      close();
    }
  }
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ("module" in data) {
    wasm_bindgen.initSync({ module: data.module });
    hearsBells = !isRevoked(data.silentBell);
    secondsInOneCall = wasm_bindgen.startWorker();
  } else {
    requests.push(data.request);
    bells = data.bells;
    serve();
  }
});
