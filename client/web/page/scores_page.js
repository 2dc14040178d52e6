// The two ladders, and the high scores of each mode and maze.
import { askApi } from "./api.js";
import { element, note } from "./dom.js";
import { LADDERS } from "./leaders.js";
import { route } from "./links.js";
import { keptReplay, ladderName, nameOfKind, pageHeading, ratingText } from "./listed.js";
import { nameSearch } from "./name_search.js";
import { pagedList, tableView } from "./paged.js";
import { modes } from "./site.js";
import { dotted, when } from "./text.js";

/**
 * @typedef {import("./router.js").Visit} Visit
 * @typedef {import("./listed.js").Player} Player
 * @typedef {{rank: number, name: string, kind: string, score: number, match: string, replay: boolean,
 *   ended_at: number, custom: boolean, older_rules: boolean, bot: boolean}} HighScore
 */

const noScores = () => note("No scores yet", "Finish a match to be the first on this list.");

/** @param {Visit} visit @param {string} bot */
async function leaderboard(visit, bot) {
  const list = await pagedList(visit, {
    path: "scores",
    options: { bot },
    rows: (page) => /** @type {Player[]} */ (page.scores),
    key: ({ name, guest }) => `${guest} ${name}`,
    view: tableView(
      [
        ["#", "rank"],
        ["Player", "wide"],
        ["Rating", "number"],
        ["Won", "number"],
        ["Drawn", "number roomy"],
        ["Lost", "number"],
        ["Best score", "number roomy"],
      ],
      (/** @type {Player} */ player, all) => [
        `${player.rank}`,
        ladderName(player, all),
        ratingText(player),
        ...[player.wins, player.draws, player.losses, player.best_score].map(String),
      ],
    ),
    empty: noScores(),
  });
  const legend =
    "People and bots are rated apart. A rating marked as new is still uncertain, and ranks below the " +
    "settled ones. Guests have none.";
  return [list, element("p", { class: "quiet" }, legend)];
}

/** @param {HighScore} row */
function highScoreCells(row) {
  const remark = dotted(row.bot && "bot", row.custom && "own settings", row.older_rules && "older rules");
  return [
    `${row.rank}`,
    element("span", { class: "who" }, nameOfKind(row.name, row.kind), remark && element("small", {}, remark)),
    `${row.score}`,
    when(row.ended_at),
    keptReplay(row),
  ];
}

/** @param {Visit} visit @param {(typeof modes)[0]} mode */
async function highScores(visit, mode) {
  const maze = visit.options.get("maze") ?? ""; // empty for the mode's default
  const [{ mazes, arenas }, list] = await Promise.all([
    askApi("server"),
    pagedList(visit, {
      path: "high-scores",
      options: { mode: mode.name, maze },
      rows: (page) => /** @type {HighScore[]} */ (page.scores),
      key: (row) => `${row.kind} ${row.custom} ${row.older_rules} ${row.name}`,
      view: tableView(
        [
          ["#", "rank"],
          ["Player", "wide"],
          ["Score", "number"],
          ["When", "number roomy quiet"],
          ["", "number"],
        ],
        highScoreCells,
      ),
      empty: noScores(),
    }),
  ]);
  const names = new Set(["", ...(mode.hasArenas ? arenas : mazes), maze]);
  const choice = element("select", {}, ...[...names].map((name) => new Option(name || "the usual one", name)));
  choice.value = maze;
  choice.onchange = () =>
    (location.hash = `${route("scores", mode.name)}?${new URLSearchParams({ maze: choice.value })}`);
  return [element("label", { class: "choice quiet" }, "High scores in the maze", choice), list];
}

/** The people, unless only bots have played. People come first in the list of all. */
const usualList = async () => ((await askApi("scores")).scores[0]?.bot ? "bots" : "people");

/** @param {Visit} visit */
export async function scoresPage(visit) {
  const open = visit.argument || (await usualList());
  const ladder = LADDERS.find(({ path }) => path === open);
  const mode = modes.find(({ name }) => name === open);
  const content = await (ladder ? leaderboard(visit, ladder.bot) : mode && highScores(visit, mode));
  if (!content) throw new Error(`there is no mode called "${open}"`);
  const tabs = [...LADDERS, ...modes.map(({ name, title }) => ({ path: name, title }))].map(({ path, title }) =>
    element("a", { href: route("scores", path), "aria-current": path === open ? "page" : "false" }, title),
  );
  const lists = element(
    "div",
    { class: "stack" },
    element("nav", { class: "tabs", "aria-label": "Lists" }, ...tabs),
    ...content,
  );
  visit.show(
    "Scores",
    element("div", { class: "sheet" }, pageHeading("Scores"), await nameSearch(lists, visit.signal)),
  );
}
