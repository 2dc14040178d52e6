// Who plays in this browser. It has one signing key for the server that sent the page, and the names that it claims
// there belong to that key. Storage is kept apart by origin, so no other server is ever sent this key's signature.
import { storedItem } from "./storage.js";

const SEED_BYTES = 32;
const NAMES_MAX = 50;

/** @type {import("./storage.js").StoredItem<string>} the key's seed, in hexadecimal */
const storedSeed = storedItem("key", 1);
/** @type {import("./storage.js").StoredItem<{typed: string[], owned: string[]}>} */
const storedNames = storedItem("names", 1);

/** @param {"typed" | "owned"} kind */
function namesOf(kind) {
  const names = storedNames.get()?.[kind];
  return Array.isArray(names) ? names.filter((name) => typeof name === "string") : [];
}

/** The one or two names that were last used here, or none. */
export const rememberedNames = () => namesOf("typed");

/** The names that the server has confirmed as this browser's, the latest first. */
export const ownedNames = () => namesOf("owned");

/** @param {string[]} typed */
export function rememberNames(typed) {
  storedNames.set({ typed, owned: ownedNames() });
}

/** @param {string} name @param {boolean} isOwned what the server has just said */
export function noteOwnership(name, isOwned) {
  const others = ownedNames().filter((other) => other !== name);
  storedNames.set({ typed: rememberedNames(), owned: (isOwned ? [name, ...others] : others).slice(0, NAMES_MAX) });
}

/** The key's seed, which is made on first use. Null if it cannot be kept: a name would be lost with it. */
export function keySeed() {
  let hex = storedSeed.get();
  if (typeof hex !== "string" || !/^[0-9a-f]{64}$/.test(hex)) {
    const bytes = crypto.getRandomValues(new Uint8Array(SEED_BYTES));
    hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
  return storedSeed.set(hex) ? Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16)) : null;
}

const forgetting = new EventTarget();

/** Gives up the key, and so every name that no other device has. */
export function forgetIdentity() {
  storedNames.set(undefined);
  storedSeed.set(undefined);
  forgetting.dispatchEvent(new Event("forgotten"));
}

/** In this tab or in any other. @param {() => void} listener */
export function whenIdentityIsForgotten(listener) {
  forgetting.addEventListener("forgotten", listener);
  storedSeed.whenRemovedElsewhere(listener);
}

/** Why this browser can only play as a guest, as a sentence to show. Empty if it can own a name. */
export const guestReason = () =>
  keySeed() ? "" : "This browser keeps nothing for this site, so you play as a guest and are not rated.";

/** The page where a player types the code of a name that is taken or reserved. @param {string} name */
export const nameCodeLink = (name) => `#/name/${encodeURIComponent(name)}`;
