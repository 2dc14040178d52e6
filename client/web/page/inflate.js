import { joinBytes } from "./wire.js";

/**
 * Unpacks a zlib stream, and stops as soon as it gives more than it should.
 * @param {Uint8Array} packed
 * @param {number} sizeMax
 */
export async function inflate(packed, sizeMax) {
  const source = new Blob([packed.slice()]).stream();
  const reader = source.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0; ;) {
    const { value } = await reader.read().catch(() => {
      throw new Error("a packed part cannot be unpacked");
    });
    if (!value) return joinBytes(parts);
    size += value.length;
    if (size > sizeMax) throw new Error("a packed part is larger than it says");
    parts.push(value);
  }
}
