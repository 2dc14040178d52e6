// Turns the messages of a live match into frame states. Each holds all that there is to draw of one frame.
import { readMaze } from "./maze.js";
import { readThrong } from "./throng.js";
import { readDeltaFrame, readKeyframe } from "./view.js";

/**
 * @typedef {object} FrameState
 * @property {import("./maze.js").Maze} maze
 * @property {import("./view.js").View} view
 * @property {import("./view.js").GameEvent[]} events
 * @property {import("./throng.js").Throng | null} throng the latest sample that had come with this frame
 */

export class FrameStateReader {
  /** @type {import("./maze.js").Maze | null} The latest, which takes effect with the next keyframe. */
  maze = null;
  /** @type {FrameState | null} */
  #last = null;
  /** @type {FrameState["throng"]} */
  #throng = null;

  /**
   * The frame states that a message adds, which for most is none.
   * @param {import("./messages.js").Message} message
   */
  async take(message) {
    /** @type {FrameState[]} */
    const frameStates = [];
    if (message.type === "maze") {
      this.maze = await readMaze(message.body);
    } else if (message.type === "throng") {
      this.#throng = readThrong(this.#throng, message.body);
      if (this.#last && message.body.whole) this.#last.throng = this.#throng; // it follows its keyframe
    } else if (message.type === "keyframe") {
      if (!this.maze) throw new Error("a keyframe came before any maze");
      this.#throng = null;
      this.#last = { maze: this.maze, view: readKeyframe(message.body), events: [], throng: null };
      frameStates.push(this.#last);
    } else if (message.type === "delta") {
      for (let offset = 0; offset < message.body.frames; offset++) {
        if (!this.#last) throw new Error("a delta came before any keyframe");
        const { maze, view } = this.#last;
        this.#last = { maze, ...readDeltaFrame(view, maze, message.body, offset), throng: this.#throng };
        frameStates.push(this.#last);
      }
    }
    return frameStates;
  }
}
