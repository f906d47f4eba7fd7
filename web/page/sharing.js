// The link in the page's address, and the page as one file.

/** The page before anything has changed it. */
const pristinePage = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
/** @type {Tray<string>} */
const addressLinks = new Tray();
/** @type {Tray<string>} */
const ownModel = new Tray();

addressLinks.put(location.href);
addEventListener("hashchange", () => addressLinks.put(location.href));
if (part("module").dataset.model) ownModel.put(String(part("module").dataset.model));

/**
 * A query may hold the user's key to a course system, so it is left out. A single page knows where it came from, since
 * its own place on a disk is of no use to others.
 */
function address() {
  return part("module").dataset.address ?? location.href.split(/[?#]/)[0];
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataUrl(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => (reader.onload = () => resolve(String(reader.result))));
}

const sharingFunctions = {
  address,
  takeAddressLink: addressLinks.take,
  takeOwnModel: ownModel.take,

  forgetAddressLink() {
    history.replaceState(null, "", location.href.split("#")[0]);
  },

  /**
   * @param {string} name
   * @param {string} model The fragment of a link.
   */
  async downloadSinglePage(name, model) {
    const copy = /** @type {HTMLElement} */ (pristinePage.cloneNode(true));
    const holder = /** @type {HTMLElement} */ (copy.querySelector("#module"));
    Object.assign(holder.dataset, { file: await dataUrl(await packedModule), address: address(), model });
    download(name, ["<!doctype html>\n", copy.outerHTML]);
  },
};
