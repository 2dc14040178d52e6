// Chooses what the canvas shows: a whole board, or the surroundings of one hero in a large maze.
import { TILE, Terrain } from "./maze.js";
import { clamp } from "./palette.js";

const BORDER_TILES = 1; // for the walls round floor at the edge
const BOARD_TILE_MAX = 56; // or a tiny maze would be all hero
const WORLD_TILES_IN_SIGHT = 44 * 28;
const WORLD_TILE_MIN = 14;
const LAG_MS = 160;

export class Camera {
  #x = NaN;
  #y = NaN;
  #movedMs = 0;

  /**
   * Tiles and the corner fall on whole pixels of the canvas, which keeps the walls sharp.
   * @param {import("./pen.js").Pen} pen
   * @param {import("./maze.js").Maze} maze
   * @param {{x: number, y: number}} target
   * @param {number} nowMs
   * @param {number} density the canvas's pixels to each of the page's
   */
  aim(pen, maze, target, nowMs, density) {
    const { width, height } = pen.context.canvas;
    const fitting = Math.min(width / (maze.width + 2 * BORDER_TILES), height / (maze.height + BORDER_TILES));
    const following = Math.max(WORLD_TILE_MIN * density, Math.sqrt((width * height) / WORLD_TILES_IN_SIGHT));
    const wanted = maze.terrain === Terrain.BOARD ? fitting : Math.max(fitting, following);
    const unit = Math.floor(clamp(wanted, 2, BOARD_TILE_MAX * density)) / TILE;

    const isNear = Math.hypot(target.x - this.#x, target.y - this.#y) * unit < Math.max(width, height);
    const lag = Math.exp((this.#movedMs - nowMs) / LAG_MS);
    this.#x = isNear ? target.x + (this.#x - target.x) * lag : target.x;
    this.#y = isNear ? target.y + (this.#y - target.y) * lag : target.y;
    this.#movedMs = nowMs;

    /** @param {number} canvas @param {number} tiles @param {number} centre */
    const corner = (canvas, tiles, centre) => {
      const [spare, border] = [canvas - tiles * TILE * unit, BORDER_TILES * TILE * unit];
      return Math.round(spare >= 0 ? spare / 2 : clamp(canvas / 2 - centre * unit, spare - border, border));
    };
    pen.aim(unit, corner(width, maze.width, this.#x), corner(height, maze.height, this.#y));
  }
}
