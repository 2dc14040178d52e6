// One WebSocket to the server that sent the page. It joins, pings, and hands on messages in order.
import { Refusal, readMessage, requests } from "./messages.js";
import { savedPassword } from "./password.js";
import { FrameReader, PREAMBLE, joinBytes, writeFrame } from "./wire.js";

const PING_MS = 900;
const OPENING_MS_MAX = 10000;
const SILENCE_MS_MAX = 3500;

/** Why a link ended. The code is a refusal's, or 0 if the link just broke. */
export class LinkError extends Error {
  /** @param {string} text @param {number} code */
  constructor(text, code = 0) {
    super(text);
    this.code = code;
    this.needsPassword = code === Refusal.PASSWORD;
  }

  get mayPass() {
    return [0, Refusal.NO_ROOM, Refusal.ROOM_FULL, Refusal.LIMIT, Refusal.SHUTDOWN].includes(this.code);
  }
}

export class Link {
  #socket;
  #reader = new FrameReader();
  #work = Promise.resolve();
  #timer;
  #pingedMs = 0;
  #deadlineMs = performance.now() + OPENING_MS_MAX;
  #joined = false;
  #ended = false;
  #onMessage;
  #onEnd;

  /**
   * @param {{purpose: number, room?: string, match?: string}} join
   * @param {(message: import("./messages.js").Message) => void | Promise<void>} onMessage
   * @param {(error: Error) => void} onEnd is not called after close()
   */
  constructor(join, onMessage, onEnd) {
    this.#onMessage = onMessage;
    this.#onEnd = onEnd;
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = (this.#socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      if (this.#ended) return socket.close();
      socket.send(joinBytes([PREAMBLE, writeFrame(requests.join({ ...join, password: savedPassword() }))]));
    };
    socket.onmessage = ({ data }) => {
      if (this.#joined) this.#deadlineMs = Infinity;
      this.#inOrder(() => this.#take(new Uint8Array(data)));
    };
    socket.onclose = () => this.#inOrder(() => this.#end(new LinkError("the server cannot be reached")));
    this.#timer = setInterval(() => this.#keepAlive(), PING_MS / 3);
  }

  /** @param {unknown[]} request */
  send(request) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(writeFrame(request));
  }

  close() {
    this.#ended = true;
    clearInterval(this.#timer);
    // Browsers log an error for a socket that is closed while it opens.
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.close();
  }

  /** @param {Error} error */
  #end(error) {
    if (this.#ended) return;
    this.close();
    this.#onEnd(error);
  }

  /**
   * Unpacking a maze takes a moment, and what follows it has to wait.
   * @param {() => void | Promise<void>} job
   */
  #inOrder(job) {
    this.#work = this.#work.then(job).catch((error) => {
      this.#end(new Error(`the server sent something unreadable: ${error.message}`));
    });
  }

  /** @param {Uint8Array} piece */
  async #take(piece) {
    for (const message of this.#reader.feed(piece).map(readMessage)) {
      if (this.#ended || !message) continue;
      if (message.type === "welcome") [this.#joined, this.#deadlineMs] = [true, Infinity];
      if (message.type === "refusal") this.#end(new LinkError(message.body.text, message.body.code));
      else await this.#onMessage(message);
    }
  }

  #keepAlive() {
    const now = performance.now();
    if (now > this.#deadlineMs) {
      this.#end(new LinkError("the server does not answer"));
      this.#socket.close();
    } else if (this.#joined && now - this.#pingedMs >= PING_MS) {
      // Silence counts from a ping, since a hidden tab may send only one a minute.
      this.#deadlineMs = Math.min(this.#deadlineMs, now + SILENCE_MS_MAX);
      this.#pingedMs = now;
      this.send(requests.ping());
    }
  }
}
