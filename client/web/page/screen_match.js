// The big screen's match. It stays with one until its result has been read, and then takes the best that is live.
// The next match covers the last only once it has a picture. With none to show, it lists the latest results.
import { element, refiller, setText } from "./dom.js";
import { DROP_IN_RULES, isDropIn } from "./drop_in.js";
import { fitNames, fittedName } from "./screen_names.js";
import { Purpose, Status } from "./state.js";

/**
 * @typedef {import("./tournament_page.js").Tournament} Tournament
 * @typedef {import("./fixtures.js").Fixture} Fixture
 * @typedef {{session: import("./session.js").Session, room: string, end: AbortController, endedMs?: number}} Watch
 */

const RESULT_MS = 4000;
/** With no other match live, a result stays this long, since the next match is often seconds away. */
const LAST_RESULT_MS = 9000;
/** As in screen.css. */
const FADE_MS = 500;
const SCORE_MS = 200;
const LISTED_MAX = 5;

/** The live match whose players stand highest. @param {Tournament} tournament @param {string} [seen] a room to leave out */
function bestMatch({ called, standings }, seen) {
  const ranks = new Map(standings.map(({ name, rank }) => [name, rank]));
  const weight = (/** @type {Fixture} */ { players }) =>
    players.reduce((sum, name) => sum + (ranks.get(name ?? "") ?? standings.length), 0);
  return called.filter(({ live, room }) => live && room !== seen).sort((a, b) => weight(a) - weight(b))[0];
}

/** @param {Fixture} fixture */
function pairing({ players, winner, status, scores, live, live_scores: liveScores, corrected }) {
  const figures = live ? liveScores : status !== "no-show" && !corrected && scores;
  const [one, other] = players.map((name) =>
    element("span", { class: name && name === winner ? "ahead" : "" }, fittedName(name ?? "")),
  );
  const words = status === "open" ? "v" : corrected ? "corrected" : status;
  return element("li", {}, one, element("small", {}, figures ? figures.join(" : ") : words), other);
}

/** @param {Tournament} tournament */
function interlude(tournament) {
  const { called, matches } = tournament;
  const next = called.slice(0, LISTED_MAX);
  const results = matches.filter(({ status }) => status !== "bye").slice(0, LISTED_MAX - next.length);
  const list = (/** @type {string} */ title, /** @type {Fixture[]} */ fixtures) =>
    fixtures.length > 0 ? [element("h2", {}, title), element("ul", {}, ...fixtures.map(pairing))] : [];
  const lists = [...list(next.some(({ live }) => live) ? "Now playing" : "Next up", next), ...list("Results", results)];
  if (lists.length > 0) return lists;
  return [
    element("img", { src: new URL("chase.svg", import.meta.url).href, alt: "" }),
    element("h2", {}, "Waiting for two players"),
    isDropIn(tournament) && element("p", { class: "quiet" }, DROP_IN_RULES),
  ];
}

/**
 * The names and the score, in larger type than the canvas has for them.
 * @param {Watch} watch @param {import("./state.js").Room} room
 */
function billing({ session, end }, { seats }) {
  const [one, other] = seats.map(({ name }, seat) => element("span", { class: `seat${seat}` }, fittedName(name)));
  const score = element("strong");
  const node = element("h2", { class: "billing" }, one, score, other);
  const follow = () => {
    const scores = session.state.result?.standings.map((it) => it.score) ?? session.snapshot()?.scores;
    const length = score.textContent?.length;
    if (scores) setText(score, scores.slice(0, 2).join(" : "));
    if (length !== score.textContent?.length) fitNames(node);
  };
  const timer = setInterval(follow, SCORE_MS);
  end.signal.addEventListener("abort", () => clearInterval(timer));
  follow();
  return node;
}

/** @param {AbortSignal} signal */
export function featuredMatch(signal) {
  const lists = element("div", { class: "pairings" });
  const refillLists = refiller(lists);
  const node = element("section", { class: "featured" }, lists);
  /** @type {Watch | undefined} */
  let shown;
  /** @type {Watch | undefined} */
  let coming;
  let isLoading = false;
  /** @type {{engine: import("./engine.js").Engine, MatchView: typeof import("./match_view.js").MatchView} | undefined} */
  let player;
  signal.addEventListener("abort", () => [shown, coming].forEach((watch) => watch?.end.abort()));

  async function loadPlayer() {
    const engine = await (await import("./engine.js")).loadEngine();
    player = { engine, MatchView: (await import("./match_view.js")).MatchView };
  }

  /** @param {Watch} watch @param {import("./state.js").Room} room */
  function show(watch, room) {
    const before = [...node.querySelectorAll(".on-air")];
    shown?.end.abort();
    [shown, coming] = [watch, undefined];
    const view = player && new player.MatchView(watch.session, watch.end.signal);
    node.append(element("div", { class: "on-air" }, billing(watch, room), view?.node));
    fitNames(node);
    setTimeout(() => before.forEach((it) => it.remove()), FADE_MS);
  }

  /** @param {import("./engine.js").Engine} engine @param {string} room @returns {Watch} */
  function tuneIn(engine, room) {
    const end = new AbortController();
    const session = engine.connect({ purpose: Purpose.ROOM, room, signal: end.signal });
    /** @type {Watch} */
    const watch = { session, room, end };
    const follow = () => {
      const { room: joined, match, result } = session.state;
      if (watch === coming && joined && match && !result) show(watch, joined);
      if (result) watch.endedMs ??= performance.now();
    };
    session.addEventListener("change", follow, { signal: end.signal });
    return watch;
  }

  /** @param {Tournament} tournament */
  function update(tournament) {
    const live = tournament.called.filter((fixture) => fixture.live);
    const isGoing = (/** @type {Watch} */ { room, session }) =>
      session.state.status !== Status.FAILED && live.some((fixture) => fixture.room === room);
    if (coming && !isGoing(coming)) {
      coming.end.abort();
      coming = undefined;
    }
    if (shown && !isGoing(shown)) shown.endedMs ??= performance.now();
    const endedForMs = shown ? performance.now() - (shown.endedMs ?? Infinity) : Infinity;
    const best = bestMatch(tournament, shown?.session.state.result ? shown.room : undefined);
    if (player && best && !coming && endedForMs >= RESULT_MS) coming = tuneIn(player.engine, best.room ?? "");
    if (shown && !coming && endedForMs >= LAST_RESULT_MS) {
      shown.end.abort();
      shown = undefined;
      node.querySelectorAll(".on-air").forEach((it) => it.remove());
    }
    // Without the engine the lists show the live scores, and the next update tries again.
    if (!player && !isLoading) {
      isLoading = true;
      loadPlayer().catch(() => (isLoading = false));
    }
    refillLists([tournament.called.slice(0, LISTED_MAX), tournament.matches], () => interlude(tournament));
  }

  return { node, update };
}
