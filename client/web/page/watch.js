// Watches a room, or TV, and comes back by itself whenever the link is lost.
import { Link, LinkError } from "./link.js";
import { Refusal, RoomState, SeatState } from "./messages.js";
import { Playback } from "./playback.js";
import { FrameStateReader } from "./frames.js";

const RETRY_FIRST_MS = 400;
const RETRY_MS_MAX = 5000;
const NO_ROOM_RETRY_MS = 1500;
const RESULT_MS = 15000;

export class Watch {
  /** @type {"connecting" | "joined" | "no room" | "reconnecting"} */
  status = "connecting";
  /** Why the link was lost. */
  trouble = "";
  /** @type {import("./messages.js").Room | null} */
  room = null;
  /** @type {import("./messages.js").Result | null} */
  result = null;
  /** @type {import("./messages.js").Bodies["welcome"] | null} */
  welcome = null;
  #roomMs = 0;
  #resultMs = 0;
  /** @type {import("./messages.js").Room | null} */
  #nextRoom = null;
  /** @type {Playback<import("./frames.js").FrameState>} */
  #playback = new Playback();
  #reader = new FrameStateReader();
  /** @type {Link | null} */
  #link = null;
  #retryMs = RETRY_FIRST_MS;
  #timer = 0;
  #join;
  #listener;

  /**
   * @param {{purpose: number, room?: string}} join
   * @param {{fail: (error: Error) => void, notice: (text: string) => void,
   *   emote: (seat: number, kind: number) => void}} listener
   * @param {AbortSignal} signal ends it
   */
  constructor(join, listener, signal) {
    this.#join = join;
    this.#listener = listener;
    const hurry = () => document.hidden || this.#link || this.#dial();
    addEventListener("online", hurry, { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      this.#link?.close();
    });
    this.#dial();
  }

  /**
   * Plays on to that time. Null while there is no room to show.
   * @param {number} nowMs
   * @returns {import("./match_view.js").Scene | null}
   */
  scene(nowMs) {
    const hasPlayers = this.#nextRoom?.seats.some(({ state }) => state === SeatState.PRESENT);
    if (this.#nextRoom && hasPlayers && nowMs > this.#resultMs + RESULT_MS) this.#showRoom(this.#nextRoom);
    if (!this.room) return null;
    const playback = this.#playback;
    const passed = playback.advance(nowMs);
    return {
      room: this.room,
      maze: playback.frameStates[0]?.maze ?? this.#reader.maze,
      frameStates: playback.frameStates,
      share: playback.share,
      passed,
      pauseLeftMs: this.room.pauseLeftMs - (nowMs - this.#roomMs),
      result: playback.isDrained ? this.result : null,
    };
  }

  #dial() {
    clearTimeout(this.#timer);
    // Naming the match gets its result, if it ended while the link was down.
    const match = this.result ? "" : this.room?.match;
    this.#link = new Link(
      { ...this.#join, match },
      (message) => this.#take(message),
      (error) => this.#lose(error),
    );
  }

  /** @param {Error} error */
  #lose(error) {
    this.#link = null;
    if (!(error instanceof LinkError && error.mayPass)) return this.#listener.fail(error);
    const noRoom = error.code === Refusal.NO_ROOM;
    this.status = noRoom ? "no room" : "reconnecting";
    this.trouble = error.message;
    if (noRoom && !this.result) this.room = null;
    // Spread out, so that a hall full of phones does not come back at once.
    const waitMs = (noRoom ? NO_ROOM_RETRY_MS : this.#retryMs) * (0.75 + Math.random() / 2);
    this.#timer = window.setTimeout(() => this.#dial(), waitMs);
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS_MAX);
  }

  /** @param {import("./messages.js").Room} room */
  #takeRoom(room) {
    const isSameRoom = room.name === this.room?.name;
    // A result stays on show, with its players, while the next ones gather.
    this.#nextRoom = this.result && isSameRoom && room.state === RoomState.WAITING ? room : null;
    if (!this.#nextRoom) this.#showRoom(room);
  }

  /** @param {import("./messages.js").Room} room */
  #showRoom(room) {
    if (room.state === RoomState.WAITING || room.match !== this.room?.match) {
      this.#playback = new Playback();
      this.result = null;
    }
    this.room = room;
    this.#roomMs = performance.now();
    this.#nextRoom = null;
  }

  /** @param {import("./messages.js").Message} message */
  async #take(message) {
    if (message.type === "welcome") {
      this.welcome = message.body;
      this.status = "joined";
      this.#retryMs = RETRY_FIRST_MS;
      if (!message.body.inRoom) this.room = this.#nextRoom = this.result = null;
    } else if (message.type === "room") {
      this.#takeRoom(message.body);
    } else if (message.type === "result") {
      this.result = message.body;
      this.#resultMs = performance.now();
    } else if (message.type === "notice") {
      this.#listener.notice(message.body.text);
    } else if (message.type === "emote") {
      this.#listener.emote(message.body.seat, message.body.kind);
    } else {
      const frameStates = await this.#reader.take(message);
      if (frameStates.length) this.#playback.add(frameStates, performance.now());
    }
  }
}
