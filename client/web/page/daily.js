// What the home page and the daily challenge's own page share: the player's standing, and the way in.
import { element } from "./dom.js";
import { rememberedNames } from "./identity.js";
import { route } from "./links.js";
import { useTicket } from "./play_ticket.js";
import { storedItem } from "./storage.js";
import { counted } from "./text.js";

const WEEK = 7;

/**
 * @typedef {{rank: number, name: string, score: number, bot: boolean, match: string | null, replay: boolean}} Attempt
 * @typedef {{date: string, today: string, earlier: string | null, later: string | null, seconds_left: number,
 *   entrants: number, replays: boolean, scores: Attempt[],
 *   player: {played: boolean, score: number | null, rank: number | null, streak: number, best: number}}} Day
 */

/**
 * The match of this browser's latest first attempt. It opens that day's replays before the day is over.
 * @type {import("./storage.js").StoredItem<string>}
 */
export const playedMatch = storedItem("daily-attempt", 1);

/** For the API. @param {string} [date] */
export function dailyOptions(date = "") {
  const played = /^[0-9a-f]{16}$/.exec(`${playedMatch.get()}`)?.[0] ?? "";
  return { date, name: rememberedNames()[0] ?? "", played };
}

/** A dot for each day of this week of the streak. @param {number} streak */
export function streakLine(streak) {
  const filled = streak && ((streak - 1) % WEEK) + 1;
  const dots = Array.from({ length: WEEK }, (_, day) => element("i", day < filled ? { class: "done" } : {}));
  return element(
    "p",
    { class: "daily-streak" },
    element("span", { "aria-hidden": "true" }, ...dots),
    element("b", {}, streak ? `${counted(streak, "day")} in a row` : "Start a streak"),
  );
}

/** @param {Day} day */
export function standing({ date, today, entrants, player: { played, score, rank } }) {
  if (rank) return `You scored ${score}${entrants > 1 ? `: number ${rank} of ${entrants}` : ""}.`;
  if (played) return "Your first attempt has no score.";
  return date === today ? "One minute in today's maze. Your first attempt counts." : "You did not play that day.";
}

/** @param {Day} day */
export function nextMaze({ seconds_left: seconds }) {
  const minutes = Math.ceil(seconds / 60);
  return `A new maze in ${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {string[]} names */
export const playDaily = (names) => useTicket({ address: `${route("play")}?daily`, names });

/** For the home page. @param {Day} day */
export function dailyCard(day) {
  const { played, streak } = day.player;
  return element(
    "section",
    { class: "panel daily-card" },
    element("h2", {}, "Daily challenge"),
    streakLine(streak),
    element("p", {}, standing(day)),
    element(
      "a",
      { class: played ? "button" : "button main", href: route("daily") },
      played ? "Today's table" : "Take the challenge",
    ),
  );
}
