// The eight buttons, worked by the keyboard, a mouse or any number of fingers.

import { byId } from "./elements.js";

/** The simulator's keys. @type {Record<string, string>} */
const KEYS = {
  arrowleft: "LEFT",
  arrowright: "RIGHT",
  arrowup: "UP",
  arrowdown: "DOWN",
  a: "A",
  x: "A",
  " ": "A",
  b: "B",
  z: "B",
  backspace: "B",
  enter: "START",
  tab: "SELECT",
  h: "SELECT",
};
const MENU_KEYS = ["Tab", "Enter", " "];
const PAD_MIDDLE = 0.08; // of the pad's width: a thumb there points nowhere

/** @param {(button: string, isDown: boolean) => void} report */
export function watchButtons(report) {
  const handheld = byId("handheld");
  const pad = byId("pad");
  /** The button that each key or finger holds. @type {Map<string | number, string>} */
  const holders = new Map();

  /** @param {string | number} holder @param {string} [button] none lets go */
  function hold(holder, button) {
    const before = new Set(holders.values());
    if (button) holders.set(holder, button);
    else holders.delete(holder);
    const after = new Set(holders.values());
    for (const each of new Set([...before, ...after])) {
      if (before.has(each) === after.has(each)) continue;
      handheld.querySelector(`[data-key=${each}]`)?.classList.toggle("held", after.has(each));
      report(each, after.has(each));
    }
  }

  /** @param {PointerEvent} event */
  function direction(event) {
    const { left, top, width } = pad.getBoundingClientRect();
    const x = (event.clientX - left) / width - 0.5;
    const y = (event.clientY - top) / width - 0.5;
    if (Math.hypot(x, y) < PAD_MIDDLE) return undefined;
    if (Math.abs(x) > Math.abs(y)) return x > 0 ? "RIGHT" : "LEFT";
    return y > 0 ? "DOWN" : "UP";
  }

  addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const isInMenu = document.activeElement?.matches("button:not([data-key])");
    if (isShortcut || document.querySelector("dialog[open]")) return;
    if (isInMenu && MENU_KEYS.includes(event.key)) return;
    if (event.key === "Escape") (isInMenu ? handheld : byId("open-scores")).focus();
    const button = KEYS[event.key.toLowerCase()];
    if (!button) return;
    event.preventDefault();
    handheld.focus();
    if (!event.repeat) hold(event.code, button);
  });
  addEventListener("keyup", (event) => hold(event.code));
  addEventListener("blur", () => {
    for (const holder of [...holders.keys()]) hold(holder);
  });

  handheld.addEventListener("pointerdown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.button !== 0) return;
    if (pad.contains(target)) pad.setPointerCapture(event.pointerId);
    hold(event.pointerId, pad.contains(target) ? direction(event) : target.dataset.key);
  });
  pad.addEventListener("pointermove", (event) => {
    if (pad.hasPointerCapture(event.pointerId)) hold(event.pointerId, direction(event));
  });
  addEventListener("pointerup", (event) => hold(event.pointerId));
  addEventListener("pointercancel", (event) => hold(event.pointerId));
  handheld.addEventListener("contextmenu", (event) => event.preventDefault());
}
