// The page's numbers are those of the C. Each becomes an assertion, which the compiler checks.
// Usage: state_test.mjs COMPILER [FLAG...]
import { execFileSync } from "node:child_process";
import * as state from "../../client/web/page/state.js";

/** @type {Record<string, string>} */
const PREFIXES = {
  Purpose: "JOIN",
  Status: "SESSION",
  RoomState: "ROOM",
  SeatState: "SEAT",
  Pause: "PAUSE",
  PlayerKind: "PLAYER",
  Direction: "DIR",
  Phase: "PHASE",
  Refusal: "REFUSED",
};

/** @param {string} name @param {number} number */
const assertion = (name, number) => `_Static_assert(${name} == ${number}, "state.js has ${number} for ${name}");`;

const assertions = Object.entries(state).flatMap(([name, value]) =>
  typeof value === "number"
    ? assertion(name, value)
    : Object.entries(value).map(([member, number]) => assertion(`${PREFIXES[name]}_${member}`, number)),
);
const input = ['#include "client/core/session.h"', ...assertions].join("\n");
const [compiler, ...flags] = process.argv.slice(2);
execFileSync(compiler, [...flags, "-fsyntax-only", "-x", "c", "-"], { input });
