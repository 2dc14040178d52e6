// What the page says of a result.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Ending, NO_SEAT } from "../../server/web/page/messages.js";
import { resultHeadline } from "../../server/web/page/words.js";

/** @param {number} ending */
function titleWithoutWinner(ending) {
  const result = { match: "m", standings: [], winner: NO_SEAT, ending, mode: 0, level: 1, rated: 0, kept: 1 };
  return resultHeadline({ ...result, first: undefined }, undefined).title;
}

test("a match that everyone forfeits is no draw", () => {
  assert.equal(titleWithoutWinner(Ending.FORFEIT), "No winner");
  assert.equal(titleWithoutWinner(Ending.DRAW), "A draw");
});
