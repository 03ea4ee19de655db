// Puts the page together.

import { watchButtons } from "./buttons.js";
import { byId } from "./elements.js";
import { goOffline } from "./offline.js";
import { setUpScores } from "./scores.js";
import { begin, press } from "./session.js";

for (const name of ["scores", "install", "help"]) {
  const dialog = byId(name, HTMLDialogElement);
  byId(`open-${name}`).addEventListener("click", () => dialog.showModal());
  dialog.addEventListener("close", () => byId("handheld").focus());
}
setUpScores();
watchButtons(press);
await goOffline();
begin();
