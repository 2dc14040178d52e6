// A public room: who is in it, and the ways in.
import { element } from "./dom.js";
import { icon } from "./icons.js";
import { plainName, route } from "./links.js";
import { ratingText } from "./listed.js";
import { counted, dotted, modeTitle } from "./text.js";

/**
 * As in docs/reference/api.md.
 * @typedef {{name: string, kind: string, rating: number | null, provisional: boolean, bot: boolean}} Seated
 * @typedef {{name: string, state: string, mode: string, maze: string, watchers: number, free_seats: number,
 *   rated: boolean, unrated_reason: string | null, players: Seated[]}} Room
 */

/** @param {Room} room */
export const isLive = ({ state }) => state === "playing";

/** @param {Room} room */
export const isOpen = (room) => !isLive(room) && room.free_seats > 0;

/** @param {Room} room */
function badge(room) {
  if (isLive(room)) return element("span", { class: "badge live" }, "Live");
  const full = room.state === "waiting" ? "Starting" : "Finished";
  return element("span", { class: "badge" }, isOpen(room) ? `${counted(room.free_seats, "seat")} free` : full);
}

/** @param {Seated} player @param {number} index */
function playerLine(player, index) {
  const rating = player.kind === "claimed" ? ratingText({ ...player, guest: false }) : !player.bot && "guest";
  return element(
    "div",
    { class: "spread" },
    element("span", { class: `who seat${index}` }, icon("hero"), plainName(player.name)),
    element("small", {}, dotted(player.bot && "bot", rating)),
  );
}

/** @param {Room} room */
export function roomCard(room) {
  const { name, mode, maze, watchers, rated, unrated_reason: reason } = room;
  const stakes = reason ? `unrated: ${reason}` : (rated || room.free_seats) && "rated";
  /** @param {string} label @param {string} section @param {string} look */
  const way = (label, section, look) =>
    element("a", { class: look, href: route(section, name), "aria-label": `${label} ${name}` }, label);
  return element(
    "article",
    { class: "panel room", "data-key": name },
    element("div", { class: "spread" }, element("h3", {}, name), badge(room)),
    ...room.players.map(playerLine),
    element("small", { class: "facts" }, dotted(modeTitle(mode), maze, stakes, watchers && `${watchers} watching`)),
    element(
      "div",
      { class: "row" },
      isOpen(room) && way("Join", "play", "button main"),
      way("Watch", "room", "button"),
    ),
  );
}
