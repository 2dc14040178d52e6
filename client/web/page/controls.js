// Steering by keys, pads and touch. Each says which directions it holds, and the session hears the changes.
import { HeldDirections } from "./directions.js";
import { watchPads } from "./pads.js";
import { Direction, RoomState } from "./state.js";
import { steerByTouch } from "./touch.js";

/** @typedef {import("./source.js").Source & Pick<import("./session.js").Session, "key">} Session or the lesson */

/** By position, so that WASD is ZQSD on a French keyboard. Each row is a player's up, left, down and right. */
const KEY_SETS = /** @type {const} */ ([
  [0, ["KeyW", "KeyA", "KeyS", "KeyD"]],
  [1, ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"]],
  [1, ["Numpad8", "Numpad4", "Numpad2", "Numpad6"]],
]);
const KEY_DIRECTIONS = [Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT];

/** @param {string} code */
function bindingOf(code) {
  for (const [player, codes] of KEY_SETS) {
    const place = codes.findIndex((it) => it === code);
    if (place >= 0) return { player, direction: KEY_DIRECTIONS[place] };
  }
}

const isCovered = () => Boolean(document.querySelector("dialog[open]"));

/**
 * @param {Session} session
 * @param {HeldDirections} held
 * @param {(source: string, player: number, directions: number[]) => void} hold
 * @param {AbortSignal} signal
 */
function steerByKeys(session, held, hold, signal) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const binding = bindingOf(event.code);
    const isTyping = /** @type {Element} */ (event.target).matches("input, select, textarea");
    // The keypad's digits answer the quiz while nobody here steers.
    const isAnswer = /^\d$/.test(event.key) && !session.state.match?.isSteering;
    if (!binding || isTyping || isAnswer || isCovered() || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    hold(event.code, binding.player, [binding.direction]);
  };
  addEventListener("keydown", press, { signal, capture: true });
  addEventListener("keyup", (event) => held.release(event.code), { signal, capture: true });
}

/** @param {Session} session @param {HTMLElement} surface @param {AbortSignal} signal */
function steerMatch(session, surface, signal) {
  const held = new HeldDirections((player, direction, isDown) => session.key(player, direction, isDown));
  const forgetSwipe = steerByTouch(session, surface, held, signal);

  /** @param {string} source @param {number} place among the key sets or pads @param {number[]} directions */
  const hold = (source, place, directions) => {
    const player = place % session.state.localSeats.length;
    if (directions.length > 0) forgetSwipe(player);
    // Aiming a lure takes the focus off the buttons, so that the next press places it.
    if (directions.length > 0 && session.state.match?.canPlaceLure && !session.state.match.steers[player]) {
      surface.focus();
    }
    if (directions.length > 0) session.wasm.call("web_picture_name_pad", source.startsWith("pad"));
    held.hold(source, player, directions);
  };
  steerByKeys(session, held, hold, signal);
  watchPads(({ place, directions }) => hold(`pad ${place}`, place, isCovered() ? [] : directions), signal);

  // A key that goes up in another window sends nothing here.
  addEventListener("blur", () => held.releaseAll(), { signal });
  document.documentElement.classList.add("in-play");
  signal.addEventListener("abort", () => {
    held.releaseAll();
    document.documentElement.classList.remove("in-play");
  });
}

/**
 * Steers the session's players in each of their matches, while the signal lasts. During a match the page does not
 * scroll or zoom, and the surface fires "tap" (see touch.js). Between matches it is an ordinary page.
 * @param {Session} session @param {HTMLElement} surface @param {AbortSignal} signal
 */
export function steer(session, surface, signal) {
  /** @type {AbortController | undefined} */
  let match;
  const follow = () => {
    const { state } = session;
    const isSeated = state.localSeats.length > 0 && state.room?.state !== RoomState.WAITING;
    if (signal.aborted || !isSeated || !state.match || state.result) {
      match?.abort();
      match = undefined;
    } else if (!match) {
      match = new AbortController();
      steerMatch(session, surface, match.signal);
    }
  };
  session.addEventListener("change", follow, { signal });
  signal.addEventListener("abort", follow);
  follow();
}
