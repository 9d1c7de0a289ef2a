// Prints the main thread's CPU time in each animation frame at 1280 x 720, on the title and running right in each level.
// Run it after `make test-web`, with `node web/tests/frame-times.js [LEVEL...]`.

import { readdir } from "node:fs/promises";
import path from "node:path";
import { ROOT_DIRECTORY, TARGET_DIRECTORY, openGame, startBrowser, waitForTicks } from "./support.js";

const files = await readdir(path.join(ROOT_DIRECTORY, "assets/levels"));
const allLevels = files.filter((file) => file.endsWith(".tmx")).map((file) => path.basename(file, ".tmx"));
const { withPage, close } = await startBrowser(path.join(TARGET_DIRECTORY, "web"));
console.log("| Screen | Frames | Median, ms | 99th percentile |\n|---|---|---|---|");
for (const level of process.argv.length > 2 ? process.argv.slice(2) : ["", ...allLevels]) {
  await withPage(async (page) => {
    await openGame(page, `/?level=${level}`);
    // The browser first has to replace its baseline code with optimised code.
    await waitForTicks(page, 300);
    await page.keyboard.down("ArrowRight");
    const browser = page.context().browser();
    await browser?.startTracing(page, { categories: ["devtools.timeline"] });
    await waitForTicks(page, 300);
    /** @type {{name: string, tdur?: number}[]} */
    const events = JSON.parse(String(await browser?.stopTracing())).traceEvents;
    const durations = events.flatMap(({ name, tdur }) => (name === "FireAnimationFrame" && tdur ? [tdur / 1000] : []));
    durations.sort((first, second) => first - second);
    const [median, tail] = [0.5, 0.99].map((fraction) => durations[Math.floor(fraction * durations.length)].toFixed(1));
    console.log(`| ${level || "title"} | ${durations.length} | ${median} | ${tail} |`);
  });
}
await close();
