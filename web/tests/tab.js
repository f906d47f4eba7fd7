// A tab with the editor, and the gestures that the tests make in it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync, inflateSync } from "node:zlib";

import { started } from "./site.js";

const VIEWPORT = { width: 1280, height: 720 };
/** Where things are in a window of that size. */
const PLACES = {
  queueInPalette: [66, 184],
  emptyCanvas: [330, 400],
  firstResult: [230, 594],
  saveMenu: [870, 568],
  tableAsCsv: [880, 600],
  recover: [816, 390],
};
const PATIENCE_MILLISECONDS = 60_000;

/** Written from the format in docs/sharing.md, so that a change to it shows. */
export function link(address, ...parts) {
  const framed = parts.flatMap((part) => [
    Buffer.from(Uint32Array.of(Buffer.byteLength(part)).buffer),
    Buffer.from(part),
  ]);
  return `${address}#quisim=1&model=${deflateSync(Buffer.concat(framed)).toString("base64url")}`;
}

/** A link with its data unpacked, since two packers differ. */
export function contents(link) {
  const [start, data] = link.split("model=");
  return start + inflateSync(Buffer.from(data, "base64url"));
}

/** Repeats a check until it passes, as the worker answers in its own time. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MILLISECONDS; Date.now() < end; await sleep(100)) {
    try {
      return await check();
    } catch {
      // The last try shows the failure.
    }
  }
  return check();
}

export class Tab {
  static async open(test, browser, url, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: VIEWPORT, permissions, ...options });
    const [tab, errors] = [Object.assign(new Tab(), { page: await context.newPage() }), []];
    tab.page.on("pageerror", (error) => errors.push(error));
    test.after(() => context.close().then(() => assert.deepEqual(errors, [])));
    await tab.page.goto(url);
    await started(tab.page);
    await tab.#settle();
    return tab;
  }

  async reload() {
    await this.page.reload();
    await started(this.page);
    await this.#settle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.#settle();
    }
  }

  async command(name) {
    await this.press("Control+k");
    await this.page.keyboard.type(name);
    await this.#settle();
    await this.press("Enter");
  }

  async dragInQueue() {
    await this.#point("queueInPalette");
    await this.page.mouse.down();
    await this.#point("firstResult");
    await this.#point("emptyCanvas");
    await this.page.mouse.up();
    await this.#settle();
  }

  recover() {
    return this.#click("recover");
  }

  async drop(name, text) {
    const makeTransfer = ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    };
    const dataTransfer = await this.page.evaluateHandle(makeTransfer, [name, text]);
    await this.page.dispatchEvent("#editor", "drop", { dataTransfer });
  }

  async downloaded(gesture) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: 15_000 }), gesture()]);
    return download;
  }

  /** Downloads the CSV of the model's only Report. */
  async reportedTimes() {
    await this.press("Escape", "Control+7");
    await this.#click("firstResult", "saveMenu");
    const csv = await this.downloaded(() => this.#click("tableAsCsv"));
    const lines = (await readFile(await csv.path(), "utf8")).trim().split(/\r?\n/);
    const [header, ...rows] = lines.map((line) => line.split(","));
    return rows.map((row) => Number(row[header.indexOf("time")]));
  }

  async #click(...places) {
    for (const place of places) {
      await this.#point(place);
      await this.page.mouse.click(...PLACES[place]);
      await this.#settle();
    }
  }

  async #point(place) {
    await this.page.mouse.move(...PLACES[place]);
    await this.#settle();
  }

  /** egui needs a few frames to lay out what has just appeared. */
  #settle() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    });
  }
}
