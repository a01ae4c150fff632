// Run `SCRIPT FOLDER check` in Pyodide: node pyodide.js FOLDER SCRIPT
const { readFileSync } = require("fs");
const { loadPyodide } = require("pyodide");

const [folder, script] = process.argv.slice(2);
loadPyodide()
  .then((pyodide) => {
    pyodide.mountNodeFS("/folder", folder);
    pyodide.runPython("import sys; sys.argv = ['', '/folder', 'check']");
    pyodide.runPython(readFileSync(script, "utf8"));
  })
  .catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
