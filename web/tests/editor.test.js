// The editor in Chromium, driven by pointer and keys. A canvas has nothing to query, so the tests judge what leaves the
// page: its title, downloads and the clipboard.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { launch, serve, started } from "./site.js";
import { contents, eventually, link, Tab } from "./tab.js";

const COUNTER = `Arrive { id: door; duration: 10; x: 40; y: 40 }
Leave { id: exit; x: 300; y: 40 }
Report { id: passed; x: 520; y: 40 }
Steering { duration: 95; x: 520; y: 300 }
Pipe { from: door.outlet; to: exit.inlet }
Wire { from: exit.measureNumPassed; to: passed.parameters[0] }
`;
/** No count of steps ends this search, and it would outlast the sun. */
const ENDLESS = `Function { id: hog; init: "/(a+)+b/.test('a'.repeat(99))" }`;

const [{ server, address }, browser] = await Promise.all([serve(), launch()]);
after(() => browser.close().then(() => server.close()));

const counter = link(address, "counter.qml", COUNTER);

async function runsToTheEnd(tab) {
  await tab.press("F5");
  await eventually(async () => assert.equal((await tab.reportedTimes()).at(-1), 90));
}

test("a link opens, and its model steps both ways, runs and gives its Report", async (t) => {
  const tab = await Tab.open(t, browser, counter);
  assert.equal(await tab.page.title(), "counter.qml - Quisim");
  await tab.press(".", ".", ".", ".");
  await eventually(async () => assert.equal((await tab.reportedTimes()).at(-1), 20));
  await tab.press(",");
  await eventually(async () => assert.equal((await tab.reportedTimes()).at(-1), 10));
  await runsToTheEnd(tab);
});

test("a block that is dragged in is offered after a reload", async (t) => {
  const tab = await Tab.open(t, browser, counter);
  await tab.dragInQueue();
  assert.equal(await tab.page.title(), "*counter.qml - Quisim");
  await eventually(async () => assert.equal(await tab.page.evaluate("isCopyBehind"), false));
  await tab.reload();
  assert.equal(await tab.page.title(), "counter.qml - Quisim");
  await tab.recover();
  const saved = await tab.downloaded(() => tab.press("Control+s"));
  assert.equal(saved.suggestedFilename(), "counter.qml");
  assert.match(await readFile(await saved.path(), "utf8"), /Arrive \{ id: door[^]*Queue \{/);
});

test("a model whose download came to nothing can be reopened, with its files", async (t) => {
  const model = `${COUNTER} Table { id: rates; file: "rates.csv"; x: 300; y: 160 }`;
  const tab = await Tab.open(t, browser, link(address, "lost.qml", model, "rates.csv", "hour,rate\n0,1\n"));
  await tab.dragInQueue();
  await (await tab.downloaded(() => tab.press("Control+s"))).delete();
  await tab.page.goto(address);
  await tab.reload();
  assert.equal(await tab.page.title(), "mm1.qml - Quisim");
  await tab.command("Reopen what was last saved");
  assert.equal(await tab.page.title(), "lost.qml - Quisim");
  await tab.command("Copy link");
  const copied = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.match(contents(copied), /Queue \{[^]*hour,rate/);
});

test("Stop ends endless code, which opening its link has not run", async (t) => {
  const tab = await Tab.open(t, browser, link(address, "endless.qml", ENDLESS));
  assert.equal(tab.page.workers().length, 0);
  // Otherwise the limit for one evaluation would end it, whether Stop works or not.
  await tab.page.evaluate(() => (window.setInterval = () => 0));
  await tab.press("F5");
  await eventually(() => assert.equal(tab.page.workers().length, 1));
  await tab.press("Shift+F5");
  await eventually(() => assert.equal(tab.page.workers().length, 0));
  await tab.page.goto(counter);
  await eventually(async () => assert.equal(await tab.page.title(), "counter.qml - Quisim"));
  await runsToTheEnd(tab);
});

test("Stop halts a long run without ending its worker", async (t) => {
  const slow = `${COUNTER} Arrive { id: busy; duration: 1e-9 } Leave { id: away } Pipe { from: busy.outlet; to: away.inlet }`;
  const tab = await Tab.open(t, browser, link(address, "slow.qml", slow));
  await tab.press(".", ".", ".");
  await eventually(async () => assert.equal((await tab.reportedTimes()).at(-1), 0));
  const workers = tab.page.workers();
  await tab.press("F5", "Shift+F5");
  // The editor ends a worker that has not answered within 1.5 seconds.
  await sleep(4000);
  assert.equal(await workers[0].evaluate(() => "answers"), "answers");
});

test("a dropped file travels in the link, and the page's query does not", async (t) => {
  const table = `Table { id: rates; file: "data/rates.csv" }`;
  const tab = await Tab.open(t, browser, link(`${address}?key=secret`, "rates.qml", table));
  await tab.drop("rates.csv", "hour,rate\n0,1\n");
  const whole = link(address, "rates.qml", table, "data/rates.csv", "hour,rate\n0,1\n");
  await eventually(async () => {
    await tab.command("Copy link");
    assert.equal(contents(await tab.page.evaluate(() => navigator.clipboard.readText())), contents(whole));
  });
});

test("one page runs from the disk, without a network", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "quisim-"));
  t.after(() => rm(folder, { recursive: true }));
  // The run is long enough for the worker to listen for orders.
  const long = `${COUNTER} Arrive { id: busy; duration: 2e-5 } Leave { id: away } Pipe { from: busy.outlet; to: away.inlet }`;
  const tab = await Tab.open(t, browser, link(address, "long.qml", long));
  const page = await tab.downloaded(() => tab.command("Download as one page"));
  await page.saveAs(join(folder, "long.html"));
  const offline = await Tab.open(t, browser, pathToFileURL(join(folder, "long.html")).href, { offline: true });
  assert.equal(await offline.page.title(), "long.qml - Quisim");
  await runsToTheEnd(offline);
});

test("without WebGL the page says so", async (t) => {
  const plain = await launch("--disable-3d-apis");
  t.after(() => plain.close());
  const page = await plain.newPage();
  await page.goto(address);
  await page.getByText("Quisim draws with WebGL").waitFor();
});

test("the download is at most 5 MB, even from a server that compresses nothing", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  const sizes = [];
  page.on("requestfinished", (request) => request.url().startsWith(address) && sizes.push(request.sizes()));
  await page.goto(address);
  await started(page);
  const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size.responseBodySize, 0);
  assert.ok(sizes.length === 2 && bytes <= 5_000_000, `${bytes} bytes in ${sizes.length} files`);
});

test("a tablet's fine pixels leave the interface its size", async (t) => {
  const tab = await Tab.open(t, browser, counter, { deviceScaleFactor: 2, hasTouch: true, isMobile: true });
  assert.equal(await tab.page.evaluate(() => document.querySelector("canvas").width / innerWidth), 2);
});
