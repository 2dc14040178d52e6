// What the module has in place of an operating system, zlib and Unicode's tables.
// The other half is in ../module/stand_ins.
import pako from "./pako.js";

// In the order of utf8proc_category_t.
const CATEGORIES = "Cn Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co"
  .split(" ")
  .map((name) => new RegExp(`\\p{${name}}`, "u"));
const IGNORABLE = /\p{Default_Ignorable_Code_Point}/gu;
const BAD_DESCRIPTOR = 8;

/**
 * JavaScript has no case folding. Going up and down again joins the same letters, as ß and ss, but
 * would also join the dotless ı to i.
 * @param {string} text
 */
function folded(text) {
  const letters = [...text.normalize("NFKD").replace(IGNORABLE, "").toLowerCase()];
  const fold = (/** @type {string} */ letter) => (letter === "ı" ? letter : letter.toUpperCase().toLowerCase());
  return letters.map(fold).join("").normalize("NFKC");
}

/**
 * The imports to spread among the module's own.
 * @param {() => WebAssembly.Memory} memory is not called before the module runs
 * @returns {WebAssembly.Imports}
 */
export function standIns(memory) {
  const bytes = (/** @type {number} */ at, /** @type {number} */ size) => new Uint8Array(memory().buffer, at, size);
  const words = (/** @type {number} */ at, /** @type {number} */ count) => new Uint32Array(memory().buffer, at, count);
  let lastWords = "";

  return {
    stand_ins: {
      /** @param {number} character */
      category(character) {
        const text = String.fromCodePoint(character);
        return CATEGORIES.findIndex((category) => category.test(text));
      },

      /** @param {number} character */
      is_ignorable: (character) => String.fromCodePoint(character).search(IGNORABLE) === 0,

      /** @type {(at: number, size: number, fold: number, result: number, room: number) => void} */
      normalise(at, size, fold, result, room) {
        const text = new TextDecoder().decode(bytes(at, size));
        new TextEncoder().encodeInto(fold ? folded(text) : text.normalize(), bytes(result, room));
      },

      /** @type {(packed: number, room: number, plain: number, plainSize: number) => number} */
      deflate(packed, room, plain, plainSize) {
        const result = pako.deflate(bytes(plain, plainSize));
        if (result.length > room) return -1;
        bytes(packed, room).set(result);
        return result.length;
      },

      /** @type {(plain: number, room: number, packed: number, packedSize: number) => number} */
      inflate(plain, room, packed, packedSize) {
        const inflater = new pako.Inflate({ windowBits: 15, chunkSize: Math.min(room, 1 << 16) });
        let size = 0;
        inflater.onData = (chunk) => {
          const part = /** @type {Uint8Array} */ (chunk);
          bytes(plain, room).set(part, size); // throws, and so stops, once it does not fit
          size += part.length;
        };
        let ended = false;
        inflater.onEnd = (status) => (ended = status === 0);
        try {
          inflater.push(bytes(packed, packedSize));
        } catch {
          return -1;
        }
        const { strm } = /** @type {{strm?: {total_in: number}}} */ (inflater);
        return ended && strm?.total_in === packedSize ? size : -1;
      },
    },

    // The module writes only just before it aborts, as when an assertion fails.
    wasi_snapshot_preview1: {
      /** @type {(file: number, parts: number, count: number, written: number) => number} */
      fd_write(_file, parts, count, written) {
        let total = 0;
        for (let i = 0; i < count; i++) {
          const [at, size] = words(parts + 8 * i, 2);
          lastWords += new TextDecoder().decode(bytes(at, size));
          total += size;
        }
        if (lastWords.endsWith("\n")) {
          console.error(lastWords);
          lastWords = "";
        }
        words(written, 1)[0] = total;
        return 0;
      },
      fd_close: () => BAD_DESCRIPTOR,
      fd_fdstat_get: () => BAD_DESCRIPTOR,
      fd_seek: () => BAD_DESCRIPTOR,
    },
  };
}
