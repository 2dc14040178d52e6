// Walls as glowing outlines. Each kind of wall tile is painted once, and the maze in square patches
// as they come into sight, so the largest maze costs no more than a board.
import { TILE, Tile, contains, isOpen, kindAt } from "./maze.js";
import { clamp } from "./palette.js";
import { blankContext } from "./pen.js";

/** @typedef {import("./maze.js").Maze} Maze */

const PATCH_TILES = 12;
const PATCHES_MAX = 64;
const HALF = TILE / 2;
const SPINE_TO_OUTLINE = 1.15;
const LINE_WIDTH = 0.85;
const OUTER_GLOW = 2.85; // ends where the tile does, so that tiles can be painted apart
const INNER_GLOW = 4.5;
const [NIGHT, WALL, CORE] = [
  [5, 6, 15],
  [47, 91, 255],
  [191, 230, 255],
];
const AROUND = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

/** @param {Maze} maze @param {number} x @param {number} y */
const isHollow = (maze, x, y) => kindAt(maze, x, y) !== Tile.WALL;

/**
 * Floor at the edge gets a wall outside the maze, but for a tunnel's mouth.
 * @param {Maze} maze @param {number} x @param {number} y
 */
function wallStandsAt(maze, x, y) {
  if (contains(maze, x, y)) return !isHollow(maze, x, y);
  const rowWraps = isOpen(maze, 0, y) && isOpen(maze, maze.width - 1, y);
  const columnWraps = isOpen(maze, x, 0) && isOpen(maze, x, maze.height - 1);
  const isTunnel = !maze.sealed && (rowWraps || columnWraps);
  return !isTunnel && AROUND.some(([dx, dy]) => isHollow(maze, x + dx, y + dy));
}

/**
 * A bit for each neighbour that the wall runs on to.
 * @param {Maze} maze @param {number} x @param {number} y
 */
function joinsAt(maze, x, y) {
  const joins = AROUND.reduce((bits, [dx, dy], way) => bits | (+wallStandsAt(maze, x + dx, y + dy) << way), 0);
  // A corner counts only between two sides: walls that merely touch there stay apart.
  return joins & (0x55 | ((joins << 1) & ((joins >> 1) | (joins << 7))));
}

/**
 * From the spine into the gap that opens clockwise from an arm along +x, and ends so many quarter turns on.
 * @param {number} x @param {number} y @param {number} quarters
 */
function gapDistance(x, y, quarters) {
  if (quarters === 1) return HALF - Math.hypot(x - HALF, y - HALF);
  if (quarters === 2) return y;
  return quarters === 3 ? Math.hypot(x - HALF, y + HALF) - HALF : Math.hypot(Math.min(x, 0), y);
}

/**
 * From the outline, and below 0 inside it.
 * @param {number} joins @param {number} x @param {number} y
 */
function wallDistance(joins, x, y) {
  // A lone block is drawn larger, so that it is not taken for a dot.
  if (!joins) return Math.hypot(Math.max(Math.abs(x) - 1, 0), Math.max(Math.abs(y) - 1, 0)) - SPINE_TO_OUTLINE;
  const has = (/** @type {number} */ way) => (joins >> (way % 8)) & 1;
  let distance = -HALF;
  for (let way = 0; way < 8; way += 2) {
    if (has(way) && !has(way + 1)) {
      let quarters = 1;
      while (!has(way + 2 * quarters)) quarters++;
      distance = Math.max(distance, gapDistance(x, y, quarters));
    }
    [x, y] = [y, -x];
  }
  return distance - SPINE_TO_OUTLINE;
}

/** @param {number} from @param {number} to @param {number} share */
const mix = (from, to, share) => from + (to - from) * share;

/** @param {number} joins @param {number} side */
function paintTile(joins, side) {
  const image = new ImageData(side, side);
  const unit = side / TILE;
  const halfLine = Math.max(LINE_WIDTH * unit, 1) / 2;
  for (let i = 0; i < side * side; i++) {
    const distance = wallDistance(joins, ((i % side) + 0.5) / unit - HALF, (Math.floor(i / side) + 0.5) / unit - HALF);
    const away = Math.abs(distance);
    const near = Math.max(0, 1 - away / (distance > 0 ? OUTER_GLOW : INNER_GLOW));
    const glow = 0.11 * clamp(0.5 - distance * unit, 0, 1) + 0.46 * near * near;
    const shine = 0.12 + 0.3 * Math.max(0, 1 - (away * unit) / halfLine);
    const onLine = clamp(halfLine + 0.5 - away * unit, 0, 1);
    for (let part = 0; part < 3; part++) {
      image.data[4 * i + part] = mix(mix(NIGHT[part], WALL[part], glow), mix(WALL[part], CORE[part], shine), onLine);
    }
    image.data[4 * i + 3] = 255;
  }
  const context = blankContext(side, side);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

export class Walls {
  /** @type {HTMLCanvasElement[]} By their joins. */
  #tiles = [];
  /** @type {Map<string, HTMLCanvasElement>} Those that were drawn last come last. */
  #patches = new Map();

  /** @param {Maze} maze @param {number} side of a tile, in the canvas's pixels */
  constructor(maze, side) {
    this.maze = maze;
    this.side = side;
  }

  /** @param {import("./pen.js").Pen} pen */
  draw({ context, sight }) {
    const patchOf = (/** @type {number} */ pixel, /** @type {number} */ tiles) =>
      Math.floor((clamp(pixel / TILE, -1, tiles) + 1) / PATCH_TILES);
    const { width, height } = this.maze;
    const size = PATCH_TILES * TILE;
    for (let row = patchOf(sight.top, height); row <= patchOf(sight.bottom, height); row++) {
      for (let column = patchOf(sight.left, width); column <= patchOf(sight.right, width); column++) {
        context.drawImage(this.#patch(column, row), column * size - TILE, row * size - TILE, size, size);
      }
    }
  }

  /** @param {number} column @param {number} row */
  #patch(column, row) {
    const key = `${column} ${row}`;
    const patch = this.#patches.get(key) ?? this.#paintPatch(column * PATCH_TILES - 1, row * PATCH_TILES - 1);
    this.#patches.delete(key);
    this.#patches.set(key, patch);
    if (this.#patches.size > PATCHES_MAX) this.#patches.delete(this.#patches.keys().next().value ?? "");
    return patch;
  }

  /** @param {number} left @param {number} top */
  #paintPatch(left, top) {
    const { maze, side } = this;
    const context = blankContext(PATCH_TILES * side, PATCH_TILES * side);
    for (let y = 0; y < PATCH_TILES; y++) {
      for (let x = 0; x < PATCH_TILES; x++) {
        if (!wallStandsAt(maze, left + x, top + y)) continue;
        const joins = joinsAt(maze, left + x, top + y);
        context.drawImage((this.#tiles[joins] ??= paintTile(joins, side)), x * side, y * side);
      }
    }
    return context.canvas;
  }
}
