// What a tab remembers of its play, and the running series.
import assert from "node:assert/strict";
import { test } from "node:test";

import { countResult, heldTicket } from "../../client/web/page/play_ticket.js";

/** @param {string} match @param {number} winner @param {string[]} names */
function result(match, winner, names = ["Ada", "Bo"], abandoned = 0) {
  const standings = names.map((name) => ({ name }));
  return /** @type {any} */ ({ match, winner, standings, abandoned });
}

test("a series counts each finished match once, and starts again with other players", () => {
  const results = [result("a", 0), result("a", 0), result("b", -1), result("c", 1, undefined, 1), result("d", 0)];
  const series = results.reduce(countResult, undefined);
  assert.deepEqual([series.wins, series.draws], [[2, 0], 1]);
  assert.deepEqual(countResult(series, result("e", 1, ["Ada", "Cy"]))?.wins, [0, 1]);
});

test("a ticket of version 1 opens, and a damaged one is none", () => {
  let stored = '{"version":1,"value":{"address":"#/play/CLUB","names":["Ada"],"match":"m"}}';
  const getItem = (/** @type {string} */ key) => (key === "pacbattle.ticket" ? stored : null);
  Object.defineProperty(globalThis, "sessionStorage", { value: { getItem } });
  assert.deepEqual(heldTicket(), { address: "#/play/CLUB", names: ["Ada"], match: "m" });
  stored = '{"version":1,"value":{"address":"#/play/CLUB"}}';
  assert.equal(heldTicket(), undefined);
});
