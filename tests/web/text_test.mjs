// What the page says of a result.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Ending, NO_SEAT } from "../../client/web/page/messages.js";
import { UNRATED_REASONS, resultHeadline } from "../../client/web/page/match_words.js";

/** @param {number} ending */
function titleWithoutWinner(ending, abandoned = 0) {
  const result = { match: "m", standings: [], winner: NO_SEAT, ending, mode: 0, level: 1, rated: 0, kept: 1 };
  return resultHeadline({ ...result, first: undefined, abandoned }, undefined).title;
}

test("a match that everyone forfeits is no draw", () => {
  assert.equal(titleWithoutWinner(Ending.FORFEIT), "No winner");
  assert.equal(titleWithoutWinner(Ending.DRAW), "A draw");
});

test("an abandoned match is called so", () => {
  assert.equal(titleWithoutWinner(Ending.FORFEIT, 1), "Abandoned");
});

test("an abandoned match of a tournament says whom it counts for", () => {
  const standing = { score: 0, deaths: 0, forfeited: 0, rating: 0, ratingChange: 0 };
  const standings = ["Ada", "Bo"].map((name) => ({ ...standing, name }));
  const ended = { match: "m", standings, winner: 1, ending: Ending.FORFEIT, mode: 0, level: 1, first: undefined };
  const result = { ...ended, rated: 0, kept: 0, abandoned: 1 };
  assert.equal(resultHeadline(result, undefined, true).detail, "It counts only in the tournament, for Bo");
  assert.match(resultHeadline(result, undefined).detail ?? "", /does not count/);
});

test("the page has the game's words for each reason that a match is unrated", () => {
  const source = readFileSync(new URL("../../common/match/standard.c", import.meta.url), "utf8");
  const reasons = [...source.matchAll(/\[UNRATED_\w+\] = "(.*)"/g)].map(([, words]) => words);
  assert.deepEqual(UNRATED_REASONS, reasons);
});
