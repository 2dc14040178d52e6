// A session or a replay on a canvas, drawn by the module in every frame, and sounded.
import { element } from "./dom.js";
import { listen } from "./sound.js";

/** Beyond this many pixels a frame costs more than the sharpness is worth. A 4K screen is just within it. */
const PIXELS_MAX = 3840 * 2160;

/**
 * `node` fills its container, which must have a size of its own. The canvas shows the match, its result, or the maze
 * of a room that waits. So that HTML can be laid over it, the node has the CSS variables --board-x, -y, -w and -h,
 * and likewise --free-x and so on for the room that the match leaves free. --quiz-w is 0 while the quiz is folded away.
 */
export class MatchView {
  canvas = element("canvas", { role: "img" });
  #status = element("p", { class: "unseen", "aria-live": "polite" });
  node = element("div", { class: "match-view" }, this.canvas, this.#status);
  /** Otherwise the last frame stays. It may be changed at any time. */
  showsResult;
  #source;
  #surface = 0;
  #size = { width: 0, height: 0, ratio: 1 };
  #places = "";

  /**
   * @param {import("./source.js").Source} source
   * @param {AbortSignal} signal
   * @param {{result?: boolean, onFrame?: () => void}} [options]
   */
  constructor(source, signal, { result = true, onFrame } = {}) {
    this.#source = source;
    this.showsResult = result;
    Object.assign(this.node, { source });
    if (signal.aborted) return;
    this.#surface = source.wasm.painter.attach(this.canvas, signal);
    const observer = new ResizeObserver(([entry]) => this.#resize(entry));
    try {
      observer.observe(this.canvas, { box: "device-pixel-content-box" });
    } catch {
      observer.observe(this.canvas); // Safari
    }
    signal.addEventListener("abort", () => observer.disconnect());
    this.canvas.onclick = ({ offsetX, offsetY }) => this.tap(offsetX, offsetY);
    this.canvas.addEventListener("tap", (event) => {
      const { x, y } = /** @type {import("./touch.js").TapEvent} */ (event).detail;
      this.tap(x, y);
    });
    this.canvas.onpointermove = ({ offsetX, offsetY, pointerType }) => {
      this.canvas.classList.toggle("pointing", this.#seatAt(offsetX, offsetY) >= 0);
      if (pointerType !== "mouse" || source.state.match?.steers.every(Boolean)) return;
      source.act("web_picture_aim_lure", offsetX * this.#size.ratio, offsetY * this.#size.ratio);
    };
    source.addEventListener("change", () => this.#describe(), { signal });
    this.#describe();
    listen(source, signal);

    const frame = () => {
      if (signal.aborted || !source.handle) return;
      requestAnimationFrame(frame);
      source.refresh();
      if (!signal.aborted) this.#draw();
      if (source.handle) onFrame?.();
    };
    requestAnimationFrame(frame);
  }

  /**
   * Follows the hero whose card is there, if the camera is free to. On a duel's board it places a lure.
   * @param {number} x @param {number} y in pixels of CSS, from the top left
   */
  tap(x, y) {
    const seat = this.#seatAt(x, y);
    if (seat >= 0) this.#source.followSeat(seat);
    else this.#source.act("web_picture_place_lure", x * this.#size.ratio, y * this.#size.ratio, performance.now());
  }

  /** @param {number} x @param {number} y */
  #seatAt(x, y) {
    return this.#source.wasm.call("web_picture_seat_at", x * this.#size.ratio, y * this.#size.ratio);
  }

  /** One pixel of the canvas is one of the screen. @param {ResizeObserverEntry} entry */
  #resize({ contentRect, devicePixelContentBoxSize }) {
    const [exact] = devicePixelContentBoxSize ?? [];
    let [width, height] = [contentRect.width, contentRect.height].map((side) => Math.round(side * devicePixelRatio));
    // The exact size is the better one, but an emulated phone reports that of its host.
    if (exact && Math.abs(exact.inlineSize - width) <= 1) [width, height] = [exact.inlineSize, exact.blockSize];
    const shrink = Math.min(1, Math.sqrt(PIXELS_MAX / (width * height)));
    [width, height] = [Math.round(width * shrink), Math.round(height * shrink)];
    this.#size = { width, height, ratio: width / contentRect.width || 1 };
    this.#draw();
  }

  #draw() {
    const { width, height, ratio } = this.#size;
    const { wasm, handle } = this.#source;
    if (!handle || !width || !height || wasm.painter.isBusy) return;
    const places = wasm.text(wasm.call("web_picture_draw", handle, width, height, ratio, this.showsResult));
    wasm.painter.present(this.#surface, width, height);
    if (places === this.#places) return;
    this.#places = places;
    for (const [name, box] of Object.entries(JSON.parse(places))) {
      [..."xywh"].forEach((side, i) => this.node.style.setProperty(`--${name}-${side}`, `${box[i]}px`));
    }
  }

  /** For a screen reader. */
  #describe() {
    const { match, verdict, result, about } = this.#source.state;
    const headline = verdict ?? match?.headline;
    const scores = result?.standings.map(({ name, score }) => `${name} ${score}`) ?? [];
    const words = [headline?.title, headline?.detail, ...scores].filter(Boolean).join(". ");
    if (this.#status.textContent !== words) this.#status.textContent = words;
    this.canvas.setAttribute("aria-label", about?.settings ?? "The maze");
  }
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {});
}
