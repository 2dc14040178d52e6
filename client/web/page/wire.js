// The byte stream of docs/reference/protocol.md: a preamble, then frames of a length and one MessagePack value.

export const PREAMBLE = Uint8Array.of(0x89, 0x50, 0x41, 0x43, 1);
const LENGTH_BYTES_MAX = 3;

/** @param {Uint8Array[]} parts */
export function joinBytes(parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** @param {unknown[]} value */
export function writeFrame(value) {
  const body = MessagePack.encode(value);
  const length = [];
  for (let rest = body.length; rest > 0; rest >>= 7) {
    length.push((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0));
  }
  return joinBytes([Uint8Array.from(length), body]);
}

/**
 * Null if the frame that starts there is not whole yet.
 * @param {Uint8Array} bytes
 * @param {number} start
 * @returns {{value: unknown[], end: number} | null}
 */
export function readFrame(bytes, start) {
  let size = 0;
  let at = start;
  for (let more = true; more; at++) {
    if (at - start === LENGTH_BYTES_MAX) throw new Error("a message is too long");
    if (at >= bytes.length) return null;
    size |= (bytes[at] & 0x7f) << (7 * (at - start));
    more = bytes[at] > 0x7f;
  }
  if (at + size > bytes.length) return null;
  const value = MessagePack.decode(bytes.subarray(at, at + size), { maxArrayLength: size });
  if (!Array.isArray(value)) throw new Error("a message is no list");
  return { value, end: at + size };
}

/** Takes the stream in pieces that are cut anywhere. */
export class FrameReader {
  #rest = new Uint8Array(0);
  #greeted = false;

  /**
   * The values of the frames that this piece completes.
   * @param {Uint8Array} piece
   */
  feed(piece) {
    const bytes = joinBytes([this.#rest, piece]);
    let at = 0;
    if (!this.#greeted && bytes.length >= PREAMBLE.length) {
      // Another version follows its preamble with a refusal that says so.
      if (PREAMBLE.subarray(0, -1).some((byte, i) => byte !== bytes[i])) {
        throw new Error("this is no Pacbattle server");
      }
      this.#greeted = true;
      at = PREAMBLE.length;
    }
    const values = [];
    for (let frame; this.#greeted && (frame = readFrame(bytes, at)); at = frame.end) {
      values.push(frame.value);
    }
    this.#rest = bytes.subarray(at);
    return values;
  }
}
