// Game pads, which a browser only lets a page poll. Buttons are numbered as in its "standard" mapping.
import { stickDirections } from "./directions.js";
import { Direction } from "./state.js";

export const PadButton = /** @type {const} */ ({ ACCEPT: 0, BACK: 1, PREVIOUS: 4, NEXT: 5, PAUSE: 9 });

const D_PAD = [
  [12, Direction.UP],
  [13, Direction.DOWN],
  [14, Direction.LEFT],
  [15, Direction.RIGHT],
];

/**
 * @typedef {{buttons: number[], directions: number[]}} PadState what is down, with the d-pad and left stick as one
 * @typedef {PadState & {place: number, before: PadState}} PadChange `place` counts the connected pads from 0
 */

/** @type {PadState} */
const AT_REST = { buttons: [], directions: [] };

/** @param {Gamepad} pad @param {PadState} before @returns {PadState} */
function read(pad, before) {
  const buttons = pad.buttons.flatMap((button, number) => (button.pressed ? [number] : []));
  const pressed = D_PAD.flatMap(([button, direction]) => (buttons.includes(button) ? [direction] : []));
  const leaning = stickDirections(pad.axes[0] ?? 0, pad.axes[1] ?? 0, before.directions);
  return { buttons, directions: [...new Set([...pressed, ...leaning])] };
}

/**
 * Reports each change once a frame. A pad that is unplugged lets go of everything.
 * @param {(change: PadChange) => void} listener @param {AbortSignal} [signal]
 */
export function watchPads(listener, signal) {
  /** @type {PadState[]} */
  const states = [];
  let frame = 0;

  function poll() {
    cancelAnimationFrame(frame);
    // A browser may be built without pads.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    if (pads.length > 0) frame = requestAnimationFrame(poll);
    for (let place = 0; place < Math.max(pads.length, states.length); place++) {
      const before = states[place] ?? AT_REST;
      const now = (states[place] = pads[place] ? read(pads[place], before) : AT_REST);
      if (JSON.stringify(now) !== JSON.stringify(before)) listener({ ...now, place, before });
    }
  }

  addEventListener("gamepadconnected", poll, { signal });
  signal?.addEventListener("abort", () => cancelAnimationFrame(frame));
  poll();
}
