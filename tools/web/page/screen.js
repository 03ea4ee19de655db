// The handheld's screen and lights.

import { byId, make } from "./elements.js";

const canvas = byId("screen", HTMLCanvasElement);

/** @param {{pixels: Uint8Array<ArrayBuffer>, brightness: number, lights: number}} picture */
export function show({ pixels, brightness, lights }) {
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), canvas.width);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  // The eye sees a dimmed panel, and a faint light, as far brighter than they are.
  canvas.style.opacity = String(Math.min(1, brightness / 0.75) ** 0.4);
  const levels = [lights >> 16, (lights >> 8) & 255, lights & 255];
  const color = levels.map((level) => Math.round((255 * level) / Math.max(...levels)));
  byId("lights").style.setProperty("--light", lights ? `rgb(${color})` : "");
  byId("asleep").hidden = brightness > 0;
  byId("cover").hidden = true;
}

/** Hides the picture behind a message, until the next. @param {string} text @param {Node[]} buttons */
export function cover(text, ...buttons) {
  byId("cover").replaceChildren(make("p", text), ...buttons);
  byId("cover").hidden = false;
}
