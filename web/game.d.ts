// The part of wasm-bindgen's `game.js` that the loader uses, and the functions that the engine adds to the page.

export default function initialize(options: { module_or_path: BufferSource }): Promise<unknown>;

declare global {
  /** Returns the `--state` JSON. */
  function getGameState(): string;
  /** Runs a script's ticks at once, on the real saves. Throws if a line is invalid. */
  function playScript(text: string): void;
}
