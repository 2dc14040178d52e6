// What the lists have in common: a page's heading, and players and matches as the API gives them.
import { element } from "./dom.js";
import { plainName, playerLink, route, shareButton } from "./links.js";
import { dotted, modeTitle, when } from "./text.js";

/**
 * As in docs/reference/api.md.
 * @typedef {{name: string, rank: number, rating: number | null, provisional: boolean, matches: number, wins: number,
 *   draws: number, losses: number, best_score: number, guest: boolean, bot: boolean}} Player
 * @typedef {{match: string, mode: string, maze: string, players: string[], kinds: string[], outcomes: string[],
 *   scores: number[], ended_at: number, replay: boolean, ratings?: (number | null)[],
 *   rating_changes?: (number | null)[]}} Match
 */

/** @param {string} title @param {import("./dom.js").Child[]} buttons besides Copy link */
export function pageHeading(title, ...buttons) {
  const actions = element("div", { class: "row" }, ...buttons, shareButton());
  return element("header", { class: "spread heading" }, element("h1", {}, element("bdi", {}, title)), actions);
}

/** @param {Pick<Player, "rating" | "provisional" | "guest">} player */
export function ratingText({ rating, provisional, guest }) {
  if (rating === null) return guest ? "guest" : "new";
  return `${rating}${provisional ? " (new)" : ""}`;
}

/**
 * The server's own bots have no page.
 * @param {string} name @param {string} kind
 */
export const nameOfKind = (name, kind) => (kind === "bot" ? plainName(name) : playerLink(name, kind === "guest"));

/**
 * Of a guest's old record and a claimed one under the same name, only the claimed one has the page.
 * @param {Player} player @param {Player[]} all that are listed
 */
export function ladderName({ name, guest }, all) {
  const isTaken = guest && all.some((other) => other.name === name && !other.guest);
  return isTaken ? plainName(name) : playerLink(name, guest);
}

/** @param {Match} match */
export const matchFacts = ({ mode, maze, ended_at: endedAt }) =>
  element("small", { class: "facts" }, dotted(modeTitle(mode), maze, when(endedAt)));

/** @param {{match: string, replay: boolean}} match */
export const keptReplay = ({ match, replay }) =>
  replay && element("a", { class: "replay-link", href: route("replay", match) }, "Replay");
