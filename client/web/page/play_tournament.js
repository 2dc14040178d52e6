// Being in a tournament. An entrant keeps a session in the server's lobby, whichever page they read meanwhile. The
// server seats that session when their match is ready, and the page then goes to it.
import { askApi, keepFresh } from "./api.js";
import { button, element, fill, refiller, setText, toast } from "./dom.js";
import { DROP_IN_REFRESH_MS, isDropIn, isInDropIn, isOnBreak, prospect } from "./drop_in.js";
import { ownedNames } from "./identity.js";
import { route } from "./links.js";
import { useTicket } from "./play_ticket.js";
import { Purpose, Refusal, Status } from "./state.js";
import { storedItem } from "./storage.js";
import { sentence } from "./text.js";

const RETRY_MS = 3000;
/** The server has counted a result in its tournament by then. */
const COUNTING_MS = 700;

/** @typedef {import("./session.js").Session} Session */

/** @type {import("./storage.js").StoredItem<{id: number, name: string}>} the tournament that this tab waits in */
const entry = storedItem("entry", 1, "sessionStorage");
/** @type {{session: Session, end: AbortController} | null} */
let standby = null;
/** While a page of this tab has a seat, the server calls the player there. */
let isPlaying = false;
/** The server would seat the oldest of a player's tabs, which they may not see. So the one last in sight waits. */
const otherTabs = new BroadcastChannel("pacbattle.calls");
let hasGivenWay = false;

/** @param {number | string} id */
export const tournamentAddress = (id) => `${route("play")}?tournament=${id}`;

function takeStandby() {
  const session = standby?.session;
  standby?.end.abort();
  standby = null;
  return session;
}

export function stopWaiting() {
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
async function awaitCalls() {
  if (!entry.get()) return;
  const engine = await (await import("./engine.js")).loadEngine().catch(() => void setTimeout(awaitCalls, RETRY_MS));
  const name = entry.get()?.name;
  if (!engine || typeof name !== "string" || standby || isPlaying || hasGivenWay) return;
  const session = engine.connect({ purpose: Purpose.BROWSE, names: [name], readiesByHand: true });
  standby = { session, end: new AbortController() };
  session.addEventListener("change", () => followStandby(session, name), { signal: standby.end.signal });
  claimCalls();
}

function claimCalls() {
  if (!document.hidden && entry.get()) otherTabs.postMessage({ name: entry.get()?.name, waits: true });
}

/** From now on this tab waits whenever it should. */
export function watchForCalls() {
  otherTabs.onmessage = ({ data: { name, waits } }) => {
    if (name !== entry.get()?.name) return;
    hasGivenWay = waits && document.hidden;
    if (hasGivenWay) takeStandby()?.close();
    else awaitCalls();
  };
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    hasGivenWay = false;
    claimCalls();
    awaitCalls();
  });
  addEventListener("pagehide", () => {
    if (!hasGivenWay && entry.get()) otherTabs.postMessage({ name: entry.get()?.name, waits: false });
  });
  awaitCalls();
}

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

/** Enters or withdraws, and throws the server's refusal. @param {Session} session @param {number} id @param {boolean} enters */
async function askServer(session, id, enters) {
  const asked = session.state.tournaments.answerSerial;
  session.enterTournament(id, enters);
  while (session.state.tournaments.answerSerial === asked) {
    await new Promise((resolve) => session.addEventListener("change", resolve, { once: true }));
  }
  const { error } = session.state.tournaments.answer;
  if (error) throw new Error(error);
}

/** @param {number} id */
const askTournament = async (id) => /** @type {Listed} */ (await askApi(`tournaments/${id}`, { latest: "1" }));

/** Enters the session's player, or ends their break. @param {number} id @param {Session} session */
export async function enter(id, session) {
  const { name } = session.state.people[0];
  const tournament = await askTournament(id);
  const isListed = tournament.players.some((player) => player.name === name && !player.withdrawn);
  if (!isListed || isOnBreak(tournament, name)) await askServer(session, id, true);
  entry.set({ id, name });
}

/** Whether it worked. If not, the player is told why. @param {number} id @param {boolean} plays */
export async function setPlaying(id, plays, session = standby?.session) {
  try {
    if (session?.state.status !== Status.JOINED) throw new Error("the server cannot be reached just now");
    await askServer(session, id, plays);
  } catch (error) {
    toast(sentence(/** @type {Error} */ (error).message));
    return false;
  }
  return true;
}

/** Whether it worked. The player is told either way. @param {number} id */
export async function withdraw(id, session = standby?.session) {
  if (!(await setPlaying(id, false, session))) return false;
  stopWaiting();
  toast("You have withdrawn.");
  return true;
}

/** @typedef {import("./tournament_page.js").Tournament} Listed */

/**
 * How a player stands in a drop-in, and the button that begins or ends their break.
 * @param {Session} [session] the player's, unless it is the one that waits for calls
 */
function breakControls(session) {
  const words = element("p");
  const toggle = button("", () => {});

  /** @param {Listed} tournament @param {string} name */
  function update(tournament, name) {
    const isPaused = isOnBreak(tournament, name);
    setText(words, prospect(tournament, name));
    setText(toggle, isPaused ? "Play on" : "Take a break");
    toggle.className = isPaused ? "main" : "";
    toggle.hidden = tournament.phase !== "running";
    toggle.onclick = async () => {
      if (!(await setPlaying(tournament.id, isPaused, session))) return;
      const presence = isPaused ? "waiting" : "paused";
      const players = tournament.players.map((player) => (player.name === name ? { ...player, presence } : player));
      update({ ...tournament, players }, name);
    };
  }

  return { words, toggle, update };
}

/** For the result of a tournament's match: what comes next. @param {number} id @param {Session} session @param {AbortSignal} signal */
export function afterMatchPanel(id, session, signal) {
  const { words, toggle, update } = breakControls(session);
  words.className = "play-prompt";
  toggle.hidden = true;
  if (!isInDropIn(session.state)) setText(words, "If you have another match, you will be taken to it.");

  async function refresh() {
    const tournament = await askTournament(id);
    if (isDropIn(tournament)) update(tournament, session.state.people[0].name);
    return isDropIn(tournament);
  }

  const timer = setTimeout(async () => {
    if (await refresh().catch(() => true)) keepFresh(refresh, element("p"), { signal }, () => DROP_IN_REFRESH_MS);
  }, COUNTING_MS);
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { words, toggle };
}

/** @param {string} name */
const greeting = (name) => element("h2", {}, "You are in, ", element("bdi", {}, name));

/** The visitor's own part in a tournament, for its page. Give `update` each fresh answer of the API. */
export function entryPanel() {
  const node = element("section", { class: "panel lit play-entry", "aria-label": "Your entry", hidden: "" });
  const refill = refiller(node);
  /** @type {Listed | undefined} */
  let latest;
  const controls = breakControls();

  /** Shows it at once, since the page's next refresh is seconds away. @param {number} id @param {string} name */
  async function leave(id, name) {
    if (!(await withdraw(id)) || !latest) return;
    update({ ...latest, players: latest.players.filter((player) => player.name !== name) });
  }

  /** @param {number} id @param {string} name @param {boolean} hasStarted */
  function entered(id, name, hasStarted) {
    const ways = element("div", { class: "row" });
    const offer = () => fill(ways, button("Withdraw", hasStarted ? ask : () => leave(id, name)));
    const ask = () =>
      fill(
        ways,
        "You forfeit your remaining matches.",
        button("Withdraw", () => leave(id, name), { class: "danger" }),
        button("Stay", offer),
      );
    offer();
    const words = "Keep this tab open on any of these pages, and you will be taken to each of your matches.";
    return [greeting(name), element("p", { class: "quiet" }, words), ways];
  }

  /** @param {Listed} tournament */
  function update(tournament) {
    const { id, state, open, players } = (latest = tournament);
    const isLive = state === "waiting" || state === "running";
    const names = [entry.get()?.name, ...ownedNames()];
    const own = isLive && players.find(({ name, withdrawn }) => !withdrawn && names.includes(name));
    if (own) entry.set({ id, name: own.name });
    else if (entry.get()?.id === id) stopWaiting();
    awaitCalls();
    // Someone whom the host has listed may not have been here before.
    const way = open ? "Enter" : isLive && players.length > 0 && "I am on the list";
    node.hidden = !own && !way;
    const mayTakeBreak = own && state === "running" && isDropIn(tournament);
    if (mayTakeBreak) controls.update(tournament, own.name);
    refill([own && own.name, way, state], () => {
      if (mayTakeBreak) return [greeting(own.name), controls.words, element("div", { class: "row" }, controls.toggle)];
      if (own) return entered(id, own.name, state === "running");
      const link =
        way && element("a", { class: open ? "button main big" : "button", href: tournamentAddress(id) }, way);
      return [link];
    });
  }

  return { node, update };
}
