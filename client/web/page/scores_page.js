// The leaderboard, and the high scores of each mode and maze.
import { element, note, table } from "./dom.js";
import { plainName, playerLink, replayLink, route, shareButton } from "./links.js";
import { askScores, askWelcome } from "./lobby.js";
import { Ladder, Mode, PlayerKind, QueryKind } from "./messages.js";
import { pagedTable } from "./paged.js";
import { MODE_NAMES, MODE_TITLES, standing, when } from "./text.js";

const LEADERS = 5;

const LADDERS = [
  { ladder: Ladder.PEOPLE, path: "people", title: "People", leaders: "Leaders" },
  { ladder: Ladder.PROGRAMS, path: "bots", title: "Bots", leaders: "Leading bots" },
];

/** @typedef {import("./messages.js").Bodies["scores"]["rows"][0]} Row */

/** @param {number} ladder */
const askLadder = (ladder) => askScores({ kind: QueryKind.LEADERBOARD, ladder });

/**
 * Of a guest's old record and a claimed one under the same name, only the claimed one has the page.
 * @param {import("./messages.js").Player} player @param {Row[]} rows all that are known
 */
function nameCell({ name, kind }, rows) {
  const isGuest = kind === PlayerKind.GUEST;
  const isClaimed = rows.some(({ player }) => player.name === name && player.kind === PlayerKind.CLAIMED);
  return kind === PlayerKind.BOT || (isGuest && isClaimed) ? plainName(name) : playerLink(name, isGuest);
}

/** @param {import("./messages.js").Player} player whose list already says whether it is a bot */
const rating = (player) => standing({ ...player, isProgram: 0 });

/** The best few of each ladder, or nothing while nobody has played. */
export async function leaders() {
  const panels = [];
  for (const { ladder, leaders: title } of LADDERS) {
    const { rows } = await askLadder(ladder);
    const { node, add } = table([
      ["#", "rank"],
      [title, "wide"],
      ["Rating", "number"],
    ]);
    for (const { player } of rows.slice(0, LEADERS)) add([`${player.rank}`, nameCell(player, rows), rating(player)]);
    if (rows.length > 0) panels.push(element("div", { class: "panel listing" }, node));
  }
  return panels.length > 0 && element("div", { class: "leaders" }, ...panels);
}

/**
 * @param {import("./messages.js").Query} query
 * @param {Parameters<typeof table>[0]} columns
 * @param {(row: Row, known: Row[]) => import("./dom.js").Child[]} cells
 */
async function listing(query, columns, cells) {
  /** @type {Row[]} */
  const known = [];
  async function fetchPage(cursor = "") {
    const page = await askScores({ ...query, cursor });
    known.push(...page.rows);
    return page;
  }
  const first = await fetchPage();
  if (first.rows.length > 0) return pagedTable(columns, (row) => cells(row, known), first, fetchPage);
  return element("div", { class: "panel" }, note("No scores yet", "Finish a match to be the first on this list."));
}

/** @param {number} ladder */
async function leaderboard(ladder) {
  return [
    await listing(
      { kind: QueryKind.LEADERBOARD, ladder },
      [
        ["#", "rank"],
        ["Player", "wide"],
        ["Rating", "number"],
        ["Won", "number"],
        ["Drawn", "number roomy"],
        ["Lost", "number"],
        ["Best score", "number roomy"],
      ],
      ({ player }, known) => [
        `${player.rank}`,
        nameCell(player, known),
        rating(player),
        `${player.wins}`,
        `${player.draws}`,
        `${player.losses}`,
        `${player.bestScore}`,
      ],
    ),
    element(
      "p",
      { class: "quiet" },
      "People and bots are rated apart. A rating with a question mark is still uncertain, and ranks below the " +
        "settled ones. Guests have none.",
    ),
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
      ({ player, match }, known) => [
        `${player.rank}`,
        element(
          "span",
          { class: "who" },
          nameCell(player, known),
          !!player.isProgram && element("small", {}, "bot"),
          !!match.custom && element("small", {}, "own settings"),
        ),
        `${match.score}`,
        when(match.endedAt),
        replayLink(
          match.id,
          match.opponents.map(({ name }) => name),
        ),
      ],
    ),
  ];
}

/** The people, unless only bots have played. */
async function usualList() {
  const hasPlayers = async (/** @type {number} */ ladder) => (await askLadder(ladder)).rows.length > 0;
  return !(await hasPlayers(Ladder.PEOPLE)) && (await hasPlayers(Ladder.PROGRAMS)) ? "bots" : "people";
}

/** @param {import("./router.js").Visit} visit */
export async function scoresPage({ argument, options, show }) {
  const open = argument || (await usualList());
  const ladder = LADDERS.find(({ path }) => path === open)?.ladder;
  const mode = MODE_NAMES.indexOf(open);
  if (!ladder && mode < 0) throw new Error(`there is no mode called "${argument}"`);
  const lists = [...LADDERS, ...MODE_NAMES.map((path, i) => ({ path, title: MODE_TITLES[i] }))];
  const tabs = lists.map(({ path, title }) =>
    element("a", { href: route("scores", path), "aria-current": path === open ? "page" : "false" }, title),
  );
  const content = await (ladder ? leaderboard(ladder) : highScores(mode, options.get("maze") ?? ""));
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
