// A tournament's call to a player who is seated. The server moves nobody out of an ordinary room, and only tells them
// that their match is ready. The page takes them there, unless they are in the middle of a match.
import { toast } from "./dom.js";
import { isInMatch } from "./play_people.js";
import { useTicket } from "./play_ticket.js";
import { tournamentAddress } from "./play_tournament.js";
import { playSound } from "./sound.js";
import { RoomState } from "./state.js";
import { timeLeft } from "./text.js";

/** Time to read a result before the call takes the player away from it. */
const READING_MS = 3000;

/**
 * Gives a function to call after each change of the state.
 * @param {import("./session.js").Session} session @param {import("./play_ticket.js").Ticket} ticket
 * @param {AbortSignal} signal
 */
export function answerCalls(session, { names }, signal) {
  let [heard, seated, timer] = [0, "", 0];
  signal.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    const { state } = session;
    const { call, callSerial } = state.tournaments;
    if (state.room?.tournament && state.room.state === RoomState.WAITING && seated !== state.room.name) {
      seated = state.room.name;
      playSound("summons");
    }
    if (!state.room || state.room.tournament || call.leftMs === 0) return;
    if (heard !== callSerial) {
      playSound("summons");
      const advice = isInMatch(state) ? ` Finish or leave this one within ${timeLeft(call.leftMs)} to play it.` : "";
      toast(`Your tournament match against ${call.opponent} is ready.${advice}`);
    }
    heard = callSerial;
    if (isInMatch(state) || timer) return;
    const go = () => {
      session.leave();
      useTicket({ address: tournamentAddress(call.id), names: names.slice(0, 1) });
    };
    timer = window.setTimeout(go, state.result ? READING_MS : 0);
  };
}
