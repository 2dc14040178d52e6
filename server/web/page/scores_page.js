// The leaderboard, and the high scores of each mode and maze.
import { element, note, table } from "./dom.js";
import { playerLink, route, shareButton } from "./links.js";
import { askScores, askWelcome } from "./lobby.js";
import { Mode, QueryKind } from "./messages.js";
import { pagedTable } from "./paged.js";
import { MODE_NAMES, MODE_TITLES, standing, when } from "./words.js";

const LEADERS = 5;

/** The best few, or nothing while nobody has played. */
export async function leaders() {
  const { rows } = await askScores({ kind: QueryKind.LEADERBOARD });
  const { node, add } = table([
    ["#", "rank"],
    ["Leaders", "wide"],
    ["Rating", "number"],
  ]);
  for (const { player } of rows.slice(0, LEADERS)) add([`${player.rank}`, playerLink(player.name), standing(player)]);
  return rows.length > 0 && element("div", { class: "panel listing" }, node);
}

/** @param {string} match */
export const replayLink = (match) => element("a", { href: route("replay", match) }, "Replay");

/**
 * @param {import("./messages.js").Query} query
 * @param {Parameters<typeof table>[0]} columns
 * @param {(row: import("./messages.js").Bodies["scores"]["rows"][0]) => import("./dom.js").Child[]} cells
 */
async function listing(query, columns, cells) {
  const first = await askScores(query);
  if (first.rows.length > 0) return pagedTable(columns, cells, first, (cursor) => askScores({ ...query, cursor }));
  return element("div", { class: "panel" }, note("No scores yet", "Finish a match to be the first on this list."));
}

async function leaderboard() {
  return [
    await listing(
      { kind: QueryKind.LEADERBOARD },
      [
        ["#", "rank"],
        ["Player", "wide"],
        ["Rating", "number"],
        ["Won", "number"],
        ["Drawn", "number roomy"],
        ["Lost", "number"],
        ["Best score", "number roomy"],
      ],
      ({ player }) => [
        `${player.rank}`,
        playerLink(player.name),
        standing(player),
        `${player.wins}`,
        `${player.draws}`,
        `${player.losses}`,
        `${player.bestScore}`,
      ],
    ),
    element("p", { class: "quiet" }, "A question mark shows a rating that is still uncertain. Guests have none."),
  ];
}

/** @param {number} mode @param {string} maze empty for the mode's default */
async function highScores(mode, maze) {
  const { mazes, arenas } = await askWelcome();
  const names = new Set(["", ...(mode === Mode.ARENA ? arenas : mazes), maze]);
  const choice = element(
    "select",
    {},
    ...[...names].map((name) => element("option", { value: name }, name || "the usual one")),
  );
  choice.value = maze;
  choice.onchange = () =>
    (location.hash = `${route("scores", MODE_NAMES[mode])}?${new URLSearchParams({ maze: choice.value })}`);
  return [
    element("label", { class: "choice" }, "High scores in the maze", choice),
    await listing(
      { kind: QueryKind.HIGH_SCORES, mode, maze },
      [
        ["#", "rank"],
        ["Player", "wide"],
        ["Score", "number"],
        ["When", "number roomy quiet"],
        ["", "number"],
      ],
      ({ player, match }) => [
        `${player.rank}`,
        element(
          "span",
          { class: "who" },
          playerLink(player.name),
          !!match.custom && element("small", {}, "own settings"),
        ),
        `${match.score}`,
        when(match.endedAt),
        replayLink(match.id),
      ],
    ),
  ];
}

/** @param {import("./router.js").Visit} visit */
export async function scoresPage({ argument, options, show }) {
  const mode = MODE_NAMES.indexOf(argument);
  if (argument && mode < 0) throw new Error(`there is no mode called "${argument}"`);
  const tabs = ["Leaderboard", ...MODE_TITLES].map((title, i) =>
    element(
      "a",
      {
        href: i ? route("scores", MODE_NAMES[i - 1]) : route("scores"),
        "aria-current": i === mode + 1 ? "page" : "false",
      },
      title,
    ),
  );
  const content = await (argument ? highScores(mode, options.get("maze") ?? "") : leaderboard());
  show(
    "Scores",
    element(
      "div",
      { class: "sheet" },
      element("header", { class: "spread" }, element("h1", {}, "Scores"), shareButton()),
      element("nav", { class: "tabs", "aria-label": "Lists" }, ...tabs),
      ...content,
    ),
  );
}
