// Watching live: one room, or TV, where the server picks the best match and then the next.
import { element, fill, note, refiller, setText, toast, waiting } from "./dom.js";
import { loadEngine } from "./engine.js";
import { leaders } from "./leaders.js";
import { playerLink, plainName, route } from "./links.js";
import { invitePanel } from "./qr.js";
import { Purpose, Refusal, RoomState, SeatState, Status } from "./state.js";
import { storedItem } from "./storage.js";
import { dotted, sentence } from "./text.js";
import { Theatre, linkTool } from "./theatre.js";
import { reloadIfUpgraded } from "./upgrade.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {{room: string, result: import("./state.js").Result, verdict: import("./state.js").Headline}} Ending
 */

const NO_ROOM_RETRY_MS = 2000;
const RETRY_FIRST_MS = 1000;
const RETRY_MS_MAX = 15000;
/** @type {number[]} */
const PASSING_REFUSALS = [0, Refusal.NO_ROOM, Refusal.ROOM_FULL, Refusal.LIMIT, Refusal.SHUTDOWN];
const ENDINGS_MAX = 8;

/** The last results that this tab saw. A room closes with its players, and its result should outlast that. */
const storedEndings = storedItem("endings", 1, "sessionStorage");

/** @returns {Ending[]} */
function endings() {
  const stored = storedEndings.get();
  return Array.isArray(stored) ? stored.filter((it) => Array.isArray(it?.result?.standings) && it.verdict) : [];
}

/** @param {State} state */
function rememberEnding({ room, result, verdict, match }) {
  if (!room || !(result || match)) return;
  const others = endings().filter((it) => it.room !== room.name);
  storedEndings.set((result ? [{ room: room.name, result, verdict }, ...others] : others).slice(0, ENDINGS_MAX));
}

/** @param {import("./state.js").Result} result */
const replayButton = ({ kept, match }) =>
  !!kept && element("a", { class: "button main", href: route("replay", match) }, "Watch the replay");

/** @param {string} room */
function lastResult(room) {
  const ending = endings().find((it) => it.room === room);
  if (!ending) return null;
  const { result, verdict } = ending;
  const rows = result.standings.map(({ name, score }, seat) =>
    element("li", { class: `seat${seat}` }, result.abandoned ? plainName(name) : playerLink(name), `${score}`),
  );
  return element(
    "div",
    { class: "panel plate result" },
    element("p", { class: "quiet" }, "The last match here"),
    element("h2", { class: `seat${verdict.seat}` }, `${verdict.title}`),
    element("p", {}, `${verdict.detail}`),
    element("ul", {}, ...rows),
    replayButton(result),
  );
}

/** @param {import("./state.js").Room} room @param {State["about"]} about */
function waitingRoom(room, about) {
  const free = room.seats.filter(({ state }) => state === SeatState.EMPTY).length;
  const rows = room.seats.map(({ name, state, wantsRematch }, seat) =>
    state === SeatState.EMPTY
      ? element("li", { class: "quiet" }, "Free seat")
      : element("li", { class: `seat${seat}` }, plainName(name), wantsRematch ? "ready" : ""),
  );
  return element(
    "div",
    { class: "panel plate" },
    element("h2", {}, free ? `Waiting for ${free} player${free > 1 ? "s" : ""}` : "Waiting for the players"),
    element("p", { class: "quiet" }, dotted(about?.settings ?? "", about?.stakes ?? "")),
    element("ul", {}, ...rows),
    about?.hasFreeSeat &&
      !room.tournament &&
      element("a", { class: "button main", href: route("play", room.name) }, "Take a seat"),
  );
}

/** @param {string} why */
const lostConnection = (why) =>
  element("div", { class: "panel plate" }, note("Connection lost", `${why} Trying again…`));

/**
 * Keeps one session after another, for as long as the visit lasts. A session gives up after a while, but a page on a
 * wall should outlast a night without its server.
 * @param {import("./engine.js").Engine} engine
 * @param {import("./router.js").Visit} visit
 * @param {import("./session.js").SessionOptions} options
 * @param {(session: import("./session.js").Session, hasNoRoom: boolean) => boolean} onChange says whether it has
 *   taken the session on, and will close it
 */
function keepWatching(engine, { signal, fail }, options, onChange) {
  let retryMs = RETRY_FIRST_MS;
  (function dial() {
    if (signal.aborted) return;
    const session = engine.connect(options);
    const live = new AbortController();
    signal.addEventListener("abort", () => session.close(), { signal: live.signal });
    const follow = () => {
      const { status, refusal, error } = session.state;
      const hasNoRoom = refusal === Refusal.NO_ROOM;
      if (status === Status.JOINED && retryMs > RETRY_FIRST_MS) reloadIfUpgraded(); // the server may have restarted
      if (status === Status.JOINED) retryMs = RETRY_FIRST_MS;
      const isKept = onChange(session, hasNoRoom);
      if (status !== Status.FAILED && !hasNoRoom) return;
      live.abort();
      if (!isKept) session.close();
      if (!PASSING_REFUSALS.includes(refusal)) {
        return fail(Object.assign(new Error(error), { needsPassword: refusal === Refusal.PASSWORD }));
      }
      // Spread out, so that a hall full of phones does not come back at once.
      setTimeout(dial, (hasNoRoom ? NO_ROOM_RETRY_MS : retryMs) * (0.75 + Math.random() / 2));
      if (!hasNoRoom) retryMs = Math.min(2 * retryMs, RETRY_MS_MAX);
    };
    session.addEventListener("change", follow, { signal: live.signal });
  })();
}

/**
 * @param {import("./router.js").Visit} visit
 * @param {string} title
 * @param {import("./session.js").SessionOptions} options
 * @param {(state: State) => import("./dom.js").Child[]} interlude what stands in while there is no room
 */
async function watchLive(visit, title, options, interlude) {
  const engine = await loadEngine();
  const theatre = new Theatre(visit);
  const refillOverlay = refiller(theatre.overlay);
  const links = element("span", { class: "tools" });
  const refillLinks = refiller(links);
  fill(
    theatre.tools,
    links,
    linkTool("Copy link", "link", () => location.hash),
  );
  refillOverlay("connecting", () => [waiting("Connecting")]);
  if (options.purpose === Purpose.TV) theatre.node.append(invitePanel("", "corner"));
  visit.show(title, theatre.node);

  /** @type {import("./session.js").Session | null} */
  let shown = null;
  visit.signal.addEventListener("abort", () => shown?.close());
  let noticeSerial = 0;
  keepWatching(engine, visit, options, (session, hasNoRoom) => {
    const { status, error, notice } = session.state;
    if (notice.serial > noticeSerial) toast(sentence(notice.text));
    noticeSerial = notice.serial;
    rememberEnding(session.state);
    const before = shown;
    // A result stays on show after its room has closed, until there is another match to see.
    if (status === Status.JOINED) shown = session.state.room ? session : null;
    else if (hasNoRoom && !shown?.state.result) shown = null;
    theatre.show(shown);
    if (before !== shown && before !== session) before?.close();

    const { room = null, about = null, result = null, match = null } = shown?.state ?? {};
    const isLost = !hasNoRoom && (status === Status.RECONNECTING || status === Status.FAILED);
    if (result) refillOverlay("result", () => []);
    else if (isLost) refillOverlay(error, () => [lostConnection(sentence(error))]);
    else if (status === Status.CONNECTING && !hasNoRoom) return shown === session;
    else if (!room) refillOverlay("no room", () => interlude(session.state));
    else if (match || room.state !== RoomState.WAITING) refillOverlay("match", () => []);
    else refillOverlay([room.seats, about], () => [waitingRoom(room, about), lastResult(room.name)]);

    setText(theatre.facts, room ? dotted(`Room ${room.name}`, `${room.watchers} watching`, about?.stakes ?? "") : "");
    refillLinks([result, room?.tournament], () => [
      result && replayButton(result),
      !!room?.tournament &&
        element("a", { class: "button", href: route("tournament", `${room.tournament}`) }, "Tournament"),
    ]);
    return shown === session;
  });
}

/** @param {import("./router.js").Visit} visit */
export async function roomPage(visit) {
  const { value: room, error } = (await loadEngine()).checkRoom(visit.argument || "MAIN");
  if (room === undefined) throw new Error(error);
  return watchLive(visit, `Room ${room}`, { purpose: Purpose.ROOM, room }, () => [
    lastResult(room),
    note(
      `Nobody is in room ${room}`,
      "Stay here, and the match appears as soon as someone opens the room.",
      element(
        "div",
        { class: "row" },
        element("a", { class: "button main", href: route("play", room) }, "Play in it"),
        element("a", { class: "button", href: route() }, "See other rooms"),
      ),
    ),
  ]);
}

/** @param {import("./router.js").Visit} visit */
export function tvPage(visit) {
  return watchLive(visit, "TV", { purpose: Purpose.TV }, ({ server }) => {
    const best = element("div");
    leaders().then(
      (made) => fill(best, made),
      () => {},
    );
    return [
      element(
        "div",
        { class: "off-air" },
        element("h1", {}, `${server.name || "Pacbattle"} TV`),
        element("p", { class: "quiet" }, "Nothing is live. Come and play!"),
        invitePanel("", "wall"),
        best,
      ),
    ];
  });
}
