// One player's record, rating and matches.
import { element, fill, note } from "./dom.js";
import { hasPage, playerLink, replayLink, route, shareButton } from "./links.js";
import { askScores } from "./lobby.js";
import { PlayerKind, QueryKind } from "./messages.js";
import { pagedTable } from "./paged.js";
import { ratingChart } from "./rating_chart.js";
import { dotted, modeTitle, signed, standing, when } from "./text.js";

const OUTCOMES = ["Played", "Won", "Drew", "Lost"];
const CHART_PAGES_MAX = 5;

/** @param {{match: import("./messages.js").Match}} row */
function matchCells({ match }) {
  const outcome = OUTCOMES[match.outcome] ?? OUTCOMES[0];
  const others = match.opponents.flatMap(({ name }, i) => [
    i ? ", " : match.outcome ? "against " : "with ",
    playerLink(name),
  ]);
  return [
    element("span", { class: outcome.toLowerCase() }, outcome),
    element(
      "div",
      {},
      ...(others.length ? others : ["alone"]),
      element("small", { class: "facts" }, dotted(modeTitle(match.mode), match.maze, when(match.endedAt))),
    ),
    [match.score, ...match.opponents.map(({ score }) => score)]
      .slice(0, match.opponents.length > 1 ? 1 : 2)
      .join(" : "),
    match.rated ? `${match.rating} (${signed(match.ratingChange)})` : "",
    replayLink(
      match.id,
      match.opponents.map(({ name }) => name),
    ),
  ];
}

/** @param {import("./messages.js").Player} player */
function figures(player) {
  const all = [
    ["Rating", standing(player)],
    [player.isProgram ? "Rank among bots" : "Rank", player.rank || "–"],
    ["Matches", player.matches],
    ["Won", player.wins],
    ["Lost", player.losses],
    ["Best score", player.bestScore],
  ];
  return element(
    "dl",
    { class: "figures" },
    ...all.map(([name, value]) =>
      element("div", { class: "panel" }, element("dt", {}, `${name}`), element("dd", {}, `${value}`)),
    ),
  );
}

/** @param {import("./router.js").Visit} visit */
export async function playerPage({ argument: name, options, show, signal }) {
  if (!/^\P{Cc}{1,16}$/u.test(name)) throw new Error("a name has 1 to 16 characters");
  if (!hasPage(name)) return show(name, note("This player has no page", "The host has taken the name off the lists."));
  const fetchPage = (cursor = "") => askScores({ kind: QueryKind.HISTORY, name, cursor });
  const first = await fetchPage();
  if (first.rows.length === 0) {
    return show(
      name,
      note(
        `${name} has not finished a match here`,
        "",
        element("a", { class: "button", href: route("scores") }, "See the leaderboard"),
      ),
    );
  }
  const player = (await askScores({ kind: QueryKind.LEADERBOARD, name })).summary; // the only one with a rank
  const chart = element("div");
  show(
    player.name,
    element(
      "div",
      { class: "sheet" },
      element("header", { class: "spread" }, element("h1", {}, element("bdi", {}, player.name)), shareButton()),
      options.has("guest") &&
        player.kind !== PlayerKind.GUEST &&
        element("p", { class: "quiet" }, "Someone has claimed this name since. This is their record, not the guest's."),
      figures(player),
      chart,
      pagedTable(
        [["Result"], ["Match", "wide wraps"], ["Score", "number"], ["Rating", "number roomy"], ["", "number"]],
        matchCells,
        first,
        fetchPage,
      ),
    ),
  );

  const rated = [];
  for (let page = first, pages = 1; !signal.aborted; page = await fetchPage(page.next), pages++) {
    rated.push(...page.rows.map(({ match }) => match).filter((match) => match.rated));
    if (rated.length > 0) fill(chart, ratingChart(rated.toReversed()));
    if (!page.next || rated.length >= player.ratedMatches || pages === CHART_PAGES_MAX) break;
  }
  if (player.kind === PlayerKind.CLAIMED && player.ratedMatches === 0) {
    fill(chart, element("p", { class: "quiet" }, "A chart appears here after the first rated battle."));
  }
}
