// Starts Python in a worker, with the game's files in its current folder.

const FOLDER = new URL("../python/", import.meta.url).href;

// A worker's failed promise would otherwise never reach the page.
addEventListener("unhandledrejection", ({ reason }) => {
  console.error(reason);
  throw new Error(
    String(reason.message ?? reason)
      .trim()
      .split("\n")
      .at(-1),
  );
});

/** @param {string} name */
async function bytesOf(name) {
  const response = await fetch(FOLDER + name);
  if (!response.ok) throw new Error(`the server has no ${name}`);
  return response.arrayBuffer();
}

// Streaming needs the server to know what a `.wasm` file is, and Pyodide keeps its failure quiet.
WebAssembly.instantiateStreaming = (response, imports) => {
  const starting = Promise.resolve(response)
    .then((each) => each.arrayBuffer())
    .then((bytes) => WebAssembly.instantiate(bytes, imports));
  starting.catch((error) => reportError(error));
  return starting;
};

/** Returns a module of `tools/web/browser`. @param {string} name */
export async function pythonModule(name) {
  const game = bytesOf("game.zip");
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${FOLDER}pyodide.js`),
    import(`${FOLDER}pyodide.asm.js`),
  ]);
  const python = await loadPyodide({ indexURL: FOLDER, createPyodideModule });
  python.unpackArchive(await game, "zip");
  return python.pyimport(`tools.web.browser.${name}`);
}
