// What a live session and a replay have in common: a state for the page, and a picture for a MatchView.
import { toast } from "./dom.js";
import { sentence } from "./text.js";

/** It fires "change" when `state` differs, which is far less often than every frame. */
export class Source extends EventTarget {
  /** A new object after each change. @type {import("./state.js").State} */
  state;
  wasm;
  /** The address of its source_t, or 0 once it is closed. From then on its methods do nothing. */
  handle;

  /** @param {import("./wasm.js").Wasm} wasm @param {number} handle */
  constructor(wasm, handle) {
    super();
    this.wasm = wasm;
    this.handle = handle;
    this.state = wasm.ask("web_source_refresh", handle, performance.now());
  }

  /** Moves the picture and the state on to the present. @param {number} [nowMs] */
  refresh(nowMs = performance.now()) {
    const state = this.handle && this.wasm.ask("web_source_refresh", this.handle, nowMs);
    if (!state) return;
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }

  /** @returns {import("./state.js").Snapshot | null} the last picture */
  snapshot() {
    return this.handle ? this.wasm.ask("web_source_snapshot", this.handle) : null;
  }

  /**
   * Calls an export that changes this source.
   * @param {string} name @param {import("./wasm.js").Argument[]} values
   */
  act(name, ...values) {
    if (this.handle) this.wasm.call(name, this.handle, ...values);
  }

  /** Opens the ghosts' minds, turns their pages in a swarm or an arena, and then shuts them. */
  turnMinds() {
    const refusal = this.handle && this.wasm.call("web_source_turn_minds", this.handle);
    if (refusal) toast(sentence(this.wasm.text(refusal)));
  }

  /** @param {number} seat */
  followSeat(seat) {
    this.act("web_source_follow_seat", seat);
  }

  /** @param {number} step 1 for the next hero, or -1 */
  followNext(step) {
    this.act("web_source_follow_next", step);
  }

  toggleNetworkFigures() {
    this.act("web_source_toggle_network");
  }

  close() {
    if (this.handle) this.wasm.call("web_source_close", this.handle);
    this.handle = 0;
  }
}
