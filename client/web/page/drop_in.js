// What is particular to a drop-in tournament on the page: its clock, its streaks, and a player's place in it.
import { element } from "./dom.js";
import { counted, timeLeft } from "./text.js";

/** @typedef {import("./tournament_page.js").Tournament} Tournament */

/** As in docs/reference/tournaments.md. */
const STREAK_WINS = 2;
/** The format's number in a tournament's call. */
const FORMAT_DROP_IN = 3;

export const DROP_IN_REFRESH_MS = 2000;
export const DROP_IN_RULES = `A win is 2 points and a draw 1. After ${STREAK_WINS} wins in a row, they count double.`;

/** @param {{format: string}} tournament */
export const isDropIn = ({ format }) => format === "drop-in";

/** Whether the player has been called to this room by a drop-in. @param {import("./state.js").State} state */
export const isInDropIn = ({ room, tournaments: { call } }) =>
  call.room === room?.name && call.format === FORMAT_DROP_IN;

/** @param {{streak?: number}} placing */
export const streakBadge = ({ streak = 0 }) =>
  streak >= STREAK_WINS && element("span", { class: "badge streak", title: `${streak} wins in a row` }, "×2");

/** @param {Tournament} tournament @param {string} name */
export const isOnBreak = ({ players }, name) => players.some((it) => it.name === name && it.presence === "paused");

/** How a player stands, and what comes next for them. @param {Tournament} tournament @param {string} name */
export function prospect(tournament, name) {
  const { standings, phase, winner, players } = tournament;
  const own = standings.find((placing) => placing.name === name);
  if (!own || phase === "cancelled" || players.some((it) => it.name === name && it.withdrawn)) return "";
  const place = `You are number ${own.rank} of ${standings.length}, with ${counted(own.points, "point")}.`;
  if (phase === "finished") return winner === name ? "You have won the tournament!" : `It is over. ${place}`;
  if (phase === "finishing") return `The time is up, and the last matches still count. ${place}`;
  if (isOnBreak(tournament, name)) return `${place} You are on a break.`;
  const isOnStreak = (own.streak ?? 0) >= STREAK_WINS;
  return `${place} ${isOnStreak ? "Your next match counts double!" : "You play as soon as an opponent is free."}`;
}

/** It counts down between the server's answers. @param {AbortSignal} signal */
export function dropInClock(signal) {
  const node = element("p", { class: "drop-in-clock", role: "timer", "aria-label": "Time left", hidden: "" });
  let ends = 0;
  const show = () => (node.textContent = timeLeft(Math.max(0, ends - performance.now())));
  let timer = 0;
  signal.addEventListener("abort", () => clearInterval(timer));

  /** @param {Tournament} tournament */
  function update({ seconds_left: seconds }) {
    node.hidden = !seconds;
    const told = performance.now() + (seconds ?? 0) * 1000;
    // The server rounds up, so following each answer would make the seconds jump back.
    if (told < ends || told > ends + 1500) ends = told;
    clearInterval(timer);
    if (seconds && !signal.aborted) timer = window.setInterval(show, 250);
    show();
  }

  return { node, update };
}
