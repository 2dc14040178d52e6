// One tournament as it goes on: who has entered, what is live, the standings, and a round or the bracket.
import { askApi, askApiBytes, askWhole, keepFresh } from "./api.js";
import { button, element, note, refiller, table, toast } from "./dom.js";
import { forSpreadsheet, saveFile } from "./download.js";
import { DROP_IN_REFRESH_MS, DROP_IN_RULES, dropInClock, isDropIn, streakBadge } from "./drop_in.js";
import { bracketColumns, fixtureCard } from "./fixtures.js";
import { icon } from "./icons.js";
import { playerLink, route } from "./links.js";
import { pageHeading } from "./listed.js";
import { keepScroll } from "./place.js";
import { entryPanel } from "./play_tournament.js";
import { tournamentBadge, tournamentFacts, tournamentTitle } from "./tournaments_page.js";
import { counted, dotted, sentence, signed } from "./text.js";

/**
 * @typedef {import("./fixtures.js").Fixture} Fixture
 * @typedef {{name: string, rank: number, points: number, wins: number, draws: number, losses: number, byes: number,
 *   opponents_points: number, scored: number, conceded: number, streak?: number, best_streak?: number}} Placing
 * @typedef {import("./tournaments_page.js").Summary & {players: {name: string, withdrawn: boolean, presence: string}[],
 *   standings: Placing[], called: Fixture[], matches: Fixture[]}} Tournament
 */

const DROP_IN_RESULTS = 12;

/** @param {number} seconds */
function roughly(seconds) {
  const minutes = Math.ceil(seconds / 60);
  if (minutes < 120) return counted(minutes, "minute");
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} hours` : `${Math.round(minutes / 60 / 24)} days`;
}

/** @param {Tournament} tournament */
function progress(tournament) {
  const { state, starts_in: seconds, starts_when_full: whenFull, most, round, rounds, decided, expected } = tournament;
  if (tournament.phase === "finishing") return "The time is up, and the last matches still count";
  if (state === "running" && isDropIn(tournament)) return `${counted(decided, "match", "matches")} played`;
  if (state === "running") return dotted(`Round ${round} of ${rounds}`, `${decided} of ${expected} decided`);
  if (state === "cancelled") return decided ? `after ${counted(decided, "match", "matches")}` : "";
  if (state !== "waiting") return counted(decided, "match", "matches");
  const starts = [seconds && `in ${roughly(seconds)}`, whenFull && `with ${most} entrants`].filter(Boolean);
  return `Starts ${starts.join(", or ") || "when the host says"}`;
}

/** @param {Tournament} tournament */
function heading(tournament) {
  return [
    pageHeading(tournamentTitle(tournament)),
    element("p", { class: "motd" }, tournamentFacts(tournament)),
    element("p", { class: "motd" }, tournamentBadge(tournament), " ", progress(tournament)),
    element("p", { class: "motd" }, element("a", { href: route("screen", `${tournament.id}`) }, "Big screen")),
  ];
}

/** @param {Tournament} tournament */
function entrants({ players }) {
  const { node, add } = table([
    ["#", "quiet"],
    ["Entrant", "wide"],
  ]);
  players.forEach(({ name }, i) => add([`${i + 1}`, playerLink(name)]));
  return [element("div", { class: "panel listing" }, players.length > 0 ? node : note("Nobody has entered", ""))];
}

/** @param {unknown} error */
const complain = (error) => toast(sentence(/** @type {Error} */ (error).message));

/** @param {number} id */
function downloads(id) {
  const path = `tournaments/${id}`;
  /** @param {string} label @param {() => Promise<void>} save */
  const offer = (label, save) => button([icon("download"), label], () => save().catch(complain));
  /** @param {string} file */
  const saveCsv = async (file) =>
    saveFile(`tournament-${id}-${file}`, forSpreadsheet(await askApiBytes(`${path}/${file}`)), "text/csv");
  const saveJson = async () =>
    saveFile(`tournament-${id}.json`, JSON.stringify(await askWhole(path, "matches")), "application/json");
  return element(
    "div",
    { class: "row downloads" },
    offer("Standings as CSV", () => saveCsv("standings.csv")),
    offer("Matches as CSV", () => saveCsv("matches.csv")),
    offer("All as JSON", saveJson),
  );
}

/** @param {Tournament["players"][number]} player @param {boolean} mayComeAndGo */
function remarkOn({ withdrawn, presence }, mayComeAndGo) {
  if (withdrawn) return "withdrawn";
  if (presence === "paused") return "on a break";
  return mayComeAndGo && presence === "away" ? "away" : "";
}

/** @param {Tournament} tournament */
function standings({ id, format, state, decided, winner, standings: placings, players }) {
  /** @type {[string, string, (placing: Placing) => number | string][]} */
  const figures = [
    ["Won", "number", ({ wins }) => wins],
    ["Drawn", "number roomy", ({ draws }) => draws],
    ["Lost", "number", ({ losses }) => losses],
    ["Score margin", "number roomy", ({ scored, conceded }) => (scored === conceded ? 0 : signed(scored - conceded))],
  ];
  if (format === "swiss") figures.splice(3, 0, ["Opponents' points", "number roomy", (it) => it.opponents_points]);
  const hasByes = format === "swiss" && placings.some(({ byes }) => byes);
  if (hasByes) figures.splice(3, 0, ["Byes", "number", ({ byes }) => byes]); // they count as points
  if (format === "drop-in") figures.splice(3, 0, ["Best streak", "number roomy", (it) => it.best_streak ?? 0]);
  if (format !== "knockout") figures.unshift(["Points", "number", ({ points }) => points]);
  const hasLeader = (state === "running" && decided > 0) || winner !== null; // the class "rank" gives medals
  const { node, add } = table([
    ["#", hasLeader ? "rank" : "quiet"],
    ["Player", "wide"],
    ...figures.map(([title, kind]) => /** @type {[string, string]} */ ([title, kind])),
  ]);
  const remarks = new Map(
    players.map((player) => [player.name, remarkOn(player, format === "drop-in" && state === "running")]),
  );
  for (const placing of placings) {
    const remark = remarks.get(placing.name);
    const streak = state === "running" && streakBadge(placing);
    const who = element(
      "span",
      { class: "who" },
      playerLink(placing.name),
      streak,
      remark && element("small", {}, remark),
    );
    add([`${placing.rank}`, who, ...figures.map(([, , read]) => `${read(placing)}`)]);
  }
  const rules = format === "drop-in" && element("p", { class: "quiet" }, DROP_IN_RULES);
  return [element("h2", {}, "Standings"), rules, element("div", { class: "panel listing" }, node), downloads(id)];
}

/** @param {Fixture[]} fixtures */
const cards = (fixtures) => element("div", { class: "tiles" }, ...fixtures.map((fixture) => fixtureCard(fixture)));

/** @param {import("./router.js").Visit} visit */
export async function tournamentPage(visit) {
  const { argument: id, options, show, signal } = visit;
  if (!/^\d{1,9}$/.test(id)) throw new Error("a tournament is known by its number");
  const warning = element("p", { class: "warning", role: "status" });
  const top = element("div");
  const [outcome, now, ranking, games] = Array.from({ length: 4 }, () => element("section"));
  const refillOutcome = refiller(outcome);
  const bracket = element("div", { class: "bracket", tabindex: 0, role: "group", "aria-label": "Bracket" });
  const choice = element("select", { "aria-label": "Round" });
  const [refillTop, refillNow, refillRanking, refillBracket, refillChoice] = [top, now, ranking, bracket, choice].map(
    refiller,
  );
  const round = element("div");
  const refillRound = refiller(round);
  let chosen = /^[1-9]\d{0,2}$/.test(options.get("round") ?? "") ? Number(options.get("round")) : 0;
  let asked = 1; // 0 for every round, which only a bracket needs
  let latest = 0;
  let hasRounds = true;
  const entry = entryPanel();
  const clock = dropInClock(signal);

  /** @returns {Promise<Tournament>} */
  async function ask() {
    const path = `tournaments/${id}`;
    if (!hasRounds) return /** @type {Tournament} */ (await askApi(path, { latest: `${DROP_IN_RESULTS}` }));
    const query = { round: asked ? `${asked}` : "" };
    const tournament = /** @type {Tournament} */ (await askWhole(path, "matches", query));
    hasRounds = !isDropIn(tournament);
    if (!hasRounds) return ask();
    const wanted =
      tournament.format === "knockout" ? 0 : Math.max(1, Math.min(chosen || tournament.round, tournament.rounds));
    if (`${wanted || ""}` === query.round) return tournament;
    asked = wanted;
    return ask();
  }

  /** @param {Tournament} tournament */
  function showMatches({ matches, rounds }) {
    if (!hasRounds) return refillRound(matches, () => [cards(matches)]);
    if (!asked) return refillBracket(matches, () => bracketColumns(matches, rounds));
    refillChoice(rounds, () => Array.from({ length: rounds }, (_, i) => new Option(`Round ${i + 1}`, `${i + 1}`)));
    choice.value = `${asked}`;
    refillRound(matches, () => [
      matches.length > 0 ? cards(matches) : element("p", { class: "quiet" }, "This round has not been paired."),
    ]);
  }

  async function refresh() {
    const own = ++latest;
    const tournament = await ask();
    if (own !== latest) return tournament;
    entry.update(tournament);
    clock.update(tournament);
    const hasStarted = tournament.standings.length > 0;
    refillTop([tournamentFacts(tournament), tournament.state, tournament.open, progress(tournament)], () =>
      heading(tournament),
    );
    refillOutcome([tournament.state, tournament.winner], () => [
      tournament.winner &&
        element("h2", { class: "panel lit champion" }, icon("cup"), element("bdi", {}, tournament.winner), " wins"),
      tournament.state === "finished" && !tournament.winner && note("Nobody won", "It ended without a winner."),
    ]);
    refillNow(tournament.called, () => [
      tournament.called.length > 0 && element("h2", {}, "Now playing"),
      tournament.called.length > 0 && cards(tournament.called),
    ]);
    refillRanking([tournament.state, tournament.standings, tournament.players], () =>
      hasStarted ? standings(tournament) : entrants(tournament),
    );
    now.hidden = !now.firstChild;
    outcome.hidden = !outcome.firstChild;
    games.hidden = !hasStarted || (!hasRounds && tournament.matches.length === 0);
    if (hasStarted) showMatches(tournament);
    return tournament;
  }

  choice.onchange = () => {
    asked = chosen = Number(choice.value);
    history.replaceState(history.state, "", `${route("tournament", id)}?round=${chosen}`);
    refresh().catch(complain);
  };
  const tournament = await refresh();
  const isKnockout = tournament.format === "knockout";
  const picker = element(
    "div",
    { class: "spread" },
    element("h2", {}, hasRounds ? "Matches" : "Latest results"),
    hasRounds && choice,
  );
  games.append(...(isKnockout ? [bracket] : [picker, round]));
  // A drop-in may have dozens of matches under way, which would push its standings out of sight.
  const parts = hasRounds ? [now, ...(isKnockout ? [games, ranking] : [ranking, games])] : [ranking, now, games];
  show(
    tournamentTitle(tournament),
    element("div", { class: "sheet" }, top, clock.node, warning, entry.node, outcome, ...parts),
  );
  keepScroll(
    bracket,
    "bracket",
    () => bracket.scrollLeft,
    (x) => (bracket.scrollLeft = x),
    signal,
  );
  keepFresh(refresh, warning, visit, hasRounds ? undefined : () => DROP_IN_REFRESH_MS);
}
