// The small ghosts and blockers of a swarm or an arena. A sample is never changed once it is read.

export const Figure = { HIDDEN: 0, GHOST: 1, EMERGING: 2, BLUE: 3, EYES: 4, BLOCKER: 5 };

/** Where each of a figure's numbers is, and how many they are. */
export const Slot = { X: 0, Y: 1, KIND: 2, RADIUS: 3, MOTION_X: 4, MOTION_Y: 5, COUNT: 6 };

/** How much a message tells of a figure. Each tells what those before it do, too. */
const News = { NONE: 0, MOTION: 1, KIND: 2, PLACE: 3 };

const FIGURES_MAX = 1024;
const MOTION_MAX = 7;
const PLACE_BITS = 13;
const PLACE_MASK = (1 << PLACE_BITS) - 1;

/** @typedef {{frame: number, wave: number, figures: Int16Array}} Throng */

/**
 * @param {Throng | null} before
 * @param {import("./messages.js").Bodies["throng"]} message
 * @returns {Throng}
 */
export function readThrong(before, { frame, count, bits, wave, whole }) {
  if (count > FIGURES_MAX || !(whole || before)) throw new Error("a throng is broken");
  const figures = new Int16Array(count * Slot.COUNT);
  if (before && !whole) figures.set(before.figures.subarray(0, figures.length));

  let used = 0;
  const take = (/** @type {number} */ width) => {
    const at = used >> 3;
    const window = bits[at] | (bits[at + 1] << 8) | (bits[at + 2] << 16);
    const value = (window >> (used & 7)) & ((1 << width) - 1);
    used += width;
    return value;
  };
  for (let at = 0; at < figures.length; at += Slot.COUNT) {
    let news = News.NONE;
    while (news < News.PLACE && take(1)) news++;
    if (news >= News.MOTION) {
      figures[at + Slot.MOTION_X] = take(4) - MOTION_MAX;
      figures[at + Slot.MOTION_Y] = take(4) - MOTION_MAX;
    }
    if (news >= News.KIND) figures[at + Slot.KIND] = take(3);
    if (news === News.PLACE) {
      figures[at + Slot.X] = take(PLACE_BITS);
      figures[at + Slot.Y] = take(PLACE_BITS);
      figures[at + Slot.RADIUS] = take(7);
    } else {
      figures[at + Slot.X] = (figures[at + Slot.X] + figures[at + Slot.MOTION_X]) & PLACE_MASK;
      figures[at + Slot.Y] = (figures[at + Slot.Y] + figures[at + Slot.MOTION_Y]) & PLACE_MASK;
    }
  }
  if (used > 8 * bits.length) throw new Error("a throng is cut short");
  return { frame, wave, figures };
}
