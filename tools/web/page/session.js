// This tab's turn at the game: only one tab plays at a time, and it saves or says why it cannot.

import { button, byId, dismiss, download, notify } from "./elements.js";
import { Game } from "./game.js";
import { cover } from "./screen.js";
import * as storage from "./storage.js";

/** @typedef {storage.Bytes} Bytes */

const LOCK = "canasta";

/** @type {Game | undefined} */
let game;
/** The file as the game last saved it, even if the browser did not. @type {Bytes | undefined} */
let latest;
let isUnsaved = false;
let hasPlayed = false;
/** Gives up this tab's lock, or its place in the queue for it. */
let leave = () => {};

addEventListener("beforeunload", (event) => {
  if (isUnsaved && hasPlayed) event.preventDefault();
});

/** Plays as soon as no other tab does, or at once if told to `steal` the game from it. */
export async function begin(steal = false) {
  leave();
  const leaving = new AbortController();
  const left = new Promise((resolve) => leaving.signal.addEventListener("abort", resolve));
  leave = () => leaving.abort();
  try {
    if (!steal && (await navigator.locks.query()).held?.some(({ name }) => name === LOCK)) {
      stepAside();
    }
    const options = steal ? { steal } : { signal: leaving.signal };
    await navigator.locks.request(LOCK, options, () => resume().then(() => left));
  } catch (error) {
    if (leaving.signal.aborted) return;
    const wasStolen = error instanceof DOMException && error.name === "AbortError";
    // Plain HTTP has no locks. Even so, `storage.save` lets no tab write over another's play.
    if (wasStolen) stepAside();
    else resume();
  }
}

async function resume() {
  latest = await storage.open().catch(warnUnsaved);
  isUnsaved = false;
  start();
}

function start() {
  const seed = new URLSearchParams(location.search).get("seed");
  const isSeed = /^\d+$/.test(seed ?? "") && Number(seed) < 2 ** 32;
  if (seed !== null && !isSeed) {
    const text =
      "The address's seed is not a whole number from 0 to 4294967295, so it is not used.";
    notify(
      "seed",
      text,
      button("OK", () => dismiss("seed")),
    );
  }
  game?.stop();
  game = new Game(latest, isSeed ? Number(seed) : undefined, {
    save,
    offerFiles: () => byId("open-scores").click(),
    fail: (why) =>
      stop(
        `The game stopped: ${why}`,
        button("Reload", () => location.reload()),
      ),
  });
}

/** Ends the game, and says why on its screen. @param {string} why @param {Node[]} buttons */
function stop(why, ...buttons) {
  game?.stop();
  game = undefined;
  cover(why, ...buttons);
}

function stepAside() {
  stop(
    "Canasta is open in another tab.",
    button("Play here instead", () => begin(true)),
  );
  const file = latest;
  if (isUnsaved && file) {
    dismiss("unsaved");
    dismiss("left");
    const text = "This tab's last moves are not saved. They are in its own file.";
    notify(
      "left",
      text,
      button("Download it", () => download("canasta.sav", file)),
    );
  }
  latest = undefined;
}

/** @param {Bytes} file */
async function save(file) {
  latest = file;
  try {
    await storage.save(file);
    isUnsaved = false;
    dismiss("unsaved");
  } catch (error) {
    isUnsaved = true;
    if (error instanceof storage.Overtaken) stepAside();
    else warnUnsaved(error);
  }
}

/** @param {unknown} error @returns {undefined} */
function warnUnsaved(error) {
  const text = `Not saving: ${explain(error)}. You can play on, but download your file before you leave.`;
  notify(
    "unsaved",
    text,
    button("Download it", () => latest && download("canasta.sav", latest)),
  );
}

/** Says in a few words why the browser did not store something. @param {unknown} error */
export function explain(error) {
  if (error instanceof storage.Overtaken) return "another tab has the game";
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "the browser's storage is full" : "the browser refuses storage to this page";
}

/** @param {string} name @param {boolean} isDown */
export function press(name, isDown) {
  if (!game) return;
  if (!hasPlayed) navigator.storage?.persist().catch(() => {}); // or a full disk may evict the scores
  hasPlayed = true;
  game.press(name, isDown);
}

export const isPlaying = () => Boolean(game);
export const isUntouched = () => !hasPlayed;
export const ownFile = async () => latest ?? storage.peek().catch(() => undefined);

/**
 * Plays on from another file, and keeps the page's own. If that cannot be stored, nothing changes.
 * @param {Bytes} file @param {storage.Earlier} [forget] the earlier file that this one is
 */
export async function carryOn(file, forget) {
  stop("Shuffling…");
  try {
    await storage.save(file, { keep: latest, forget });
    latest = file;
    isUnsaved = false;
    dismiss("unsaved");
  } finally {
    start();
  }
}
