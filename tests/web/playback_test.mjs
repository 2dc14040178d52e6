// The page's buffer, in virtual time. A frame state is just its frame's number here.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Playback } from "../../client/web/page/playback.js";

const TICK_MS = 100;

/**
 * What a screen shows at each refresh: how far it moved on, and how far it is behind the server.
 * @param {(sentMs: number) => number} arrivalOf
 * @param {number} seconds
 */
function watch(arrivalOf, seconds, screenHz = 60) {
  /** @type {Playback<number>} */
  const playback = new Playback();
  const refreshes = [];
  for (let nowMs = 0, tick = 0, before = 0; nowMs < 1000 * seconds; nowMs += 1000 / screenHz) {
    for (; arrivalOf(tick * TICK_MS) <= nowMs; tick++) {
      playback.add(
        [0, 1, 2, 3, 4, 5].map((offset) => 6 * tick + offset),
        nowMs,
      );
    }
    playback.advance(nowMs);
    const position = (playback.frameStates[0] ?? 0) + playback.share;
    refreshes.push({ nowMs, pace: ((position - before) * screenHz) / 60, behindMs: nowMs - (position * 1000) / 60 });
    before = position;
  }
  return refreshes;
}

/** @param {ReturnType<typeof watch>} refreshes @param {number} fromMs */
function assertEven(refreshes, fromMs) {
  const uneven = refreshes.filter(({ nowMs, pace }) => nowMs >= fromMs && Math.abs(pace - 1) > 0.081);
  assert.deepEqual(uneven.slice(0, 3), []);
}

test("a steady link plays evenly and close behind, on any screen", () => {
  for (const screenHz of [30, 60, 144]) {
    const refreshes = watch((sentMs) => sentMs, 30, screenHz);
    assertEven(refreshes, 400);
    assert.ok(refreshes.every(({ behindMs }) => behindMs < 300));
  }
});

test("stalls that keep coming are soon ridden out, and the delay goes again after them", () => {
  const refreshes = watch(
    (sentMs) => (sentMs < 30000 && sentMs % 2000 < 600 ? sentMs - (sentMs % 2000) + 600 : sentMs),
    80,
  );
  assertEven(refreshes, 4000);
  const behindAt = (/** @type {number} */ second) => refreshes[60 * second].behindMs;
  assert.ok(behindAt(29) > 500 && behindAt(79) < 200, `${behindAt(29)} ms, then ${behindAt(79)} ms`);
});

test("a tab that draws nothing keeps little, and comes back to the present", () => {
  const playback = new Playback();
  for (let frame = 0; frame < 10000; frame++) playback.add([frame], (frame * 1000) / 60);
  assert.ok(playback.frameStates.length <= 120);
  playback.advance((10000 * 1000) / 60);
  assert.deepEqual(playback.frameStates, [9999]);
});
