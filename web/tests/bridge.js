// Lends the page's Web Workers to tests/browser.rs. It prints a port of localhost, on which each connection is the line to
// a new worker, and ends with its input. A worker that breaks down sends an empty message, and then its last words.
/* global WebWorker */

import { createServer } from "node:net";

import { launch, serve, started } from "./site.js";

const [{ address }, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
const sockets = [];

function write(number, bytes) {
  const length = Buffer.alloc(8);
  length.writeUInt32LE(bytes.length);
  sockets[number].write(Buffer.concat([length, bytes]));
}

await page.exposeFunction("forward", (number, base64) => write(number, Buffer.from(base64, "base64")));
await page.goto(address);
await started(page);

function startWorker(number) {
  const worker = new WebWorker(() => {
    const reply = worker.receive();
    const messages = reply ? [reply] : [new Uint8Array(), new TextEncoder().encode(worker.lastWords)];
    messages.forEach((message) => window.forward(number, message.toBase64()));
  });
  (window.workers ??= [])[number] = worker;
}

const bridge = createServer((socket) => {
  const number = sockets.push(socket) - 1;
  let [unread, turn] = [Buffer.alloc(0), page.evaluate(startWorker, number)];
  const inPage = (...call) => (turn = turn.then(() => page.evaluate(...call)));
  socket.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    while (unread.length >= 8 && unread.length >= 8 + unread.readUInt32LE()) {
      const end = 8 + unread.readUInt32LE();
      const request = unread.toString("base64", 8, end);
      inPage(([at, text]) => window.workers[at].send(Uint8Array.fromBase64(text), false), [number, request]);
      unread = unread.subarray(end);
    }
  });
  socket
    .on("error", () => {})
    .on("close", () => {
      // The browser may be closing too.
      inPage((at) => window.workers[at].end(), number).catch(() => {});
    });
});
bridge.listen(0, "127.0.0.1", () => console.log(bridge.address().port));
process.stdin.resume().on("end", () => browser.close().finally(() => process.exit()));
