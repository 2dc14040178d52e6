// The big screen of a tournament, for a projector: who has joined, then a match and the standings, then a podium.
// Nobody touches it once it is open, so it follows the API, and outlasts any failure.
import { askApi, keepFresh } from "./api.js";
import { element, fill, onKeys, refiller, setText } from "./dom.js";
import { dropInClock, isDropIn } from "./drop_in.js";
import { roundTitle } from "./fixtures.js";
import { entryInvitation } from "./links.js";
import { linkPanel } from "./qr.js";
import { featuredMatch } from "./screen_match.js";
import { crowd, fitNames, podium, standingsList } from "./screen_names.js";
import { counted, dotted, modeTitle, timeLeft } from "./text.js";
import { formatTitle, tournamentTitle } from "./tournaments_page.js";

/**
 * @typedef {import("./tournament_page.js").Tournament} Tournament
 * @typedef {{nodes: Element[], update: (tournament: Tournament) => void}} Scene
 */

const REFRESH_MS = 1000;
const RESULTS = 5;
const ROWS = 10;
const ROWS_ABOVE_CODE = 7;

/** @param {Tournament} tournament */
const joinPanel = ({ id }) => linkPanel(() => entryInvitation(id));

/** @param {Tournament} tournament @returns {Scene} */
function gathering(tournament) {
  const count = element("h2");
  const names = crowd();
  const chase = element("img", { src: new URL("chase.svg", import.meta.url).href, alt: "" });
  return {
    nodes: [joinPanel(tournament), element("section", { class: "gathered" }, count, names.node, chase)],
    update({ players, open }) {
      const listed = players.filter(({ withdrawn }) => !withdrawn).map(({ name }) => name);
      const words = `${counted(listed.length, "player")} ${open ? "in" : "on the list"}`;
      setText(count, listed.length > 0 ? words : "Who will be first?");
      chase.hidden = listed.length > 12;
      names.update(listed);
    },
  };
}

/** @param {Tournament} tournament @param {AbortSignal} signal @returns {Scene} */
function playing(tournament, signal) {
  const match = featuredMatch(signal);
  const standings = standingsList();
  const join = joinPanel(tournament);
  return {
    nodes: [match.node, element("aside", {}, standings.node, join)],
    update(latest) {
      join.hidden = !latest.open;
      match.update(latest);
      standings.update(latest, latest.open ? ROWS_ABOVE_CODE : ROWS);
    },
  };
}

/** The host may still correct a result. @returns {Scene} */
function ending() {
  const node = element("section", { class: "ending" });
  const refill = refiller(node);
  return {
    nodes: [node],
    update(tournament) {
      const { state, winner, standings } = tournament;
      const words = state === "cancelled" ? "The tournament is cancelled" : "It ended without a winner";
      refill([state, winner, standings], () => (winner ? podium(tournament) : [element("h2", {}, words)]));
    },
  };
}

/** @type {Record<string, (tournament: Tournament, signal: AbortSignal) => Scene>} by the tournament's state */
const SCENES = { waiting: gathering, running: playing, finished: ending, cancelled: ending };

/** What stands in the place of a drop-in's clock. @param {Tournament} tournament */
function progress(tournament) {
  const { state, phase, format, round, rounds, starts_in: seconds, starts_when_full: whenFull, most } = tournament;
  if (state === "waiting" && seconds && seconds < 3600) return `Starts in ${timeLeft(seconds * 1000)}`;
  if (state === "waiting") return whenFull ? `Starts with ${most} players` : "";
  if (state !== "running") return "";
  if (isDropIn(tournament)) return phase === "finishing" ? "Last matches" : "";
  const title = format === "knockout" ? roundTitle(round, rounds) : `Round ${round}`;
  return title.startsWith("Round") ? `${title} of ${rounds}` : title;
}

/** @param {Tournament} tournament */
function facts(tournament) {
  const { state, mode, seconds, entrants, decided } = tournament;
  const kind = dotted(formatTitle(tournament), modeTitle(mode));
  if (state === "waiting") return dotted(kind, seconds && counted(Math.ceil(seconds / 60), "minute"));
  return dotted(kind, counted(entrants, "player"), `${counted(decided, "match", "matches")} played`);
}

/** No other page needs this one's styles, so they are not in the first load. @param {AbortSignal} signal */
function loadStyles(signal) {
  const link = element("link", { rel: "stylesheet", href: new URL("screen.css", import.meta.url).href });
  signal.addEventListener("abort", () => link.remove());
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(Object.assign(new Error("the server cannot be reached"), { mayPass: true }));
    document.head.append(link);
  });
}

/** Browsers allow this only on localhost and HTTPS, and take it back from a hidden page. @param {AbortSignal} signal */
function keepAwake(signal) {
  const ask = async () => {
    const lock = await navigator.wakeLock?.request().catch(() => null);
    signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}

/** @param {import("./router.js").Visit} visit */
export async function screenPage(visit) {
  const { argument: id, signal } = visit;
  if (!/^\d{1,9}$/.test(id)) throw new Error("a big screen needs its tournament's number, as in /screen/1");
  const ask = async () => /** @type {Tournament} */ (await askApi(`tournaments/${id}`, { latest: `${RESULTS}` }));
  const [first] = await Promise.all([ask(), loadStyles(signal)]);
  if (signal.aborted) return;

  const clock = dropInClock(signal);
  const [about, round] = [element("p", { class: "quiet" }), element("p", { class: "round" })];
  const title = element("h1", {}, element("bdi", { class: "fitted" }, tournamentTitle(first)));
  const body = element("div");
  const warning = element("p", { class: "warning", role: "status" });
  const header = element("header", {}, element("div", {}, title, about), round, clock.node);
  const node = element("div", { class: "big-screen whole-screen" }, header, body, warning);
  visit.show(tournamentTitle(first), node);

  let latest = first;
  /** @type {Scene | undefined} */
  let scene;
  let showing = new AbortController();
  signal.addEventListener("abort", () => showing.abort());

  /** @param {Tournament} tournament */
  function update(tournament) {
    if (signal.aborted) return;
    if (!scene || tournament.state !== latest.state) {
      showing.abort();
      showing = new AbortController();
      scene = SCENES[tournament.state](tournament, showing.signal);
      node.dataset.state = tournament.state;
      fill(body, ...scene.nodes);
    }
    latest = tournament;
    setText(about, facts(tournament));
    setText(round, progress(tournament));
    clock.update(tournament);
    scene.update(tournament);
    fitNames(node);
  }

  update(first);
  addEventListener("resize", () => update(latest), { signal });
  const fullScreen = async () => (await import("./match_view.js")).toggleFullScreen();
  node.ondblclick = fullScreen;
  onKeys({ f: fullScreen }, signal);
  keepAwake(signal);
  keepFresh(
    async () => update(await ask()),
    warning,
    visit,
    () => REFRESH_MS,
  );
}
