// The people in a room, large: in their seats before a match, and with their scores after it.
import { element } from "./dom.js";
import { heroPicture } from "./play_art.js";
import { PlayerKind, RoomState, SeatState, Status } from "./state.js";
import { dotted, signed } from "./text.js";

/** @typedef {import("./state.js").State} State @typedef {import("./state.js").Seat} Seat */

/** @param {Seat} seat */
export const isTaken = ({ state }) => state !== SeatState.EMPTY && state !== SeatState.LEFT;

/** @param {State} state */
export const isReady = ({ room, localSeats }) => !!room?.seats[localSeats[0]]?.wantsRematch;

/** @param {State} state */
export const isInMatch = ({ room, result, status }) =>
  room?.state === RoomState.PLAYING && !result && status !== Status.FAILED;

/** People who play on other computers. @param {State} state */
export function others({ room, localSeats }) {
  return (room?.seats ?? []).filter(
    (seat, i) => isTaken(seat) && seat.state !== SeatState.BOT && !localSeats.includes(i),
  );
}

/** A rating says little until it has settled, so it is not shown before. @param {Seat} seat */
function standing({ kind, rating, provisional, isProgram }) {
  if (kind === PlayerKind.BOT || isProgram) return "Bot";
  if (kind === PlayerKind.GUEST) return "Guest";
  return provisional ? "New player" : `Rating ${rating}`;
}

/**
 * @param {State} state @param {number} seat @param {string} kind a class @param {import("./dom.js").Child[]} lines
 */
function card({ colours }, seat, kind, ...lines) {
  const node = element("li", { class: `play-person ${kind}`, "data-seat": seat }, heroPicture(), ...lines);
  if (colours[seat]) node.style.setProperty("--seat", colours[seat]);
  return node;
}

/** @param {State} state @param {string} [awaited] whom the free seat is kept for */
export function seatCards(state, awaited = "Free seat") {
  return (state.room?.seats ?? []).map((seat, i) => {
    if (!isTaken(seat)) return card(state, i, "empty", element("b", {}, awaited), element("small", {}, "Waiting…"));
    const hasAgreed = seat.state === SeatState.BOT || !!seat.wantsRematch;
    const mood = seat.state === SeatState.AWAY ? "Away" : hasAgreed ? "Ready" : "Not ready";
    return card(
      state,
      i,
      hasAgreed ? "ready" : "",
      element("bdi", { class: "name" }, seat.name),
      element("small", {}, dotted(state.localSeats.includes(i) && "You", standing(seat))),
      element("span", { class: "badge" }, mood),
    );
  });
}

/** @param {State} state @param {import("./state.js").Result} result @param {string[]} bestMoments */
export function scoreCards(state, { standings, winner, rated }, bestMoments) {
  return standings.map(({ name, score, forfeited, rating, ratingChange }, i) => {
    const now = state.room?.seats[i];
    const isHere = now && isTaken(now) && now.name === name;
    const wantsMore = isHere && now.state !== SeatState.BOT && !!now.wantsRematch;
    const change = element("b", { class: ratingChange < 0 ? "lost" : "won" }, signed(ratingChange));
    return card(
      state,
      i,
      i === winner ? "winner" : "",
      element("bdi", { class: "name" }, name),
      element("b", { class: "play-score" }, `${score}`),
      !!rated && element("small", { class: "play-rating" }, `Rating ${rating} `, change),
      !!bestMoments[i] && element("small", { class: "play-moment" }, bestMoments[i]),
      !!forfeited && element("span", { class: "badge" }, "Forfeited"),
      wantsMore && element("span", { class: "badge" }, "Wants a rematch"),
    );
  });
}
