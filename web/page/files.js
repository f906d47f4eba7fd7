// Files that the user gives to the page, and downloads.

/** One byte more than the largest file that Quisim reads, a saved run. The editor refuses what is cut to that. */
const MOST_BYTES_READ = 250_000_001;
/** How long the browser gets to begin a download. */
const DOWNLOAD_MILLISECONDS = 60_000;

/** @type {Map<string, Uint8Array>} */
const givenFiles = new Map();
/** @type {Map<number, Blob[]>} */
const downloads = new Map();
let downloadsBegun = 0;

/**
 * @param {string} name
 * @param {BlobPart[]} pieces
 */
function download(name, pieces) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/**
 * Makes a file readable by its name. A folder cannot be read, and the editor then finds it missing.
 * @param {File} file
 */
async function takeIn(file) {
  try {
    givenFiles.set(file.name, new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer()));
  } catch {
    givenFiles.delete(file.name);
  }
}

const fileFunctions = {
  takeIn,

  /**
   * @param {string} accept
   * @returns {Promise<string | undefined>}
   */
  async chooseFile(accept) {
    const input = Object.assign(document.createElement("input"), { type: "file", accept });
    await new Promise((resolve) => {
      input.onchange = input.oncancel = resolve;
      input.click();
    });
    const file = input.files?.[0];
    return file && takeIn(file).then(() => file.name);
  },

  /** @type {(name: string, mostBytes: number) => Uint8Array | undefined} */
  readFile: (name, mostBytes) => givenFiles.get(name)?.subarray(0, mostBytes),

  beginDownload() {
    downloads.set(++downloadsBegun, []);
    return downloadsBegun;
  },

  /**
   * @param {number} number
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  addToDownload(number, bytes) {
    downloads.get(number)?.push(new Blob([bytes]));
  },

  /**
   * Without a name it is given up.
   * @param {number} number
   * @param {string | undefined} name
   */
  endDownload(number, name) {
    if (name !== undefined) download(name, downloads.get(number) ?? []);
    downloads.delete(number);
  },
};
