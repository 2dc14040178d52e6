// Fetches and compiles pacbattle.wasm. This is part of the first load, so that the module can come beside the scripts
// that use it and not after them.
import { LACKING } from "./build.js";

/** @type {Promise<WebAssembly.Module | null> | null} */
let compiling = null;

async function compile() {
  const response = await fetch(new URL("pacbattle.wasm", import.meta.url)).catch(() => null);
  return response?.ok ? WebAssembly.compileStreaming(response) : null;
}

/** Null if it cannot be fetched. After any failure, the next call tries again. */
export async function compiledModule() {
  let module = null;
  try {
    return (module = await (compiling ??= compile()));
  } finally {
    if (!module) compiling = null;
  }
}

/** A failure is left for whoever needs the module to meet and report. */
export function prefetchModule() {
  if (typeof WebAssembly !== "undefined" && !LACKING) compiledModule().catch(() => {});
}
