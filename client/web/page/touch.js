// Fingers, and the mouse, during a match. On a maze the last swipe stays held after the finger lifts, so an early
// flick still takes the next corner. On open ground a finger is a floating stick, which lets go when it lifts.
import { FloatingStick, STICK_PIXELS, Swipe } from "./directions.js";
import { element, setText } from "./dom.js";
import { Direction, Phase } from "./state.js";

/**
 * A tap or click that was no swipe and met no button. It bubbles from the element that it met, and is in CSS pixels
 * from that element's top left corner. During a match the canvas gets this in place of a click.
 * @typedef {CustomEvent<{x: number, y: number}>} TapEvent
 *
 * @typedef {object} Finger
 * @property {number} player
 * @property {Swipe | FloatingStick} gesture
 * @property {boolean} isTap so far
 * @property {HTMLElement} [stick] its picture
 */

const CONTROLS = "a, button, input, label, select, summary";

const pointOf = (/** @type {PointerEvent} */ event) => ({ x: event.clientX, y: event.clientY });
const isWithin = (/** @type {Event} */ event, /** @type {string} */ selector) =>
  Boolean(/** @type {Element} */ (event.target).closest(selector));

/** @param {Finger} finger @param {FloatingStick} stick @param {HTMLElement} surface */
function drawStick(finger, { centre, lean }, surface) {
  finger.stick ??= surface.appendChild(element("div", { class: "floating-stick" }));
  const lengths = { x: centre.x, y: centre.y, "lean-x": lean.x, "lean-y": lean.y, reach: STICK_PIXELS };
  for (const [name, length] of Object.entries(lengths)) finger.stick.style.setProperty(`--${name}`, `${length}px`);
}

/** It lies in the room that an upright phone has below the board, and lights the swipe that is held. */
function swipeHint() {
  const arrows = Object.values(Direction).map(() => element("i"));
  arrows.forEach((arrow, direction) => arrow.style.setProperty("--direction", `${direction}`));
  const words = element("span");
  return {
    node: element("div", { class: "swipe-hint", "aria-hidden": "true" }, element("div", {}, ...arrows, words)),
    words,
    light: (/** @type {number[]} */ directions) =>
      arrows.forEach((arrow, direction) => arrow.classList.toggle("held", directions.includes(direction))),
  };
}

/**
 * The style sheet forbids scrolling and zooming. Safari also needs these events cancelled, or it shows its magnifier,
 * zooms on a pinch and goes back on a swipe from the edge.
 * @param {HTMLElement} surface @param {AbortSignal} signal
 */
function holdPageStill(surface, signal) {
  const options = { signal, passive: false };
  const cancel = (/** @type {Event} */ event) => event.cancelable && event.preventDefault();
  surface.addEventListener("touchstart", (event) => isWithin(event, "canvas") && cancel(event), options);
  surface.addEventListener("contextmenu", cancel, options);
  document.addEventListener("gesturestart", cancel, options);
  surface.classList.add("steered");
  signal.addEventListener("abort", () => surface.classList.remove("steered", "steering"));
}

/**
 * Gives a function that lets go of a player's last swipe.
 * @param {import("./source.js").Source} session
 * @param {HTMLElement} surface
 * @param {import("./directions.js").HeldDirections} held
 * @param {AbortSignal} signal
 */
export function steerByTouch(session, surface, held, signal) {
  /** @type {Map<number, Finger>} */
  const fingers = new Map();
  const hint = swipeHint();
  const sourceOf = (/** @type {number} */ player) => `touch ${player}`;
  const steers = (/** @type {number} */ player) => Boolean(session.state.match?.steers[player]);

  /** Two who steer at once have half of the screen each. @param {number} x */
  function playerAt(x) {
    const { left, width } = surface.getBoundingClientRect();
    return steers(1) && (!steers(0) || x > left + width / 2) ? 1 : 0;
  }

  /** @param {PointerEvent} event */
  function land(event) {
    if (event.button !== 0 || isWithin(event, "dialog")) return;
    const at = pointOf(event);
    const gesture = session.state.match?.isOpenGround ? new FloatingStick(at) : new Swipe(at);
    fingers.set(event.pointerId, { player: playerAt(at.x), gesture, isTap: !isWithin(event, CONTROLS) });
    if (!isWithin(event, CONTROLS)) move(event);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const { player, gesture } = finger;
    const before = gesture.directions;
    gesture.move(pointOf(event));
    finger.isTap &&= gesture.directions.length === 0;
    if (!steers(player)) return;
    if (gesture instanceof FloatingStick) drawStick(finger, gesture, surface);
    // A finger that only rests on the screen must not undo what another one holds.
    if (gesture.directions !== before && before.length + gesture.directions.length > 0) {
      held.hold(sourceOf(player), player, gesture.directions);
      hint.light(gesture.directions);
    }
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    fingers.delete(event.pointerId);
    finger.stick?.remove();
    if (finger.stick && finger.gesture.directions.length > 0) forgetSwipe(finger.player);
    if (finger.isTap && event.type === "pointerup") {
      const detail = { x: event.offsetX, y: event.offsetY };
      event.target?.dispatchEvent(new CustomEvent("tap", { bubbles: true, detail }));
    }
  }

  /** @param {number} player */
  function forgetSwipe(player) {
    held.release(sourceOf(player));
    hint.light([]);
  }

  // A swipe during a countdown counts. One from before a death, or from an earlier turn, does not.
  let wasInPlay = false;
  function follow() {
    const { match, localSeats } = session.state;
    const isInPlay = match?.phase === Phase.PLAY;
    for (const player of localSeats.keys()) {
      const isTouching = [...fingers.values()].some((it) => it.player === player);
      if (!steers(player) || (wasInPlay && !isInPlay && !isTouching)) forgetSwipe(player);
    }
    wasInPlay = isInPlay;
    setText(hint.words, match?.isOpenGround ? "Drag" : "Swipe");
    surface.classList.toggle("steering", Boolean(match?.isSteering));
  }

  holdPageStill(surface, signal);
  surface.querySelector("canvas")?.after(hint.node);
  surface.addEventListener("pointerdown", land, { signal });
  surface.addEventListener("click", (event) => isWithin(event, "canvas") && event.stopPropagation(), {
    signal,
    capture: true,
  });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", lift, { signal });
  addEventListener("pointercancel", lift, { signal });
  session.addEventListener("change", follow, { signal });
  signal.addEventListener("abort", () => {
    hint.node.remove();
    for (const finger of fingers.values()) finger.stick?.remove();
  });
  follow();
  return forgetSwipe;
}
