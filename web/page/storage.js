// What the browser keeps for the editor: its settings, a copy of each tab's unsaved work, and the model last saved.
//
// A copy is stored data: under the tab's id, its text in one store and its name and files, packed, in another.
// The model last saved is packed whole, in that other store.

const SETTINGS = "quisim settings";
const STORES = ["texts", "belongings"];
const LAST_SAVE = "last save";
/** A tab that has not answered by then is taken to be gone. */
const ROLL_CALL_MILLISECONDS = 250;

/** @typedef {{text: string, belongings: Uint8Array, adopt: () => void, discard: () => void}} LeftCopy */

const tabs = new BroadcastChannel("quisim tabs");
/** @type {Tray<string>} */
const copyFailures = new Tray();
let tabId = `${Date.now()} ${Math.random()}`;
/** @type {IDBDatabase | undefined} */
let database;
/** @type {LeftCopy[]} */
let leftCopies = [];
/** @type {{text: string, belongings: Uint8Array | undefined} | undefined} */
let unsaved;
let isCopyBehind = false;
/** @type {Uint8Array | undefined} */
let lastSave;

tabs.addEventListener("message", ({ data }) => {
  if (data.isRollCall) tabs.postMessage({ present: tabId });
  // Another tab has taken this one for gone while it slept.
  if (data.taken === tabId) {
    tabId = `${Date.now()} ${Math.random()}`;
    if (unsaved) storageFunctions.keepCopy(unsaved.text, unsaved.belongings);
  }
});

addEventListener("beforeunload", (event) => unsaved && isCopyBehind && event.preventDefault());

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answered(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {(texts: IDBObjectStore, belongings: IDBObjectStore) => void} change
 * @returns {Promise<unknown>}
 */
function changeCopies(change) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("the browser lets this page store nothing");
    const transaction = database.transaction(STORES, "readwrite");
    change(transaction.objectStore(STORES[0]), transaction.objectStore(STORES[1]));
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(new Error("the browser has no room for it"));
    transaction.commit();
  });
}

/** @param {string} id */
function removeCopy(id) {
  // A copy that stays is only offered once more.
  changeCopies((...stores) => stores.forEach((store) => store.delete(id))).catch(() => {});
}

/** Finds the copies of tabs that are gone, the latest last. */
async function openStorage() {
  const present = new Set();
  tabs.addEventListener("message", ({ data }) => present.add(data.present));
  tabs.postMessage({ isRollCall: true });
  const opening = indexedDB.open("quisim", 1);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  database = await answered(opening);
  const transaction = database.transaction(STORES);
  const [textStore, belongingsStore] = STORES.map((name) => transaction.objectStore(name));
  const [ids, texts, owners, belongings] = await Promise.all([
    answered(textStore.getAllKeys()),
    answered(textStore.getAll()),
    answered(belongingsStore.getAllKeys()),
    answered(belongingsStore.getAll()),
  ]);
  lastSave = belongings[owners.indexOf(LAST_SAVE)];
  if (ids.length > 0) await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MILLISECONDS));
  leftCopies = ids.flatMap((id, index) =>
    present.has(id) ? [] : leftCopy(String(id), texts[index], belongings[owners.indexOf(id)] ?? new Uint8Array()),
  );
}

/**
 * @param {string} id
 * @param {string} text
 * @param {Uint8Array} belongings
 * @returns {LeftCopy}
 */
function leftCopy(id, text, belongings) {
  const discard = () => {
    tabs.postMessage({ taken: id });
    removeCopy(id);
  };
  const adopt = () => {
    storageFunctions.keepCopy(text, belongings).then(() => isCopyBehind || discard());
  };
  return { text, belongings, adopt, discard };
}

const storageFunctions = {
  readSettings() {
    try {
      return localStorage.getItem(SETTINGS) ?? undefined;
    } catch {
      return undefined;
    }
  },

  /** @type {(text: string) => void} */
  writeSettings: (text) => localStorage.setItem(SETTINGS, text),

  /**
   * @param {string} text
   * @param {Uint8Array | undefined} belongings Only if they have changed.
   */
  async keepCopy(text, belongings) {
    const copy = { text, belongings: belongings ?? unsaved?.belongings };
    const isWhole = belongings !== undefined || isCopyBehind;
    [unsaved, isCopyBehind] = [copy, true];
    try {
      await changeCopies((textStore, belongingsStore) => {
        textStore.put(text, tabId);
        if (isWhole) belongingsStore.put(copy.belongings, tabId);
      });
      isCopyBehind &&= unsaved !== copy;
    } catch (error) {
      copyFailures.put(error instanceof Error ? error.message : String(error));
    }
  },

  dropCopy() {
    unsaved = undefined;
    removeCopy(tabId);
  },

  /** @param {Uint8Array} parcel */
  keepLastSave(parcel) {
    lastSave = parcel;
    // Where the browser stores nothing, the first edit has already said so.
    changeCopies((_, belongingsStore) => belongingsStore.put(parcel, LAST_SAVE)).catch(() => {});
  },

  hasLastSave: () => lastSave !== undefined,
  lastSave: () => lastSave,
  takeCopyFailure: copyFailures.take,
  leftCopies: () => leftCopies.splice(0),
};
