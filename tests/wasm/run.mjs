// run.mjs PAKO PROGRAM runs a C program that was built as WebAssembly, with the page's stand-ins.
import { readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { WASI } from "node:wasi";

const [pako, program] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));

// Only the server has pako.js beside the page's own modules.
const source = readFileSync(`${root}client/web/page/stand_ins.js`, "utf8").replace(
  "./pako.js",
  `${pathToFileURL(pako)}`,
);
const { standIns } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

const wasi = new WASI({ version: "preview1", preopens: { [root]: root }, returnOnExit: true });
/** @type {WebAssembly.Instance} */
const instance = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(program)), {
  ...standIns(() => instance.exports.memory),
  wasi_snapshot_preview1: wasi.wasiImport,
});
process.exitCode = wasi.start(instance);
