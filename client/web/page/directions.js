// Turns fingers, sticks and keys into presses of the four directions. Nothing here needs a browser.
import { Direction } from "./state.js";

/** @typedef {{x: number, y: number}} Point */

/** How far a finger goes before it turns the hero, in CSS pixels. Less is a tap. */
export const SWIPE_PIXELS = 14;

/** From the middle of the floating stick to its rim, in CSS pixels. */
export const STICK_PIXELS = 44;

/** A swipe at a slant keeps its direction until the other axis is this many times as long. */
const SWIPE_BIAS = 1.3;

const across = (/** @type {number} */ x) => (x < 0 ? Direction.LEFT : Direction.RIGHT);
const along = (/** @type {number} */ y) => (y < 0 ? Direction.UP : Direction.DOWN);

/** Merges what several keys, pads and fingers hold, so that letting go of one does not cancel another. */
export class HeldDirections {
  /** @type {Map<string, {player: number, directions: number[]}>} */
  #sources = new Map();
  #key;

  /** @param {(player: number, direction: number, isDown: boolean) => void} key */
  constructor(key) {
    this.#key = key;
  }

  /**
   * Says all that a source holds from now on.
   * @param {string} source @param {number} player @param {number[]} directions
   */
  hold(source, player, directions) {
    if (this.#sources.get(source)?.player !== player) this.release(source);
    const before = this.#sources.get(source)?.directions ?? [];
    this.#sources.set(source, { player, directions });
    this.#letGo(player, before);
    for (const direction of directions) if (!before.includes(direction)) this.#key(player, direction, true);
  }

  /** @param {string} source */
  release(source) {
    const held = this.#sources.get(source);
    this.#sources.delete(source);
    if (held) this.#letGo(held.player, held.directions);
  }

  releaseAll() {
    for (const source of this.#sources.keys()) this.release(source);
  }

  /** @param {number} player @param {number[]} directions */
  #letGo(player, directions) {
    const still = [...this.#sources.values()].flatMap((it) => (it.player === player ? it.directions : []));
    for (const direction of directions) if (!still.includes(direction)) this.#key(player, direction, false);
  }
}

/** A finger on a maze. Each short stretch of its path is a swipe, so it can turn again without lifting. */
export class Swipe {
  /** @type {number[]} none until the finger has gone far enough, then one */
  directions = [];
  #from;

  /** @param {Point} at */
  constructor(at) {
    this.#from = at;
  }

  /** @param {Point} to */
  move(to) {
    const [x, y] = [to.x - this.#from.x, to.y - this.#from.y];
    const [now] = this.directions;
    const isAcross = Math.abs(x) > Math.abs(y);
    const wanted = isAcross ? across(x) : along(y);
    const [long, short] = isAcross ? [Math.abs(x), Math.abs(y)] : [Math.abs(y), Math.abs(x)];
    // While the finger goes on as it was, the next swipe starts from where it is now.
    if (wanted !== now && long < SWIPE_PIXELS) return;
    if (now === undefined || long >= SWIPE_BIAS * short) this.directions = [wanted];
    this.#from = to;
  }
}

/** A finger on open ground. The stick stands where the finger landed, and is pulled along by its rim. */
export class FloatingStick {
  /** @type {number[]} */
  directions = [];

  /** @param {Point} at */
  constructor(at) {
    this.centre = at;
    /** The finger's place, from the centre. */
    this.lean = { x: 0, y: 0 };
  }

  /** @param {Point} to */
  move(to) {
    const [x, y] = [to.x - this.centre.x, to.y - this.centre.y];
    const within = Math.min(1, STICK_PIXELS / Math.hypot(x, y));
    this.lean = { x: x * within, y: y * within };
    this.centre = { x: to.x - this.lean.x, y: to.y - this.lean.y };
    this.directions = Math.hypot(x, y) < SWIPE_PIXELS ? [] : eightWays(x, y);
  }
}

/** The nearest of eight equal sectors. @param {number} x @param {number} y */
function eightWays(x, y) {
  const least = Math.hypot(x, y) * Math.sin(Math.PI / 8);
  return [...(Math.abs(x) > least ? [across(x)] : []), ...(Math.abs(y) > least ? [along(y)] : [])];
}

/** Two thresholds, so that a stick resting near one does not flutter. */
const [AXIS_PRESS, AXIS_RELEASE] = [0.49, 0.34];

/**
 * What a pad's stick holds. Each axis is from -1 to 1.
 * @param {number} x @param {number} y @param {number[]} before
 */
export function stickDirections(x, y, before) {
  return [
    [across(x), x],
    [along(y), y],
  ].flatMap(([direction, axis]) =>
    Math.abs(axis) > (before.includes(direction) ? AXIS_RELEASE : AXIS_PRESS) ? [direction] : [],
  );
}
