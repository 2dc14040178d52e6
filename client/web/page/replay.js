// A replay that the module plays. Its positions count the frames of the whole match.
import { Source } from "./source.js";

export const FRAMES_PER_SECOND = 60;

/**
 * @typedef {object} ReplayFacts
 * @property {number} date in seconds since 1970
 * @property {number} lastPosition
 * @property {import("./state.js").Result} result
 * @property {{start: number, seat: number}[]} turns each with the seat of its hero, if it has only one
 */

export class Replay extends Source {
  /** @type {ReplayFacts} */
  facts;

  /**
   * Throws what is wrong with the file.
   * @param {import("./wasm.js").Wasm} wasm @param {Uint8Array} bytes
   */
  constructor(wasm, bytes) {
    const { error, handle, ...facts } = wasm.ask("web_replay_open", bytes);
    if (error) throw new Error(error);
    super(wasm, handle);
    this.facts = facts;
  }

  /**
   * @returns {{position: number, speed: number, isPaused: boolean, hasEnded: boolean, hasMarks: boolean,
   *   showsMarks: boolean}}
   */
  status() {
    return this.wasm.ask("web_replay_status", this.handle);
  }

  /** Going on from the end starts again. @param {boolean} paused */
  pause(paused) {
    this.act("web_replay_pause", paused);
  }

  /** The bots' marks and notes. @param {boolean} wanted */
  showMarks(wanted) {
    this.act("web_replay_show_marks", wanted);
  }

  /** @param {number} speed a power of two, from -2 to 3 */
  setSpeed(speed) {
    this.act("web_replay_set_speed", speed);
  }

  /** @param {number} position any number: it goes as far as there is */
  seek(position) {
    this.act("web_replay_seek", Math.max(0, Math.min(position, this.facts.lastPosition)));
  }

  /** It pauses too. @param {number} frames */
  step(frames) {
    this.act("web_replay_step", frames);
  }
}
