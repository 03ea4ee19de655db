// Reads a stored file's games, in a Python of its own so that the game goes on undisturbed.

import { pythonModule } from "./python.js";

self.onmessage = async ({ data: { name, file } }) => {
  const reading = await pythonModule("reading");
  postMessage(JSON.parse(reading.report(name, file)));
};
