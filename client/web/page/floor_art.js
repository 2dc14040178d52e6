// What lies on a maze's floor: dots, pellets, fruit, doors and switches.
import { disc, token } from "./figures.js";
import { fruit } from "./fruit.js";
import { SECOND_SIDE, TILE, Tile, hasDot, isOpen, kindAt } from "./maze.js";
import { NO_SEAT } from "./messages.js";
import { Colour, SWITCH_COLOURS, blink, seatColour } from "./palette.js";

/**
 * @typedef {import("./pen.js").Pen} Pen
 * @typedef {import("./maze.js").Maze} Maze
 * @typedef {import("./view.js").View} View
 */

const POST = 5.2; // from a door's centre
const LEFT_AND_RIGHT = [
  [-1, 0],
  [1, 0],
];
const ABOVE_AND_BELOW = [
  [0, -1],
  [0, 1],
];

/** @param {number} tile */
const centre = (tile) => (tile + 0.5) * TILE;

/**
 * A pellet that the hero on the board may not eat is dim.
 * @param {Pen} pen @param {View | undefined} view @param {number} side @param {number} frame
 */
function pelletLook(pen, view, side, frame) {
  const owner = view?.pelletSeats[side] ?? NO_SEAT;
  const edible = owner === NO_SEAT || owner === view?.actors[0].seat;
  const scale = edible ? 1.1 - Math.round(6 * blink(frame / 36)) / 20 : 0.85;
  const stamp = token(pen, owner === NO_SEAT ? Colour.DOT : seatColour(owner), owner, 8.6 * scale);
  return { stamp, opacity: edible ? 1 : 0.36 };
}

/** @param {Pen} pen @param {Maze} maze @param {View | undefined} view @param {number} frame */
function drawTiles(pen, maze, view, frame) {
  const { context, sight } = pen;
  const dot = pen.stamp("dot", (small) => disc(small, Colour.DOT, 0, 0, 1), maze.blockBits ? 3.2 : 2.3);
  const pellets = [0, 1].map((side) => pelletLook(pen, view, side, frame));
  const right = Math.min(maze.width, sight.right / TILE + 1);
  const bottom = Math.min(maze.height, sight.bottom / TILE + 1);
  context.fillStyle = Colour.HOUSE_DOOR;
  for (let y = Math.max(0, Math.floor(sight.top / TILE) - 1); y < bottom; y++) {
    for (let x = Math.max(0, Math.floor(sight.left / TILE) - 1); x < right; x++) {
      const kind = kindAt(maze, x, y);
      if (kind === Tile.HOUSE_DOOR) context.fillRect(x * TILE - 2, centre(y) - 0.65, TILE + 4, 1.3);
      if (view && !hasDot(maze, view.dots, x, y)) continue;
      if (kind === Tile.DOT) pen.put(dot, centre(x), centre(y));
      if (kind === Tile.PELLET) {
        const { stamp, opacity } = pellets[maze.tiles[y * maze.width + x] & SECOND_SIDE ? 1 : 0];
        pen.put(stamp, centre(x), centre(y), opacity);
      }
    }
  }
}

/**
 * A door has the colour of its switch. Those on a timer share one.
 * @param {Maze} maze @param {Maze["doors"][0]} door
 */
function doorColour(maze, door) {
  if (door.openSeconds) return Colour.WARNING;
  const place = (/** @type {typeof door} */ { switchTile }) => switchTile.y * maze.width + switchTile.x;
  const switches = [...new Set(maze.doors.filter((other) => !other.openSeconds).map(place))];
  return SWITCH_COLOURS[switches.indexOf(place(door)) % SWITCH_COLOURS.length];
}

/** @param {Pen} pen @param {Maze} maze @param {View | undefined} view @param {number} frame */
function drawDoors({ context }, maze, view, frame) {
  maze.doors.forEach((door, index) => {
    const shut = view ? (view.shutDoors >> index) & 1 : door.startsShut;
    const closing = view && (view.closingDoors >> index) & 1;
    const colour = doorColour(maze, door);
    const { x, y } = door.tile;
    const isDoor = (/** @type {number[]} */ [dx, dy]) =>
      maze.doors.some(({ tile }) => tile.x === x + dx && tile.y === y + dy);
    const countBars = (/** @type {number[][]} */ sides) =>
      sides.filter((side) => isDoor(side) || !isOpen(maze, x + side[0], y + side[1])).length;
    const isUpright = countBars(ABOVE_AND_BELOW) > countBars(LEFT_AND_RIGHT);
    // Doors side by side make one gate, with posts only at its ends.
    const [before, after] = (isUpright ? ABOVE_AND_BELOW : LEFT_AND_RIGHT).map((side) =>
      isDoor(side) ? TILE / 2 : POST,
    );
    context.save();
    context.fillStyle = context.strokeStyle = colour;
    if (!door.openSeconds) {
      const [left, top] = [centre(door.switchTile.x), centre(door.switchTile.y)];
      context.lineWidth = 0.8;
      context.strokeRect(left - 3.2, top - 3.2, 6.4, 6.4);
      context.fillRect(left - 1.6, top - 1.6, 3.2, 3.2);
    }
    context.translate(centre(x), centre(y));
    if (isUpright) context.rotate(Math.PI / 2);
    if (before === POST) context.fillRect(-POST - 1.8, -2, 1.8, 4);
    if (after === POST) context.fillRect(POST, -2, 1.8, 4);
    context.globalAlpha = shut ? 1 : closing ? 0.15 + 0.55 * blink(frame / 20) : 0.1;
    context.fillRect(-before, -1.1, before + after, 2.2);
    context.restore();
  });
}

/**
 * With no view it is a fresh board.
 * @param {Pen} pen @param {Maze} maze @param {View | undefined} view @param {number} frame
 */
export function drawFloor(pen, maze, view, frame) {
  drawDoors(pen, maze, view, frame);
  drawTiles(pen, maze, view, frame);
  if (view?.fruit) pen.put(fruit(pen, view.fruit), maze.fruit.x + 1, maze.fruit.y);
}
