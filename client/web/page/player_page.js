// One player's record, rating and matches.
import { element, note, setText, update } from "./dom.js";
import { hasPage, route } from "./links.js";
import { keptReplay, matchFacts, nameOfKind, pageHeading, ratingText } from "./listed.js";
import { pagedList, tableView } from "./paged.js";
import { ratingChart } from "./rating_chart.js";
import { counted, signed } from "./text.js";

/**
 * @typedef {import("./listed.js").Match} Match
 * @typedef {import("./listed.js").Player} Player
 */

/** @type {Record<string, string | undefined>} */
const OUTCOME_TITLES = { won: "Won", drew: "Drew", lost: "Lost" };

/**
 * A guest or one of the server's bots may have had the same name.
 * @param {Match} match @param {Player} player
 */
function seatOf({ players, kinds }, { name, guest }) {
  return Math.max(
    0,
    players.findIndex((other, seat) => other === name && kinds[seat] === (guest ? "guest" : "claimed")),
  );
}

/** @param {Match} match @param {Player} player */
function matchCells(match, player) {
  const own = seatOf(match, player);
  const others = [...match.players.keys()].filter((seat) => seat !== own);
  const outcome = match.outcomes[own];
  const relation = outcome === "played" ? "with " : "against ";
  const names = others.flatMap((seat, i) => [i ? ", " : relation, nameOfKind(match.players[seat], match.kinds[seat])]);
  const change = match.rating_changes?.[own] ?? null;
  return [
    element(
      "div",
      {},
      element("strong", { class: outcome }, OUTCOME_TITLES[outcome] ?? "Played"),
      " ",
      ...(names.length > 0 ? names : ["alone"]),
      matchFacts(match),
    ),
    element(
      "div",
      { class: "scoreline" },
      element(
        "div",
        {},
        (others.length === 1 ? [own, ...others] : [own]).map((seat) => match.scores[seat]).join(" : "),
        change !== null && element("small", { class: "facts" }, `${match.ratings?.[own]} (${signed(change)})`),
      ),
      keptReplay(match),
    ),
  ];
}

/** @param {Player} player */
function figures(player) {
  const all = [
    ["Rating", ratingText(player)],
    [player.bot ? "Rank among bots" : "Rank", player.rank || "–"],
    ["Best score", player.best_score],
    ["Matches", player.matches],
    ["Won", player.wins],
    ["Drawn", player.draws],
    ["Lost", player.losses],
  ];
  return all.map(([name, value]) =>
    element("div", { class: "panel" }, element("dt", {}, `${name}`), element("dd", {}, `${value}`)),
  );
}

/** @param {string} title @param {string} detail */
const absent = (title, detail) =>
  note(title, detail, element("a", { class: "button", href: route("scores") }, "Look for a name"));

/** @param {import("./router.js").Visit} visit */
export async function playerPage(visit) {
  const { argument: name, options, show } = visit;
  if (!/^\P{Cc}{1,16}$/u.test(name)) throw new Error("a name has 1 to 16 characters");
  if (!hasPage(name))
    return show(name, absent("This player has no page", "The host has taken the name off the lists."));
  const record = element("dl", { class: "figures" });
  const chart = element("div");
  const noMatches = element("p");
  let player = /** @type {Player} */ ({});

  /** @param {{player: Player, ratings: Parameters<typeof ratingChart>[0]}} page */
  function showRecord(page) {
    player = page.player;
    update(record, ...figures(player));
    update(chart, page.ratings.length > 0 && ratingChart(page.ratings));
    setText(
      noMatches,
      player.matches > 0
        ? `${player.name} has played ${counted(player.matches, "match", "matches")} in private rooms, which are not listed.`
        : `${player.name} has not finished a match here.`,
    );
  }

  const list = await pagedList(visit, {
    path: "player",
    options: { name },
    rows: (page) => /** @type {Match[]} */ (page.matches),
    key: ({ match }) => match,
    onFirstPage: showRecord,
    view: tableView(
      [
        ["Match", "wide"],
        ["Score", "number"],
      ],
      (/** @type {Match} */ match) => matchCells(match, player),
    ),
    empty: element("div", { class: "note" }, noMatches),
  }).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
  if (!list) return show(name, absent(`Nobody called ${name} has played here`, ""));
  const isTaken = options.has("guest") && !player.guest;
  show(
    player.name,
    element(
      "div",
      { class: "sheet" },
      pageHeading(player.name),
      isTaken &&
        element("p", { class: "quiet" }, "Someone has claimed this name since. This is their record, not the guest's."),
      record,
      chart,
      list,
    ),
  );
}
