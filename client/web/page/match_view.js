// A match on show, live or from a replay: the board, the HUD, and whatever is written over them.
import { Board } from "./board.js";
import { element, onKeys, refiller, table } from "./dom.js";
import { Hud, seatToken } from "./hud.js";
import { plainName, playerLink, route } from "./links.js";
import { Terrain } from "./maze.js";
import { NO_SEAT } from "./messages.js";
import { banner, resultHeadline, signed } from "./text.js";

/**
 * @typedef {object} Scene
 * @property {import("./messages.js").Room} room which in a replay has no name
 * @property {import("./maze.js").Maze | null} maze
 * @property {import("./frames.js").FrameState[]} frameStates the one on show and those after it; none before a match
 * @property {number} share of the way from the first frame state to the second
 * @property {import("./frames.js").FrameState[]} passed those that came on show since the last scene
 * @property {number} pauseLeftMs
 * @property {import("./messages.js").Result | null} result
 */

/** @param {import("./text.js").Headline & {count?: number}} headline @param {import("./dom.js").Child[]} more */
function plate({ title, detail, seat = NO_SEAT, count }, ...more) {
  return element(
    "div",
    { class: "plate" },
    element("h2", { "data-seat": seat }, title),
    detail && element("p", {}, detail),
    !!count && element("div", { class: "count" }, `${count}`),
    ...more,
  );
}

/** @param {Scene} scene @param {import("./messages.js").Result} result */
function resultPlate({ room, frameStates }, result) {
  const { node, add } = table([
    ["Player", "wide"],
    ["Score", "number"],
    ["Deaths", "number"],
    ...(result.rated ? [/** @type {[string, string]} */ (["Rating", "number"])] : []),
  ]);
  const places = [...result.standings.entries()];
  places.sort(
    ([a, first], [b, second]) => +(b === result.winner) - +(a === result.winner) || second.score - first.score,
  );
  for (const [seat, { name, score, deaths, forfeited, rating, ratingChange }] of places) {
    const who = element(
      "span",
      { class: "who" },
      seatToken(seat),
      result.abandoned ? plainName(name) : playerLink(name),
      !!forfeited && element("small", {}, "forfeit"),
    );
    const newRating = rating > 0 ? `${rating} (${signed(ratingChange)})` : "";
    add([who, `${score}`, `${deaths}`, ...(result.rated ? [newRating] : [])]);
  }
  const replay =
    !!(result.kept && room.name) &&
    element("a", { class: "button main", href: route("replay", result.match) }, "Watch the replay");
  const made = plate(resultHeadline(result, frameStates.at(0)?.view, !!room.tournament), node, replay);
  made.classList.add("result");
  return made;
}

export class MatchView {
  #hud = new Hud((seat) => (this.#followedSeat = seat));
  #overlay = element("div", { class: "overlay", "aria-live": "polite" });
  #refillOverlay = refiller(this.#overlay);
  #followedSeat = 0;
  #board;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#board = new Board(signal);
    this.node = element(
      "div",
      { class: "match-view" },
      this.#hud.bar,
      this.#hud.cards,
      element("div", { class: "field" }, this.#board.canvas, this.#overlay),
    );
    const follows = [0, 1, 2, 3].map((seat) => [seat + 1, () => (this.#followedSeat = seat)]);
    onKeys({ ...Object.fromEntries(follows), f: toggleFullScreen }, signal);
  }

  /** @param {number} seat @param {number} kind */
  emote(seat, kind) {
    this.#hud.emote(seat, kind);
  }

  /**
   * @param {Scene} scene
   * @param {number} nowMs
   * @param {import("./text.js").Headline | null} [trouble] takes the place of the scene's own banner
   */
  show(scene, nowMs, trouble = null) {
    const view = scene.frameStates.at(0)?.view;
    const heroes = view?.actors.slice(0, view.heroes) ?? [];
    const followed = Math.max(
      0,
      heroes.findIndex(({ seat }) => seat === this.#followedSeat),
    );
    this.node.classList.toggle("world", !!scene.maze && scene.maze.terrain !== Terrain.BOARD);
    this.#board.draw(scene, followed, nowMs);
    this.#hud.show(scene, followed, nowMs);
    const { result } = scene;
    const headline = trouble ?? banner(scene);
    if (result) this.#refillOverlay(result, () => [resultPlate(scene, result)]);
    else this.#refillOverlay(headline, () => [headline && plate(headline)]);
  }
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {});
}

/** @param {(nowMs: number) => void} draw @param {AbortSignal} signal */
export function everyFrame(draw, signal) {
  requestAnimationFrame(function again(nowMs) {
    if (signal.aborted) return;
    requestAnimationFrame(again);
    draw(nowMs);
  });
}
