// A large maze at a glance, in a corner of the canvas.
import { actorColour, isShown } from "./cast_art.js";
import { disc } from "./figures.js";
import { TILE, hasDot, isOpen } from "./maze.js";
import { Colour } from "./palette.js";
import { blankContext } from "./pen.js";
import { Figure, Slot } from "./throng.js";

const SHARE_OF_CANVAS = 0.23;
const CLEARANCE = 3 * TILE;
const FLOOR = [34, 44, 112, 255];
/** @type {Record<number, string | undefined>} */
const FIGURE_COLOURS = { [Figure.GHOST]: Colour.DANGER, [Figure.BLUE]: Colour.INFO, [Figure.BLOCKER]: Colour.QUIET };

export class Minimap {
  #floor;
  #ground = blankContext(0, 0);
  /** @type {{x: number, y: number}[]} */
  #dotTiles = [];
  /** @type {Uint8Array | null} Those that the ground shows. */
  #dots = null;

  /** @param {import("./maze.js").Maze} maze */
  constructor(maze) {
    this.maze = maze;
    const image = new ImageData(maze.width, maze.height);
    const allDots = new Uint8Array(maze.tiles.length).fill(0xff);
    for (let i = 0; i < maze.tiles.length; i++) {
      const [x, y] = [i % maze.width, Math.floor(i / maze.width)];
      if (isOpen(maze, x, y)) image.data.set(FLOOR, 4 * i);
      if (hasDot(maze, allDots, x, y)) this.#dotTiles.push({ x, y });
    }
    this.#floor = blankContext(maze.width, maze.height);
    this.#floor.putImageData(image, 0, 0);
  }

  /** @param {Uint8Array} dots @param {number} width @param {number} height @param {number} mark */
  #paintGround(dots, width, height, mark) {
    const ground = this.#ground;
    if (dots === this.#dots && ground.canvas.width === width) return;
    this.#dots = dots;
    Object.assign(ground.canvas, { width, height });
    Object.assign(ground, { fillStyle: Colour.NIGHT }).fillRect(0, 0, width, height);
    ground.drawImage(this.#floor.canvas, 0, 0, width, height);
    ground.fillStyle = `${Colour.DOT}c0`;
    const scale = width / this.maze.width;
    for (const { x, y } of this.#dotTiles) {
      if (hasDot(this.maze, dots, x, y)) ground.fillRect(x * scale, y * scale, mark, mark);
    }
  }

  /**
   * @param {import("./pen.js").Pen} pen
   * @param {import("./view.js").View} view
   * @param {import("./throng.js").Throng | null} throng
   * @param {{x: number, y: number}} followed
   * @param {number} density
   */
  draw({ context, sight, unit }, view, throng, followed, density) {
    const { canvas } = context;
    const [across, down] = [this.maze.width * TILE, this.maze.height * TILE];
    if (sight.right - sight.left >= across && sight.bottom - sight.top >= down) return;
    const scale = (SHARE_OF_CANVAS * Math.sqrt(canvas.width * canvas.height)) / Math.max(across, down);
    const [width, height] = [Math.ceil(across * scale), Math.ceil(down * scale)];
    this.#paintGround(view.dots, width, height, density);

    const margin = 10 * density;
    const hidesHero =
      (sight.right - followed.x - CLEARANCE) * unit < width && (sight.bottom - followed.y - CLEARANCE) * unit < height;
    context.save();
    context.setTransform(
      1,
      0,
      0,
      1,
      canvas.width - width - margin,
      hidesHero ? margin : canvas.height - height - margin,
    );
    Object.assign(context, { strokeStyle: Colour.EDGE, lineWidth: 4 * density }).strokeRect(0, 0, width, height);
    context.drawImage(this.#ground.canvas, 0, 0);
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
    const figures = throng?.figures ?? [];
    for (let at = 0, mark = 1.6 * density; at < figures.length; at += Slot.COUNT) {
      const colour = FIGURE_COLOURS[figures[at + Slot.KIND]];
      if (!colour) continue;
      context.fillStyle = colour;
      context.fillRect(figures[at + Slot.X] * scale - mark / 2, figures[at + Slot.Y] * scale - mark / 2, mark, mark);
    }
    for (const [index, actor] of [...view.actors.entries()].reverse()) {
      if (isShown(view, index))
        disc(context, actorColour(actor, index), actor.x * scale, actor.y * scale, 2.6 * density);
    }
    Object.assign(context, { strokeStyle: `${Colour.TEXT}b0`, lineWidth: density }).strokeRect(
      sight.left * scale,
      sight.top * scale,
      (sight.right - sight.left) * scale,
      (sight.bottom - sight.top) * scale,
    );
    context.restore();
  }
}
