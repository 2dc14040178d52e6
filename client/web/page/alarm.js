// A timer that keeps time in a hidden tab. There a browser runs a page's own timers once a second, or once a minute,
// and a session would stall its match and then lose its seat. A worker's timers are left alone.

export class Alarm {
  #ring;
  #timer = 0;
  /** @type {Worker | null} */
  #worker = null;

  /** @param {() => void} ring */
  constructor(ring) {
    this.#ring = ring;
  }

  /** It takes the place of the one before, which may still ring. @param {number} waitMs */
  set(waitMs) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(this.#ring, waitMs);
    if (!document.hidden) return;
    this.#worker ??= Object.assign(new Worker(new URL("alarm_worker.js", import.meta.url)), { onmessage: this.#ring });
    this.#worker.postMessage(waitMs);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = null;
  }
}
