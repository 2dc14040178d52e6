// The WebAssembly module (client/web/module), and how texts and bytes get in and out of it.
import { Painter } from "./canvas.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @typedef {number | boolean | string | Uint8Array} Argument */

export class Wasm {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #exports = {};
  memory = new WebAssembly.Memory({ initial: 0 });
  painter = new Painter(this);

  /** @param {WebAssembly.Instance} instance */
  start({ exports }) {
    this.#exports = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.call("_initialize");
  }

  /**
   * Calls an export. A text is passed as a C string, and bytes as an address and a size. Both last for the call.
   * @param {string} name @param {Argument[]} values
   */
  call(name, ...values) {
    /** @type {number[]} */
    const copies = [];
    const copy = (/** @type {Uint8Array} */ bytes) => {
      const address = this.#exports.web_alloc(bytes.length + 1);
      this.bytes(address, bytes.length).set(bytes);
      copies.push(address);
      return address;
    };
    const numbers = values.flatMap((value) => {
      if (typeof value === "string") return copy(encoder.encode(value));
      return value instanceof Uint8Array ? [copy(value), value.length] : Number(value);
    });
    const result = this.#exports[name](...numbers);
    for (const address of copies) this.#exports.web_free(address);
    return result;
  }

  /**
   * Calls an export that answers in JSON. Null if it has no answer.
   * @param {string} name @param {Argument[]} values
   */
  ask(name, ...values) {
    const address = this.call(name, ...values);
    return address ? JSON.parse(this.text(address)) : null;
  }

  /**
   * A view, which lasts until the next call, since that may move the memory.
   * @param {number} address @param {number} size
   */
  bytes(address, size) {
    return new Uint8Array(this.memory.buffer, address, size);
  }

  /** @param {number} address of a C string */
  text(address) {
    const rest = new Uint8Array(this.memory.buffer, address);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * Fills the module's one settings_t, which the next call that takes settings reads.
   * @param {Partial<import("./state.js").Settings>} settings
   */
  putSettings(settings) {
    this.call("web_settings_clear");
    for (const [key, value] of Object.entries(settings)) {
      if (typeof value === "string") this.call("web_settings_set_text", key, value);
      else this.call("web_settings_set_number", key, value ?? 0);
    }
  }
}
