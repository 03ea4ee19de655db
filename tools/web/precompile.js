// Runs precompile.py under Pyodide, on the two archives in the current folder.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/work", ".");
python.runPython(readFileSync("precompile.py", "utf8"));
python.globals.get("precompile")("/work");
