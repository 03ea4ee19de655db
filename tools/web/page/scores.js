// The Scores dialog: the games in a stored file, its exports, and carrying on from it.

import { button, byId, download, make } from "./elements.js";
import { carryOn, explain, isPlaying, ownFile } from "./session.js";
import { earlierFiles } from "./storage.js";

/** @typedef {import("./storage.js").Bytes} Bytes */
/**
 * What `browser/reading.py` finds in a file.
 * @typedef {object} Reading
 * @property {string} [refusal]
 * @property {string} warnings
 * @property {boolean} is_whole
 * @property {string} summary
 * @property {string[][]} table with its headings first
 * @property {string} key to the marks in the table
 * @property {{label: string, name: string, text: string}[]} exports
 */

const MOST_BYTES = 4 * 2 ** 20; // several times a stored file, so no more of any file is needed
const picker = byId("file", HTMLInputElement);
/** It lasts while the dialog is open. @type {Worker | undefined} */
let reader;
/** Where the answer about the latest file comes. @type {MessagePort | undefined} */
let answers;

/** @param {string} text */
function say(text) {
  byId("verdict").textContent = text;
}

function clear() {
  answers?.close();
  byId("games").hidden = true;
  say("");
}

function stopReader() {
  reader?.terminate();
  reader = undefined;
  clear();
}

/** @param {string} name @param {Bytes} file @param {boolean} isOwn */
function read(name, file, isOwn) {
  clear();
  say(`Reading ${name}…`);
  reader ??= new Worker("workers/reader.js", { type: "module" });
  reader.onerror = (error) => {
    stopReader();
    say(`${name} could not be read: ${error.message ?? "reload the page"}`);
  };
  const { port1, port2 } = new MessageChannel();
  answers = port1;
  answers.onmessage = (/** @type {MessageEvent<Reading>} */ { data }) => {
    say(data.refusal ?? data.warnings);
    if (data.refusal) return;
    showGames(name, data);
    if (isOwn || !data.is_whole) return;
    byId("games-actions").append(button("Carry on from this file…", () => replace(name, file)));
  };
  reader.postMessage({ name, file }, [port2]);
}

/** @param {string} name @param {Reading} reading */
function showGames(name, { summary, table, key, exports }) {
  const rows = table.map((row, at) =>
    make("tr", ...row.map((text) => make(at ? "td" : "th", text))),
  );
  const downloads = exports.map((each) => button(each.label, () => download(each.name, each.text)));
  byId("games-name").textContent = name;
  byId("games-summary").textContent = summary;
  byId("games-key").textContent = key;
  byId("games-actions").replaceChildren(...downloads);
  byId("games-table").replaceChildren(...rows);
  byId("games").hidden = false;
}

/** @param {string} name @param {Bytes} file @param {import("./storage.js").Earlier} [earlier] */
async function replace(name, file, earlier) {
  if (!isPlaying())
    return say("The game is not running in this tab, so its file cannot be changed here.");
  const question = `Carry on from ${name}?\n\nIts scores, settings and games take the place of this page's. Those are kept, and you can go back to them here.`;
  if (!confirm(question)) return;
  try {
    await carryOn(file, earlier);
    clear();
    say(`The page now plays from ${name}.`);
  } catch (error) {
    say(`Nothing was changed, because ${explain(error)}.`);
  }
  listEarlier();
}

async function listEarlier() {
  const items = (await earlierFiles().catch(() => [])).reverse().map((earlier) => {
    const name = `the file replaced on ${new Date(earlier.replaced).toLocaleString()}`;
    return make(
      "li",
      `Replaced on ${new Date(earlier.replaced).toLocaleString()}`,
      button("Go back to it…", () => replace(name, earlier.file, earlier)),
      button("Download it", () => download("canasta.sav", earlier.file)),
    );
  });
  byId("earlier-files").replaceChildren(...items);
  byId("earlier").hidden = !items.length;
}

/** @param {(file: Bytes) => void} use */
async function withOwnFile(use) {
  const file = await ownFile();
  if (file) use(file);
  else say("This page has stored nothing yet.");
}

export function setUpScores() {
  byId("open-scores").addEventListener("click", listEarlier);
  byId("scores").addEventListener("close", stopReader);
  byId("choose").onclick = () => picker.click();
  byId("show-own").onclick = () => withOwnFile((file) => read("This page's file", file, true));
  byId("download-own").onclick = () => withOwnFile((file) => download("canasta.sav", file));
  picker.onchange = async () => {
    const chosen = picker.files?.[0];
    if (!chosen) return;
    try {
      read(chosen.name, new Uint8Array(await chosen.slice(0, MOST_BYTES).arrayBuffer()), false);
    } catch {
      clear();
      say(`${chosen.name} could not be read. Is its drive still connected?`);
    }
    picker.value = ""; // so that the same file can be chosen again
  };
}
