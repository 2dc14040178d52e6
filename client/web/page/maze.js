// A maze's tiles, and where its dots are in a view's bits.
import { inflate } from "./inflate.js";

export const TILE = 8; // pixels
export const Tile = { WALL: 0, FLOOR: 1, DOT: 2, PELLET: 3, HOUSE_DOOR: 4, HOUSE: 5 };
export const Terrain = { BOARD: 0, LABYRINTH: 1, OPEN: 2 };
export const SECOND_SIDE = 0x40;
export const DOTS_MAX = 4096;
const BOARD_SIDE_MAX = 64;
const SIDE_MAX = 1024;

/** @typedef {import("./messages.js").Bodies["maze"] & {blockBits: number}} Maze */

/**
 * @param {import("./messages.js").Bodies["maze"]} message
 * @returns {Promise<Maze>}
 */
export async function readMaze(message) {
  const { width, height } = message;
  const side = Math.max(width, height);
  if (Math.min(width, height) < 1 || side > SIDE_MAX) throw new Error("a maze has an impossible size");
  const tiles = message.terrain === Terrain.BOARD ? message.tiles : await inflate(message.tiles, width * height);
  if (tiles.length !== width * height) throw new Error("a maze has the wrong number of tiles");
  return { ...message, tiles, blockBits: 32 - Math.clz32(Math.floor((side - 1) / BOARD_SIDE_MAX)) };
}

/** @param {Maze} maze @param {number} x @param {number} y */
export function contains(maze, x, y) {
  return x >= 0 && y >= 0 && x < maze.width && y < maze.height;
}

/**
 * Outside the maze, a wall.
 * @param {Maze} maze @param {number} x @param {number} y
 */
export function kindAt(maze, x, y) {
  return contains(maze, x, y) ? maze.tiles[y * maze.width + x] & 0x0f : Tile.WALL;
}

/** @param {Maze} maze @param {number} x @param {number} y */
export function isOpen(maze, x, y) {
  const kind = kindAt(maze, x, y);
  return kind >= Tile.FLOOR && kind <= Tile.PELLET;
}

/**
 * A large maze has one bit for each square block of tiles.
 * @param {Maze} maze @param {number} x @param {number} y
 */
export function dotIndex({ width, blockBits }, x, y) {
  return (y >> blockBits) * (((width - 1) >> blockBits) + 1) + (x >> blockBits);
}

/** @param {Maze} maze @param {Uint8Array} dots @param {number} x @param {number} y */
export function hasDot(maze, dots, x, y) {
  const kind = kindAt(maze, x, y);
  const index = dotIndex(maze, x, y);
  return (kind === Tile.DOT || kind === Tile.PELLET) && ((dots[index >> 3] >> (index & 7)) & 1) === 1;
}

/** @param {Uint8Array} dots */
export function countDots(dots) {
  let count = 0;
  for (let byte of dots) {
    for (; byte; byte &= byte - 1) count++;
  }
  return count;
}
