// The web folder on a server of localhost, and Chromium to open it.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join } from "node:path";

import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
const PATH = "/some/course/";

export async function serve() {
  const server = createServer(async (request, response) => {
    const name = request.url.split("?")[0] === PATH ? "index.html" : basename(request.url);
    const file = await readFile(join(ROOT, "target/web", name)).catch(() => undefined);
    response.writeHead(file ? 200 : 404, name.endsWith(".html") ? { "Content-Type": "text/html" } : {}).end(file);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, address: `http://localhost:${server.address().port}${PATH}` };
}

export function launch(...more) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...more] });
}

export function started(page) {
  return page.waitForSelector("#cover", { state: "hidden", timeout: 120_000 });
}
