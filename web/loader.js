// Downloads and starts the game, and shows its progress, its end or its error.

import initialize from "./game.js";

const overlay = /** @type {HTMLElement} */ (document.getElementById("overlay"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const restartButton = /** @type {HTMLButtonElement} */ (document.getElementById("restart"));

/** Whether the engine has reported a start or an end. */
let hasReported = false;

/** @param {string} text */
function showFinalMessage(text) {
  message.textContent = text;
  progress.hidden = true;
  restartButton.hidden = false;
  overlay.hidden = false;
}

/**
 * The bar's maximum is set at build time, because `Content-Length` is the compressed size.
 * @param {string} url
 * @returns {Promise<ArrayBuffer>}
 */
async function downloadWithProgress(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) {
    throw new Error(`${url}: the server answered with status ${response.status}`);
  }
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

addEventListener("ridgeline-start", () => {
  hasReported = true;
  overlay.hidden = true;
});
addEventListener("ridgeline-end", (event) => {
  const error = /** @type {CustomEvent<string | null>} */ (event).detail;
  hasReported = true;
  showFinalMessage(error === null ? "The game has ended." : `Error: ${error}`);
});
restartButton.addEventListener("click", () => location.reload());

try {
  await initialize({ module_or_path: await downloadWithProgress("game_bg.wasm") });
  throw new Error("`main` returned without running an `App`. Wrap it in `engine::run_main` to see its error.");
} catch (error) {
  // `App::run` leaves `main` by throwing, after it has reported.
  if (!hasReported) {
    console.error(error);
    showFinalMessage(`The game could not start. ${error}`);
  }
}
