// Rebuilds the view from keyframes and deltas. A view is never changed once it has been returned.
import { DOTS_MAX, TILE, dotIndex, hasDot } from "./maze.js";
import { NO_SEAT, SEATS_MAX } from "./messages.js";

export const FRAMES_PER_SECOND = 60;
export const FRAMES_PER_TICK = 6;
export const ACTORS = 8;
export const FIRST_GHOST = 4;
export const Phase = { COUNTDOWN: 0, PLAY: 1, DYING: 2, READY: 3, TIME_UP: 4, CLEARED: 5, GAME_OVER: 6 };
export const Look = { HIDDEN: 0, NORMAL: 1, DYING: 2, POWERED: 3, FADED: 4, BLUE: 5, EYES: 6 };
export const EventKind = {
  DOT: 0,
  PELLET: 1,
  GHOST: 2,
  DEATH: 3,
  FRUIT: 4,
  EXTRA_LIFE: 5,
  RIVAL: 6,
  CATCH: 7,
  SMALL_GHOSTS: 8,
  WAVE: 9,
  SWITCH: 10,
};

/** By direction: up, left, down, right. */
export const DX = [0, -1, 0, 1];
export const DY = [-1, 0, 1, 0];

const INT_MAX = 2 ** 31 - 1;
const FRAME_MAX = 1 << 24;
const PIXEL_MAX = 1024 * TILE;
const SCORE_MAX = 500000000;
const ALL_DOORS = (1 << 30) - 1;
const TUNNEL_PIXELS = 2 * TILE;

const zeros = (/** @type {number} */ count) => Array.from({ length: count }, () => 0);

/** @type {(numbers: number[], place: number, value: number) => number[]} */
const replaced = (numbers, place, value) => numbers.map((old, i) => (i === place ? value : old));

function blankView() {
  return {
    turn: 0,
    frame: 0,
    round: 0,
    level: 0,
    phase: 0,
    phaseStart: 0,
    phaseEnd: 0,
    clockEnd: 0,
    spareLives: 0,
    fruit: 0,
    flash: 0,
    heroes: 0,
    ghosts: 0,
    shutDoors: 0,
    closingDoors: 0,
    pelletSeats: zeros(2),
    scores: zeros(SEATS_MAX),
    deaths: zeros(SEATS_MAX),
    actors: zeros(ACTORS).map(() => ({ dir: 0, x: 0, y: 0, look: 0, diedFrame: 0, seat: 0 })),
    dots: new Uint8Array(DOTS_MAX / 8),
  };
}

/**
 * @typedef {ReturnType<typeof blankView>} View
 * @typedef {View["actors"][0]} Actor
 * @typedef {{kind: number, actor: number, points: number}} GameEvent
 * @typedef {{[Name in keyof View]: View[Name] extends number ? Name : never}[keyof View]} ScalarName
 * @typedef {{count: number, low: number, high: number,
 *   set: (view: View, whose: number, value: number) => void}} Property
 */

/** @type {(name: ScalarName, high: number) => Property} */
const scalar = (name, high) => ({ count: 1, low: 0, high, set: (view, _, value) => (view[name] = value) });

/** @type {(name: keyof Actor, low: number, high: number) => Property} */
const ofActor = (name, low, high) => ({
  count: ACTORS,
  low,
  high,
  set: (view, whose, value) => (view.actors[whose][name] = value),
});

/** @type {(name: "scores" | "deaths" | "pelletSeats", count: number, low: number, high: number) => Property} */
const each = (name, count, low, high) => ({
  count,
  low,
  high,
  set: (view, whose, value) => (view[name] = replaced(view[name], whose, value)),
});

/** @param {View} view @param {number} index */
function flipDot(view, index) {
  view.dots = view.dots.slice();
  view.dots[index >> 3] ^= 1 << (index & 7);
}

/** @type {Property[]} Numbered by place. */
const PROPERTIES = [
  ofActor("dir", 0, 3),
  ofActor("x", -PIXEL_MAX, PIXEL_MAX),
  ofActor("y", -PIXEL_MAX, PIXEL_MAX),
  ofActor("look", 0, Look.EYES),
  scalar("flash", 1),
  { count: ACTORS, low: 0, high: DOTS_MAX - 1, set: (view, _, index) => flipDot(view, index) },
  ofActor("diedFrame", 0, FRAME_MAX),
  ofActor("seat", NO_SEAT, SEATS_MAX - 1),
  each("scores", SEATS_MAX, 0, SCORE_MAX),
  each("deaths", SEATS_MAX, 0, INT_MAX),
  each("pelletSeats", 2, NO_SEAT, SEATS_MAX - 1),
  scalar("turn", INT_MAX),
  scalar("frame", FRAME_MAX),
  scalar("round", INT_MAX),
  scalar("level", INT_MAX),
  scalar("phase", Phase.GAME_OVER),
  scalar("phaseStart", FRAME_MAX),
  scalar("phaseEnd", FRAME_MAX),
  scalar("clockEnd", FRAME_MAX),
  scalar("spareLives", 99),
  scalar("fruit", 8),
  scalar("heroes", 4),
  scalar("ghosts", 4),
  scalar("shutDoors", ALL_DOORS),
  scalar("closingDoors", ALL_DOORS),
];

/**
 * Visits those pairs of a flat list whose key has this offset.
 * @param {number[]} pairs
 * @param {number} offset
 * @param {(what: number, whose: number, value: number) => void} visit
 */
function visitPairs(pairs, offset, visit) {
  if (pairs.length % 2) throw new Error("a key has no value");
  for (let i = 0; i < pairs.length; i += 2) {
    if (pairs[i] >= 0 && (pairs[i] & 7) === offset) visit(pairs[i] >> 6, (pairs[i] >> 3) & 7, pairs[i + 1]);
  }
}

/** @param {View} view @param {number[]} changes @param {number} offset */
function applyChanges(view, changes, offset) {
  visitPairs(changes, offset, (what, whose, value) => {
    const property = PROPERTIES[what];
    if (!property) return;
    if (whose >= property.count || value < property.low || value > property.high) {
      throw new Error(`property ${what} of the view is out of bounds`);
    }
    property.set(view, whose, value);
  });
}

/** @param {View} view @param {number} actor */
export function hasActor(view, actor) {
  return actor < FIRST_GHOST ? actor < view.heroes : actor - FIRST_GHOST < view.ghosts;
}

/** @param {import("./messages.js").Bodies["keyframe"]} keyframe */
export function readKeyframe({ changes, dots }) {
  const view = blankView();
  view.dots.set(dots);
  applyChanges(view, changes, 0);
  return view;
}

/** @param {number} pixel @param {number} tiles */
function wrap(pixel, tiles) {
  const span = tiles * TILE + 2 * TUNNEL_PIXELS;
  return pixel < -TUNNEL_PIXELS ? pixel + span : pixel >= span - TUNNEL_PIXELS ? pixel - span : pixel;
}

/** @param {Actor} actor @param {import("./maze.js").Maze} maze @param {number} code */
function takeStep(actor, maze, code) {
  if (code >= 1 && code <= 8) {
    const pixels = code <= 4 ? 1 : 2;
    actor.dir = (code - 1) % 4;
    actor.x += pixels * DX[actor.dir];
    actor.y += pixels * DY[actor.dir];
  } else if (code >= 9 && code <= 12) {
    actor.x += (code - 9) & 1 ? 1 : -1;
    actor.y += (code - 9) & 2 ? 1 : -1;
  }
  actor.x = wrap(actor.x, maze.width);
  actor.y = wrap(actor.y, maze.height);
}

/** @param {View} view @param {import("./maze.js").Maze} maze @param {GameEvent} event */
function applyEvent(view, maze, { kind, actor, points }) {
  const { x, y, seat } = view.actors[actor];
  if (kind <= EventKind.PELLET && hasDot(maze, view.dots, x >> 3, y >> 3)) {
    flipDot(view, dotIndex(maze, x >> 3, y >> 3));
  }
  if (seat !== NO_SEAT) view.scores = replaced(view.scores, seat, Math.min(view.scores[seat] + points, SCORE_MAX));
}

/**
 * The frame after `before`.
 * @param {View} before
 * @param {import("./maze.js").Maze} maze
 * @param {import("./messages.js").Bodies["delta"]} delta
 * @param {number} offset
 * @param {(actor: number) => number} [stepOf] for a replay, which keeps the steps apart
 */
export function readDeltaFrame(before, maze, delta, offset, stepOf) {
  const view = { ...before, frame: before.frame + 1, actors: before.actors.map((actor) => ({ ...actor })) };
  let place = offset * (view.heroes + view.ghosts);
  view.actors.forEach((actor, index) => {
    if (!hasActor(view, index)) return;
    const code = stepOf ? stepOf(index) : (delta.steps[place >> 1] ?? 0) >> ((place & 1) * 4);
    takeStep(actor, maze, code & 0x0f);
    place++;
  });
  /** @type {GameEvent[]} */
  const events = [];
  visitPairs(delta.events, offset, (kind, actor, points) => {
    const event = { kind, actor, points };
    applyEvent(view, maze, event); // the points of a kind from a later release count too
    if (kind <= EventKind.SWITCH) events.push(event);
  });
  applyChanges(view, delta.changes, offset);
  if (view.frame !== before.frame + 1 || delta.frames > FRAMES_PER_TICK) throw new Error("a delta is broken");
  return { view, events };
}

/**
 * What the turn's clock shows. It stands during the countdown and once the turn is over.
 * @param {View} view
 */
export function clockFrames(view) {
  const running = view.phase >= Phase.TIME_UP ? view.phaseStart : view.frame;
  return Math.max(0, view.clockEnd - (view.phase === Phase.COUNTDOWN ? view.phaseEnd : running));
}
