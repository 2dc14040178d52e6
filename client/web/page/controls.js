// Steering by keys, pads and touch.

/**
 * A tap or click that was no swipe, in CSS pixels from the surface's top left corner.
 * @typedef {CustomEvent<{x: number, y: number}>} TapEvent
 */

/**
 * Steers the session's local players while the signal lasts. The surface fires "tap", a TapEvent.
 * @param {unknown} session @param {HTMLElement} surface @param {AbortSignal} signal
 */
export function steer(session, surface, signal) {
  void [session, surface, signal];
}
