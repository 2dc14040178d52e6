// Swipes, sticks and held keys, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  FloatingStick,
  HeldDirections,
  STICK_PIXELS,
  SWIPE_PIXELS,
  Swipe,
  stickDirections,
} from "../../client/web/page/directions.js";
import { Direction } from "../../client/web/page/state.js";

const { UP, LEFT, DOWN, RIGHT } = Direction;

/**
 * The turns of a finger that goes along straight strokes, a pixel at a time.
 * @param {[number, number][]} strokes
 */
function turnsOf(...strokes) {
  let at = { x: 100, y: 100 };
  const swipe = new Swipe(at);
  /** @type {number[]} */
  const turns = [];
  for (const [x, y] of strokes) {
    const steps = Math.max(Math.abs(x), Math.abs(y));
    for (let step = 0; step < steps; step++) {
      at = { x: at.x + x / steps, y: at.y + y / steps };
      swipe.move(at);
      if (swipe.directions[0] !== turns.at(-1)) turns.push(swipe.directions[0]);
    }
  }
  return turns;
}

test("a finger turns again and again without lifting", () => {
  assert.deepEqual(turnsOf([60, 0], [0, -30], [-30, 0], [0, 30], [0, -30]), [RIGHT, UP, LEFT, DOWN, UP]);
});

test("a turn after a long stroke takes no more way than the first swipe", () => {
  for (let length = 200; length < 220; length++) {
    assert.deepEqual(turnsOf([length, 0], [0, SWIPE_PIXELS + 1]), [RIGHT, DOWN]);
    assert.deepEqual(turnsOf([length, 0], [-SWIPE_PIXELS, 0]), [RIGHT, LEFT]);
  }
});

test("a trembling finger is a tap, and does not undo a swipe", () => {
  assert.deepEqual(turnsOf([6, 2], [-12, 5], [8, -12]), []);
  assert.deepEqual(turnsOf([-40, 0], [5, 6], [-2, -9]), [LEFT]);
});

test("a swipe that wavers round a slant keeps its direction", () => {
  assert.deepEqual(turnsOf([30, 25], [25, 30], [30, 25], [25, 30]), [RIGHT]);
});

test("a thumb's arc turns once", () => {
  assert.deepEqual(turnsOf([30, -5], [20, -15], [15, -20], [5, -30]), [RIGHT, UP]);
});

test("the floating stick has eight equal sectors, and rests in the middle", () => {
  const sectors = [[RIGHT], [RIGHT, DOWN], [DOWN], [LEFT, DOWN], [LEFT], [LEFT, UP], [UP], [RIGHT, UP]];
  const stick = new FloatingStick({ x: 0, y: 0 });
  for (let degrees = 0; degrees < 360; degrees++) {
    const angle = (degrees * Math.PI) / 180;
    stick.move({ x: 30 * Math.cos(angle), y: 30 * Math.sin(angle) });
    assert.deepEqual(stick.directions, sectors[Math.round(degrees / 45) % 8], `at ${degrees}`);
  }
  stick.move({ x: 0, y: 0 });
  assert.deepEqual([stick.directions, stick.centre], [[], { x: 0, y: 0 }]);
});

test("the stick follows a finger that leaves its rim, so turning back is always near", () => {
  const stick = new FloatingStick({ x: 0, y: 0 });
  stick.move({ x: 4 * STICK_PIXELS, y: 0 });
  assert.deepEqual(stick.centre, { x: 3 * STICK_PIXELS, y: 0 });
  stick.move({ x: 3 * STICK_PIXELS - SWIPE_PIXELS, y: 0 });
  assert.deepEqual(stick.directions, [LEFT]);
});

test("a pad's stick does not flutter at its threshold", () => {
  assert.deepEqual(stickDirections(0.4, 0, []), []);
  assert.deepEqual(stickDirections(0.4, 0, [RIGHT]), [RIGHT]);
  assert.deepEqual(stickDirections(-0.4, 0, [RIGHT]), []);
  assert.deepEqual(stickDirections(-0.7, -0.7, [RIGHT]), [LEFT, UP]);
});

test("a direction is let go when its last source is, and players are kept apart", () => {
  /** @type {unknown[]} */
  const keys = [];
  const held = new HeldDirections((...key) => keys.push(key));
  held.hold("key", 0, [UP]);
  held.hold("key", 0, [UP]);
  held.hold("pad", 0, [UP]);
  held.hold("rival", 1, [UP]);
  held.release("key");
  assert.deepEqual(keys.splice(0), [
    [0, UP, true],
    [0, UP, true],
    [1, UP, true],
  ]);
  held.hold("pad", 0, [LEFT]);
  held.releaseAll();
  held.release("key");
  assert.deepEqual(keys, [
    [0, UP, false],
    [0, LEFT, true],
    [0, LEFT, false],
    [1, UP, false],
  ]);
});
