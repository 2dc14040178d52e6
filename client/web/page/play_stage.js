// A seated player's screens. The session's state says which one is shown. This also has what they share: the
// canvas, the server's remarks, the words for a screen reader, and the question before leaving.
import { button, dialog, element, fill, setText, toast, waiting } from "./dom.js";
import { isInDropIn } from "./drop_in.js";
import { MatchView } from "./match_view.js";
import { matchScreen } from "./play_match.js";
import { isInMatch } from "./play_people.js";
import { resultScreen } from "./play_result.js";
import { roomScreen } from "./play_room.js";
import { searchScreen } from "./play_search.js";
import { setPlaying, withdraw } from "./play_tournament.js";
import { RoomState, Status } from "./state.js";
import { dotted, sentence } from "./text.js";

/**
 * @typedef {import("./state.js").State} State
 *
 * @typedef {object} Screen
 * @property {HTMLElement} node
 * @property {HTMLElement | null} focus what gets the keyboard when it appears
 * @property {(state: State) => void} update
 *
 * @typedef {(stage: Stage, signal: AbortSignal) => Screen} ScreenMaker the signal fires when the screen goes
 */

/** @type {ScreenMaker} */
const connectingScreen = () => ({ node: waiting("Connecting"), focus: null, update() {} });

/** @param {string} question @param {string} cost @param {string} action @param {() => void} act */
function ask(question, cost, action, act) {
  const stay = button("Stay", () => box.close(), { class: "main" });
  const ways = element("div", { class: "play-ways" }, button(action, act, { class: "danger" }), stay);
  const box = dialog(question, element("p", {}, cost), ways);
  stay.focus();
  return box;
}

export class Stage {
  engine;
  session;
  ticket;
  view;
  #leave;
  #slot = element("div", { class: "play-slot" });
  #banner = element("p", { class: "play-banner", role: "status" });
  #spoken = element("p", { class: "play-spoken", role: "status" });
  node = element("div", { class: "play-stage" }, this.#banner, this.#slot, this.#spoken);
  /** @type {{make: ScreenMaker, key: string, screen: Screen, end: AbortController} | null} */
  #shown = null;
  #noticeSerial = 0;
  #emoteSerials;

  /**
   * @param {import("./engine.js").Engine} engine @param {import("./session.js").Session} session
   * @param {import("./play_ticket.js").Ticket} ticket
   * @param {() => void} leave gives up the seats, and goes to another page
   * @param {AbortSignal} signal
   */
  constructor(engine, session, ticket, leave, signal) {
    this.engine = engine;
    this.session = session;
    this.ticket = ticket;
    this.view = new MatchView(session, signal, { result: false });
    this.#leave = leave;
    this.#emoteSerials = session.state.emotes.map(({ serial }) => serial);
    signal.addEventListener("abort", () => this.#shown?.end.abort());
    // A browser would leave the page to show a file that is dropped on it.
    for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault(), { signal });
  }

  update() {
    const { state } = this.session;
    const make = this.#choose(state);
    // A result stays until the next match has a picture, which it never gets if it is forfeited at once.
    const key =
      (make === resultScreen ? (this.ticket.outcome?.result.match ?? this.#shown?.key) : state.room?.name) ?? "";
    if (make !== this.#shown?.make || key !== this.#shown.key) this.#change(make, key);
    this.#shown?.screen.update(state);
    const isCutOff = state.status === Status.RECONNECTING && make !== matchScreen;
    const cause = state.awaitsRestart ? "The server is restarting." : "The connection is lost.";
    setText(this.#banner, isCutOff ? `${cause} Reconnecting…` : "");
    this.#slot.inert = isCutOff;
    if (state.notice.serial !== this.#noticeSerial) toast(sentence(state.notice.text));
    this.#noticeSerial = state.notice.serial;
    this.#passOnEmotes(state, make === matchScreen);
  }

  /** For a screen reader. @param {{title: string, detail: string} | undefined} words */
  announce(words) {
    if (words?.title) setText(this.#spoken, dotted(words.title, words.detail));
  }

  /** A match that nobody plays elsewhere waits while the dialog is open. @param {HTMLDialogElement} box */
  pauseFor(box) {
    const { match, room } = this.session.state;
    if (!match?.mayPause || room?.pause) return;
    this.session.pause(true);
    box.addEventListener("close", () => this.session.pause(false));
  }

  askToLeave = () => {
    const { state } = this.session;
    const { room } = state;
    if (state.about && isInMatch(state)) {
      this.pauseFor(ask("Leave the match?", state.about.leaving, "Leave", this.#leave));
    } else if (room?.state === RoomState.WAITING && isInDropIn(state)) {
      setPlaying(room.tournament, false, this.session).then((isDone) => isDone && this.#leave());
    } else if (room?.tournament && room.state === RoomState.WAITING) {
      // The server would call back at once an entrant who only left the room.
      const go = async () => (await withdraw(room.tournament, this.session)) && this.#leave();
      ask("Withdraw from the tournament?", "You forfeit this match and all your others.", "Withdraw", go);
    } else {
      this.#leave();
    }
  };

  /** @param {State} state @returns {ScreenMaker} */
  #choose({ room, match, result, status }) {
    if (this.ticket.outcome && (result || status === Status.FAILED)) return resultScreen;
    if (!room) return connectingScreen;
    if (room.state === RoomState.PLAYING) return match ? matchScreen : (this.#shown?.make ?? connectingScreen);
    // The room finishes a moment before its last frames have been shown.
    if (room.state === RoomState.FINISHED && this.#shown?.make === matchScreen) return matchScreen;
    if (room.settings.daily) return connectingScreen;
    return room.quick && room.state === RoomState.WAITING ? searchScreen : roomScreen;
  }

  /** @param {ScreenMaker} make @param {string} key */
  #change(make, key) {
    this.#shown?.end.abort();
    for (const open of document.querySelectorAll("dialog")) open.close();
    const end = new AbortController();
    const screen = make(this, end.signal);
    this.#shown = { make, key, screen, end };
    fill(this.#slot, screen.node);
    scrollTo(0, 0);
    screen.focus?.focus({ preventScroll: true });
  }

  /** The canvas shows them during a match. @param {State} state @param {boolean} areDrawn */
  #passOnEmotes({ emotes, room }, areDrawn) {
    emotes.forEach(({ kind, serial }, seat) => {
      if (serial <= (this.#emoteSerials[seat] ?? 0)) return;
      const words = `${room?.seats[seat]?.name}: ${this.engine.emotes.find((emote) => emote.kind === kind)?.text}`;
      if (areDrawn) this.announce({ title: words, detail: "" });
      else toast(words);
    });
    this.#emoteSerials = emotes.map(({ serial }) => serial);
  }
}
