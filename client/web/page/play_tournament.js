// Being in a tournament. An entrant keeps a session in the server's lobby, whichever page they read meanwhile. The
// server seats that session when their match is ready, and the page then goes to it.
import { button, element, fill, refiller, toast } from "./dom.js";
import { ownedNames } from "./identity.js";
import { route } from "./links.js";
import { keepTicket, useTicket } from "./play_ticket.js";
import { Purpose, Refusal, Status } from "./state.js";
import { storedItem } from "./storage.js";
import { sentence } from "./text.js";

const RETRY_MS = 3000;

/** @typedef {import("./session.js").Session} Session */

/** @type {import("./storage.js").StoredItem<{id: number, name: string}>} the tournament that this tab waits in */
const entry = storedItem("entry", 1, "sessionStorage");
/** @type {{session: Session, end: AbortController} | null} */
let standby = null;
/** While a page of this tab has a seat, the server calls the player there. */
let isPlaying = false;

/** @param {number | string} id */
export const tournamentAddress = (id) => `${route("play")}?tournament=${id}`;

/** @param {number} ms */
export function timeLeft(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

function takeStandby() {
  const session = standby?.session;
  standby?.end.abort();
  standby = null;
  return session;
}

function stopWaiting() {
  entry.set(undefined);
  takeStandby()?.close();
}

/** @param {Session} session @param {string} name */
function followStandby({ state: { room, status, refusal, error } }, name) {
  if (status === Status.JOINED && room?.tournament) {
    standby?.end.abort();
    useTicket({ address: tournamentAddress(room.tournament), names: [name] });
  } else if (status === Status.FAILED && (!refusal || refusal === Refusal.SHUTDOWN || refusal === Refusal.LIMIT)) {
    takeStandby()?.close();
    setTimeout(awaitCalls, RETRY_MS);
  } else if (status === Status.FAILED) {
    stopWaiting();
    toast(sentence(`You will not be called to your tournament matches here: ${error}`));
  }
}

/** Connects, if this tab is in a tournament and has no other way to be called. */
export async function awaitCalls() {
  if (!entry.get()) return;
  const engine = await (await import("./engine.js")).loadEngine().catch(() => void setTimeout(awaitCalls, RETRY_MS));
  const name = entry.get()?.name;
  if (!engine || typeof name !== "string" || standby || isPlaying) return;
  const session = engine.connect({ purpose: Purpose.BROWSE, names: [name], readiesByHand: true });
  standby = { session, end: new AbortController() };
  session.addEventListener("change", () => followStandby(session, name), { signal: standby.end.signal });
}

/** @param {number} id @param {string} name */
export const noteEntry = (id, name) => void entry.set({ id, name });

/**
 * For a page that plays, until its signal fires. It is given the waiting session, if there is one, to use or close.
 * @param {AbortSignal} signal
 */
export function takeOverCalls(signal) {
  isPlaying = true;
  signal.addEventListener("abort", () => {
    isPlaying = false;
    awaitCalls();
  });
  return takeStandby();
}

/** @param {number} id */
function withdraw(id) {
  const session = standby?.session;
  if (session?.state.status !== Status.JOINED) return toast("The server cannot be reached just now.");
  const asked = session.state.tournaments.answerSerial;
  const answered = new AbortController();
  const takeAnswer = () => {
    const { answerSerial, answer } = session.state.tournaments;
    if (answerSerial === asked) return;
    answered.abort();
    toast(answer.error ? sentence(answer.error) : "You have withdrawn.");
    if (!answer.error) stopWaiting();
  };
  session.addEventListener("change", takeAnswer, { signal: answered.signal });
  session.enterTournament(id, false);
}

/**
 * @typedef {object} Listed what this needs of a tournament from the API
 * @property {number} id
 * @property {string} state
 * @property {boolean} open
 * @property {{name: string, withdrawn: boolean}[]} players
 */

/** The visitor's own part in a tournament, for its page. Give `update` each fresh answer of the API. */
export function entryPanel() {
  const node = element("section", { class: "panel lit play-entry", "aria-label": "Your entry", hidden: "" });
  const refill = refiller(node);

  /** @param {number} id @param {string} name @param {boolean} hasStarted */
  function entered(id, name, hasStarted) {
    const ways = element("div", { class: "row" });
    const offer = () => fill(ways, button("Withdraw", hasStarted ? ask : () => withdraw(id)));
    const ask = () =>
      fill(
        ways,
        "You forfeit your remaining matches.",
        button("Withdraw", () => withdraw(id), { class: "danger" }),
        button("Stay", offer),
      );
    offer();
    const words = "Keep this tab open on any of these pages, and you will be taken to each of your matches.";
    return [element("h2", {}, "You are in, ", element("bdi", {}, name)), element("p", { class: "quiet" }, words), ways];
  }

  /** @param {Listed} tournament */
  function update({ id, state, open, players }) {
    const isLive = state === "waiting" || state === "running";
    const names = [entry.get()?.name, ...ownedNames()];
    const own = isLive && players.find(({ name, withdrawn }) => !withdrawn && names.includes(name));
    if (own) noteEntry(id, own.name);
    else if (entry.get()?.id === id) stopWaiting();
    awaitCalls();
    // Someone whom the host has listed may not have been here before.
    const way = open ? "Enter" : isLive && players.length > 0 && "I am on the list";
    node.hidden = !own && !way;
    refill([own, way, state], () => {
      if (own) return entered(id, own.name, state === "running");
      const link =
        way && element("a", { class: open ? "button main big" : "button", href: tournamentAddress(id) }, way);
      if (link) link.onclick = () => keepTicket(undefined);
      return [link];
    });
  }

  return { node, update };
}
