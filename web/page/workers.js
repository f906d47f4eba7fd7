// The page's end of the line to a Web Worker.
//
// A worker gets no message while it is at work, and memory can be shared only under special headers. But it can find
// out at any time whether a blob's URL has been revoked. Such a URL is a bell, which rings once.

/** Counting ticks rather than time lets a computer sleep in the middle of a call. */
const TICK_MILLISECONDS = 250;

const bellMetal = new Blob();
const silentBell = URL.createObjectURL(bellMetal);
const workerScript = URL.createObjectURL(
  new Blob([part("bindings").textContent, "\n", part("worker").textContent], { type: "text/javascript" }),
);

class WebWorker {
  /** @type {WebAssembly.Module} */
  static module;
  /** @type {string | undefined} */
  lastWords;
  hasOverflowed = false;
  #worker = new Worker(workerScript);
  /** @type {Uint8Array[]} */
  #replies = [];
  /** @type {Bells} */
  #bells = { any: URL.createObjectURL(bellMetal), urgent: URL.createObjectURL(bellMetal) };
  /** @type {{limit: number, passed: number} | undefined} */
  #secondsInBoa;
  #watchdog = setInterval(() => this.#tick(), TICK_MILLISECONDS);
  /** @type {() => void} */
  #endWait = () => {};
  #wake;

  /** @param {() => void} wake */
  constructor(wake) {
    this.#wake = wake;
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) =>
      this.#hear({ lastWords: `Cause: ${message ?? "the browser has not started it"}.`, hasOverflowed: false });
    this.#worker.postMessage({ module: WebWorker.module, silentBell });
  }

  /**
   * @param {Uint8Array} request
   * @param {boolean} isUrgent
   */
  send(request, isUrgent) {
    const { any, urgent } = this.#bells;
    this.#bells = { any: URL.createObjectURL(bellMetal), urgent: isUrgent ? URL.createObjectURL(bellMetal) : urgent };
    this.#worker.postMessage({ request: request.slice(), bells: this.#bells });
    (isUrgent ? [any, urgent] : [any]).forEach((bell) => URL.revokeObjectURL(bell));
  }

  receive() {
    return this.#replies.shift();
  }

  /**
   * @param {number} milliseconds
   * @returns {Promise<void>}
   */
  wait(milliseconds) {
    return new Promise((resolve) => {
      this.#endWait = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  end() {
    this.#worker.terminate();
    clearInterval(this.#watchdog);
    Object.values(this.#bells).forEach((bell) => URL.revokeObjectURL(bell));
  }

  /** @param {FromWorker} message */
  #hear(message) {
    this.#secondsInBoa = "secondsInBoa" in message ? { limit: message.secondsInBoa, passed: 0 } : undefined;
    if ("reply" in message) {
      this.#replies.push(message.reply);
    } else if ("text" in message) {
      download(message.name, [message.text]);
    } else if ("lastWords" in message) {
      Object.assign(this, message);
      this.end();
    } else {
      return;
    }
    this.#endWait();
    this.#wake();
  }

  #tick() {
    const call = this.#secondsInBoa;
    if (call && (call.passed += TICK_MILLISECONDS / 1000) > call.limit + 1) {
      const cause = `Cause: its code is past the limit of ${call.limit} seconds for one evaluation`;
      this.#hear({ lastWords: `${cause}; look for work without end.`, hasOverflowed: false });
    }
  }
}

const workerFunctions = {
  /** @type {(wake: () => void) => WebWorker} */
  newWorker: (wake) => new WebWorker(wake),
};
