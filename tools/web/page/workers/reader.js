// Reads a stored file's games, in a Python of its own so that the game goes on undisturbed.

import { pythonModule } from "./python.js";

const reading = pythonModule("reading");

self.onmessage = async ({ data: { name, file }, ports: [answers] }) => {
  answers.postMessage(JSON.parse((await reading).report(name, file)));
};
