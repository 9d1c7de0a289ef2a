// A static server with no special headers, headless Chromium, and helpers that wait on the game's state.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Record<string, any>} GameState */

export const ROOT_DIRECTORY = path.join(import.meta.dirname, "../..");
export const TARGET_DIRECTORY = process.env.CARGO_TARGET_DIR ?? path.join(ROOT_DIRECTORY, "target");

/** Only a failing test waits this long. */
const TIMEOUT_MS = 120_000;
/** @type {Record<string, string>} */
const CONTENT_TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/**
 * Serves `directory` on the loopback interface, and starts Chromium: `$CHROMIUM`, or else the one on `PATH`.
 * @param {string} directory
 */
export async function startBrowser(directory) {
  const server = createServer(async (request, response) => {
    const file = path.join(directory, new URL(request.url ?? "", "http://localhost").pathname.replace(/\/$/, "/index.html"));
    const body = await readFile(file).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": CONTENT_TYPES[path.extname(file)] ?? "application/octet-stream" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  return {
    port,
    /**
     * Runs `body` on a new page with empty storage. Fails unless the console's errors match `expectedErrors`.
     * @param {(page: Page) => Promise<void>} body
     * @param {import("playwright-core").BrowserContextOptions} options
     * @param {RegExp[]} expectedErrors
     */
    async withPage(body, options = {}, expectedErrors = []) {
      const baseURL = `http://127.0.0.1:${port}/`;
      const context = await browser.newContext({ baseURL, viewport: { width: 1280, height: 720 }, ...options });
      /** @type {string[]} */
      const errors = [];
      context.setDefaultTimeout(TIMEOUT_MS);
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(error.error().message));
      try {
        await body(await context.newPage());
        assert.equal(errors.length, expectedErrors.length, errors.join("\n"));
        expectedErrors.forEach((pattern, index) => assert.match(errors[index], pattern));
      } finally {
        await context.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/**
 * Polls `read` until its value satisfies `condition`, and returns that value.
 * @template T
 * @param {() => Promise<T>} read
 * @param {(value: T) => unknown} condition
 */
export async function waitUntil(read, condition) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await sleep(20)) {
    const value = await read();
    if (condition(value)) {
      return value;
    }
    assert.ok(Date.now() < deadline, `timed out waiting for ${condition}, at ${JSON.stringify(value)}`);
  }
}

/**
 * Returns an empty object until the game has started.
 * @param {Page | import("playwright-core").Frame} page
 * @returns {Promise<GameState>}
 */
export async function getState(page) {
  return JSON.parse(await page.evaluate(() => globalThis.getGameState?.() ?? "{}"));
}

/**
 * @param {Page | import("playwright-core").Frame} page
 * @param {(state: GameState) => unknown} condition
 */
export function waitForState(page, condition) {
  return waitUntil(() => getState(page), condition);
}

/**
 * Waits until the game has seen all earlier input, and for `tickCount` ticks in all.
 * @param {Page} page
 */
export async function waitForTicks(page, tickCount = 2) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const { ticks = 0 } = await getState(page);
  return waitForState(page, (state) => state.ticks >= ticks + tickCount);
}

/**
 * Loads `url`, and waits for its first screen to finish its transition.
 * @param {Page} page
 * @param {string} url
 */
export async function openGame(page, url) {
  await page.goto(url);
  return waitForState(page, (state) => state.ticks >= 20);
}

/**
 * Presses Tab until the item with this label has the focus.
 * @param {Page} page
 * @param {string} label
 */
export async function focusItem(page, label) {
  for (let pressCount = 0; (await waitForTicks(page)).focus !== label; pressCount++) {
    assert.ok(pressCount < 20, `Tab does not reach ${label}`);
    await page.keyboard.press("Tab");
  }
}

/** @param {string} name */
export function readReplay(name) {
  return readFile(path.join(ROOT_DIRECTORY, `assets/replays/${name}.replay`), "utf8");
}
