// Shows a live match at an even pace, as little behind the newest frame as the link allows.
// The buffer's lowest level in the last seconds tells how much of it is spare.
import { FRAMES_PER_SECOND } from "./view.js";

const RESERVE_FRAMES = 8; // wanted at the lowest: a tick, over which a throng glides, and a little more
const REFILL_MS = 250;
const WINDOW_MS = 5000;
const BEHIND_FRAMES_MAX = 120; // as in a hidden tab; further behind than this, it jumps
const AFTER_JUMP_FRAMES = 20;
const PACE_CHANGE_MAX = 0.08;
const PACE_CHANGE_PER_FRAME_OFF = 0.004;

/** @template FrameState */
export class Playback {
  /** @type {FrameState[]} The first is on show. */
  frameStates = [];
  /** How far it is from the first frame state to the second. */
  share = 0;
  #advancedMs = 0;
  #holdUntilMs = 0;
  #windowEndMs = 0;
  #lows = [Infinity, Infinity];

  get isDrained() {
    return this.frameStates.length <= 1;
  }

  /** @param {FrameState[]} frameStates @param {number} nowMs */
  add(frameStates, nowMs) {
    if (this.isDrained) {
      this.#holdUntilMs = nowMs + REFILL_MS;
      this.#lows = [Infinity, Infinity];
    }
    this.frameStates.push(...frameStates);
    if (this.frameStates.length > BEHIND_FRAMES_MAX)
      this.frameStates.splice(0, this.frameStates.length - AFTER_JUMP_FRAMES);
  }

  /**
   * Returns the frame states that came on show.
   * @param {number} nowMs
   */
  advance(nowMs) {
    const elapsedMs = nowMs - Math.max(this.#advancedMs, this.#holdUntilMs);
    this.#advancedMs = nowMs;
    if (elapsedMs <= 0 || this.isDrained) return [];
    const frames = (elapsedMs * FRAMES_PER_SECOND) / 1000;
    this.share += frames + this.#hurry(frames, nowMs);
    const whole = Math.min(Math.floor(this.share), this.frameStates.length - 1);
    const shown = this.frameStates.slice(1, whole + 1);
    this.frameStates.splice(0, whole);
    this.share = this.isDrained ? 0 : this.share - whole;
    return shown;
  }

  /**
   * The frames to gain, or to lose, while playing so many.
   * @param {number} frames @param {number} nowMs
   */
  #hurry(frames, nowMs) {
    if (nowMs >= this.#windowEndMs) {
      this.#lows = [Infinity, this.#lows[0]];
      this.#windowEndMs = nowMs + WINDOW_MS;
    }
    this.#lows[0] = Math.min(this.#lows[0], this.frameStates.length - 1 - this.share - frames);
    const change = (Math.min(...this.#lows) - RESERVE_FRAMES) * PACE_CHANGE_PER_FRAME_OFF;
    const gain = frames * Math.max(-PACE_CHANGE_MAX, Math.min(PACE_CHANGE_MAX, change));
    this.#lows = this.#lows.map((low) => low - gain);
    return gain;
  }
}
