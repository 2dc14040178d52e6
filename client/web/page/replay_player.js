// Plays a replay into scenes, as a watch plays a live match.
import { FRAMES_PER_SECOND } from "./view.js";

const ELAPSED_MS_MAX = 250; // a hidden tab stands still

export class ReplayPlayer {
  paused = false;
  speed = 1;
  #share = 0;
  #advancedMs = Infinity;
  #replay;
  #cursor;

  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.#cursor = replay.seek(0);
  }

  get position() {
    return this.#cursor.position;
  }

  get hasEnded() {
    return this.position === this.#replay.positions - 1;
  }

  /** @param {number} position */
  seek(position) {
    this.#cursor = this.#replay.seek(position);
    this.#share = 0;
  }

  /** Going on from the end starts again. */
  toggle() {
    this.paused = !this.paused && !this.hasEnded;
    if (this.hasEnded) this.seek(0);
  }

  /**
   * @param {number} nowMs
   * @returns {import("./match_view.js").Scene}
   */
  scene(nowMs) {
    const elapsedMs = Math.max(0, Math.min(ELAPSED_MS_MAX, nowMs - this.#advancedMs));
    this.#advancedMs = nowMs;
    if (!this.paused) this.#share += (elapsedMs * this.speed * FRAMES_PER_SECOND) / 1000;
    const passed = [];
    for (; this.#share >= 1 && !this.hasEnded; this.#share--) {
      this.#cursor = this.#replay.after(this.#cursor);
      passed.push(this.#cursor.frameState);
    }
    if (this.hasEnded) this.#share = 0;
    const { frameState } = this.#cursor;
    return {
      room: this.#replay.room,
      maze: frameState.maze,
      frameStates: this.hasEnded ? [frameState] : [frameState, this.#replay.after(this.#cursor).frameState],
      share: this.#share,
      passed,
      pauseLeftMs: 0,
      result: this.hasEnded ? this.#replay.result : null,
    };
  }
}
