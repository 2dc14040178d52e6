// One conversation with the server that sent the page. The module's session decides what to send and when, and
// when to connect again. This gives it a WebSocket and a timer, as client/native/session_thread.c does.
import { Alarm } from "./alarm.js";
import { keySeed, noteOwnership } from "./identity.js";
import { savedPassword } from "./password.js";
import { Source } from "./source.js";
import { PlayerKind, Purpose, Refusal } from "./state.js";
import { storedItem } from "./storage.js";
import { reloadIfUpgraded } from "./upgrade.js";

/** While no MatchView draws, the state is still refreshed this often. */
const REFRESH_MS = 50;

/**
 * @typedef {object} SessionOptions
 * @property {number} [purpose] Purpose.ROOM unless given
 * @property {string} [room]
 * @property {string[]} [names] none to watch, or up to two
 * @property {Partial<import("./state.js").Settings>} [settings] used only if the room has to be made
 * @property {Uint8Array} [mazeText] likewise: a maze file to bring
 * @property {boolean} [readiesByHand] with ready(); else the players are ready as they sit down
 * @property {string} [match] one that this tab had a seat in, to get that seat or its result back
 * @property {string} [code] a one-time code for the first name
 * @property {string} [offeredCode] with Purpose.NAME: one that lets another device have the name too
 * @property {AbortSignal} [signal] closes the session, as close() does
 */

const storedSeatKey = storedItem("seat-key", 1, "sessionStorage");

/** The secret that takes this tab's seats back after a reload. */
function seatKey() {
  const stored = `${storedSeatKey.get()}`;
  if (/^[0-9a-f]{32}$/.test(stored)) return stored;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  storedSeatKey.set(key);
  return key;
}

export class Session extends Source {
  /** @type {WebSocket | null} */
  #socket = null;
  #connection = 0;
  #alarm = new Alarm(() => this.#wake());
  #refreshedMs = 0;
  /** @type {Uint8Array} empty for guests and watchers */
  #seed;
  #code;

  /** @param {import("./wasm.js").Wasm} wasm @param {SessionOptions} options */
  constructor(wasm, { purpose = Purpose.ROOM, room = "", names = [], settings = {}, ...rest }) {
    wasm.putSettings(settings);
    const handle = wasm.call(
      "web_session_open",
      purpose,
      room,
      names[0] ?? "",
      names[1] ?? "",
      rest.mazeText ?? new Uint8Array(),
      rest.readiesByHand ?? false,
      names.length ? seatKey() : "",
      rest.match ?? "",
      rest.offeredCode ?? "",
      performance.now(),
    );
    super(wasm, handle);
    this.#seed = (names.length ? keySeed() : null) ?? new Uint8Array();
    this.#code = rest.code ?? "";
    this.#noteNames(names);
    rest.signal?.addEventListener("abort", () => this.close());
    if (rest.signal?.aborted) this.close();
    this.#advance();
  }

  /**
   * A direction went down or up. Early turns and taps are kept, and two that are held make a diagonal.
   * @param {number} player 0 or 1 @param {number} direction a Direction @param {boolean} down
   */
  key(player, direction, down) {
    this.act("web_session_key", player, direction, down, performance.now());
  }

  /** For the first match or a rematch. */
  ready() {
    this.act("web_session_ready", true);
  }

  unready() {
    this.act("web_session_ready", false);
  }

  startWithBots() {
    this.act("web_session_start_with_bots");
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.act("web_session_pause", paused, performance.now());
  }

  /** Between matches: one of the host's mazes by its name, or a file's bytes. @param {string | Uint8Array} maze */
  chooseMaze(maze) {
    const isName = typeof maze === "string";
    this.act("web_session_choose_maze", isName ? maze : "", isName ? new Uint8Array() : maze);
  }

  /** @param {Partial<import("./state.js").Settings>} settings */
  changeSettings(settings) {
    this.wasm.putSettings(settings);
    this.act("web_session_change_settings");
  }

  /** Where the waiting player's keys, pad or mouse have aimed. */
  placeAimedLure() {
    this.act("web_session_place_aimed_lure", performance.now());
  }

  /** Opens a duel's quiz where it has been folded away, or folds it again. */
  toggleQuiz() {
    this.act("web_session_toggle_quiz");
  }

  /** @param {number} choice */
  answer(choice) {
    this.act("web_session_answer", choice);
  }

  /** @param {number} player 0 or 1 @param {number} kind from engine.emotes */
  emote(player, kind) {
    this.act("web_session_emote", player, kind);
  }

  /** The answer comes in state.tournaments. @param {number} id @param {boolean} enters */
  enterTournament(id, enters) {
    this.act("web_session_enter_tournament", id, enters);
  }

  /** Gives up the seats, which forfeits a running match, and closes. */
  leave() {
    this.act("web_session_leave");
    this.close();
  }

  /** Drops the link. The server keeps the seats of a running match for a while. */
  close() {
    this.#alarm.clear();
    this.#disconnect();
    super.close();
  }

  /** @type {Source["act"]} */
  act(name, ...values) {
    super.act(name, ...values);
    this.#advance();
  }

  /** @param {number} [nowMs] */
  refresh(nowMs = performance.now()) {
    this.#refreshedMs = nowMs;
    super.refresh(nowMs);
    this.#send();
  }

  /** Keeps the list of this browser's names as the server has it. @param {string[]} names */
  #noteNames(names) {
    const noted = new AbortController();
    const note = () => {
      const { people, refusal } = this.state;
      const isRefused = refusal === Refusal.NAME_TAKEN || refusal === Refusal.NAME_RESERVED;
      if (isRefused && names.length === 1) noteOwnership(names[0], false);
      people.forEach(({ name, kind }, player) => {
        if (kind !== PlayerKind.CLAIMED) return;
        noteOwnership(names[player], false); // the host may have changed it
        noteOwnership(name, true);
      });
      if (people.length) noted.abort();
    };
    this.addEventListener("change", note, { signal: noted.signal });
  }

  /** Runs what is due, and sets the timer for what is due next. */
  #advance() {
    if (!this.handle) return;
    const waitMs = this.wasm.call("web_session_advance", this.handle, performance.now());
    const wanted = this.wasm.call("web_session_wanted_connection", this.handle);
    if (wanted !== this.#connection) {
      this.#disconnect();
      this.#connection = wanted;
      if (wanted) this.#connect();
    }
    this.#send();
    this.#alarm.set(Math.min(Math.ceil(waitMs), REFRESH_MS));
  }

  #wake() {
    this.#advance();
    if (performance.now() - this.#refreshedMs >= REFRESH_MS) this.refresh();
  }

  #send() {
    if (!this.handle || this.#socket?.readyState !== WebSocket.OPEN) return;
    const size = this.wasm.call("web_session_output_size", this.handle);
    if (size) this.#socket.send(this.wasm.bytes(this.wasm.call("web_session_take_output", this.handle), size));
  }

  #connect() {
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = (this.#socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    const password = isSecureContext ? savedPassword() : "";
    let hasOpened = false;
    socket.onopen = () => {
      hasOpened = true;
      if (this.#connection > 1) reloadIfUpgraded(); // the server may have restarted
      this.act("web_session_connected", password, this.#seed, this.#code, performance.now());
    };
    socket.onclose = () => this.act("web_session_lost", Number(!hasOpened && navigator.onLine), performance.now());
    socket.onmessage = ({ data }) => {
      super.act("web_session_received", new Uint8Array(data), performance.now());
      this.#wake();
    };
  }

  #disconnect() {
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    // Browsers log an error for a socket that is closed while it opens.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
