// Runs the game. Its loop never returns, so it has to wait for buttons from inside Python.

import { pythonModule } from "./python.js";

const LONGEST_REQUEST_MS = 2000; // a new version cannot take over while a request is open
const ATTEMPTS = 3; // a phone may stop the service worker in the middle of a request

/** @param {string} kind */
const telling = (kind) => (/** @type {unknown} */ value) => postMessage({ kind, value });

/** For browsers that can suspend WebAssembly until a promise is kept. @param {number} ms */
function wait(ms) {
  return new Promise((resolve) => {
    self.onmessage = ({ data }) => resolve(data.events);
    telling("wait")(ms);
  });
}

/**
 * For the others: a request that blocks, which the service worker passes to the page.
 * @param {string} game @param {number} ms
 */
function waitBlocking(game, ms) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const request = new XMLHttpRequest();
    request.open("GET", `../wait?game=${game}&ms=${Math.min(ms, LONGEST_REQUEST_MS)}`, false);
    try {
      request.send();
      if (request.getResponseHeader("Canasta-Buttons")) return request.responseText;
    } catch (error) {
      console.warn(error);
    }
  }
  throw new Error("this browser can play only from an HTTPS address, with site data allowed");
}

self.onmessage = async ({ data: { id, file, seed } }) => {
  const machine = await pythonModule("machine");
  const worker = {
    wait,
    waitBlocking: (/** @type {number} */ ms) => waitBlocking(id, ms),
    /** @param {Uint8Array} pixels @param {number} brightness @param {number} lights */
    show: (pixels, brightness, lights) => telling("show")({ pixels, brightness, lights }),
    tone: telling("tone"),
    save: telling("save"),
    offerFiles: telling("offerFiles"),
  };
  if ("Suspending" in WebAssembly) await machine.play.callPromising(worker, file, seed);
  else machine.play(worker, file, seed);
};
