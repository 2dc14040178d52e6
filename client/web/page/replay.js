// A replay's view, at any position. A position counts the frames of the whole match from 0.
import { readMaze } from "./maze.js";
import { readMessage } from "./messages.js";
import { readReplayFile } from "./replay_file.js";
import { readThrong } from "./throng.js";
import { ACTORS, readDeltaFrame, readKeyframe } from "./view.js";
import { readFrame } from "./wire.js";

const CHECKPOINT_GAP = 300;
const POSITIONS_PER_BREATH = 60 * CHECKPOINT_GAP;
const POSITIONS_MAX = 3 * 3600 * 60;
const TURNS_MAX = 2048;
const TILES_MAX = 32 << 20;

/**
 * A place in the replay. It is never changed, so keeping one is a checkpoint.
 * @typedef {object} Cursor
 * @property {number} position
 * @property {import("./frames.js").FrameState} frameState
 * @property {number} next where the next message starts
 * @property {import("./messages.js").Bodies["delta"] | null} delta that the frame state is from
 * @property {number} offset in that delta
 */

/** @param {Uint8Array} part @param {number} at */
function messageAt(part, at) {
  const frame = readFrame(part, at);
  if (!frame) throw new Error("it breaks off");
  return { message: readMessage(frame.value), end: frame.end };
}

export class Replay {
  /** @type {Cursor[]} The start of each turn. */
  turns = [];
  /** @type {Cursor[]} */
  #checkpoints = [];
  /** @type {Map<number, import("./maze.js").Maze>} By where their messages start. */
  #mazes = new Map();
  #file;

  /**
   * Checks every frame.
   * @param {Uint8Array} bytes
   */
  static async open(bytes) {
    const file = await readReplayFile(bytes);
    try {
      const replay = new Replay(file);
      await replay.#readMazes();
      await replay.#index();
      return replay;
    } catch (error) {
      throw new Error(`the replay is damaged: ${/** @type {Error} */ (error).message}`, { cause: error });
    }
  }

  /** @param {Awaited<ReturnType<typeof readReplayFile>>} file */
  constructor(file) {
    const first = messageAt(file.facts, 0);
    const second = messageAt(file.facts, first.end).message;
    if (first.message?.type !== "room" || second?.type !== "result") throw new Error("it has no result");
    this.room = first.message.body;
    this.result = second.body;
    this.date = file.date;
    this.positions = Math.floor(file.steps.length / ACTORS);
    this.#file = file;
    if (this.positions === 0 || this.positions > POSITIONS_MAX) throw new Error("it has an impossible length");
  }

  async #readMazes() {
    for (let at = 0, tiles = 0; at < this.#file.view.length;) {
      const { message, end } = messageAt(this.#file.view, at);
      if (message?.type === "maze") {
        tiles += message.body.width * message.body.height;
        if (tiles > TILES_MAX || this.#mazes.size === TURNS_MAX) throw new Error("its mazes are too large or many");
        this.#mazes.set(at, await readMaze(message.body));
      }
      at = end;
    }
  }

  async #index() {
    let cursor = null;
    for (let position = 0; position < this.positions; position++) {
      cursor = this.after(cursor);
      if (!cursor.delta && this.turns.push(cursor) > TURNS_MAX) throw new Error("it has too many turns");
      if (position % CHECKPOINT_GAP === 0) this.#checkpoints.push(cursor);
      if ((position + 1) % POSITIONS_PER_BREATH === 0) await new Promise((resolve) => setTimeout(resolve));
    }
  }

  /**
   * @param {Cursor | null} cursor short of the last position, or null for the start
   * @returns {Cursor}
   */
  after(cursor) {
    const position = cursor ? cursor.position + 1 : 0;
    let { maze, throng = null } = cursor?.frameState ?? {};
    let { delta = null, offset = 0, next = 0 } = cursor ?? {};
    for (offset++; !delta || offset >= delta.frames;) {
      maze = this.#mazes.get(next) ?? maze;
      const { message, end } = messageAt(this.#file.view, next);
      next = end;
      if (message?.type === "throng") throng = readThrong(throng, message.body);
      if (message?.type === "delta") [delta, offset] = [message.body, 0];
      if (message?.type === "keyframe" && maze) {
        const frameState = { maze, view: readKeyframe(message.body), events: [], throng };
        return { position, frameState, next, delta: null, offset: 0 };
      }
    }
    if (!cursor || !maze) throw new Error("it starts without a keyframe");
    const stepOf = (/** @type {number} */ actor) => this.#file.steps[actor * this.positions + position];
    const frameState = { maze, ...readDeltaFrame(cursor.frameState.view, maze, delta, offset, stepOf), throng };
    return { position, frameState, next, delta, offset };
  }

  /** @param {number} wanted any number; it goes as far as there is */
  seek(wanted) {
    const position = Math.max(0, Math.min(this.positions - 1, Math.floor(wanted) || 0));
    let cursor = this.#checkpoints[Math.floor(position / CHECKPOINT_GAP)];
    while (cursor.position < position) cursor = this.after(cursor);
    return cursor;
  }
}
