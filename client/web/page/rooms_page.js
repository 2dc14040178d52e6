// Every public room, for a server with more than the home page shows.
import { askApi } from "./api.js";
import { element, note } from "./dom.js";
import { route, shareButton } from "./links.js";
import { pagedTable } from "./paged.js";
import { MODE_NAMES, counted, dotted, modeTitle } from "./text.js";

/**
 * @typedef {{name: string, state: string, mode: string, maze: string, watchers: number, free_seats: number,
 *   rated: boolean, unrated_reason: string | null, players: {name: string}[]}} ListedRoom
 */

/** @param {ListedRoom} room */
function roomCells({ name, state, mode, maze, watchers, free_seats: free, players, rated, unrated_reason: why }) {
  const isLive = state === "playing";
  const stakes = why ? `unrated: ${why}` : (rated || free) && "rated";
  const facts = dotted(modeTitle(MODE_NAMES.indexOf(mode)), maze, stakes, watchers && `${watchers} watching`);
  return [
    element("a", { href: route("room", name) }, name),
    element(
      "div",
      {},
      ...players.flatMap((player, i) => [i > 0 && ", ", element("bdi", {}, player.name)]),
      element("small", { class: "facts" }, facts),
    ),
    element(
      "span",
      { class: isLive ? "badge live" : "badge" },
      isLive ? "Live" : free ? `${counted(free, "seat")} free` : state === "waiting" ? "Waiting" : "Finished",
    ),
  ];
}

/** @param {import("./router.js").Visit} visit */
export async function roomsPage({ show }) {
  const seen = new Set(); // rooms change places between one page and the next
  async function fetchPage(cursor = "") {
    const page = /** @type {{rooms: ListedRoom[], next: string | null} | null} */ (await askApi("rooms", { cursor }));
    if (!page) throw new Error("a server with a password for watching lists only the rooms on its home page");
    return { rows: page.rooms.filter(({ name }) => !seen.has(name) && seen.add(name)), next: page.next ?? "" };
  }
  const first = await fetchPage();
  show(
    "All rooms",
    element(
      "div",
      { class: "sheet" },
      element("header", { class: "spread" }, element("h1", {}, "All rooms"), shareButton()),
      first.rows.length > 0
        ? pagedTable([["Room"], ["Players", "wide wraps"], ["", "number"]], roomCells, first, fetchPage)
        : element("div", { class: "panel" }, note("Nobody is playing just now", "")),
    ),
  );
}
