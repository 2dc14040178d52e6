// Lists frame states in the form of record.c.

/** @typedef {import("../../client/web/page/frames.js").FrameState} FrameState */

/**
 * In the order of view_t.
 * @param {FrameState["view"]} view
 */
function numbersOf(view) {
  const { turn, frame, round, level, phase, phaseStart, phaseEnd, clockEnd, spareLives, fruit, flash } = view;
  return [
    [turn, frame, round, level, phase, phaseStart, phaseEnd, clockEnd, spareLives, fruit, flash],
    [view.heroes, view.ghosts, ...view.pelletSeats, ...view.scores, ...view.deaths, view.shutDoors, view.closingDoors],
    ...view.actors.map(({ x, y, dir, look, diedFrame, seat }) => [x, y, dir, look, diedFrame, seat]),
  ].flat();
}

/** @param {Uint8Array | undefined} before @param {Uint8Array} after */
function flips(before, after) {
  const flipped = [];
  for (let i = 0; before !== after && i < 8 * after.length; i++) {
    if ((((before?.[i >> 3] ?? 0) ^ after[i >> 3]) >> (i & 7)) & 1) flipped.push(i);
  }
  return flipped;
}

/** @param {FrameState[]} frameStates */
export function listViews(frameStates) {
  return frameStates.map(({ view, events }, i) => {
    const happened = events.flatMap(({ kind, actor, points }) => [kind, actor, points]);
    return [
      ...numbersOf(view),
      "events",
      ...happened,
      "flips",
      ...flips(frameStates[i - 1]?.view.dots, view.dots),
    ].join(" ");
  });
}

/** @param {FrameState[]} frameStates */
export function listThrongs(frameStates) {
  const samples = new Set(frameStates.map(({ throng }) => throng));
  return [...samples].flatMap((throng) => (throng ? [[throng.frame, throng.wave, ...throng.figures].join(" ")] : []));
}
