// The running game. Its Python is in a worker, which asks here whenever it waits for a button.

import { cover, show } from "./screen.js";
import { tone } from "./speaker.js";

/** @typedef {import("./storage.js").Bytes} Bytes */

export class Game {
  #id = String(Math.random());
  #worker = new Worker("workers/game.js", { type: "module" });
  #listening = new AbortController();
  #isShown = false;
  /** What the buttons have done since the game last asked. @type {string[]} */
  #events = [];
  /** Ends the game's wait, if it is waiting. @type {(() => void) | undefined} */
  #answer;

  /**
   * @param {Bytes | undefined} file
   * @param {number | undefined} seed
   * @param {{save(file: Bytes): void, offerFiles(): void, fail(why: string): void}} page
   */
  constructor(file, seed, page) {
    const { signal } = this.#listening;
    /** @type {Record<string, (value: any) => void>} */
    const handlers = {
      ...page,
      tone,
      show: (picture) => {
        this.#isShown = true;
        show(picture);
      },
      wait: (ms) => this.#wait(ms, (events) => this.#worker.postMessage({ events })),
    };
    this.#worker.addEventListener("message", ({ data }) => handlers[data.kind](data.value), {
      signal,
    });
    this.#worker.onerror = (error) => page.fail(error.message ?? "a file is missing");
    navigator.serviceWorker?.addEventListener(
      "message",
      ({ data, ports }) => {
        if (data.game === this.#id) this.#wait(data.ms, (events) => ports[0].postMessage(events));
      },
      { signal },
    );
    cover("Shuffling…");
    this.#worker.postMessage({ id: this.#id, file, seed });
  }

  /** @param {string} button @param {boolean} isDown */
  press(button, isDown) {
    if (!this.#isShown) return;
    this.#events.push((isDown ? "+" : "-") + button);
    this.#answer?.();
  }

  stop() {
    this.#listening.abort();
    this.#worker.terminate();
    this.#answer?.();
    tone(0);
  }

  /** @param {number} ms @param {(events: string) => void} reply */
  #wait(ms, reply) {
    this.#answer?.(); // a request that was cut off must not take the next press
    const answer = () => {
      clearTimeout(timer);
      this.#answer = undefined;
      reply(this.#events.splice(0).join(" "));
    };
    const timer = setTimeout(answer, ms);
    this.#answer = answer;
    if (this.#events.length || !ms) answer();
  }
}
