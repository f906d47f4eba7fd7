// The page as the editor's window: its title, keys, clipboard and full screen.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Holds one thing until the editor takes it in its next frame.
 * @template T
 */
class Tray {
  /** @type {() => void} */
  static wake = () => {};
  /** @type {T | undefined} */
  #item;

  /** @param {T} item */
  put(item) {
    this.#item = item;
    Tray.wake();
  }

  /** @type {() => T | undefined} */
  take = () => {
    const item = this.#item;
    this.#item = undefined;
    return item;
  };
}

/** @type {Tray<string>} */
const notices = new Tray();
/** @type {Tray<string>} */
const pasted = new Tray();
/** @type {{key: string, hasCommand: boolean, hasShift: boolean}[]} */
const claimedKeys = [];
let wantsFullScreen = false;

/** @param {KeyboardEvent} event */
function isClaimed(event) {
  const hasCommand = event.ctrlKey || event.metaKey;
  const names = [event.key.toUpperCase(), event.code.replace(/^(Digit|Key)/, "")];
  // Plain keys are for typing, and so is AltGr, which Windows reports as Ctrl with Alt.
  return (
    (hasCommand || /^F\d/.test(event.key)) &&
    !event.altKey &&
    claimedKeys.some(
      (claim) =>
        names.includes(claim.key) &&
        claim.hasCommand === hasCommand &&
        (claim.hasShift === event.shiftKey || !/^[A-Z]$/.test(claim.key)),
    )
  );
}

addEventListener("keydown", (event) => part("cover").hidden && isClaimed(event) && event.preventDefault(), true);

// Where Chromium emulates a tablet, this size is wrong, and eframe would draw everything twice too large.
new ResizeObserver(([entry]) => {
  const pixels = entry.devicePixelContentBoxSize?.[0].inlineSize;
  if (Math.abs(pixels - entry.contentRect.width * devicePixelRatio) > 2) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }
}).observe(part("editor"));

// The browser takes the Escape that leaves the full screen, but that key ends presenting too.
addEventListener("fullscreenchange", () => {
  if (wantsFullScreen && !document.fullscreenElement) {
    ["keydown", "keyup"].forEach((type) => part("editor").dispatchEvent(new KeyboardEvent(type, { key: "Escape" })));
  }
});

const windowFunctions = {
  /** @type {() => Promise<void>} */
  pause: () => new Promise((resolve) => setTimeout(resolve)),

  /** @param {() => void} wake */
  setWaker(wake) {
    Tray.wake = wake;
  },

  /** @param {string} title */
  setTitle(title) {
    document.title = title;
  },

  /**
   * A frame in another page may not have the right, and presents within its bounds then.
   * @param {boolean} isOn
   */
  setFullScreen(isOn) {
    wantsFullScreen = isOn;
    (isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
  },

  /**
   * Keeps the browser from acting on one of the editor's shortcuts.
   * @param {string} key
   * @param {boolean} hasCommand
   * @param {boolean} hasShift
   */
  claimKey(key, hasCommand, hasShift) {
    claimedKeys.push({ key: key.replace("−", "-"), hasCommand, hasShift });
  },

  /**
   * `navigator.clipboard` would need HTTPS, which a school's own server may lack.
   * @param {string} text
   */
  copy(text) {
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("copy", fill, true);
    const isCopied = document.execCommand("copy");
    removeEventListener("copy", fill, true);
    // Some browsers allow that only in the very moment of a click.
    const written = isCopied ? Promise.resolve() : (navigator.clipboard?.writeText(text) ?? Promise.reject());
    written.catch(() => notices.put("Nothing is copied: the browser keeps this page from the clipboard."));
  },

  async requestPaste() {
    try {
      pasted.put(await navigator.clipboard.readText());
    } catch {
      notices.put("The browser lets this page paste only when you press Ctrl+V, or Cmd+V on a Mac.");
    }
  },

  takePasted: pasted.take,
  takeNotice: notices.take,
};
