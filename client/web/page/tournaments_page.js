// The server's tournaments, those that are not over first.
import { askWhole, keepFresh } from "./api.js";
import { element, note, refiller, table } from "./dom.js";
import { icon } from "./icons.js";
import { plainName, route } from "./links.js";
import { pageHeading } from "./listed.js";
import { counted, dotted, modeTitle } from "./text.js";

/**
 * As in docs/reference/tournaments.md.
 * @typedef {{id: number, title: string, state: string, format: string, mode: string, maze: string, open: boolean,
 *   entrants: number, most: number, starts_in: number | null, starts_when_full: boolean, round: number,
 *   rounds: number, decided: number, expected: number, winner: string | null, phase: string,
 *   seconds: number | null, seconds_left: number | null}} Summary
 */

/** @type {Record<string, string | undefined>} */
const FORMAT_TITLES = { "round-robin": "Round robin", knockout: "Knockout", swiss: "Swiss", "drop-in": "Drop-in" };
/** @type {Record<string, string | undefined>} */
const STATE_TITLES = { waiting: "Starts later", running: "Live", finished: "Finished", cancelled: "Cancelled" };

/** @param {Summary} tournament */
export const tournamentTitle = ({ id, title }) => title || `Tournament ${id}`;

/** @param {Summary} tournament */
export const formatTitle = ({ format }) => FORMAT_TITLES[format] ?? format;

/** @param {Summary} tournament */
export function tournamentFacts(tournament) {
  const { mode, maze, entrants } = tournament;
  return dotted(formatTitle(tournament), modeTitle(mode), maze, counted(entrants, "entrant"));
}

/** @param {Summary} tournament */
export function tournamentBadge({ state, open }) {
  const text = open ? "Open to enter" : (STATE_TITLES[state] ?? state);
  return element("span", { class: state === "running" ? "badge live" : "badge" }, text);
}

/** @param {Summary[]} tournaments */
function tournamentTable(tournaments) {
  const { node, add } = table([
    ["Tournament", "wide"],
    ["", "number"],
  ]);
  for (const tournament of tournaments) {
    const link = element("a", { href: route("tournament", `${tournament.id}`) }, tournamentTitle(tournament));
    add([
      element(
        "div",
        {},
        element("strong", {}, link),
        element("small", { class: "facts" }, tournamentFacts(tournament)),
        tournament.winner && element("span", { class: "who ahead" }, icon("cup"), plainName(tournament.winner), " won"),
      ),
      tournamentBadge(tournament),
    ]);
  }
  return node;
}

/** @param {import("./router.js").Visit} visit */
export async function tournamentsPage(visit) {
  const list = element("div", { class: "panel listing" });
  const refill = refiller(list);
  const warning = element("p", { class: "warning", role: "status" });

  async function refresh() {
    const { tournaments } = /** @type {{tournaments: Summary[]}} */ (await askWhole("tournaments", "tournaments"));
    refill(
      tournaments.map(({ id, state, open, entrants, winner }) => [id, state, open, entrants, winner]),
      () => [
        tournaments.length > 0
          ? tournamentTable(tournaments)
          : note("No tournaments yet", "When the host announces one, you can enter it here."),
      ],
    );
  }

  await refresh();
  visit.show("Tournaments", element("div", { class: "sheet" }, pageHeading("Tournaments"), warning, list));
  keepFresh(refresh, warning, visit);
}
