// What the page stores, and how it does without storage.
import assert from "node:assert/strict";
import { test } from "node:test";

import { storedItem } from "../../client/web/page/storage.js";

/** @param {() => unknown} get */
const setStorage = (get) => Object.defineProperty(globalThis, "localStorage", { get, configurable: true });

/** @param {Record<string, string>} items */
function store(items) {
  setStorage(() => ({
    getItem: (/** @type {string} */ key) => items[key] ?? null,
    setItem: (/** @type {string} */ key, /** @type {string} */ text) => (items[key] = text),
    removeItem: (/** @type {string} */ key) => delete items[key],
  }));
  return items;
}

test("an item is stored with its version, and can be removed", () => {
  const items = store({});
  assert.equal(storedItem("a", 1).set([7]), true);
  assert.deepEqual(items, { "pacbattle.a": '{"version":1,"value":[7]}' });
  assert.deepEqual(storedItem("a", 1).get(), [7]);
  storedItem("a", 1).set(undefined);
  assert.deepEqual(items, {});
});

test("a damaged item is missing, and a newer one is left alone", () => {
  const newer = '{"version":2,"value":1}';
  const items = store({ "pacbattle.damaged": "{", "pacbattle.newer": newer });
  assert.equal(storedItem("damaged", 1).get(), undefined);
  const item = storedItem("newer", 1);
  assert.deepEqual([item.get(), item.set(5), item.get()], [undefined, false, 5]);
  assert.equal(items["pacbattle.newer"], newer);
});

test("without storage an item lasts as long as the page", () => {
  setStorage(() => assert.fail("the browser refuses"));
  const item = storedItem("a", 1);
  assert.deepEqual([item.get(), item.set(5), item.get()], [undefined, false, 5]);
});

test("preferences of version 1 open, and what was never chosen follows the system", async () => {
  const items = store({ "pacbattle.preferences": '{"version":1,"value":{"sound":false,"colourBlind":true}}' });
  const reducedMotion = Object.assign(new EventTarget(), { matches: true });
  Object.assign(globalThis, { matchMedia: () => reducedMotion, addEventListener() {} });
  const { preferences } = await import("../../client/web/page/preferences.js");
  const { sound, music, colourBlind, reducedFlashes } = preferences;
  assert.deepEqual([sound, music, colourBlind, reducedFlashes], [false, true, true, true]);

  preferences.set("music", false);
  reducedMotion.matches = false;
  reducedMotion.dispatchEvent(new Event("change"));
  assert.equal(preferences.reducedFlashes, false);
  assert.equal(
    items["pacbattle.preferences"],
    '{"version":1,"value":{"sound":false,"colourBlind":true,"music":false}}',
  );
});
