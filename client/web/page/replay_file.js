// The container of a replay, as docs/reference/replays.md describes it. It trusts nothing.
import { inflate } from "./inflate.js";

export const REPLAY_SIZE_MAX = 8 << 20;
const SIGNATURE = [0x89, 0x50, 0x41, 0x43, 0x52, 0x45, 0x50, 0x0a];
const VERSION = 1;
const AT = { VERSION: 8, SIZE: 12, DATE: 36, PARTS: 52 };
const PART_SIZE_MAX = 16 << 20;

const CRC_TABLE = Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ CRC_TABLE[(crc ^ byte) & 0xff], -1) >>> 0;
}

/** @param {Uint8Array} file */
export async function readReplayFile(file) {
  if (SIGNATURE.some((byte, i) => file[i] !== byte)) throw new Error("this is not a Pacbattle replay");
  const data = new DataView(file.buffer, file.byteOffset, file.length);
  const word = (/** @type {number} */ at) => {
    if (at + 4 > file.length) throw new Error("the replay is cut short");
    return data.getUint32(at, true);
  };
  if (word(AT.VERSION) > VERSION) throw new Error("the replay is from a newer Pacbattle");
  if (word(AT.SIZE) > file.length) throw new Error("the replay is cut short");
  const end = file.length - 4;
  if (word(end) !== crc32(file.subarray(0, end))) throw new Error("the replay is altered or damaged");

  const parts = [];
  for (let at = AT.PARTS; parts.length < 4; at += 8 + word(at + 4)) {
    if (word(at) > PART_SIZE_MAX) throw new Error("a part of the replay is over the limit of 16 MiB");
    parts.push(await inflate(file.subarray(at + 8, at + 8 + word(at + 4)), word(at)));
  }
  const [facts, , view, steps] = parts;
  return { date: word(AT.DATE) + word(AT.DATE + 4) * 2 ** 32, facts, view, steps };
}
