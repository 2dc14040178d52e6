// The canvas, and the order in which a scene is drawn on it.
import { Camera } from "./camera.js";
import { drawActors, drawThrong, placeActors, throngAt } from "./cast_art.js";
import { element } from "./dom.js";
import { ScorePopups } from "./score_popups.js";
import { drawFloor } from "./floor_art.js";
import { TILE, Terrain } from "./maze.js";
import { Minimap } from "./minimap.js";
import { Colour } from "./palette.js";
import { Pen } from "./pen.js";
import { Walls } from "./walls.js";

const DENSITY_MAX = 3;
const CANVAS_PIXELS_MAX = 4e6;

export class Board {
  canvas = element("canvas", { role: "img", "aria-label": "The maze" });
  #pen = new Pen(/** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false })));
  #camera = new Camera();
  #popups = new ScorePopups();
  /** @type {Walls | null} */
  #walls = null;
  /** @type {Minimap | null} */
  #minimap = null;
  #size = { width: 0, height: 0 };
  /** @type {unknown[]} What the canvas shows, so that a picture that stands still costs nothing. */
  #drawn = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const observer = new ResizeObserver(([{ contentRect }]) => (this.#size = contentRect));
    observer.observe(this.canvas);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * @param {import("./match_view.js").Scene} scene
   * @param {number} followed the hero that the camera is on, in a large maze
   * @param {number} nowMs
   */
  draw(scene, followed, nowMs) {
    scene.passed.forEach((frameState) => this.#popups.note(frameState));
    const { maze, share } = scene;
    const frameState = scene.frameStates.at(0);
    if (!maze || this.#size.width < 1 || this.#size.height < 1) return;
    const pen = this.#pen;
    const density = this.#fitCanvas();
    const actors = frameState ? placeActors(scene) : [];
    this.#camera.aim(pen, maze, actors[followed] ?? maze.start, nowMs, density);
    const drawn = [maze, frameState, frameState?.throng, share, pen.unit, pen.left, pen.top, this.#size, density];
    if (drawn.every((value, i) => value === this.#drawn[i])) return;
    this.#drawn = drawn;

    const { left, top, right, bottom } = pen.sight;
    Object.assign(pen.context, { fillStyle: Colour.NIGHT }).fillRect(left, top, right - left, bottom - top);
    if (this.#walls?.maze !== maze || this.#walls.side !== pen.unit * TILE)
      this.#walls = new Walls(maze, pen.unit * TILE);
    this.#walls.draw(pen);
    const frame = (frameState?.view.frame ?? 0) + share;
    drawFloor(pen, maze, frameState?.view, frame);
    if (!frameState) return;
    const throng = throngAt(scene, frame);
    if (throng) drawThrong(pen, frameState.view, throng, frame);
    drawActors(pen, frameState, actors, frame);
    this.#popups.draw(pen, frameState.view.turn, frame);
    if (maze.terrain === Terrain.BOARD) return;
    if (this.#minimap?.maze !== maze) this.#minimap = new Minimap(maze);
    this.#minimap.draw(pen, frameState.view, throng, actors[followed], density);
  }

  /** Returns the canvas's pixels to each of the page's. */
  #fitCanvas() {
    const size = this.#size;
    const density = Math.min(devicePixelRatio, DENSITY_MAX, Math.sqrt(CANVAS_PIXELS_MAX / (size.width * size.height)));
    const [width, height] = [Math.ceil(size.width * density), Math.ceil(size.height * density)];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    return density;
  }
}
