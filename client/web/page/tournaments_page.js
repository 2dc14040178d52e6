// The server's tournaments, those that are not over first.
import { askApi, keepFresh } from "./api.js";
import { element, note, refiller, table } from "./dom.js";
import { route, shareButton } from "./links.js";
import { MODE_NAMES, counted, dotted, modeTitle } from "./text.js";

/**
 * As in docs/reference/tournaments.md.
 * @typedef {{id: number, title: string, state: string, format: string, mode: string, maze: string, open: boolean,
 *   entrants: number, most: number, starts_in: number | null, starts_when_full: boolean, round: number,
 *   rounds: number, decided: number, expected: number, winner: string | null}} Summary
 */

/** @type {Record<string, string | undefined>} */
const FORMAT_TITLES = { "round-robin": "Round robin", knockout: "Knockout", swiss: "Swiss" };
/** @type {Record<string, string | undefined>} */
const STATE_TITLES = { waiting: "Starts later", running: "Live", finished: "Finished", cancelled: "Cancelled" };

/** @param {Summary} tournament */
export const tournamentTitle = ({ id, title }) => title || `Tournament ${id}`;

/** @param {Summary} tournament */
export function tournamentFacts({ format, mode, maze, entrants }) {
  const game = modeTitle(MODE_NAMES.indexOf(mode));
  return dotted(FORMAT_TITLES[format] ?? format, game, maze, counted(entrants, "entrant"));
}

/** @param {Summary} tournament */
export function tournamentBadge({ state, open }) {
  const text = open ? "Open to enter" : (STATE_TITLES[state] ?? state);
  return element("span", { class: state === "running" ? "badge live" : "badge" }, text);
}

/**
 * Follows `next` to the end, and joins the pages' lists.
 * @param {string} path @param {string} list the field @param {Record<string, string>} [options]
 * @returns {Promise<unknown>}
 */
export async function askWhole(path, list, options = {}) {
  const items = [];
  for (let cursor = ""; ;) {
    const page = /** @type {Record<string, unknown> | null} */ (await askApi(path, { ...options, cursor }));
    if (!page) throw new Error("a server with a password for watching shows its tournaments only in the game");
    items.push(.../** @type {unknown[]} */ (page[list]));
    if (!page.next) return { ...page, [list]: items };
    cursor = `${page.next}`;
  }
}

/** @param {Summary[]} tournaments */
function tournamentTable(tournaments) {
  const { node, add } = table([
    ["Tournament", "wide wraps"],
    ["Winner", "roomy"],
    ["", "number"],
  ]);
  for (const tournament of tournaments) {
    const link = element("a", { href: route("tournament", `${tournament.id}`) }, tournamentTitle(tournament));
    add([
      element("div", {}, link, element("small", { class: "facts" }, tournamentFacts(tournament))),
      element("bdi", {}, tournament.winner),
      tournamentBadge(tournament),
    ]);
  }
  return node;
}

/** @param {import("./router.js").Visit} visit */
export async function tournamentsPage({ show, signal }) {
  const list = element("div", { class: "panel listing" });
  const refill = refiller(list);
  const warning = element("p", { class: "warning", role: "status" });

  async function refresh() {
    const { tournaments } = /** @type {{tournaments: Summary[]}} */ (await askWhole("tournaments", "tournaments"));
    refill(
      tournaments.map((tournament) => [tournament.id, tournament.state, tournament.entrants, tournament.winner]),
      () => [
        tournaments.length > 0
          ? tournamentTable(tournaments)
          : note("No tournaments yet", "The host makes one with pacbattle-tool, and it appears here."),
      ],
    );
  }

  await refresh();
  const header = element("header", { class: "spread" }, element("h1", {}, "Tournaments"), shareButton());
  show("Tournaments", element("div", { class: "sheet" }, header, warning, list));
  await keepFresh(refresh, warning, signal);
}
