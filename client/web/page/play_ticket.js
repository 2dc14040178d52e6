// What this tab is playing. The ticket outlasts a reload and a visit to another page, so that both lead back to the
// seat, or to the result, without asking for a name again.
import { storedItem } from "./storage.js";

/**
 * @typedef {object} Series the results so far between the same players
 * @property {string[]} names by seat
 * @property {number[]} wins
 * @property {number} draws
 * @property {string} match the last one counted
 *
 * @typedef {object} Ticket
 * @property {string} address the hash of the page that it is for
 * @property {string[]} names
 * @property {Partial<import("./state.js").Settings>} [settings] for making the room, or making it again
 * @property {boolean} [readiesByHand]
 * @property {boolean} [mustExist] the room's code was typed, so an empty room means a typing mistake
 * @property {boolean} [isOnLadder] so leaving leads back there
 * @property {string} [match] the latest that it had a seat in
 * @property {{result: import("./state.js").Result, verdict: import("./state.js").Headline,
 *   bestMoments?: string[]}} [outcome] of that match
 * @property {Series} [series]
 */

/** @type {import("./storage.js").StoredItem<Ticket>} */
const stored = storedItem("ticket", 1, "sessionStorage");

export function heldTicket() {
  const ticket = stored.get();
  return typeof ticket?.address === "string" && Array.isArray(ticket.names) ? ticket : undefined;
}

/** @param {Ticket | undefined} ticket */
export const keepTicket = (ticket) => void stored.set(ticket);

/** Goes to the ticket's page, which joins at once. @param {Ticket} ticket */
export function useTicket(ticket) {
  keepTicket(ticket);
  if (location.hash === ticket.address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = ticket.address;
}

/**
 * Counts a result once. Other players start a new series.
 * @param {Series | undefined} series @param {import("./state.js").Result} result
 * @returns {Series | undefined}
 */
export function countResult(series, { match, standings, winner, abandoned }) {
  if (abandoned || series?.match === match) return series;
  const names = standings.map(({ name }) => name);
  const before = JSON.stringify(series?.names) === JSON.stringify(names) ? series : undefined;
  return {
    names,
    wins: names.map((_, seat) => (before?.wins[seat] ?? 0) + Number(seat === winner)),
    draws: (before?.draws ?? 0) + Number(winner < 0),
    match,
  };
}
