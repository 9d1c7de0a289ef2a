// The web build in headless Chromium. Every wait is for a state, so no result depends on the machine's speed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as support from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const { focusItem, getState, openGame, readReplay, waitForState, waitForTicks, waitUntil } = support;
const SITES_DIRECTORY = path.join(support.TARGET_DIRECTORY, "web-tests/sites");
const { withPage, close, port } = await support.startBrowser(SITES_DIRECTORY);
after(close);

/** @type {(page: Page, script: string) => Promise<void>} */
const playScript = (page, script) => page.evaluate((text) => globalThis.playScript(text), script);
/** @type {(page: Page, name: string) => Promise<string>} */
const readSave = (page, name) => page.evaluate((key) => localStorage.getItem(key) ?? "", `ridgeline/ridgeline/${name}`);
/** @type {(page: Page, pattern: RegExp) => Promise<unknown>} */
const waitForNotice = (page, pattern) => waitForState(page, (state) => pattern.test(String(state.notices)));
/** @type {(page: Page, pattern: RegExp) => Promise<unknown>} */
const waitForMessage = (page, pattern) => page.locator("#message").filter({ hasText: pattern }).waitFor();
/** @type {(page: Page) => Promise<number[]>} */
const getCanvasSize = (page) => page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => [canvas.width, canvas.height]);

/**
 * Goes from the first level back to the map, and plays the part of the tour that starts and finishes that level.
 * @param {Page} page
 */
async function finishFirstLevel(page) {
  const tour = await readReplay("tour");
  const levelInput = tour.slice(tour.indexOf("tap Return\nwait 1\n"), tour.indexOf("shot level-results"));
  await playScript(page, `tap Escape\nwait 20\n${"tap Down\n".repeat(3)}tap Return\nwait 30\n${levelInput}`);
  assert.equal((await getState(page)).screen, "results");
}

test("the title shows after at most 4 MB gzipped, with a full loading bar", (context) =>
  withPage(async (page) => {
    /** @type {Set<string>} */
    const paths = new Set();
    // The music never arrives, which shows that the title does not wait for it.
    await page.route("**/*.ogg", () => {});
    page.on("response", (response) => paths.add(new URL(response.url()).pathname.replace(/\/$/, "/index.html")));
    assert.equal((await openGame(page, "game/")).screen, "title");
    let byteCount = 0;
    for (const file of paths) {
      assert.ok(file.startsWith("/game/"), file);
      byteCount += gzipSync(await readFile(path.join(SITES_DIRECTORY, file))).length;
    }
    context.diagnostic(`${byteCount} bytes gzipped: ${[...paths].join(" ")}`);
    assert.ok(byteCount <= 4_000_000, `${byteCount} bytes`);
    assert.equal(await page.locator("#progress").evaluate((/** @type {HTMLProgressElement} */ bar) => bar.position), 1);
    assert.deepEqual([await page.title(), await page.locator("#overlay").isHidden()], ["Ridgeline", true]);
  }));

test("keys start a level, a replay finishes it, and the progress survives a reload", () =>
  withPage(async (page) => {
    await openGame(page, "game/");
    await page.keyboard.press("Enter");
    await waitForState(page, (state) => state.screen === "map");
    await waitForTicks(page, 30);
    await page.keyboard.press("Enter");
    const { player: start } = await waitForState(page, (state) => state.level === "first-light");
    await page.keyboard.down("ArrowRight");
    await waitForState(page, (state) => state.player.x > start.x + 50);
    await page.keyboard.up("ArrowRight");
    await finishFirstLevel(page);
    const state = await openGame(page, "game/");
    assert.deepEqual([state.screen, state.completed, state.notices], ["title", ["first-light"], undefined]);
  }));

test("the whole game's replay has the same states as the native build's", () =>
  withPage(async (page) => {
    // With no frames, only the script runs ticks.
    await page.addInitScript(() => (globalThis.requestAnimationFrame = () => 0));
    const lines = (await readReplay("full")).split("\n");
    // The final state has no position, so two states inside levels are compared too.
    for (const lineCount of [1000, 4000, lines.length]) {
      const [script, file] = [lines.slice(0, lineCount).join("\n"), path.join(SITES_DIRECTORY, "native.replay")];
      await writeFile(file, script);
      const flags = ["--headless", "--state", "--backend", "cpu", "--replay", file];
      const expected = JSON.parse(execFileSync(path.join(support.TARGET_DIRECTORY, "debug/game"), flags, { encoding: "utf8" }));
      assert.ok(lineCount === lines.length ? expected.completed.length === 15 : expected.player);
      await page.goto("game/");
      await waitForState(page, (state) => state.ticks === 0);
      await playScript(page, script);
      assert.deepEqual(await getState(page), expected);
      await page.evaluate(() => localStorage.clear());
    }
  }));

test("the mouse opens the options, where typing, an input method and pasting edit the name", () =>
  withPage(
    async (page) => {
      await openGame(page, "game/");
      for (let y = 380; (await waitForTicks(page)).focus !== "Options"; y += 20) {
        assert.ok(y < 720, "the pointer never reached Options");
        await page.mouse.move(640, y);
      }
      await page.mouse.down();
      await page.mouse.up();
      await waitForState(page, (state) => state.screen === "options");
      await focusItem(page, "Name");
      await page.locator("textarea:focus").waitFor();
      await page.keyboard.press("Control+a");
      await page.keyboard.type("<b>Zoëx");
      await page.keyboard.press("Backspace");
      const session = await page.context().newCDPSession(page);
      await session.send("Input.imeSetComposition", { text: "やま", selectionStart: 2, selectionEnd: 2 });
      await session.send("Input.insertText", { text: "山" });
      await page.evaluate(() => navigator.clipboard.writeText("!"));
      await page.keyboard.press("Control+v");
      await waitUntil(() => readSave(page, "profiles.toml"), (text) => text.includes('"<b>Zoë山!"'));
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("a gamepad's stick runs, its Start button pauses, and unplugging it pauses", () =>
  withPage(async (page) => {
    /** @type {(stickX: number, pressedIndex?: number) => Promise<unknown>} */
    const setGamepad = (stickX, pressedIndex = -1) =>
      page.evaluate(
        ([x, pressed]) => {
          const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === pressed, value: Number(index === pressed) }));
          const gamepad = { id: "Mock (STANDARD GAMEPAD Vendor: 054c Product: 0ce6)", connected: true, axes: [x, 0, 0, 0], buttons };
          Object.assign(navigator, { getGamepads: () => [gamepad, null] });
        },
        [stickX, pressedIndex],
      );
    const { player: start } = await openGame(page, "game/?level=first-light");
    await setGamepad(1);
    await waitForState(page, (state) => state.player.x > start.x + 50);
    await setGamepad(0, 9);
    await waitForState(page, (state) => state.screen === "pause");
    await setGamepad(0);
    await waitForTicks(page);
    await setGamepad(0, 9);
    await waitForState(page, (state) => state.screen === "level");
    await page.evaluate(() => void Object.assign(navigator, { getGamepads: () => [] }));
    await waitForState(page, (state) => state.screen === "pause");
  }));

test("downloaded music plays after the first gesture, in buffers that do not overlap", () =>
  withPage(async (page) => {
    /** @type {{start: number, length: number, peak: number}[]} */
    const buffers = [];
    await page.exposeFunction("recordBuffer", buffers.push.bind(buffers));
    await page.addInitScript(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (time = 0) {
        const samples = this.buffer?.getChannelData(0) ?? [];
        Reflect.get(globalThis, "recordBuffer")({ start: Math.round(time * 48000), length: samples.length, peak: Math.max(...samples) });
        start.call(this, time);
      };
    });
    await openGame(page, "game/");
    assert.equal(buffers.length, 0);
    // This key has no sound effect.
    await page.keyboard.press("x");
    await waitUntil(async () => buffers.filter(({ peak }) => peak > 0.01).length, (count) => count >= 10);
    buffers.slice(1).forEach(({ start }, index) => assert.ok(start >= buffers[index].start + buffers[index].length));
  }));

test("the first input downloads every sound effect", () =>
  withPage(async (page) => {
    /** @type {string[]} */
    const names = [];
    page.on("response", (response) => response.ok() && response.url().endsWith(".wav") && names.push(path.basename(response.url())));
    await openGame(page, "game/");
    await page.keyboard.press("x");
    const expected = String((await readdir(path.join(support.ROOT_DIRECTORY, "assets/sounds"))).sort());
    await waitUntil(async () => String(names.sort()), (actual) => actual === expected);
  }));

test("the canvas follows the window and the pixel density, and F11 toggles fullscreen", () =>
  withPage(
    async (page) => {
      await openGame(page, "game/");
      assert.deepEqual(await getCanvasSize(page), [1280, 720]);
      await page.setViewportSize({ width: 300, height: 400 });
      await waitUntil(() => getCanvasSize(page), (size) => String(size) === "600,800");
      for (const expected of [true, false]) {
        await page.keyboard.press("F11");
        await waitUntil(() => page.evaluate(() => document.fullscreenElement !== null), (actual) => actual === expected);
      }
    },
    { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 },
  ));

test("a hidden tab pauses the level and runs no ticks", () =>
  withPage(async (page) => {
    /** @type {(isHidden: boolean) => Promise<unknown>} */
    const setHidden = (isHidden) =>
      // Headless Chromium never hides a page itself.
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, isHidden);
    await openGame(page, "game/?level=first-light");
    await setHidden(true);
    const { screen, ticks } = await getState(page);
    for (let frameIndex = 0; frameIndex < 10; frameIndex++) {
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    assert.deepEqual([screen, (await getState(page)).ticks], ["pause", ticks]);
    await setHidden(false);
    assert.equal((await waitForTicks(page)).screen, "pause");
  }));

test("on a touch screen two fingers run and jump, and a tap chooses a menu item", () =>
  withPage(
    async (page) => {
      const { player: start } = await openGame(page, "game/?level=first-light");
      const session = await page.context().newCDPSession(page);
      const [right, jump] = [{ id: 1, x: 252, y: 620 }, { id: 2, x: 1164, y: 608 }];
      // This checks every frame, and a frame simulates less time than a jump takes.
      const isJumpingRight = (/** @type {{x: number, y: number}} */ origin) => {
        const { player } = JSON.parse(globalThis.getGameState());
        return player.x > origin.x + 10 && player.y < origin.y - 40;
      };
      await Promise.all([
        page.waitForFunction(isJumpingRight, start),
        waitForTicks(page).then(() => session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [right, jump] })),
      ]);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await page.touchscreen.tap(1216, 124);
      await waitForState(page, (state) => state.screen === "pause");
      await waitForTicks(page, 20);
      // Options is the middle one of the pause page's five buttons.
      await page.touchscreen.tap(640, 390);
      await waitForState(page, (state) => state.screen === "options");
    },
    { hasTouch: true },
  ));

test("a full storage gives a notice and keeps the earlier save", () =>
  withPage(async (page) => {
    await openGame(page, "game/?level=first-light");
    await finishFirstLevel(page);
    const expected = await readSave(page, "progress-1.toml");
    assert.match(expected, /best_ticks/);
    await page.evaluate(() => {
      for (let length = 1 << 23; length >= 1; length >>= 1) {
        try {
          localStorage.setItem(`filler-${length}`, "x".repeat(length));
        } catch {
          // A smaller entry may still fit.
        }
      }
    });
    await page.keyboard.press("F11");
    await waitForNotice(page, /storage for this site is full/);
    assert.equal(await readSave(page, "progress-1.toml"), expected);
    assert.deepEqual((await openGame(page, "game/")).completed, ["first-light"]);
  }));

test("a blocked storage gives one notice, and the game plays", () =>
  withPage(async (page) => {
    await page.addInitScript(() => {
      const throwSecurityError = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      Object.defineProperty(globalThis, "localStorage", { get: throwSecurityError });
    });
    const { notices } = await openGame(page, "game/?level=first-light");
    assert.match(notices.join("\n"), /^.*the browser blocks this site's storage.*$/);
    await finishFirstLevel(page);
  }));

test("a stale tab does not overwrite what another tab has saved", () =>
  withPage(async (stalePage) => {
    await openGame(stalePage, "game/?level=first-light");
    const page = await stalePage.context().newPage();
    await openGame(page, "game/?level=first-light");
    await finishFirstLevel(page);
    const expected = await readSave(page, "progress-1.toml");
    await page.close();
    await waitUntil(() => readSave(stalePage, "progress-1.toml"), (text) => text === expected);
    await playScript(stalePage, "tap F11\nwait 2");
    await waitForNotice(stalePage, /saved in another tab/);
    assert.deepEqual([await readSave(stalePage, "progress-1.toml"), await readSave(stalePage, "settings.toml")], [expected, ""]);
  }));

test("a link carries the seed of a descent, and gives the same run", () =>
  withPage(
    async (page) => {
      await page.addInitScript(() => (globalThis.requestAnimationFrame = () => 0));
      /** @param {string} url */
      const slideToResults = async (url) => {
        await page.goto(url);
        await waitForState(page, (state) => state.ticks === 0);
        await playScript(page, "down Right\ndown Down\nwait 3000\nup Right\nup Down\nwait 30\n");
        return getState(page);
      };
      const expected = await slideToResults(`game/?seed=${encodeURIComponent("zoë & 1")}#top`);
      assert.deepEqual([expected.screen, expected.seed], ["results", "zoë & 1"]);
      await playScript(page, `${"tap Tab\nwait 2\n".repeat(3)}tap Return\nwait 2\n`);
      const link = String((await getState(page)).notices[0]).replace("Copied ", "");
      assert.match(link, /\/game\/\?seed=zo%C3%AB\+%26\+1$/);
      assert.deepEqual(await slideToResults(link), expected);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("an unknown level is shown as text, and other parameters are ignored", () =>
  withPage(
    async (page) => {
      assert.equal((await openGame(page, "game/?assets=x&data-dir=x&help=1&level=ropeway")).level, "ropeway");
      await page.goto("game/?level=<b>x</b>");
      await waitForMessage(page, /<b>x<\/b>: no such file.*first-light/);
    },
    {},
    [/no such file/],
  ));

test("the tutorial takes keys in an iframe of another site, and saves in one of the same site", () =>
  withPage(async (page) => {
    for (const host of ["localhost", "127.0.0.1"]) {
      const iframe = `<iframe src="http://${host}:${port}/tutorial/" width="640" height="360"></iframe>`;
      await writeFile(path.join(SITES_DIRECTORY, "index.html"), `<link rel="icon" href="data:,">${iframe}`);
      await page.goto("/");
      await waitForState(page.frames()[1], (state) => state.page === "Gem Garden");
      await page.mouse.click(20, 300);
      await page.keyboard.press("Enter");
      await waitForState(page.frames()[1], (state) => state.page === undefined);
    }
    await page.keyboard.down("ArrowRight");
    await waitUntil(() => page.evaluate(() => Object.values(localStorage).join()), (text) => /gems = \[\d/.test(text));
  }));

test("the dungeon starts with Enter, fires 2,000 bullets, and saves its language", () =>
  withPage(async (page) => {
    await openGame(page, "dungeon/");
    await page.keyboard.press("Enter");
    await waitForState(page, (state) => state.page === undefined);
    const state = await page.evaluate(() => {
      globalThis.playScript("tap Q\nwait 85");
      return JSON.parse(globalThis.getGameState());
    });
    assert.ok(state.enemies === 500 && state.bullets >= 2000, JSON.stringify(state));
    await openGame(page, "dungeon/");
    await focusItem(page, "Language");
    await page.keyboard.press("ArrowRight");
    await waitUntil(() => page.evaluate(() => Object.values(localStorage).join()), (text) => /language = "es"/.test(text));
    assert.equal((await openGame(page, "dungeon/")).focus, "Jugar");
  }));

test("pixels reach the canvas in order, and GLSL gives a clear error", () =>
  withPage(
    async (page) => {
      await openGame(page, "fixture/");
      const readPixel = (/** @type {HTMLCanvasElement} */ canvas) => [...(canvas.getContext("2d")?.getImageData(9, 9, 1, 1).data ?? [])];
      assert.deepEqual(await page.locator("canvas").evaluate(readPixel), [10, 120, 230, 255]);
      await page.keyboard.press("s");
      await waitForMessage(page, /GLSL shaders are not supported in a browser/);
    },
    {},
    [/GLSL/],
  ));

test("a panic is shown on the page", () =>
  withPage(
    async (page) => {
      await openGame(page, "fixture/");
      await Promise.all([page.waitForEvent("pageerror"), page.keyboard.press("p")]);
      await waitForMessage(page, /the fixture panicked/);
    },
    {},
    [/the fixture panicked/, /unreachable/],
  ));

test("a declined close request makes the browser ask, and quitting runs the exit hook", () =>
  withPage(async (page) => {
    await openGame(page, "fixture/");
    await page.mouse.click(9, 9);
    const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
    assert.equal((await waitForTicks(page)).has_exited, false);
    await page.keyboard.press("q");
    await waitForMessage(page, /The game has ended/);
    assert.equal((await getState(page)).has_exited, true);
  }));
